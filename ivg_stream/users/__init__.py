"""The simulated user, free of any one world."""
