"""Procedural textures. Most are pale, so that a paint's colour tints them."""

import random
from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ivg_stream.common.fonts import font

SIZE = 256
HEADER = 12
Field = NDArray[np.float64]


class Texture:
    """Square, and a power of two. It holds its size, each level's offset, then the levels of detail.

    A level has each texel beside the one below it, and repeats its first column at the far side. So the four that
    a pixel blends are always in a row.
    """

    def __init__(self, image: Image.Image) -> None:
        bits = image.width.bit_length() - 1
        if image.size != (1 << bits, 1 << bits) or bits >= HEADER - 1:
            raise ValueError(f"a texture must be square and a power of two up to 1024, not {image.size}")
        bands, levels = image.convert("RGBA").split(), []
        for level in range(bits + 1):
            texels = np.asarray(Image.merge("RGBA", [band.reduce(1 << level) for band in bands])).view(
                np.int32
            )
            padded = np.pad(texels[..., 0], (0, 1), "wrap")
            levels.append(np.stack([padded[:-1], padded[1:]], -1).ravel())
        header = np.zeros(HEADER, np.int32)
        header[0] = image.width
        header[1 : bits + 2] = HEADER + np.cumsum([0] + [len(level) for level in levels[:-1]])
        self.data = np.concatenate([header, *levels])


def noise(across: int, down: int = 0, seed: int = 0, size: int = SIZE) -> Field:
    """Smooth noise from -1 to 1 that repeats at the edges, with about this many bumps each way."""
    chance, down = random.Random(seed), down or across
    field = np.array([[chance.uniform(-1, 1) for _ in range(across)] for _ in range(down)])
    for cells in (down, across):
        whole, part = np.divmod(np.arange(size) * cells / size, 1)
        index, share = whole.astype(int), (part * part * (3 - 2 * part))[:, None]
        field = (field[index] * (1 - share) + field[(index + 1) % cells] * share).T
    return field


def picture(field: Field, tint: tuple[float, float, float] = (1, 1, 1)) -> Image.Image:
    """Brightness from 0 to 1. `tint` is each channel's exponent, so that dark parts can be warmer."""
    return Image.fromarray((np.clip(field, 0, 1)[..., None] ** np.array(tint) * 255).astype(np.uint8))


def drawn(
    background: str | Image.Image, draw: Callable[[ImageDraw.ImageDraw, random.Random], object]
) -> Texture:
    """A texture drawn with a pen on a square of SIZE."""
    image = Image.new("RGB", (SIZE, SIZE), background) if isinstance(background, str) else background
    draw(ImageDraw.Draw(image, "RGBA"), random.Random(1))
    return Texture(image)


def _grain() -> Field:
    return 0.92 + 0.04 * noise(2, 40, 1) + 0.03 * noise(5, 110, 2) + 0.025 * np.sin(14 * noise(2, 7, 3))


@cache
def wood() -> Texture:
    return Texture(picture(_grain(), (0.8, 1.1, 1.5)))


@cache
def boards(count: int = 8, joints: float = 0.62) -> Texture:
    field, chance, wide = _grain(), random.Random(count), SIZE // count
    for board in range(count):
        strip = field[board * wide : (board + 1) * wide]
        strip *= chance.uniform(0.9, 1.04)
        strip[0] *= joints
        strip[:, chance.randrange(SIZE)] *= joints
    return Texture(picture(field, (0.85, 1.05, 1.3)))


