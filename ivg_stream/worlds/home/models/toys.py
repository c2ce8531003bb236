"""Toys, and the kits that are put together."""

from ivg_stream.worlds.engine.render import textures
from ivg_stream.worlds.engine.render.kit import Model, Paint, arc, glossy, metal, wooden
from ivg_stream.worlds.home.models.parts import (
    ALONG,
    BLACK,
    CORNERS,
    OAK,
    SIDES,
    STEEL,
    darker,
    dot,
    hollow,
    paler,
    tint,
    writing,
)


def teddy(m: Model) -> None:
    colour = tint(m, "#b9814a")
    fur, pad = Paint(colour, textures.mottle(0.08, 16)), paler(colour, 0.6)
    m.ball((0.12, 0.1, 0.145), fur, (0, 0.015, 0), sides=10)
    m.ball((0.11, 0.098, 0.1), fur, (0, 0.008, 0.13), sides=10)
    m.ball((0.048, 0.04, 0.038), pad, (0, -0.038, 0.148), sides=8)
    m.ball(0.015, BLACK, (0, -0.057, 0.166), sides=5)
    for way in SIDES:
        m.ball((0.042, 0.022, 0.042), fur, (way * 0.043, 0.01, 0.207), sides=8)
        m.ball(0.012, BLACK, (way * 0.021, -0.036, 0.186), sides=5)
        m.rod([(way * 0.048, 0.01, 0.112), (way * 0.074, -0.02, 0.075)], 0.019, fur, sides=6)
        m.rod([(way * 0.03, 0, 0.025), (way * 0.056, -0.05, 0.025)], 0.024, fur, sides=6)
        dot(m, 0.014, pad, (way * 0.06, -0.07, 0.026), sides=6)


def ball(m: Model) -> None:
    section = [(round(x, 6), z + 0.08) for x, _, z in arc(0.08, -90, 90)]
    for index in range(6):
        paint = glossy("#ffffff" if index % 3 == 2 else darker(tint(m, "#d9402e"), 0.12 * (index % 3)))
        m.lathe(section, paint, turn=(0, 0, index * 60), sides=3, arc=60)


def _wheels(m: Model, xs: tuple[float, ...], y: float, radius: float) -> None:
    for x in xs:
        dot(m, radius, BLACK, (x, y, radius), 2 * y)
        dot(m, radius * 0.45, STEEL, (x, y, radius), 2 * y + 0.002, 6)


def toy_car(m: Model) -> None:
    paint = glossy(tint(m, "#d9402e"))
    m.box((0.17, 0.076, 0.03), paint, (0, 0, 0.012), 0.011)
    m.box((0.082, 0.066, 0.03), glossy("#b9dcec"), (0.012, 0, 0.036), 0.008)
    m.box((0.076, 0.066, 0.008), paint, (0.012, 0, 0.062), 0.003)
    m.box((0.008, 0.068, 0.026), paint, (0.012, 0, 0.038))
    _wheels(m, (-0.052, 0.052), 0.044, 0.018)


def seat(m: Model) -> None:
    m.shadow = "square"
    m.box(m.size, wooden(tint(m, "#d2a56e")), r=0.015)
    for x, y in CORNERS:
        m.disc(0.03, 0.002, STEEL, (x * 0.085, y * 0.085, 0.04), sides=10)
        m.disc(0.018, 0.003, BLACK, (x * 0.085, y * 0.085, 0.04), sides=10)


def leg(m: Model) -> None:
    turned = [(0.025, 0), (0.025, 0.05), (0.017, 0.06), (0.025, 0.08), (0.016, 0.25), (0, 0.26)]
    m.lathe(turned, wooden(tint(m, "#d2a56e")), sides=10)


def train(m: Model) -> None:
    paint = glossy(tint(m, "#2f6f4a"))
    m.shadow = ""
    for index in range(12):
        m.box((0.02, 0.1, 0.005), OAK, (index * 0.052 - 0.286, 0, 0))
    for way in SIDES:
        m.box((0.6, 0.007, 0.005), metal("#7d8288"), (0, way * 0.032, 0.005))
    with m.moved((-0.22, 0, 0.01)):
        m.box((0.15, 0.06, 0.014), "red", (0, 0, 0.016))
        m.disc(0.026, 0.09, paint, (-0.07, 0, 0.054), ALONG, 10)
        m.box((0.055, 0.062, 0.075), paint, (0.045, 0, 0.03))
        m.box((0.03, 0.064, 0.026), "#dcecf4", (0.045, 0, 0.07))
        m.box((0.068, 0.07, 0.008), BLACK, (0.045, 0, 0.105))
        m.lathe([(0.009, 0.075), (0.016, 0.115), (0, 0.115)], BLACK, (-0.048, 0, 0), sides=8)
        _wheels(m, (-0.05, -0.005, 0.045), 0.036, 0.018)


def wagon(m: Model) -> None:
    hollow(m, (0.12, 0.062, 0.06), glossy(tint(m, "#c9963c")), 0.04, 0.005, (0, 0, 0.02))
    m.box((0.14, 0.012, 0.008), BLACK, (0, 0, 0.018))
    _wheels(m, (-0.038, 0.038), 0.034, 0.013)
    if m.text:
        writing(m, (0.108, 0.05), (0, -0.037, 0.026))
