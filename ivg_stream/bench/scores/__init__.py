"""What one record scores, and the intervals over many."""
