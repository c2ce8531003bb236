"""Foods: whole or cut, and raw, done, smoking or burnt."""

import math
from functools import cache, partial

import numpy as np

from ivg_stream.worlds.engine.colours import mixed
from ivg_stream.worlds.engine.render import shapes, textures
from ivg_stream.worlds.engine.render.kit import Model, ModelMaker, Paint, circle, glossy, rounded
from ivg_stream.worlds.kitchen.models import skins
from ivg_stream.worlds.kitchen.models.tools import LOOSE, specks

CHAR = "#17120f"


def _cooked(m: Model, raw: str, done: str) -> str:
    """The colour for its state. Also sets what rises from it."""
    if "burnt" in m.states:
        m.fumes = "soot"
        return mixed(done, CHAR, 0.93)
    if "smoking" in m.states:
        m.fumes = "smoke"
        return mixed(done, "#2e1808", 0.58)
    m.fumes = "steam" if "cooking" in m.states else None
    return raw if _raw(m) else done


def _raw(m: Model) -> bool:
    return not m.states & {"done", "cooked", "smoking", "burnt"}


def _mould(m: Model, at: tuple[float, float, float], tilt: float = 0) -> None:
    """A furry patch on a surface that faces up, or leans forward by `tilt`."""
    if "spoiled" in m.states:
        with m.moved(at, (tilt, 0, 0)), m.mark(0.02):
            for x, y, size in ((0, 0, 0.022), (0.016, 0.005, 0.013), (-0.012, 0.012, 0.01)):
                m.ball((size, size, 0.005), "#dfe6dc", (x, y, -0.002), lumps=0.15, sides=8)
                m.ball((size * 0.7, size * 0.7, 0.007), "#5d7f6e", (x, y, -0.002), lumps=0.2, sides=8)


def _strips(m: Model, paint: Paint, length: float) -> None:
    for index in range(5):
        size = (0.02, length * (1 - 0.09 * (index - 2) ** 2), 0.022)
        m.box(size, paint, (0.027 * (index - 2), 0, 0.003), 0.006, (0, 18, -8))


def tomato(m: Model) -> None:
    if "cut" in m.states:
        for index, at in enumerate(((-0.02, 0.018, 0), (0.022, 0.012, 0.008), (-0.002, -0.02, 0.016))):
            m.disc(
                0.041,
                0.008,
                Paint(texture=skins.tomato_slice(), finish=0.3),
                at,
                (4 * index, 0, 40 * index),
                18,
            )
        return _mould(m, (-0.004, -0.024, 0.0245), 8)
    body = [
        (0, 0),
        (0.024, 0.002),
        (0.043, 0.014),
        (0.054, 0.034),
        (0.054, 0.052),
        (0.045, 0.071),
        (0.028, 0.082),
        (0.012, 0.082),
        (0, 0.077),
    ]
    m.lathe(body, glossy("#e2301f"), sides=16)
    _mould(m, (-0.008, -0.041, 0.072), 45)
    for turn in range(0, 360, 72):
        m.slab(
            [(0, 0), (0.012, -0.006), (0.035, 0), (0.012, 0.006)],
            0.002,
            "#3f8a2c",
            (0, 0, 0.083),
            turn=(0, 2, turn),
        )
    m.rod([(0, 0, 0.08), (0.001, 0, 0.093), (0.007, 0, 0.101)], 0.0035, "#4c8f33", sides=5)


@cache
def _leaf(spread: float, height: float, frill: float) -> shapes.Shape:
    """Cupped round the origin, and frilled at the top."""
    up, across = np.mgrid[0:1:6j, -1:1:13j]
    rise = up * (1 - 0.28 * across**2) * height
    radius = (1 + frill * up**2 * np.sin(across * 11)) * 0.058 + spread * up**3
    ring, turn = radius * np.sin(rise + 0.15), across * 1.05
    z = 0.058 - radius * np.cos(rise + 0.15) + frill * 0.04 * up**3 * np.cos(across * 14)
    outside = shapes.sheet(np.stack([ring * np.sin(turn), -ring * np.cos(turn), z], -1))
    return shapes.joined([outside, outside._replace(normals=-outside.normals, faces=outside.faces[:, ::-1])])


