"""ELAN's own .eaf files, and its tab-delimited exports."""

import re
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree import ElementTree

from msgspec import Struct

from ivg_stream.common.errors import InputError
from ivg_stream.common.text import folded, listed
from ivg_stream.recordings.importing.annotations import ANY_KIND, Annotations, Hints, VideoMarks, is_step
from ivg_stream.recordings.importing.rows import Row, table_from
from ivg_stream.recordings.importing.times import column_unit, is_time, read_times

_OF_MISTAKES = re.compile(r"mistake|error", re.IGNORECASE)
_TIME_COLUMN = re.compile(r"(Begin Time|End Time|Duration) - ", re.IGNORECASE)


class _Span(Struct):
    place: str
    tier: str
    start: float
    end: float
    value: str
    remarks: list[str] = []


def read_eaf(text: str, name: str, hints: Hints, found: Annotations) -> None:
    if "<!DOCTYPE" in text:
        raise InputError("it has a DOCTYPE, which ELAN never writes")
    try:
        root = ElementTree.fromstring(text.lstrip())
        media = root.findall("HEADER/MEDIA_DESCRIPTOR")
        video = next((each.attrib for each in media if "audio" not in each.get("MIME_TYPE", "")), {})
        # An offset is the moment in the video at which ELAN's clock starts.
        offset_ms = int(video.get("TIME_ORIGIN", 0))
        times = {
            slot.attrib["TIME_SLOT_ID"]: (int(slot.attrib["TIME_VALUE"]) + offset_ms) / 1000
            for slot in root.findall("TIME_ORDER/TIME_SLOT[@TIME_VALUE]")
        }
    except (ElementTree.ParseError, ValueError, KeyError, OverflowError) as error:
        raise InputError(f"it is not a valid ELAN file: {error}") from None
    tiers = {
        each: tier.get("TIER_ID", "")
        for tier in root.findall("TIER")
        for each in tier.findall("ANNOTATION/*")
    }
    by_id = {each.get("ANNOTATION_ID"): each for each in tiers}
    chosen = _mistake_tiers(list(tiers.values()), hints, found)
    spans: dict[ElementTree.Element, _Span] = {}
    for each, tier in sorted(tiers.items(), key=lambda pair: "ANNOTATION_REF" in pair[0].attrib):
        timed, value = each, each.findtext("ANNOTATION_VALUE", "")
        for _ in range(10):  # Follows references to the annotation with the times. A file could have a loop.
            timed = by_id.get(timed.get("ANNOTATION_REF", ""), timed)
        start, end = (times.get(timed.get(f"TIME_SLOT_REF{number}", "")) for number in (1, 2))
        if timed in spans and spans[timed].tier in chosen:
            spans[timed].remarks.append(value)
        elif start is None or end is None:
            found.skip("annotation", "with no times")
        else:
            spans[each] = _Span(f"annotation {each.get('ANNOTATION_ID')}", tier, start, end, value)
    _add(list(spans.values()), chosen, found.video(unquote(video.get("MEDIA_URL", "")) or name), found)


def _is_head(cells: list[str]) -> bool:
    return sum(bool(_TIME_COLUMN.match(cell)) for cell in cells) > 1


def _is_plain_row(cells: list[str]) -> bool:
    return len(cells) > 4 and not is_time(cells[0]) and all(map(is_time, cells[2:-1])) and is_time(cells[-4])


def is_elan_text(text: str) -> bool:
    opening = [line.split("\t") for line in text[:20_000].split("\n") if line.strip() and line[:2] != '"#']
    return bool(opening) and (_is_plain_row(opening[0]) or bool(table_from(text, _is_head)))


def read_elan_text(text: str, name: str, hints: Hints, found: Annotations) -> None:
    headed = table_from(text, _is_head)
    spans = list(
        _tier_columns(headed, hints) if headed else _tier_rows(table_from(text, _is_plain_row), hints)
    )
    _add(spans, _mistake_tiers([span.tier for span in spans], hints, found), found.video(name), found)


def _tier_rows(rows: list[Row], hints: Hints) -> Iterator[_Span]:
    """Each of begin, end and duration may be there in several formats, and no header says which."""
    for line, cells in rows:
        has_participant = len(cells) > 1 and not is_time(cells[1])
        figures = cells[2 if has_participant else 1 : -1]
        if not figures or len(figures) % 3:
            raise InputError(
                f"line {line}: export a begin time, an end time and a duration for each annotation"
            )
        # ELAN gives seconds with decimals, and milliseconds without.
        firsts = [(line, cell, "ms" if cell.isdigit() else "s") for cell in figures[:: len(figures) // 3]]
        start, end, duration = read_times(firsts, hints)
        if abs(start + duration - end) > 0.05:
            raise InputError(f"line {line}: its begin time and duration do not add up to its end time")
        yield _Span(f"line {line}", cells[0], start, end, cells[-1])


def _tier_columns(rows: list[Row], hints: Hints) -> Iterator[_Span]:
    (_, head), *body = rows
    ends = [
        next((at for at, name in enumerate(head) if name.lower().startswith(side)), -1)
        for side in ("begin time", "end time")
    ]
    if -1 in ends:
        raise InputError("export both the begin time and the end time")
    for line, cells in body:
        cells += [""] * len(head)
        start, end = read_times([(line, cells[at], column_unit(head[at], hints)) for at in ends], hints)
        for tier, value in zip(head, cells, strict=False):
            if value and not _TIME_COLUMN.match(tier):
                yield _Span(f"line {line}", tier, start, end, value)


def _mistake_tiers(tiers: list[str], hints: Hints, found: Annotations) -> set[str]:
    """If `--only` names tiers it is used up here, and otherwise it is left to name kinds."""
    names = [tier for tier in dict.fromkeys(tiers) if not is_step(tier)]
    if chosen := {tier for tier in names if folded(tier) in hints.only}:
        found.tiers |= set(map(folded, chosen))
        return chosen
    if not (chosen := set(filter(_OF_MISTAKES.search, names))) and len(names) > 1:
        choices = listed((repr(tier[:40]) for tier in names[:12]), "or")
        raise InputError(f"it is not clear which tiers mark mistakes: give --only with {choices}")
    return chosen or set(names)


def _add(spans: list[_Span], chosen: set[str], video: VideoMarks, found: Annotations) -> None:
    for span in spans:
        if is_step(span.tier):
            video.step(span.value, span.start)
        elif span.tier in chosen:
            general = _OF_MISTAKES.match(span.tier) or span.tier == "default"
            video.label(
                span.place, span.value, span.start, span.end, ANY_KIND if general else span.tier, span.remarks
            )
        else:
            found.skip("annotation", f"on the tier {span.tier[:40]!r} (--only chooses tiers)")
