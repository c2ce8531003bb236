"""The kinds of thing in a home.

Any thing can carry text. It is printed upright on the front, or on a tag that stands there.
"""

from msgspec.structs import replace

from ivg_stream.worlds.engine.catalogue import Affordance, Catalogue, Kind, grid
from ivg_stream.worlds.engine.space import Point

WORKTOP = 0.9
DRAWER_TRAVEL = 0.3
"""A drawer's slots are where its contents lie once it has been pulled out this far."""


def _row(count: int, width: float, z: float, y: float = 0) -> tuple[Point, ...]:
    return grid(count, 1, width / count, 0, z, y)


def _surface(id: str, size: Point, slots: int, *can: Affordance, z: float = 0, colour: str = "") -> Kind:
    """A row of slots near the front, so that no label hides another. Deep ones overflow into a second."""
    on = _row(slots, size[0] - 0.06, z or size[2], min(0, 0.17 - size[1] / 2))
    if id in ("counter", "dining_table", "coffee_table", "bed"):
        on += tuple((x, min(y + 0.28, size[1] / 2 - 0.1), top) for x, y, top in on)
    return Kind(id, size, ("solid", *can), colour=colour, on=on, fit=round((size[0] - 0.06) / slots, 2))


def crowded(kind: Kind, count: int) -> Kind:
    """A surface with at least this many slots in its front row, and what is on it shrunk to fit."""
    behind = tuple(slot for slot in kind.on if slot[1] != kind.on[0][1])
    if not kind.on or count <= len(kind.on) - len(behind):
        return kind
    (_, y, z), width = kind.on[0], kind.size[0] - 0.06
    return replace(kind, on=_row(count, width, z, y) + behind, fit=round(0.95 * width / count, 2))


def _drawers(id: str, size: Point, slots: int) -> Kind:
    """The top drawer opens."""
    width, depth, height = size
    inside = _row(max(2, min(4, slots)), width - 0.1, height - 0.19, -depth / 2 - DRAWER_TRAVEL / 2)
    on = _row(slots, width - 0.06, height, 0.14 - depth / 2)
    return Kind(id, size, ("solid", "open"), on=on, inside=inside, fit=0.22, standoff=0.62)


def _closet(id: str, size: Point, *shelves: float, colour: str = "") -> Kind:
    """Doors, with three slots on each shelf."""
    inside = tuple(slot for z in shelves for slot in _row(3, size[0] - 0.1, z, 0.16 - size[1] / 2))
    fit = round((size[0] - 0.12) / 3, 2)
    return Kind(id, size, ("solid", "open"), colour=colour, inside=inside, fit=fit, standoff=0.66)


def _tub(id: str, size: Point, slots: int, z: float, *can: Affordance, colour: str = "") -> Kind:
    """Filled from above. Its contents rest high enough to be seen over the rim."""
    inside = _row(slots, size[0] * 0.85, z) if slots != 4 else grid(2, 2, size[0] * 0.42, size[1] * 0.42, z)
    fit = round(size[0] * 0.85 / (2 if slots == 4 else slots), 2)
    return Kind(id, size, can, colour=colour, inside=inside, fit=fit, standoff=0.45)


def _washer(id: str) -> Kind:
    """A round door in front. The load lies in the mouth of the drum."""
    inside = (*_row(2, 0.3, 0.36, -0.2), *_row(2, 0.3, 0.47, -0.16))
    can: tuple[Affordance, ...] = ("solid", "open", "switch")
    return Kind(
        id, (0.62, 0.6, 0.86), can, "", "white", _row(2, 0.56, 0.86, -0.1), inside,
        fit=0.2, control=(0.2, -0.3, 0.78), standoff=0.7,
    )  # fmt: skip


def _cooker(id: str, size: Point, z: float, colour: str) -> Kind:
    can: tuple[Affordance, ...] = ("switch", "heat", "open", "clear")
    control = (size[0] * 0.38, -size[1] / 2, size[2] * 0.7)
    return Kind(
        id, size, can, "", colour, inside=((-0.03, -0.06, z),), fit=0.26, control=control, standoff=0.6
    )


def _loose(*can: Affordance, pours: str = "", **sizes: Point) -> list[Kind]:
    return [Kind(id, size, ("grab", *can), pours=pours) for id, size in sizes.items()]


def _fixed(*can: Affordance, **sizes: Point) -> list[Kind]:
    return [Kind(id, size, can) for id, size in sizes.items()]


