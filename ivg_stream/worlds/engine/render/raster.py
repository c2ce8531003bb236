"""Finds the triangle that each pixel sees. Colour comes later, once for each pixel, in `shade`."""

import math

import numpy as np

from ivg_stream.worlds.engine.render.memory import (
    FACE_COUNT,
    FACES,
    OPACITY,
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
    ints_at,
    singles_at,
)

NEAR = 0.03
MAX_CLIPPED = 4096

# A projected point: on the screen, one over its depth, and in the camera's axes.
X, Y, W, RIGHT, DEPTH, UP = range(6)
# A triangle: three points, then these.
TEXTURE, PIECE = 3, 4


@compiled()
def span(points: Floats, top: int, middle: int, bottom: int, y: int, width: int) -> tuple[int, int]:
    """The pixels of a row that a triangle covers. Triangles that share an edge agree on it exactly."""
    centre = y + 0.5
    upper, lower = (top, middle) if centre < points[middle, Y] else (middle, bottom)
    long = (points[bottom, X] - points[top, X]) / (points[bottom, Y] - points[top, Y])
    short = (points[lower, X] - points[upper, X]) / (points[lower, Y] - points[upper, Y])
    a = points[top, X] + (centre - points[top, Y]) * long
    b = points[upper, X] + (centre - points[upper, Y]) * short
    return max(0, math.ceil(min(a, b) - 0.5)), min(width, math.ceil(max(a, b) - 0.5))


@compiled()
def by_height(points: Floats, a: int, b: int, c: int) -> tuple[int, int, int]:
    if points[a, Y] > points[b, Y]:
        a, b = b, a
    if points[b, Y] > points[c, Y]:
        b, c = c, b
    if points[a, Y] > points[b, Y]:
        a, b = b, a
    return a, b, c


@compiled(allocates=True)
def find_visible(
    pieces: Floats, camera: Floats, focal: float, nearness: Singles, seen: Indices
) -> tuple[Floats, Floats, Ints, Ints, Ints]:
    """Fill `seen` with triangles (0 for none) and `nearness` with one over their depth.

    Returns the points; for each point made by clipping, its two parents and the share of the second; the
    triangles; each piece's first point; and each piece's pixels. Blended pieces must come last. They write
    nothing, and count the pixels at which they are not hidden.
    """
    height, width = seen.shape
    nearness[:] = 0
    seen[:] = 0
    first = np.full(len(pieces), -1, np.int64)
    matrices = np.zeros((len(pieces), 3, 4))
    point_count, face_count = MAX_CLIPPED, MAX_CLIPPED
    for index in range(len(pieces)):
        if _in_view(pieces[index], camera, width / 2 / focal, height / 2 / focal, matrices[index]):
            first[index] = point_count
            point_count += int(pieces[index, VERTEX_COUNT])
            face_count += int(pieces[index, FACE_COUNT])
    points = np.empty((point_count, 6))
    parents = np.empty((MAX_CLIPPED, 3))
    triangles = np.empty((face_count, 5), np.int64)
    pixels = np.zeros(len(pieces), np.int64)
    corners = np.zeros(4, np.int64)
    count, clipped = 1, 0
    for index in range(len(pieces)):
        base = first[index]
        if base < 0:
            continue
        piece = pieces[index]
        _project(piece, matrices[index], focal, width, height, points[base:])
        faces, solid = ints_at(int(piece[FACES])), piece[OPACITY] == SOLID
        for face in range(int(piece[FACE_COUNT])):
            a, b, c = base + faces[4 * face], base + faces[4 * face + 1], base + faces[4 * face + 2]
            behind = (points[a, DEPTH] < NEAR) + (points[b, DEPTH] < NEAR) + (points[c, DEPTH] < NEAR)
            if behind == 3 or (behind and clipped + 2 > MAX_CLIPPED):
                continue
            sides = 3
            if behind:
                sides = _clip(points, parents, clipped, a, b, c, focal, width, height, corners)
                clipped += 2
                a, b, c = corners[0], corners[1], corners[2]
            for part in range(sides - 2):
                if part:
                    b, c = c, corners[3]
                ax, ay, bx, by, cx, cy = (
                    points[a, X],
                    points[a, Y],
                    points[b, X],
                    points[b, Y],
                    points[c, X],
                    points[c, Y],
                )
                if (bx - ax) * (cy - ay) - (cx - ax) * (by - ay) >= 0:
                    continue
                if max(0, math.ceil(min(ax, bx, cx) - 0.5)) >= min(width, math.ceil(max(ax, bx, cx) - 0.5)):
                    continue
                if max(0, math.ceil(min(ay, by, cy) - 0.5)) >= min(height, math.ceil(max(ay, by, cy) - 0.5)):
                    continue
                covered = _fill(points, a, b, c, count * solid, nearness, seen)
                if covered:
                    triangles[count, 0], triangles[count, 1], triangles[count, 2] = a, b, c
                    triangles[count, TEXTURE], triangles[count, PIECE] = faces[4 * face + 3], index
                    count += 1
                    if not solid:
                        pixels[index] += covered
    return points, parents[:clipped], triangles[:count], first, pixels


