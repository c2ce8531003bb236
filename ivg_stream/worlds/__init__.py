"""The World protocol, and the worlds that implement it."""
