"""Tables, seats and beds."""

from ivg_stream.worlds.engine.render import textures
from ivg_stream.worlds.engine.render.kit import Model, Paint, circle, wooden
from ivg_stream.worlds.home.models.parts import (
    BLACK,
    BRASS,
    CHINA,
    CORNERS,
    OAK,
    SIDES,
    STEEL,
    WALNUT,
    bar,
    cloth,
    darker,
    dot,
    flat,
    legs,
    paler,
    ring,
    stain,
    tint,
)
from ivg_stream.worlds.kitchen.models import furniture as kitchen_furniture

UNITS = "#7f9c94"
"""The colour of the fitted kitchen."""


def worktop(m: Model) -> None:
    m.colour, m.patch = tint(m, UNITS), 0.14
    kitchen_furniture.worktop(m)


def counter(m: Model) -> None:
    worktop(m)
    stain(m, 0.16, (0.1, -0.06, m.size[2]))


def _table(m: Model, wood: Paint, leg: float = 0.032) -> None:
    width, depth, height = m.size
    m.box((width, depth, 0.035), wood, (0, 0, height - 0.035), 0.008)
    m.box((width - 0.1, depth - 0.1, 0.07), wood, (0, 0, height - 0.105))
    legs(m, width, depth, height - 0.035, wood, leg)
    stain(m, 0.16, (0.1, 0.2 - depth / 2, height + 0.001))


def dining_table(m: Model) -> None:
    _table(m, OAK, 0.04)
    flat(m, (m.size[0] - 0.02, 0.26), Paint("#b8554a", textures.weave(), 0.03), (0, 0.14, m.size[2] + 0.0006))


def coffee_table(m: Model) -> None:
    _table(m, WALNUT)
    m.box((m.size[0] - 0.12, m.size[1] - 0.12, 0.018), WALNUT, (0, 0, 0.12))


def hall_table(m: Model) -> None:
    _table(m, WALNUT, 0.024)
    for way in SIDES:
        dot(m, 0.012, BRASS, (way * 0.25, 0.05 - m.size[1] / 2, m.size[2] - 0.07), 0.02)


def desk(m: Model) -> None:
    width, depth, height = m.size
    m.box((width, depth, 0.035), OAK, (0, 0, height - 0.035), 0.006)
    m.box((0.42, depth - 0.06, height - 0.035), "#e9e6de", (width / 2 - 0.23, 0, 0))
    m.box((0.03, depth - 0.06, height - 0.035), "#e9e6de", (0.035 - width / 2, 0, 0))
    m.box((width - 0.1, 0.02, 0.35), "#d9d6ce", (0, depth / 2 - 0.06, 0.37))
    m.colour = "#f4f2ec"
    for z in (0.04, 0.265, 0.49):
        kitchen_furniture.front(m, 0.41, 0.225, width / 2 - 0.23, 0.03 - depth / 2, z, None)
    stain(m, 0.16, (0, -0.1, height))


def tv_stand(m: Model) -> None:
    width, depth, height = m.size
    legs(m, width, depth, 0.12, WALNUT)
    m.box((width, depth - 0.02, height - 0.12), WALNUT, (0, 0.01, 0.12))
    m.panel((0.42, 0.32), "#33241a", (0, 0.018 - depth / 2, 0.16))
    m.box((0.42, 0.02, 0.02), WALNUT, (0, 0.01 - depth / 2, 0.31))
    m.box((0.3, 0.02, 0.05), "#77797e", (0, 0.012 - depth / 2, 0.33))
    m.colour = "#ece6d8"
    for way in SIDES:
        kitchen_furniture.front(m, 0.4, 0.35, way * 0.43, 0.02 - depth / 2, 0.145, None)


