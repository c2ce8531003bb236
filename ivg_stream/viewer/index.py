"""One run's episodes as rows. A page reads only its own records; a thread reads the rest, for the filters."""

import contextlib
import os
import threading
import time
from collections.abc import Mapping
from datetime import datetime
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.bench.manifest import Manifest
from ivg_stream.bench.plan import EpisodeKey
from ivg_stream.bench.scores.attempts import UNREADABLE, damage, never_began, read_attempt, score_attempt
from ivg_stream.bench.store import RunFolder, write_atomically
from ivg_stream.common.errors import InputError
from ivg_stream.runtime.record import DamagedRecord, Record

INDEX_VERSION = f"2/{version('ivg-stream')}"
"""Names the release too, since rows hold verdicts."""
INDEX_NAME = ".viewer-index.json"
PAGE = 40
QUIET_S = 120
"""An open record that has not grown for this long counts as interrupted."""
REST_S = 2
EpisodeStatus = Literal[
    "success", "failure", "played", "void", "running", "interrupted", "damaged", "unplayed"
]


class Row(Struct, frozen=True):
    arm: str
    key: EpisodeKey
    outcome: EpisodeStatus = "unplayed"
    record: str = ""
    ending: str = ""
    world_ms: int = 0
    verdicts: tuple[str, ...] = ()
    false_alarms: int = 0
    misled: bool = False
    problems: tuple[str, ...] = ()
    stamp: tuple[int, int] = (0, 0)
    """The record's size and time of change."""


class _Stored(Struct):
    version: str
    rows: dict[str, Row]


