"""The surfaces of foods, each drawn as if from above."""

import math
import random
from functools import cache

import numpy as np
from PIL import Image
from PIL.ImageDraw import ImageDraw

from ivg_stream.worlds.engine.colours import mixed, rgb
from ivg_stream.worlds.engine.render.textures import SIZE, Field, Texture, drawn, noise

MIDDLE = (SIZE / 2, SIZE / 2)


def _polar(radius: float, degrees: float) -> tuple[float, float]:
    return MIDDLE[0] + radius * math.cos(math.radians(degrees)), MIDDLE[1] + radius * math.sin(
        math.radians(degrees)
    )


def _blend(colour: str, other: str, share: Field) -> Image.Image:
    share = np.clip(share, 0, 1)[..., None]
    return Image.fromarray(
        (np.array(rgb(colour)) * (1 - share) + np.array(rgb(other)) * share).astype(np.uint8)
    )


def _reach() -> Field:
    y, x = np.mgrid[:SIZE, :SIZE] / (SIZE / 2) - 1
    reach: Field = np.hypot(x, y)
    return reach


def _grill(pen: ImageDraw) -> None:
    for x in range(-140, 260, 58):
        pen.line([(x, 256), (x + 150, 0)], (30, 14, 8, 190), 15)


@cache
def mince(colour: str, fleck: str, grilled: bool) -> Texture:
    def draw(pen: ImageDraw, chance: random.Random) -> None:
        for _ in range(700):
            x, y, start = chance.uniform(0, SIZE), chance.uniform(0, SIZE), chance.uniform(0, 360)
            pen.arc(
                (x - 8, y - 8, x + 8, y + 8),
                start,
                start + 110,
                chance.choice([fleck, colour, mixed(colour, "#000000", 0.25)]),
                4,
            )
        if grilled:
            _grill(pen)

    return drawn(colour, draw)


@cache
def beef(colour: str, fat: str, grilled: bool) -> Texture:
    veins = np.clip(1 - np.abs(noise(4, 6, 3) + 0.35 * noise(14, seed=5)) * 11, 0, 1)

    def draw(pen: ImageDraw, chance: random.Random) -> None:
        if grilled:
            _grill(pen)
        pen.line([(150, 20), (138, 90), (150, 150), (175, 235)], fat, 11, "curve")

    return drawn(_blend(colour, fat, veins * (0.2 if grilled else 0.5) + 0.06 * noise(30)), draw)


@cache
def scales(back: str, belly: str, grilled: bool) -> Texture:
    def draw(pen: ImageDraw, chance: random.Random) -> None:
        for column in range(5, 20):
            for row in range(11):
                x, y = column * 13, row * 26 + column % 2 * 13
                pen.arc((x - 10, y - 13, x + 10, y + 13), -70, 70, (20, 30, 40, 70), 2)
        pen.arc((-10, 10, 72, 246), -75, 75, (20, 25, 35, 200), 5)
        for x in (105, 145, 185) if grilled else ():
            pen.line([(x + 12, 50), (x - 12, 206)], (50, 22, 8, 220), 11)

    return drawn(_blend(back, belly, np.linspace(-0.5, 1.7, SIZE)[:, None] + 0.1 * noise(12)), draw)


@cache
def freckled(colour: str, spots: str, count: int, size: float) -> Texture:
    def draw(pen: ImageDraw, chance: random.Random) -> None:
        for _ in range(count):
            x, y, radius = chance.uniform(0, SIZE), chance.uniform(0, SIZE), size * chance.uniform(0.4, 1)
            for grow, alpha in ((1.7, 40), (1.2, 60), (0.7, 130)):
                pen.ellipse(
                    (x - radius * grow * 1.3, y - radius * grow, x + radius * grow * 1.3, y + radius * grow),
                    (*rgb(spots), alpha),
                )

    return drawn(_blend(colour, spots, 0.1 + 0.1 * noise(7) + 0.05 * noise(40)), draw)


@cache
def crust(top: str, side: str) -> Texture:
    def draw(pen: ImageDraw, chance: random.Random) -> None:
        for seed in range(46):
            x, y = _polar(15 * math.sqrt(seed + 0.5), seed * 137.5)
            dx, dy = chance.uniform(-5, 5), chance.uniform(-5, 5)
            pen.line([(x - dx, y - dy), (x + dx, y + dy)], mixed(side, "#fff8e2", 0.7), 5)

    return drawn(_blend(top, side, _reach() ** 7), draw)


@cache
def tomato_slice() -> Texture:
    def draw(pen: ImageDraw, chance: random.Random) -> None:
        pen.circle(MIDDLE, 118, "#ef5a43")
        for turn in range(0, 360, 72):
            pen.pieslice((28, 28, 228, 228), turn + 8, turn + 64, "#c42a1a")
            for degrees in (20, 36, 52):
                pen.line([_polar(62, turn + degrees), _polar(78, turn + degrees)], "#f7cf6a", 7)
        pen.circle(MIDDLE, 36, "#f47a5e")

    return drawn("#d9281c", draw)


@cache
def rayed(middle: str, edge: str, line: str, count: int) -> Texture:
    """Lines from the middle, for an onion's skin or a mushroom's gills."""

    def draw(pen: ImageDraw, chance: random.Random) -> None:
        for ray in range(count):
            pen.line(
                [MIDDLE, _polar(140, (ray + chance.random() * 0.6) * 360 / count)],
                (*rgb(line), 120),
                chance.randint(2, 3),
            )

    return drawn(_blend(middle, edge, _reach() * 1.3 + 0.15 * noise(6)), draw)


@cache
def leaf() -> Texture:
    """Its stalk is at the bottom."""

    def draw(pen: ImageDraw, chance: random.Random) -> None:
        for y in range(250, 60, -34):
            for way in (-1, 1):
                pen.line(
                    [(128, y), (128 + way * 50, y - 45), (128 + way * 115, y - 70)],
                    (232, 246, 190, 150),
                    4,
                    "curve",
                )
        pen.polygon([(112, 256), (128, 25), (144, 256)], "#e6f3be")

    return drawn(_blend("#4ea12e", "#c6e481", np.linspace(-0.1, 1, SIZE)[:, None] + 0.16 * noise(14)), draw)


@cache
def holes() -> Texture:
    def draw(pen: ImageDraw, chance: random.Random) -> None:
        for x, y, radius in (
            (60, 70, 24),
            (150, 50, 15),
            (205, 110, 25),
            (120, 140, 21),
            (50, 190, 17),
            (170, 205, 23),
        ):
            pen.circle((x, y), radius, "#c98f1c")
            pen.circle((x + 3, y + 5), radius - 5, "#e9b233")

    return drawn("#fdd24c", draw)


@cache
def grains(colour: str) -> Texture:
    def draw(pen: ImageDraw, chance: random.Random) -> None:
        for _ in range(1100):
            x, y, turn = chance.uniform(0, SIZE), chance.uniform(0, SIZE), chance.uniform(0, math.pi)
            line = [
                (x - 8 * math.cos(turn), y - 8 * math.sin(turn)),
                (x + 8 * math.cos(turn), y + 8 * math.sin(turn)),
            ]
            pen.line(line, mixed(colour, "#5a4a30", 0.3), 8)
            pen.line(line, colour, 5)

    return drawn(mixed(colour, "#5a4a30", 0.2), draw)
