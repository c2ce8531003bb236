"""From a mesh's vertices to points on the screen."""

from typing import Any

import numpy as np

from ivg_stream.worlds.engine.render.memory import (
    NEAR,
    VERTEX_SIZE,
    Floats,
    compiled,
)

# A projected point: on the screen, where a pixel's middle is a whole number, and one over its depth.
X, Y, W = range(3)
Lens = tuple[float, int, int]
"""The focal length, width and height, in pixels."""


@compiled(inline=True)
def to_camera(m: Floats, piece: int, vertices: Any, i: int) -> tuple[float, float, float]:
    x, y, z = vertices[VERTEX_SIZE * i], vertices[VERTEX_SIZE * i + 1], vertices[VERTEX_SIZE * i + 2]
    return (
        m[piece, 0, 0] * x + m[piece, 0, 1] * y + m[piece, 0, 2] * z + m[piece, 0, 3],
        m[piece, 1, 0] * x + m[piece, 1, 1] * y + m[piece, 1, 2] * z + m[piece, 1, 3],
        m[piece, 2, 0] * x + m[piece, 2, 1] * y + m[piece, 2, 2] * z + m[piece, 2, 3],
    )


@compiled(inline=True)
def project(points: Floats, i: int, right: float, depth: float, up: float, lens: Lens) -> None:
    focal, width, height = lens
    w, at = 1 / depth if depth >= NEAR else -1.0, np.uint64(i)
    points[at, X], points[at, Y], points[at, W] = (
        (width - 1) / 2 + focal * right * w,
        (height - 1) / 2 - focal * up * w,
        w,
    )


@compiled(inline=True)
def is_behind(points: Floats, i: int) -> int:
    # Unsigned indices spare a test for negative ones.
    return 1 if points[np.uint64(i), W] < 0 else 0


@compiled(inline=True)
def corner(points: Floats, i: int) -> tuple[float, float, float]:
    return points[np.uint64(i), X], points[np.uint64(i), Y], points[np.uint64(i), W]


@compiled(inline=True)
def bounds(a: float, b: float, c: float, size: int) -> tuple[float, float]:
    low, high = a if a < b else b, a if a > b else b
    low, high = low if low < c else c, high if high > c else c
    return np.ceil(low if low > 0 else 0.0), high if high < size - 1 else size - 1.0


@compiled(inline=True)
def may_show(points: Floats, a: int, b: int, c: int, width: int, height: int) -> bool:
    """It faces the camera, and its bounds hold the middle of a pixel."""
    (ax, ay, _), (bx, by, _), (cx, cy, _) = corner(points, a), corner(points, b), corner(points, c)
    (left, right), (top, bottom) = bounds(ax, bx, cx, width), bounds(ay, by, cy, height)
    return ((bx - ax) * (cy - ay) - (cx - ax) * (by - ay) < -1e-4) & (left <= right) & (top <= bottom)


@compiled(inline=True)
def is_thinner(points: Floats, a: int, b: int, c: int, pixels: float) -> bool:
    (ax, ay, _), (bx, by, _), (cx, cy, _) = corner(points, a), corner(points, b), corner(points, c)
    px, py, qx, qy = bx - ax, by - ay, cx - ax, cy - ay
    area, longest = px * qy - qx * py, max(px * px + py * py, qx * qx + qy * qy)
    return area * area < pixels * pixels * longest


@compiled(inline=True)
def clip(
    matrices: Floats, piece: int, vertices: Any, base: int, corners: tuple[int, int, int], lens: Lens,
    points: Floats, parents: Floats, new: int,
) -> tuple[int, int, int, int]:  # fmt: skip
    """What is left of a triangle that crosses the near plane, with two points made from index `new` on.

    The fourth corner is -1 if it is still a triangle.
    """
    a, b, c = corners
    behind = is_behind(points, a) + is_behind(points, b) + is_behind(points, c)
    # Turn it so that the near plane parts the first corner from the others.
    while is_behind(points, a) != 2 - behind:
        a, b, c = b, c, a
    for made, other in ((new, b), (new + 1, c)):
        kept, lost = (other, a) if behind == 1 else (a, other)
        x0, y0, z0 = to_camera(matrices, piece, vertices, kept - base)
        x1, y1, z1 = to_camera(matrices, piece, vertices, lost - base)
        share = (y0 - NEAR) / (y0 - y1)
        project(points, made, x0 + share * (x1 - x0), NEAR, z0 + share * (z1 - z0), lens)
        parents[made, 0], parents[made, 1], parents[made, 2] = kept, lost, share
    return (new, b, c, new + 1) if behind == 1 else (a, new, new + 1, -1)