def record_name(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"


class RunIndex:
    def __init__(self, path: Path) -> None:
        self.folder = RunFolder(path)
        self.rows: list[Row] = []
        """The rows that the thread has reached."""
        self.whole = False
        self._manifest: tuple[tuple[int, int], Manifest] | None = None
        self._read: dict[str, Row] = {}
        self._thread: threading.Thread | None = None
        self._rest_until = 0.0
        self._closed = threading.Event()

    def holds(self, path: Path) -> bool:
        """Whether this is a file of the run. A link that leads out of the run is not."""
        return path.is_file() and path.resolve().is_relative_to(self.folder.path)

    def manifest(self) -> Manifest:
        if not self.holds(path := self.folder.manifest_path):
            raise InputError("its run.json is gone, or is a link that leads out of the run")
        stamp = _stamp(path)
        if not self._manifest or self._manifest[0] != stamp:
            self._manifest = stamp, self.folder.read_manifest()
        return self._manifest[1]

    def outcome_of(self, record: Record, changed_s: float) -> EpisodeStatus:
        if not record.closed:
            # A run that starts again gives up its open records. People start theirs side by side.
            starts, setup = self.manifest().starts, record.started.setup
            people = "person" in (setup.user, record.started.conditions.model)
            resumed = len(starts) > 1 and not people and changed_s < _seconds(starts[-1].began)
            return "interrupted" if resumed or time.time() - changed_s >= QUIET_S else "running"
        if record.closed.status == "void":
            return "void"
        if record.started.setup.case.recording:
            return "played"
        return "success" if record.ended and record.ended.success else "failure"

    def page(self, wanted: Mapping[str, str], number: int) -> tuple[list[Row], int]:
        """One page of rows, and how many match in all."""
        manifest, start = self.manifest(), number * PAGE
        arms = [arm.name for arm in manifest.arms if wanted.get("arm", arm.name) == arm.name]

        def fits(key: EpisodeKey) -> bool:
            return (
                wanted.get("case", key.case) == key.case and wanted.get("persona", key.persona) == key.persona
            )

        if "outcome" in wanted or "verdict" in wanted:
            rows = [
                row
                for row in self.rows
                if row.arm in arms
                and fits(row.key)
                and wanted.get("outcome", row.outcome) == row.outcome
                and ("verdict" not in wanted or wanted["verdict"] in row.verdicts)
            ]
            return rows[start : start + PAGE], len(rows)
        keys = [key for key in manifest.plan.episodes if fits(key)]
        attempts = {arm: self._attempts(arm) for arm in arms}
        shown = islice(((arm, key) for key in keys for arm in arms), start, start + PAGE)
        return [self._row(arm, key, attempts[arm]) for arm, key in shown], len(keys) * len(arms)

    def in_every_arm(self, key: EpisodeKey) -> list[Row]:
        return [self._row(arm.name, key, self._attempts(arm.name)) for arm in self.manifest().arms]

    def newest(self) -> Path | None:
        """The record that grew last."""
        paths = [path for path in self.folder.path.glob("episodes/*/*.jsonl") if path.is_file()]
        recent = sorted(((path.stat(), path) for path in paths), key=lambda each: -each[0].st_mtime_ns)
        return next((path for stat, path in recent if stat.st_size and self.holds(path)), None)

    def refresh(self) -> None:
        if not (self._thread and self._thread.is_alive()) and time.monotonic() >= self._rest_until:
            self._thread = threading.Thread(target=self._build, daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._closed.set()

    def _build(self) -> None:
        path = self.folder.path / INDEX_NAME
        rows: list[Row] = []
        if not self.whole:
            self.rows = rows
            with contextlib.suppress(OSError, ValueError, RecursionError, msgspec.DecodeError):
                if self.holds(path):
                    stored = msgspec.json.decode(path.read_bytes(), type=_Stored)
                    self._read.update(stored.rows if stored.version == INDEX_VERSION else {})
        before = dict(self._read)
        with contextlib.suppress(InputError, OSError):
            manifest = self.manifest()
            attempts = {arm.name: self._attempts(arm.name) for arm in manifest.arms}
            for key in manifest.plan.episodes:
                rows += [self._row(arm, key, names) for arm, names in attempts.items()]
                # The pause hands the interpreter to whoever is serving a page.
                if self._closed.wait(0.0002):
                    return
            if len(rows) > PAGE and self._read != before:
                # A folder that cannot be written to only loses the head start next time.
                write_atomically(path, msgspec.json.encode(_Stored(INDEX_VERSION, dict(self._read))))
        self.rows, self.whole, self._rest_until = rows, True, time.monotonic() + REST_S

    def _attempts(self, arm: str) -> dict[str, list[int]]:
        """Attempt numbers by episode. `RunFolder.attempts` makes a path of each, which costs more than a page."""
        found: dict[str, list[int]] = {}
        with contextlib.suppress(OSError):
            for name in os.listdir(self.folder.arm_folder(arm)):  # noqa: PTH208
                stem, _, number = name.removesuffix(".jsonl").rpartition(".")
                if name.endswith(".jsonl") and number.isdecimal():
                    found.setdefault(stem, []).append(int(number))
        return found

    def _row(self, arm: str, key: EpisodeKey, attempts: dict[str, list[int]]) -> Row:
        """The first scored attempt, as in a report, or else the last."""
        stem, row = self.folder.stem(key), Row(arm, key)
        problems: tuple[str, ...] = ()
        for number in sorted(attempts.get(stem, ())):
            row = self._attempt(Row(arm, key), self.folder.arm_folder(arm) / f"{stem}.{number}.jsonl")
            problems += row.problems
            if row.outcome in ("success", "failure", "played"):
                break
        return replace(row, problems=problems)

    def _attempt(self, row: Row, path: Path) -> Row:
        name = record_name(path)
        try:
            row = replace(row, record=name, stamp=_stamp(path))
            if (known := self._read.get(name)) and known.stamp == row.stamp:
                return known
            if not self.holds(path):
                raise DamagedRecord("it is a link that leads out of the run")
            record = read_attempt(path, self.manifest(), row.arm, row.key)
            row = replace(row, outcome=self.outcome_of(record, row.stamp[1] / 1e9))
            if not record.closed:
                return replace(row, world_ms=record.events[-1].t_ms if record.events else 0)
            row = replace(row, ending=record.closed.reason, world_ms=record.closed.t_ms)
            if score := score_attempt(record):
                verdicts = tuple(each.outcome for each in score.verdicts or score.marked)
                row = replace(row, ending="" if score.marks else score.ending, verdicts=verdicts)
                row = replace(row, false_alarms=score.false_alarms, misled=score.misled)
        except UNREADABLE as error:
            if self.holds(path) and never_began(path):
                return replace(row, record="")
            return replace(row, outcome="damaged", problems=(damage(path, error),))
        self._read[name] = row
        return row


def _seconds(moment: str) -> float:
    with contextlib.suppress(ValueError):
        return datetime.fromisoformat(moment).timestamp()
    return 0


def _stamp(path: Path) -> tuple[int, int]:
    stat = path.stat()
    return stat.st_size, stat.st_mtime_ns
