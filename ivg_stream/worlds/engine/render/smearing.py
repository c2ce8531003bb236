"""The blur of a camera that turns while its shutter is open."""

import numpy as np

from ivg_stream.worlds.engine.render.lanes import COUNT, load, store
from ivg_stream.worlds.engine.render.memory import Indices, compiled

HIGH_BITS = 0x007F7F7F


def smeared(canvas: Indices, spare: Indices, width: int, height: int, right: float, down: float) -> Indices:
    """Spread each pixel over a line this long. Each pass averages two copies, half as far apart as the last."""
    passes = 0
    while max(abs(right), abs(down)) > 1.4:
        right, down, passes = right / 2, down / 2, passes + 1
        _average(canvas, spare, width, height, round(right), round(down), passes % 2)
        canvas, spare = spare, canvas
    return canvas


@compiled()
def _average(source: Indices, result: Indices, width: int, height: int, dx: int, dy: int, odd: int) -> None:
    """`odd` passes round the other way, in place and in brightness, so that neither drifts."""
    stride, back, above = source.shape[1], (dx + odd) // 2, (dy + odd) // 2
    for y in range(height):
        first, second = min(max(y - above, 0), height - 1), min(max(y - above + dy, 0), height - 1)
        for x in range(0, width, COUNT):
            if abs(dx) <= x <= width - COUNT - abs(dx):
                a, b = load(source, first * stride + x - back), load(source, second * stride + x - back + dx)
                lost = (a | b if odd else a & b) & 0x00010101
                store(result, y * stride + x, (a >> 1 & HIGH_BITS) + (b >> 1 & HIGH_BITS) + lost)
                continue
            for at in range(x, min(x + COUNT, width)):
                p = source[np.uint64(first), np.uint64(min(max(at - back, 0), width - 1))]
                q = source[np.uint64(second), np.uint64(min(max(at - back + dx, 0), width - 1))]
                rest = (p | q if odd else p & q) & 0x00010101
                result[np.uint64(y), np.uint64(at)] = (p >> 1 & HIGH_BITS) + (q >> 1 & HIGH_BITS) + rest
