"""Reads recorded delays from the CSV, JSON Lines and one-number-a-line files that people export."""

import csv
import io
import json
import os
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import median
from typing import TypeVar

from msgspec import Struct

from ivg_stream.common.durations import LONGEST_MS
from ivg_stream.common.errors import InputError
from ivg_stream.common.files import read_text
from ivg_stream.common.text import listed
from ivg_stream.latency.columns import MOST_COLUMNS, Rows, choose_column, rank, without_summaries
from ivg_stream.latency.quantities import UNITS, Quantity, read_numbers, read_quantity, unit_in, words_in

T = TypeVar("T")

MOST_DELAYS = 100_000
MOST_VALUES = 2_000_000
PLAUSIBLE_MEDIAN = {"s": (0.01, 120), "ms": (10, 120_000)}
_TITLE_LINES = 20
_NO_DATA = re.compile(r"(?m)^[ \t]*+(?:# |//|sep=|```).*")
_BLANK = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}

_IVG_COLUMNS = {"assist_latency": "latency_s", "assistant_latency": "gen_s"}
"""In a result file of Interactive Visual Gym: the list of calls, and the seconds of each successful one."""


class Table(Struct, frozen=True):
    rows: Rows
    notes: tuple[str, ...] = ()
    column: str = ""
    """Where the file's format says that the delays are."""
    dots_in_doubt: bool = False
    """Nothing in the file shows that a dot is a decimal point."""


class TraceFile(Struct, frozen=True):
    delays_ms: tuple[float, ...]
    notes: tuple[str, ...]
    """Whatever was inferred or left out."""


def read_trace(argument: str) -> TraceFile:
    """`argument` is `FILE`, then optionally a unit and a column's name, each after a comma."""
    name, options = argument.strip(), list[str]()
    while "," in name and not os.path.exists(expanded(name)) and len(options) < 2:  # noqa: PTH110
        name, _, option = (part.strip() for part in name.rpartition(","))
        options.append(option)
    if not name:
        raise InputError("write it like trace:FILE or trace:FILE,ms")
    path = expanded(name)
    unit = next((option.lower() for option in options if option.lower() in UNITS), "")
    column = next((option for option in options if option.lower() not in UNITS), "")
    text = None if os.path.isdir(path) else read_text(path)  # noqa: PTH112
    try:
        return _read_results(path, column) if text is None else parse_trace(text, unit, column)
    except InputError as error:
        raise InputError(f"{name}: {str(error).replace('trace:FILE', f'trace:{name}')}") from None


def _read_results(folder: Path, column: str) -> TraceFile:
    """Every episode of a run of Interactive Visual Gym."""
    rows, usual, files = Rows(), "", 0
    for path in sorted(folder.rglob("*.json")):
        text = read_text(path)
        if any(f'"{key}"' in text for key in _IVG_COLUMNS):
            _check_size(text)
            if not isinstance(whole := _loads(text), dict):
                raise InputError(f"{path.name} is not valid JSON")
            if key := next((key for key in _IVG_COLUMNS if isinstance(whole.get(key), list)), None):
                if usual not in ("", _IVG_COLUMNS[key]):
                    raise InputError(
                        "it holds results of both the kitchen and the home: name one run's folder"
                    )
                rows, usual, files = _limited(rows + _listed_rows(whole[key])), _IVG_COLUMNS[key], files + 1
    if not files:
        raise InputError("it is a folder, and holds no result file of Interactive Visual Gym")
    return _delays(Table(rows, (f"it holds {len(rows):,} calls in {files} result files",), usual), "", column)


def parse_trace(text: str, unit: str = "", column: str = "") -> TraceFile:
    return _delays(read_table(text), unit, column)