FURNITURE = (
    _surface("counter", (1.6, 0.62, WORKTOP), 6),
    Kind("worktop", (1.3, 0.62, WORKTOP), ("solid", "scenery")),
    _surface("dining_table", (1.6, 0.8, 0.76), 6),
    _surface("coffee_table", (1.1, 0.5, 0.44), 4),
    _surface("hall_table", (1.1, 0.34, 0.84), 4),
    _surface("desk", (1.6, 0.66, 0.76), 6),
    # Nothing on it is shrunk to fit, or the television would be.
    Kind("tv_stand", (1.3, 0.42, 0.52), ("solid",), on=_row(4, 1.24, 0.52, -0.04)),
    _surface("shoe_rack", (0.9, 0.32, 0.52), 3),
    _surface("ironing_board", (1.2, 0.38, 0.86), 3),
    _surface("sofa", (2.0, 0.88, 0.84), 4, "sit", z=0.46, colour="blue"),
    _surface("armchair", (0.86, 0.84, 0.86), 1, "sit", z=0.46, colour="green"),
    _surface("bench", (1.0, 0.38, 0.46), 3, "sit"),
    _surface("chair", (0.44, 0.46, 0.9), 1, "sit", "push", z=0.46),
    _surface("office_chair", (0.56, 0.56, 1.0), 1, "sit", "push", z=0.5, colour="black"),
    _surface("stool", (0.38, 0.38, 0.5), 1, "sit", "push"),
    _surface("bed", (1.5, 2.05, 0.95), 4, "sit", z=0.56, colour="blue"),
    # The shelves at these heights are kept clear; the others hold books and ornaments.
    _surface("bookshelf", (1.3, 0.32, 1.85), 5, z=1.12),
    _surface("shelf", (1.5, 0.36, 1.6), 6, z=1.12),
    _drawers("dresser", (1.2, 0.46, 0.9), 4),
    _drawers("sideboard", (1.2, 0.42, 0.84), 4),
    _drawers("nightstand", (0.52, 0.4, 0.6), 2),
    _drawers("filing_cabinet", (0.52, 0.5, 0.98), 2),
    _closet("wardrobe", (1.1, 0.56, 1.95), 1.15, 0.75),
    _closet("cupboard", (0.86, 0.5, 1.9), 1.15, 0.8),
    _closet("cabinet", (0.7, 0.34, 1.7), 1.15, 0.8, colour="white"),
    _closet("fridge", (0.74, 0.66, 1.82), 1.22, 0.94),
    _tub("toy_chest", (0.72, 0.44, 0.5), 4, 0.42, "solid", "open", colour="yellow"),
    _tub("suitcase", (0.7, 0.46, 0.3), 4, 0.14, "solid", "open", colour="red"),
    _tub("laundry_basket", (0.48, 0.42, 0.56), 4, 0.44, "solid"),
    _tub("bin", (0.36, 0.36, 0.6), 4, 0.5, "solid", colour="grey"),
    _tub("recycling_bin", (0.42, 0.38, 0.56), 4, 0.46, "solid", colour="green"),
    Kind("coat_rack", (0.5, 0.4, 1.75), ("solid",), on=_row(2, 0.44, 1.1, -0.14), fit=0.3),
    *_fixed("solid", toilet=(0.42, 0.66, 0.78), plant=(0.46, 0.46, 1.1), pet_bed=(0.62, 0.5, 0.18)),
)

APPLIANCES = (
    Kind(
        "stove", (0.64, 0.62, WORKTOP), ("solid", "switch", "heat"), on=_row(2, 0.6, 0.93, -0.08),
        fit=0.29, control=(0.1, -0.31, 0.82),
    ),
    Kind(
        "sink", (0.7, 0.62, WORKTOP), ("solid", "switch"), inside=grid(2, 2, 0.22, 0.16, 0.78, -0.04),
        fit=0.2, control=(0.08, 0.22, 1.0),
    ),
    Kind(
        "basin", (0.66, 0.48, 0.86), ("solid", "switch"), on=_row(2, 1.04, 0.86, -0.1),
        fit=0.12, control=(0, 0.16, 0.96),
    ),
    Kind(
        "bathtub", (1.6, 0.74, 0.58), ("solid", "switch"), inside=_row(3, 1.0, 0.3), control=(0, 0.3, 0.72)
    ),
    # Its door drops, and its rack slides out as a drawer does.
    Kind(
        "dishwasher", (0.62, 0.62, WORKTOP), ("solid", "open", "switch"), inside=grid(2, 2, 0.26, 0.18, 0.55, -0.44),
        fit=0.2, control=(0.2, -0.31, 0.83), standoff=0.75,
    ),
    _washer("washing_machine"),
    _washer("dryer"),
    _cooker("oven", (0.56, 0.46, 0.42), 0.09, "silver"),
    _cooker("microwave", (0.52, 0.38, 0.31), 0.04, "white"),
    *_fixed(
        "switch", kettle=(0.22, 0.17, 0.24), toaster=(0.28, 0.17, 0.2), coffee_maker=(0.22, 0.26, 0.34),
        blender=(0.17, 0.17, 0.38), rice_cooker=(0.26, 0.26, 0.24), tv=(1.05, 0.18, 0.68),
        radio=(0.26, 0.11, 0.19), lamp=(0.24, 0.24, 0.42), printer=(0.42, 0.32, 0.2),
    ),
    *_fixed(
        "switch", "solid", floor_lamp=(0.38, 0.38, 1.6), fan=(0.42, 0.34, 1.15), heater=(0.56, 0.24, 0.62),
        vacuum=(0.32, 0.3, 1.1),
    ),
    *_loose("switch", iron=(0.25, 0.12, 0.15), hair_dryer=(0.22, 0.08, 0.2), candle=(0.09, 0.09, 0.16)),
    *_loose("switch", "compute", laptop=(0.33, 0.24, 0.23), tablet=(0.26, 0.09, 0.19)),
    *_loose("phone", phone=(0.1, 0.07, 0.18)),
    Kind("charger", (0.22, 0.14, 0.05), ("switch",), on=((0, 0, 0.03),), fit=0.2),
)  # fmt: skip

