"""WebVTT and SRT, in which each subtitle is a mark."""

import html
import re

from ivg_stream.common.errors import InputError
from ivg_stream.recordings.importing.annotations import Annotations, Hints
from ivg_stream.recordings.importing.times import clock_seconds

_TIMING = re.compile(r"\s*([\d:.,]+)\s*-->\s*([\d:.,]+)(\s.*)?")
_NOT_A_SUBTITLE = re.compile(r"(NOTE|STYLE|REGION)(\s|$)")
_MARKUP = re.compile(r"<[^<>]{0,200}>|\{\\[^{}]{0,200}\}")


def is_subtitles(text: str) -> bool:
    return text.lstrip().startswith("WEBVTT") or any(map(_TIMING.fullmatch, text[:4000].split("\n")))


def read_subtitles(text: str, name: str, hints: Hints, found: Annotations) -> None:
    lines, video = text.split("\n"), found.video(name)
    skipping = False
    for at, line in enumerate(lines):
        opens_block = not at or not lines[at - 1].strip()
        skipping = bool(_NOT_A_SUBTITLE.match(line)) if opens_block else skipping
        if skipping or not re.search(r"-->|^\s*\d+:\d\d\S*\s*[-–—]*>", line[:200]):
            continue
        timing = _TIMING.fullmatch(line)
        start, end = (clock_seconds(timing[1]), clock_seconds(timing[2])) if timing else (None, None)
        if start is None or end is None:
            raise InputError(f"line {at + 1}: write its times like 00:01:04.500 --> 00:01:08.000")
        words = html.unescape(_MARKUP.sub("", " ".join(_words_after(lines, at))))
        video.label(f"line {at + 1}", words, start, end)


def _words_after(lines: list[str], timing: int) -> list[str]:
    words: list[str] = []
    for line in lines[timing + 1 : timing + 100]:
        if "-->" in line:  # The blank line before the next subtitle's counter is missing.
            return words[:-1] if words and words[-1].strip().isdigit() else words
        if not line.strip():
            break
        words.append(line)
    return words
