"""Cabinets, shelves and ornaments."""

from functools import cache
from random import Random

from PIL.ImageDraw import ImageDraw

from ivg_stream.worlds.engine.colours import mixed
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
    wooden,
)
from ivg_stream.worlds.engine.render.textures import Texture
from ivg_stream.worlds.kitchen.catalogue import DEPTH, WORKTOP

TOP = 0.04
BRASS = metal("#d3b676")


def timber() -> Paint:
    return Paint("#cf9c63", textures.boards(16, 0.9), 1.0)


def front(m: Model, width: float, height: float, x: float, y: float, z: float, handle: float | None) -> None:
    """A panelled door with its handle on one side, or with None a drawer."""
    patch, m.patch = m.patch, 0.22
    m.box((width - 0.008, 0.016, height - 0.008), m.colour, (x, y - 0.008, z + 0.004))
    if handle is None:
        m.rod(
            [(-0.05, 0, 0), (-0.045, -0.024, 0), (0.045, -0.024, 0), (0.05, 0, 0)],
            0.0055,
            BRASS,
            (x, y - 0.016, z + height / 2),
            sides=5,
        )
    elif width > 0.16:
        m.panel((width - 0.1, height - 0.11), mixed(m.colour, "#000000", 0.2), (x, y - 0.0175, z + 0.055))
        m.panel((width - 0.112, height - 0.124), mixed(m.colour, "#000000", 0.05), (x, y - 0.019, z + 0.06))
        at = (
            x + handle * (width / 2 - 0.03),
            y - 0.016,
            z + (height - 0.12 if z < 0.5 and height > 0.3 and y < -0.2 else 0.12),
        )
        m.rod(
            [(0, 0, -0.05), (0, -0.024, -0.045), (0, -0.024, 0.045), (0, 0, 0.05)], 0.0055, BRASS, at, sides=5
        )
    m.patch = patch


def _doors(m: Model, width: float, height: float, y: float, z: float) -> list[tuple[float, float]]:
    count = max(1, round(width / 0.44))
    spans = [((index + 0.5) * width / count - width / 2, width / count) for index in range(count)]
    for index, (x, span) in enumerate(spans):
        front(m, span, height, x, y, z, -1 if index % 2 else 1)
    return spans


def cabinet(
    m: Model, width: float, depth: float = DEPTH, height: float = WORKTOP - TOP, doors: bool = True
) -> None:
    """The unit beneath a worktop. Only its fronts show, so the rest is left coarse."""
    patch, m.patch = m.patch, 0.4
    m.box((width, depth - 0.11, 0.1), mixed(m.colour, "#000000", 0.6), (0, 0.055, 0))
    m.box((width, depth - 0.04, height - 0.1), mixed(m.colour, "#000000", 0.22), (0, 0.02, 0.1))
    m.patch = patch
    if doors and width > 0.08:
        for x, span in _doors(m, width, 0.59, 0.04 - depth / 2, 0.1):
            if span > 0.16:
                front(m, span, 0.165, x, 0.04 - depth / 2, 0.69, None)


def worktop(m: Model) -> None:
    width, depth, _ = m.size
    cabinet(m, width, depth, doors="_plain" not in m.states)
    m.box((width, depth, TOP), timber(), (0, 0, WORKTOP - TOP))


def _mat(m: Model, width: float, depth: float, colour: str, y: float) -> None:
    m.patch = 0.2
    m.panel(
        (width, depth),
        Paint(colour, textures.mottle(0.035, 16), 0.3),
        (0, y - depth / 2, WORKTOP + 0.0006),
        (-90, 0, 0),
    )


def counter(m: Model) -> None:
    worktop(m)
    _mat(m, 0.5, 0.4, "#5c7080", -0.09)


def side_counter(m: Model) -> None:
    worktop(m)
    _mat(m, 0.56, 0.56, "#d9dad6", -0.01)