@cache
def tiles(across: int = 2, down: int = 2, staggered: bool = False, other: float = 1) -> Texture:
    """`other` darkens every second tile."""
    y, x = np.mgrid[:SIZE, :SIZE] + 0.5
    wide, high = SIZE // across, SIZE // down
    x = (x + staggered * (y // high % 2) * wide / 2) % SIZE
    edge = np.minimum(np.minimum(x % wide, -x % wide), np.minimum(y % high, -y % high))
    column, row = x // wide, y // high
    shade = np.where((column + row) % 2, other, 1) * (0.985 + 0.015 * np.sin(column * 5.1 + row * 2.3))
    glaze = shade * (1 + 0.012 * noise(6)) * (0.96 + 0.04 * np.clip(edge / 6, 0, 1))
    return Texture(picture(np.where(edge < 1.3, 0.8, glaze)))


@cache
def mottle(depth: float = 0.1, bumps: int = 8, warm: bool = False) -> Texture:
    """Stone, cloth, crust or skin."""
    field = 1 - depth * (1 + 0.6 * noise(bumps, size=128) + 0.5 * noise(bumps * 4, seed=1, size=128))
    return Texture(picture(field, (0.6, 1.1, 1.6) if warm else (1, 1, 1)))


@cache
def weave() -> Texture:
    y, x = np.mgrid[:64, :64] * np.pi / 8
    field = 0.62 + 0.38 * np.abs(np.sin(y)) ** 0.6 * (
        0.75 + 0.25 * np.sin(x / 2 + np.floor(y / np.pi) * np.pi)
    )
    return Texture(picture(field, (0.8, 1.1, 1.5)))


@cache
def blob(ragged: float = 0, power: float = 2, core: float = 0.25) -> Texture:
    """White, and fading to nothing at the edge: round, or squarer as `power` grows."""
    y, x = np.abs(np.mgrid[:64, :64] - 31.5) / 31
    reach = (x**power + y**power) ** (1 / power)
    fade = np.clip((1 - reach * (1 + ragged * (1 + noise(5, size=64)))) / (1 - core), 0, 1)
    image = picture(1 - ragged * (1 + noise(6, seed=2, size=64)))
    image.putalpha(Image.fromarray((fade * fade * (3 - 2 * fade) * 255).astype(np.uint8)))
    return Texture(image)


@lru_cache(maxsize=128)
def printed(text: str, aspect: float, ink: str, paper: str, centred: bool) -> tuple[Texture, float]:
    """Lines of text, as large as fit a label this much wider than it is high.

    The label fills the texture one way and starts at its top left, so that both ways blur alike. Also
    returns the height of a capital letter, as a share of the label's.
    """
    width, height = (round(512 * aspect), 512) if aspect < 1 else (512, max(8, round(512 / aspect)))
    lines = text.split("\n")
    longest = max(font(40, True).getlength(line) for line in lines) / 40
    size = max(4, int(min(0.9 * width / max(longest, 1), 0.92 * height / (1.16 * len(lines)))))
    size = size if centred else min(size, height // 6)
    image = Image.new("RGB", (512, 512), paper)
    pen = ImageDraw.Draw(image)
    top = (height - 1.16 * size * len(lines)) / 2 if centred else 0.04 * height
    for index, line in enumerate(lines):
        at = (width * (0.5 if centred else 0.05), top + 1.16 * size * (index + 0.5))
        pen.text(at, line, ink, font(size, True), anchor="mm" if centred else "lm")
    return Texture(image.resize((SIZE, SIZE), Image.Resampling.LANCZOS)), 0.73 * size / height


@cache
def garden() -> Texture:
    """The view from a window."""
    y = np.linspace(0, 1, SIZE)[:, None, None]
    sky = np.array([140, 192, 238]) * (1 - y) + np.array([238, 246, 250]) * y
    cloud = np.clip(2.2 * (noise(3, 7, 4) + 0.4 * noise(9, 16, 5)) - 0.7, 0, 1)[..., None]
    image = Image.fromarray((sky * (1 - cloud) + 255 * cloud).astype(np.uint8))

    def trees(pen: ImageDraw.ImageDraw, chance: random.Random) -> None:
        for top, shades in ((165, ("#a9c9a0", "#9cc096")), (200, ("#7fb069", "#6ea35c", "#8fbd72"))):
            for _ in range(260):
                x = chance.uniform(0, SIZE)
                pen.circle(
                    (x, top + 16 * np.sin(x / 23 + top) + chance.uniform(0, 70)),
                    chance.uniform(5, 13),
                    chance.choice(shades),
                )

    return drawn(image, trees)
