"""Colours the pixels whose triangles are known, lays smoke and shadows over them, and smooths the edges."""

from typing import Any

import numpy as np

from ivg_stream.streams.jpeg import Pixels
from ivg_stream.worlds.engine.render.filling import BOTTOM, LEFT, PIECE, RIGHT, TEXTURE, TOP, covered
from ivg_stream.worlds.engine.render.lanes import (
    COUNT,
    SIDE,
    bits,
    clamp,
    columns,
    gather_pairs,
    load,
    lowest,
    rows,
    store,
    store_rgb,
    store_tile,
    times_halves,
    where,
    whole,
)
from ivg_stream.worlds.engine.render.light import light_points
from ivg_stream.worlds.engine.render.memory import (
    OPACITY,
    PIECE_SIZE,
    SOLID,
    Floats,
    Indices,
    Ints,
    Singles,
    compiled,
    texels_at,
)
from ivg_stream.worlds.engine.render.projecting import corner
from ivg_stream.worlds.engine.render.raster import Visible
from ivg_stream.worlds.engine.render.smearing import smeared
from ivg_stream.worlds.engine.render.workspace import Workspace

EVEN = 0x00FF00FF
ALL = (1 << COUNT) - 1
SKY = (205, 220, 232)
CONTRAST = 7
"""Edges fainter than this, out of 255, are left as they are."""


def paint(
    table: bytearray, camera: Floats, visible: Visible, width: int, height: int, smear: tuple[float, float],
    space: Workspace,
) -> Pixels:  # fmt: skip
    pieces = np.frombuffer(table).reshape(-1, PIECE_SIZE)
    seen, nearness, points, parents, triangles, edges, first, _ = visible
    lit = space.empty("lit", (len(points), 5), np.float32)
    planes = space.empty("planes", (len(triangles), 20), np.float32)
    tiles = space.empty("tiles", seen.shape, np.int32)
    # Two spare rows let the search for edges read past the last pixel.
    canvas, ids = space.empty("canvas", (2, len(seen) * SIDE + 2, seen.shape[1] * SIDE + COUNT), np.int32)
    pixels = np.empty((height, width, 3), np.uint8)
    light_points(
        pieces, camera, parents, triangles, first, space.filled("owners", (len(points),), np.int32, -1), lit
    )
    _fit_planes(points, lit, triangles, planes)
    _colour_tiles(triangles, planes, seen, tiles)
    _blend_sheer(pieces, triangles, edges, planes, nearness, tiles)
    _untile(tiles, canvas)
    _untile(seen, ids)
    _smooth(edges, nearness, ids, canvas, width, height)
    _pack(smeared(canvas, ids, width, height, *smear), pixels)
    return pixels


@compiled(loose=True)
def _colour_tiles(triangles: Ints, planes: Singles, seen: Indices, tiles: Indices) -> None:
    down, across, _ = seen.shape
    for row in range(down):
        for column in range(across):
            at = (row * across + column) * COUNT
            colours = present = load(seen, at)
            waiting = ALL
            while waiting:
                lane = lowest(waiting)
                t = seen[row, column, lane]
                mine = present == t
                colours = where(mine, _colour(planes, t, triangles[t, TEXTURE], column, row, lane), colours)
                waiting &= ~bits(mine)
            store(tiles, at, colours)


@compiled(loose=True)
def _blend_sheer(
    pieces: Floats, triangles: Ints, edges: Singles, planes: Singles, nearness: Singles, tiles: Indices
) -> None:
    for t in range(1, len(triangles)):
        opacity = pieces[triangles[t, PIECE], OPACITY]
        if opacity != SOLID:
            _blend(triangles, edges, planes, t, int(opacity * 256), nearness, tiles)


@compiled()
def _untile(tiles: Indices, picture: Indices) -> None:
    (down, across, _), stride = tiles.shape, picture.shape[1]
    for row in range(down):
        for column in range(across):
            tile = load(tiles, (row * across + column) * COUNT)
            store_tile(picture, (row * stride + column) * SIDE, stride, tile)


@compiled()
def _pack(canvas: Indices, pixels: Pixels) -> None:
    height, width, _ = pixels.shape
    for y in range(height):
        for x in range(0, width - COUNT + 1, COUNT):
            store_rgb(pixels, 3 * (y * width + x), load(canvas, y * canvas.shape[1] + x))
        for x in range(width - width % COUNT, width):
            colour = canvas[y, x]
            pixels[y, x, 0], pixels[y, x, 1], pixels[y, x, 2] = colour, colour >> 8, colour >> 16


