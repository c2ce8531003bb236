"""Packs a run, verifies an archive by replay, and ranks verified archives."""
