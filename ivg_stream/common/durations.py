"""Durations as people type them, and the wall clock that measures them."""

import re
import time

from ivg_stream.common.errors import InputError

LONGEST_MS = 3_600_000
_DURATION = re.compile(r"(\d{1,12}\.?\d{0,12}|\.\d{1,12})\s*(ms|s|min|t)?", re.ASCII)


def now_ms() -> float:
    return time.perf_counter_ns() / 1e6


def parse_duration(text: str, tick_ms: int | None = None) -> float:
    """Milliseconds in `2.4s`, `800ms`, `1min` or, where a tick is given, `2t`."""
    units = {"ms": 1, "s": 1000, "min": 60_000} | ({"t": tick_ms} if tick_ms else {})
    examples = "2.4s, 800ms or 2t (ticks)" if tick_ms else "2.4s or 800ms"
    match = _DURATION.fullmatch(text.strip().lower())
    if match and not match[2]:
        raise InputError(f"{text!r} needs a unit: write it like {examples}")
    if not match or match[2] not in units:
        raise InputError(f"{text[:60]!r} is not a duration: write it like {examples}")
    # Rounded so that 1.1s is 1100 ms and not a hair more, which would cost a whole tick.
    milliseconds = round(float(match[1]) * units[match[2]], 6)
    if milliseconds > LONGEST_MS:
        raise InputError(f"{text!r} is longer than the limit of one hour")
    return milliseconds


def show_duration(milliseconds: float) -> str:
    return f"{milliseconds / 1000:g}s"
