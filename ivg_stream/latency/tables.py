"""Reads CSV, JSON, JSON Lines or one number a line as rows of named cells."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from ivg_stream.common.errors import InputError
from ivg_stream.common.files import read_text
from ivg_stream.common.text import listed
from ivg_stream.latency.columns import MOST_COLUMNS, Rows, is_index, rank, without_summaries
from ivg_stream.latency.quantities import UNITS, read_quantity, words_in

T = TypeVar("T")

MOST_DELAYS = 100_000
MOST_VALUES = 2_000_000
_TITLE_LINES = 20
_NO_DATA = re.compile(r"(?m)^[ \t]*+(?:# |//|sep=|```).*")
_IVG_COLUMNS = {"assist_latency": "latency_s", "assistant_latency": "gen_s"}
"""In a result file of Interactive Visual Gym: the list of calls, and the seconds of each successful one."""


class Table(Struct, frozen=True):
    rows: Rows
    notes: tuple[str, ...] = ()
    column: str = ""
    """Where the file's format says that the delays are."""
    dots_in_doubt: bool = False
    """Nothing in the file shows that a dot is a decimal point."""


def read_results(folder: Path) -> Table:
    """Every episode of a run of Interactive Visual Gym."""
    rows, column, files = Rows(), "", 0
    for path in sorted(folder.rglob("*.json")):
        text = read_text(path)
        if any(f'"{key}"' in text for key in _IVG_COLUMNS):
            _check_size(text)
            if not isinstance(whole := _loads(text), dict):
                raise InputError(f"{path.name} is not valid JSON")
            if key := next((key for key in _IVG_COLUMNS if isinstance(whole.get(key), list)), None):
                if column not in ("", _IVG_COLUMNS[key]):
                    raise InputError(
                        "it holds results of both the kitchen and the home: name one run's folder"
                    )
                rows, column, files = (
                    _within_limit(rows + _listed_rows(whole[key])),
                    _IVG_COLUMNS[key],
                    files + 1,
                )
    if not files:
        raise InputError("it is a folder, and holds no result file of Interactive Visual Gym")
    return Table(rows, (f"it holds {len(rows):,} calls in {files} result files",), column)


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
        return Table(_within_limit(_json_lines(lines)))
    rows = _table_rows(lines)
    kept = without_summaries(rows)
    notes = [f"rows left out as summaries: {len(rows) - len(kept)}"] if len(kept) < len(rows) else []
    if [at for at, (_, line) in enumerate(lines) if line.strip() == "0"] == [0]:
        notes.append(
            "its first line is read as a delay of 0: remove it if it is the header that pandas writes"
        )
    return Table(_within_limit(kept), tuple(notes), dots_in_doubt="," not in text)


def _check_size(text: str) -> None:
    """By its separators, so that nothing is built for a file that is far too large."""
    if sum(map(text.count, ",;|\t[{")) > MOST_VALUES or text.count("\n") > MOST_VALUES:
        raise InputError(
            f"it is past the limit of {MOST_DELAYS:,} delays, or of {MOST_VALUES:,} values in all"
        )


def _within_limit(items: list[T]) -> list[T]:
    if len(items) > MOST_DELAYS:
        raise InputError(f"it has more than the limit of {MOST_DELAYS:,} delays")
    return items


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for at, line in enumerate(io.StringIO(text), 1):
        if line.strip(' \t,;|"\x1a\x00\n') and not _NO_DATA.match(line):
            yield at, line.removesuffix("\n")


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
    return [(at, dict(_flattened(item, name))) for at, item in enumerate(_within_limit(items), 1)]


def _json_lines(lines: list[tuple[int, str]]) -> Rows:
    rows = []
    for at, line in lines:
        if (value := _loads(line.strip().rstrip(","))) is None:
            raise InputError(f"it is not valid JSON, nor is line {at} on its own")
        rows.append((at, dict(_flattened(value))))
    return rows


def _flattened(value: object, name: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and depth < 8:
        for key, inner in value.items():
            yield from _flattened(inner, f"{name}.{key}" if depth else key, depth + 1)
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
    header, body = _split_header(table)
    if separator == "," and len(header) < 2 and any(len(row) > 1 for _, row in body):
        # One column of numbers such as 1,5 has been split at its decimal commas.
        unsplit = dict(lines)
        if all(read_quantity(unsplit[at]) for at, _ in body):
            counts_up = is_index([row[0] for _, row in body])
            if not header and counts_up:
                raise InputError("it could be two columns or decimal commas: add a header line")
            body = [(at, [unsplit[at]]) for at, _ in body]
    names = [
        name or ("index" if header and not at else f"column {at + 1}")
        for at, name in enumerate(header + [""] * MOST_COLUMNS)
    ]
    if header and (wide := next((at for at, row in body if any(row[len(header) :])), None)):
        raise InputError(f"line {wide} has more cells than the header")
    return [(at, dict(zip(names, row, strict=False))) for at, row in body if row != header]


def _split_header(table: list[tuple[int, list[str]]]) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The header is the fullest line that names a time, or else the last before the figures. Units below join it."""
    first = table[0][1] if table else []
    if first == ["", *map(str, range(len(first) - 1))]:
        # pandas numbers the columns that have no name, and gives its index none.
        return ["index", *(f"column {at}" for at in first[1:])], table[1:]
    figures = [any(read_quantity(cell.lstrip("-")) for cell in row) for _, row in table[:_TITLE_LINES]]
    headers = [at for at, (_, row) in enumerate(table[: len(figures)]) if not figures[at] and _is_header(row)]
    if headers:
        start = max(headers, key=lambda at: (sum(map(bool, table[at][1])), at))
        header, body = table[start][1], table[start + 1 :]
        below = body[0][1] if body else []
        if any(cell.strip("([])").lower() in UNITS for cell in below) and not any(map(read_quantity, below)):
            header = list(map(" ".join, zip_longest(header, below[: len(header)], fillvalue="")))
            body = body[1:]
        return header, body
    start = figures.index(True) if any(figures) else len(table)
    return table[start - 1][1] if start else [], table[start:]


def _is_header(row: Sequence[str]) -> bool:
    return any(rank(cell) and len(words_in(cell)) <= 5 for cell in row)
