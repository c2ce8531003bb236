"""A run's folder: `run.json`, and under `episodes/` one record for each attempt at each episode."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import msgspec
from filelock import FileLock, Timeout

from ivg_stream.bench.manifest import MANIFEST_VERSION, Manifest
from ivg_stream.bench.plan import EpisodeKey
from ivg_stream.common.errors import InputError
from ivg_stream.common.files import read_text
from ivg_stream.common.stored import decode_stored
from ivg_stream.common.text import listed
from ivg_stream.runtime.events import Closed

MAX_MANIFEST_BYTES = 256 * 2**20
OWN_NAMES = ("episodes", "videos", "judgements", "ratings", "report.html")
"""What a run may write beside `run.json`."""
_TAIL_BYTES = 2**17
_ATTEMPT = re.compile(r"(.+)\.(\d+)\.jsonl")


def safe_name(*parts: object) -> str:
    """A file name that is readable, legal on every system, and different for different parts."""
    text = "\x1f".join(map(str, parts))
    readable = re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-")[:70]
    return f"{readable or 'x'}-{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:8]}"


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole and on the disk."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def read_closing(path: Path) -> Closed | None:
    """A record's last line, if it is whole, without reading the rest."""
    with path.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
        last = file.read().rstrip().rpartition(b"\n")[2]
    try:
        return msgspec.json.decode(last, type=Closed)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.name = str(path)
        # An assistant in this process may change the working folder.
        self.path = path.absolute()
        self.manifest_path = self.path / "run.json"

    def read_manifest(self) -> Manifest:
        if not self.manifest_path.is_file():
            raise InputError(self._why_no_run())
        text = read_text(self.manifest_path, MAX_MANIFEST_BYTES)
        return decode_stored(text, Manifest, self.manifest_path, MANIFEST_VERSION)

    def _why_no_run(self) -> str:
        exists = self.path.exists()
        around = Path(self.name) if exists else Path(self.name).parent
        runs = sorted(str(path.parent) for path in islice(around.glob("*/run.json"), 5))
        cause = f"{self.name} is not a run: {'it has no run.json' if exists else 'there is no such folder'}"
        return f"{cause}. Try {listed(runs, 'or')}" if runs else cause

    def write_manifest(self, manifest: Manifest) -> None:
        write_atomically(self.manifest_path, msgspec.json.format(msgspec.json.encode(manifest), indent=1))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system lets go of the lock when the process dies, however it dies."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except (FileExistsError, NotADirectoryError, PermissionError) as error:
            raise InputError(f"cannot use {self.name} as a folder: {error.strerror}") from None
        lock = FileLock(self.path / ".lock", timeout=0)
        try:
            lock.acquire()
        except Timeout:
            raise InputError(f"{self.name} is in use by another run") from None
        try:
            yield
        finally:
            lock.release()

    def arm_folder(self, arm: str) -> Path:
        return self.path / "episodes" / safe_name(arm)

    def stem(self, key: EpisodeKey) -> str:
        # The suite is hashed but not shown, since a case's id already says enough.
        digest = safe_name(key.suite, key.case, key.persona, key.repeat)[-8:]
        return f"{safe_name(key.case, key.persona, key.repeat)[:-8]}{digest}"

    def attempts(self, arm: str) -> dict[str, list[Path]]:
        """An arm's records by episode stem, oldest attempt first."""
        folder = self.arm_folder(arm)
        names = (_ATTEMPT.fullmatch(path.name) for path in folder.iterdir()) if folder.is_dir() else ()
        found: dict[str, list[Path]] = {}
        for name in sorted(filter(None, names), key=lambda name: int(name[2])):
            found.setdefault(name[1], []).append(folder / name[0])
        return found

    def next_attempt(self, arm: str, key: EpisodeKey, earlier: list[Path]) -> Path:
        if earlier:
            return self.attempt_after(earlier[-1])
        return self.arm_folder(arm) / f"{self.stem(key)}.1.jsonl"

    @staticmethod
    def attempt_after(record: Path) -> Path:
        stem, _, number = record.stem.rpartition(".")
        return record.with_name(f"{stem}.{int(number) + 1}.jsonl")

    def video_path(self, record: Path) -> Path:
        return self.path / "videos" / record.parent.name / f"{record.stem}.mp4"