@compiled(loose=True)
def _fit_planes(points: Floats, lit: Singles, triangles: Ints, planes: Singles) -> None:
    """For each triangle: a pixel, then the value there and both slopes of w, rw, gw, bw, uw and vw."""
    for k in range(20):
        planes[0, k] = 0
    planes[0, 2], (planes[0, 5], planes[0, 8], planes[0, 11]) = 1, SKY
    for t in range(1, len(triangles)):
        a, b, c = triangles[t, 0], triangles[t, 1], triangles[t, 2]
        (ax, ay, aw), (bx, by, bw), (cx, cy, cw) = corner(points, a), corner(points, b), corner(points, c)
        bx, by, cx, cy = bx - ax, by - ay, cx - ax, cy - ay
        area = 1 / (bx * cy - cx * by)
        # Measured from the screen, since a clipped corner is too far off for single precision.
        x, y = triangles[t, LEFT] * SIDE, triangles[t, TOP] * SIDE
        planes[t, 0], planes[t, 1] = x, y
        for k in range(6):
            va, vb, vc = aw, bw, cw
            if k:
                va, vb, vc = va * lit[a, k - 1], vb * lit[b, k - 1], vc * lit[c, k - 1]
            dx, dy = ((vb - va) * cy - (vc - va) * by) * area, ((vc - va) * bx - (vb - va) * cx) * area
            planes[t, 2 + 3 * k], planes[t, 3 + 3 * k], planes[t, 4 + 3 * k] = (
                va + dx * (x - ax) + dy * (y - ay),
                dx,
                dy,
            )


@compiled(inline=True)
def _plane(p: Singles, t: int | np.uint64, k: int, xs: Any, ys: Any) -> Any:
    return xs * p[t, k + 1] + ys * p[t, k + 2] + p[t, k]


