"""The blur of a camera that turns while its shutter is open."""

import numpy as np

from ivg_stream.streams.jpeg import Pixels
from ivg_stream.worlds.engine.render.memory import compiled
from ivg_stream.worlds.engine.render.workspace import Workspace

SHARP = 1.4
"""A blur of up to this many pixels is not drawn."""


def smeared(pixels: Pixels, right: float, down: float, space: Workspace) -> Pixels:
    """Spread each pixel over a line this long. Each pass averages two copies, half as far apart as the last."""
    if max(abs(right), abs(down)) <= SHARP:
        return pixels
    picture, spare, passes = pixels, space.empty("smeared", pixels.shape, np.uint8), 0
    while max(abs(right), abs(down)) > SHARP:
        right, down, passes = right / 2, down / 2, passes + 1
        _average(picture.ravel(), spare.ravel(), pixels.shape[1], round(right), round(down), passes % 2)
        picture, spare = spare, picture
    if passes % 2:
        pixels[:] = picture
    return pixels


@compiled()
def _average(source: Pixels, result: Pixels, width: int, dx: int, dy: int, odd: int) -> None:
    """`odd` passes round the other way, in place and in brightness, so that neither drifts."""
    height, back, above = len(source) // (3 * width), (dx + odd) // 2, (dy + odd) // 2
    margin, carry = min(abs(dx), width), np.uint8(odd)
    for y in range(height):
        first, second = min(max(y - above, 0), height - 1), min(max(y - above + dy, 0), height - 1)
        a, b = (
            np.uint64(3 * (first * width + margin - back)),
            np.uint64(3 * (second * width + margin - back + dx)),
        )
        to = np.uint64(3 * (y * width + margin))
        for at in range(np.uint64(3 * max(0, width - 2 * margin))):
            p, q = source[a + at], source[b + at]
            result[to + at] = (p & q) + ((p ^ q) >> 1) + ((p ^ q) & carry)
        for edge in range(2 * margin):
            x = edge if edge < margin else width - 2 * margin + edge
            left, right = min(max(x - back, 0), width - 1), min(max(x - back + dx, 0), width - 1)
            for k in range(3):
                p, q = source[3 * (first * width + left) + k], source[3 * (second * width + right) + k]
                result[3 * (y * width + x) + k] = (p + q + odd) >> 1
