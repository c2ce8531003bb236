"""The home world."""
