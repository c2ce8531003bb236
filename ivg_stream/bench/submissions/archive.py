"""A submission is a zip file: `submission.json`, `run.json`, `report.json` and the records."""

import hashlib
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from ivg_stream.bench.store import replacing
from ivg_stream.common.errors import InputError, IvgStreamError
from ivg_stream.common.stored import decode_stored

MOST_BYTES = 2 * 2**30
MOST_FILES = 100_000
MOST_FILE_BYTES = 256 * 2**20
INDEX = "submission.json"
_MEMBER = re.compile(
    r"submission\.json|run\.json|report\.json|episodes/[a-z0-9-]{1,100}/[a-z0-9-]{1,100}\.\d{1,6}\.jsonl"
)
_Line = Annotated[str, Meta(max_length=300)]


class BadArchive(IvgStreamError):
    """An archive that cannot be unpacked."""


class About(Struct, frozen=True):
    """What the submitter says. None of it can be checked."""

    name: Annotated[str, Meta(min_length=1, max_length=100)]
    by: _Line = ""
    url: _Line = ""
    hardware: _Line = ""
    notes: Annotated[str, Meta(max_length=2000)] = ""


class ArchiveIndex(Struct, frozen=True):
    version: Literal[1]
    about: About
    files: dict[str, str]
    """Every other file, with its SHA-256."""


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def checksum_path(archive: Path) -> Path:
    return archive.with_name(f"{archive.name}.sha256")


def write_archive(folder: Path, names: Iterable[str], about: About, archive: Path) -> str:
    """The same files give the same bytes. Gives their SHA-256, and writes it beside the archive."""
    index = ArchiveIndex(1, about, {name: checksum(folder / name) for name in sorted(names)})
    (folder / INDEX).write_bytes(msgspec.json.format(msgspec.json.encode(index), indent=1))
    archive.parent.mkdir(parents=True, exist_ok=True)
    with replacing(archive) as file, zipfile.ZipFile(file, "w") as packed:
        for name in (INDEX, *index.files):
            packed.writestr(zipfile.ZipInfo(name), (folder / name).read_bytes(), zipfile.ZIP_DEFLATED)
    digest = checksum(archive)
    checksum_path(archive).write_bytes(f"{digest}  ".encode() + os.fsencode(archive.name) + b"\n")
    return digest


def unpack(archive: Path, folder: Path, most_bytes: int = MOST_BYTES) -> ArchiveIndex:
    """Into an empty folder. Only a submission's own file names are ever written, and only as plain files."""
    if not archive.is_file():
        raise InputError(f"no such file: {archive}")
    if archive.stat().st_size > most_bytes:
        raise BadArchive(f"it is larger than the limit of {most_bytes / 2**20:g} MiB")
    try:
        with zipfile.ZipFile(archive) as packed:
            members = [member for member in packed.infolist() if not member.filename.endswith("/")]
            _check_members(members, most_bytes)
            for member in members:
                (target := folder / member.filename).parent.mkdir(parents=True, exist_ok=True)
                # zipfile reads no further than the size that a member declares.
                with packed.open(member) as source, target.open("xb") as copy:
                    shutil.copyfileobj(source, copy)
        index = decode_stored((folder / INDEX).read_bytes(), ArchiveIndex, INDEX)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise BadArchive(f"it is not a readable submission: {str(error)[:200]}") from None
    if odd := {member.filename for member in members} ^ {INDEX, *index.files}:
        raise BadArchive(f"{min(odd)[:200]} is missing, or is not listed in {INDEX}")
    if changed := next((name for name in index.files if checksum(folder / name) != index.files[name]), None):
        raise BadArchive(f"{changed} does not match its checksum")
    return index


def _check_members(members: list[zipfile.ZipInfo], most_bytes: int) -> None:
    names = {member.filename for member in members}
    if len(members) > MOST_FILES:
        raise BadArchive(f"it holds more than the limit of {MOST_FILES:,} files")
    if sum(member.file_size for member in members) > most_bytes:
        raise BadArchive(f"it unpacks to more than the limit of {most_bytes / 2**20:g} MiB")
    for member in members:
        if not _MEMBER.fullmatch(member.filename):
            raise BadArchive(f"it holds {member.filename[:200]!r}, which is no part of a submission")
        if member.file_size > MOST_FILE_BYTES:
            raise BadArchive(f"{member.filename} is larger than the limit of {MOST_FILE_BYTES // 2**20} MiB")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadArchive(f"{member.filename} is not compressed with deflate")
    if len(names) < len(members):
        raise BadArchive("it holds two files of the same name")
    if missing := {INDEX, "run.json", "report.json"} - names:
        raise BadArchive(f"it has no {min(missing)}")
