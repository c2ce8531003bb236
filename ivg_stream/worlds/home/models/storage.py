"""Shelves, cupboards, drawers, chests and bins."""

from ivg_stream.worlds.engine.render import textures
from ivg_stream.worlds.engine.render.kit import Model, Paint, arc, circle, glossy, metal, wooden
from ivg_stream.worlds.home.catalogue import DRAWER_TRAVEL
from ivg_stream.worlds.home.models.parts import (
    BLACK,
    BRASS,
    CHEERFUL,
    CORNERS,
    FACING,
    OAK,
    PAPER,
    SIDES,
    STEEL,
    WALNUT,
    bar,
    darker,
    flat,
    hollow,
    legs,
    lid,
    paler,
    ring,
    tint,
    vessel,
)
from ivg_stream.worlds.kitchen.models import furniture as kitchen_furniture


def _books(m: Model, left: float, right: float, z: float) -> None:
    while left < right:
        thick, tall = m.chance.uniform(0.035, 0.065), m.chance.uniform(0.19, 0.27)
        m.box((thick - 0.003, 0.19, tall), m.chance.choice(CHEERFUL), (left + thick / 2, -0.02, z))
        m.panel((thick * 0.6, 0.03), "#efe6c8", (left + thick / 2, -0.1165, z + tall * 0.65))
        left += thick


def _carcass(m: Model, paint: Paint, lining: Paint | str, *shelves: float) -> None:
    """Open at the front. Only its back shades the room, which leaves the shelves bright."""
    width, depth, height = m.size
    for way in SIDES:
        m.box((0.025, depth - 0.02, height), paint, (way * (width / 2 - 0.0125), 0.01, 0))
    m.box((width - 0.05, 0.015, height), lining, (0, depth / 2 - 0.008, 0))
    m.box((width - 0.05, depth - 0.03, 0.08), paint, (0, 0.01, 0))
    for z in (*shelves, height):
        m.box((width - 0.05, depth - 0.03, 0.025), paint, (0, 0.01, z - 0.025))
    m.blocks = [
        (0, depth / 2 - 0.02, height / 2, width / 2, 0.02, height / 2),
        (0, 0, 0.04, width / 2, depth / 2, 0.04),
    ]


def bookshelf(m: Model) -> None:
    _carcass(m, WALNUT, wooden("#c9a476"), 0.42, 0.77, 1.12, 1.53)
    for left, right, z in ((-0.61, 0.2, 0.08), (-0.2, 0.55, 0.42), (-0.61, 0.3, 0.77), (-0.61, 0.1, 1.53)):
        _books(m, left, right, z)
    m.include(kitchen_furniture.plant, at=(0.42, -0.02, 1.53), scale=0.75)


def shelf(m: Model) -> None:
    width, depth, height = m.size
    for x, y in CORNERS:
        m.box((0.03, 0.03, height), "#45484e", (x * (width / 2 - 0.015), y * (depth / 2 - 0.015), 0))
    for z in (0.12, 0.62, 1.12, height - 0.01):
        m.box((width - 0.01, depth - 0.01, 0.025), OAK, (0, 0, z - 0.025))
    for x in (-0.45, 0, 0.45):
        m.box((0.38, 0.3, 0.26), Paint("#c9a877", textures.weave(), 0.09), (x, 0, 0.12))
        m.panel((0.1, 0.03), "#4a3622", (x, -0.152, 0.31))
    _books(m, -0.68, 0.1, 0.62)
    m.blocks = [(0, 0, 0.2, width / 2, depth / 2 - 0.05, 0.1)]


