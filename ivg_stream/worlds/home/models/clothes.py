"""Clothes, linen and shoes."""

import numpy as np

from ivg_stream.worlds.engine.render import shapes, textures
from ivg_stream.worlds.engine.render.kit import (
    Model,
    Paint,
)
from ivg_stream.worlds.engine.space import Point
from ivg_stream.worlds.home.models.parts import (
    BRASS,
    SIDES,
    bar,
    cloth,
    darker,
    flat,
    paler,
    ring,
    stain,
    tint,
)


def shirt(m: Model) -> None:
    colour = tint(m, "#a9c9e6")
    m.shadow = "square"
    m.box((0.19, 0.24, 0.03), cloth(colour), r=0.012)
    for way in SIDES:
        m.box(
            (0.06, 0.09, 0.022), cloth(darker(colour, 0.08)), (way * 0.098, 0.06, 0), 0.01, (0, 0, way * 28)
        )
        m.box((0.055, 0.028, 0.014), paler(colour, 0.55), (way * 0.026, 0.082, 0.03), turn=(0, 0, way * 42))
    m.disc(0.026, 0.002, darker(colour, 0.4), (0, 0.096, 0.03), sides=8)
    flat(m, (0.04, 0.04), darker(colour, 0.18), (0.052, 0.015, 0.031))
    flat(m, (0.018, 0.18), darker(colour, 0.12), (0, -0.025, 0.031))
    for y in (-0.09, -0.045, 0, 0.045):
        m.disc(0.005, 0.003, "#ffffff", (0, y, 0.03), sides=6)
    stain(m, 0.042, (-0.03, -0.04, 0.033))


def trousers(m: Model) -> None:
    colour = tint(m, "#3f5f8e")
    m.box((0.19, 0.1, 0.04), cloth(colour), (0, 0.09, 0), 0.012)
    m.box((0.194, 0.018, 0.042), "#5a3822", (0, 0.124, 0))
    m.box((0.026, 0.022, 0.044), BRASS, (0, 0.124, 0))
    for way in SIDES:
        with m.moved((way * 0.05, 0.07, 0), (0, 0, way * 6)):
            m.box((0.088, 0.21, 0.036), cloth(colour), (0, -0.1, 0), 0.012)
            m.box((0.092, 0.022, 0.039), paler(colour), (0, -0.197, 0))


def socks(m: Model) -> None:
    colour = tint(m, "#d9d4c8")
    m.shadow = ""
    for x in (-0.02, 0.05):
        with m.moved((x, 0, 0.014), scale=(1, 1, 0.55)):
            m.rod([(0, 0.065, 0), (0, -0.02, 0), (-0.008, -0.042, 0), (-0.04, -0.066, 0)], 0.023, colour)
        for y in (0.052, 0.074):
            m.box((0.048, 0.012, 0.028), darker(colour, 0.4) if y < 0.06 else "#ffffff", (x, y, 0))


def _folded(m: Model, paint: Paint, layers: int) -> None:
    width, depth, height = m.size
    m.shadow = "square"
    for index in range(layers):
        m.box((width, depth - index * 0.006, height / layers), paint, (0, 0, index * height / layers), 0.018)


def towel(m: Model) -> None:
    colour = tint(m, "#8fc4cc")
    _folded(m, Paint(colour, textures.mottle(0.07, 16), 0.12), 3)
    for x in (0.06, 0.085):
        m.box((0.012, m.size[1] + 0.001, m.size[2] + 0.001), paler(colour, 0.75), (x, 0, 0), 0.005)
    stain(m, 0.055, (-0.03, -0.01, m.size[2] + 0.001))


def blanket(m: Model) -> None:
    _folded(m, Paint(tint(m, "#b8554a"), textures.tiles(4, 4, other=0.65), 0.2), 2)


