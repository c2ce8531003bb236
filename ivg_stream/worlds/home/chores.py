"""Chores as they are written: routines that the user knows, and may slip up in."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ivg_stream.common.errors import InputError
from ivg_stream.common.files import parse_yaml, read_yaml
from ivg_stream.common.text import unknown
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.home.files import text_of
from ivg_stream.worlds.home.script import IDLE_VERBS, Prop, parse_prop, parse_step
from ivg_stream.worlds.home.tasks import Lines, TaskLine, built_in_tasks
from ivg_stream.worlds.protocol import Command

CARRYING = ("put", "put_inside", "pour", "attach")


class Chore(Struct, frozen=True, forbid_unknown_fields=True):
    title: TaskLine
    """It completes `Help someone to …`."""
    steps: Annotated[tuple[TaskLine, ...], Meta(min_length=1, max_length=60)]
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


def chore_of(case: Case) -> Chore | None:
    """None if the case is of an everyday task instead."""
    name = case.task
    if (text := text_of(case, name)) is not None:
        return _parsed(name, text)
    if name not in (known := [*built_in_chores(), *built_in_tasks()]):
        raise InputError(unknown("task", name, known) + ", or give a YAML file")
    return built_in_chores().get(name)


@lru_cache(maxsize=64)
def _parsed(name: str, text: str) -> Chore | None:
    fields = {field.strip().lower() for field in parse_yaml(text, dict[str, object], name)}
    if "solution" in fields or not fields & {"title", "steps"}:
        return None
    chore = parse_yaml(text, Chore, name)
    try:
        for line, step in zip(chore.steps, chore.commands, strict=True):
            if not step.target or step.verb in IDLE_VERBS:
                raise InputError(f"{line!r}: each step of a chore must do something to a thing")
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return chore