CONTAINERS = (
    _tub("box", (0.25, 0.2, 0.17), 2, 0.125, "grab", "open"),
    _tub("lunchbox", (0.24, 0.17, 0.1), 3, 0.04, "grab", "open"),
    _tub("toolbox", (0.36, 0.18, 0.17), 3, 0.09, "grab", "open", colour="red"),
    _tub("backpack", (0.3, 0.2, 0.38), 4, 0.3, "grab", "open"),
    _tub("bag", (0.32, 0.18, 0.28), 4, 0.2, "grab"),
    _tub("basket", (0.34, 0.24, 0.14), 4, 0.06, "grab"),
    _tub("bowl", (0.24, 0.24, 0.1), 4, 0.05, "grab", "stir"),
    _tub("pot", (0.25, 0.25, 0.15), 4, 0.1, "grab", "stir"),
    _tub("pan", (0.28, 0.28, 0.05), 1, 0.02, "grab", "stir"),
    _tub("vase", (0.13, 0.13, 0.24), 1, 0.1, "grab"),
    Kind("plate", (0.24, 0.24, 0.025), ("grab",), on=_row(2, 0.2, 0.012), fit=0.11),
    Kind("tray", (0.42, 0.28, 0.03), ("grab",), on=grid(2, 2, 0.19, 0.13, 0.01), fit=0.14),
    Kind("cutting_board", (0.34, 0.24, 0.02), ("grab",), on=((0, 0, 0.02),), fit=0.22),
    *_loose("stir", mug=(0.12, 0.09, 0.1), glass=(0.08, 0.08, 0.14), pet_bowl=(0.2, 0.2, 0.07)),
)

PACKAGED = (
    *_loose(
        pours="filled", jar=(0.13, 0.13, 0.18), bottle=(0.1, 0.1, 0.28), carton=(0.12, 0.09, 0.24),
        tin=(0.11, 0.11, 0.14), cereal=(0.2, 0.07, 0.29), jug=(0.18, 0.12, 0.21), teapot=(0.24, 0.15, 0.16),
        pet_food=(0.19, 0.1, 0.27),
    ),
    # Slim enough for one hand, since a second arm would hide the plants.
    *_loose(pours="watered", watering_can=(0.34, 0.12, 0.22)),
    *_loose(pours="soapy", detergent=(0.16, 0.1, 0.27), shampoo=(0.09, 0.05, 0.21)),
    *_loose(
        medicine=(0.14, 0.06, 0.11), spray=(0.11, 0.07, 0.26), parcel=(0.24, 0.18, 0.17), gift=(0.2, 0.16, 0.17),
        # These stand upright, face to the front.
        book=(0.17, 0.05, 0.24), folder=(0.23, 0.06, 0.3), envelope=(0.23, 0.04, 0.14), card=(0.25, 0.08, 0.22),
        note=(0.22, 0.07, 0.18), calendar=(0.25, 0.1, 0.22), photo=(0.16, 0.07, 0.2),
    ),
)  # fmt: skip

