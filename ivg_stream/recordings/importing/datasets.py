"""The marks of Qualcomm Interactive Cooking, HoloAssist and Assembly101."""

import difflib
from typing import Any

from msgspec import Struct

from ivg_stream.common.errors import InputError
from ivg_stream.recordings.importing.annotations import ANY_KIND, Annotations, Hints
from ivg_stream.recordings.importing.rows import json_rows, table_from

ASSEMBLY_FRAME_RATE = 30
_ASSEMBLY_KINDS = {
    "wrong_order": "a part is attached too early or too late",
    "wrong_position": "a part is attached in the wrong place or the wrong way round",
    "shouldn't_have_happened": "the action was not called for",
    "previous_one_is_a_mistake": "the action builds on an earlier mistake",
}


class _CookingRow(Struct):
    video_id: str
    output_timestamps: list[float]
    output_texts: list[str | None]
    output_types: list[str]


def read_qualcomm(text: str, name: str, hints: Hints, found: Annotations) -> None:
    found.notes.append("a mistake is marked as one instant, so its mark is taken to end when its step does")
    for row in json_rows(text, _CookingRow):
        if not len(row.output_timestamps) == len(row.output_texts) == len(row.output_types):
            raise InputError(f"the video {row.video_id[:80]!r} has lists of unequal length")
        video = found.new_video(row.video_id)
        video.seconds = max(row.output_timestamps, default=0)
        outputs = list(zip(row.output_timestamps, row.output_texts, row.output_types, strict=True))
        ends = [at for at, _, kind in outputs if kind == "instruction" or "finish_all" in kind]
        for at, words, kind in outputs:
            if kind == "instruction":
                video.step(words or "", at)
            elif "mistake" in kind:
                end = min((each for each in ends if each > at), default=max(row.output_timestamps))
                video.mark(row.video_id, kind.partition("mistake")[2].strip("_ "), at, end, words or "")


class _Event(Struct):
    label: str
    start: float
    end: float
    attributes: dict[str, Any] = {}

    def words(self, *names: str) -> str:
        values = (str(self.attributes.get(name) or "none") for name in names)
        return " ".join(value.replace("_", " ") for value in values if value != "none")


class _HoloAssistVideo(Struct, rename={"task": "taskType"}):
    video_name: str
    events: list[_Event]
    task: str | None = None


def read_holoassist(text: str, name: str, hints: Hints, found: Annotations) -> None:
    found.flags["wrong_action"] = "the person does something wrong"
    for row in json_rows(text, _HoloAssistVideo):
        video = found.new_video(row.video_name)
        video.task = (row.task or "").capitalize()
        video.seconds = max((event.end for event in row.events), default=0)
        for event in sorted(row.events, key=lambda event: event.start):
            verdict = event.words("Action Correctness").lower()
            if event.label == "Coarse grained action":
                # Its sentence tells how the step went, and so could give a mistake away.
                video.step(event.words("Verb", "Adjective", "Noun").capitalize(), event.start)
            elif verdict.startswith("wrong") and 0 <= event.start <= event.end:
                what = event.words("Incorrect Action Explanation") or event.words("Verb", "Noun")
                video.mark(row.video_name, "wrong_action", event.start, event.end, what)
            elif verdict.startswith("wrong"):
                found.skip("wrong action", "with impossible times")
            elif verdict and not verdict.startswith("correct"):
                found.skip("action", "labelled neither correct nor wrong")


def _is_assembly_row(cells: list[str]) -> bool:
    timed = len(cells) > 5 and cells[0].isdecimal() and cells[1].isdecimal()
    return timed and cells[5].lower() in ("correct", "mistake", "correction")


def is_assembly(text: str) -> bool:
    return bool(table_from(text.lstrip().partition("\n")[0], _is_assembly_row))


def read_assembly(text: str, name: str, hints: Hints, found: Annotations) -> None:
    """Its correct actions are no briefing: they are in the order in which this person got them right."""
    found.flags |= _ASSEMBLY_KINDS
    video = found.new_video(name)
    video.task = "Assemble a toy vehicle"
    for line, cells in table_from(text, _is_assembly_row):
        if not _is_assembly_row(cells):
            raise InputError(f"line {line} is not start, end, verb, two parts and a label")
        start, end = (float(cell) / (hints.frame_rate or ASSEMBLY_FRAME_RATE) for cell in cells[:2])
        video.seconds = max(video.seconds, end)
        if cells[5].lower() == "mistake":
            remark = "_".join("".join(cells[6:7]).lower().split())[:100]
            kind = next(iter(difflib.get_close_matches(remark, _ASSEMBLY_KINDS, 1, 0.8)), remark or ANY_KIND)
            video.mark(f"line {line}", kind, start, end, " ".join(cells[2:5]))
