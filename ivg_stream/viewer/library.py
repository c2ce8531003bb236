"""The runs under the viewer's folder. Every path that a page names is looked up here."""

import os
import re
from pathlib import Path

from ivg_stream.common.errors import InputError
from ivg_stream.viewer.index import RunIndex

DEEPEST = 4
MOST_FOLDERS = 5000
_PARTS_OF_A_RUN = {"episodes", "videos", "judgements", "ratings"}
_RECORD = re.compile(r"[a-z0-9-]{1,100}/[a-z0-9-]{1,100}\.\d{1,9}\.jsonl")


class NotFound(InputError):
    """A page named something that the folder does not hold."""


class Library:
    def __init__(self, root: Path) -> None:
        if root.exists() and not root.is_dir():
            raise InputError(f"{root} is a file: give a run's folder, or a folder of runs")
        self.root = root.resolve()
        self._runs: dict[str, RunIndex] = {}

    def names(self) -> list[str]:
        """Each is a run's path within the folder. The folder itself is `.`."""
        found = []
        for (place, folders, files), _ in zip(os.walk(self.root), range(MOST_FOLDERS), strict=False):
            relative = Path(place).relative_to(self.root)
            skipped = _PARTS_OF_A_RUN if "run.json" in files else set()
            folders[:] = sorted(
                name for name in set(folders) - skipped if name[0] != "." and len(relative.parts) < DEEPEST
            )
            if "run.json" in files:
                found.append(relative.as_posix())
                self._runs.setdefault(found[-1], RunIndex(Path(place)))
        return found

    def run(self, name: str) -> RunIndex:
        if name not in self._runs and name not in self.names():
            raise NotFound(f"there is no run called {name[:200]!r} in this folder")
        return self._runs[name]

    def record(self, run: str, name: str) -> Path:
        index = self.run(run)
        path = index.folder.path / "episodes" / name
        if not (_RECORD.fullmatch(name) and index.holds(path)):
            raise NotFound(f"the run has no record called {name[:200]!r}")
        return path

    def close(self) -> None:
        for index in self._runs.values():
            index.close()
