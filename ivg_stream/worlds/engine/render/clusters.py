"""Short runs of a mesh's faces, with bounds by which a whole run is dropped before any face is looked at.

Every test here errs towards drawing, so none changes what is seen.
"""

import math
from typing import Any

import numpy as np

from ivg_stream.worlds.engine.render.lanes import COUNT, SIDE, bits, load
from ivg_stream.worlds.engine.render.memory import NEAR, Floats, Ints, Singles, compiled

# A cluster: its faces and vertices as ranges, a box round them, and a cone round their normals.
FIRST_FACE, END_FACE, FIRST_VERTEX, END_VERTEX = range(4)
MIDDLE, HALF, AXIS, COSINE, SINE, SETBACK, CLUSTER_SIZE = 4, 7, 10, 13, 14, 15, 16
FEWEST_FACES, MOST_FACES = 8, 32
BEND = 0.6
"""A cluster that is long enough ends at a face whose cosine with its first one is less than this."""
MARGIN = 1e-4
"""In metres, and far more than rounding."""

Triple = tuple[float, float, float]


def clusters_of(vertices: Singles, faces: Ints) -> Floats:
    """The first has no faces, and is a box round all of the others."""
    corners = vertices[:, :3].astype(np.float64, "C")[faces[:, :3]]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    normals /= np.maximum(lengths, 1e-30)
    owners = np.empty(len(faces), np.int64)
    _group(normals, owners)
    starts = np.flatnonzero(np.diff(owners, prepend=-1))

    def least(values: Any) -> Any:
        return np.minimum.reduceat(values, starts)

    low, high = least(corners.min(1)), -least(-corners.max(1))
    middle, axis = (low + high) / 2, np.add.reduceat(normals, starts)
    axis /= np.maximum(np.linalg.norm(axis, axis=1, keepdims=True), 1e-30)
    # A face with no area has no normal, and is never drawn.
    cosine = least(np.where(lengths[:, 0] > 0, (normals * axis[owners]).sum(1), 1)).clip(-1, 1)
    setback = least((normals * (corners[:, 0] - middle[owners])).sum(1))
    whole = np.zeros(CLUSTER_SIZE)
    whole[MIDDLE:HALF] = (low.min(0) + high.max(0)) / 2
    whole[HALF:AXIS] = high.max(0) - whole[MIDDLE:HALF] + MARGIN
    rest = np.column_stack([
        starts, [*starts[1:], len(faces)], least(faces[:, :3].min(1)), 1 - least(-faces[:, :3].max(1)),
        middle, high - middle + MARGIN, axis, cosine, np.sqrt(1 - cosine * cosine), setback - MARGIN,
    ])  # fmt: skip
    return np.vstack([whole, rest])


@compiled()
def _group(normals: Floats, owners: Ints) -> None:
    owner = start = 0
    for face in range(len(normals)):
        cosine = 0.0
        for k in range(3):
            cosine += normals[face, k] * normals[start, k]
        if face - start >= (FEWEST_FACES if cosine < BEND else MOST_FACES):
            owner, start = owner + 1, face
        owners[face] = owner


@compiled(inline=True)
def eye_of(m: Floats, piece: int) -> Triple:
    """The camera in a mesh's own axes. The matrix's columns are square to each other, but may be scaled."""
    return _back(m, piece, 0), _back(m, piece, 1), _back(m, piece, 2)


@compiled(inline=True)
def _back(m: Floats, piece: int, column: int) -> float:
    x, y, z = m[piece, 0, column], m[piece, 1, column], m[piece, 2, column]
    return float(-(x * m[piece, 0, 3] + y * m[piece, 1, 3] + z * m[piece, 2, 3]) / (x * x + y * y + z * z))


@compiled(inline=True)
def faces_away(c: Any, at: int, eye: Triple) -> bool:
    x, y, z = c[at + MIDDLE] - eye[0], c[at + MIDDLE + 1] - eye[1], c[at + MIDDLE + 2] - eye[2]
    along = x * c[at + AXIS] + y * c[at + AXIS + 1] + z * c[at + AXIS + 2]
    aside = math.sqrt(max(0.0, x * x + y * y + z * z - along * along))
    return bool((c[at + COSINE] > 0) & (along * c[at + COSINE] - aside * c[at + SINE] + c[at + SETBACK] > 0))


@compiled(inline=True)
def out_of_sight(
    c: Any, at: int, m: Floats, piece: int, focal: float, width: int, height: int, nearness: Singles
) -> bool:
    """Whether a cluster's box is outside the frame, or behind what has been drawn."""
    x, xa, xb, xc = _row(c, at, m, piece, 0)
    y, ya, yb, yc = _row(c, at, m, piece, 1)
    z, za, zb, zc = _row(c, at, m, piece, 2)
    across, upward = math.copysign(2 * focal / width, x), math.copysign(2 * focal / height, z)
    if x * across - y > abs(xa * across - ya) + abs(xb * across - yb) + abs(xc * across - yc):
        return True
    if z * upward - y > abs(za * upward - ya) + abs(zb * upward - yb) + abs(zc * upward - yc):
        return True
    nearest = y - abs(ya) - abs(yb) - abs(yc)
    if nearest < NEAR:
        return False
    left = top = math.inf
    right = bottom = -math.inf
    for corner in range(8):
        a, b, d = 1 - 2 * (corner & 1), 1 - (corner & 2), 1 - (corner >> 1 & 2)
        scale = focal / (y + a * ya + b * yb + d * yc)
        column, row = (x + a * xa + b * xb + d * xc) * scale, -(z + a * za + b * zb + d * zc) * scale
        left, right = left if left < column else column, right if right > column else column
        top, bottom = top if top < row else row, bottom if bottom > row else row
    rows, columns, _ = nearness.shape
    for down in range(_tile(top, height, rows), _tile(bottom, height, rows) + 1):
        for along in range(_tile(left, width, columns), _tile(right, width, columns) + 1):
            if bits(1.001 / nearest > load(nearness, (down * columns + along) * COUNT)):
                return False
    return True


@compiled(inline=True)
def _row(c: Any, at: int, m: Floats, piece: int, row: int) -> tuple[float, float, float, float]:
    """Along one of the camera's axes: the box's middle, and each of its half sides."""
    a, b, d = m[piece, row, 0], m[piece, row, 1], m[piece, row, 2]
    middle = a * c[at + MIDDLE] + b * c[at + MIDDLE + 1] + d * c[at + MIDDLE + 2] + m[piece, row, 3]
    return middle, a * c[at + HALF], b * c[at + HALF + 1], d * c[at + HALF + 2]


@compiled(inline=True)
def _tile(from_middle: float, pixels: int, tiles: int) -> int:
    return min(max(int(from_middle + (pixels - 1) / 2) // SIDE, 0), tiles - 1)
