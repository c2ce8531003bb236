"""One triangle into the buffers, a tile at a time."""

from typing import Any

import numpy as np

from ivg_stream.worlds.engine.render.lanes import COUNT, SIDE, bits, columns, load, ones, rows, store, where
from ivg_stream.worlds.engine.render.memory import (
    Floats,
    Indices,
    Ints,
    Singles,
    compiled,
)
from ivg_stream.worlds.engine.render.projecting import bounds, corner

# A triangle: three points, then these. The last four bound it, in tiles.
TEXTURE, PIECE, LEFT, TOP, RIGHT, BOTTOM, TRIANGLE_SIZE = range(3, 10)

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
    points: Floats, triangles: Ints, edges: Singles, index: int, solid: bool, nearness: Singles, seen: Indices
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
    start = columns() * dx + rows() * dy + (aw + (left * SIDE - ax) * dx + (top * SIDE - ay) * dy)
    # Held apart from the table, which for all the compiler knows changes with every store.
    p, q, r = _side(edges, t, 0), _side(edges, t, 3), _side(edges, t, 6)
    step, pixels = np.float32(SIDE * dx), 0
    wide = right - left > 4
    for row in range(top, bottom):
        ys, w = rows() + row * SIDE, start + (row - top) * SIDE * dy
        begin, end = left, right
        if wide:
            low, high = _narrow(p, row, x0, x1)
            low, high = _narrow(q, row, low, high)
            low, high = _narrow(r, row, low, high)
            if low > high:
                continue
            begin, end = int(low) // SIDE, int(high) // SIDE + 1
            # Added step by step, so that a depth does not depend on where the row begins.
            for _ in range(left, begin):
                w = w + step
        xs, yp, yq, yr = columns() + begin * SIDE, ys * p[1], ys * q[1], ys * r[1]
        for tile in range(row * across + begin, row * across + end):
            before = load(nearness, tile * COUNT)
            wins = (
                (xs * p[0] + yp >= -p[2])
                & (xs * q[0] + yq >= -q[2])
                & (xs * r[0] + yr >= -r[2])
                & (w > before)
            )
            pixels += ones(bits(wins))
            if solid:
                store(nearness, tile * COUNT, where(wins, w, before))
                store(seen, tile * COUNT, where(wins, index, load(seen, tile * COUNT)))
            xs, w = xs + SIDE, w + step
    return pixels


@compiled(inline=True)
def _side(edges: Singles, t: np.uint64, k: int) -> Side:
    return edges[t, k], edges[t, k + 1], edges[t, k + 2]


@compiled(inline=True)
def _narrow(side: Side, row: int, low: float, high: float) -> tuple[float, float]:
    """The part of a row of tiles that may be within one side of a triangle."""
    a, b, c = np.float64(side[0]), np.float64(side[1]), np.float64(side[2])
    y = row * SIDE + (SIDE - 1 if b > 0 else 0)
    rounding = 1e-6 * (abs(a) * high + abs(b) * (y + SIDE) + abs(c))
    crossing = -(b * y + c + rounding) / a
    return crossing if (a > 0) & (crossing > low) else low, crossing if (a < 0) & (crossing < high) else high
