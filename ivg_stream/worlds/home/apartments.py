"""The five apartments, and the seeded generator of more."""

import random
import re
from functools import lru_cache
from pathlib import Path

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.common.files import parse_yaml, read_yaml
from ivg_stream.common.text import unknown
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.engine.layout import Door, Layout, Room, doorways
from ivg_stream.worlds.engine.scene import Scene
from ivg_stream.worlds.home.catalogue import CATALOGUE
from ivg_stream.worlds.home.files import text_of
from ivg_stream.worlds.home.furnishing import furnished

APARTMENTS = ("alder", "birch", "cedar", "elm", "maple")
DOOR_WIDTH = 1.0
HALL_WIDTH = 1.9
TRIES = 30
_WIDTHS = {"kitchen": 4.6, "living_room": 6.0, "bedroom": 4.2, "bathroom": 3.2, "study": 3.2}
_DEPTHS = {"kitchen": 4.4, "living_room": 4.8, "bedroom": 4.2, "bathroom": 3.4, "study": 3.6}
_WALLS = ("#efe9dd", "#dfe8e2", "#e3e8f0", "#f2e4d8", "#ece4ec", "#f3eed6")
_BOARDS = ("#c9a376", "#b58a5e", "#d9bd94", "#a67c55")
_TILES = ("#d7e6ea", "#f2f0ea", "#d9e8d6", "#efdcd0")


def layout_of(case: Case) -> Layout:
    return apartment(case.layout or APARTMENTS[0], text_of(case, case.layout))


@lru_cache(maxsize=64)
def apartment(name: str, text: str | None = None) -> Layout:
    """One of the five, `random-N`, or the one in a file's text. A plan with no things in it gets furnished."""
    if text is not None:
        plan = parse_yaml(text, Layout, name)
        for room in plan.rooms:
            if room.id != (id := room.id.lower().replace("-", "_")):
                raise InputError(f"{name}: write the room {room.id!r} as {id!r}")
        return plan if plan.things else _furnished(plan, plan.name)
    if name in APARTMENTS:
        return _furnished(read_yaml(Path(__file__).with_name("plans") / f"{name}.yaml", Layout), name)
    if re.fullmatch(r"random-\d{1,9}", name):
        return _furnished(None, name)
    raise InputError(unknown("layout", name, [*APARTMENTS, "random-N"]) + ", or give a YAML file")


def _furnished(plan: Layout | None, name: str) -> Layout:
    """With no plan, each try draws its own."""
    fault = None
    for attempt in range(TRIES):
        chance = Dice("apartment", name).stream(attempt)
        try:
            return _checked(furnished(plan or _random_plan(name, chance), chance))
        except InputError as error:
            fault = error
    assert fault
    raise fault


@lru_cache(maxsize=1024)
def rooms_between(layout: Layout, start: str, end: str) -> frozenset[str]:
    """The rooms that a sensible way from one room to another may pass through, with both ends."""
    pairs = [{room.id for room in rooms} for _, rooms in doorways(layout)]
    ways = [[start]]
    for way in ways:
        if way[-1] != end:
            ways += [
                [*way, room] for pair in pairs if way[-1] in pair for room in sorted(pair) if room not in way
            ]
    arrivals = [way for way in ways if way[-1] == end]
    return frozenset({start, end}).union(*(way for way in arrivals if len(way) <= len(arrivals[0]) + 1))


def _checked(layout: Layout) -> Layout:
    """Every piece must be within reach from in front."""
    scene = Scene(layout, CATALOGUE)
    for thing in scene.things.values():
        if "solid" in thing.kind.can:
            place = scene.place(thing.id)
            front = place.point((0, -thing.size[1] / 2 - 0.45, 0))[:2]
            room = layout.room_at(place.x, place.y)
            spot = room and scene.floor.stand(layout.start, front, front, room.rect)
            if not spot or abs(spot[0] - front[0]) + abs(spot[1] - front[1]) > 0.3:
                raise InputError(f"{layout.name}: there is no way to the {thing.id}")
    return layout


def _random_plan(name: str, chance: random.Random) -> Layout:
    """A hall with two rooms on one side and three on the other."""
    boards, tiles = chance.choice(_BOARDS), chance.choice(_TILES)
    rest = chance.sample(["kitchen", "bedroom", "study", "bathroom"], 4)
    sides = [chance.sample(["living_room", rest[0]], 2), rest[1:]]
    chance.shuffle(sides)
    rooms, doors, length = [], [], 0.0
    for north, side in enumerate(sides):
        x = 0.0
        for id in side:
            width = round(_WIDTHS[id] + chance.choice((0, 0.2, 0.4)), 1)
            depth = _DEPTHS[id] + chance.choice((0, 0.2))
            wet = id in ("kitchen", "bathroom")
            rooms.append(
                Room(
                    id, (x, HALL_WIDTH if north else round(-depth, 1)), (width, round(depth, 1)),
                    chance.choice(("tiles", "checks")) if wet else "boards", "#ddd6c8" if wet else boards,
                    chance.choice(_WALLS), tiles if wet else None,
                )
            )  # fmt: skip
            at = (round(x + chance.choice((0.8, width - 0.8)), 1), HALL_WIDTH * north)
            leaf = id not in ("kitchen", "living_room")
            doors.append(Door(f"{id}_door", at, DOOR_WIDTH, leaf and chance.random() < 0.5, leaf))
            x = round(x + width, 1)
        length = max(length, x)
    rooms.append(Room("hall", (0, 0), (length, HALL_WIDTH), "boards", boards, chance.choice(_WALLS)))
    colour = chance.choice(("red", "blue", "green"))
    doors.append(Door("front_door", (0, HALL_WIDTH / 2), DOOR_WIDTH, colour=colour))
    return Layout(tuple(rooms), (0.8, HALL_WIDTH / 2), 90, tuple(doors), name=name)
