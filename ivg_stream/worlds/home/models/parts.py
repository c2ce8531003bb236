"""Paints and parts that many of the home's models share."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache
from random import Random

from PIL.ImageDraw import ImageDraw

from ivg_stream.worlds.engine.colours import mixed
from ivg_stream.worlds.engine.render import textures
from ivg_stream.worlds.engine.render.kit import (
    ORIGIN,
    Model,
    Paint,
    Spout,
    circle,
    glossy,
    glowing,
    metal,
    wooden,
)
from ivg_stream.worlds.engine.render.textures import Texture
from ivg_stream.worlds.engine.space import Point, Spot

BLACK = Paint("#232326", finish=0.4)
STEEL = metal("#c6cace")
BRASS = metal("#d3b676")
CHINA = Paint("#fbfbf9", finish=0.35)
OAK = wooden("#d2a56e")
WALNUT = wooden("#96643e")
WATER = "#7cc4ea"
PAPER = "#f8f5ec"
STUFFS = {
    "water": (WATER, False), "milk": ("#fbf7ee", False), "juice": ("#f5a623", False), "broth": ("#c9a45a", False),
    "oil": ("#d9c24a", False), "flour": ("#f6efdf", True), "sugar": ("#ffffff", True), "oats": ("#d9c090", True),
    "cocoa": ("#6a4028", True), "raisins": ("#3c2230", True), "coffee": ("#3a2416", True), "salt": ("#ffffff", True),
    "meal": ("#e8dcc0", True), "bran": ("#b98f58", True),
}  # fmt: skip
"""Each one's colour, and whether it is in grains."""
CHEERFUL = ("#c8654e", "#5f8aa0", "#e0b655", "#7f9f7a", "#44506e", "#e9e3d5", "#9c5a72")
FACING = (90, 0, 0)
"""Turns a part's top to the front."""
ALONG = (0, 90, 0)
"""Turns a part's top to the right."""
GAP = 0.03
"""Taken off the width of a box, so that a row of them does not look like one."""
SIDES = (-1.0, 1.0)
CORNERS = ((-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0))


def tint(m: Model, natural: str) -> str:
    """The thing's own colour, if it has one."""
    return natural if m.colour == "white" else m.colour


def darker(colour: str, share: float = 0.25) -> str:
    return mixed(colour, "#000000", share)


def paler(colour: str, share: float = 0.4) -> str:
    return mixed(colour, "#ffffff", share)


def cloth(colour: str) -> Paint:
    return Paint(colour, textures.mottle(0.04, 16), 0.4)


def running(m: Model) -> bool:
    return "running" in m.states


def flat(m: Model, size: Spot, paint: Paint | str, at: Point) -> None:
    """A level rectangle, centred on a point."""
    m.panel(size, paint, (at[0], at[1] - size[1] / 2, at[2]), (-90, 0, 0))


def dot(
    m: Model, radius: float, paint: Paint | str, at: Point, thick: float = 0.004, sides: int = 10
) -> None:
    """A disc that faces the front."""
    m.lathe([(radius, 0), (radius, thick), (0, thick)], paint, at, FACING, sides=sides)


def ring(m: Model, radius: float, thick: float, paint: Paint | str, at: Point, turn: Point = ORIGIN) -> None:
    section = [(radius + x, y) for x, y, _ in circle(thick, 8 if thick > 0.012 else 4)]
    m.lathe([*section, section[0]], paint, at, turn, sides=14)


def bar(m: Model, path: Sequence[Point], radius: float, paint: Paint | str) -> None:
    m.rod(path, radius, paint, sides=5)


def legs(m: Model, width: float, depth: float, height: float, paint: Paint, radius: float = 0.025) -> None:
    for x, y in CORNERS:
        at = (x * (width / 2 - radius * 1.6), y * (depth / 2 - radius * 1.6), 0)
        m.lathe([(radius * 0.65, 0), (radius, height)], paint, at, sides=8)


def hollow(
    m: Model, size: Point, paint: Paint | str, floor: float, wall: float = 0.008, at: Point = ORIGIN
) -> None:
    """An open box whose bottom is this thick."""
    width, depth, height = size
    blocks = list(m.blocks)
    with m.moved(at):
        m.box((width - wall, depth - wall, floor), paint)
        for way in SIDES:
            m.box((width, wall, height), paint, (0, way * (depth - wall) / 2, 0))
            m.box((wall, depth - 2 * wall, height), paint, (way * (width - wall) / 2, 0, 0))
    m.blocks = blocks


def vessel(m: Model, wall: Sequence[Spot], paint: Paint | str, floor: float, inner: Paint | str = "") -> None:
    """A round container from its outer wall, with its bottom at a height."""
    radius, height = wall[-1]
    m.lathe([(0, 0), *wall, (radius - 0.005, height)], paint, sides=16)
    lining = [(r - 0.005, z) for r, z in reversed(wall) if z > floor]
    below = max(r for r, z in wall if z <= floor)
    m.lathe([*lining, (min(below, radius) - 0.004, floor), (0, floor)], inner or paint, sides=16)


def lid(m: Model, depth: float, z: float, degrees: float = 100) -> AbstractContextManager[None]:
    return m.opening((0, depth / 2, z), (-degrees, 0, 0))