@compiled()
def to_pieces(seen: Indices, triangles: Ints, pixels: Ints) -> None:
    """Turn triangles into pieces (-1 for none) in place, and count each piece's pixels."""
    for y in range(seen.shape[0]):
        for x in range(seen.shape[1]):
            piece = triangles[seen[y, x], PIECE] if seen[y, x] else -1
            seen[y, x] = piece
            if piece >= 0:
                pixels[piece] += 1


@compiled()
def _in_view(piece: Floats, camera: Floats, across: float, upward: float, matrix: Floats) -> bool:
    """Also fills in the matrix from the mesh to the camera."""
    for row in range(3):
        for column in range(4):
            for k in range(3):
                matrix[row, column] += camera[k, row] * (
                    piece[4 * k + column] - (camera[k, 3] if column == 3 else 0)
                )
    cx, cy, cz = piece[SPHERE], piece[SPHERE + 1], piece[SPHERE + 2]
    x = matrix[0, 0] * cx + matrix[0, 1] * cy + matrix[0, 2] * cz + matrix[0, 3]
    depth = matrix[1, 0] * cx + matrix[1, 1] * cy + matrix[1, 2] * cz + matrix[1, 3]
    z = matrix[2, 0] * cx + matrix[2, 1] * cy + matrix[2, 2] * cz + matrix[2, 3]
    stretch = 0.0
    for column in range(3):
        stretch = max(stretch, piece[column] ** 2 + piece[4 + column] ** 2 + piece[8 + column] ** 2)
    radius = piece[SPHERE + 3] * math.sqrt(stretch)
    beside = abs(x) - depth * across > radius * math.sqrt(1 + across * across)
    return not (beside or abs(z) - depth * upward > radius * math.sqrt(1 + upward * upward))


@compiled()
def _project(piece: Floats, m: Floats, focal: float, width: int, height: int, points: Floats) -> None:
    vertices = singles_at(int(piece[VERTICES]))
    for i in range(int(piece[VERTEX_COUNT])):
        x, y, z = vertices[VERTEX_SIZE * i], vertices[VERTEX_SIZE * i + 1], vertices[VERTEX_SIZE * i + 2]
        right = m[0, 0] * x + m[0, 1] * y + m[0, 2] * z + m[0, 3]
        depth = m[1, 0] * x + m[1, 1] * y + m[1, 2] * z + m[1, 3]
        up = m[2, 0] * x + m[2, 1] * y + m[2, 2] * z + m[2, 3]
        w = 1 / max(depth, NEAR)
        points[i, X], points[i, Y], points[i, W] = (
            width / 2 + focal * right * w,
            height / 2 - focal * up * w,
            w,
        )
        points[i, RIGHT], points[i, DEPTH], points[i, UP] = right, depth, up


@compiled()
def _clip(
    points: Floats, parents: Floats, spare: int, a: int, b: int, c: int, focal: float, width: int, height: int,
    corners: Ints,
) -> int:  # fmt: skip
    """Cut a triangle at the near plane, making two new points. Returns the number of corners left."""
    sides = 0
    for _ in range(3):
        if points[a, DEPTH] >= NEAR:
            corners[sides] = a
            sides += 1
        if (points[a, DEPTH] < NEAR) != (points[b, DEPTH] < NEAR):
            kept, lost = (b, a) if points[a, DEPTH] < NEAR else (a, b)
            share = (points[kept, DEPTH] - NEAR) / (points[kept, DEPTH] - points[lost, DEPTH])
            right = points[kept, RIGHT] + share * (points[lost, RIGHT] - points[kept, RIGHT])
            up = points[kept, UP] + share * (points[lost, UP] - points[kept, UP])
            points[spare, X], points[spare, Y] = (
                width / 2 + focal * right / NEAR,
                height / 2 - focal * up / NEAR,
            )
            points[spare, W] = 1 / NEAR
            parents[spare, 0], parents[spare, 1], parents[spare, 2] = kept, lost, share
            corners[sides] = spare
            sides, spare = sides + 1, spare + 1
        a, b, c = b, c, a
    return sides


@compiled()
def _fill(points: Floats, a: int, b: int, c: int, triangle: int, nearness: Singles, seen: Indices) -> int:
    height, width = seen.shape
    a, b, c = by_height(points, a, b, c)
    ax, ay, aw = points[a, X], points[a, Y], points[a, W]
    bx, by, bw = points[b, X] - ax, points[b, Y] - ay, points[b, W] - aw
    cx, cy, cw = points[c, X] - ax, points[c, Y] - ay, points[c, W] - aw
    area = 1 / (bx * cy - cx * by)
    along, down = (bw * cy - cw * by) * area, (cw * bx - bw * cx) * area
    covered = 0
    for y in range(max(0, math.ceil(ay - 0.5)), min(height, math.ceil(points[c, Y] - 0.5))):
        left, right = span(points, a, b, c, y, width)
        w = aw + (left + 0.5 - ax) * along + (y + 0.5 - ay) * down
        # Unsigned indices spare a test for negative ones.
        row = np.uint64(y)
        for x in range(np.uint64(left), np.uint64(max(left, right))):
            if w > nearness[row, x]:
                covered += 1
                if triangle:
                    nearness[row, x], seen[row, x] = w, triangle
            w += along
    return covered
