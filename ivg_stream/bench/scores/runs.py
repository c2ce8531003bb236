"""Scores a run's folder, one record at a time."""

from pathlib import Path

from msgspec import Struct

from ivg_stream.adapters.protocol import Usage
from ivg_stream.bench.config import Arm
from ivg_stream.bench.manifest import Manifest
from ivg_stream.bench.plan import EpisodeKey
from ivg_stream.bench.scores.episodes import EpisodeScore, add_usage, score_record, usage_by_role
from ivg_stream.bench.scores.judgements import Judgement, read_judgements
from ivg_stream.bench.store import RunFolder
from ivg_stream.runtime.events import Closed
from ivg_stream.runtime.record import DamagedRecord, read_record


class ScoredArm(Struct):
    arm: Arm
    scores: dict[EpisodeKey, EpisodeScore] = {}
    """Each episode's first scored attempt."""
    records: dict[EpisodeKey, str] = {}
    """Where that attempt is, or for a void episode the last, within the run's folder."""
    voids: dict[EpisodeKey, Closed] = {}
    """The episodes that have only void attempts."""
    attempts: int = 0
    interrupted: int = 0
    damaged: list[str] = []
    usage: dict[str, Usage] = {}
    judgements: dict[str, dict[EpisodeKey, Judgement]] = {}
    """By judge."""


class ScoredRun(Struct, frozen=True):
    path: Path
    manifest: Manifest
    arms: tuple[ScoredArm, ...]


def score_run(path: Path) -> ScoredRun:
    folder = RunFolder(path)
    manifest = folder.read_manifest()
    stems = {key: folder.stem(key) for key in manifest.plan.episodes}
    arms = tuple(ScoredArm(arm) for arm in manifest.arms)
    for scored in arms:
        attempts = folder.attempts(scored.arm.name)
        for key, stem in stems.items():
            for attempt in attempts.get(stem, ()):
                _add_attempt(scored, key, attempt)
        scored.judgements = read_judgements(folder, scored.arm.name, scored.scores)
    return ScoredRun(path, manifest, arms)


def _add_attempt(scored: ScoredArm, key: EpisodeKey, path: Path) -> None:
    name = "/".join(path.parts[-3:])
    try:
        record = read_record(path)
        if record.closed and record.closed.status == "scored" and key not in scored.scores:
            score = score_record(record)
            if score.key != key:
                raise DamagedRecord("it is the record of another episode")
            scored.scores[key], scored.records[key] = score, name
            scored.voids.pop(key, None)
    except (DamagedRecord, OSError, ArithmeticError) as error:
        if _never_began(path):
            scored.interrupted += 1
        else:
            scored.damaged.append(f"{name}: {str(error).removeprefix(str(path)).lstrip(', ')}")
        return
    for role, usage in usage_by_role(record).items():
        scored.usage[role] = add_usage((scored.usage.get(role), usage))
    if not record.closed:
        scored.interrupted += 1
        return
    scored.attempts += 1
    if key not in scored.scores:
        scored.voids[key], scored.records[key] = record.closed, name


def _never_began(path: Path) -> bool:
    """A kill can leave a record with not even one whole line."""
    try:
        with path.open("rb") as file:
            line = file.readline(2**20)
    except OSError:
        return False
    return not line.endswith(b"\n") and line[:1] in (b"", b"{")