def fill(m: Model, radius: float, z: float, colour: str = WATER) -> None:
    """`colour` is for a thing that was full from the start."""
    if "filled" not in m.states:
        return
    if m.poured and all(each.grains for each in m.poured):
        for index, each in enumerate(m.poured):
            x, y, _ = circle(radius * 0.4 * (len(m.poured) > 1), 5)[2 * index % 5]
            across = radius * (1.15 if len(m.poured) > 1 else 1.9)
            heap = Paint(each.colour, textures.mottle(0.12, 32, warm=True))
            m.ball((across, across, 0.04), heap, (x, y, z - 0.018 + 0.002 * index), lumps=0.05)
    else:
        m.lathe([(radius, z), (0, z)], glossy(contents(m, colour)), sides=16)


def contents(m: Model, colour: str) -> str:
    """The colour of all that has been poured into it."""
    for count, each in enumerate(m.poured, 1):
        colour = mixed(colour, each.colour, 1 / count)
    return colour


def pours(m: Model, at: Point, tilt: float, colour: str, grains: bool = False) -> bool:
    """Give it a spout, and say whether its cap is on. A label that names what is in it decides how that looks."""
    named = next((STUFFS[word] for word in m.text.lower().split() if word in STUFFS), (colour, grains))
    m.spout = Spout(at, tilt, *named)
    return "pouring" not in m.states


def pilot(m: Model, at: Point, radius: float = 0.014) -> None:
    """The light that shows a device to be on."""
    dot(m, radius * (1.3 if running(m) else 1), glowing("#ff4a1f") if running(m) else "#3d3434", at)


def halo(m: Model, size: float, at: Point, colour: str = "#ffe9a0") -> None:
    if running(m):
        with m.sheer(0.6):
            glow = glowing(colour, textures.blob())
            m.panel((size * 1.6, size * 1.6), glow, (at[0], at[1], at[2] - size * 0.8))


def steams(m: Model) -> None:
    m.fumes = "steam" if running(m) else None


def stream(m: Model, at: Point, height: float, radius: float = 0.014) -> None:
    """Water from a tap, and its splash."""
    if running(m):
        m.lathe(
            [(radius * 5, 0.004), (radius * 1.4, 0.02), (radius, height)], glowing("#8fd0f5"), at, sides=8
        )


def foam(m: Model, width: float, depth: float, at: Point, size: float = 0.07) -> None:
    if "soapy" in m.states:
        for _ in range(14):
            x, y = m.chance.uniform(-width, width) / 2, m.chance.uniform(-depth, depth) / 2
            paint = glowing(m.chance.choice(("#ffffff", "#b4dcf8", "#e2c4f2")))
            m.ball(size * m.chance.uniform(0.6, 1.1), paint, (at[0] + x, at[1] + y, at[2]), sides=8)


def stain(m: Model, radius: float, at: Point, turn: Point = ORIGIN) -> None:
    if "dirty" not in m.states:
        return
    with m.moved(at, turn, (radius, radius, 1)):
        edge = [(x * (k := m.chance.uniform(0.65, 1)), y * k * 0.8) for x, y, _ in circle(1, 16)]
        m.slab(edge, 0.0012, "#54300f")
        for x, y, _ in circle(1.15, 5):
            m.disc(m.chance.uniform(0.08, 0.17), 0.0012, "#54300f", (x, y * 0.8, 0), sides=6)


@cache
def small_print() -> Texture:
    """Lines that look like print, and say nothing."""

    def draw(pen: ImageDraw, chance: Random) -> None:
        pen.rectangle((50, 30, 206, 62), "#55565c")
        for y in range(92, 230, 30):
            pen.rectangle((30, y, chance.randrange(160, 226), y + 9), "#9a9ba0")

    return textures.drawn(PAPER, draw)


def writing(m: Model, size: Spot, at: Point, turn: Point = ORIGIN, blank: Paint | None = None) -> None:
    """The thing's text. It takes no shade, so that it reads as well in a cupboard as on a table."""
    if m.text:
        m.label(m.text, size, at, turn, paper=PAPER, lit=True)
    else:
        m.panel(size, blank or Paint(texture=small_print()), at, turn)


def _tag_height(m: Model) -> float:
    return min(0.1, 0.025 + 0.028 * len(m.text.split("\n")))


def plinth(m: Model) -> AbstractContextManager[None]:
    """Lifts a thing that its tag would hide."""
    height = _tag_height(m) - 0.01
    width, depth, _ = m.size
    stand = [
        (0.3, 0),
        (0.08, 0.015),
        (0.08, height - 0.015),
        (0.55, height - 0.005),
        (0.55, height),
        (0, height),
    ]
    m.lathe(stand, CHINA, scale=(width, depth, 1), sides=14)
    return m.moved((0, 0, height))


def tag(m: Model) -> None:
    """A card that stands before a thing with no place for its text."""
    height = _tag_height(m)
    with m.moved((0, -m.size[1] / 2 - 0.024, 0), (-12, 0, 0)):
        m.box((0.14, 0.002, height), PAPER, (0, 0.002, 0))
        writing(m, (0.14, height), ORIGIN)
