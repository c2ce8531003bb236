"""Splits a file's text into rows, whether it is a table or JSON."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeVar

import msgspec

from ivg_stream.common.errors import InputError

T = TypeVar("T")
Row = tuple[int, list[str]]
"""A line's number, and its cells."""
MOST_ROWS = 100_000
_TITLE_LINES = 30


def table_from(text: str, is_first: Callable[[list[str]], bool]) -> list[Row]:
    """The rows from the first that passes the test, under whichever separator gives such a row. Else none."""
    for separator in "\t;|,":
        opening = islice(_rows(text, separator), _TITLE_LINES)
        try:
            first = next((line for line, cells in opening if is_first(cells)), 0)
        except InputError:
            continue  # Quotes that are right under one separator are wrong under another.
        if first:
            rows = list(islice(_rows(text, separator, first, strict=True), MOST_ROWS + 1))
            if len(rows) > MOST_ROWS:
                raise InputError(f"it has more than the limit of {MOST_ROWS:,} rows")
            return rows
    return []


def _rows(text: str, separator: str, first: int = 1, strict: bool = False) -> Iterator[Row]:
    lines = islice(io.StringIO(text), first - 1, None)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), first
    try:
        for row in reader:
            # An unclosed quote would swallow every later mark in silence.
            if strict and any(cell.count("\n") and not _closed(cell, text) for cell in row):
                raise csv.Error("a quotation mark is never closed")
            cells = [cell.strip(" \t\xa0\x1a\x00\ufeff\n") for cell in row]
            if any(cell.strip("-:") for cell in cells) and not cells[0].startswith(("# ", "```")):
                yield line, cells
            line = first + reader.line_num
    except csv.Error as error:
        raise InputError(f"line {line} is not valid CSV: {error}") from None


def _closed(cell: str, text: str) -> bool:
    return '"' + cell.replace('"', '""') + '"' in text


def decode_json(text: str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=kind, strict=False)
    except msgspec.DecodeError as error:
        raise InputError(str(error)) from None
    except RecursionError:
        raise InputError("it is nested too deeply") from None


def json_rows(text: str, kind: type[T]) -> list[T]:
    """From a JSON list, one object, or JSON Lines."""
    if not text.lstrip().startswith("["):
        text = "[" + re.sub(r"(?m)(?<=\})\s*\n(?=\{)", ",", text) + "]"
    return decode_json(text, list[kind])  # type: ignore[valid-type]
