"""Recorded video with marked mistakes, as a world that advice cannot change."""