def _drawers(m: Model, body: Paint, face: Paint, rows: int, handle: Paint = BRASS) -> None:
    width, depth, height = m.size
    front, floor = -depth / 2, height - 0.19
    legs(m, width, depth, 0.08, body)
    m.box((width - 0.02, depth - 0.02, height - 0.1), body, (0, 0.01, 0.075))
    m.box((width, depth, 0.025), body, (0, 0, height - 0.025))
    m.panel((width - 0.07, 0.15), "#3a2c20", (0, front + 0.018, floor - 0.005))

    def drawer_front(z: float, tall: float) -> None:
        m.box((width - 0.05, 0.018, tall - 0.014), face, (0, front + 0.007, z))
        for x in (-width / 4, width / 4) if width > 0.8 else (0,):
            m.box((0.11, 0.02, 0.016), handle, (x, front - 0.012, z + tall / 2 - 0.01))

    step = (floor - 0.11) / rows
    for row in range(rows):
        drawer_front(0.095 + row * step, step)
    with m.opening(slide=(0, -DRAWER_TRAVEL, 0)):
        drawer_front(floor - 0.015, 0.18)
        hollow(m, (width - 0.07, 0.34, 0.1), "#ead9b8", 0.012, at=(0, front + 0.187, floor - 0.012))


def dresser(m: Model) -> None:
    _drawers(m, OAK, wooden("#e2bc88"), 3, metal("#5a4a3a"))


def sideboard(m: Model) -> None:
    _drawers(m, WALNUT, wooden("#ab774c"), 1)
    m.colour = "#5f7f86"
    for index in range(3):
        kitchen_furniture.front(m, 0.385, 0.54, (index - 1) * 0.385, -m.size[1] / 2 - 0.012, 0.09, 1)


def nightstand(m: Model) -> None:
    _drawers(m, OAK, Paint("#f1ede4"), 1)


def filing_cabinet(m: Model) -> None:
    _drawers(m, Paint("#7d858e", finish=0.3), Paint("#a3abb4", finish=0.3), 2, BLACK)
    for z in (0.31, 0.65):
        m.panel((0.1, 0.05), PAPER, (0, -m.size[1] / 2 - 0.004, z))


def _closet(m: Model, body: Paint, door: str, *shelves: float) -> None:
    width, depth, height = m.size
    _carcass(m, body, "#efe6d4", *shelves)
    front, leaf = 0.02 - depth / 2, width / 2
    for way in SIDES:
        with m.opening((way * leaf, front, 0), (0, 0, way * 105)):
            x = way * leaf / 2
            m.box((leaf - 0.006, 0.02, height - 0.07), door, (x, front - 0.01, 0.065))
            for z, tall in ((0.14, height * 0.36), (0.22 + height * 0.36, height * 0.64 - 0.3)):
                m.panel((leaf - 0.12, tall), darker(door, 0.2), (x, front - 0.0215, z))
                m.panel((leaf - 0.14, tall - 0.02), darker(door, 0.04), (x, front - 0.023, z + 0.01))
            m.box((0.014, 0.03, 0.16), BRASS, (way * 0.032, front - 0.035, 0.98))


def wardrobe(m: Model) -> None:
    _closet(m, OAK, tint(m, "#cfa470"), 0.4, 0.75, 1.15)
    bar(m, [(-0.52, 0, 1.86), (0.52, 0, 1.86)], 0.01, STEEL)
    for index, colour in enumerate(CHEERFUL[:6]):
        m.box((0.04, 0.38, 0.33), paler(colour, 0.2), (index * 0.15 - 0.38, 0.02, 1.5), 0.018, (0, 0, 20))


def cupboard(m: Model) -> None:
    _closet(m, Paint("#8aa69e"), tint(m, "#7f9c94"), 0.45, 0.8, 1.15, 1.55)


def cabinet(m: Model) -> None:
    _closet(m, Paint(darker(m.colour, 0.04)), m.colour, 0.45, 0.8, 1.15)


