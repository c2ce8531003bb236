"""Marks in a table: a plain CSV, or the text that a spreadsheet saves."""

import csv
import io
from collections.abc import Callable, Iterator
from itertools import islice

from ivg_stream.common.errors import InputError
from ivg_stream.common.text import listed
from ivg_stream.latency.quantities import UNITS, words_in
from ivg_stream.recordings.importing.annotations import Annotations, Hints, is_step
from ivg_stream.recordings.importing.times import column_unit, is_time, read_times

Row = tuple[int, list[str]]
"""With its line's number."""
MOST_ROWS = 100_000
_TITLE_LINES = 30
_NAMES = {
    "start": "start begin from onset cue starts",
    "end": "end stop to offset deadline ends finish",
    "duration": "duration length",
    "kind": "kind flag type category label tag class mistake error",
    "text": "text description note notes comment comments explanation",
    "video": "video file filename recording clip",
}
"""The names that a column can have. Where there are two, the earlier name wins."""
_PADDING = {*UNITS, "time", "timestamp", "in", "at", "of", "frame", "frames", "id", "name", "path", "min", "mins",
            "h", "hh", "m", "mm", "ss"}  # fmt: skip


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
            if any(cells) and not cells[0].startswith(("# ", "```")):
                yield line, cells
            line = first + reader.line_num
    except csv.Error as error:
        raise InputError(f"line {line} is not valid CSV: {error}") from None


def _closed(cell: str, text: str) -> bool:
    return '"' + cell.replace('"', '""') + '"' in text


def _role(name: str) -> tuple[str, int] | None:
    words = [word.removesuffix("time") for word in words_in(name) if word not in _PADDING]
    if len(words) == 2:
        words = [word for word in words if word not in ("mistake", "error")]
    for role, names in _NAMES.items():
        if len(words) == 1 and words[0] in names.split():
            return role, names.split().index(words[0])
    return None


def _columns(head: list[str]) -> dict[str, int]:
    ranked = sorted((fit, at) for at, name in enumerate(head) if (fit := _role(name)))
    columns: dict[str, int] = {}
    for (role, rank), at in ranked:
        if _role(head[first := columns.setdefault(role, at)]) == (role, rank) and first != at:
            raise InputError(
                f"both {head[first][:40]!r} and {head[at][:40]!r} could be its {role}: rename one"
            )
    return columns


def _is_head(cells: list[str]) -> bool:
    roles = {role[0] for role in map(_role, cells[:500]) if role}
    return "start" in roles and len(roles) > 1


def _is_bare_mark(cells: list[str]) -> bool:
    return len(cells) in (3, 4) and is_time(cells[0]) and is_time(cells[1]) and not is_time(cells[2])


def read_sheet(text: str, name: str, hints: Hints, found: Annotations) -> None:
    if rows := table_from(text, _is_head):
        head = rows[0][1]
    elif rows := table_from(text, _is_bare_mark):
        head = ["start", "end", "kind", "text"]
        found.notes.append("it has no header, so its columns are read as start, end, kind and text")
    else:
        raise InputError("it is in no known format. A CSV needs a header line such as start,end,kind")
    columns = _columns(head)
    if unread := [repr(each[:40]) for at, each in enumerate(head) if each and at not in columns.values()]:
        found.notes.append(f"these columns are not read: {listed(unread[:12])}")
    last = next((role for role in ("end", "duration") if role in columns), "start")
    entries = list(_entries([row for row in rows if row[1] != head], columns, len(head), last, name, found))
    units = {role: column_unit(head[columns[role]], hints) for role in ("start", last)}
    cells = [(line, entry[role], units[role]) for line, entry in entries for role in ("start", last)]
    times = read_times(cells, hints)
    for (line, entry), start, end in zip(entries, times[::2], times[1::2], strict=True):
        video, end = found.video(entry.get("video", name)), end + start * (last == "duration")
        if "kind" in entry:
            video.mark(f"line {line}", entry["kind"], start, end, entry.get("text", ""))
        else:
            video.label(f"line {line}", entry.get("text", ""), start, end)
    if "video" not in columns:
        found.video(name)


def _entries(
    rows: list[Row], columns: dict[str, int], width: int, last: str, name: str, found: Annotations
) -> Iterator[tuple[int, dict[str, str]]]:
    """Gives the rows that have times, and sees to the others."""
    for line, cells in rows:
        if any(cells[width:]):
            raise InputError(f"line {line} has more cells than the header: quote a cell that has a comma")
        entry = {role: cells[at] if at < len(cells) else "" for role, at in columns.items()}
        if entry.get("video") == "" and entry[last]:
            raise InputError(f"line {line} names no video")
        if is_step(entry.get("kind", "")) and entry["start"]:
            yield line, entry | {last: entry[last] or entry["start"]}
        elif is_step(entry.get("kind", "")):
            found.video(entry.get("video", name)).step(entry.get("text", ""))
        elif entry["start"] and entry[last]:
            yield line, entry
        elif is_time(entry["start"]) or is_time(entry[last]):
            raise InputError(f"line {line} has no {last if entry['start'] else 'start'}")
        elif entry.get("video") and not entry.get("kind"):
            found.video(entry["video"])  # A video with no mistakes.
        else:
            found.skip("row", "with no times")
