"""From a mesh's vertices to points on the screen."""

from typing import Any

import numpy as np

from ivg_stream.worlds.engine.render.lanes import COUNT, clamp, load, store, where, whole
from ivg_stream.worlds.engine.render.memory import NEAR, Floats, Indices, Singles, compiled

# The rows of a table of points: on the screen, where a pixel's middle is a whole number, and one over the depth.
X, Y, W = range(3)
BEHIND = 1 << 30
"""In a point's cell. The rest is the column and row of pixels that it lies before."""
Lens = tuple[float, int, int]
"""The focal length, width and height, in pixels."""


@compiled(inline=True)
def to_camera(m: Floats, piece: int, x: Any, y: Any, z: Any) -> Any:
    return (
        x * m[piece, 0, 0] + y * m[piece, 0, 1] + z * m[piece, 0, 2] + m[piece, 0, 3],
        x * m[piece, 1, 0] + y * m[piece, 1, 1] + z * m[piece, 1, 2] + m[piece, 1, 3],
        x * m[piece, 2, 0] + y * m[piece, 2, 1] + z * m[piece, 2, 2] + m[piece, 2, 3],
    )


@compiled(inline=True)
def project(
    m: Floats, piece: int, vertices: Any, stride: int, start: int, end: int, lens: Lens, points: Singles,
    cells: Indices, base: int,
) -> None:  # fmt: skip
    """Sixteen at a time, so `start` is a multiple of that."""
    (focal, width, height), total = lens, points.shape[1]
    for i in range(start, end, COUNT):
        right, depth, up = to_camera(
            m, piece, load(vertices, i), load(vertices, stride + i), load(vertices, 2 * stride + i)
        )
        w = 1 / depth
        x, y = right * w * focal + (width - 1) / 2, (height - 1) / 2 - up * w * focal
        store(points, X * total + base + i, x)
        store(points, Y * total + base + i, y)
        store(points, W * total + base + i, w)
        cell = whole(clamp(x + 1, 0, width)) | whole(clamp(y + 1, 0, height)) << 15
        store(cells, base + i, where(depth >= NEAR, cell, cell | BEHIND))


@compiled(inline=True)
def is_behind(cells: Indices, i: int) -> Any:
    # Unsigned indices spare a test for negative ones.
    return cells[np.uint64(i)] >> 30


@compiled(inline=True)
def corner(points: Singles, i: int) -> Any:
    return (
        np.float64(points[X, np.uint64(i)]),
        np.float64(points[Y, np.uint64(i)]),
        np.float64(points[W, np.uint64(i)]),
    )


@compiled(inline=True)
def bounds(a: float, b: float, c: float, size: int) -> tuple[float, float]:
    low, high = a if a < b else b, a if a > b else b
    low, high = low if low < c else c, high if high > c else c
    return np.ceil(low if low > 0 else 0.0), high if high < size - 1 else size - 1.0


@compiled(inline=True)
def may_show(points: Singles, cells: Indices, a: int, b: int, c: int) -> Any:
    """It faces the camera and its bounds hold the middle of a pixel, or it crosses the near plane."""
    i, j, k = np.uint64(a), np.uint64(b), np.uint64(c)
    apart, x, y = cells[i] ^ cells[j] | cells[i] ^ cells[k], points[X, i], points[Y, i]
    faces = (points[X, j] - x) * (points[Y, k] - y) - (points[X, k] - x) * (points[Y, j] - y) < np.float32(
        -1e-4
    )
    return (apart >= BEHIND) | faces & (apart & 0x7FFF > 0) & (apart > 0x7FFF) & (cells[i] < BEHIND)


@compiled(inline=True)
def is_thinner(points: Singles, a: int, b: int, c: int, pixels: float) -> bool:
    (ax, ay, _), (bx, by, _), (cx, cy, _) = corner(points, a), corner(points, b), corner(points, c)
    px, py, qx, qy = bx - ax, by - ay, cx - ax, cy - ay
    area, longest = px * qy - qx * py, max(px * px + py * py, qx * qx + qy * qy)
    return bool(area * area < pixels * pixels * longest)


@compiled(inline=True)
def clip(
    matrices: Floats, piece: int, vertices: Any, stride: int, base: int, corners: tuple[int, int, int], lens: Lens,
    points: Singles, cells: Indices, parents: Floats, new: int,
) -> tuple[int, int, int, int]:  # fmt: skip
    """What is left of a triangle that crosses the near plane, with two points made from index `new` on.

    The fourth corner is -1 if it is still a triangle.
    """
    (a, b, c), (focal, width, height) = corners, lens
    behind = is_behind(cells, a) + is_behind(cells, b) + is_behind(cells, c)
    # Turn it so that the near plane parts the first corner from the others.
    while is_behind(cells, a) != 2 - behind:
        a, b, c = b, c, a
    for made, other in ((new, b), (new + 1, c)):
        kept, lost = (other, a) if behind == 1 else (a, other)
        i, j = kept - base, lost - base
        x0, y0, z0 = to_camera(matrices, piece, vertices[i], vertices[stride + i], vertices[2 * stride + i])
        x1, y1, z1 = to_camera(matrices, piece, vertices[j], vertices[stride + j], vertices[2 * stride + j])
        share = min(1.0, max(0.0, (y0 - NEAR) / (y0 - y1)))
        x = (width - 1) / 2 + focal * (x0 + share * (x1 - x0)) / NEAR
        y = (height - 1) / 2 - focal * (z0 + share * (z1 - z0)) / NEAR
        points[X, made], points[Y, made], points[W, made] = x, y, 1 / NEAR
        cells[made] = int(min(max(x + 1, 0), width)) | int(min(max(y + 1, 0), height)) << 15
        parents[made, 0], parents[made, 1], parents[made, 2] = kept, lost, share
    return (new, b, c, new + 1) if behind == 1 else (a, new, new + 1, -1)