def shoe_rack(m: Model) -> None:
    width, depth, height = m.size
    for x, y in CORNERS:
        m.box((0.03, 0.03, height), OAK, (x * (width / 2 - 0.015), y * (depth / 2 - 0.015), 0))
    for z in (0.05, 0.27, height - 0.018):
        for y in (-0.105, 0, 0.105):
            m.box((width - 0.02, 0.09, 0.017), OAK, (0, y, z))
    for x, z, colour in ((-0.22, 0.067, "#8a7a6a"), (0.2, 0.287, "#a9a49a"), (-0.2, 0.287, "#6a7078")):
        for way in SIDES:
            m.box((0.09, 0.26, 0.015), "#e9e3d5", (x + way * 0.055, -0.02, z))
            m.ball((0.095, 0.16, 0.07), colour, (x + way * 0.055, -0.08, z), sides=8)


def ironing_board(m: Model) -> None:
    width, depth, height = m.size
    x, y = width / 2, depth / 2
    edge = [
        (-x, -0.04),
        (-x * 0.8, -y * 0.75),
        (-x * 0.4, -y),
        (x, -y),
        (x, y),
        (-x * 0.4, y),
        (-x * 0.8, y * 0.75),
    ]
    m.slab(
        [*edge, (-x, 0.04)],
        0.03,
        Paint("#9cc4dc", textures.tiles(8, 8, other=0.88), 0.4),
        (0, 0, height - 0.03),
    )
    for way in SIDES:
        bar(m, [(way * 0.4, way * 0.015, 0.015), (-way * 0.3, way * 0.015, height - 0.045)], 0.014, STEEL)
        bar(m, [(way * 0.4, -y, 0.015), (way * 0.4, y, 0.015)], 0.014, STEEL)


def _upholstered(m: Model, seats: int) -> None:
    width, depth, height = m.size
    fabric, soft, span = cloth(darker(m.colour, 0.08)), cloth(paler(m.colour, 0.08)), (width - 0.26) / seats
    m.patch = 0.4
    legs(m, width, depth, 0.1, WALNUT, 0.03)
    m.box((width - 0.04, depth - 0.04, 0.22), fabric, (0, 0.01, 0.1), 0.02)
    m.box((width - 0.04, 0.16, height - 0.2), fabric, (0, depth / 2 - 0.08, 0.12), 0.05)
    for way in SIDES:
        m.box((0.14, depth - 0.04, 0.52), fabric, (way * (width / 2 - 0.07), 0.01, 0.1), 0.055)
    for index in range(seats):
        x = (index - (seats - 1) / 2) * span
        m.box((span - 0.006, depth - 0.2, 0.15), soft, (x, -0.1, 0.31), 0.045)
        m.box((span - 0.01, 0.17, 0.42), soft, (x, depth / 2 - 0.27, 0.44), 0.07, (-12, 0, 0))


def sofa(m: Model) -> None:
    _upholstered(m, 3)


def armchair(m: Model) -> None:
    _upholstered(m, 1)


def bench(m: Model) -> None:
    width, depth, height = m.size
    legs(m, width, depth, height - 0.08, OAK, 0.028)
    m.box((width, depth, 0.04), OAK, (0, 0, height - 0.09))
    m.box((width - 0.02, depth - 0.02, 0.055), cloth("#b9ad98"), (0, 0, height - 0.055), 0.022)


def chair(m: Model) -> None:
    width, depth, height = m.size
    wood = wooden(tint(m, "#b98552"))
    legs(m, width, depth, 0.43, wood, 0.021)
    m.box((width, depth, 0.032), wood, (0, 0, 0.428), 0.012)
    for x in (-0.185, -0.065, 0.065, 0.185):
        m.box((0.034, 0.02, height - 0.48), wood, (x, depth / 2 - 0.04, 0.45))
    m.box((width, 0.028, 0.09), wood, (0, depth / 2 - 0.04, height - 0.09), 0.012)


