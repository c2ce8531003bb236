"""Checks a run's records by simulating them again."""

from collections.abc import Iterator
from pathlib import Path

from ivg_stream.bench.scores.attempts import never_began
from ivg_stream.bench.store import RunFolder
from ivg_stream.common.errors import IvgStreamError
from ivg_stream.runtime.record import read_record
from ivg_stream.runtime.replay import first_difference

UNCHECKED = "cannot be checked"


def replay_run(path: Path) -> Iterator[tuple[Path, str | None]]:
    """Each scored or damaged record, with what is wrong with it, if anything."""
    folder = RunFolder(path)
    for arm in folder.read_manifest().arms:
        for attempts in folder.attempts(arm.name).values():
            for attempt in attempts:
                try:
                    record = read_record(attempt)
                    if record.closed and record.closed.status == "scored":
                        yield attempt, first_difference(record)
                except IvgStreamError as error:
                    if not never_began(attempt):
                        yield attempt, f"{UNCHECKED}: {error}"
