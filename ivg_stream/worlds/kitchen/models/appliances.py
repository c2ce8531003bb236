"""The stove, oven, fryer, fridge, sink and bin."""

from ivg_stream.worlds.engine.render import textures
from ivg_stream.worlds.engine.render.kit import (
    Model,
    ModelMaker,
    Paint,
    arc,
    circle,
    glossy,
    glowing,
    metal,
)
from ivg_stream.worlds.kitchen.catalogue import DEPTH, WORKTOP
from ivg_stream.worlds.kitchen.models.furniture import TOP, cabinet, timber
from ivg_stream.worlds.kitchen.models.tools import BLACK, LOOSE

STEEL = metal("#c6cace")
IRON = "#1f2023"


def _knob(m: Model, x: float, y: float, z: float, turn: float = 0) -> None:
    with m.moved((x, y, z), (0, turn, 0)):
        m.disc(0.021, 0.02, BLACK, turn=(90, 0, 0), sides=12)
        m.box((0.005, 0.008, 0.02), "#f2f2f2", (0, -0.022, 0))


def _bar(m: Model, half: float, y: float, z: float) -> None:
    m.rod(
        [
            (-half, 0, 0),
            (-half, -0.03, 0),
            (0.012 - half, -0.04, 0),
            (half - 0.012, -0.04, 0),
            (half, -0.03, 0),
            (half, 0, 0),
        ],
        0.009,
        STEEL,
        (0, y, z),
    )


def _lamp(m: Model, x: float, y: float, z: float) -> None:
    m.disc(
        0.012, 0.004, glowing("#ff3b24") if "running" in m.states else "#4a2a28", (x, y, z), (90, 0, 0), 10
    )


def stove(m: Model) -> None:
    width, face = m.size[0], 0.02 - DEPTH / 2
    m.patch = 0.16
    m.box((width - 0.02, DEPTH - 0.1, 0.08), IRON, (0, 0.04, 0))
    m.box((width, DEPTH - 0.02, 0.8), STEEL, (0, 0.01, 0.08))
    m.box((width, DEPTH, 0.02), metal("#b4b8bd"), (0, 0, 0.88))
    m.box((width, 0.03, 0.07), STEEL, (0, DEPTH / 2 - 0.015, WORKTOP))
    for x in (-0.28, -0.14, 0, 0.14, 0.28):
        _knob(m, x, face, 0.82)
    for z in (0.11, 0.44):
        m.box((width - 0.04, 0.016, 0.31), glossy("#34363b"), (0, face - 0.008, z))
        _bar(m, 0.3, face - 0.016, z + 0.25)
    for x, y, size in ((-0.19, -0.07, 0.14), (0.2, -0.03, 0.14), (-0.26, 0.19, 0.075), (0.02, 0.185, 0.075)):
        with m.moved((x, y, WORKTOP)):
            m.lathe([(size * 1.12, 0.001), (0, 0.001)], "#37383c", sides=28)
            m.disc(size * 0.45, 0.012, metal("#b9a67a"), sides=12)
            m.disc(size * 0.36, 0.018, IRON, sides=12)
            for turn in range(0, 360, 90):
                m.rod(
                    [(size * 1.15, 0, 0), (size * 1.1, 0, 0.024), (size * 0.4, 0, 0.024)],
                    0.0055,
                    IRON,
                    turn=(0, 0, turn + 45),
                    sides=4,
                )


def hood(m: Model) -> None:
    width, depth, height = m.size
    m.patch = 0.2
    m.box((width, depth, 0.05), STEEL)
    m.panel(
        (width - 0.12, depth - 0.12),
        Paint("#85898e", textures.tiles(16, 2)),
        (0, depth / 2 - 0.06, -0.002),
        (90, 0, 0),
    )
    with m.moved((0, 0, 0.05), scale=(width, depth, 1)):
        m.lathe([(0.7, 0), (0.28, 0.2)], STEEL, turn=(0, 0, 45), sides=4)
    m.box((0.32, 0.32, height - 0.2), STEEL, (0, 0.07, 0.2))


