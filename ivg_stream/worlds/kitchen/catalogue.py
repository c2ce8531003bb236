"""The kinds of thing in a kitchen."""

import math

from ivg_stream.worlds.engine.catalogue import Affordance, Catalogue, Kind, grid
from ivg_stream.worlds.engine.space import Point

WORKTOP = 0.9
DEPTH = 0.62

FOODS: dict[str, tuple[Point, str]] = {
    "tomato": ((0.11, 0.11, 0.09), "red"),
    "lettuce": ((0.15, 0.15, 0.12), "green"),
    "onion": ((0.11, 0.11, 0.11), "purple"),
    "mushroom": ((0.11, 0.11, 0.09), "brown"),
    "cheese": ((0.13, 0.11, 0.06), "yellow"),
    "bun": ((0.13, 0.13, 0.08), ""),
    "patty": ((0.13, 0.13, 0.03), ""),
    "steak": ((0.17, 0.12, 0.03), ""),
    "fish": ((0.21, 0.1, 0.04), ""),
    "potato": ((0.13, 0.09, 0.08), "brown"),
    "rice": ((0.13, 0.13, 0.06), "white"),
    "tortilla": ((0.17, 0.17, 0.02), ""),
    "egg": ((0.11, 0.11, 0.08), "white"),
}
COOKABLE = ("patty", "steak", "fish", "potato", "rice", "bun", "tortilla", "egg", "mushroom", "onion")
CHILLED = ("patty", "steak", "fish", "cheese", "egg")
UNCUTTABLE = ("rice", "egg")
PERISHABLE = ("tomato", "cheese", "bun", "tortilla")
"""These can be drawn with mould."""
SPICES = (
    "cumin", "curry", "garlic", "ginger", "pepper", "fennel", "chilli", "chervil", "chives", "cloves",
    "sage", "mace",
)  # fmt: skip
"""Their tins differ only in the label. They come in pairs whose names look alike."""


def _food(name: str) -> Kind:
    can: list[Affordance] = ["grab"]
    can += [] if name in UNCUTTABLE else ["cut"]
    can += ["cook"] if name in COOKABLE else []
    size, colour = FOODS[name]
    return Kind(name, size, tuple(can), colour=colour, fresh=("raw",) if name in COOKABLE else ())


def _supply(name: str) -> Kind:
    size = (0.27, 0.24, 0.08) if name in CHILLED else (0.26, 0.25, 0.14)
    return Kind(f"{name}_supply", size, supplies=name, colour=FOODS[name][1])


def _ring(radius: float, z: float) -> tuple[Point, ...]:
    """Six slots, in an order that spreads the first few out, and then the middle."""
    turns = (math.radians(degrees) for degrees in (-60, 60, 180, 0, 120, -120))
    return (*((round(radius * math.sin(t), 4), round(radius * math.cos(t), 4), z) for t in turns), (0, 0, z))


_FRIDGE_SHELVES = (
    (-0.15, -0.12, 1.22), (0.15, -0.12, 1.22), (-0.15, -0.12, 0.94), (0.15, -0.12, 0.94),
    (-0.15, -0.12, 0.68), (0.15, -0.12, 0.68),
)  # fmt: skip

KINDS = (
    *map(_food, FOODS),
    *map(_supply, FOODS),
    Kind("plate", (0.36, 0.36, 0.025), ("grab",), colour="white", on=_ring(0.108, 0.012), fit=0.112),
    Kind("plate_supply", (0.3, 0.3, 0.1), supplies="plate", colour="white"),
    Kind("salt", (0.08, 0.08, 0.17), ("grab",), colour="blue", pours="salted"),
    Kind("sugar", (0.12, 0.12, 0.16), ("grab",), colour="pink", pours="sugared"),
    *(Kind(name, (0.1, 0.05, 0.16), ("grab",), pours=f"with {name}") for name in SPICES),
    Kind("knife", (0.3, 0.05, 0.02), ("grab", "blade")),
    Kind("board", (0.42, 0.3, 0.025), on=((0, 0, 0.025),)),
    Kind(
        "pan", (0.3, 0.3, 0.05), ("switch", "heat", "stir"), inside=((0, 0, 0.022),),
        control=(0.05, -0.25, -0.1),
    ),
    Kind(
        "pot", (0.25, 0.25, 0.13), ("switch", "heat", "stir"), inside=((0, 0, 0.1),),
        control=(-0.06, -0.29, -0.1),
    ),
    Kind("stove", (0.8, DEPTH, WORKTOP), ("solid",), on=((-0.19, -0.07, 0.93), (0.2, -0.03, 0.93))),
    Kind(
        "fryer", (0.36, 0.44, 0.2), ("switch", "heat", "stir"), inside=((0, -0.02, 0.19),),
        control=(-0.08, 0.11, 0.25),
    ),
    Kind(
        "oven", (0.56, 0.46, 0.42), ("switch", "heat", "open", "clear"),
        inside=((0, -0.11, 0.09),), control=(0.2, -0.25, 0.38), standoff=0.6,
    ),
    Kind("sink", (0.66, DEPTH, WORKTOP), ("solid", "switch"), inside=grid(2, 1, 0.2, 0, 0.76), fit=0.26),
    Kind("fridge", (0.72, 0.66, 1.82), ("solid", "open"), inside=_FRIDGE_SHELVES, standoff=0.66),
    Kind("bin", (0.36, 0.36, 0.62), ("solid", "swallow"), inside=((0, 0, 0.55),), standoff=0.55),
    Kind("counter", (0.56, DEPTH, WORKTOP), ("solid",), on=((0, -0.09, WORKTOP),)),
    Kind(
        "side_counter", (0.6, DEPTH, WORKTOP), ("solid",), name="counter",
        on=grid(2, 2, 0.29, 0.27, WORKTOP, -0.02), fit=0.28,
    ),
    Kind("pass", (0.8, 0.4, 0.98), ("solid",), on=((0, 0, 0.98),), standoff=0.5),
    Kind("ticket", (0.42, 0.06, 0.33)),
    Kind("worktop", (0.6, DEPTH, WORKTOP), ("solid", "scenery")),
    Kind("island", (1.5, 0.8, WORKTOP), ("solid", "scenery")),
    Kind("cupboard", (0.6, 0.32, 0.66), ("scenery",)),
    Kind("shelf", (0.6, 0.2, 0.25), ("scenery",)),
    Kind("hood", (0.8, 0.46, 0.85), ("scenery",)),
    Kind("utensils", (0.14, 0.14, 0.32), ("scenery",)),
    Kind("plant", (0.22, 0.22, 0.36), ("scenery",)),
    Kind("kettle", (0.22, 0.16, 0.22), ("scenery",)),
    Kind("rail", (0.5, 0.05, 0.32), ("scenery",)),
    Kind("clock", (0.3, 0.04, 0.3), ("scenery",)),
)  # fmt: skip

CATALOGUE = Catalogue(KINDS, models="ivg_stream.worlds.kitchen.models")
