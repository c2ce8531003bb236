"""Finds the triangle that each pixel sees. Colour comes later, once for each pixel, in `shade`.

Its buffers are rows of tiles, each of 16 pixels.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ivg_stream.worlds.engine.render import clusters
from ivg_stream.worlds.engine.render.clusters import (
    CLUSTER_SIZE,
    END_FACE,
    END_VERTEX,
    FIRST_FACE,
    FIRST_VERTEX,
)
from ivg_stream.worlds.engine.render.lanes import COUNT, SIDE, bits, columns, load, ones, rows, store, where
from ivg_stream.worlds.engine.render.memory import (
    CLUSTER_COUNT,
    CLUSTERS,
    FACE_COUNT,
    FACES,
    NEAR,
    OPACITY,
    PIECE_SIZE,
    SOLID,
    SPHERE,
    VERTEX_COUNT,
    VERTEX_SIZE,
    VERTICES,
    Floats,
    Indices,
    Ints,
    Singles,
    compiled,
    floats_at,
    ints_at,
    singles_at,
)
from ivg_stream.worlds.engine.render.workspace import Workspace

MAX_CLIPPED = 4096

# A projected point: on the screen, where a pixel's middle is a whole number, and one over its depth.
X, Y, W = range(3)
# A triangle: three points, then these. The last four bound it, in tiles.
TEXTURE, PIECE, LEFT, TOP, RIGHT, BOTTOM, TRIANGLE_SIZE = range(3, 10)

Side = tuple[np.float32, np.float32, np.float32]


class Visible(NamedTuple):
    seen: Indices
    """Each pixel's triangle, or 0."""
    nearness: Singles
    """One over each pixel's depth."""
    points: Floats
    parents: Floats
    """For each point made by clipping, the two that it lies between and the share of the second."""
    triangles: Ints
    edges: Singles
    """For each side of each triangle, a, b and c such that ax + by + c is not negative within it."""
    first: Ints
    """Each piece's first point, or -1 if it is out of view."""
    sheer_pixels: Ints
    """For each blended piece, the pixels at which it is not hidden."""


