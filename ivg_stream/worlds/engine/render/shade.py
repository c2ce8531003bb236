"""Colours the pixels whose triangles are known, and lays smoke and shadows over them."""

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
    gather_fours,
    load,
    load_row,
    lowest,
    rows,
    store,
    store_rgb,
    times_halves,
    upper_bytes,
    where,
    whole,
)
from ivg_stream.worlds.engine.render.light import light_points
from ivg_stream.worlds.engine.render.memory import (
    EVEN,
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
from ivg_stream.worlds.engine.render.smoothing import smooth
from ivg_stream.worlds.engine.render.workspace import Workspace

ONES = 0x00010001
ALL = (1 << COUNT) - 1
SKY = (205, 220, 232)
ADDRESS, SIZE = range(2)
"""A triangle's row of `maps`: the level of its texture that is drawn, if it has one."""


def paint(
    table: bytearray, camera: Floats, visible: Visible, width: int, height: int, smear: tuple[float, float],
    space: Workspace,
) -> Pixels:  # fmt: skip
    pieces = np.frombuffer(table).reshape(-1, PIECE_SIZE)
    seen, nearness, points, parents, triangles, edges, first, _ = visible
    lit = space.empty("lit", (5, points.shape[1]), np.float32)
    planes = space.empty("planes", (len(triangles), 20), np.float32)
    maps = space.empty("maps", (len(triangles), 2), np.int64)
    tiles = space.empty("tiles", seen.shape, np.int32)
    pixels = np.empty((height, width, 3), np.uint8)
    light_points(
        pieces,
        camera,
        parents,
        triangles,
        first,
        np.full(points.shape[1] // COUNT, -1, np.int32),
        lit,
    )
    _fit_planes(points, lit, triangles, planes, maps)
    _colour_tiles(planes, maps, seen, tiles)
    _blend_sheer(pieces, triangles, edges, planes, maps, nearness, tiles)
    smooth(visible, tiles, width, height, space)
    _pack(tiles, pixels)
    return smeared(pixels, *smear, space)


@compiled()
def _colour_tiles(planes: Singles, maps: Ints, seen: Indices, tiles: Indices) -> None:
    """A tile's triangles are merged first, so that each texture in it is read only once."""
    down, across, _ = seen.shape
    for row in range(down):
        for column in range(across):
            at = (row * across + column) * COUNT
            present, t = load(seen, at), np.uint64(seen[row, column, 0])
            w, red, green, blue, u, v = _values(planes, t, column, row)
            # The low half of a texture's address tells it from the others.
            textures = present * 0 + maps[t, ADDRESS]
            waiting = ALL & ~bits(present == t)
            while waiting:
                t = np.uint64(seen[row, column, np.uint64(lowest(waiting))])
                mine, (w2, red2, green2, blue2, u2, v2) = present == t, _values(planes, t, column, row)
                red, green, blue = (
                    where(mine, red2, red),
                    where(mine, green2, green),
                    where(mine, blue2, blue),
                )
                w, u, v = where(mine, w2, w), where(mine, u2, u), where(mine, v2, v)
                textures = where(mine, maps[t, ADDRESS], textures)
                waiting &= ~bits(mine)
            z = 1 / w
            colours = plain = _plain(red * z, green * z, blue * z)
            waiting = ALL & ~bits(textures == 0)
            while waiting:
                t = np.uint64(seen[row, column, np.uint64(lowest(waiting))])
                mine = textures == maps[t, ADDRESS]
                colours = where(mine, _textured(maps, t, plain, u * z, v * z), colours)
                waiting &= ~bits(mine)
            store(tiles, at, colours)


@compiled()
def _blend_sheer(
    pieces: Floats,
    triangles: Ints,
    edges: Singles,
    planes: Singles,
    maps: Ints,
    nearness: Singles,
    tiles: Indices,
) -> None:
    for t in range(1, len(triangles)):
        opacity = pieces[triangles[t, PIECE], OPACITY]
        if opacity != SOLID:
            _blend(triangles, edges, planes, maps, np.uint64(t), int(opacity * 256), nearness, tiles)


@compiled()
def _pack(tiles: Indices, pixels: Pixels) -> None:
    height, width, _ = pixels.shape
    for y in range(height):
        start = y // SIDE * tiles.shape[1] * COUNT + y % SIDE * SIDE
        for x in range(0, width - COUNT + 1, COUNT):
            store_rgb(pixels, 3 * (y * width + x), load_row(tiles, start + x * SIDE))
        for x in range(width - width % COUNT, width):
            colour = tiles[y // SIDE, x // SIDE, y % SIDE * SIDE + x % SIDE]
            pixels[y, x, 0], pixels[y, x, 1], pixels[y, x, 2] = colour, colour >> 8, colour >> 16


@compiled()
def _fit_planes(points: Singles, lit: Singles, triangles: Ints, planes: Singles, maps: Ints) -> None:
    """For each triangle: a pixel, then the value there and both slopes of w, rw, gw, bw, uw and vw."""
    for k in range(20):
        planes[0, k] = 0
    planes[0, 2], (planes[0, 5], planes[0, 8], planes[0, 11]), maps[0, ADDRESS] = 1, SKY, 0
    for index in range(1, len(triangles)):
        t = np.uint64(index)
        a, b, c = triangles[t, 0], triangles[t, 1], triangles[t, 2]
        (ax, ay, aw), (bx, by, bw), (cx, cy, cw) = corner(points, a), corner(points, b), corner(points, c)
        bx, by, cx, cy = bx - ax, by - ay, cx - ax, cy - ay
        area = 1 / (bx * cy - cx * by)
        # Measured from the screen, since a clipped corner is too far off for single precision.
        x, y = triangles[t, LEFT] * SIDE, triangles[t, TOP] * SIDE
        planes[t, 0], planes[t, 1] = x, y
        i, j, n = np.uint64(a), np.uint64(b), np.uint64(c)
        for k in range(6):
            va, vb, vc = aw, bw, cw
            if k:
                va, vb, vc = va * lit[k - 1, i], vb * lit[k - 1, j], vc * lit[k - 1, n]
            dx, dy = ((vb - va) * cy - (vc - va) * by) * area, ((vc - va) * bx - (vb - va) * cx) * area
            planes[t, 2 + 3 * k] = va + dx * (x - ax) + dy * (y - ay)
            planes[t, 3 + 3 * k], planes[t, 4 + 3 * k] = dx, dy
        maps[t, ADDRESS], address = 0, triangles[t, TEXTURE]
        if address:
            u, v = (lit[3, i] + lit[3, j] + lit[3, n]) / 3, (lit[4, i] + lit[4, j] + lit[4, n]) / 3
            _choose_level(planes, maps, t, address, u, v, (1 / aw + 1 / bw + 1 / cw) / 3)


@compiled(inline=True)
def _choose_level(
    p: Singles, maps: Ints, t: np.uint64, address: int, u: float, v: float, depth: float
) -> None:
    """The level of detail that suits the triangle's middle, which has this u, v and depth."""
    across = (p[t, 15] - u * p[t, 3]) ** 2 + (p[t, 18] - v * p[t, 3]) ** 2
    down = (p[t, 16] - u * p[t, 4]) ** 2 + (p[t, 19] - v * p[t, 4]) ** 2
    texture = texels_at(address)
    size, level = texture[0], 0
    footprint = max(min(across, down), 0.3 * max(across, down)) * depth * depth * size * size
    while footprint > 2.4 and size > 1:
        footprint, size, level = footprint / 4, size >> 1, level + 1
    maps[t, ADDRESS], maps[t, SIZE] = address + 4 * texture[1 + level], size


@compiled(inline=True)
def _values(p: Singles, t: np.uint64, column: int, row: int) -> Any:
    """The six planes over a tile, as if the triangle filled it."""
    xs, ys = columns() + (np.float32(column * SIDE) - p[t, 0]), rows() + (np.float32(row * SIDE) - p[t, 1])
    return (
        _plane(p, t, 2, xs, ys), _plane(p, t, 5, xs, ys), _plane(p, t, 8, xs, ys), _plane(p, t, 11, xs, ys),
        _plane(p, t, 14, xs, ys), _plane(p, t, 17, xs, ys),
    )  # fmt: skip


@compiled(inline=True)
def _plane(p: Singles, t: np.uint64, k: int, xs: Any, ys: Any) -> Any:
    return xs * p[t, k + 1] + (ys * p[t, k + 2] + p[t, k])


@compiled(inline=True)
def _plain(red: Any, green: Any, blue: Any) -> Any:
    return _level(red) | _level(green) << 8 | _level(blue) << 16 | 0xFF000000


@compiled(inline=True)
def _textured(maps: Ints, t: np.uint64, plain: Any, u: Any, v: Any) -> Any:
    texels, size = texels_at(maps[t, ADDRESS]), maps[t, SIZE]
    s, q = whole(u * (size * 256)) - 128, whole(v * (size * 256)) - 128
    index = (q >> 8 & size - 1) * (size + 1) + (s >> 8 & size - 1)
    a, c, b, d = gather_fours(texels, index << 1)
    across, down = s & 255, q & 255
    across, down = across | across << 16, down | down << 16
    even = _between(_between(a & EVEN, b & EVEN, across), _between(c & EVEN, d & EVEN, across), down)
    odd = _between(
        _between(upper_bytes(a), upper_bytes(b), across),
        _between(upper_bytes(c), upper_bytes(d), across),
        down,
    )
    even, odd = times_halves(even, (plain & EVEN) + ONES), times_halves(odd, upper_bytes(plain) + ONES)
    return upper_bytes(even) | odd & 0xFF00FF00


@compiled(inline=True)
def _between(a: Any, b: Any, share: Any) -> Any:
    """Two channels at once. `share` is out of 256, in both halves."""
    return upper_bytes(times_halves(a, 256 * ONES - share) + times_halves(b, share))


@compiled(inline=True)
def _level(value: Any) -> Any:
    return whole(clamp(value, 0, 255))


@compiled(inline=True)
def _mix(a: Any, b: Any, share: Any) -> Any:
    """`share` is out of 256."""
    share = share | share << 16
    return _between(a & EVEN, b & EVEN, share) | _between(upper_bytes(a), upper_bytes(b), share) << 8


@compiled(inline=True)
def _blend(
    triangles: Ints, edges: Singles, planes: Singles, maps: Ints, t: np.uint64, opacity: int, nearness: Singles,
    tiles: Indices,
) -> None:  # fmt: skip
    for row in range(triangles[t, TOP], triangles[t, BOTTOM]):
        for column in range(triangles[t, LEFT], triangles[t, RIGHT]):
            at = (row * tiles.shape[1] + column) * COUNT
            w, red, green, blue, u, v = _values(planes, t, column, row)
            shows = covered(edges, t, columns() + column * SIDE, rows() + row * SIDE) & (
                w > load(nearness, at)
            )
            if bits(shows):
                under, z = load(tiles, at), 1 / w
                over = _plain(red * z, green * z, blue * z)
                if maps[t, ADDRESS]:
                    over = _textured(maps, t, over, u * z, v * z)
                store(tiles, at, where(shows, _mix(under, over, (over >> 24) * opacity >> 8), under))
