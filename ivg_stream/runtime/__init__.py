"""The episode core, the clocks that drive it, and the record."""
