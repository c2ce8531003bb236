"""Finds and reads suites, by name or by path."""

from pathlib import Path

import msgspec
import yaml
from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.common.files import line_of, parse_yaml, read_text
from ivg_stream.common.text import unknown
from ivg_stream.worlds.cases import Suite
from ivg_stream.worlds.registry import world_kind, world_names


def suite_paths() -> dict[str, Path]:
    return {name: path for world in world_names() for name, path in world_kind(world).suites.items()}


def load_suite(name_or_path: str) -> Suite:
    """A file's cases are each built once, so that a bad one is named before anything runs."""
    if name_or_path in world_names() and name_or_path in world_kind(name_or_path).suites:
        return _read(world_kind(name_or_path).suites[name_or_path], name_or_path, trusted=True)
    path = Path(name_or_path)
    if path.exists() and not path.is_dir():
        return _read(path, path.stem, trusted=False)
    if name_or_path in (paths := suite_paths()):
        return _read(paths[name_or_path], name_or_path, trusted=True)
    raise InputError(unknown("suite", name_or_path, paths) + ", or give the path of a YAML file")


def dump_suite(suite: Suite) -> str:
    fields = msgspec.json.decode(msgspec.json.encode(suite))
    fields["cases"] = fields.pop("cases")
    return yaml.safe_dump(fields, sort_keys=False, default_flow_style=None, width=110)


def _read(path: Path, name: str, trusted: bool) -> Suite:
    text = read_text(path)
    suite = parse_yaml(text, Suite, str(path))
    seen = set()
    for index, case in enumerate(() if trusted else suite.cases):
        try:
            if case.id in seen:
                raise InputError("another case has the same id")
            seen.add(case.id)
            world_kind(case.world).build(case, Dice(0))
        except InputError as error:
            line = line_of(text, f".cases[{index}]")
            raise InputError(f"{path}, line {line}, case {case.id!r}: {error}") from None
    return replace(suite, name=suite.name or name)
