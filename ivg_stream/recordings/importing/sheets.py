"""Marks in a table: a plain CSV, or the text that a spreadsheet saves."""

from ivg_stream.common.errors import InputError
from ivg_stream.common.text import listed
from ivg_stream.latency.quantities import UNITS, words_in
from ivg_stream.recordings.importing.annotations import Annotations, Hints, is_step
from ivg_stream.recordings.importing.rows import table_from
from ivg_stream.recordings.importing.times import column_unit, is_time, read_times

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
    entries = [(line, _entry(line, cells, columns, len(head))) for line, cells in rows if cells != head]
    units = {role: column_unit(head[columns[role]], hints) for role in ("start", last)}
    timed = [(line, entry) for line, entry in entries if _is_timed(line, entry, last)]
    # A step may have only a start.
    cells = [
        (line, entry[role] or entry["start"], units[role])
        for line, entry in timed
        for role in ("start", last)
    ]
    times = read_times(cells, hints)
    spans = {line: times[2 * at : 2 * at + 2] for at, (line, _) in enumerate(timed)}
    if "video" not in columns:
        found.video(name)
    for line, entry in entries:
        video, kind, words = entry.get("video", name), entry.get("kind", ""), entry.get("text", "")
        if not video and (line in spans or is_step(kind)):
            raise InputError(f"line {line} names no video")
        if line in spans:
            start, end = spans[line]
            if last == "duration":
                end += start
            if "kind" in entry:
                found.video(video).mark(f"line {line}", kind, start, end, words)
            else:
                found.video(video).label(f"line {line}", words, start, end)
        elif is_step(kind):
            found.video(video).step(words)
        elif entry.get("video") and not kind:
            found.video(video)  # It has no mistakes.
        else:
            found.skip("row", "with no times")


def _entry(line: int, cells: list[str], columns: dict[str, int], width: int) -> dict[str, str]:
    if any(cells[width:]):
        raise InputError(f"line {line} has more cells than the header: quote a cell that has a comma")
    return {role: cells[at] if at < len(cells) else "" for role, at in columns.items()}


def _is_timed(line: int, entry: dict[str, str], last: str) -> bool:
    if entry["start"] and (entry[last] or is_step(entry.get("kind", ""))):
        return True
    if is_time(entry["start"]) or is_time(entry[last]):
        raise InputError(f"line {line} has no {last if entry['start'] else 'start'}")
    return False
