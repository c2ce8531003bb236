"""The phone world."""
