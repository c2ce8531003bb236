"""Reads recorded delays from the CSV, JSON Lines and one-number-a-line files that people export."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from msgspec import Struct

from ivg_stream.common.durations import LONGEST_MS
from ivg_stream.common.errors import InputError
from ivg_stream.common.files import read_text
from ivg_stream.common.text import listed
from ivg_stream.latency.quantities import UNITS, Quantity, read_numbers, read_quantity, unit_in, words_in

MOST_DELAYS = 100_000
MOST_COLUMNS = 500
PLAUSIBLE_MEDIAN = {"s": (0.01, 120), "ms": (10, 120_000)}
_TITLE_LINES = 20
_CLEAR_NAMES = {"latency", "delay", "elapsed", "duration", "rtt", "e2e", "took"}
_OTHER_NAMES = {
    "first",
    "ttft",
    "ttfb",
    "queue",
    "timestamp",
    "start",
    "started",
    "date",
    "at",
    "per",
    "tokens",
}
_SUMMARY = re.compile(r"(grand |sub)?totals?|sum|mean|average|avg|median|min(imum)?|max(imum)?|count|p\d\d")
_BLANK = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}

Rows = list[tuple[int, dict[str, str]]]
"""Each with its line number, and its cells by column."""


class TraceFile(Struct, frozen=True):
    delays_ms: tuple[float, ...]
    notes: tuple[str, ...]
    """Whatever was inferred or left out."""


def read_trace(argument: str) -> TraceFile:
    """`argument` is `FILE`, then optionally a unit and a column's name, each after a comma."""
    name, options = argument.strip(), list[str]()
    while "," in name and not _is_file(name) and len(options) < 2:
        name, _, option = (part.strip() for part in name.rpartition(","))
        options.append(option)
    if not name:
        raise InputError("write it like trace:FILE or trace:FILE,ms")
    text = read_text(Path(name).expanduser())
    unit = next((option.lower() for option in options if option.lower() in UNITS), "")
    column = next((option for option in options if option.lower() not in UNITS), "")
    try:
        return parse_trace(text, unit, column)
    except InputError as error:
        raise InputError(f"{name}: {str(error).replace('trace:FILE', f'trace:{name}')}") from None


def read_rows(text: str) -> Rows:
    lines = [(at, line) for at, line in enumerate(text.split("\n"), 1) if line.strip(' \t,;|"\x1a\x00')]
    lines = [(at, line) for at, line in lines if not line.lstrip().startswith(("# ", "//", "sep=", "```"))]
    if len(lines) > MOST_DELAYS + _TITLE_LINES:
        raise InputError(f"it has more than the limit of {MOST_DELAYS:,} lines")
    is_json = bool(lines) and lines[0][1].lstrip().startswith(("{", "["))
    rows = _json_rows(text, lines) if is_json else _table_rows(lines)
    if len(rows) > MOST_DELAYS:
        raise InputError(f"it has more than the limit of {MOST_DELAYS:,} delays")
    return rows


def parse_trace(text: str, unit: str = "", column: str = "") -> TraceFile:
    if not (rows := read_rows(text)):
        raise InputError("it holds no delays")
    column = _choose_column(rows, column)
    cells = [(at, row.get(column, "").strip()) for at, row in rows]
    kept = [(at, _quantity(at, cell)) for at, cell in cells if cell.lower() not in _BLANK]
    if not kept:
        raise InputError("it holds no delays")
    notes = [f"rows left out for having no delay: {len(cells) - len(kept)}"] * (len(kept) < len(cells))
    numbers, stated = read_numbers(kept), unit_in(column)
    if unit and stated and UNITS[unit] != UNITS[stated]:
        raise InputError(f"its column {column!r} is in {stated}, not {unit}")
    if not (unit := unit or stated) and not all(quantity.unit for _, quantity in kept):
        if any(quantity.unit for _, quantity in kept):
            raise InputError("only some of its delays have a unit: give the others' as in trace:FILE,ms")
        unit = _infer_unit(median(numbers))
        notes.append(f"it names no unit, and is read in {unit} since its median is {median(numbers):g}")
    delays = []
    for (at, quantity), number in zip(kept, numbers, strict=True):
        delays.append(round(number * UNITS[quantity.unit or unit], 3))
        if delays[-1] > LONGEST_MS:
            raise InputError(f"line {at}: {number:g} {quantity.unit or unit} is over the limit of one hour")
    return TraceFile(tuple(delays), tuple(notes))


def _is_file(name: str) -> bool:
    try:
        return Path(name).expanduser().is_file()
    except (OSError, RuntimeError):
        return False


def _quantity(line: int, cell: str) -> Quantity:
    if not (quantity := read_quantity(cell)):
        raise InputError(f"line {line}: {cell[:40]!r} is not a delay")
    return quantity


def _infer_unit(middle: float) -> str:
    units = [unit for unit, (least, most) in PLAUSIBLE_MEDIAN.items() if least <= middle <= most]
    if len(units) != 1:
        raise InputError(
            f"it names no unit, and a median of {middle:g} does not tell: write trace:FILE,ms or trace:FILE,s"
        )
    return units[0]


