"""Latency models and their one-line specs."""
