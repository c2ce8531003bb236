"""Tells which column of a trace holds its delays, and which rows only sum the others up."""

import re
from collections import Counter
from itertools import pairwise

from ivg_stream.common.errors import InputError
from ivg_stream.common.text import listed
from ivg_stream.latency.quantities import read_numbers, read_quantity, unit_in, words_in

MOST_COLUMNS = 500
_CLEAR_NAMES = {"latency", "latencies", "delay", "delays", "elapsed", "duration", "rtt", "e2e", "took"}
_OTHER_NAMES = {
    "first", "ttft", "ttfb", "queue", "timestamp", "start", "started", "date", "at", "per", "tokens", "cumulative",
}  # fmt: skip
_LABELS = {"id", "index", "unnamed", "status", "code", "bytes"}
_SUMMARY = re.compile(
    r"(grand |sub)?totals?|sum|mean|average|avg|median|min(imum)?|max(imum)?|count|p\d\d[.\d]*|\d\d?(\.\d+)?%"
    r"|st(d|andard)?[ ._]*(dev(iation)?|err(or)?)?(\.[ps])?|sd|sem|var(iance)?|iqr|range|overall|summary"
)
_SAMPLE = 200

Rows = list[tuple[int, dict[str, str]]]
"""Each with its line number, and its cells by column."""


def rank(name: str) -> int:
    """How surely a column of this name holds a whole reply's delay: 2 if it says so, 1 if it has a unit, or 0."""
    words = set(words_in(name))
    if words & _OTHER_NAMES:
        return 0
    if words & _CLEAR_NAMES or (
        words & {"response", "reply", "total"} and ("time" in words or unit_in(name))
    ):
        return 2
    return int(bool(unit_in(name)) and not words & {"t", "ts", "end", "sent"})


def choose_column(rows: Rows, wanted: str) -> str:
    names = list(dict.fromkeys(name for _, row in rows for name in row))[:MOST_COLUMNS]
    sample = rows[:_SAMPLE]
    if wanted:
        found = [name for name in names if words_in(name) == words_in(wanted)]
    elif len(names) == 1:
        found = names
        if names[0] and rank(names[0]) < 2 and _rising(sample, names[0])[:1] == [0]:
            raise InputError(
                f"its column {names[0][:40]!r} only rises from 0, so it holds times and not delays"
            )
    else:
        found = _likeliest(sample, [name for name in names if _could_be_delays(sample, name)])
    if len(found) != 1:
        choices = listed((repr(name[:40]) for name in (found or names)[:12]), "or")
        cause = (
            f"it has no column {wanted[:40]!r}" if wanted else "it is not clear which column has the delays"
        )
        raise InputError(f"{cause}: write trace:FILE,COLUMN with {choices}")
    return found[0]


def _likeliest(rows: Rows, names: list[str]) -> list[str]:
    """A column that only rises is a time axis, unless its name says otherwise or it may do so by chance."""
    axes, doubtful = list[str](), list[str]()
    for name in names:
        if (rank(name) < 2 or "elapsed" in words_in(name)) and (times := _rising(rows, name)):
            steps = {round(after - before, 6) for before, after in pairwise(times)}
            certain = not times[0] or len(times) >= 12 or (len(times) > 3 and len(steps) == 1)
            (axes if certain else doubtful).append(name)
    names = [name for name in names if name not in axes]
    best = max(map(rank, names), default=0)
    found = [name for name in names if rank(name) == best]
    return names if best < 2 and set(found) <= set(doubtful) else found


def _rising(rows: Rows, name: str) -> list[float]:
    """The column's numbers if they only rise, or else none."""
    cells = [(at, quantity) for at, row in rows if (quantity := read_quantity(row.get(name, "")))]
    try:
        numbers = read_numbers(cells)
    except InputError:
        return []
    rises = len(numbers) > 1 and numbers == sorted(numbers) and len(set(numbers)) > len(numbers) / 2
    return numbers if rises else []


def _could_be_delays(rows: Rows, name: str) -> bool:
    cells = [row.get(name, "") for _, row in rows]
    if not any(map(read_quantity, cells)):
        return False
    return bool(rank(name)) or not (is_index(cells) or set(words_in(name)) & (_OTHER_NAMES | _LABELS))


def is_index(cells: list[str]) -> bool:
    return any(cells == [str(first + at) for at in range(len(cells))] for first in (0, 1))


def without_summaries(rows: Rows) -> Rows:
    """Drops the rows at either end that name a statistic, or that have a word where the others have an index."""

    def is_summary(row: dict[str, str]) -> bool:
        labels = [cell.lower().rstrip(": ") for cell in list(row.values())[:2]]
        if any(_SUMMARY.fullmatch(label) and label not in repeated for label in labels):
            return True
        return numbered and len(labels) > 1 and labels[0][:1].isalpha() and bool(read_quantity(labels[1]))

    firsts = [next(iter(row.values()), "").lower() for _, row in rows]
    repeated = {label for label, count in Counter(firsts).items() if count > 1}
    numbered = len(firsts) > 1 and firsts[0].isdecimal() and firsts[1].isdecimal()
    start, end = 0, len(rows)
    while end and is_summary(rows[end - 1][1]):
        end -= 1
    while start < end and is_summary(rows[start][1]):
        start += 1
    return rows[start:end]
