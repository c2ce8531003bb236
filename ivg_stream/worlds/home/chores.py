"""Chores as they are written: routines that the user knows, and may slip up in."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ivg_stream.common.errors import InputError
from ivg_stream.common.files import read_yaml
from ivg_stream.common.text import unknown
from ivg_stream.worlds.home.script import Prop, parse_prop, parse_step
from ivg_stream.worlds.home.tasks import Line, Lines, built_in_tasks
from ivg_stream.worlds.protocol import Command

CARRYING = ("put", "put_inside", "pour", "attach")


class Chore(Struct, frozen=True, forbid_unknown_fields=True):
    title: Line
    """It completes `Help someone to …`."""
    steps: Annotated[tuple[Line, ...], Meta(min_length=1, max_length=60)]
    things: Lines = ()
    version: Literal[1] = 1

    @property
    def props(self) -> tuple[Prop, ...]:
        return tuple(map(parse_prop, self.things))

    @property
    def commands(self) -> tuple[Command, ...]:
        return tuple(map(parse_step, self.steps))


@cache
def built_in_chores() -> dict[str, Chore]:
    return read_yaml(Path(__file__).with_name("chores.yaml"), dict[str, Chore])


@lru_cache(maxsize=64)
def load_chore(name: str) -> Chore | None:
    """A built-in chore or a YAML file. None if it is an everyday task instead."""
    if name in built_in_chores() or name in built_in_tasks():
        return built_in_chores().get(name)
    if Path(name).suffix.lower() not in (".yaml", ".yml"):
        raise InputError(
            unknown("task", name, [*built_in_chores(), *built_in_tasks()]) + ", or give a YAML file"
        )
    fields = {str(field).lower() for field in read_yaml(Path(name), dict[str, object])}
    return read_yaml(Path(name), Chore) if "steps" in fields else None