def toy_chest(m: Model) -> None:
    width, depth, height = m.size
    hollow(m, (width, depth, height - 0.04), m.colour, 0.418, 0.02)
    flat(m, (width - 0.04, depth - 0.04), "#f4efe2", (0, 0, 0.4195))
    m.blocks.append((0, 0, 0.15, width / 2, depth / 2, 0.15))
    star = [
        (x * (0.45 + 0.55 * (i % 2)), y * (0.45 + 0.55 * (i % 2)))
        for i, (x, y, _) in enumerate(circle(0.085, 10))
    ]
    for x, colour in ((-0.21, "red"), (0, "blue"), (0.21, "green")):
        m.slab(star, 0.004, colour, (x, -depth / 2, 0.24), turn=(90, 0, 0))
    with lid(m, depth - 0.08, height - 0.04, 88):
        m.box((width + 0.02, depth + 0.01, 0.04), darker(m.colour, 0.12), (0, 0, height - 0.04), 0.012)


def suitcase(m: Model) -> None:
    width, depth, height = m.size
    hollow(m, (width, depth, 0.19), m.colour, 0.13, 0.018)
    flat(m, (width - 0.036, depth - 0.036), "#d9d2c4", (0, 0, 0.139))
    m.rod(arc(0.07, 0, 180, 5), 0.012, BLACK, (0, -depth / 2, 0.13), FACING, 5)
    for way in SIDES:
        m.box((0.05, 0.012, 0.06), BRASS, (way * 0.22, -depth / 2 - 0.004, 0.13))
        m.ball(0.06, BLACK, (-width / 2, way * 0.17, 0), sides=8)
    with lid(m, depth - 0.2, 0.19, 88):
        m.box((width + 0.01, depth + 0.01, height - 0.19), glossy(m.colour), (0, 0, 0.19), 0.035)
        for way in SIDES:
            m.box((0.05, depth + 0.016, height - 0.188), "#4a3222", (way * 0.22, 0, 0.191), 0.024)


def laundry_basket(m: Model) -> None:
    wicker = Paint(tint(m, "#d9b678"), textures.weave(), 0.12)
    with m.moved(scale=(1, 0.88, 1)):
        vessel(m, [(0.19, 0), (0.228, 0.44), (0.235, 0.54)], wicker, 0.44, "#eee9dc")
        ring(m, 0.232, 0.018, "#f4f0e6", (0, 0, 0.54))
    for way in SIDES:
        m.rod(arc(0.06, 0, 180, 5), 0.01, "#8a6a3c", (way * 0.235, 0, 0.53), (0, 0, 90), 5)


def bin(m: Model) -> None:
    vessel(m, [(0.155, 0), (0.172, 0.5), (0.175, 0.58)], metal(paler(m.colour, 0.3)), 0.5, BLACK)
    m.lathe([(0.176, 0.53), (0.182, 0.585), (0.168, 0.59)], BLACK, sides=16)
    m.lathe([(0.162, 0), (0.163, 0.05), (0.15, 0.05)], BLACK, sides=16)
    m.box((0.1, 0.07, 0.015), BLACK, (0, -0.18, 0.02))
    m.disc(0.172, 0.015, metal(paler(m.colour, 0.3)), (0, 0.18, 0.75), (88, 0, 0))


def recycling_bin(m: Model) -> None:
    width, depth, height = m.size
    hollow(m, (width - 0.03, depth - 0.03, height - 0.02), m.colour, 0.46, 0.012)
    hollow(m, (width, depth, 0.04), darker(m.colour, 0.15), 0.0001, 0.026, (0, 0, height - 0.12))
    arrow = [
        (-0.06, -0.013),
        (0.015, -0.013),
        (0.015, -0.032),
        (0.06, 0),
        (0.015, 0.032),
        (0.015, 0.013),
        (-0.06, 0.013),
    ]
    for turn in (0, 120, 240):
        with m.moved((0, 0.015 - depth / 2, 0.27), FACING), m.moved(turn=(0, 0, turn)):
            m.slab(arrow, 0.003, "#ffffff", (0, -0.056, 0))
