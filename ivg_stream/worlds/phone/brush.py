"""Colours, text and smooth shapes. Each mask is made once, and then only pasted."""

import colorsys
import importlib.util
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from ivg_stream.worlds.phone.icons import SMOOTH, icon_mask

Colour = tuple[int, int, int]
WHITE: Colour = (255, 255, 255)


def shade(hue: float, saturation: float, lightness: float) -> Colour:
    red, green, blue = colorsys.hls_to_rgb(hue % 360 / 360, lightness, saturation)
    return round(red * 255), round(green * 255), round(blue * 255)


class Theme(NamedTuple):
    hue: int
    dark: bool
    paper: Colour
    raised: Colour
    sunken: Colour
    ink: Colour
    faint: Colour
    accent: Colour


@lru_cache(maxsize=32)
def theme_of(hue: int, dark: bool) -> Theme:
    light_tones = (
        (0.5, 0.98),
        (0.6, 0.995),
        (0.35, 0.91),
        (0.15, 0.1),
        (0.08, 0.33),
        (0.62, 0.26 if 100 < hue < 200 else 0.36),
    )
    dark_tones = ((0.15, 0.08), (0.12, 0.2), (0.14, 0.14), (0.2, 0.94), (0.1, 0.74), (0.85, 0.78))
    return Theme(hue, dark, *(shade(hue, *tone) for tone in (dark_tones if dark else light_tones)))


@lru_cache(maxsize=32)
def _font(size: int, weight: str) -> ImageFont.FreeTypeFont:
    spec = importlib.util.find_spec("font_roboto")
    assert spec and spec.origin
    path = Path(spec.origin).parent / "files" / f"Roboto-{weight}.ttf"
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def _text_mask(text: str, size: int, weight: str) -> Image.Image:
    # Drawn large, so that letters are not spaced in whole pixels.
    font = _font(size * SMOOTH, weight)
    mask = Image.new("L", (round(font.getlength(text)) + SMOOTH, size * SMOOTH * 3 // 2))
    ImageDraw.Draw(mask).text((0, mask.height / 2), text, 255, font, "lm")
    return mask.reduce(SMOOTH)


@lru_cache(maxsize=256)
def _pill_mask(width: int, height: int, radius: int, line: int) -> Image.Image:
    mask = Image.new("L", (width * SMOOTH, height * SMOOTH))
    corners = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(
        corners, radius * SMOOTH, None if line else 255, 255, line * SMOOTH
    )
    return mask.reduce(SMOOTH)


class Brush:
    def __init__(self, image: Image.Image) -> None:
        self.image = image

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: int,
        colour: Colour,
        weight: str = "Regular",
        align: float = 0,
    ) -> int:
        """`y` is the line's middle, and `align` 0 for left to 1 for right. Gives the width."""
        mask = _text_mask(text, size, weight)
        self.image.paste(colour, (round(x - align * mask.width), round(y - mask.height / 2)), mask)
        return mask.width

    def pill(
        self, x: float, y: float, width: int, height: int, colour: Colour, radius: int = 99, line: int = 0
    ) -> None:
        """Centred on the point. `line` draws only an outline of that width."""
        mask = _pill_mask(width, height, min(radius, width // 2, height // 2), line)
        self.image.paste(colour, (round(x - width / 2), round(y - height / 2)), mask)

    def icon(self, x: float, y: float, name: str, size: int, colour: Colour) -> None:
        self.image.paste(colour, (round(x - size / 2), round(y - size / 2)), icon_mask(name, size))