def scarf(m: Model) -> None:
    colour = tint(m, "#c9473c")
    knit = Paint(colour, textures.weave(), 0.04)
    ring(m, 0.048, 0.023, knit, (-0.05, 0.005, 0.024))
    for turn in (-20, 12):
        with m.moved((-0.02, 0, 0.012 + turn / 2000), (0, 0, turn)):
            m.box((0.125, 0.052, 0.018), knit, (0.06, 0, 0), 0.007)
            for y in (-0.02, -0.007, 0.007, 0.02):
                m.box((0.025, 0.006, 0.008), paler(colour, 0.7), (0.133, y, 0.004))


def hat(m: Model) -> None:
    felt = cloth(tint(m, "#c9a86e"))
    m.lathe(
        [(0, 0), (0.125, 0.008), (0.124, 0.014), (0.074, 0.014), (0.066, 0.1), (0.045, 0.118), (0, 0.108)],
        felt,
    )
    m.lathe([(0.0755, 0.014), (0.073, 0.042)], "#33282a")


def _footwear(m: Model, colour: str, sole: str, shaft: float) -> None:
    for way in SIDES:
        with m.moved((way * 0.056, 0, 0), (0, 0, way * 5)):
            m.box((0.096, 0.26, 0.022), sole, r=0.01)
            m.rod([(0, -0.085, 0.036), (0, 0.075, 0.046)], (0.036, 0.044), Paint(colour, finish=0.4))
            m.lathe([(0.044, 0.04), (0.042, shaft), (0.035, shaft)], colour, (0, 0.072, 0), sides=10)
            m.lathe([(0.035, shaft), (0, shaft - 0.004)], "#26201c", (0, 0.072, 0), sides=10)
            for y in (-0.045, -0.02, 0.005):
                m.box((0.042, 0.007, 0.006), "#f4f0e6", (0, y, 0.08 + y / 9))


def shoes(m: Model) -> None:
    _footwear(m, tint(m, "#44608e"), "#f4f2ec", 0.1)


def boots(m: Model) -> None:
    _footwear(m, tint(m, "#7a4e2c"), "#2a2420", 0.27)


def gloves(m: Model) -> None:
    colour = tint(m, "#8a5c3a")
    m.shadow = ""
    for way in SIDES:
        with m.moved((way * 0.056, 0, 0), (0, 0, -way * 8)):
            m.box((0.074, 0.09, 0.025), colour, (0, -0.02, 0), 0.011)
            m.box((0.07, 0.035, 0.028), paler(colour), (0, -0.078, 0), 0.008)
            for x, length in ((-0.028, 0.07), (-0.0095, 0.088), (0.0095, 0.088), (0.028, 0.07)):
                bar(m, [(x, 0.015, 0.012), (x * 1.2, length, 0.012)], 0.009, colour)
            bar(m, [(-way * 0.03, -0.03, 0.012), (-way * 0.052, 0.012, 0.012)], 0.01, colour)


def _stuffed(m: Model, size: Point, paint: Paint) -> None:
    """Lying flat: plump in the middle, with pointed corners."""
    y, x = np.sin(np.mgrid[-1:1:7j, -1:1:7j] * np.pi / 2)
    plump = ((1 - x * x) * (1 - y * y)).clip(0) ** 0.4
    top = shapes.sheet(np.stack([x * (0.9 + 0.1 * y * y), y * (0.9 + 0.1 * x * x), plump], -1) * size / 2)
    for turn in (0, 180):
        m.add(top, paint, (0, 0, size[2] / 2), (0, turn, 0))


def cushion(m: Model) -> None:
    colour = tint(m, "#e0b655")
    with m.moved((0, 0.06, 0.15), (75, 0, 0)):
        _stuffed(m, (0.36, 0.34, 0.13), cloth(colour))
        m.disc(0.014, 0.004, darker(colour), (0, 0, 0.13), sides=8)


def pillow(m: Model) -> None:
    _stuffed(m, m.size, Paint(m.colour, textures.boards(16, 0.85)))