def oven(m: Model) -> None:
    width, depth, height = m.size
    face, on = -depth / 2, "running" in m.states
    m.shadow, m.patch = "square", 0.2
    lining = glowing("#e08a34") if on else Paint("#7d8086")
    m.box((width, depth, 0.05), STEEL, (0, 0, 0.005))
    m.box((width, depth, 0.085), STEEL, (0, 0, height - 0.085))
    for way in (-1, 1):
        m.box((0.025, depth - 0.004, height - 0.1), STEEL, (way * (width / 2 - 0.013), 0, 0.04))
        m.panel(
            (depth - 0.02, 0.29),
            lining._replace(colour="#b8651f") if on else lining,
            (way * (width / 2 - 0.028), 0, 0.05),
            (0, 0, -90 * way),
        )
        _knob(m, way * 0.2, face, height - 0.043, 70 if on else 0)
    m.box((width - 0.01, 0.02, height - 0.1), STEEL, (0, depth / 2 - 0.012, 0.04))
    m.panel((width - 0.05, 0.29), lining, (0, depth / 2 - 0.026, 0.05))
    m.panel((width - 0.05, depth - 0.03), lining, (0, face + 0.01, 0.057), (-90, 0, 0))
    for index in range(11):
        m.box((0.005, depth - 0.05, 0.005), "#d5d7da", (0.047 * (index - 5), 0, 0.074))
    m.box((0.3, 0.24, 0.008), Paint("#f0d9b0" if on else "#c9ccd0"), (0, -0.08, 0.08))
    m.label(
        "200°" if on else "OFF",
        (0.12, 0.042),
        (0, face - 0.002, height - 0.064),
        ink="#ff7a2e" if on else "#70757c",
        paper="#141416",
        lit=True,
    )
    _lamp(m, 0.115, face, height - 0.043)
    with m.opening((0, face, 0.03), (86, 0, 0)):
        for z, tall in ((0.025, 0.03), (0.3, 0.035)):
            m.box((width - 0.01, 0.016, tall), BLACK, (0, face - 0.008, z))
        for way in (-1, 1):
            m.box((0.045, 0.016, 0.245), BLACK, (way * (width / 2 - 0.0275), face - 0.008, 0.055))
        _bar(m, 0.21, face - 0.014, 0.322)
        with m.sheer(0.1):
            m.panel((width - 0.09, 0.25), glowing("#cfe0ee"), (0, face - 0.008, 0.052))


def fryer(m: Model) -> None:
    width, depth, _ = m.size
    on, face = "running" in m.states, -depth / 2
    m.shadow, m.patch, m.shares = "square", 0.2, frozenset([LOOSE])
    m.box((width, depth, 0.155), STEEL, (0, 0, 0.005))
    for way in (-1, 1):
        m.box((0.022, depth, 0.04), STEEL, (way * (width / 2 - 0.011), 0, 0.16))
    m.box((width - 0.044, 0.022, 0.04), STEEL, (0, face + 0.011, 0.16))
    m.box((width - 0.05, 0.085, 0.13), BLACK, (0, depth / 2 - 0.043, 0.16))
    oil = Paint("#f0b024" if on else "#b8862a", textures.mottle(0.1 if on else 0.02, 8, True), finish=0.5)
    m.panel((width - 0.04, depth - 0.08), oil, (0, face + 0.02, 0.178), (-90, 0, 0))
    wire = metal("#e2e4e7")
    for z in (0.2, 0.222):
        m.rod(
            [
                (x * 0.125, y * 0.13 - 0.03, z)
                for x, y in ((0, -1), (1, -1), (1, 1), (-1, 1), (-1, -1), (0, -1))
            ],
            0.0036,
            wire,
            sides=4,
        )
    for index in range(-4, 5):
        along = index * 0.028
        m.rod(
            [(along, -0.16, 0.222), (along, -0.15, 0.183), (along, 0.09, 0.183), (along, 0.1, 0.222)],
            0.0017,
            wire,
            sides=3,
        )
        m.rod(
            [
                (-0.125, along - 0.03, 0.222),
                (-0.115, along - 0.03, 0.183),
                (0.115, along - 0.03, 0.183),
                (0.125, along - 0.03, 0.222),
            ],
            0.0017,
            wire,
            sides=3,
        )
    m.rod([(0, -0.16, 0.222), (0, -0.23, 0.235)], 0.005, wire, sides=5)
    m.rod([(0, -0.23, 0.235), (0, -0.33, 0.24)], 0.014, glossy("#c23a2e"))
    _knob(m, -0.08, depth / 2 - 0.086, 0.252, 70 if on else 0)
    _lamp(m, 0.08, depth / 2 - 0.086, 0.252)
    if on:
        for x, y, z in (*circle(0.108, 15, 0.175), *circle(0.065, 7, 0.175)):
            m.ball(m.chance.uniform(0.012, 0.022), glossy("#ffe9a0"), (x, y - 0.03, z), sides=6)


