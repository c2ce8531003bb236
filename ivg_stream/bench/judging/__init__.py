"""Optional model judges, who rate what the assistant said against the true state."""
