"""Colours the pixels whose triangles are known, lays smoke and shadows over them, and smooths the edges."""

import math

import numpy as np

from ivg_stream.streams.jpeg import Pixels
from ivg_stream.worlds.engine.render.memory import (
    OPACITY,
    SOLID,
    Colours,
    Floats,
    Indices,
    Ints,
    Singles,
    colours_at,
    compiled,
)
from ivg_stream.worlds.engine.render.raster import PIECE, TEXTURE, W, X, Y, by_height, span

RUN = 48
"""The level of detail is chosen afresh after this many pixels."""
EVEN = 0x00FF00FF
I, U = np.int32, np.uint32  # noqa: E741
Word = np.uint32


@compiled(loose=True, allocates=True)
def paint(
    pieces: Floats, points: Floats, lit: Singles, triangles: Ints, nearness: Singles, seen: Indices
) -> Pixels:
    height, width = seen.shape
    planes = _planes(points, lit, triangles)
    canvas = np.empty((height, width), np.uint32)
    texels = np.empty(RUN, np.uint32)
    for y in range(height):
        left = 0
        while left < width:
            triangle, right, limit = seen[y, left], left + 1, min(width, left + RUN)
            while right < limit and seen[y, np.uint64(right)] == triangle:
                right += 1
            _run(
                planes,
                triangle,
                triangles[triangle, TEXTURE] if triangle else 0,
                left,
                right - left,
                y,
                texels,
            )
            for i in range(np.uint64(right - left)):
                canvas[y, np.uint64(left) + i] = texels[i]
            left = right
    for triangle in range(1, len(triangles)):
        opacity = pieces[triangles[triangle, PIECE], OPACITY]
        if opacity == SOLID:
            continue
        a, b, c = by_height(points, triangles[triangle, 0], triangles[triangle, 1], triangles[triangle, 2])
        strength, along = int(opacity * 256), planes[triangle, 3]
        for y in range(max(0, math.ceil(points[a, Y] - 0.5)), min(height, math.ceil(points[c, Y] - 0.5))):
            start, end = span(points, a, b, c, y, width)
            for left in range(start, end, RUN):
                count = min(RUN, end - left)
                _run(planes, triangle, triangles[triangle, TEXTURE], left, count, y, texels)
                w = (
                    planes[triangle, 2]
                    + (left - planes[triangle, 0]) * along
                    + (y - planes[triangle, 1]) * planes[triangle, 4]
                )
                for i in range(np.uint64(count)):
                    x = np.uint64(left) + i
                    if w + i * along > nearness[y, x]:
                        canvas[y, x] = _mix(canvas[y, x], texels[i], U(((texels[i] >> 24) * strength) >> 8))
    _smooth(points, triangles, nearness, seen, canvas)
    pixels = np.empty((height, width, 3), np.uint8)
    source, target = canvas.reshape(-1), pixels.reshape(-1)
    for j in range(len(source)):
        colour = source[j]
        target[3 * j], target[3 * j + 1], target[3 * j + 2] = colour, colour >> 8, colour >> 16
    return pixels


@compiled(loose=True, allocates=True)
def _planes(points: Floats, lit: Singles, triangles: Ints) -> Singles:
    """For each triangle: a pixel, then the value there and both slopes of w, rw, gw, bw, uw and vw."""
    planes = np.empty((len(triangles), 20), np.float32)
    planes[0] = 0
    planes[0, 2], planes[0, 5], planes[0, 8], planes[0, 11] = 1, 205, 220, 232
    for t in range(1, len(triangles)):
        a, b, c = triangles[t, 0], triangles[t, 1], triangles[t, 2]
        bx, by = points[b, X] - points[a, X], points[b, Y] - points[a, Y]
        cx, cy = points[c, X] - points[a, X], points[c, Y] - points[a, Y]
        area = 1 / (bx * cy - cx * by)
        # Measured from near the screen, since a clipped corner is too far off for single precision.
        x, y = min(4096.0, max(0.0, points[a, X])), min(4096.0, max(0.0, points[a, Y]))
        planes[t, 0], planes[t, 1] = x - 0.5, y - 0.5
        for k in range(6):
            va, vb, vc = points[a, W], points[b, W], points[c, W]
            if k:
                va, vb, vc = va * lit[a, k - 1], vb * lit[b, k - 1], vc * lit[c, k - 1]
            along, down = ((vb - va) * cy - (vc - va) * by) * area, ((vc - va) * bx - (vb - va) * cx) * area
            planes[t, 2 + 3 * k] = va + along * (x - points[a, X]) + down * (y - points[a, Y])
            planes[t, 3 + 3 * k], planes[t, 4 + 3 * k] = along, down
    return planes


