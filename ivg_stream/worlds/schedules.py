"""A case's events: building them for an episode, and drawing them for a new case."""

import random
from collections.abc import Callable, Collection, Sequence
from typing import Protocol, TypeVar

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import unknown
from ivg_stream.worlds.asides import ASIDES, ScheduledAside
from ivg_stream.worlds.cases import EventSpec

DRAWS = 100


class _Timed(Protocol):
    @property
    def allowance_ms(self) -> int: ...


M = TypeVar("M", bound=_Timed)


def build_events(
    events: Sequence[EventSpec],
    dice: Dice,
    kinds: Collection[str],
    mistake: Callable[[EventSpec, Dice], M],
    aside: Callable[[EventSpec, Dice], ScheduledAside],
) -> tuple[list[M], list[ScheduledAside], int]:
    """The mistakes, the asides, and the time that they fairly add to a clean run."""
    for index, spec in enumerate(events):
        if spec.kind not in (known := [*kinds, *ASIDES]):
            raise InputError(f"events[{index}]: {unknown('kind', spec.kind, known)}")
    keyed = [(spec, dice.fork(spec.kind, spec.about)) for spec in events]
    mistakes = [mistake(*each) for each in keyed if each[0].kind in kinds]
    asides = [aside(*each) for each in keyed if each[0].kind in ASIDES]
    return (
        mistakes,
        asides,
        sum([each.allowance_ms for each in mistakes] + [each.allowance_ms for each in asides]),
    )


def draw_events(
    points: Sequence[Sequence[EventSpec]],
    asides: Sequence[EventSpec],
    chance: random.Random,
    ruinous: Callable[[EventSpec], bool],
    clash: Callable[[EventSpec, EventSpec], bool],
    counts: Sequence[int] = (2, 3, 3, 4),
) -> tuple[EventSpec, ...]:
    """One of `counts` mistakes, and two asides. `points` has the mistakes that could be made at each point of the work.

    As far as the task allows, two mistakes are ruinous (all but one, where there are never fewer than three), and no
    two are of one kind or about one thing.
    `clash` tells whether a mistake leaves no room for a later event.
    """
    points = [options for options in points if options]
    count = min(chance.choice(counts), len(points))
    enough = max(2, count - 1) if min(counts) > 2 else 2

    def draw() -> list[EventSpec]:
        return [chance.choice(points[at]) for at in sorted(chance.sample(range(len(points)), count))]

    def merit(drawn: list[EventSpec]) -> tuple[int, ...]:
        clashes = sum(clash(each, later) for at, each in enumerate(drawn) for later in drawn[at + 1 :])
        variety = len({each.about for each in drawn}), len({each.kind for each in drawn})
        return -clashes, min(enough, sum(map(ruinous, drawn))), *variety

    mistakes = max((draw() for _ in range(DRAWS)), key=merit)
    fitting = [each for each in asides if not any(clash(mistake, each) for mistake in mistakes)]
    by_kind = {each.kind: each for each in chance.sample(fitting, len(fitting))}
    return (*mistakes, *chance.sample(list(by_kind.values()), min(2, len(by_kind))))
