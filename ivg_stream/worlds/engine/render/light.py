"""Light at vertices: a ceiling lamp and a soft fill, with shade baked from the boxes nearby."""

import math
from typing import Any

import numpy as np

from ivg_stream.worlds.engine.render.filling import PIECE
from ivg_stream.worlds.engine.render.lanes import COUNT, clamp, load, padded, real, root, store, where, whole
from ivg_stream.worlds.engine.render.memory import (
    BAKED,
    COLOUR,
    FINISH,
    GLOW,
    LAMP,
    METAL,
    NORMAL,
    UV,
    VERTEX_COUNT,
    VERTICES,
    Floats,
    Indices,
    Ints,
    Singles,
    compiled,
    singles_at,
)


@compiled()
def light_points(
    pieces: Floats,
    camera: Floats,
    parents: Floats,
    triangles: Ints,
    first: Ints,
    owners: Indices,
    lit: Singles,
) -> None:
    """Fill the rows of `lit` with red, green, blue, u and v. `owners`, one for every 16 points, starts as -1."""
    for triangle in range(1, len(triangles)):
        for corner in range(3):
            point, owner = triangles[triangle, corner], triangles[triangle, PIECE]
            if point < len(parents):
                owners[int(parents[point, 0]) // COUNT] = owners[int(parents[point, 1]) // COUNT] = owner
            else:
                owners[np.uint64(point) // np.uint64(COUNT)] = owner
    for block in range(len(owners)):
        if owners[block] >= 0:
            _light_block(
                pieces, owners[block], camera, block * COUNT - first[owners[block]], lit, block * COUNT
            )
    for point in range(len(parents)):
        a, b, share = int(parents[point, 0]), int(parents[point, 1]), parents[point, 2]
        for k in range(5):
            lit[k, point] = lit[k, a] + share * (lit[k, b] - lit[k, a])


@compiled(inline=True)
def _light_block(pieces: Floats, owner: int, camera: Floats, index: int, lit: Singles, point: int) -> None:
    vertices, stride = singles_at(int(pieces[owner, VERTICES])), int(pieces[owner, VERTEX_COUNT])
    x, y, z = _turned(pieces, owner, vertices, index, stride)
    x, y, z = x + pieces[owner, 3], y + pieces[owner, 7], z + pieces[owner, 11]
    nx, ny, nz = _turned(pieces, owner, vertices, NORMAL * stride + index, stride)
    nx, ny, nz = _units(nx, ny, nz)
    lx, ly, lz = _units(pieces[owner, LAMP] - x, pieces[owner, LAMP + 1] - y, pieces[owner, LAMP + 2] - z)
    ex, ey, ez = _units(camera[0, 3] - x, camera[1, 3] - y, camera[2, 3] - z)
    facing, finish = clamp(nx * ex + ny * ey + nz * ez, 0, 1), load(vertices, FINISH * stride + index)
    if pieces[owner, BAKED]:
        baked = singles_at(int(pieces[owner, BAKED]))
        open_air, lamplight = load(baked, index), load(baked, stride + index)
        form = open_air
    else:
        # With no baked shade, a darker rim and underside give a thing its form.
        open_air = lamplight = facing * 0 + 1
        form = 0.7 + 0.26 * facing + 0.08 * nz
    under = clamp(0 - nz, 0, 1)
    cool = (0.64 + 0.01 * nz + 0.03 * nx + 0.2 * facing + 0.26 * (under * under) * (under * under)) * form
    warm = 0.33 * clamp(nx * lx + ny * ly + nz * lz, 0, 1) * lamplight * (0.5 + 0.5 * open_air)
    hx, hy, hz = _units(lx + ex, ly + ey, lz + ez)
    # Kept from the tiny numbers on which a processor is slow.
    shine = clamp(nx * hx + ny * hy + nz * hz, 0.5, 1)
    for _ in range(5):
        shine = shine * shine
    shine = shine * clamp(finish, 0, 1) * 0.3 * lamplight
    # Bands of light and dark stand in for the room that metal would reflect.
    sweep = 2 * facing * (nx + 0.6 * ny + 1.3 * nz) - (ex + 0.6 * ey + 1.3 * ez)
    cool = where(finish == METAL, cool * (1 + 0.22 * _wave(sweep * 0.716 + 16)), cool)
    for k in range(3):
        colour = load(vertices, (COLOUR + k) * stride + index)
        level = colour * (cool * (1.01 - 0.008 * k) + warm * (1.04 - 0.055 * k)) + shine
        # Highlights roll off, so that white things keep their shape.
        over = clamp(level - 0.8, 0, 9)
        level = where(finish == GLOW, colour, level - over + over / (1 + 4 * over))
        store(lit, k * lit.shape[1] + point, 255 * level + 0.5)
    for k in range(2):
        store(lit, (3 + k) * lit.shape[1] + point, load(vertices, (UV + k) * stride + index))


@compiled(inline=True)
def _turned(m: Floats, i: int, vertices: Any, at: int, stride: int) -> Any:
    x, y, z = load(vertices, at), load(vertices, at + stride), load(vertices, at + 2 * stride)
    return (
        m[i, 0] * x + m[i, 1] * y + m[i, 2] * z,
        m[i, 4] * x + m[i, 5] * y + m[i, 6] * z,
        m[i, 8] * x + m[i, 9] * y + m[i, 10] * z,
    )


@compiled(inline=True)
def _units(x: Any, y: Any, z: Any) -> Any:
    scale = 1 / root(x * x + y * y + z * z + 1e-12)
    return x * scale, y * scale, z * scale


@compiled(inline=True)
def _wave(turns: Any) -> Any:
    """Like a sine, for turns above zero."""
    phase = 2 * (turns - real(whole(turns))) - 1
    return 4 * phase * (2 * clamp(phase, 0, 1) - phase - 1)


def bake(positions: Floats, normals: Floats, boxes: Floats, lamp: Floats) -> Singles:
    """Two rows: how open each vertex is to the room, and how much of the lamp it sees.

    A box is its middle, its half sizes, and the sine and cosine of its heading.
    """
    baked = np.zeros((2, padded(len(positions))), np.float32)
    _bake(positions, normals, boxes, lamp, np.empty_like(boxes), baked)
    return baked


@compiled()
def _bake(
    positions: Floats, normals: Floats, boxes: Floats, lamp: Floats, near: Floats, baked: Singles
) -> None:
    for i in range(len(positions)):
        x, y, z = positions[i, 0], positions[i, 1], positions[i, 2]
        nx, ny, nz = _unit(normals[i, 0], normals[i, 1], normals[i, 2])
        count = 0
        for box in range(len(boxes)):
            if _distance(boxes, box, x, y, z) < 1.1:
                for k in range(8):
                    near[count, k] = boxes[box, k]
                count += 1
        lx, ly, lz = _unit(lamp[0] - x, lamp[1] - y, lamp[2] - z)
        hemmed, shadow = 0.0, 0.0
        for step in range(5):
            reach, gap = 0.035 * 1.9**step, 9.0
            along, clear = 0.1 + 0.04 * step * (step + 1), 9.0
            for box in range(count):
                gap = min(gap, _distance(near, box, x + nx * reach, y + ny * reach, z + nz * reach))
                px, py, pz = (
                    x + lx * along + nx * 0.04,
                    y + ly * along + ny * 0.04,
                    z + lz * along + nz * 0.04,
                )
                clear = min(clear, _distance(near, box, px, py, pz))
            hemmed += max(0.0, 1 - gap / reach) / 5
            shadow = max(shadow, 1 - clear / (0.32 * along))
        baked[0, i], baked[1, i] = 1 - 0.4 * hemmed, 1 - 0.85 * shadow * shadow * (3 - 2 * shadow)


@compiled(inline=True)
def _distance(boxes: Floats, i: int, x: float, y: float, z: float) -> float:
    x, y, sin, cos = x - boxes[i, 0], y - boxes[i, 1], boxes[i, 6], boxes[i, 7]
    dx = max(0.0, abs(x * cos - y * sin) - boxes[i, 3])
    dy = max(0.0, abs(x * sin + y * cos) - boxes[i, 4])
    dz = max(0.0, abs(z - boxes[i, 2]) - boxes[i, 5])
    return math.sqrt(dx * dx + dy * dy + dz * dz)


@compiled(inline=True)
def _unit(x: float, y: float, z: float) -> tuple[float, float, float]:
    scale = 1 / math.sqrt(x * x + y * y + z * z + 1e-12)
    return x * scale, y * scale, z * scale
