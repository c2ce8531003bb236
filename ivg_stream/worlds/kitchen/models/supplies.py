"""Crates, baskets, trays and stacks that never run out."""

from functools import partial

from ivg_stream.worlds.engine.render import textures
from ivg_stream.worlds.engine.render.kit import Model, ModelMaker, Paint, glossy, wooden
from ivg_stream.worlds.kitchen.models import foods, skins, tools

HEAP = (
    (-0.058, -0.052, 0.012),
    (0.058, -0.05, 0.012),
    (-0.056, 0.056, 0.02),
    (0.058, 0.056, 0.02),
    (0, 0.008, 0.068),
)


def _heap(m: Model, food: ModelMaker, scale: float, count: int = 5) -> None:
    for at in HEAP[:count]:
        turn = (m.chance.uniform(-12, 12), m.chance.uniform(-12, 12), m.chance.uniform(-50, 50))
        m.include(food, at=at, turn=turn, scale=scale)


def _crate(food: ModelMaker, scale: float, m: Model) -> None:
    m.shadow, m.patch, wood = "square", 1, wooden("#e2bf8a")
    m.box((0.245, 0.235, 0.012), wooden("#9c7a4c"))
    for z in (0.002, 0.032):
        for way in (-1, 1):
            m.box((0.256, 0.008, 0.024), wood, (0, way * 0.12, z))
            m.box((0.008, 0.232, 0.024), wood, (way * 0.124, 0, z))
    _heap(m, food, scale, 4 if food is foods.lettuce else 5)


def _basket(food: ModelMaker, scale: float, m: Model) -> None:
    wicker = Paint("#c79552", textures.weave(), 0.09)
    m.lathe([(0, 0), (0.1, 0), (0.13, 0.05), (0.134, 0.058), (0.126, 0.06), (0.098, 0.01), (0, 0.01)], wicker)
    with m.moved(scale=(0.88, 0.88, 0.95)):
        _heap(m, food, scale)


def _tray(food: ModelMaker, spots: tuple[tuple[float, float, float], ...], scale: float, m: Model) -> None:
    """Tipped forward, so that it shows on a shelf at any height."""
    m.shadow, m.patch = "square", 1
    with m.moved((0, 0, 0.034), (16, 0, 0)):
        m.box((0.27, 0.23, 0.012), glossy("#8b9a8c" if food is foods.egg else "#f8f8f6"), r=0.005)
        for x, y, z in spots:
            m.include(food, at=(x, y, z + 0.012), scale=scale)


def plate_supply(m: Model) -> None:
    for index in range(6):
        m.include(tools.plate, at=(0, 0, index * 0.014), scale=0.8)


def tortilla_supply(m: Model) -> None:
    m.disc(0.125, 0.012, wooden("#a9713f"), sides=24)
    for index in range(6):
        x, y = (m.chance.uniform(-0.008, 0.008) for _ in range(2))
        m.include(foods.tortilla, at=(x, y, 0.012 + index * 0.008), turn=(0, 0, index * 9), scale=1.28)


def rice_supply(m: Model) -> None:
    sack = [
        (0, 0),
        (0.095, 0.002),
        (0.112, 0.03),
        (0.112, 0.11),
        (0.12, 0.12),
        (0.118, 0.135),
        (0.104, 0.137),
        (0.1, 0.12),
    ]
    m.lathe(sack, Paint("#c9ab7a", textures.weave(), 0.03))
    m.lathe(
        [(0.103, 0.125), (0.07, 0.148), (0.03, 0.163), (0, 0.166)], Paint(texture=skins.grains("#fbf6e6"))
    )
    m.label("RICE", (0.13, 0.06), (0, 0, 0.042), ink="#9c2a22", paper="#f6edd8", curve=0.1145)


_PAIR = ((0, -0.052, 0), (0, 0.054, 0))
_FOUR = ((-0.063, -0.053, 0), (0.063, -0.053, 0), (-0.063, 0.055, 0), (0.063, 0.055, 0))

MODELS: dict[str, ModelMaker] = {
    "tomato_supply": partial(_crate, foods.tomato, 1),
    "lettuce_supply": partial(_crate, foods.lettuce, 0.95),
    "onion_supply": partial(_crate, foods.onion, 0.95),
    "potato_supply": partial(_crate, foods.potato, 0.98),
    "mushroom_supply": partial(_basket, foods.mushroom, 1),
    "bun_supply": partial(_basket, foods.bun, 1),
    "patty_supply": partial(_tray, foods.patty, _FOUR, 0.86),
    "steak_supply": partial(_tray, foods.steak, ((-0.03, -0.05, 0), (0.03, 0.052, 0)), 1),
    "fish_supply": partial(_tray, foods.fish, _PAIR, 1.08),
    "cheese_supply": partial(_tray, foods.cheese, ((-0.05, -0.04, 0), (0.05, 0.045, 0)), 1.1),
    "egg_supply": partial(
        _tray, foods.egg, tuple((x, y, 0) for x in (-0.083, 0, 0.083) for y in (-0.05, 0.05)), 0.92
    ),
    "plate_supply": plate_supply,
    "tortilla_supply": tortilla_supply,
    "rice_supply": rice_supply,
}
