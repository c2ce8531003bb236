"""Moments in a video, as people type them."""

import re
from collections.abc import Sequence

from ivg_stream.common.errors import InputError
from ivg_stream.latency.quantities import UNITS, read_numbers, read_quantity, unit_in, words_in
from ivg_stream.recordings.importing.annotations import Hints

_CLOCK = re.compile(r"(?:(\d{1,3}):(?=[0-5]?\d:))?(\d{1,4}):([0-5]\d(?:[.,]\d{1,9})?)( ?am)?", re.ASCII)
_TIMECODE = re.compile(r"(\d{1,2}:[0-5]\d:[0-5]\d):(\d{2,3})", re.ASCII)


def clock_seconds(text: str) -> float | None:
    """Reads `[h:]m:ss`, with any decimals. A spreadsheet may show the first hour as 12 AM."""
    if not (match := _CLOCK.fullmatch(text.strip(" =\"'").lower())) or (match[4] and not match[1]):
        return None
    hours = int(match[1] or 0) % 12 if match[4] else int(match[1] or 0)
    return 3600 * hours + 60 * int(match[2]) + float(match[3].replace(",", "."))


def is_time(cell: str) -> bool:
    return clock_seconds(cell) is not None or bool(read_quantity(cell) or _TIMECODE.fullmatch(cell))


def column_unit(name: str, hints: Hints) -> str:
    words = set(words_in(name))
    if words & {"frame", "frames"}:
        stated = "frames"
    elif "ss" in words:  # As in `ss.msec` and `hh:mm:ss.ms`.
        stated = "s"
    else:
        stated = "minutes" if words & {"min", "mins"} else unit_in(name)
    if stated and hints.unit and UNITS.get(stated) != UNITS.get(hints.unit):
        raise InputError(f"its column {name[:40]!r} is in {stated}, not {hints.unit}")
    return stated or hints.unit or "s"


def read_times(cells: Sequence[tuple[int, str, str]], hints: Hints) -> list[float]:
    """Seconds, from each cell's line, text and unit. All the cells together settle the decimal mark."""
    quantities = {at: each for at, (_, cell, _) in enumerate(cells) if (each := read_quantity(cell))}
    numbers = read_numbers([(cells[at][0], quantity) for at, quantity in quantities.items()])
    number_at = dict(zip(quantities, numbers, strict=True))
    times = []
    for at, (line, cell, unit) in enumerate(cells):
        if at in quantities:
            unit = quantities[at].unit or unit
            per_second = hints.rate("it counts in frames") if unit == "frames" else 1000 / UNITS[unit]
            times.append(number_at[at] / per_second)
        elif code := _TIMECODE.fullmatch(cell):
            rate = hints.rate(f"line {line}: {cell} ends in a count of frames")
            # A timecode counts whole frames to its second, so at 29.97 it runs slow.
            times.append(((clock_seconds(code[1]) or 0) * round(rate) + int(code[2])) / rate)
        elif (seconds := clock_seconds(cell)) is not None:
            times.append(seconds)
        else:
            raise InputError(f"line {line}: {cell[:40]!r} is not a time: write it like 64.5 or 1:04.5")
    return times
