"""Light at vertices: a ceiling lamp and a soft fill, with shade baked from the boxes nearby."""

import math

import numpy as np

from ivg_stream.worlds.engine.render.filling import PIECE
from ivg_stream.worlds.engine.render.memory import (
    BAKED,
    COLOUR,
    FINISH,
    GLOW,
    LAMP,
    METAL,
    NORMAL,
    UV,
    VERTEX_SIZE,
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
    """Fill `lit` with red, green, blue, u and v for the points that are used. `owners` starts as -1."""
    for triangle in range(1, len(triangles)):
        for corner in range(3):
            point = triangles[triangle, corner]
            owners[point] = triangles[triangle, PIECE]
            if point < len(parents):
                owners[int(parents[point, 0])] = owners[int(parents[point, 1])] = owners[point]
    for point in range(len(lit) - 1, -1, -1):
        owner = owners[point]
        if owner < 0:
            continue
        if point < len(parents):
            a, b, share = int(parents[point, 0]), int(parents[point, 1]), parents[point, 2]
            for k in range(5):
                lit[point, k] = lit[a, k] + share * (lit[b, k] - lit[a, k])
            continue
        vertices, index = singles_at(int(pieces[owner, VERTICES])), point - first[owner]
        at = index * VERTEX_SIZE
        finish = vertices[at + FINISH]
        cool, warm, shine = 1.0, 0.0, 0.0
        if finish != GLOW:
            x, y, z = _turned(pieces, owner, vertices[at], vertices[at + 1], vertices[at + 2])
            x, y, z = x + pieces[owner, 3], y + pieces[owner, 7], z + pieces[owner, 11]
            nx, ny, nz = _turned(
                pieces, owner, vertices[at + NORMAL], vertices[at + NORMAL + 1], vertices[at + NORMAL + 2]
            )
            nx, ny, nz = _unit(nx, ny, nz)
            lx, ly, lz = _unit(
                pieces[owner, LAMP] - x, pieces[owner, LAMP + 1] - y, pieces[owner, LAMP + 2] - z
            )
            ex, ey, ez = _unit(camera[0, 3] - x, camera[1, 3] - y, camera[2, 3] - z)
            open_air, lamplight = 1.0, 1.0
            if pieces[owner, BAKED]:
                baked = singles_at(int(pieces[owner, BAKED]))
                open_air, lamplight = baked[2 * index], baked[2 * index + 1]
            facing = max(0.0, nx * ex + ny * ey + nz * ez)
            cool = (0.64 + 0.01 * nz + 0.03 * nx + 0.2 * facing + 0.26 * max(0.0, -nz) ** 4) * open_air
            if not pieces[owner, BAKED]:
                # With no baked shade, a darker rim and underside give a thing its form.
                cool *= 0.7 + 0.26 * facing + 0.08 * nz
            warm = 0.33 * max(0.0, nx * lx + ny * ly + nz * lz) * lamplight * (0.5 + 0.5 * open_air)
            if finish > 0:
                hx, hy, hz = _unit(lx + ex, ly + ey, lz + ez)
                shine = max(0.0, nx * hx + ny * hy + nz * hz) ** 32 * min(1.0, finish) * 0.3 * lamplight
            if finish == METAL:
                # Bands of light and dark stand in for the room that metal would reflect.
                sweep = 2 * facing * (nx + 0.6 * ny + 1.3 * nz) - (ex + 0.6 * ey + 1.3 * ez)
                cool *= 1 + 0.22 * math.sin(4.5 * sweep)
        for k in range(3):
            tint = 1.0 if finish == GLOW else 1.01 - 0.008 * k
            level = vertices[at + COLOUR + k] * (cool * tint + warm * (1.04 - 0.055 * k)) + shine
            # Highlights roll off, so that white things keep their shape.
            over = max(0.0, level - 0.8) * (finish != GLOW)
            lit[point, k] = 255 * (level - over + over / (1 + 4 * over)) + 0.5
        lit[point, 3], lit[point, 4] = vertices[at + UV], vertices[at + UV + 1]


def bake(positions: Floats, normals: Floats, boxes: Floats, lamp: Floats) -> Singles:
    """For each vertex, how open it is to the room and how much of the lamp it sees.

    A box is its middle, its half sizes, and the sine and cosine of its heading.
    """
    baked = np.empty((len(positions), 2), np.float32)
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
        baked[i, 0], baked[i, 1] = 1 - 0.4 * hemmed, 1 - 0.85 * shadow * shadow * (3 - 2 * shadow)


@compiled(inline=True)
def _distance(boxes: Floats, i: int, x: float, y: float, z: float) -> float:
    x, y, sin, cos = x - boxes[i, 0], y - boxes[i, 1], boxes[i, 6], boxes[i, 7]
    dx = max(0.0, abs(x * cos - y * sin) - boxes[i, 3])
    dy = max(0.0, abs(x * sin + y * cos) - boxes[i, 4])
    dz = max(0.0, abs(z - boxes[i, 2]) - boxes[i, 5])
    return math.sqrt(dx * dx + dy * dy + dz * dz)


@compiled(inline=True)
def _turned(m: Floats, i: int, x: float, y: float, z: float) -> tuple[float, float, float]:
    return (
        m[i, 0] * x + m[i, 1] * y + m[i, 2] * z,
        m[i, 4] * x + m[i, 5] * y + m[i, 6] * z,
        m[i, 8] * x + m[i, 9] * y + m[i, 10] * z,
    )


@compiled(inline=True)
def _unit(x: float, y: float, z: float) -> tuple[float, float, float]:
    scale = 1 / math.sqrt(x * x + y * y + z * z + 1e-12)
    return x * scale, y * scale, z * scale