FOOD = (
    *_loose(
        "cut", apple=(0.09, 0.09, 0.09), banana=(0.19, 0.08, 0.05), lemon=(0.1, 0.07, 0.07),
        tomato=(0.09, 0.09, 0.08), carrot=(0.22, 0.05, 0.04), cucumber=(0.22, 0.05, 0.05),
        bread=(0.24, 0.12, 0.11), cheese=(0.13, 0.11, 0.06), cake=(0.2, 0.2, 0.11),
    ),
    *_loose(
        "cook", egg=(0.06, 0.06, 0.08), pizza=(0.25, 0.25, 0.03), pie=(0.21, 0.21, 0.06),
        chicken=(0.23, 0.17, 0.12), fish=(0.24, 0.1, 0.05), soup=(0.18, 0.18, 0.09),
    ),
    *_loose(sandwich=(0.14, 0.11, 0.06)),
)  # fmt: skip

BELONGINGS = (
    *_loose(
        keys=(0.13, 0.08, 0.025), wallet=(0.13, 0.1, 0.03), glasses=(0.15, 0.12, 0.045),
        passport=(0.1, 0.14, 0.015), watch=(0.09, 0.08, 0.06), remote=(0.06, 0.19, 0.025),
        headphones=(0.18, 0.17, 0.08), camera=(0.14, 0.1, 0.09), umbrella=(0.3, 0.07, 0.07),
        flashlight=(0.19, 0.06, 0.06), scissors=(0.19, 0.08, 0.015), pen=(0.15, 0.02, 0.02),
        hammer=(0.28, 0.11, 0.035), screwdriver=(0.21, 0.035, 0.035), tape=(0.11, 0.11, 0.05),
        spoon=(0.2, 0.05, 0.02), sponge=(0.12, 0.08, 0.045), soap=(0.1, 0.07, 0.04),
        toothbrush=(0.19, 0.025, 0.025), toilet_roll=(0.11, 0.11, 0.11), newspaper=(0.26, 0.19, 0.02),
        teddy=(0.18, 0.14, 0.25), ball=(0.16, 0.16, 0.16), toy_car=(0.17, 0.09, 0.07),
        flowers=(0.18, 0.18, 0.36), houseplant=(0.2, 0.2, 0.32), cactus=(0.13, 0.13, 0.24),
        alarm_clock=(0.13, 0.06, 0.15), cushion=(0.36, 0.14, 0.34), pillow=(0.5, 0.32, 0.12),
        # Clothes and linen lie folded.
        shirt=(0.25, 0.24, 0.05), trousers=(0.24, 0.28, 0.05), socks=(0.16, 0.18, 0.03), towel=(0.25, 0.2, 0.08),
        blanket=(0.36, 0.28, 0.1), scarf=(0.24, 0.16, 0.05), hat=(0.25, 0.25, 0.12), shoes=(0.22, 0.27, 0.1),
        boots=(0.23, 0.27, 0.28), gloves=(0.2, 0.2, 0.03),
    ),
    *_loose("blade", knife=(0.28, 0.04, 0.02)),
)  # fmt: skip

KITS = (
    # A stool's seat lies upside down, and its legs stand in it.
    Kind("seat", (0.3, 0.3, 0.04), ("grab",), mounts=grid(2, 2, 0.17, 0.17, 0.04)),
    # An engine at the left end of a length of track. Wagons couple on to its right.
    Kind("train", (0.6, 0.1, 0.13), ("grab",), mounts=tuple((x, 0, 0.01) for x in (-0.07, 0.07, 0.21))),
    *_loose("attach", leg=(0.05, 0.05, 0.26), wagon=(0.13, 0.07, 0.08)),
)

DECOR = _fixed(
    "scenery", rug=(1.8, 1.2, 0.012), doormat=(0.8, 0.5, 0.015),
    # These hang on a wall.
    picture=(0.7, 0.04, 0.5), clock=(0.3, 0.04, 0.3), mirror=(0.55, 0.03, 0.75), wall_cupboard=(1.2, 0.32, 0.6),
    hood=(0.64, 0.46, 0.8), towel_rail=(0.6, 0.1, 0.55),
)  # fmt: skip

KINDS = (*FURNITURE, *APPLIANCES, *CONTAINERS, *PACKAGED, *FOOD, *BELONGINGS, *KITS, *DECOR)
CATALOGUE = Catalogue(KINDS, models="ivg_stream.worlds.home.models")

VISIBLE_STATES = {
    "running": "every kind that can switch: a lit screen or lamp, a flame, running water, steam",
    "filled": "mug, glass, bowl, pot, pan, vase and pet_bowl",
    "watered": "plant, houseplant and cactus: dark, wet soil",
    "soapy": "sink, bathtub, washing_machine and dishwasher: foam",
    "dirty": "counter, dining_table, coffee_table, desk, plate, mug, shirt and towel: a stain",
    "cut": "every kind that can be cut",
    "cooked": "every kind that can cook: browned and steaming",
    "ringing": "phone: a lit screen",
}
"""Beside `open`, and any colour that a thing is given."""
