"""Foods: whole or cut, and raw or cooked."""

import math

from ivg_stream.worlds.engine.render import textures
from ivg_stream.worlds.engine.render.kit import Model, Paint, arc, circle, glossy
from ivg_stream.worlds.home.models.parts import ALONG, CHINA, SIDES, STEEL, bar, flat, ring, tint, vessel
from ivg_stream.worlds.kitchen.models import foods as kitchen_foods
from ivg_stream.worlds.kitchen.models import skins


def _steaming(m: Model) -> None:
    m.fumes = "steam" if "cooked" in m.states else None


def _baked(m: Model, raw: str, done: str) -> str:
    _steaming(m)
    return done if "cooked" in m.states else raw


def _sliced(m: Model, radius: float, skin: str, flesh: Paint | str, count: int = 4) -> bool:
    """If the food is cut, lay out its slices."""
    for index in range(count if "cut" in m.states else 0):
        with m.moved(
            ((index - (count - 1) / 2) * radius * 1.1, index % 2 * 0.012, radius * 0.3), (0, -16, 0)
        ):
            m.disc(radius, 0.008, skin, sides=12)
            m.disc(radius * 0.88, 0.009, flesh, sides=12)
    return "cut" in m.states


def apple(m: Model) -> None:
    skin = tint(m, "#c92a2a")
    if not _sliced(m, 0.034, skin, Paint(texture=skins.rayed("#c9a868", "#faf0c8", "#f5e6b0", 5)), 3):
        body = [
            (0, 0.005),
            (0.02, 0),
            (0.038, 0.02),
            (0.045, 0.05),
            (0.038, 0.074),
            (0.02, 0.082),
            (0, 0.072),
        ]
        m.lathe(body, glossy(skin), sides=14)
        bar(m, [(0, 0, 0.072), (0.004, 0, 0.098)], 0.0025, "#5a3a1c")
        m.ball((0.036, 0.018, 0.006), "#4f9a3a", (0.02, 0, 0.088), (0, -20, 0), sides=6)


def banana(m: Model) -> None:
    if not _sliced(m, 0.02, "#f0d24a", "#faf0c8", 6):
        curve = [(x, 0.07 - z, 0.019) for x, _, z in arc(0.1, 30, 150, 6)]
        m.rod(curve, (0.007, 0.018, 0.02, 0.02, 0.017, 0.007), "#f5d33a", sides=6)
        for x, y, z in (curve[0], curve[-1]):
            m.ball(0.016, "#5a4420", (x * 1.04, y + 0.005, z - 0.008), sides=5)


def lemon(m: Model) -> None:
    if not _sliced(m, 0.03, "#f5d520", Paint(texture=skins.rayed("#fffbe0", "#f7e25a", "#fffbe0", 9)), 3):
        body = [(0, 0), (0.008, 0.007), (0.026, 0.02), (0.034, 0.05), (0.026, 0.08), (0.008, 0.093), (0, 0.1)]
        m.lathe(body, glossy("#f7da20"), (-0.05, 0, 0.034), ALONG, sides=12)


def tomato(m: Model) -> None:
    m.include(kitchen_foods.tomato, *m.states, scale=0.85)


def cheese(m: Model) -> None:
    m.include(kitchen_foods.cheese, *m.states)


def carrot(m: Model) -> None:
    if not _sliced(m, 0.019, "#e8721c", "#f59a3c", 6):
        m.rod([(-0.105, 0, 0.008), (0.05, 0, 0.02)], (0.004, 0.02), "#ee7a1e")
        for y in (-0.02, 0, 0.02):
            m.rod([(0.06, 0, 0.02), (0.108, y, 0.03)], (0.003, 0.009), "#4a9a3a", sides=5)


def cucumber(m: Model) -> None:
    if not _sliced(m, 0.024, "#2c6a2e", "#d4ebb0", 5):
        skin = Paint("#3a8038", textures.mottle(0.2, 8), finish=0.5)
        m.rod([(-0.088, 0.008, 0.023), (0, -0.006, 0.023), (0.088, 0.008, 0.023)], 0.023, skin)


def bread(m: Model) -> None:
    cut = "cut" in m.states
    m.box(
        (0.14 if cut else 0.24, 0.12, 0.105),
        Paint("#c98638", textures.mottle(0.08, 6, True)),
        (-0.05 * cut, 0, 0),
        0.04,
    )
    for x in (-0.07, -0.025) if cut else (-0.07, -0.025, 0.025, 0.07):
        m.ball((0.016, 0.08, 0.012), "#f5dfae", (x, 0, 0.096), (0, 0, -20), sides=6)
    for index in range(3 * cut):
        with m.moved((0.05 + index * 0.02, -0.01 * index, 0.012 * index)):
            m.box((0.1, 0.11, 0.011), "#b9762e", r=0.005)
            flat(m, (0.086, 0.096), "#f8ebc8", (0, 0, 0.0118))


