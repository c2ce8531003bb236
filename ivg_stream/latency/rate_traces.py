"""Reads a link's recorded rate: a table with a column of times and a column of rates."""

import os
import re
from collections.abc import Callable
from itertools import pairwise

from ivg_stream.common.durations import LONGEST_MS
from ivg_stream.common.errors import InputError
from ivg_stream.common.files import read_text
from ivg_stream.common.text import listed
from ivg_stream.latency.columns import Rows
from ivg_stream.latency.quantities import UNITS, read_numbers, read_quantity, unit_in, words_in
from ivg_stream.latency.tables import read_table
from ivg_stream.latency.traces import expanded

FASTEST_BITS_PER_SECOND = 1e12
_PREFIXES = {"": 1, "k": 1e3, "m": 1e6, "g": 1e9}
# A capital B means bytes, unless the whole name is in capitals.
_RATE_UNIT = re.compile(
    r"(?<![A-Za-z])([kKmMgG]?)(?:bps|BPS|b/s|[bB]its?(?:/| per |_per_|_)s(?:ec|econd)?)\b"
)
_TIME_NAMES = {"t", "time", "timestamp", "elapsed", "offset", "start"}

Span = tuple[float, float]
"""How many milliseconds it lasts, and the bits a second during it."""


def read_rates(argument: str) -> list[Span]:
    """`argument` is `FILE` or `FILE,COLUMN`."""
    name, column = argument, ""
    if "," in argument and not os.path.exists(expanded(argument)):  # noqa: PTH110
        name, _, column = (part.strip() for part in argument.rpartition(","))
    text = read_text(expanded(name))
    try:
        return parse_rates(text, column)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def parse_rates(text: str, wanted: str = "") -> list[Span]:
    """Each rate holds until the next row's time, and the last for as long as the one before it."""
    rows = read_table(text).rows
    if len(rows) < 2:
        raise InputError("a link's trace needs two rows or more, under a header such as time_s,kbps")
    time = _column(rows, "the times and their unit, as in time_s", _is_time)
    rate = _column(
        rows,
        "the rates in bits, as in kbps or rate_mbps",
        lambda name: bool(_RATE_UNIT.search(name)) and (not wanted or words_in(name) == words_in(wanted)),
    )
    unit = _RATE_UNIT.search(rate)
    assert unit
    times = [number * UNITS[unit_in(time)] for number in _numbers(rows, time)]
    rates = [number * _PREFIXES[unit[1].lower()] for number in _numbers(rows, rate)]
    spans = [round(after - before, 3) for before, after in pairwise(times)]
    for (line, _), span_ms in zip(rows[1:], spans, strict=True):
        if not 0 < span_ms <= LONGEST_MS:
            raise InputError(f"line {line}: each time must be after the one before, by an hour at most")
    if not 1 <= max(rates) <= FASTEST_BITS_PER_SECOND:
        raise InputError("its highest rate must be from 1 bps to 1000 Gbps")
    return list(zip([*spans, spans[-1]], rates, strict=True))


def _is_time(name: str) -> bool:
    words = set(words_in(name))
    return (
        bool(unit_in(name)) and not _RATE_UNIT.search(name) and (len(words) == 1 or bool(words & _TIME_NAMES))
    )


def _column(rows: Rows, what: str, fits: Callable[[str], bool]) -> str:
    found = [name for name in rows[0][1] if fits(name)]
    if len(found) > 1:
        names = listed(repr(name[:40]) for name in found[:12])
        raise InputError(
            f"{names} could each hold {what}: keep one, or name the rates as in trace:FILE,COLUMN"
        )
    if not found:
        raise InputError(f"no column's name says that it holds {what}")
    return found[0]


def _numbers(rows: Rows, column: str) -> list[float]:
    cells = []
    for line, row in rows:
        if not (quantity := read_quantity(cell := row.get(column, ""))) or quantity.unit:
            raise InputError(f"line {line}: {cell[:40]!r} under {column[:40]!r} is not a number from zero up")
        cells.append((line, quantity))
    return read_numbers(cells)
