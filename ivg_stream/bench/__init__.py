"""Suites, controls, the runner, metrics and reports."""
