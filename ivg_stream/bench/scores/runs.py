"""Scores a run's folder, one record at a time."""

from pathlib import Path

from msgspec import Struct

from ivg_stream.adapters.protocol import Usage
from ivg_stream.bench.config import Arm
from ivg_stream.bench.manifest import Manifest
from ivg_stream.bench.plan import EpisodeKey
from ivg_stream.bench.scores.attempts import (
    UNREADABLE,
    damage,
    never_began,
    place_of,
    read_attempt,
    score_attempt,
)
from ivg_stream.bench.scores.episodes import EpisodeScore, add_usage, length_of, usage_by_role
from ivg_stream.bench.scores.judgements import Judgement, read_judgements
from ivg_stream.bench.store import RunFolder
from ivg_stream.runtime.events import Closed


class ScoredArm(Struct):
    arm: Arm
    scores: dict[EpisodeKey, EpisodeScore] = {}
    """Each episode's first scored attempt."""
    records: dict[EpisodeKey, str] = {}
    """Where that attempt is, or for a void episode the last, within the run's folder."""
    voids: dict[EpisodeKey, Closed] = {}
    """The episodes that have only void attempts."""
    lengths: dict[EpisodeKey, str] = {}
    """Of the scored and the void alike."""
    attempts: int = 0
    interrupted: list[str] = []
    damaged: list[str] = []
    usage: dict[str, Usage] = {}
    judgements: dict[str, dict[EpisodeKey, Judgement]] = {}
    """By judge."""


class ScoredRun(Struct, frozen=True):
    path: Path
    manifest: Manifest
    arms: tuple[ScoredArm, ...]

    def counted_records(self, arm: ScoredArm) -> list[Path]:
        """The attempts that the scores come from, in the order of their names."""
        return sorted(self.path / arm.records[key] for key in arm.scores)


def score_run(path: Path) -> ScoredRun:
    folder = RunFolder(path)
    manifest = folder.read_manifest()
    stems = {key: folder.stem(key) for key in manifest.plan.episodes}
    arms = tuple(ScoredArm(arm) for arm in manifest.arms)
    for scored in arms:
        attempts = folder.attempts(scored.arm.name)
        for key, stem in stems.items():
            for attempt in attempts.get(stem, ()):
                _add_attempt(manifest, scored, key, attempt)
        scored.judgements = read_judgements(folder, scored.arm.name, scored.scores)
    return ScoredRun(path, manifest, arms)


def _add_attempt(manifest: Manifest, scored: ScoredArm, key: EpisodeKey, path: Path) -> None:
    try:
        record = read_attempt(path, manifest, scored.arm.name, key)
        score = None if key in scored.scores else score_attempt(record)
    except UNREADABLE as error:
        if never_began(path):
            scored.interrupted.append(place_of(path))
        else:
            scored.damaged.append(damage(path, error))
        return
    for role, usage in usage_by_role(record).items():
        scored.usage[role] = add_usage((scored.usage.get(role), usage))
    if not record.closed:
        scored.interrupted.append(place_of(path))
        return
    scored.attempts += 1
    if key in scored.scores:
        return
    scored.records[key], scored.lengths[key] = place_of(path), length_of(record)
    if score:
        scored.scores[key] = score
        scored.voids.pop(key, None)
    else:
        scored.voids[key] = record.closed
