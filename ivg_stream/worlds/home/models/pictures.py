"""Pictures for screens, frames and packets."""

from functools import cache
from random import Random

from PIL.ImageDraw import ImageDraw

from ivg_stream.worlds.engine.render import textures
from ivg_stream.worlds.engine.render.textures import Texture


@cache
def landscape() -> Texture:
    def draw(pen: ImageDraw, chance: Random) -> None:
        pen.ellipse((180, 30, 216, 82), "#ffe08a")
        pen.polygon([(0, 170), (70, 60), (125, 140), (165, 95), (256, 175)], "#6d7f9f")
        pen.polygon([(52, 88), (70, 60), (90, 89), (72, 82)], "#ffffff")
        pen.rectangle((0, 168, 256, 256), "#4f94b8")
        pen.ellipse((-90, 190, 170, 330), "#5d9a55")
        for x in (22, 52, 84):
            pen.polygon([(x - 13, 215), (x, 145 + chance.randrange(20)), (x + 13, 215)], "#2c6440")

    return textures.drawn("#b5dcf2", draw)


@cache
def family() -> Texture:
    def draw(pen: ImageDraw, chance: Random) -> None:
        pen.rectangle((0, 170, 256, 256), "#7fb069")
        for x, y, top in ((66, 84, "#cf5a4a"), (190, 76, "#3a72c0"), (128, 150, "#f0c93f")):
            pen.ellipse((x - 50, y + 24, x + 50, y + 250), top)
            pen.circle((x, y - 7), 33, "#5a3a24")
            pen.circle((x, y + 2), 27, "#eebf9a")
            pen.arc((x - 13, y, x + 13, y + 19), 20, 160, "#7a3a2a", 3)
            for way in (-10, 10):
                pen.circle((x + way, y - 3), 3, "#2a2020")

    return textures.drawn("#bfe0f5", draw)


@cache
def icons(across: int, down: int) -> Texture:
    def draw(pen: ImageDraw, chance: Random) -> None:
        wide, high = 256 / across, 256 / down
        for index in range(across * down):
            x, y = index % across * wide, index // across * high
            colour = chance.choice(("#ffffff", "#ffd24a", "#ff7a5c", "#6fe08a", "#d9a0ff"))
            pen.rounded_rectangle((x + wide * 0.2, y + high * 0.2, x + wide * 0.8, y + high * 0.8), 8, colour)

    return textures.drawn("#3f9bf0", draw)


@cache
def front_page() -> Texture:
    def draw(pen: ImageDraw, chance: Random) -> None:
        pen.rectangle((14, 12, 242, 46), "#26272a")
        pen.rectangle((92, 62, 242, 160), "#6d8fa8")
        for x in (14, 92, 170):
            for y in range(62 if x == 14 else 172, 246, 12):
                pen.rectangle((x, y, x + chance.randrange(56, 72), y + 4), "#66676c")

    return textures.drawn("#e9e6dc", draw)


@cache
def paw() -> Texture:
    def draw(pen: ImageDraw, chance: Random) -> None:
        pen.ellipse((72, 120, 184, 220), "#5a3a24")
        for x, y in ((52, 112), (98, 66), (158, 66), (204, 112)):
            pen.ellipse((x - 23, y - 31, x + 23, y + 31), "#5a3a24")

    return textures.drawn("#f8f0dc", draw)


@cache
def breakfast() -> Texture:
    def draw(pen: ImageDraw, chance: Random) -> None:
        for _ in range(60):
            x = chance.uniform(-85, 85)
            at = (128 + x, 128 - chance.uniform(0, 85 - abs(x) * 0.8))
            pen.circle(at, 12, None, chance.choice(("#e0a23a", "#c9822a")), 8)
        pen.pieslice((20, 20, 236, 236), 0, 180, "#3a72c0")

    return textures.drawn("#fff6dc", draw)


@cache
def carpet() -> Texture:
    def draw(pen: ImageDraw, chance: Random) -> None:
        for inset, width in ((8, 8), (24, 3)):
            pen.rectangle((inset, inset, 255 - inset, 255 - inset), None, "#ffffff", width)
        for size, shade in ((84, "#f4f4f4"), (66, "#b0b0b0"), (42, "#ffffff"), (20, "#989898")):
            pen.regular_polygon((128, 128, size), 4, 45, shade)

    return textures.drawn("#c4c4c4", draw)