def find_visible(
    table: bytearray, camera: Floats, focal: float, width: int, height: int, space: Workspace
) -> Visible:
    """Blended pieces must come last in the table. They leave no mark in the buffers."""
    pieces = np.frombuffer(table).reshape(-1, PIECE_SIZE)
    first, matrices = np.empty(len(pieces), np.int64), np.empty((len(pieces), 3, 4))
    point_count, face_count = _cull(pieces, camera, width / 2 / focal, height / 2 / focal, first, matrices)
    tiles = (-(-height // SIDE), -(-width // SIDE), COUNT)
    seen, nearness = space.filled("seen", tiles, np.int32, 0), space.filled("nearness", tiles, np.float32, 0)
    points = space.empty("points", (point_count, 3), np.float64)
    parents = space.empty("parents", (MAX_CLIPPED, 3), np.float64)
    triangles = space.empty("triangles", (face_count, TRIANGLE_SIZE), np.int64)
    edges = space.empty("edges", (face_count, 9), np.float32)
    sheer, shortlist = np.zeros(len(pieces), np.int64), np.empty(clusters.MOST_FACES, np.int32)
    count, clipped = _rasterise(
        pieces, matrices, first, focal, width, height, points, parents, triangles, edges, shortlist, nearness,
        seen, sheer,
    )  # fmt: skip
    return Visible(seen, nearness, points, parents[:clipped], triangles[:count], edges, first, sheer)


def pieces_seen(visible: Visible, width: int, height: int) -> Ints:
    """A picture of each pixel's piece, or -1."""
    down, across, _ = visible.seen.shape
    seen = visible.seen.reshape(down, across, SIDE, SIDE).swapaxes(1, 2).reshape(down * SIDE, -1)
    return np.ascontiguousarray(visible.triangles[:, PIECE]).take(seen[:height, :width])


def pixels_of_pieces(visible: Visible, width: int, height: int) -> list[int]:
    counts = visible.sheer_pixels.copy()
    _count(visible.seen, visible.triangles, width, height, counts)
    return list(counts.tolist())


@compiled()
def _count(seen: Indices, triangles: Ints, width: int, height: int, counts: Ints) -> None:
    for y in range(height):
        for x in range(width):
            t = seen[np.uint64(y >> 2), np.uint64(x >> 2), np.uint64((y & 3) * SIDE + (x & 3))]
            if t:
                counts[np.uint64(triangles[np.uint64(t), PIECE])] += 1


@compiled(inline=True)
def covered(edges: Singles, t: int | np.uint64, xs: Any, ys: Any) -> Any:
    """Triangles that share a side get exactly opposite sums for it, so no pixel falls between them."""
    return (
        (xs * edges[t, 0] + ys * edges[t, 1] + edges[t, 2] >= 0)
        & (xs * edges[t, 3] + ys * edges[t, 4] + edges[t, 5] >= 0)
        & (xs * edges[t, 6] + ys * edges[t, 7] + edges[t, 8] >= 0)
    )


@compiled()
def _cull(
    pieces: Floats, camera: Floats, across: float, upward: float, first: Ints, matrices: Floats
) -> tuple[int, int]:
    """Work out each piece's matrix to the camera, and make room for those in view."""
    point_count, face_count = MAX_CLIPPED, MAX_CLIPPED
    for i in range(len(pieces)):
        x = depth = z = stretch = 0.0
        for column in range(4):
            for row in range(3):
                total = 0.0
                for k in range(3):
                    total += camera[k, row] * (pieces[i, 4 * k + column] - camera[k, 3] * (column == 3))
                matrices[i, row, column] = total
            right, ahead, up = matrices[i, 0, column], matrices[i, 1, column], matrices[i, 2, column]
            share = 1.0
            if column < 3:
                share, stretch = (
                    pieces[i, SPHERE + column],
                    max(stretch, right * right + ahead * ahead + up * up),
                )
            x, depth, z = x + right * share, depth + ahead * share, z + up * share
        radius = pieces[i, SPHERE + 3] * math.sqrt(stretch)
        beside = abs(x) - depth * across > radius * math.sqrt(1 + across * across)
        first[i] = -1
        if not (beside or abs(z) - depth * upward > radius * math.sqrt(1 + upward * upward)):
            first[i] = point_count
            point_count += int(pieces[i, VERTEX_COUNT])
            face_count += int(pieces[i, FACE_COUNT])
    return point_count, face_count


@compiled()
def _rasterise(
    pieces: Floats, matrices: Floats, first: Ints, focal: float, width: int, height: int, points: Floats,
    parents: Floats, triangles: Ints, edges: Singles, shortlist: Indices, nearness: Singles, seen: Indices,
    sheer: Ints,
) -> tuple[int, int]:  # fmt: skip
    count, clipped = 1, 0
    triangles[0, TEXTURE], triangles[0, PIECE] = 0, -1
    for piece in range(len(pieces)):
        base = first[piece]
        if base < 0:
            continue
        vertices, faces = singles_at(int(pieces[piece, VERTICES])), ints_at(int(pieces[piece, FACES]))
        table, eye = floats_at(int(pieces[piece, CLUSTERS])), clusters.eye_of(matrices, piece)
        projected_from = projected_to = 0
        for at in range(0, int(pieces[piece, CLUSTER_COUNT]) * CLUSTER_SIZE, CLUSTER_SIZE):
            if clusters.faces_away(table, at, eye):
                continue
            if clusters.out_of_sight(table, at, matrices, piece, focal, width, height, nearness):
                continue
            low, high = int(table[at + FIRST_VERTEX]), int(table[at + END_VERTEX])
            if not projected_from <= low <= projected_to:
                projected_from = projected_to = low
            for i in range(projected_to, high):
                right, depth, up = _to_camera(matrices, piece, vertices, i)
                _project(points, base + i, right, depth, up, focal, width, height)
            projected_to = max(projected_to, high)
            # Most faces are dropped. Listing the rest without a branch spares the processor bad guesses.
            listed = 0
            for face in range(int(table[at + FIRST_FACE]), int(table[at + END_FACE])):
                a, b, c = base + faces[4 * face], base + faces[4 * face + 1], base + faces[4 * face + 2]
                behind = _behind(points, a) + _behind(points, b) + _behind(points, c)
                shortlist[listed] = face
                listed += (behind < 3) & ((behind > 0) | _may_show(points, a, b, c, width, height))
            for entry in range(listed):
                face = shortlist[entry]
                a, b, c = base + faces[4 * face], base + faces[4 * face + 1], base + faces[4 * face + 2]
                d, behind = -1, _behind(points, a) + _behind(points, b) + _behind(points, c)
                if behind:
                    if clipped + 2 > MAX_CLIPPED:
                        continue
                    # Turn it so that the near plane parts the first corner from the others.
                    while _behind(points, a) != 2 - behind:
                        a, b, c = b, c, a
                    for other in (b, c):
                        kept, lost = (other, a) if behind == 1 else (a, other)
                        x0, y0, z0 = _to_camera(matrices, piece, vertices, kept - base)
                        x1, y1, z1 = _to_camera(matrices, piece, vertices, lost - base)
                        share = (y0 - NEAR) / (y0 - y1)
                        _project(
                            points,
                            clipped,
                            x0 + share * (x1 - x0),
                            NEAR,
                            z0 + share * (z1 - z0),
                            focal,
                            width,
                            height,
                        )
                        parents[clipped, 0], parents[clipped, 1], parents[clipped, 2] = kept, lost, share
                        clipped += 1
                    if behind == 1:
                        a, d = clipped - 2, clipped - 1
                    else:
                        b, c = clipped - 2, clipped - 1
                while c >= 0:
                    if not behind or _may_show(points, a, b, c, width, height):
                        triangles[count, 0], triangles[count, 1], triangles[count, 2] = a, b, c
                        triangles[count, TEXTURE], triangles[count, PIECE] = faces[4 * face + 3], piece
                        solid = pieces[piece, OPACITY] == SOLID
                        pixels = _fill(points, triangles, edges, count, solid, nearness, seen)
                        count += pixels > 0
                        sheer[piece] += 0 if solid else pixels
                    b, c, d = c, d, -1
    return count, clipped


@compiled(inline=True)
def _to_camera(m: Floats, piece: int, vertices: Any, i: int) -> tuple[float, float, float]:
    x, y, z = vertices[VERTEX_SIZE * i], vertices[VERTEX_SIZE * i + 1], vertices[VERTEX_SIZE * i + 2]
    return (
        m[piece, 0, 0] * x + m[piece, 0, 1] * y + m[piece, 0, 2] * z + m[piece, 0, 3],
        m[piece, 1, 0] * x + m[piece, 1, 1] * y + m[piece, 1, 2] * z + m[piece, 1, 3],
        m[piece, 2, 0] * x + m[piece, 2, 1] * y + m[piece, 2, 2] * z + m[piece, 2, 3],
    )


@compiled(inline=True)
def _project(
    points: Floats, i: int, right: float, depth: float, up: float, focal: float, width: int, height: int
) -> None:
    w, at = 1 / depth if depth >= NEAR else -1.0, np.uint64(i)
    points[at, X], points[at, Y], points[at, W] = (
        (width - 1) / 2 + focal * right * w,
        (height - 1) / 2 - focal * up * w,
        w,
    )


@compiled(inline=True)
def _behind(points: Floats, i: int) -> int:
    # Unsigned indices spare a test for negative ones.
    return 1 if points[np.uint64(i), W] < 0 else 0


@compiled(inline=True)
def corner(points: Floats, i: int) -> tuple[float, float, float]:
    return points[np.uint64(i), X], points[np.uint64(i), Y], points[np.uint64(i), W]


@compiled(inline=True)
def _bounds(a: float, b: float, c: float, size: int) -> tuple[float, float]:
    low, high = a if a < b else b, a if a > b else b
    low, high = low if low < c else c, high if high > c else c
    return np.ceil(low if low > 0 else 0.0), high if high < size - 1 else size - 1.0


@compiled(inline=True)
def _may_show(points: Floats, a: int, b: int, c: int, width: int, height: int) -> bool:
    """It faces the camera, and its bounds hold the middle of a pixel."""
    (ax, ay, _), (bx, by, _), (cx, cy, _) = corner(points, a), corner(points, b), corner(points, c)
    (left, right), (top, bottom) = _bounds(ax, bx, cx, width), _bounds(ay, by, cy, height)
    return ((bx - ax) * (cy - ay) - (cx - ax) * (by - ay) < -1e-4) & (left <= right) & (top <= bottom)


@compiled(inline=True)
def _fill(
    points: Floats, triangles: Ints, edges: Singles, index: int, solid: bool, nearness: Singles, seen: Indices
) -> int:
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
    (x0, x1), (y0, y1) = _bounds(ax, bx, cx, across * SIDE), _bounds(ay, by, cy, down * SIDE)
    left, top, right, bottom = int(x0) // SIDE, int(y0) // SIDE, int(x1) // SIDE + 1, int(y1) // SIDE + 1
    triangles[t, LEFT], triangles[t, TOP], triangles[t, RIGHT], triangles[t, BOTTOM] = (
        left,
        top,
        right,
        bottom,
    )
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
