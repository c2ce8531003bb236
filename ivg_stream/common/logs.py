"""Logs go to standard error, so that standard output holds only results."""

import logging
import sys

import structlog


def configure_logs(verbose: bool) -> None:
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("%H:%M:%S", utc=False),
            # Values are shown by repr, which keeps a server's control characters off the terminal.
            structlog.dev.ConsoleRenderer(colors=False, repr_native_str=True, pad_event_to=0),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.DEBUG if verbose else logging.WARNING),
        logger_factory=lambda *_: structlog.PrintLogger(sys.stderr),
    )


def configure_logs_once() -> None:
    """For a program that has not set structlog up, whose default prints every step to standard output."""
    if not structlog.is_configured():
        configure_logs(verbose=False)