def _json_rows(text: str, lines: list[tuple[int, str]]) -> Rows:
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        whole = None
    if isinstance(whole, dict) and len(lists := [key for key in whole if isinstance(whole[key], list)]) == 1:
        return [(at, dict(_flat(item, lists[0]))) for at, item in enumerate(whole[lists[0]], 1)]
    if whole is not None:
        return [
            (at, dict(_flat(item)))
            for at, item in enumerate(whole if isinstance(whole, list) else [whole], 1)
        ]
    rows = []
    for at, line in lines:
        try:
            rows.append((at, dict(_flat(json.loads(line.strip().rstrip(","))))))
        except (ValueError, RecursionError):
            raise InputError(f"line {at} is not valid JSON") from None
    return rows


def _flat(value: object, name: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and depth < 8:
        for key, inner in value.items():
            yield from _flat(inner, f"{name}.{key}" if depth else key, depth + 1)
    elif not isinstance(value, dict | list):
        # A JSON number has no thousands separator, and an exponent keeps it from looking as if it did.
        yield name, f"{value:.12e}" if isinstance(value, float) else str(value)


def _table_rows(lines: list[tuple[int, str]]) -> Rows:
    texts = [line for _, line in lines]
    sample = texts[:200]
    separator = next(
        (each for each in "\t;|," if sum(each in line for line in sample) > len(sample) / 2), ","
    )
    try:
        reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
        table = [(lines[reader.line_num - 1][0], [cell.strip() for cell in row]) for row in reader]
    except csv.Error as error:
        raise InputError(f"it is not valid CSV: {error}") from None
    if max((len(row) for _, row in table), default=0) > MOST_COLUMNS:
        raise InputError(f"it has more than the limit of {MOST_COLUMNS} columns")
    head, body = _behead(table)
    if separator == "," and len(head) < 2 and any(len(row) > 1 for _, row in body):
        whole = dict(lines)
        if all(read_quantity(whole[at]) for at, _ in body):
            counts_up = all(row[0] == str(at + (body[0][1][0] == "1")) for at, (_, row) in enumerate(body))
            if not head and counts_up:
                raise InputError("it could be two columns or decimal commas: add a header line")
            body = [(at, [whole[at]]) for at, _ in body]
    names = [name or f"column {at + 1}" for at, name in enumerate(head + [""] * MOST_COLUMNS)]
    if head and (wide := next((at for at, row in body if any(row[len(head) :])), None)):
        raise InputError(f"line {wide} has more cells than the header")
    while body and any(_SUMMARY.fullmatch(cell.lower().rstrip(":")) for cell in body[-1][1][:2]):
        body.pop()
    return [(at, dict(zip(names, row, strict=False))) for at, row in body if row != head]


def _behead(table: list[tuple[int, list[str]]]) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The header is the last line of words before the figures, unless a row of units follows it."""
    figures = [any(read_quantity(cell.lstrip("-")) for cell in row) for _, row in table[:_TITLE_LINES]]
    heads = [at for at, (_, row) in enumerate(table[: len(figures)]) if not figures[at] and _is_head(row)]
    if heads:
        start = max(heads, key=lambda at: (sum(map(bool, table[at][1])), at))
        head, body = table[start][1], table[start + 1 :]
        below = body[0][1] if body else []
        if any(cell.strip("([])").lower() in UNITS for cell in below) and not any(map(read_quantity, below)):
            head = [f"{name} {unit}" for name, unit in zip(head, [*below, *[""] * len(head)], strict=False)]
            body = body[1:]
        return head, body
    start = figures.index(True) if any(figures) else len(table)
    return table[start - 1][1] if start else [], table[start:]


def _is_head(row: Sequence[str]) -> bool:
    return any(_rank(cell) and len(words_in(cell)) <= 5 for cell in row)


def _rank(name: str) -> int:
    """How surely a column of this name holds a whole reply's delay."""
    words = set(words_in(name))
    if words & _OTHER_NAMES:
        return 0
    if words & _CLEAR_NAMES or (
        words & {"response", "reply", "total"} and ("time" in words or unit_in(name))
    ):
        return 2
    return int(bool(unit_in(name)) and not words & {"t", "ts", "end", "sent"})


def _choose_column(rows: Rows, wanted: str) -> str:
    names = list(dict.fromkeys(name for _, row in rows for name in row))[:MOST_COLUMNS]
    if wanted:
        found = [name for name in names if words_in(name) == words_in(wanted)]
    elif len(names) == 1:
        found = names
    else:
        numeric = [name for name in names if any(read_quantity(row.get(name, "")) for _, row in rows[:200])]
        best = max(map(_rank, numeric), default=0)
        found = [name for name in numeric if _rank(name) == best and (best or _could_be_delays(rows, name))]
    if len(found) != 1:
        choices = listed((repr(name[:40]) for name in (found or names)[:12]), "or")
        cause = (
            f"it has no column {wanted[:40]!r}" if wanted else "it is not clear which column has the delays"
        )
        raise InputError(f"{cause}: write trace:FILE,COLUMN with {choices}")
    return found[0]


def _could_be_delays(rows: Rows, name: str) -> bool:
    cells = [row.get(name, "") for _, row in rows]
    counts_up = any(cells == [str(first + at) for at in range(len(cells))] for first in (0, 1))
    return not counts_up and not set(words_in(name)) & {*_OTHER_NAMES, "id", "status", "code", "bytes"}
