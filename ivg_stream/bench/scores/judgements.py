"""What a judge said of an episode, kept beside the records under `judgements/`."""

from collections.abc import Mapping
from pathlib import Path
from statistics import fmean
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ivg_stream.adapters.protocol import Usage
from ivg_stream.bench.plan import EpisodeKey
from ivg_stream.bench.scores.episodes import EpisodeScore, FirstError
from ivg_stream.bench.store import RunFolder, safe_name
from ivg_stream.common.errors import InputError
from ivg_stream.common.stored import NewerFormat, decode_stored

DIMENSIONS = (
    "factual_grounding", "situational_relevance", "actionable_guidance", "intent_uptake", "conciseness",
)  # fmt: skip
_OneToFive = Annotated[float, Meta(ge=1, le=5)]
Marks = tuple[_OneToFive, _OneToFive, _OneToFive, _OneToFive, _OneToFive]


class JudgedLine(Struct, frozen=True):
    reply: int
    progress: Annotated[float, Meta(ge=0, le=1)]
    """The share of the episode that had passed."""
    marks: Marks | None
    """In the order of DIMENSIONS. None where the judgement failed."""


class Judgement(Struct, frozen=True):
    judge: str
    fingerprint: str
    rubric: str
    """A hash of what the judge was told, so that a changed rubric is asked again."""
    lines: tuple[JudgedLine, ...]
    first_error: FirstError | None = None
    usage: Usage = Usage()
    cost: float | None = None
    version: Literal[1] = 1

    @property
    def mean_mark(self) -> float | None:
        marks = [fmean(line.marks) for line in self.lines if line.marks]
        return fmean(marks) if marks else None


def judgement_path(folder: RunFolder, judge: str, arm: str, key: EpisodeKey) -> Path:
    return folder.path / "judgements" / safe_name(judge) / safe_name(arm) / f"{folder.stem(key)}.json"


def read_judgement(path: Path, fingerprint: str) -> Judgement | None:
    """One that is damaged, or is of another playing of the episode, is as good as none."""
    try:
        judgement = decode_stored(path.read_bytes(), Judgement, path)
    except NewerFormat:
        raise
    except (OSError, InputError):
        return None
    return judgement if judgement.fingerprint == fingerprint else None


def read_judgements(
    folder: RunFolder, arm: str, scores: Mapping[EpisodeKey, EpisodeScore]
) -> dict[str, dict[EpisodeKey, Judgement]]:
    found: dict[str, dict[EpisodeKey, Judgement]] = {}
    for place in sorted(folder.path.glob(f"judgements/*/{safe_name(arm)}")):
        for key, score in scores.items():
            if judgement := read_judgement(place / f"{folder.stem(key)}.json", score.fingerprint):
                found.setdefault(judgement.judge, {})[key] = judgement
    return found
