"""Finds the video that each set of marks is about."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fnmatch import fnmatch
from pathlib import Path

from ivg_stream.common.errors import InputError
from ivg_stream.recordings.footage import SUFFIXES
from ivg_stream.recordings.importing.annotations import Annotations

_RESOLUTION = re.compile(r"_(\d{3,4}p|360|4k)$")


def bare_name(name: str) -> str:
    """A path or address from any system, without its folders or a video's suffix."""
    last = re.split(r"[/\\]", name)[-1].partition("?")[0]
    return Path(last).stem if last.lower().endswith(SUFFIXES) else last


def find_videos(names: Sequence[str], video: Path, match: str, found: Annotations) -> dict[str, Path]:
    """A file fits a name if it has that name, or else lies under a folder that has."""
    if not video.is_dir() and len(names) == 1:
        return {names[0]: video}
    files = [video]
    if video.is_dir():
        files = [each for each in files_among(video.rglob("*"), SUFFIXES) if fnmatch(each.name, match)]
    named, within = defaultdict(list), defaultdict(list)
    for file in files:
        for name in {file.stem.lower(), _RESOLUTION.sub("", file.stem.lower())}:
            named[name].append(file)
        for folder in set(file.absolute().parts[max(0, len(video.absolute().parts) - 1) : -1]):
            within[folder.lower()].append(file)
    paths = {}
    for name in names:
        fitting = named[bare_name(name).lower()] or within[bare_name(name).lower()]
        if len(fitting) > 1:
            raise InputError(
                f"both {fitting[0]} and {fitting[1]} could be the video of {name[:80]!r}: "
                f"choose with a pattern, as in --match '{fitting[0].name.replace(bare_name(name), '*')}'"
            )
        if fitting:
            paths[name] = fitting[0]
    if not paths:
        raise InputError(
            f"no video at {video} is named like the marks' videos, such as {bare_name(names[0])[:80]!r}: "
            "rename it, or give one file with --video and pick its marks with --case"
        )
    found.skip("recording", f"with no video at {video}", len(names) - len(paths))
    found.skip("video", "that the marks do not name", len(set(files) - set(paths.values())))
    return paths


def files_among(paths: Iterable[Path], suffixes: Sequence[str]) -> list[Path]:
    """The files with one of these suffixes, in order, leaving out hidden ones."""
    fitting = (each for each in paths if each.suffix.lower() in suffixes and not each.name.startswith("."))
    return sorted(filter(Path.is_file, fitting))