@compiled(inline=True)
def _colour(p: Singles, triangle: int, address: int, column: int, row: int, lane: int) -> Any:
    """A tile as if the triangle filled it. `lane` is one that it does cover."""
    t = np.uint64(triangle)
    x, y = np.float32(column * SIDE) - p[t, 0], np.float32(row * SIDE) - p[t, 1]
    xs, ys = columns() + x, rows() + y
    z = 1 / _plane(p, t, 2, xs, ys)
    red, green, blue = (
        _level(_plane(p, t, 5, xs, ys) * z),
        _level(_plane(p, t, 8, xs, ys) * z),
        _level(_plane(p, t, 11, xs, ys) * z),
    )
    if not address:
        return red | green << 8 | blue << 16 | 0xFF000000
    x, y = x + np.float32(lane % SIDE), y + np.float32(lane // SIDE)
    depth = np.float32(1) / _plane(p, t, 2, x, y)
    u, v = _plane(p, t, 14, x, y) * depth, _plane(p, t, 17, x, y) * depth
    across = (p[t, 15] - u * p[t, 3]) ** 2 + (p[t, 18] - v * p[t, 3]) ** 2
    down = (p[t, 16] - u * p[t, 4]) ** 2 + (p[t, 19] - v * p[t, 4]) ** 2
    texture = texels_at(address)
    size, level = texture[0], 0
    footprint = max(min(across, down), np.float32(0.3) * max(across, down)) * depth * depth * size * size
    while footprint > 2.4 and size > 1:
        footprint, size, level = footprint / 4, size >> 1, level + 1
    z = z * (size * 256)
    s, q = whole(_plane(p, t, 14, xs, ys) * z) - 128, whole(_plane(p, t, 17, xs, ys) * z) - 128
    index = (q >> 8 & size - 1) * (size + 1) + (s >> 8 & size - 1) + texture[1 + level]
    (a, b), (c, d) = gather_pairs(texture, index), gather_pairs(texture, index + (size + 1))
    texel = _mix(_mix(a, b, s & 255), _mix(c, d, s & 255), q & 255)
    even = times_halves(texel & EVEN, (red | blue << 16) + 0x00010001)
    return even >> 8 & EVEN | times_halves(texel >> 8 & EVEN, green + 0x01000001) & 0xFF00FF00


@compiled(inline=True)
def _level(value: Any) -> Any:
    return whole(clamp(value, 0, 255))


@compiled(inline=True)
def _mix(a: Any, b: Any, share: Any) -> Any:
    """`share` is out of 256."""
    share = share | share << 16
    rest = 0x01000100 - share
    even = times_halves(a & EVEN, rest) + times_halves(b & EVEN, share)
    odd = times_halves(a >> 8 & EVEN, rest) + times_halves(b >> 8 & EVEN, share)
    return even >> 8 & EVEN | odd & 0xFF00FF00


@compiled(inline=True)
def _blend(
    triangles: Ints, edges: Singles, planes: Singles, t: int, opacity: int, nearness: Singles, tiles: Indices
) -> None:
    for row in range(triangles[t, TOP], triangles[t, BOTTOM]):
        for column in range(triangles[t, LEFT], triangles[t, RIGHT]):
            at, xs, ys = (
                (row * tiles.shape[1] + column) * COUNT,
                columns() + column * SIDE,
                rows() + row * SIDE,
            )
            w = _plane(planes, t, 2, xs - planes[t, 0], ys - planes[t, 1])
            shows = covered(edges, t, xs, ys) & (w > load(nearness, at))
            if bits(shows):
                under, over = (
                    load(tiles, at),
                    _colour(planes, t, triangles[t, TEXTURE], column, row, lowest(bits(shows))),
                )
                store(tiles, at, where(shows, _mix(under, over, (over >> 24) * opacity >> 8), under))


@compiled(loose=True)
def _smooth(
    edges: Singles, nearness: Singles, ids: Indices, canvas: Indices, width: int, height: int
) -> None:
    """Where neighbours differ, find where the nearer one's triangle ends between them, and blend by that."""
    stride = canvas.shape[1]
    for dy in range(2):
        dx = 1 - dy
        for y in range(height - dy):
            for left in range(0, width - dx, COUNT):
                here = y * stride + left
                there = here + dy * stride + dx
                found = ~bits(load(ids, here) == load(ids, there)) & _differ(
                    load(canvas, here), load(canvas, there)
                )
                found &= (1 << min(COUNT, width - dx - left)) - 1
                while found:
                    _soften(edges, nearness, ids, canvas, left + lowest(found), y, dx, dy)
                    found &= found - 1


@compiled(inline=True)
def _differ(a: Any, b: Any) -> Any:
    red, green = (a & 255) - (b & 255), (a >> 8 & 255) - (b >> 8 & 255)
    return bits((red > CONTRAST) | (green > CONTRAST) | (0 - red > CONTRAST) | (0 - green > CONTRAST))


@compiled(inline=True)
def _nearness(nearness: Singles, x: int, y: int) -> Any:
    return nearness[np.uint64(y >> 2), np.uint64(x >> 2), np.uint64((y & 3) * SIDE + (x & 3))]


@compiled(loose=True, inline=True)
def _soften(
    edges: Singles, nearness: Singles, ids: Indices, canvas: Indices, x: int, y: int, dx: int, dy: int
) -> None:
    flipped = _nearness(nearness, x + dx, y + dy) > _nearness(nearness, x, y)
    x, y, way = x + dx * flipped, y + dy * flipped, 1 - 2 * flipped
    reach = _reach(edges, ids, x, y, dx, dy, way)
    if reach > 1:
        # It lies flat beneath the other one, as a table does in front of a mat.
        reach = np.float32(1) - _reach(edges, ids, x + dx * way, y + dy * way, dx, dy, -way)
    beyond = reach > 0.5
    x, y, way = x + dx * way * beyond, y + dy * way * beyond, way * (1 - 2 * beyond)
    share = min(128, int(abs(reach - np.float32(0.5)) * np.float32(256))) * (reach >= 0)
    a, b = canvas[np.uint64(y), np.uint64(x)], canvas[np.uint64(y + dy * way), np.uint64(x + dx * way)]
    even = (a & EVEN) * (256 - share) + (b & EVEN) * share
    canvas[np.uint64(y), np.uint64(x)] = (
        even >> 8 & EVEN | ((a & 0xFF00) * (256 - share) + (b & 0xFF00) * share) >> 8 & 0xFF00
    )


@compiled(loose=True, inline=True)
def _reach(edges: Singles, ids: Indices, x: int, y: int, dx: int, dy: int, way: int) -> np.float32:
    """How many pixels a pixel's triangle goes on for, one way or the other along a row or a column."""
    t, reach = np.uint64(ids[np.uint64(y), np.uint64(x)]), np.float32(2)
    for k in range(0, 9, 3):
        closing = -edges[t, k + dy] * np.float32(way)
        crossing = (edges[t, k] * np.float32(x) + edges[t, k + 1] * np.float32(y) + edges[t, k + 2]) / closing
        # Each direction takes only the sides that lie more across it than along it.
        reach = crossing if (closing > abs(edges[t, k + dx])) & (crossing < reach) else reach
    return reach if t else np.float32(2)