def cake(m: Model) -> None:
    m.disc(0.1, 0.006, CHINA)
    icing, sweep = tint(m, "#f7b8cc"), 280 if "cut" in m.states else 360
    for z, tall, paint in (
        (0.006, 0.03, "#7a4526"),
        (0.036, 0.01, "#fff4e0"),
        (0.046, 0.024, "#7a4526"),
        (0.07, 0.02, icing),
    ):
        m.lathe([(0.088, z), (0.088, z + tall), (0, z + tall)], paint, turn=(0, 0, 180), arc=sweep)
        for way in SIDES if sweep < 360 else ():
            with m.moved(turn=(0, 0, way * 40)):
                m.box((0.001, 0.088, tall), paint, (0, -0.044, z))
    for x, y, z in circle(0.065, 8, 0.088):
        if sweep == 360 or y > -0.04:
            m.ball(0.022, glossy("#d0202a"), (x, y, z), sides=6)


def egg(m: Model) -> None:
    _steaming(m)
    m.include(kitchen_foods.egg, *m.states, scale=0.9)


def pizza(m: Model) -> None:
    crust = _baked(m, "#f0dcb0", "#c47f30")
    m.disc(0.118, 0.012, Paint(texture=skins.freckled(_baked(m, "#f7e8b0", "#f2bc40"), "#d0482a", 40, 10)))
    ring(m, 0.113, 0.0125, crust, (0, 0, 0.0125))
    for at in (*circle(0.072, 7, 0.012), (0, 0, 0.012)):
        m.disc(0.019, 0.003, _baked(m, "#d9585a", "#a02a1c"), at, sides=8)
    for at in circle(0.04, 4, 0.012):
        m.ball((0.018, 0.01, 0.005), "#3f8a2c", at, sides=5)


def pie(m: Model) -> None:
    crust = _baked(m, "#f2dfb4", "#cf8a36")
    m.lathe([(0.08, 0), (0.102, 0.04)], STEEL)
    m.lathe([(0.1, 0.043), (0, 0.046)], glossy("#8e1f36"))
    ring(m, 0.095, 0.0125, crust, (0, 0, 0.045))
    for offset in (-0.06, -0.02, 0.02, 0.06):
        length = 2 * math.sqrt(0.095**2 - offset**2)
        m.box((0.018, length, 0.006), crust, (offset, 0, 0.045))
        m.box((length, 0.018, 0.008), crust, (0, offset, 0.045))


def chicken(m: Model) -> None:
    skin = Paint(_baked(m, "#f2c4ae", "#c06a22"), textures.mottle(0.08, 6, True), finish=0.5)
    m.lathe([(0, 0), (0.09, 0), (0.115, 0.012), (0, 0.008)], CHINA, scale=(1, 0.74, 1), sides=16)
    m.ball((0.16, 0.115, 0.1), skin, (-0.015, 0, 0.006))
    for way in SIDES:
        m.rod([(0.01, way * 0.052, 0.045), (0.07, way * 0.036, 0.08)], (0.03, 0.013), skin)
        bar(m, [(0.07, way * 0.036, 0.08), (0.098, way * 0.03, 0.1)], 0.006, CHINA)
        m.ball(0.02, CHINA, (0.102, way * 0.03, 0.094), sides=6)
        m.ball((0.06, 0.024, 0.035), skin, (-0.055, way * 0.052, 0.025), sides=6)


def fish(m: Model) -> None:
    _steaming(m)
    m.include(kitchen_foods.fish, *m.states)


def soup(m: Model) -> None:
    vessel(m, [(0.04, 0), (0.075, 0.03), (0.088, 0.085)], glossy(m.colour), 0.03)
    m.lathe([(0.082, 0.072), (0, 0.072)], glossy(_baked(m, "#eb9c5c", "#d0481c")), sides=16)
    for index, at in enumerate(circle(0.045, 7, 0.069)):
        m.ball((0.016, 0.016, 0.009), "#4f9a3a" if index % 2 else "#f7e2a8", at, sides=5)
    bar(m, [(0.04, 0.02, 0.07), (0.105, 0.05, 0.115)], 0.005, STEEL)


def sandwich(m: Model) -> None:
    z = 0.0
    for tall, grow, paint in (
        (0.017, 1, "#edd29c"),
        (0.006, 1.12, "#5fb135"),
        (0.008, 1.02, "#d9483a"),
        (0.005, 1.08, "#f5c93a"),
        (0.017, 1, "#c98f48"),
        (0.001, 0.88, "#f8ebc8"),
    ):
        m.slab(
            [(x * grow, y * grow) for x, y in ((-0.068, -0.035), (0.068, -0.035), (0, 0.06))],
            tall,
            paint,
            (0, 0, z),
        )
        z += tall
