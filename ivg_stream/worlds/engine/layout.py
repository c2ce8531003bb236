"""Rooms, doors, windows and the things in them, as written in YAML."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ivg_stream.common.errors import InputError
from ivg_stream.worlds.engine.colours import NAMED
from ivg_stream.worlds.engine.space import Point, Rect, Spot

WALL = 0.05
"""A wall reaches this far into a room from the room's edge."""
CEILING = 2.55
MAX_SPAN = 40

Metres = Annotated[float, Meta(ge=-100, le=100)]
Length = Annotated[float, Meta(gt=0, le=MAX_SPAN)]
Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,60}$")]
Hex = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}$")]
Colour = Annotated[str, Meta(pattern=f"^(|{'|'.join(NAMED)}|#[0-9a-fA-F]{{6}})$")]
Side = Literal["north", "east", "south", "west"]
HEADINGS: dict[Side, float] = {"north": 0, "east": 90, "south": 180, "west": 270}


class Room(Struct, frozen=True, forbid_unknown_fields=True):
    id: Id
    at: tuple[Metres, Metres]
    """Its south-west corner."""
    size: tuple[Length, Length]
    floor: Literal["boards", "tiles", "checks", "carpet"] = "boards"
    floor_colour: Hex = "#c9a376"
    wall_colour: Hex = "#efe9dd"
    tile_colour: Hex | None = None
    """Tiles the walls up to head height."""

    @property
    def rect(self) -> Rect:
        return self.at[0], self.at[1], self.at[0] + self.size[0], self.at[1] + self.size[1]

    @property
    def inner(self) -> Rect:
        west, south, east, north = self.rect
        return west + WALL, south + WALL, east - WALL, north - WALL

    def side_at(self, spot: Spot, width: float) -> Side | None:
        """The wall that holds an opening of this width, if any does."""
        west, south, east, north = self.rect
        x, y = spot
        walls: tuple[tuple[Side, float, float], ...] = (
            ("north", y - north, min(x - west, east - x)),
            ("south", y - south, min(x - west, east - x)),
            ("east", x - east, min(y - south, north - y)),
            ("west", x - west, min(y - south, north - y)),
        )
        return next((side for side, off, room in walls if abs(off) < 0.011 and room >= width / 2), None)


class Door(Struct, frozen=True, forbid_unknown_fields=True):
    id: Id
    at: tuple[Metres, Metres]
    """Its middle, on the edge of one room or between two."""
    width: Annotated[float, Meta(ge=0.75, le=3)] = 0.84
    open: bool = False
    leaf: bool = True
    """False for a bare doorway."""
    colour: Colour = ""


class Window(Struct, frozen=True, forbid_unknown_fields=True):
    at: tuple[Metres, Metres]
    width: Length = 1.0
    height: Length = 1.0
    sill: Metres = 1.1


class Item(Struct, frozen=True, forbid_unknown_fields=True):
    """A thing that stands in a room `at` a point, or is `upon`, `inside` or `attached` to another."""

    id: Id
    kind: str = ""
    """The same as `id` if left out."""
    at: Annotated[tuple[Metres, ...], Meta(min_length=2, max_length=3)] | None = None
    """With a parent, measured from it; left out, it takes a free slot."""
    back: Side | Annotated[float, Meta(ge=-360, le=360)] = 0
    """The way that its back points, as a side or in degrees. With a parent, relative to it."""
    upon: str = ""
    inside: str = ""
    attached: str = ""
    size: tuple[Length, Length, Length] | None = None
    states: tuple[str, ...] = ()
    colour: Colour = ""
    text: Annotated[str, Meta(max_length=1000)] = ""

    @property
    def point(self) -> Point | None:
        return (self.at and (self.at[0], self.at[1], self.at[2] if len(self.at) > 2 else 0)) or None

    @property
    def yaw(self) -> float:
        return HEADINGS[self.back] if isinstance(self.back, str) else self.back


class Layout(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    rooms: Annotated[tuple[Room, ...], Meta(min_length=1, max_length=30)]
    start: tuple[Metres, Metres]
    heading: Annotated[float, Meta(ge=-360, le=360)] = 0
    doors: Annotated[tuple[Door, ...], Meta(max_length=60)] = ()
    windows: Annotated[tuple[Window, ...], Meta(max_length=60)] = ()
    things: Annotated[tuple[Item, ...], Meta(max_length=2000)] = ()
    name: str = "layout"
    version: Literal[1] = 1

    def room_at(self, x: float, y: float) -> Room | None:
        for room in self.rooms:
            if 0 <= x - room.at[0] <= room.size[0] and 0 <= y - room.at[1] <= room.size[1]:
                return room
        return None

    def wall_at(self, spot: Spot, width: float) -> tuple[Room, Side]:
        for room in self.rooms:
            if side := room.side_at(spot, width):
                return room, side
        raise InputError(f"{self.name}: no wall has room for a door or window at {list(spot)}")


@lru_cache(maxsize=64)
def doorways(layout: Layout) -> tuple[tuple[Door, tuple[Room, ...]], ...]:
    """Each door, with the rooms that it opens on."""
    return tuple(
        (door, tuple(room for room in layout.rooms if room.side_at(door.at, door.width)))
        for door in layout.doors
    )
