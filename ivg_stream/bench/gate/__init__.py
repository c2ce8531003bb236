"""Holds a run to thresholds, or to an earlier run."""
