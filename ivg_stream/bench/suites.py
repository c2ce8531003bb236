"""Finds and reads suites, by name or by path."""

import base64
import os
from functools import partial
from pathlib import Path

import msgspec
import yaml
from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.common.files import BINARY_SUFFIXES, MAX_BYTES, line_of, parse_yaml, read_bytes, read_text
from ivg_stream.common.text import unknown
from ivg_stream.worlds.cases import Case, Suite
from ivg_stream.worlds.protocol import WorldKind
from ivg_stream.worlds.registry import world_kind, world_names

MAX_CASE_FILE_BYTES = 2**20
"""For a file that a case names, since its text goes into every record."""


def suite_paths() -> dict[str, Path]:
    return {name: path for world in world_names() for name, path in world_kind(world).suites.items()}


def load_suite(name_or_path: str) -> Suite:
    """A file's cases are each built once, so that a bad one is named before anything runs."""
    if name_or_path in world_names() and name_or_path in world_kind(name_or_path).suites:
        return read_suite(world_kind(name_or_path).suites[name_or_path], name_or_path, trusted=True)
    path = Path(name_or_path)
    if path.exists() and not path.is_dir():
        return read_suite(path, path.stem, trusted=False)
    if name_or_path in (paths := suite_paths()):
        return read_suite(paths[name_or_path], name_or_path, trusted=True)
    raise InputError(unknown("suite", name_or_path, paths) + ", or give the path of a YAML file")


def dump_suite(suite: Suite) -> str:
    fields = msgspec.json.decode(msgspec.json.encode(suite))
    fields["cases"] = fields.pop("cases")
    return yaml.dump(fields, Dumper=_Dumper, sort_keys=False, default_flow_style=None, width=110)


def write_suite(suite: Suite, path: Path) -> None:
    """Refuses to write a suite that could not be read back."""
    text = dump_suite(suite)
    if len(text) > MAX_BYTES:
        raise InputError(f"the suite would be over the limit of {MAX_BYTES // 2**20} MiB: take fewer cases")
    parse_yaml(text, Suite, "the suite")
    path.write_text(text, encoding="utf-8")


def read_suite(path: Path, name: str, trusted: bool) -> Suite:
    """Its cases come with the text of the files that they name."""
    text = read_text(path)
    suite = parse_yaml(text, Suite, str(path))
    cases: dict[str, Case] = {}
    for index, case in enumerate(suite.cases):
        try:
            if case.id in cases:
                raise InputError("another case has the same id")
            kind = world_kind(case.world)
            case = _with_video_found(case, path.parent)
            cases[case.id] = kind.complete(case, partial(_file_text, case, path.parent))
            if not trusted:
                kind.build(cases[case.id], Dice(0))
        except InputError as error:
            line = line_of(text, f".cases[{index}]")
            raise InputError(f"{path}, line {line}, case {case.id!r}: {error}") from None
    return replace(suite, name=suite.name or name, cases=tuple(cases.values()))


def case_for(kind: WorldKind, task: str) -> Case:
    """A case of a task, with no events. A file is looked for in the current folder."""
    case = Case("new", kind.name, task)
    return kind.complete(case, partial(_file_text, case, Path()))


def _with_video_found(case: Case, suite_folder: Path) -> Case:
    if case.recording and case.world != "recording":
        raise InputError("only the world `recording` can have a recording")
    if not case.recording or not case.recording.video:
        return case
    video = os.path.normpath(suite_folder.resolve() / case.recording.video)
    return replace(case, recording=replace(case.recording, video=video))


def _file_text(case: Case, suite_folder: Path, name: str) -> str:
    if name in case.files:
        return case.files[name]
    for path in (suite_folder / name, Path(name)):
        if os.path.exists(path):  # noqa: PTH110  (Path.exists raises for a name that is too long)
            if name.lower().endswith(BINARY_SUFFIXES):
                return base64.b64encode(read_bytes(path, MAX_CASE_FILE_BYTES)).decode()
            return read_text(path, MAX_CASE_FILE_BYTES)
    raise InputError(f"there is no file {name} beside the suite, or in the current folder")


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        """The text of a file is written as a block, so that it can be read and edited."""
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def without_mistakes(case: Case) -> Case:
    """Its questions, requests and changes of plan stay."""
    mistakes = world_kind(case.world).mistake_kinds
    return replace(case, events=tuple(event for event in case.events if event.kind not in mistakes))