@compiled(loose=True)
def _run(p: Singles, t: int, address: int, left: int, count: int, y: int, out: Colours) -> None:
    """Colour a run of pixels in one triangle."""
    dx, dy = np.float32(left) - p[t, 0], np.float32(y) - p[t, 1]
    dw, dr, dg, db, du, dv = p[t, 3], p[t, 6], p[t, 9], p[t, 12], p[t, 15], p[t, 18]
    w = p[t, 2] + dx * dw + dy * p[t, 4]
    r, g, b = (
        p[t, 5] + dx * dr + dy * p[t, 7],
        p[t, 8] + dx * dg + dy * p[t, 10],
        p[t, 11] + dx * db + dy * p[t, 13],
    )
    # Light changes slowly, so it is exact at the ends of the run and straight between them.
    last = np.float32(count - 1)
    z0, z1, share = (
        np.float32(1) / w,
        np.float32(1) / (w + last * dw),
        np.float32(1) / max(last, np.float32(1)),
    )
    red, red_step = _ramp(r * z0, (r + last * dr) * z1, share)
    green, green_step = _ramp(g * z0, (g + last * dg) * z1, share)
    blue, blue_step = _ramp(b * z0, (b + last * db) * z1, share)
    if not address:
        for i in range(np.uint64(count)):
            out[i] = (
                U(red + I(i) * red_step) >> 16
                | U(green + I(i) * green_step) >> 8 & 0xFF00
                | U(blue + I(i) * blue_step) & 0xFF0000
                | 0xFF000000
            )
        return
    texture = colours_at(address)
    u, v = p[t, 14] + dx * du + dy * p[t, 16], p[t, 17] + dx * dv + dy * p[t, 19]
    across = (du - u * z0 * dw) ** 2 + (dv - v * z0 * dw) ** 2
    down = (p[t, 16] - u * z0 * p[t, 4]) ** 2 + (p[t, 19] - v * z0 * p[t, 4]) ** 2
    bits, level = int(texture[0]), 0
    footprint = max(min(across, down), 0.3 * max(across, down)) * z0 * z0 * (1 << 2 * bits)
    while footprint > 1.6 and bits:
        footprint, bits, level = footprint / 4, bits - 1, level + 1
    base, mask, scale = I(texture[1 + level]), I((1 << bits) - 1), np.float32(256 << bits)
    # Everything is kept to 32 bits, with two channels to a word, so that the loop is vectorised.
    for i in range(np.uint64(count)):
        n = I(i)
        step = np.float32(n)
        z = scale / (w + step * dw)
        s, q = I(I((u + step * du) * z) - 128), I(I((v + step * dv) * z) - 128)
        x0, y0, fx, fy = I(s >> 8 & mask), I(q >> 8 & mask), U(s & 255), U(q & 255)
        x1, row0, row1 = I((x0 + 1) & mask), I(base + (y0 << bits)), I(base + (((y0 + 1) & mask) << bits))
        upper = _mix(texture[I(row0 + x0)], texture[I(row0 + x1)], fx)
        texel = _mix(upper, _mix(texture[I(row1 + x0)], texture[I(row1 + x1)], fx), fy)
        out[i] = (
            U(U(texel & 255) * U(red + n * red_step)) >> 24
            | U(U(texel >> 8 & 255) * U(green + n * green_step)) >> 24 << 8
            | U(U(texel >> 16 & 255) * U(blue + n * blue_step)) >> 24 << 16
            | texel & 0xFF000000
        )


@compiled(loose=True)
def _ramp(start: np.float32, end: np.float32, share: np.float32) -> tuple[int, int]:
    """A start and a step, with 16 bits of fraction."""
    low, high, unit = np.float32(0.5), np.float32(255.5), np.float32(65536)
    start, end = min(high, max(low, start)), min(high, max(low, end))
    return int(start * unit), int((end - start) * share * unit)


@compiled(loose=True)
def _mix(a: Word, b: Word, share: Word) -> Word:
    rest = U(256 - share)
    even = U(U(a & EVEN) * rest + U(b & EVEN) * share)
    odd = U(U(a >> 8 & EVEN) * rest + U(b >> 8 & EVEN) * share)
    return U(even >> 8 & EVEN | odd & 0xFF00FF00)


@compiled(loose=True, allocates=True)
def _smooth(points: Floats, triangles: Ints, nearness: Singles, seen: Indices, canvas: Colours) -> None:
    """Where neighbours differ, find where the nearer one's triangle ends between them, and blend by that."""
    height, width = seen.shape
    ids, colours, near = seen.reshape(-1), canvas.reshape(-1), nearness.reshape(-1)
    edges = np.zeros((width + 7) // 8 * 8, np.uint8)
    words = edges.view(np.uint64)
    for y in range(height - 1):
        row = np.uint64(y * width)
        for i in range(np.uint64(width - 1)):
            here = row + i
            right, below = here + np.uint64(1), here + np.uint64(width)
            edges[i] = ((ids[here] != ids[right]) & _differ(colours[here], colours[right])) | (
                ((ids[here] != ids[below]) & _differ(colours[here], colours[below])) << 1
            )
        for word in range(len(words)):
            if not words[word]:
                continue
            for x in range(8 * word, 8 * word + 8):
                for vertical in range(2):
                    if not edges[x] >> vertical & 1:
                        continue
                    front = y * width + x
                    back, way = front + (width if vertical else 1), 1.0
                    px, py = x + 0.5, y + 0.5
                    if near[back] > near[front]:
                        front, back, way = back, front, -1.0
                        px, py = px + 1 - vertical, py + vertical
                    t, reach = ids[front], 2.0
                    for k in range(3):
                        a, b = triangles[t, k], triangles[t, 0 if k == 2 else k + 1]
                        ex, ey = points[b, X] - points[a, X], points[b, Y] - points[a, Y]
                        closing = (ex if vertical else -ey) * way
                        if closing > 0 and (abs(ex) > abs(ey)) == (vertical == 1):
                            reach = min(
                                reach, (ey * (px - points[a, X]) - ex * (py - points[a, Y])) / closing
                            )
                    if reach < 0.5:
                        colours[front] = _mix(colours[front], colours[back], U((0.5 - max(0.0, reach)) * 256))
                    elif reach < 1:
                        colours[back] = _mix(colours[back], colours[front], U((reach - 0.5) * 256))


@compiled(loose=True)
def _differ(a: int, b: int) -> bool:
    red, green = np.int32(a & 255) - np.int32(b & 255), np.int32(a >> 8 & 255) - np.int32(b >> 8 & 255)
    return bool(np.int32(abs(red) + abs(green)) > 14)
