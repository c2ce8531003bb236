"""Kinds of thing: how big each is, and what can be done with it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from msgspec import Struct

from ivg_stream.worlds.engine.space import Point

Affordance = Literal[
    "grab", "open", "switch", "cut", "cook", "stir", "sit", "push", "attach", "compute", "phone",
    "blade",  # Cuts other things.
    "heat",  # Cooks what it holds.
    "swallow",  # Whatever is put in it is gone.
    "solid",  # The body walks round it.
    "clear",  # Its contents show while it is closed.
    "scenery",  # Drawn, but never spoken of.
]  # fmt: skip


class Kind(Struct, frozen=True, cache_hash=True):
    id: str
    size: Point
    """Width, depth and height."""
    can: tuple[Affordance, ...] = ()
    name: str = ""
    """Its name in the lexicon, where that is not its id."""
    colour: str = ""
    on: tuple[Point, ...] = ()
    """Slots for things on it."""
    inside: tuple[Point, ...] = ()
    mounts: tuple[Point, ...] = ()
    """Slots for things attached to it."""
    fit: float = 0
    """Things in its slots are drawn no wider than this, so that none hides another."""
    supplies: str = ""
    """Grabbing from it yields a fresh thing of this kind."""
    fresh: tuple[str, ...] = ()
    """The states that a new one has."""
    pours: str = ""
    """The state that it gives to what it is poured over."""
    control: Point | None = None
    """Where its switch is, if not in its middle."""
    standoff: float = 0.34
    """How far from its front the body stands."""


BUILT_IN = (
    Kind("door", (0.84, 0.05, 2.04), ("open",), standoff=0.7),
    Kind("window", (1.0, 0.05, 1.0), standoff=0.8),
)


class Catalogue:
    """A world's kinds. `models` names the module that draws them, which is imported on first use.

    For kinds that come from a user's file, it is a function that gives the table of models.
    """

    def __init__(self, kinds: Iterable[Kind], models: str | Callable[[], Mapping[str, Any]]) -> None:
        self.kinds = {kind.id: kind for kind in (*BUILT_IN, *kinds)}
        self.models = models


def grid(columns: int, rows: int, dx: float, dy: float, z: float, y: float = 0) -> tuple[Point, ...]:
    """Slots in rows, the front row first."""
    return tuple(
        ((column - (columns - 1) / 2) * dx, y + (row - (rows - 1) / 2) * dy, z)
        for row in range(rows)
        for column in range(columns)
    )