def lettuce(m: Model) -> None:
    paint = Paint(texture=skins.leaf(), finish=0.2)
    if "cut" in m.states:
        for index in range(26):
            x, y = (m.chance.uniform(-0.036, 0.036) for _ in range(2))
            green = m.chance.choice(["#5fb135", "#8fd04c", "#c4e688", "#74c03e"])
            shred = [(-0.036, 0.0, 0.0), (-0.014, 0.01, 0.01), (0.012, -0.004, 0.012), (0.036, 0.008, 0.002)]
            with m.moved((x, y, 0.003 + index * 0.0009), (0, 0, m.chance.uniform(0, 360)), (1, 1, 0.55)):
                m.rod(shred, (0.004, 0.008, 0.004), green, sides=4)
        return
    m.ball(0.1, "#b5dc72", (0, 0, 0.008), lumps=0.06, sides=10)
    for count, spread, height, frill in (
        (3, -0.003, 2.85, 0.04),
        (4, 0.009, 2.3, 0.1),
        (5, 0.021, 1.75, 0.13),
    ):
        for index in range(count):
            m.add(_leaf(spread, height, frill), paint, turn=(0, 0, 360 * index / count + 25 * count))


def onion(m: Model) -> None:
    skin, flesh = _cooked(m, "#8e2c5c", "#a8642a"), _cooked(m, "#f5e6ef", "#e6b566")
    if "cut" in m.states:
        for x, y, z, radius in (
            (-0.02, 0.016, 0, 0.036),
            (0.024, 0.012, 0.005, 0.032),
            (0, -0.022, 0.011, 0.034),
        ):
            for ring in (radius, radius - 0.014):
                m.lathe(
                    [(ring - 0.002, 0), (ring, 0), (ring, 0.008), (ring - 0.003, 0.008)],
                    skin,
                    (x, y, z),
                    sides=16,
                )
                inner = [(ring - 0.003, 0.008), (ring - 0.008, 0.008), (ring - 0.008, 0)]
                m.lathe(inner, flesh, (x, y, z), sides=16)
        return
    bulb = [
        (0, 0),
        (0.022, 0.003),
        (0.042, 0.016),
        (0.052, 0.038),
        (0.049, 0.06),
        (0.035, 0.078),
        (0.016, 0.091),
        (0.007, 0.103),
        (0.004, 0.118),
    ]
    paint = glossy("#ffffff", skins.rayed(mixed(skin, "#d9a878", 0.5), skin, mixed(skin, flesh, 0.55), 34))
    with m.moved((-0.012, 0, 0.003), (0, 18, 0)):
        m.lathe(bulb, paint._replace(finish=0.7), sides=16)
        m.rod([(0, 0, 0.112), (0.004, 0, 0.128)], (0.005, 0.002), mixed(skin, "#d2ac7c", 0.7), sides=5)


def mushroom(m: Model) -> None:
    cap, flesh = _cooked(m, "#b98c62", "#7d4e26"), _cooked(m, "#f3e9d8", "#c4955a")
    if "cut" in m.states:
        top = [
            (0.029 * math.cos(t), 0.026 * math.sin(t)) for t in np.linspace(-0.2, math.pi + 0.2, 10).tolist()
        ]
        for x, y, z, turn in (
            (-0.027, 0.022, 0, 25),
            (0.028, 0.022, 0, -30),
            (-0.022, -0.026, 0.004, 50),
            (0.028, -0.026, 0.002, -10),
        ):
            with m.moved((x, y, z), (0, 0, turn)):
                m.slab(top, 0.007, mixed(cap, CHAR, 0.3))
                m.slab([(px * 0.86, py * 0.8 + 0.001) for px, py in top], 0.008, flesh)
                m.box((0.017, 0.028, 0.0085), flesh, (0, -0.011, 0))
        return
    dome = [(0.038, 0.042), (0.043, 0.048), (0.041, 0.06), (0.032, 0.073), (0.017, 0.081), (0, 0.083)]
    for at, lean, scale in (
        ((-0.012, 0.02, 0), (-14, -8, 0), 1.0),
        ((0.008, -0.052, 0.014), (-62, 0, -32), 0.78),
    ):
        with m.moved(at, lean, scale):
            m.lathe([(0, 0), (0.017, 0.001), (0.018, 0.012), (0.014, 0.046)], flesh, sides=10)
            gills = skins.rayed(mixed(cap, CHAR, 0.6), mixed(cap, CHAR, 0.2), flesh, 40)
            m.lathe([(0.012, 0.046), (0.038, 0.042)], Paint(texture=gills), sides=14)
            m.lathe(
                dome, Paint(texture=skins.rayed(cap, mixed(cap, flesh, 0.55), cap, 14), finish=0.2), sides=14
            )


