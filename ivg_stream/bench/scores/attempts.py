"""How one attempt's file is read, so that reports, replay and the viewer all agree on it."""

from pathlib import Path

from ivg_stream.bench.manifest import Manifest
from ivg_stream.bench.plan import EpisodeKey
from ivg_stream.bench.scores.episodes import EpisodeScore, score_record
from ivg_stream.runtime.events import SIMULATOR_VERSION
from ivg_stream.runtime.fingerprint import fingerprint
from ivg_stream.runtime.record import DamagedRecord, Record, read_record

UNREADABLE = (DamagedRecord, OSError, ArithmeticError)
"""What reading and scoring a bad file can raise."""


def read_attempt(path: Path, manifest: Manifest, arm: str, key: EpisodeKey) -> Record:
    """The record that was found under the name of this arm and episode, if it belongs there."""
    record = read_record(path)
    setup, conditions = record.started.setup, record.started.conditions
    if conditions.arm != arm:
        raise DamagedRecord(f"it is misplaced: it is a record of the arm {conditions.arm[:200]!r}")
    if EpisodeKey(conditions.suite, setup.case.id, setup.persona.name, setup.repeat) != key:
        raise DamagedRecord("it is misplaced: it is the record of another episode")
    planned = next(each for each in manifest.arms if each.name == arm)
    manifest = manifest.of(planned)
    settings = {
        "seed": setup.seed == manifest.rules.seed,
        "model": conditions.model == planned.model,
        "latency": conditions.latency == planned.latency,
        "clock": conditions.clock == planned.clock,
        "timing": setup.timing == manifest.setup(planned, key, setup.case).timing,
        "schedule": not (manifest.rules.no_mistakes and record.started.mistakes),
    }
    if differs := next((name for name, same in settings.items() if not same), None):
        raise DamagedRecord(f"it is misplaced: it is from a run with another {differs}")
    return record


def score_attempt(record: Record) -> EpisodeScore | None:
    """None if it is void or unfinished."""
    if not record.closed or record.closed.status != "scored":
        return None
    # Another simulator may have hashed other facts.
    if (
        record.started.simulator == SIMULATOR_VERSION
        and fingerprint(record.events) != record.closed.fingerprint
    ):
        raise DamagedRecord("its events do not match its fingerprint, so a line is lost or changed")
    return score_record(record)


def never_began(path: Path) -> bool:
    """Whether an unreadable file lacks even one whole line, as after a kill. That is not damage."""
    try:
        with path.open("rb") as file:
            line = file.readline(2**20)
    except OSError:
        return False
    return not line.endswith(b"\n") and line[:1] in (b"", b"{")


def place_of(path: Path) -> str:
    """A record's path within its run."""
    return "/".join(path.parts[-3:])


def damage(path: Path, error: Exception) -> str:
    return f"{place_of(path)}: {str(error).removeprefix(str(path)).lstrip(', ')}"
