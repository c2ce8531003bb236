"""Furnishes a floor plan. Every apartment gets the same furniture, so any task can be set in any of them."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ivg_stream.common.errors import InputError
from ivg_stream.worlds.engine.layout import HEADINGS, Door, Item, Layout, Room, Side, Window
from ivg_stream.worlds.engine.space import Place, Point, Rect, contains, overlap
from ivg_stream.worlds.engine.verbs import SHOVE
from ivg_stream.worlds.home.catalogue import CATALOGUE

AISLE = 0.85
"""Floor kept clear in front of furniture, and inside a door."""
TRIES = 60
TALL = 1.05

ROWS: dict[str, tuple[tuple[str, ...], ...]] = {
    "kitchen": (
        ("counter", "stove", "worktop"), ("worktop_2", "sink", "dishwasher"), ("worktop_3",), ("fridge",),
        ("cupboard",), ("bin", "recycling_bin"),
    ),
    "living_room": (
        ("floor_lamp", "sofa"), ("chair", "dining_table", "chair_2"), ("tv_stand",), ("bookshelf",),
        ("sideboard",), ("armchair",), ("toy_chest",), ("plant",), ("fan",),
    ),
    "bedroom": (("nightstand", "bed"), ("wardrobe",), ("dresser",), ("ironing_board",), ("suitcase",)),
    "bathroom": (
        ("bathtub",), ("washing_machine", "dryer"), ("basin", "cabinet"), ("toilet",), ("laundry_basket",),
    ),
    "study": (("desk", "office_chair"), ("shelf",), ("filing_cabinet",), ("heater",), ("stool",), ("vacuum",)),
    "hall": (("hall_table",), ("bench",), ("shoe_rack", "coat_rack")),
}  # fmt: skip
"""For each room, the pieces that stand side by side against a wall."""

FITTINGS: dict[str, dict[str, Point]] = {
    "worktop": {"oven": (-0.3, 0, 0.9), "toaster": (0.36, -0.1, 0.9)},
    "worktop_2": {"microwave": (-0.34, 0, 0.9), "kettle": (0.34, -0.1, 0.9)},
    "worktop_3": {"coffee_maker": (-0.42, -0.1, 0.9), "blender": (0, -0.1, 0.9), "rice_cooker": (0.42, -0.1, 0.9)},
    "tv_stand": {"tv": (0, 0.11, 0.52)},
    "sideboard": {"radio": (-0.3, 0.14, 0.84), "photo": (0.35, 0.15, 0.84)},
    "desk": {"lamp": (-0.62, 0.2, 0.76), "printer": (0.52, 0.16, 0.76)},
    "dresser": {"alarm_clock": (0.4, 0.17, 0.9)},
    "ironing_board": {"iron": (0.38, -0.02, 0.86)},
}  # fmt: skip
HANGINGS = {
    "counter": ("wall_cupboard", 1.5), "worktop_2": ("wall_cupboard", 1.5), "stove": ("hood", 1.65),
    "basin": ("mirror", 1.15), "sofa": ("picture", 1.3), "bed": ("picture", 1.3), "bench": ("picture", 1.3),
    "hall_table": ("mirror", 1.2), "tv_stand": ("clock", 1.7), "filing_cabinet": ("clock", 1.6),
    "laundry_basket": ("towel_rail", 0.9),
}  # fmt: skip
FABRICS = ("blue", "green", "grey", "red", "beige", "orange")


class _Stand(NamedTuple):
    """A piece against a wall."""

    id: str
    place: Place
    side: Side
    footprint: Rect
    aisle: Rect


def furnished(plan: Layout, chance: random.Random) -> Layout:
    """The plan with furniture, fittings and windows. Rooms that ROWS does not know stay empty."""
    things: list[Item] = []
    windows: list[Window] = []
    for room in plan.rooms:
        stands = next(filter(None, (_arrange(room, plan.doors, chance) for _ in range(TRIES))), [])
        if room.id in ROWS and not stands:
            raise InputError(f"{plan.name}: the {room.id} is too small for its furniture")
        things += [item for stand in stands for item in _items(stand, chance)]
        windows += _windows(plan, room, stands)
    for door in plan.doors:
        if door.id == "front_door":
            side = plan.wall_at(door.at, door.width)[1]
            things.append(
                Item("doormat", at=Place(*door.at, 0, HEADINGS[side]).point((0, -0.4, 0)), back=side)
            )
    return replace(plan, things=(*things, *plan.things), windows=(*plan.windows, *windows))


def _kind(id: str) -> str:
    return id.rstrip("_23")


def _size(id: str) -> Point:
    return CATALOGUE.kinds[_kind(id)].size


def _along(room: Room, side: Side) -> tuple[Place, float]:
    """The middle of a wall's face, and its length."""
    west, south, east, north = room.inner
    x = {"west": west, "east": east}.get(side, (west + east) / 2)
    y = {"south": south, "north": north}.get(side, (south + north) / 2)
    return Place(x, y, 0, HEADINGS[side]), east - west if side in ("north", "south") else north - south