def cheese(m: Model) -> None:
    paint = Paint(texture=skins.holes())
    if "cut" in m.states:
        for index in range(3):
            m.box(
                (0.085, 0.085, 0.004),
                paint,
                (0.012 * (index - 1), 0, 0.005 * index),
                turn=(0, 0, 24 * index - 20),
            )
        return _mould(m, (0, -0.01, 0.0145))
    corners = [(-0.068, -0.035), (0.062, -0.05), (0.066, -0.015), (0.058, 0.022), (0.04, 0.052)]
    m.slab(corners, 0.055, paint._replace(tile=0.095))
    _mould(m, (0, -0.02, 0.055))


def bun(m: Model) -> None:
    top, side = _cooked(m, "#e9b56c", "#b8621c"), _cooked(m, "#f8e4b8", "#e3ac5c")
    base = [(0, 0), (0.052, 0), (0.061, 0.008), (0.062, 0.019), (0.056, 0.026)]
    lid = [
        (0.054, 0),
        (0.063, 0.005),
        (0.063, 0.016),
        (0.054, 0.033),
        (0.038, 0.045),
        (0.019, 0.051),
        (0, 0.053),
    ]
    apart = "cut" in m.states
    with m.moved((-0.022, -0.015, 0) if apart else (0, 0, 0), scale=0.8 if apart else 1):
        m.lathe(base, mixed(top, side, 0.45))
        m.lathe(
            [(0.056, 0.026), (0, 0.026)], Paint(mixed(side, "#ffffff", 0.2), textures.mottle(0.08, 10, True))
        )
    with m.moved((0.03, 0.02, 0.018) if apart else (0, 0, 0.026), (0, 20 * apart, 0), 0.8 if apart else 1):
        m.lathe(lid, Paint(texture=skins.crust(top, side), finish=0.35))
        _mould(m, (-0.008, -0.036, 0.045), 28)


def patty(m: Model) -> None:
    colour = _cooked(m, "#d4545a", "#7a4526")
    paint = Paint(texture=skins.mince(colour, _cooked(m, "#f2b3ad", "#9c6538"), not _raw(m)), finish=0.15)
    if "cut" in m.states:
        return _strips(m, paint, 0.11)
    edge = [
        (x * (1 + 0.035 * math.sin(i * 2.7)), y * (1 + 0.035 * math.cos(i * 1.9)))
        for i, (x, y, _) in enumerate(circle(0.063, 22))
    ]
    m.slab(edge, 0.026, paint, r=0.009)


def steak(m: Model) -> None:
    fat = _cooked(m, "#f7e6d6", "#c99a5c")
    paint = Paint(texture=skins.beef(_cooked(m, "#b3222e", "#74391e"), fat, not _raw(m)), finish=0.3)
    if "cut" in m.states:
        return _strips(m, paint, 0.1)
    edge = rounded(
        [
            (-0.095, -0.02),
            (-0.05, -0.052),
            (0, -0.03),
            (0.06, -0.07),
            (0.096, -0.01),
            (0.055, 0.062),
            (-0.04, 0.052),
        ]
    )
    m.slab(edge, 0.023, fat, r=0.006)
    m.slab([(x * 0.93, y * 0.88 - 0.004) for x, y in edge], 0.027, paint, r=0.005)


def fish(m: Model) -> None:
    back, belly = _cooked(m, "#46708c", "#a86420"), _cooked(m, "#e6edf0", "#ecc377")
    if "cut" in m.states:
        return _strips(m, Paint(_cooked(m, "#f58f6a", "#e5b574"), textures.boards(8, 1.3), finish=0.3), 0.09)
    body = rounded(
        [
            (-0.112, 0),
            (-0.07, -0.038),
            (-0.01, -0.044),
            (0.07, -0.009),
            (0.08, 0),
            (0.07, 0.009),
            (-0.01, 0.046),
            (-0.07, 0.036),
        ]
    )
    m.slab(body, 0.03, Paint(texture=skins.scales(back, belly, not _raw(m)), finish=0.6), r=0.011)
    fin = Paint(mixed(back, belly, 0.15), textures.boards(16, 0.6))
    m.slab([(0.06, 0), (0.112, -0.038), (0.097, 0), (0.112, 0.038)], 0.005, fin, (0, 0, 0.012))
    m.slab([(-0.045, 0.03), (0.03, 0.02), (0.012, 0.052), (-0.022, 0.06)], 0.004, fin, (0, 0, 0.012))
    m.slab([(-0.02, -0.03), (0.016, -0.054), (0.02, -0.025)], 0.004, fin, (0, 0, 0.012))
    m.disc(0.0085, 0.002, _cooked(m, "#fafafa", "#f0e2c0"), (-0.077, 0.007, 0.029), sides=10)
    m.disc(0.005, 0.003, CHAR, (-0.077, 0.007, 0.029), sides=8)