def island(m: Model) -> None:
    width, depth, _ = m.size
    for turn in (0, 180):
        with m.moved(turn=(0, 0, turn)), m.moved((0, -depth / 4, 0)):
            cabinet(m, width - 0.06, depth / 2)
    m.blocks.append((0, 0, 0.48, width / 2 - 0.03, depth / 2 - 0.04, 0.38))
    m.box((width, depth, TOP), Paint("#f1f0ec", textures.mottle(0.04, 4), 0.9), (0, 0, WORKTOP - TOP), 0.008)
    m.panel(
        (width - 0.1, 0.3), Paint("#b8554a", textures.weave(), 0.03), (0, -0.15, WORKTOP + 0.001), (-90, 0, 0)
    )
    m.include(plant, at=(0, 0, WORKTOP), scale=0.8)


def serving_hatch(m: Model) -> None:
    width, depth, height = m.size
    cabinet(m, width, depth, height - TOP)
    m.box((width, depth, TOP), metal("#cdd1d5"), (0, 0, height - TOP), 0.008)
    y = depth / 2 - 0.02
    m.panel((width, 0.75), glowing(texture=_dining_room()), (0, y + 0.005, height))
    for way in (-1, 1):
        m.box((0.05, 0.04, 0.75), wooden("#8d5a34"), (way * (width / 2 - 0.025), y, height))
    m.box((width, 0.04, 0.15), wooden("#8d5a34"), (0, y, height + 0.75))
    m.label("SERVICE", (0.44, 0.1), (0, y - 0.022, height + 0.775), ink="#f6e9c8", paper="#3a2a20")
    with m.moved((0.3, -0.04, height)):
        m.disc(0.045, 0.012, "#26262a")
        m.lathe(
            [(0.04, 0.012), (0.037, 0.03), (0.024, 0.046), (0.004, 0.052), (0.004, 0.064), (0, 0.066)], BRASS
        )


@cache
def _dining_room() -> Texture:
    def draw(pen: ImageDraw, chance: Random) -> None:
        pen.rectangle((0, 150, 256, 256), "#7d5236")
        pen.rectangle((0, 120, 256, 150), "#a9764c")
        for x, y, size in ((60, 160, 0.7), (196, 162, 0.7), (128, 205, 1.1)):
            pen.line([(x, 0), (x, 50 / size)], "#3a2a20", 2)
            pen.circle((x, 50 / size + 12), 24, (255, 236, 170, 70))
            pen.pieslice((x - 15, 50 / size - 3, x + 15, 50 / size + 27), 180, 360, "#fff2c4")
            for way in (-1, 1):
                pen.rounded_rectangle(
                    (x + way * 46 * size - 9, y - 26 * size, x + way * 46 * size + 9, y + 40 * size),
                    4,
                    "#4a2e1e",
                )
            pen.rectangle((x - 38 * size, y, x + 38 * size, y + 26 * size), "#e4dccd")
            pen.ellipse((x - 38 * size, y - 11 * size, x + 38 * size, y + 11 * size), "#fbf6ea")

    return textures.drawn("#d9b382", draw)


def cupboard(m: Model) -> None:
    width, depth, height = m.size
    m.colour, m.patch = mixed(m.colour, "#f6f3ea", 0.82), 0.2
    m.box((width, depth - 0.02, height), mixed(m.colour, "#000000", 0.1), (0, 0.01, 0))
    _doors(m, width, height, 0.02 - depth / 2, 0)


def shelf(m: Model) -> None:
    width, depth, _ = m.size
    count = max(1, int(width / 0.15))
    for level, z in enumerate((0, 0.34)):
        m.box((width, depth, 0.025), wooden("#c08d58"), (0, 0, z))
        for index in range(count):
            colour = m.chance.choice(["#e9e3d5", "#c8654e", "#5f8aa0", "#e0b655", "#7f9f7a"])
            with m.moved(((index + 0.5) * width / count - width / 2, 0, z + 0.025)):
                if (index + level + count) % 2:
                    tall = m.chance.choice([0.11, 0.16])
                    m.disc(0.046, tall, glossy(colour), sides=12)
                    m.disc(0.048, 0.018, "#b88a56", (0, 0, tall), sides=12)
                else:
                    m.lathe(
                        [(0.03, 0), (0.04, 0.02), (0.042, 0.09), (0.036, 0.09), (0, 0.02)],
                        glossy(colour),
                        sides=12,
                    )
                    m.rod(arc(0.025, -90, 90, 4), 0.006, colour, (0.04, 0, 0.05), sides=4)


