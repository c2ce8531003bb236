"""What a case holds when its world is a recording. Times are seconds from the video's first frame."""

from typing import Annotated

from msgspec import Meta, Struct

LONGEST_S = 6 * 3600
MOST_MARKS = 2000
MOST_KINDS = 200

Seconds = Annotated[float, Meta(ge=0, le=LONGEST_S)]
Words = Annotated[str, Meta(max_length=2000)]
Side = Annotated[int, Meta(ge=1)]
MarkKind = Annotated[str, Meta(min_length=1, max_length=100)]


class Mark(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A mistake that someone marked in a video."""

    kind: MarkKind
    start: Seconds
    end: Seconds
    text: Words = ""
    """What went wrong. No assistant is told this."""


class TaskStep(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    text: Words
    start: Seconds | None = None
    """When it began in this video. No assistant is told this."""


class Recording(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    video: str = ""
    """A path from the suite's folder, which loading the suite makes absolute. Empty if there are only marks."""
    sha256: str = ""
    track: Annotated[int, Meta(ge=0)] = 0
    """Counted among the file's video tracks."""
    size: tuple[Side, Side] = (640, 360)
    seconds: Seconds
    cue: str
    deadline: str
    """With `cue`, the rule that makes a window of each mark: `start` or `end`, and perhaps `+2s` or `-2s`."""
    task: Annotated[str, Meta(max_length=20_000)] = ""
    """For a task that is too long for the case's own `task`."""
    rules: tuple[Words, ...] = ()
    preferences: tuple[Words, ...] = ()
    flags: Annotated[dict[MarkKind, Words], Meta(max_length=MOST_KINDS)] = {}
    steps: Annotated[tuple[TaskStep, ...], Meta(max_length=MOST_MARKS)] = ()
    marks: Annotated[tuple[Mark, ...], Meta(max_length=MOST_MARKS)] = ()


def fitted(size: tuple[int, int], box: tuple[int, int]) -> tuple[int, int]:
    """A video's picture is shrunk to fit a frame size, and never stretched."""
    scale = min(1, box[0] / size[0], box[1] / size[1])
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))
