"""Everyday tasks as they are written, and the plots that a seed can draw from each."""

import math
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import permutations, product
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from ivg_stream.common.errors import InputError
from ivg_stream.common.files import parse_yaml, read_yaml
from ivg_stream.common.text import unknown
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.engine.goals import Goal
from ivg_stream.worlds.home.files import text_of
from ivg_stream.worlds.home.script import Prop, at_issue, id_of, parse_goal, parse_props, parse_step
from ivg_stream.worlds.protocol import Command

MAX_PLOTS = 2000
Category = Literal["guidance", "planning", "accessibility", "decision", "prevention", "finding"]
Capability = Literal[
    "objects",
    "spatial",
    "ocr",
    "memory",
    "planning",
    "knowledge",
    "detection",
    "proactivity",
    "communication",
]
TaskLine = Annotated[str, Meta(min_length=1, max_length=400)]
Lines = Annotated[tuple[TaskLine, ...], Meta(max_length=60)]
Things = Annotated[dict[TaskLine, TaskLine | int | None], Meta(max_length=60)]
Seconds = Annotated[int, Meta(ge=0, le=900)]
Watts = Annotated[int, Meta(ge=0)]


class Task(Struct, frozen=True, forbid_unknown_fields=True):
    """docs/home.md explains each field."""

    category: Category
    request: TaskLine
    solution: Annotated[tuple[TaskLine, ...], Meta(min_length=1, max_length=60)]
    capabilities: tuple[Capability, ...] = ()
    draw: Annotated[
        dict[TaskLine, Annotated[tuple[TaskLine | int, ...], Meta(max_length=50)]], Meta(max_length=10)
    ] = {}
    things: Things = {}
    prologue: Lines = ()
    ordered: bool = False
    goals: Lines = ()
    lost: Lines = ()
    reads: bool = True
    blind: bool = False
    routine: Lines = ()
    glances: bool = True
    last_words: str = "Right, that's everything."
    exit: Lines = ()
    takes: dict[TaskLine, Seconds] = {}
    watts: dict[TaskLine, Watts] = {}
    fuse: Watts = 0
    deadline: Seconds = 0
    pace: Annotated[float, Meta(ge=0.5, le=2)] = 1
    version: Literal[1] = 1


class Plot(NamedTuple):
    """A task with its draws made."""

    request: str
    last_words: str
    props: tuple[Prop, ...]
    prologue: tuple[Command, ...]
    routine: tuple[Command, ...]
    """With a glance in place of each step that the user forgets."""
    exit: tuple[Command, ...]
    solution: tuple[Command, ...]
    goals: tuple[Goal, ...]
    lost: frozenset[str]
    takes: dict[str, int]
    watts: dict[str, int]
    forgets: bool

    def row_of(self, id: str) -> list[str]:
        """A thing and all that look the same as it, from left to right."""
        ranked = sorted((prop for prop in self.props if prop.rank), key=lambda prop: prop.rank)
        return [each.id for prop in ranked if prop.id == id for each in ranked if each.kind == prop.kind] or [
            id
        ]


GLANCE_MS = "2600"
"""Long enough for a frame of it to outlast the thinning of old frames."""


@cache
def built_in_tasks(folder: str = "everyday*") -> dict[str, Task]:
    files = sorted(Path(__file__).parent.glob(f"{folder}/*.yaml"))
    return {name: task for path in files for name, task in read_yaml(path, dict[str, Task]).items()}


def task_of(case: Case) -> tuple[Task, tuple[Plot, ...]]:
    """With every plot that it can have. All are equally likely."""
    return load_task(case.task, text_of(case, case.task))


def written_task(name: str, text: str | None) -> Task:
    """A built-in task, or the one in a file's text."""
    if text is None and name not in built_in_tasks():
        raise InputError(unknown("task", name, built_in_tasks()) + ", or give a YAML file")
    return built_in_tasks()[name] if text is None else parse_yaml(text, Task, name)


@lru_cache(maxsize=64)
def load_task(name: str, text: str | None = None) -> tuple[Task, tuple[Plot, ...]]:
    task = written_task(name, text)
    try:
        if bool(task.routine) != bool(task.exit):
            raise InputError("`routine` and `exit` go together")
        return task, tuple(_plot(task, values) for values in _draws(task))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _draws(task: Task) -> Iterator[dict[str, str]]:
    """Names that share a line get different values. `a | b` gives `$name` and `$name2`."""
    count = math.prod(math.perm(len(values), len(names.split())) for names, values in task.draw.items())
    if not 1 <= count <= MAX_PLOTS:
        raise InputError(f"its draws give {count} plots; there must be from 1 to {MAX_PLOTS}")
    names = [name for line in task.draw for name in line.split()]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"{twice!r} is drawn twice")
    for groups in product(*(permutations(values, len(line.split())) for line, values in task.draw.items())):
        yield {
            name + (str(number) if number > 1 else ""): part.strip()
            for name, value in zip(names, (value for group in groups for value in group), strict=True)
            for number, part in enumerate(str(value).split("|"), 1)
        }


def _watchful(
    routine: tuple[Command, ...], forgotten: tuple[Command, ...], glances: bool
) -> Iterator[Command]:
    """With `glances`, the user looks at each thing in turn, whether or not they have seen to it."""
    for step in routine:
        if step not in forgotten:
            yield step
        if glances and (step in forgotten or step.verb in ("turn_off", "close")):
            yield Command("look_at", at_issue(step), value=GLANCE_MS)


def _plot(task: Task, values: dict[str, str]) -> Plot:
    def value_of(match: re.Match[str]) -> str:
        if match[1] not in values:
            raise InputError(unknown("draw", match[1], values))
        return values[match[1]]

    def filled(text: str | int | None) -> str:
        return re.sub(r"\$([A-Za-z]\w*)", value_of, "" if text is None else str(text))

    def steps(lines: tuple[str, ...]) -> tuple[Command, ...]:
        return tuple(parse_step(filled(line)) for line in lines)

    solution, routine = steps(task.solution), steps(task.routine)
    return Plot(
        filled(task.request),
        filled(task.last_words),
        tuple(
            prop for words, text in task.things.items() for prop in parse_props(filled(words), filled(text))
        ),
        steps(task.prologue),
        tuple(_watchful(routine, solution, task.glances)),
        steps(task.exit),
        solution,
        tuple(parse_goal(filled(line)) for line in task.goals),
        frozenset(id_of(filled(words)) for words in task.lost),
        {id_of(filled(words)): seconds for words, seconds in task.takes.items()},
        {id_of(filled(words)): watts for words, watts in task.watts.items()},
        any(step in routine for step in solution),
    )
