"""The demo: one case, the same right advice, at two speeds."""
