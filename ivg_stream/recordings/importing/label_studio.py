"""Label Studio's JSON export of a video's timeline."""

import re
from collections import defaultdict
from typing import Any
from urllib.parse import unquote

import msgspec
from msgspec import Struct

from ivg_stream.recordings.importing.annotations import Annotations, Hints, VideoMarks
from ivg_stream.recordings.importing.rows import json_rows

_WHY = "Label Studio counts frames at its project's frameRate, which is 24 unless you set it, whatever the video's"


class _Range(Struct):
    start: float | None = None
    end: float | None = None


class _Value(_Range):
    """Its own start and end are seconds, as the audio timeline gives them."""

    ranges: list[_Range] = []
    timelinelabels: list[str] = []
    labels: list[str] = []
    choices: list[str] = []
    text: list[str] | str = []


class _Result(Struct):
    value: _Value = msgspec.field(default_factory=_Value)
    id: str = ""
    type: str = ""


class _Annotation(Struct):
    result: list[_Result] = []
    was_cancelled: bool = False
    ground_truth: bool = False


class _Task(Struct):
    data: dict[str, Any]
    annotations: list[_Annotation]


def read_label_studio(text: str, name: str, hints: Hints, found: Annotations) -> None:
    for number, task in enumerate(json_rows(text, _Task), 1):
        done = [each for each in task.annotations if not each.was_cancelled]
        if not done:
            found.skip("task", "that nobody annotated, or that was cancelled")
            continue
        why = "of a task that has another (the ground truth, or else the first, is read)"
        found.skip("annotation", why, len(done) - 1)
        address = unquote(str(task.data.get("video") or task.data.get("video_url") or name))
        # An upload gets a random prefix.
        video = found.new_video(re.sub(r"^.*/upload/\d+/[0-9a-f]{8}-", "", address))
        _add(f"task {number}", max(done, key=lambda each: each.ground_truth).result, hints, video, found)


def _add(place: str, results: list[_Result], hints: Hints, video: VideoMarks, found: Annotations) -> None:
    remarks: dict[str, list[str]] = defaultdict(list)
    for result in results:
        value = result.value
        remarks[result.id] += [*value.choices, *([value.text] if isinstance(value.text, str) else value.text)]
    regions = [each for each in results if each.type in ("timelinelabels", "labels")]
    ids = {each.id for each in regions}
    found.skip("result", "that is no span of time", sum(each.id not in ids for each in results))
    for region in regions:
        value, text = region.value, ". ".join(remarks[region.id]) if region.id else ""
        for span in value.ranges or [value]:
            if span.start is None or span.end is None:
                found.skip("region", "with no start or no end")
                continue
            start, end = span.start, span.end
            if value.ranges:  # Frames count from 1, and the last is included.
                start, end = (
                    max(0, start - 1) / hints.rate(_WHY),
                    end / hints.rate(_WHY),
                )
            for kind in value.timelinelabels or value.labels or [""]:
                video.mark(place, kind, start, end, text)
