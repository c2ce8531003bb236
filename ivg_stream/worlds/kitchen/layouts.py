"""Kitchens: a list of units for each wall, from a file or from a seed, made into a layout."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.common.files import read_yaml
from ivg_stream.worlds.engine.layout import HEADINGS, WALL, Door, Hex, Item, Layout, Room, Side, Window
from ivg_stream.worlds.engine.space import Place, Spot
from ivg_stream.worlds.kitchen.catalogue import CATALOGUE, CHILLED, DEPTH, SPICES, WORKTOP

LAYOUTS = ("compact", "spread")

WIDTHS = {
    "stove": 0.8, "fryer": 0.48, "oven": 0.62, "board": 0.62, "sink": 0.66, "fridge": 0.74, "bin": 0.42,
    "counter": 0.56, "side_counter": 0.6, "spices": 0.3, "produce": 0.84, "pantry": 0.62, "pass": 0.8,
    "door": 1.0, "gap": 0, "rack": 1.32,
}  # fmt: skip
"""A `gap` is plain worktop, and takes a share of whatever the wall has to spare."""

ON_WORKTOP: dict[str, dict[str, Spot]] = {
    "fryer": {"fryer": (0, -0.03)},
    "oven": {"oven": (0, 0.03)},
    "board": {"board": (-0.06, -0.1), "knife": (0.22, -0.09)},
    "spices": {"salt": (-0.08, -0.06), "sugar": (0.065, -0.04)},
    "rack": {id: (0.108 * at - 0.594, -0.1) for at, id in enumerate(SPICES)}
    | {"salt": (-0.1, 0.12), "sugar": (0.1, 0.12)},
    "produce": {
        "tomato_supply": (-0.275, -0.15), "onion_supply": (0, -0.15), "mushroom_supply": (0.275, -0.15),
        "lettuce_supply": (-0.14, 0.14), "potato_supply": (0.14, 0.14),
    },
    "pantry": {
        "plate_supply": (-0.15, -0.14), "tortilla_supply": (0.16, -0.15),
        "bun_supply": (-0.15, 0.16), "rice_supply": (0.16, 0.15),
    },
    "gap": {},
}  # fmt: skip
CABINETS = ("#7fa08c", "#47688c", "#e6e0d2", "#b5654d", "#5d6670", "#d8b65f", "#6fa3ab", "#8a7a9c")
TILES = ("#f3f1ea", "#eef2f3", "#d5e6e2", "#f2e6cf", "#dbe4f0")
PAINTS = ("#f1e7d3", "#eceae4", "#e4ebdf", "#f2e2d6")
Flooring = Literal["boards", "tiles", "checks"]
FLOORS: tuple[tuple[Flooring, str], ...] = (
    ("boards", "#c29a6b"), ("boards", "#9a7553"), ("tiles", "#c98a66"), ("tiles", "#b9bbb8"),
    ("checks", "#d9d2c3"),
)  # fmt: skip


class FloorPlan(Struct, frozen=True, forbid_unknown_fields=True):
    size: Spot
    west: tuple[str, ...]
    north: tuple[str, ...]
    east: tuple[str, ...]
    south: tuple[str, ...]
    cabinet_colour: Hex
    tile_colour: Hex
    wall_colour: Hex
    floor: Flooring
    floor_colour: Hex
    island: bool = False


@lru_cache(maxsize=64)
def kitchen_layout(name: str) -> Layout:
    """`compact`, `spread`, `random-N` for any whole number N, or `stocked-N`, which is small and has the spices."""
    if name in LAYOUTS:
        return _Fitter(read_yaml(Path(__file__).with_suffix("") / f"{name}.yaml", FloorPlan)).layout(name)
    if re.fullmatch(r"(random|stocked)-[0-9]{1,20}", name):
        seasonings = "rack" if name.startswith("stocked") else "spices"
        return _Fitter(_random_plan(Dice("kitchen", name), seasonings)).layout(name)
    raise InputError(
        f"unknown kitchen layout {name!r}; choose from {', '.join(LAYOUTS)}, random-N or stocked-N"
    )


def _random_plan(dice: Dice, seasonings: str) -> FloorPlan:
    """The side counter always shares a corner with the oven, so that all the heat can be watched from it."""
    chance = dice.stream("plan")
    widths, depths = ((42, 45), (36, 39)) if seasonings == "rack" else ((38, 62), (34, 48))
    while True:
        size = (chance.randint(*widths) / 10, chance.randint(*depths) / 10)
        walls: list[list[str]] = [["side_counter"], ["oven", *chance.sample(["stove", "fryer"], 2)], [], []]
        groups = [
            ["fridge"],
            ["produce"],
            ["board"],
            ["counter", seasonings],
            ["pantry"],
            ["sink"],
            ["bin"],
            ["pass"],
            ["door"],
        ]
        for group in chance.sample(groups, len(groups)):
            wall = chance.choice([0, 2, 3, 3] if group == ["door"] else [0, 1, 2, 3])
            unit = chance.sample(group, len(group))
            walls[wall] = [*unit, "gap", *walls[wall]] if wall == 0 else [*walls[wall], "gap", *unit]
        walls = [["gap", *walls[0]], [*walls[1], "gap"], [*walls[2], "gap"], [*walls[3], "gap"]]
        if all(
            sum(map(WIDTHS.__getitem__, wall)) <= size[1 - i % 2] - 2 * DEPTH for i, wall in enumerate(walls)
        ):
            break
    if chance.random() < 0.5:
        walls = [walls[index][::-1] for index in (2, 1, 0, 3)]
    west, north, east, south = map(tuple, walls)
    colours = chance.choice(CABINETS), chance.choice(TILES), chance.choice(PAINTS)
    return FloorPlan(
        size, west, north, east, south, *colours, *chance.choice(FLOORS), size[0] >= 5.4 and size[1] >= 4.4
    )


class _Fitter:
    """Turns a plan into things, wall by wall."""

    def __init__(self, plan: FloorPlan) -> None:
        self.plan = plan
        self.items: list[Item] = []
        self.doors: list[Door] = []
        self.windows: list[Window] = []

    def layout(self, name: str) -> Layout:
        plan = self.plan
        width, depth = plan.size
        corners: dict[Side, Spot] = {
            "west": (0, 0),
            "north": (0, depth),
            "east": (width, depth),
            "south": (width, 0),
        }
        for (side, corner), ornament in zip(
            corners.items(), ("plant", "utensils", "kettle", "plant"), strict=True
        ):
            wall = Place(*corner, 0, HEADINGS[side])
            units: tuple[str, ...] = getattr(plan, side)
            units = units if "gap" in units else (*units, "gap")
            spare = (
                (width if side in ("north", "south") else depth) - 2 * DEPTH - sum(WIDTHS[u] for u in units)
            )
            worktop = self._stand("worktop", wall, DEPTH / 2, DEPTH, states=("_plain",))
            self.items.append(Item(self._id(ornament), ornament, (-0.06, 0.06, WORKTOP), upon=worktop))
            along = DEPTH
            for unit in units:
                span = WIDTHS[unit] or spare / units.count("gap")
                if span > 0.005:
                    self._fit(unit, wall, along + span / 2, span)
                along += span
        start = (width / 2, depth / 2)
        if plan.island:
            self.items.append(Item("island", at=start, colour=plan.cabinet_colour))
            start = (width / 2, depth / 2 - 1.0)
        size = (width + 2 * WALL, depth + 2 * WALL)
        room = Room(
            "kitchen", (-WALL, -WALL), size, plan.floor, plan.floor_colour, plan.wall_colour, plan.tile_colour
        )
        if not plan.island:
            start = (width / 2, DEPTH + 0.5)
        return Layout((room,), start, 0, tuple(self.doors), tuple(self.windows), tuple(self.items), name)

    def _id(self, kind: str) -> str:
        return f"{kind}_{1 + sum(item.kind == kind for item in self.items)}"

    def _stand(
        self,
        kind: str,
        wall: Place,
        along: float,
        width: float = 0,
        z: float = 0,
        states: tuple[str, ...] = (),
    ) -> str:
        """Put a thing with its back to the wall."""
        made = CATALOGUE.kinds[kind]
        id = self._id(kind) if "scenery" in made.can else kind
        size = (width or made.size[0], *made.size[1:])
        at = tuple(round(value, 4) for value in wall.point((along, -size[1] / 2, z)))
        self.items.append(
            Item(id, kind, at, wall.yaw, size=size, states=states, colour=self.plan.cabinet_colour)
        )
        return id

    def _fit(self, unit: str, wall: Place, along: float, span: float) -> None:
        on_wall = wall.point((along, WALL, 0))[:2]
        if unit == "door":
            self.doors.append(Door("door", on_wall))
            self._stand("clock", wall, along, z=2.17)
        elif unit in ON_WORKTOP:
            worktop = self._stand("worktop", wall, along, span)
            for id, spot in ON_WORKTOP[unit].items():
                back, text = -80 * (id == "knife"), id.upper() * (id in SPICES)
                self.items.append(Item(id, at=(*spot, WORKTOP), upon=worktop, back=back, text=text))
        else:
            self._stand(unit, wall, along)
        if unit == "stove":
            self.items += [Item("pan", upon="stove"), Item("pot", upon="stove")]
            self._stand("hood", wall, along, z=1.7)
        elif unit == "fridge":
            self.items += [Item(f"{food}_supply", inside="fridge") for food in CHILLED]
        elif unit == "board":
            self._stand("rail", wall, along, z=1.06)
        elif unit == "counter":
            self.items.append(Item("ticket", at=(0, 0.2, WORKTOP), upon="counter"))
        if unit == "sink" or (unit == "gap" and span > 1.1):
            self.windows.append(Window(on_wall, min(span - 0.04, 1.2), 1.0, 1.14))
        elif unit in ("board", "produce", "spices", "rack"):
            self._stand("shelf", wall, along, span - 0.04, 1.62)
        elif unit not in ("stove", "fridge", "door", "pass") and span > 0.25:
            self._stand("cupboard", wall, along, span, 1.6)