def utensils(m: Model) -> None:
    m.lathe([(0, 0), (0.06, 0), (0.065, 0.15), (0.058, 0.15), (0, 0.05)], glossy("#e8e2d4"), sides=14)
    for index in range(4):
        with m.moved(turn=(0, 13, index * 90 + 20)):
            paint = wooden() if index % 2 else metal()
            m.rod([(0, 0, 0.04), (0, 0, 0.27)], 0.006, paint, sides=5)
            m.ball((0.014, 0.052, 0.075), paint, (0, 0, 0.25), sides=8)


def rail(m: Model) -> None:
    m.rod(
        [(-0.25, 0.02, 0.3), (-0.25, -0.01, 0.3), (0.25, -0.01, 0.3), (0.25, 0.02, 0.3)],
        0.006,
        BRASS,
        sides=5,
    )
    for x, paint, head in ((-0.17, wooden(), 0.05), (-0.07, metal(), 0.075), (0.03, Paint("#2c2c30"), 0.055)):
        m.rod([(x, -0.01, 0.3), (x, -0.01, 0.1)], 0.006, paint, sides=5)
        m.ball((head, 0.02, 0.08), paint, (x, -0.01, 0.04), sides=8)
    m.box((0.12, 0.02, 0.27), Paint("#d9695a", textures.tiles(4, 8, other=0.8)), (0.16, -0.01, 0.04), 0.008)


def plant(m: Model) -> None:
    m.lathe(
        [(0, 0), (0.055, 0), (0.075, 0.11), (0.081, 0.11), (0.081, 0.13), (0.07, 0.13)], "#c46f48", sides=14
    )
    m.disc(0.071, 0.01, "#43301f", (0, 0, 0.115), sides=12)
    for ring, (count, lean) in enumerate(((7, 52), (5, 28), (3, 9))):
        for index in range(count):
            with m.moved((0, 0, 0.11), (0, lean, index * 360 / count + ring * 30)):
                green = m.chance.choice(["#3f7f43", "#549a4e", "#2f6b3c"])
                m.ball((0.008, 0.055, 0.17 + 0.035 * ring), Paint(green, finish=0.4), sides=6)


def kettle(m: Model) -> None:
    enamel = glossy("#c9473c")
    m.lathe([(0, 0), (0.085, 0), (0.09, 0.02), (0.08, 0.09), (0.05, 0.135), (0, 0.145)], enamel, sides=16)
    m.rod([(-0.07, 0, 0.06), (-0.11, 0, 0.1), (-0.13, 0, 0.135)], (0.02, 0.01), enamel)
    m.rod(arc(0.065, -10, 190), 0.008, "#242427", (0, 0, 0.135), sides=6)
    m.ball(0.024, "#242427", (0, 0, 0.142), sides=8)


def clock(m: Model) -> None:
    with m.moved((0, 0.02, 0.15), (90, 0, 0)):
        m.disc(0.15, 0.03, "#33363b", sides=24)
        m.disc(0.135, 0.033, "#fbf9f2", sides=24)
        for at in circle(0.115, 12, 0.033):
            m.disc(0.006, 0.003, "#33363b", at, sides=5)
        m.rod([(-0.055, 0.04, 0.037), (0, 0, 0.037), (0.085, 0.055, 0.037)], 0.005, "#33363b", sides=4)


MODELS: dict[str, ModelMaker] = {
    "pass": serving_hatch,
    **{
        part.__name__: part
        for part in (
            worktop,
            counter,
            side_counter,
            island,
            cupboard,
            shelf,
            utensils,
            rail,
            plant,
            kettle,
            clock,
        )
    },
}