def read_table(text: str) -> Table:
    _check_size(text)
    lines = list(islice(_lines(text), MOST_DELAYS + _TITLE_LINES + 1))
    is_json = bool(lines) and lines[0][1].lstrip().startswith(("{", "["))
    whole = _loads(_NO_DATA.sub("", text)) if is_json else None
    if isinstance(whole, dict) and (key := _list_of_delays(whole)):
        return Table(_listed_rows(whole[key], key), column=_IVG_COLUMNS.get(key, ""))
    if whole is not None:
        return Table(_listed_rows(whole if isinstance(whole, list) else [whole]))
    if len(lines) > MOST_DELAYS + _TITLE_LINES:
        raise InputError(f"it has more than the limit of {MOST_DELAYS:,} lines")
    if is_json:
        return Table(_limited(_json_lines(lines)))
    rows = _table_rows(lines)
    kept = without_summaries(rows)
    notes = [f"rows left out as summaries: {len(rows) - len(kept)}"] * (len(kept) < len(rows))
    if [at for at, (_, line) in enumerate(lines) if line.strip() == "0"] == [0]:
        notes.append(
            "its first line is read as a delay of 0: remove it if it is the header that pandas writes"
        )
    return Table(_limited(kept), tuple(notes), dots_in_doubt="," not in text)


def _check_size(text: str) -> None:
    """By its separators, so that nothing is built for a file that is far too large."""
    if sum(map(text.count, ",;|\t[{")) > MOST_VALUES or text.count("\n") > MOST_VALUES:
        raise InputError(
            f"it is past the limit of {MOST_DELAYS:,} delays, or of {MOST_VALUES:,} values in all"
        )


def _limited(items: list[T]) -> list[T]:
    if len(items) > MOST_DELAYS:
        raise InputError(f"it has more than the limit of {MOST_DELAYS:,} delays")
    return items


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for at, line in enumerate(io.StringIO(text), 1):
        if line.strip(' \t,;|"\x1a\x00\n') and not _NO_DATA.match(line):
            yield at, line.removesuffix("\n")


def _delays(table: Table, unit: str, column: str) -> TraceFile:
    if not (rows := table.rows):
        raise InputError("it holds no delays")
    column = choose_column(rows, column or table.column)
    cells = [(at, row.get(column, "").strip()) for at, row in rows]
    kept = [(at, _quantity(at, cell)) for at, cell in cells if cell.lower() not in _BLANK]
    if not kept:
        raise InputError("it holds no delays")
    notes = [f"rows left out for having no delay: {len(cells) - len(kept)}"] * (len(kept) < len(cells))
    stated = unit_in(column)
    numbers = read_numbers(kept, table.dots_in_doubt and UNITS[unit or stated or "s"] <= 1)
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
    return TraceFile(tuple(delays), (*table.notes, *notes))


def expanded(name: str) -> Path:
    try:
        return Path(name).expanduser()
    except (RuntimeError, ValueError):
        return Path(name)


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


def _loads(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _list_of_delays(whole: dict[str, object]) -> str | None:
    lists = [key for key, value in whole.items() if isinstance(value, list)]
    named = [key for key in lists if key in _IVG_COLUMNS] or [key for key in lists if rank(key) == 2] or lists
    if len(named) > 1:
        raise InputError(
            f"it is not clear which list has the delays: {listed(repr(key[:40]) for key in named[:12])}"
        )
    return next(iter(named), None)


def _listed_rows(items: list[object], name: str = "") -> Rows:
    return [(at, dict(_flat(item, name))) for at, item in enumerate(_limited(items), 1)]


def _json_lines(lines: list[tuple[int, str]]) -> Rows:
    rows = []
    for at, line in lines:
        if (value := _loads(line.strip().rstrip(","))) is None:
            raise InputError(f"it is not valid JSON, nor is line {at} on its own")
        rows.append((at, dict(_flat(value))))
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
    names = [
        name or ("index" if head and not at else f"column {at + 1}")
        for at, name in enumerate(head + [""] * MOST_COLUMNS)
    ]
    if head and (wide := next((at for at, row in body if any(row[len(head) :])), None)):
        raise InputError(f"line {wide} has more cells than the header")
    return [(at, dict(zip(names, row, strict=False))) for at, row in body if row != head]


def _behead(table: list[tuple[int, list[str]]]) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The header is the last line of words before the figures, unless a row of units follows it."""
    if (
        table
        and table[0][1][:1] == [""]
        and table[0][1][1:] == [str(at) for at in range(len(table[0][1]) - 1)]
    ):
        # pandas numbers the columns that have no name, and gives its index none.
        return ["index", *(f"column {at}" for at in table[0][1][1:])], table[1:]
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
    return any(rank(cell) and len(words_in(cell)) <= 5 for cell in row)