def potato(m: Model) -> None:
    if "cut" in m.states:
        colour = _cooked(m, "#f6e6a2", "#efb136")
        for index in range(15):
            x, y = m.chance.uniform(-0.018, 0.018), m.chance.uniform(-0.034, 0.034)
            turn = (0, m.chance.uniform(-8, 8), m.chance.uniform(-40, 40) + 25)
            m.box(
                (0.09, 0.011, 0.011),
                mixed(colour, "#a5601a", m.chance.random() * 0.16),
                (x, y, index * 0.002),
                turn=turn,
            )
        return
    skin = _cooked(m, "#d2a258", "#9d6429")
    m.ball(
        (0.134, 0.08, 0.076),
        Paint(texture=skins.freckled(skin, mixed(skin, CHAR, 0.6), 22, 2.6), finish=0.3),
        lumps=0.13,
        sides=16,
    )
    if not _raw(m):
        m.ball((0.085, 0.032, 0.024), _cooked(m, "", "#fbe7a0"), (0, 0, 0.055), lumps=0.2)


def rice(m: Model) -> None:
    bowl = [(0, 0), (0.03, 0), (0.052, 0.016), (0.065, 0.042), (0.062, 0.042), (0.056, 0.026)]
    loose = LOOSE in m.states
    if not loose:
        m.lathe(bowl, glossy("#2f5b94"))
    peak = 0.04 if _raw(m) else 0.078
    mound = [
        (0.06, 0.034),
        (0.05, 0.034 + (peak - 0.034) * 0.55),
        (0.028, 0.034 + (peak - 0.034) * 0.9),
        (0, peak),
    ]
    grains = Paint(texture=skins.grains(_cooked(m, "#e6d5a8", "#ffffff")))
    m.lathe(
        [(0.075, 0), (0.06, 0.02), (0.03, peak / 2 + 0.012), (0, peak / 2 + 0.016)] if loose else mound,
        grains,
        sides=16,
    )


def tortilla(m: Model) -> None:
    colour = _cooked(m, "#f6e9c6", "#ecc57a")
    toasted = _cooked(m, "#efc47c", "#c9731c")
    spots = skins.freckled(colour, toasted, 30, 7 if _raw(m) else 12)
    paint = Paint(texture=spots)
    if "cut" in m.states:
        for index, at in enumerate(circle(0.012, 5)):
            m.slab([(0, 0), (0.068, -0.032), (0.068, 0.032)], 0.004, paint, at, turn=(0, -8, index * 72))
        return _mould(m, (0.058, 0, 0.0115))
    flat = shapes.lathe(((0, 0), (0.083, 0), (0.085, 0.003), (0.08, 0.005), (0.045, 0.005), (0, 0.005)), 24)
    x, y, _ = flat.positions.T
    ripple = (x * x + y * y) * 0.2 * (1 + np.sin(5 * np.arctan2(y, x)))
    m.add(flat._replace(positions=flat.positions + np.outer(ripple, (0, 0, 1))), paint)
    _mould(m, (-0.02, 0.01, 0.006))


def egg(m: Model) -> None:
    white, yolk = _cooked(m, "#f0dfa8", "#ffffff"), _cooked(m, "#f59a12", "#fbb81c")
    if _raw(m) and "cooking" not in m.states:
        turns = np.linspace(0, math.pi, 11).tolist()
        shell = [
            (round(0.033 * math.sin(t) * (1 + 0.16 * math.cos(t)), 5), -0.045 * math.cos(t)) for t in turns
        ]
        m.lathe(shell, Paint("#f3dcc0", finish=0.25), (0, 0, 0.04), (0, 38, 20), sides=16)
        return
    edge = [
        (x * (1 + 0.1 * 0.6 * math.sin(i * 1.57)), y * (1 + 0.1 * 0.7 * math.cos(i * 0.94)))
        for i, (x, y, _) in enumerate(circle(0.053, 20))
    ]
    if not _raw(m):
        m.slab([(x * 1.07, y * 1.07) for x, y in edge], 0.003, _cooked(m, "", "#d59a48"))
    m.slab(edge, 0.007, Paint(white, finish=0.3), r=0.003)
    m.ball((0.044, 0.044, 0.026), glossy(yolk), (0.004, 0.002, -0.002), sides=14)


def _seasoned(food: ModelMaker, m: Model) -> None:
    food(m)
    specks(m)


MODELS: dict[str, ModelMaker] = {
    food.__name__: partial(_seasoned, food)
    for food in (
        tomato,
        lettuce,
        onion,
        mushroom,
        cheese,
        bun,
        patty,
        steak,
        fish,
        potato,
        rice,
        tortilla,
        egg,
    )
}