def fridge(m: Model) -> None:
    width, depth, height = m.size
    face, enamel = 0.06 - depth / 2, metal("#d3d8dc")
    m.patch = 0.16
    m.box((width, depth - 0.06, 0.62), enamel, (0, 0.03, 0.02))
    m.box((width, depth - 0.06, 0.05), enamel, (0, 0.03, height - 0.05))
    m.box((width - 0.01, 0.2, height - 0.66), "#e6eef2", (0, depth / 2 - 0.101, 0.63))
    m.panel((width - 0.06, height - 0.68), glowing("#dbe8ee"), (0, depth / 2 - 0.205, 0.64))
    m.box((width, 0.06, 0.56), enamel, (0, face - 0.03, 0.06), 0.018)
    _bar(m, 0.22, face - 0.06, 0.54)
    for way in (-1, 1):
        m.box((0.03, depth - 0.06, height - 0.69), enamel, (way * (width / 2 - 0.015), 0.03, 0.64))
    m.blocks = [
        (0, 0.03, 0.32, width / 2, depth / 2 - 0.03, 0.32),
        (0, 0.24, height / 2, width / 2, 0.09, height / 2),
    ]
    with m.moved(scale=(1, 1, 1.001)):
        for z in (0.665, 0.925, 1.205, 1.49):
            m.box((width - 0.06, 0.38, 0.012), glowing("#c4dae2"), (0, -0.065, z))
    for x, colour in ((-0.22, "#fafafa"), (-0.11, "#f0a030"), (0.2, "#4f9a5a")):
        m.lathe(
            [(0.04, 0), (0.04, 0.13), (0.016, 0.19), (0.016, 0.22), (0, 0.22)],
            glossy(colour),
            (x, -0.05, 1.503),
            sides=10,
        )
    with m.opening((width / 2, face, 0), (0, 0, 112)):
        m.box((width, 0.06, height - 0.635), enamel, (0, face - 0.03, 0.635), 0.018)
        m.rod(
            [(0, 0, 0), (0, -0.04, 0.02), (0, -0.04, 0.48), (0, 0, 0.5)],
            0.011,
            STEEL,
            (0.06 - width / 2, face - 0.06, 0.8),
        )
        m.box(
            (0.15, 0.004, 0.19),
            Paint("#fff7d0", textures.tiles(1, 8)),
            (0.08, face - 0.062, 1.25),
            turn=(0, 5, 0),
        )
        m.box((0.17, 0.008, 0.25), BLACK, (-0.12, face - 0.062, 1.03))
        m.box((0.13, 0.008, 0.14), "#5b6068", (-0.12, face - 0.065, 1.05))
        m.label("4°C", (0.09, 0.04), (-0.12, face - 0.068, 1.215), ink="#8fd4ff", paper="#15171a", lit=True)
        for x, z, colour in ((0.09, 1.43, "red"), (-0.1, 1.52, "blue"), (0.22, 1.15, "green")):
            m.disc(0.018, 0.012, glossy(colour), (x, face - 0.06, z), (90, 0, 0), 10)


def sink(m: Model) -> None:
    width, z = m.size[0], WORKTOP - TOP
    cabinet(m, width, height=0.73)
    m.panel((width, 0.14), m.colour, (0, 0.039 - DEPTH / 2, 0.72))
    for way in (-1, 1):
        m.box(((width - 0.5) / 2, DEPTH, TOP), timber(), (way * (width + 0.5) / 4, 0, z))
        m.box((0.5, 0.12, TOP), timber(), (0, way * 0.25, z))
        m.box((0.022, 0.4, 0.15), STEEL, (way * 0.245, 0, 0.755))
        m.box((0.5, 0.022, 0.15), STEEL, (0, way * 0.19, 0.755))
        m.disc(0.02, 0.04, STEEL, (way * 0.1, 0.245, WORKTOP), sides=10)
        m.ball(0.022, "red" if way < 0 else "blue", (way * 0.1, 0.245, WORKTOP + 0.03), sides=8)
    m.box((0.5, 0.38, 0.02), metal("#b4b9bf"), (0, 0, 0.74))
    m.disc(0.038, 0.003, metal("#e6e8ea"), (0, 0.04, 0.76))
    m.disc(0.025, 0.004, IRON, (0, 0.04, 0.76))
    m.rod(
        [(0.085, 0, -0.2), *arc(0.085, 0, 190)],
        0.013,
        metal("#e0e3e6"),
        (-0.03, 0.165, WORKTOP + 0.2),
        (0, 0, 70),
    )
    if "running" in m.states:
        with m.sheer(0.6):
            m.disc(0.008, 0.32, glowing("#cfe8f7"), (-0.058, 0.086, 0.76), sides=8)


def bin_(m: Model) -> None:
    m.lathe([(0.165, 0), (0.168, 0.04), (0.16, 0.04)], BLACK, sides=24)
    m.lathe([(0.158, 0.04), (0.175, 0.55)], metal("#b3b9bf"), sides=24)
    m.lathe(
        [(0.178, 0.51), (0.183, 0.555), (0.17, 0.562), (0.163, 0.54), (0.15, 0.3), (0, 0.3)], BLACK, sides=24
    )
    m.box((0.1, 0.07, 0.015), BLACK, (0, -0.18, 0.02))
    m.label("TRASH", (0.2, 0.07), (0, 0, 0.38), ink="#ffffff", paper="#2f7a48", curve=0.175)
    for x, y in ((-0.05, 0.05), (0.06, 0.06), (0.01, -0.04)):
        m.ball(0.11, "#e4e0d6", (x, y, 0.39), lumps=0.25, sides=7)
    with m.moved((0, 0.17, 0.56), (-80, 0, 0)):
        m.lathe(
            [(0, 0), (0.175, 0), (0.172, 0.012), (0.1, 0.025), (0, 0.028)],
            metal("#b3b9bf"),
            (0, -0.175, 0),
            sides=24,
        )


MODELS: dict[str, ModelMaker] = {
    "bin": bin_,
    **{part.__name__: part for part in (stove, hood, oven, fryer, fridge, sink)},
}