def _arrange(room: Room, doors: tuple[Door, ...], chance: random.Random) -> list[_Stand]:
    ways = [
        Place(*door.at, 0, HEADINGS[side]).footprint((door.width + 0.2, 2 * AISLE + 0.3, 0))
        for door in doors
        if (side := room.side_at(door.at, door.width))
    ]
    stands: list[_Stand] = []
    for row in ROWS.get(room.id, ()):
        width = sum(_size(id)[0] for id in row)
        offers = []
        for side in HEADINGS:
            slack = _along(room, side)[1] - width - 0.02
            offers += [(side, step * 0.2 - slack / 2) for step in range(int(slack / 0.2) + 1) if slack > 0]
        chance.shuffle(offers)
        for side, middle in offers:
            new = list(_line_up(room, row, side, middle - width / 2))
            if all(_fits(stand, room, stands, ways) for stand in new):
                stands += new
                break
        else:
            return []
    return stands


def _line_up(room: Room, row: tuple[str, ...], side: Side, left: float) -> Iterator[_Stand]:
    wall = _along(room, side)[0]

    def at(x: float, out: float) -> Place:
        east, north, _ = wall.point((x, -out, 0))
        return Place(round(east, 3), round(north, 3), 0, wall.yaw)

    for id in row:
        width, depth, _ = size = _size(id)
        x, left = left + width / 2, left + width
        gap = SHOVE + 0.02 if "push" in CATALOGUE.kinds[_kind(id)].can else 0.01
        place = at(x, depth / 2 + gap)
        depth += gap
        # The sofa's aisle holds the coffee table as well.
        clear = AISLE + (1.15 if id == "sofa" else 0.15 * ("open" in CATALOGUE.kinds[_kind(id)].can))
        yield _Stand(
            id, place, side, place.footprint(size), at(x, depth + clear / 2).footprint((width, clear, 0))
        )


def _fits(stand: _Stand, room: Room, others: list[_Stand], ways: list[Rect]) -> bool:
    kept_clear = [*ways, *(rect for other in others for rect in (other.footprint, other.aisle))]
    table = stand.id == "sofa" and any(overlap(stand.aisle, way) for way in ways)
    return (
        contains(room.rect, stand.aisle)
        and not table
        and not any(overlap(stand.footprint, rect) for rect in kept_clear)
        and not any(overlap(stand.aisle, other.footprint) for other in others)
        and not any(other.id == "sofa" and overlap(stand.aisle, _coffee_table(other)) for other in others)
    )


def _coffee_table(sofa: _Stand) -> Rect:
    return Place(*sofa.place.point((0, -1.35, 0)), sofa.place.yaw).footprint(_size("coffee_table"))


def _items(stand: _Stand, chance: random.Random) -> Iterator[Item]:
    id, place, side = stand[:3]
    colour = chance.choice(FABRICS) if id in ("sofa", "armchair", "bed") else ""
    yield Item(id, _kind(id), place[:2], side, colour=colour)
    for fitting, at in FITTINGS.get(id, {}).items():
        yield Item(fitting, at=at, upon=id)
    if id in HANGINGS:
        kind, z = HANGINGS[id]
        yield Item(f"{id}_{kind}", kind, place.point((0, (_size(id)[1] - _size(kind)[1]) / 2, z)), side)
    if id == "sofa":
        yield Item("rug", at=place.point((0, -1.25, 0)), back=side, colour=chance.choice(FABRICS))
        yield Item("coffee_table", at=place.point((0, -1.35, 0)), back=side)


def _windows(plan: Layout, room: Room, stands: list[_Stand]) -> Iterator[Window]:
    """One in each outer wall that has a stretch with nothing tall against it."""
    for side in HEADINGS if room.id != "hall" else ():
        wall, length = _along(room, side)
        blocked = [
            stand.footprint
            for stand in stands
            if _size(stand.id)[2] > TALL or stand.id in HANGINGS or stand.id.startswith(("worktop", "desk"))
        ] + [Place(*door.at, 0).footprint((door.width, door.width, 0)) for door in plan.doors]
        for x in sorted(
            (step * 0.2 - length / 2 + 0.7 for step in range(int((length - 1.2) / 0.2))), key=abs
        ):
            pane = Place(*wall.point((x, 0, 0)), wall.yaw).footprint((1.15, 0.6, 0))
            outside = not any(plan.room_at(*wall.point((x + dx, 0.3, 0))[:2]) for dx in (-0.6, 0.6))
            if outside and not any(overlap(pane, rect) for rect in blocked):
                east, north, _ = wall.point((x, 0.05, 0))
                yield Window((round(east, 3), round(north, 3)), 1.05, 1.05, 1.12)
                break
