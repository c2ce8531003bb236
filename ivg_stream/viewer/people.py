"""Where people's episodes go: ordinary runs under `people/`, one for each part and arm, and their ratings."""

import threading
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from ivg_stream.bench.arms import as_stored
from ivg_stream.bench.config import Arm
from ivg_stream.bench.manifest import MANIFEST_VERSION, Manifest, Rules, RunStart
from ivg_stream.bench.plan import EpisodeKey, Plan, suite_hash
from ivg_stream.bench.store import RunFolder, read_closing, safe_name, write_atomically
from ivg_stream.common.errors import InputError
from ivg_stream.common.stored import NewerFormat, decode_stored
from ivg_stream.runtime.events import SIMULATOR_VERSION
from ivg_stream.runtime.record import RecordWriter
from ivg_stream.runtime.setup import Conditions, Setup
from ivg_stream.users.personas import Persona
from ivg_stream.viewer.index import RunIndex
from ivg_stream.worlds.cases import Case, Suite

T = TypeVar("T")
PERSON = "person"
PEOPLE = "people"
Stars = Annotated[int, Meta(ge=1, le=5)]
Marks = tuple[Stars, Stars, Stars, Stars, Stars]
"""In the order of the judge's DIMENSIONS."""
_OPENING = threading.Lock()


class Rating(Struct, frozen=True):
    fingerprint: str
    marks: Marks
    version: Literal[1] = 1


class Assignment(Struct, frozen=True):
    """What a person is about to play."""

    part: Literal["user", "assistant", "study"]
    arm: Arm
    rules: Rules
    suite: Suite
    case: Case
    persona: Persona


class OpenEpisode(Struct, frozen=True):
    run: str
    record: Path
    writer: RecordWriter
    setup: Setup
    conditions: Conditions


def open_episode(root: Path, assignment: Assignment) -> OpenEpisode:
    """Adds one episode to the right run's plan. A case that is played again is its next repeat."""
    arm = assignment.arm if assignment.arm.model == PERSON else as_stored(assignment.arm)
    # Other settings make another run, so that no run mixes two meanings under one arm's name.
    digest = safe_name(msgspec.json.encode((arm, assignment.rules, SIMULATOR_VERSION)))[-8:]
    name = f"{PEOPLE}/{safe_name(assignment.part, arm.name)[:-8]}{digest}"
    folder = RunFolder(root / name)
    with _OPENING, folder.locked():
        old = folder.read_manifest() if folder.manifest_path.exists() else None
        plan, key = _with_episode(old.plan if old else Plan({}, {}, {}, ()), assignment)
        starts = (*(old.starts if old else ()), RunStart(1, 1))
        manifest = Manifest(MANIFEST_VERSION, SIMULATOR_VERSION, assignment.rules, (arm,), plan, starts)
        folder.write_manifest(manifest)
        record = folder.next_attempt(arm.name, key, [])
        record.parent.mkdir(parents=True, exist_ok=True)
        setup = manifest.setup(arm, key, assignment.case)
        conditions = manifest.conditions(arm, key, assignment.case)
        return OpenEpisode(name, record, RecordWriter(record), setup, conditions)


def _with_episode(plan: Plan, assignment: Assignment) -> tuple[Plan, EpisodeKey]:
    name = assignment.suite.name
    key = EpisodeKey(name, assignment.case.id, assignment.persona.name)
    key = replace(key, repeat=sum(replace(each, repeat=0) == key for each in plan.episodes))
    earlier = plan.suites[name].cases if name in plan.suites else ()
    cases = {case.id: case for case in (*earlier, assignment.case)}
    return Plan(
        plan.suites | {name: replace(assignment.suite, cases=tuple(cases.values()))},
        plan.suite_hashes | {name: suite_hash(assignment.suite)},
        plan.personas | {assignment.persona.name: assignment.persona},
        (*plan.episodes, key),
    ), key


def store(path: Path, value: Struct) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, msgspec.json.format(msgspec.json.encode(value), indent=1))


def load(path: Path, kind: type[T]) -> T:
    return decode_stored(path.read_bytes(), kind, path)


def _rating_path(index: RunIndex, record: Path) -> Path:
    return index.folder.path / "ratings" / f"{record.stem}.json"


def rate(index: RunIndex, record: Path, marks: Marks) -> None:
    user, closed = index.manifest().rules.user, read_closing(record)
    if not (user and user.model == PERSON and closed and closed.status == "scored"):
        raise InputError("only an episode that a person finished as the user can be rated")
    store(_rating_path(index, record), Rating(closed.fingerprint, marks))


def read_rating(index: RunIndex, record: Path) -> Rating | None:
    """A rating that is damaged, or is of another playing of the episode, counts as none."""
    if not index.holds(path := _rating_path(index, record)):
        return None
    try:
        rating, closed = load(path, Rating), read_closing(record)
    except NewerFormat:
        raise
    except InputError:
        return None
    return rating if closed and closed.fingerprint == rating.fingerprint else None