def office_chair(m: Model) -> None:
    fabric = cloth(paler(m.colour, 0.1))
    for x, y, _ in circle(0.25, 5):
        bar(m, [(0, 0, 0.11), (x, y, 0.065)], 0.017, STEEL)
        m.ball(0.055, BLACK, (x, y, 0), sides=6)
    m.disc(0.026, 0.33, STEEL, (0, 0, 0.1), sides=8)
    m.box((0.47, 0.48, 0.08), fabric, (0, -0.03, 0.42), 0.035)
    m.box((0.43, 0.07, 0.42), fabric, (0, 0.2, 0.58), 0.034, (-6, 0, 0))
    m.box((0.07, 0.02, 0.3), BLACK, (0, 0.24, 0.42))
    for way in SIDES:
        bar(m, [(way * 0.23, 0.08, 0.45), (way * 0.26, 0.08, 0.66), (way * 0.26, -0.15, 0.67)], 0.018, BLACK)


def stool(m: Model) -> None:
    m.disc(0.19, 0.04, wooden(tint(m, "#d2a56e")), (0, 0, 0.46))
    for x, y in CORNERS:
        bar(m, [(x * 0.14, y * 0.14, 0.015), (x * 0.09, y * 0.09, 0.455)], 0.018, OAK)
    ring(m, 0.17, 0.01, OAK, (0, 0, 0.18))


def bed(m: Model) -> None:
    width, depth, height = m.size
    m.patch = 0.45
    legs(m, width, depth, 0.14, WALNUT, 0.04)
    m.box((width, depth, 0.18), WALNUT, (0, 0, 0.14))
    m.box((width, 0.06, height - 0.14), WALNUT, (0, depth / 2 - 0.03, 0.14), 0.02)
    m.box((width - 0.08, depth - 0.1, 0.21), "#f6f4ef", (0, -0.01, 0.32), 0.05)
    duvet = Paint(m.colour, textures.tiles(2, 2, other=0.93), 0.6)
    m.box((width - 0.01, depth - 0.6, 0.26), duvet, (0, -0.295, 0.3), 0.05)
    m.box((width, 0.24, 0.24), cloth(paler(m.colour, 0.75)), (0, 0.36, 0.335), 0.05)
    for way in SIDES:
        m.box((0.58, 0.38, 0.14), "#fbfaf6", (way * 0.34, depth / 2 - 0.27, 0.55), 0.068, (18, 0, 0))


def coat_rack(m: Model) -> None:
    m.lathe(
        [(0.19, 0), (0.19, 0.025), (0.024, 0.06), (0.02, 1.72), (0, 1.75)], WALNUT, (0, 0.03, 0), sides=10
    )
    for x, y, _ in circle(0.17, 6):
        bar(m, [(0, 0.03, 1.52), (x * 0.8, 0.03 + y * 0.8, 1.58), (x, 0.03 + y, 1.68)], 0.012, WALNUT)
    m.box((0.48, 0.24, 0.02), WALNUT, (0, -0.1, 1.08))
    coat = cloth("#55687e")
    m.lathe(
        [(0, 0.72), (0.2, 0.72), (0.18, 1.42), (0.05, 1.55), (0, 1.6)], coat, (0, 0.12, 0), scale=(1, 0.35, 1)
    )
    for way in SIDES:
        m.rod([(way * 0.15, 0.11, 1.42), (way * 0.21, 0.1, 0.95)], 0.045, coat, sides=6)


def pet_bed(m: Model) -> None:
    with m.moved(scale=(1, 0.8, 1)):
        ring(m, 0.235, 0.075, cloth(tint(m, "#9a6f4e")), (0, 0, 0.085))
        m.disc(0.22, 0.06, cloth("#eadfc8"))
    bar(m, [(-0.05, 0, 0.075), (0.05, 0, 0.075)], 0.012, CHINA)
    for x, y in CORNERS:
        m.ball(0.032, CHINA, (x * 0.058, y * 0.012, 0.06), sides=6)
