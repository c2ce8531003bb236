"""What every reader of marks is told, and what it fills in."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

from ivg_stream.common.errors import InputError
from ivg_stream.common.text import folded
from ivg_stream.worlds.recorded import LONGEST_S, MOST_MARKS, Mark, TaskStep

Unit = Literal["s", "ms", "frames"]
ANY_KIND = "mistake"
LONGEST_KIND_WORDS = 3
_STEP_NAMES = {"step", "steps", "instruction", "instructions"}
_LABEL = re.compile(r"\[([^\]]+)\]:?\s*(.*)|([^:]+):\s+(.*)")


class Hints(Struct, frozen=True):
    """What the user says of a file that does not say it itself."""

    unit: Unit | None = None
    frame_rate: float | None = None
    only: tuple[str, ...] = ()
    """The tiers or kinds that are mistakes, as `folded` gives them."""

    def rate(self, why: str) -> float:
        if not self.frame_rate:
            raise InputError(f"{why}: give --frame-rate")
        return self.frame_rate


class VideoMarks(Struct):
    """One video's marks and steps."""

    name: str
    """The video's id or file name, or empty if the file names none."""
    task: str = ""
    rules: tuple[str, ...] = ()
    marks: list[tuple[str, Mark]] = []
    """Each mark with its place in the file, for messages."""
    steps: list[TaskStep] = []
    seconds: float = 0
    """The video is at least this long."""

    def mark(self, place: str, kind: str, start: float, end: float, text: str = "") -> None:
        """A kind named `step` is a step of the task, and no mistake."""
        if not (0 <= start <= LONGEST_S and 0 <= end <= LONGEST_S):
            raise InputError(
                f"{place}: {start:g} s to {end:g} s is not within the limit of {LONGEST_S // 3600} h; "
                "if these are not seconds, give --unit"
            )
        if end < start:
            raise InputError(f"{place}: it ends at {end:g} s, before it starts at {start:g} s")
        kind = unicodedata.normalize("NFKC", kind).strip(" .,;:!*")
        if is_step(kind):
            self.step(text, start)
            return
        if len(self.marks) >= MOST_MARKS:
            raise InputError(f"{place}: one video can have up to {MOST_MARKS:,} marks")
        kind = folded(kind)[:100] or ANY_KIND
        self.marks.append((place, Mark(kind, round(start, 3), round(end, 3), _one_line(text))))

    def label(
        self,
        place: str,
        label: str,
        start: float,
        end: float,
        kind: str = ANY_KIND,
        remarks: Sequence[str] = (),
    ) -> None:
        """Adds a mark from free text. A sentence is never taken for a kind, since the assistant is told the kinds."""
        label = _one_line(label)
        match = _LABEL.fullmatch(label)
        name, text = (match[1] or match[3], match[2] or match[4] or "") if match else (label, "")
        if not name or len(name.split()) > LONGEST_KIND_WORDS:
            name, text = kind, label
        self.mark(place, name, start, end, " ".join([text, *remarks]))

    def step(self, text: str, start: float | None = None) -> None:
        if text.strip():
            self.steps.append(TaskStep(_one_line(text), None if start is None else round(start, 3)))


class Annotations(Struct):
    videos: dict[str, VideoMarks] = {}
    formats: set[str] = set()
    flags: dict[str, str] = {}
    """The meanings of the kinds, where a data set fixes them."""
    skipped: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How many things were skipped, by what they are and why."""
    notes: list[str] = []
    tiers: set[str] = set()
    """The ELAN tiers that `--only` named."""

    def video(self, name: str) -> VideoMarks:
        return self.videos.setdefault(name, VideoMarks(name))

    def new_video(self, name: str) -> VideoMarks:
        if name in self.videos:
            raise InputError(f"the video {name[:80]!r} is listed twice")
        return self.video(name)

    def skip(self, what: str, why: str, count: int = 1) -> None:
        self.skipped[what, why] += count


def is_step(name: str) -> bool:
    return folded(name) in _STEP_NAMES


def _one_line(text: str) -> str:
    return " ".join(text.split())[:2000]
