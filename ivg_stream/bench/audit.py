"""Checks a run's records by simulating them again."""

from collections.abc import Iterator
from pathlib import Path

from ivg_stream.bench.scores.attempts import never_began, read_attempt
from ivg_stream.bench.store import RunFolder
from ivg_stream.common.errors import IvgStreamError
from ivg_stream.runtime.replay import first_difference

UNCHECKED = "cannot be checked"


def replay_run(path: Path) -> Iterator[tuple[Path, str | None]]:
    """Each scored or damaged record, with what is wrong with it, if anything."""
    folder = RunFolder(path)
    manifest = folder.read_manifest()
    for arm in manifest.arms:
        attempts = folder.attempts(arm.name)
        for key in manifest.plan.episodes:
            for attempt in attempts.get(folder.stem(key), ()):
                try:
                    record = read_attempt(attempt, manifest, arm.name, key)
                    if record.closed and record.closed.status == "scored":
                        yield attempt, first_difference(record)
                except IvgStreamError as error:
                    if not never_began(attempt):
                        yield attempt, f"{UNCHECKED}: {error}"
