"""Bare geometry for the kit: positions, normals, coordinates from 0 to 1 for a picture, and faces."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ivg_stream.worlds.engine.render.memory import Floats, Ints
from ivg_stream.worlds.engine.space import Point, Spot

PATCH = 0.18
"""Flat faces are split about this finely, so that baked shade can vary across them."""
CREASE = math.cos(math.radians(50))


class Shape(NamedTuple):
    positions: Floats
    normals: Floats
    uvs: Floats
    faces: Ints
    rims: Ints | None = None
    """1 for each face that is the narrow edge of a thin plate."""


def transform(at: Point = (0, 0, 0), turn: Point = (0, 0, 0), scale: float | Point = 1) -> Floats:
    """Scale; turn about y, then x, then z, anticlockwise in degrees; and move."""
    x, y, z = map(math.radians, turn)
    sx, cx, sy, cy, sz, cz = math.sin(x), math.cos(x), math.sin(y), math.cos(y), math.sin(z), math.cos(z)
    a, b, c = scale if isinstance(scale, tuple) else (scale, scale, scale)
    # Flat, which numpy reads faster than rows: a frame makes a dozen of these.
    return np.array((
        a * (cz * cy - sz * sx * sy), b * -sz * cx, c * (cz * sy + sz * sx * cy), at[0],
        a * (sz * cy + cz * sx * sy), b * cz * cx, c * (sz * sy - cz * sx * cy), at[1],
        a * -cx * sy, b * sx, c * cx * cy, at[2],
        0.0, 0.0, 0.0, 1.0,
    ), np.float64).reshape(4, 4)  # fmt: skip


def seen_from(frame: Floats, point: Point) -> Point:
    """A point in the axes of a frame that is not scaled."""
    (a, b, c, x), (d, e, f, y), (g, h, i, z), _ = frame.tolist()
    x, y, z = point[0] - x, point[1] - y, point[2] - z
    return a * x + d * y + g * z, b * x + e * y + h * z, c * x + f * y + i * z


def joined(shapes: list[Shape]) -> Shape:
    starts = np.cumsum([0] + [len(shape.positions) for shape in shapes])
    return Shape(
        np.concatenate([shape.positions for shape in shapes]),
        np.concatenate([shape.normals for shape in shapes]),
        np.concatenate([shape.uvs for shape in shapes]),
        np.concatenate([shape.faces + start for shape, start in zip(shapes, starts, strict=False)]),
    )


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / (np.sqrt((vectors * vectors).sum(-1, keepdims=True)) + 1e-12)
    return scaled


@lru_cache(maxsize=1024)
def _quads(rows: int, columns: int) -> Ints:
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    return np.array(corner + np.array([0, 1, columns + 1, 0, columns + 1, columns]), np.int64).reshape(-1, 3)


def sheet(positions: Floats, normals: Floats | None = None, uvs: Floats | None = None) -> Shape:
    """A grid of points. From its front, columns run to the right and rows upward."""
    rows, columns, _ = positions.shape
    if normals is None:
        normals = unit(np.cross(np.gradient(positions, axis=1), np.gradient(positions, axis=0)))
    if uvs is None:
        uvs = np.empty((rows, columns, 2))
        uvs[..., 0], uvs[..., 1] = (
            np.arange(columns) / (columns - 1),
            1 - np.arange(rows)[:, None] / (rows - 1),
        )
    return Shape(positions.reshape(-1, 3), normals.reshape(-1, 3), uvs.reshape(-1, 2), _quads(rows, columns))


def _cuts(length: float, radius: float, patch: float) -> Floats:
    inner = length / 2 - radius
    count = max(1, round(2 * inner / patch))
    cuts = [inner * (2 * index / count - 1) for index in range(count + 1)]
    return np.array([-length / 2, *cuts, length / 2] if radius else cuts)


@lru_cache(maxsize=512)
def panel(width: float, height: float, patch: float = PATCH) -> Shape:
    x, z = np.meshgrid(_cuts(width, 0, patch), _cuts(height, 0, patch) + height / 2)
    return sheet(np.stack([x, 0 * x, z], -1))


@lru_cache(maxsize=1024)
def box(size: Point, radius: float, patch: float = PATCH) -> Shape:
    radius = min(radius, min(size) * 0.499)
    half, cuts = np.array(size) / 2, [_cuts(length, radius, patch) for length in size]
    sides = []
    for axis, sign, across, up in (
        (1, -1, 0, 2),
        (1, 1, 0, 2),
        (0, 1, 1, 2),
        (0, -1, 1, 2),
        (2, 1, 0, 1),
        (2, -1, 0, 1),
    ):
        way = -sign if axis == 1 else sign
        points = np.empty((len(cuts[up]), len(cuts[across]), 3))
        points[..., axis], points[..., across], points[..., up] = (
            sign * half[axis],
            way * cuts[across],
            cuts[up][:, None],
        )
        uvs = np.stack([0.5 + way * points[..., across] / size[across], 0.5 - points[..., up] / size[up]], -1)
        if radius:
            core = np.clip(points, radius - half, half - radius)
            normals = unit(points - core)
            points = core + radius * normals
        else:
            normals = np.zeros_like(points)
            normals[..., axis] = sign
        points[..., 2] += half[2]
        sides.append(sheet(points, normals, uvs))
    whole, (thin, middle, _) = joined(sides), sorted(size)
    if radius or thin > 0.015 or middle < 3 * thin:
        return whole
    return whole._replace(rims=(whole.normals[whole.faces[:, 0], size.index(thin)] == 0).astype(np.int64))


@lru_cache(maxsize=1024)
def lathe(profile: tuple[Spot, ...], sides: int, arc: float = 360, wrapped: bool = False) -> Shape:
    """A profile of (radius, height), from the underside outward and up, spun about z.

    Sharp corners stay sharp. A picture lies flat on it, or is wrapped round it with its middle at the front.
    """
    line = np.array(profile, float)
    steps = unit(np.diff(line, axis=0))
    outward = np.stack([steps[:, 1], -steps[:, 0]], -1)
    rings = []
    for index, point in enumerate(line):
        before, after = outward[max(0, index - 1)], outward[min(index, len(outward) - 1)]
        rings += [
            (*point, *n) for n in ([unit(before + after)] if before @ after > CREASE else [before, after])
        ]
    radius, z, out, up = np.array(rings).T[..., None]
    angle = np.radians(np.linspace(-arc / 2, arc / 2, sides + 1))
    sin, cos, ones = np.sin(angle), -np.cos(angle), np.ones(sides + 1)
    out = np.where(radius > 0, out, 0)
    positions = np.stack([radius * sin, radius * cos, z * ones], -1)
    uvs = None if wrapped else 0.5 + positions[..., :2] * (0.5, -0.5) / radius.max()
    return _lean(sheet(positions, unit(np.stack([out * sin, out * cos, up * ones], -1)), uvs))


@lru_cache(maxsize=256)
def ball(sides: int, lumps: float = 0, seed: int = 0) -> Shape:
    """One across, resting on the origin."""
    turns = np.linspace(0, math.pi, max(3, sides * 5 // 8) + 1)
    shape = lathe(tuple((round(math.sin(t) / 2, 6), 0.5 - math.cos(t) / 2) for t in turns), sides)
    if not lumps:
        return shape
    waves = np.sin(np.arange(1, 16).reshape(5, 3) ** 2 * (seed + 1.7)) * 3.5
    phase = shape.normals @ waves.T + seed
    positions = shape.positions + shape.normals * np.sin(phase).mean(1, keepdims=True) * lumps
    slope = np.cos(phase) @ waves * lumps * 2 / len(waves)
    return shape._replace(positions=positions, normals=unit(shape.normals - slope))


@lru_cache(maxsize=512)
def rod(path: tuple[Point, ...], radii: tuple[float, ...], sides: int) -> Shape:
    """A tube along a path, with round ends."""
    line, radius = (
        np.array(path, float),
        np.interp(np.linspace(0, 1, len(path)), np.linspace(0, 1, len(radii)), radii),
    )
    steps = unit(np.diff(line, axis=0))
    tangents = unit(np.concatenate([steps[:1], steps]) + np.concatenate([steps, steps[-1:]]))
    across = unit(np.cross(tangents, np.eye(3)[np.abs(tangents).max(0).argmin()]))
    angle = np.linspace(0, 2 * math.pi, sides + 1)[None, :, None]
    around = across[:, None] * np.cos(angle) + np.cross(tangents, across)[:, None] * np.sin(angle)
    index = np.array([0, 0, *range(len(path)), -1, -1])
    tip = np.array([-1, -0.7, *[0] * len(path), 0.7, 1])[:, None, None]
    normals = around[index] * np.sqrt(1 - tip * tip) + tangents[index, None] * tip
    return _lean(sheet(line[index, None] + normals * radius[index, None, None], normals))


@lru_cache(maxsize=256)
def slab(outline: tuple[Spot, ...], height: float, radius: float) -> Shape:
    """An outline drawn anticlockwise, all of it in sight of its middle, raised and given soft edges."""
    edge = np.array(outline, float)
    if not radius:
        edge = np.repeat(edge, 2, axis=0)
    along = unit(np.roll(edge, -1, 0) - edge) + unit(edge - np.roll(edge, 1, 0))
    edge, along = np.concatenate([edge, edge[:1]]), unit(np.concatenate([along, along[:1]]))
    outward, low, high = along[:, ::-1] * (1, -1), edge.min(0), edge.max(0)
    middle, inset, lip = edge * 0 + edge[:-1].mean(0), edge - outward * radius, 0.5 if radius else 0
    rings = (
        (middle, 0, 0, -1), (inset, 0, 0, -1), (edge, radius, 1, 0), (edge, height - radius, 1, lip),
        (inset, height, lip / 3, 1), (middle, height, 0, 1),
    )  # fmt: skip
    ones = np.ones((len(edge), 1))
    positions = np.array([np.hstack([ring, z * ones]) for ring, z, _, _ in rings])
    normals = unit(np.array([np.hstack([outward * out, up * ones]) for _, _, out, up in rings]))
    uvs = (positions[..., :2] - (low[0], high[1])) / (high - low) * (1, -1)
    return _lean(sheet(positions, normals, uvs))


def _lean(shape: Shape) -> Shape:
    """Without the faces that have no area."""
    a, b, c = shape.positions[shape.faces.T]
    return shape._replace(faces=shape.faces[np.abs(np.cross(b - a, c - a)).sum(1) > 1e-13])
