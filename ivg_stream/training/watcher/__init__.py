"""Trains the watcher. Only this package needs torch."""
