"""Finds the triangle that each pixel sees. Colour comes later, once for each pixel, in `shade`.

Its buffers are rows of tiles, each of 16 pixels.
"""

import math
from typing import NamedTuple

import numpy as np

from ivg_stream.worlds.engine.render import clusters
from ivg_stream.worlds.engine.render.clusters import (
    CLUSTER_SIZE,
    END_FACE,
    END_VERTEX,
    FIRST_FACE,
    FIRST_VERTEX,
)
from ivg_stream.worlds.engine.render.filling import PIECE, TEXTURE, TRIANGLE_SIZE, fill
from ivg_stream.worlds.engine.render.lanes import COUNT, SIDE
from ivg_stream.worlds.engine.render.memory import (
    CLUSTER_COUNT,
    CLUSTERS,
    FACE_COUNT,
    FACES,
    OPACITY,
    PIECE_SIZE,
    RIM,
    SOLID,
    SPHERE,
    VERTEX_COUNT,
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
from ivg_stream.worlds.engine.render.projecting import (
    clip,
    is_behind,
    is_thinner,
    may_show,
    project,
)
from ivg_stream.worlds.engine.render.workspace import Workspace

MAX_CLIPPED = 4096
THINNEST_RIM = 1 / 200
"""In radians, and at most two pixels, since half of a plate is often sunk in what it lies on.

A thinner one would be hit by only some pixels, and show as dashes.
"""


class Visible(NamedTuple):
    seen: Indices
    """Each pixel's triangle, or 0."""
    nearness: Singles
    """One over each pixel's depth."""
    points: Singles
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
    seen, nearness = space.zeros("seen", tiles, np.int32), space.zeros("nearness", tiles, np.float32)
    points, cells = (
        space.empty("points", (3, point_count), np.float32),
        space.empty("cells", (point_count,), np.int32),
    )
    parents = space.empty("parents", (MAX_CLIPPED, 3), np.float64)
    triangles = space.empty("triangles", (face_count, TRIANGLE_SIZE), np.int64)
    edges = space.empty("edges", (face_count, 9), np.float32)
    sheer, shortlist = np.zeros(len(pieces), np.int64), np.empty(clusters.MOST_FACES, np.int32)
    count, clipped = _rasterise(
        pieces, matrices, first, focal, width, height, points, cells, parents, triangles, edges, shortlist,
        nearness, seen, sheer,
    )  # fmt: skip
    return Visible(seen, nearness, points, parents[:clipped], triangles[:count], edges, first, sheer)


def nothing_visible() -> Visible:
    """One empty tile."""
    tile, none = np.zeros((1, 1, COUNT), np.int32), np.zeros(0, np.int64)
    points, edges = np.zeros((3, COUNT), np.float32), np.zeros((1, 9), np.float32)
    triangles = np.zeros((1, TRIANGLE_SIZE), np.int64)
    return Visible(tile, tile.astype(np.float32), points, np.zeros((0, 3)), triangles, edges, none, none)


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
    pieces: Floats, matrices: Floats, first: Ints, focal: float, width: int, height: int, points: Singles,
    cells: Indices, parents: Floats, triangles: Ints, edges: Singles, shortlist: Indices, nearness: Singles,
    seen: Indices, sheer: Ints,
) -> tuple[int, int]:  # fmt: skip
    count, clipped, lens = 1, 0, (focal, width, height)
    thinnest = min(2.0, THINNEST_RIM * focal)
    triangles[0, TEXTURE], triangles[0, PIECE] = 0, -1
    for piece in range(len(pieces)):
        base = first[piece]
        if base < 0:
            continue
        vertices, faces = singles_at(int(pieces[piece, VERTICES])), ints_at(int(pieces[piece, FACES]))
        table, eye = floats_at(int(pieces[piece, CLUSTERS])), clusters.eye_of(matrices, piece)
        if clusters.out_of_sight(table, 0, matrices, piece, focal, width, height, nearness):
            continue
        projected_from, projected_to, stride = 0, 0, int(pieces[piece, VERTEX_COUNT])
        for at in range(CLUSTER_SIZE, int(pieces[piece, CLUSTER_COUNT]) * CLUSTER_SIZE, CLUSTER_SIZE):
            if clusters.faces_away(table, at, eye):
                continue
            if clusters.out_of_sight(table, at, matrices, piece, focal, width, height, nearness):
                continue
            low, high = int(table[at + FIRST_VERTEX]) & -COUNT, -(-int(table[at + END_VERTEX]) & -COUNT)
            if not projected_from <= low <= projected_to:
                projected_from = projected_to = low
            project(matrices, piece, vertices, stride, projected_to, high, lens, points, cells, base)
            projected_to = max(projected_to, high)
            # Most faces are dropped. Listing the rest without a branch spares the processor bad guesses.
            listed = 0
            for face in range(int(table[at + FIRST_FACE]), int(table[at + END_FACE])):
                a, b, c = base + faces[4 * face], base + faces[4 * face + 1], base + faces[4 * face + 2]
                shortlist[np.uint64(listed)] = face
                listed += may_show(points, cells, a, b, c)
            for entry in range(listed):
                face = shortlist[entry]
                a, b, c = base + faces[4 * face], base + faces[4 * face + 1], base + faces[4 * face + 2]
                d, behind = -1, is_behind(cells, a) + is_behind(cells, b) + is_behind(cells, c)
                if faces[4 * face + 3] & RIM and not behind and is_thinner(points, a, b, c, thinnest):
                    continue
                if behind:
                    if clipped + 2 > MAX_CLIPPED:
                        continue
                    a, b, c, d = clip(
                        matrices,
                        piece,
                        vertices,
                        stride,
                        base,
                        (a, b, c),
                        lens,
                        points,
                        cells,
                        parents,
                        clipped,
                    )
                    clipped += 2
                while c >= 0:
                    if not behind or may_show(points, cells, a, b, c):
                        triangles[count, 0], triangles[count, 1], triangles[count, 2] = a, b, c
                        triangles[count, TEXTURE], triangles[count, PIECE] = faces[4 * face + 3] & ~RIM, piece
                        solid = pieces[piece, OPACITY] == SOLID
                        pixels = fill(points, triangles, edges, count, solid, nearness, seen)
                        count += pixels > 0
                        sheer[piece] += 0 if solid else pixels
                    b, c, d = c, d, -1
    return count, clipped
