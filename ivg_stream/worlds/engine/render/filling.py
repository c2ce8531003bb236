"""One triangle into the buffers, a tile at a time."""

from typing import Any

import numpy as np

from ivg_stream.worlds.engine.render.lanes import COUNT, SIDE, bits, columns, load, ones, rows, store, where
from ivg_stream.worlds.engine.render.memory import (
    Indices,
    Ints,
    Singles,
    compiled,
)
from ivg_stream.worlds.engine.render.projecting import bounds, corner

# A triangle: three points, then these. The last four bound it, in tiles.
TEXTURE, PIECE, LEFT, TOP, RIGHT, BOTTOM, TRIANGLE_SIZE = range(3, 10)

NARROW = 4
"""A triangle up to this many tiles wide is tried on every tile within its bounds."""

Side = tuple[np.float32, np.float32, np.float32]


@compiled(inline=True)
def covered(edges: Singles, t: int | np.uint64, xs: Any, ys: Any) -> Any:
    """Triangles that share a side get exactly opposite sums for it, so no pixel falls between them."""
    return (
        (xs * edges[t, 0] + ys * edges[t, 1] + edges[t, 2] >= 0)
        & (xs * edges[t, 3] + ys * edges[t, 4] + edges[t, 5] >= 0)
        & (xs * edges[t, 6] + ys * edges[t, 7] + edges[t, 8] >= 0)
    )


@compiled(inline=True)
def fill(
    points: Singles,
    triangles: Ints,
    edges: Singles,
    index: int,
    solid: bool,
    nearness: Singles,
    seen: Indices,
) -> int:
    """Gives the number of pixels at which it is the nearest so far."""
    t, (down, across, _) = np.uint64(index), seen.shape
    ax, ay, aw = corner(points, triangles[t, 0])
    bx, by, bw = corner(points, triangles[t, 1])
    cx, cy, cw = corner(points, triangles[t, 2])
    edges[t, 0], edges[t, 1], edges[t, 2] = by - ay, ax - bx, bx * ay - ax * by
    edges[t, 3], edges[t, 4], edges[t, 5] = cy - by, bx - cx, cx * by - bx * cy
    edges[t, 6], edges[t, 7], edges[t, 8] = ay - cy, cx - ax, ax * cy - cx * ay
    area = 1 / ((bx - ax) * (cy - ay) - (cx - ax) * (by - ay))
    dx = ((bw - aw) * (cy - ay) - (cw - aw) * (by - ay)) * area
    dy = ((cw - aw) * (bx - ax) - (bw - aw) * (cx - ax)) * area
    (x0, x1), (y0, y1) = bounds(ax, bx, cx, across * SIDE), bounds(ay, by, cy, down * SIDE)
    left, top, right, bottom = int(x0) // SIDE, int(y0) // SIDE, int(x1) // SIDE + 1, int(y1) // SIDE + 1
    triangles[t, LEFT], triangles[t, TOP] = left, top
    triangles[t, RIGHT], triangles[t, BOTTOM] = right, bottom
    # Held apart from the table, which for all the compiler knows changes with every store.
    p, q, r = _side(edges, t, 0), _side(edges, t, 3), _side(edges, t, 6)
    x, y = np.float32(left * SIDE), np.float32(top * SIDE)
    depth = (np.float32(dx), np.float32(dy), np.float32(aw + (x - ax) * dx + (y - ay) * dy), x, y)
    pixels = 0
    if right - left <= NARROW:
        # One loop for both directions, since the processor guesses wrongly at the end of each.
        row, column = top, left
        while row < bottom:
            pixels += _fill_tile(p, q, r, depth, row, column, across, index, solid, nearness, seen)
            last = column + 1 >= right
            row, column = row + last, left if last else column + 1
        return pixels
    f, g, h = _crossing(p, x1, y1), _crossing(q, x1, y1), _crossing(r, x1, y1)
    for row in range(top, bottom):
        low, high = _narrow(f, row, x0, x1)
        low, high = _narrow(g, row, low, high)
        low, high = _narrow(h, row, low, high)
        if low <= high:
            for column in range(int(low) >> 2, (int(high) >> 2) + 1):
                pixels += _fill_tile(p, q, r, depth, row, column, across, index, solid, nearness, seen)
    return pixels


@compiled(inline=True)
def _fill_tile(
    p: Side, q: Side, r: Side, depth: Any, row: int, column: int, across: int, index: int, solid: bool,
    nearness: Singles, seen: Indices,
) -> Any:  # fmt: skip
    xs, ys, at = columns() + column * SIDE, rows() + row * SIDE, (row * across + column) * COUNT
    w, before = (xs - depth[3]) * depth[0] + ((ys - depth[4]) * depth[1] + depth[2]), load(nearness, at)
    wins = (
        (xs * p[0] + ys * p[1] >= -p[2])
        & (xs * q[0] + ys * q[1] >= -q[2])
        & (xs * r[0] + ys * r[1] >= -r[2])
        & (w > before)
    )
    if solid:
        store(nearness, at, where(wins, w, before))
        store(seen, at, where(wins, index, load(seen, at)))
    return ones(bits(wins))


@compiled(inline=True)
def _side(edges: Singles, t: np.uint64, k: int) -> Side:
    return edges[t, k], edges[t, k + 1], edges[t, k + 2]


@compiled(inline=True)
def _crossing(side: Side, right: float, bottom: float) -> tuple[float, float, float]:
    """Where one side of a triangle bounds a row of tiles: a slope, and an offset from the left or the right."""
    a, b, c = np.float64(side[0]), np.float64(side[1]), np.float64(side[2])
    rounding = 1e-6 * (abs(a) * right + abs(b) * (bottom + 2 * SIDE) + abs(c))
    offset = -(b * (SIDE - 1) * (b > 0) + c + rounding) / a
    return -b * SIDE / a if a else 0.0, offset if a > 0 else -np.inf, offset if a < 0 else np.inf


@compiled(inline=True)
def _narrow(crossing: tuple[float, float, float], row: int, low: float, high: float) -> tuple[float, float]:
    start, end = crossing[0] * row + crossing[1], crossing[0] * row + crossing[2]
    return start if start > low else low, end if end < high else high
