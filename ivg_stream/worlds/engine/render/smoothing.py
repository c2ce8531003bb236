"""Smooths edges with one sample a pixel: where neighbours differ, the nearer one's triangle says where it ends."""

from typing import Any

import numpy as np

from ivg_stream.worlds.engine.render.lanes import COUNT, SIDE, below, beside, bits, load, lowest, ones
from ivg_stream.worlds.engine.render.memory import EVEN, Indices, Singles, compiled
from ivg_stream.worlds.engine.render.raster import Visible
from ivg_stream.worlds.engine.render.workspace import Workspace

CONTRAST = 7
"""Edges fainter than this, out of 255, are left as they are."""
FAR = 1e9


def smooth(visible: Visible, tiles: Indices, width: int, height: int, space: Workspace) -> None:
    ends = space.empty("ends", (len(visible.triangles) * 16,), np.float32)
    found = space.empty("found", (tiles.shape[1] * COUNT + 4,), np.int32)
    _find_ends(visible.edges, ends)
    _smooth(ends, visible.nearness.ravel(), visible.seen.ravel(), tiles.ravel(), found, width, height)


@compiled()
def _find_ends(edges: Singles, ends: Singles) -> None:
    """For each triangle and each of right, left, down and up: the slope and offset of two sides that end it.

    Each direction takes only the sides that lie more across it than along it.
    """
    for at in range(0, len(ends), 2):
        ends[np.uint64(at)], ends[np.uint64(at + 1)] = 0, FAR
    for t in range(1, len(ends) // 16):
        taken = 0
        for k in range(0, 9, 3):
            a, b, c = edges[np.uint64(t), k], edges[np.uint64(t), k + 1], edges[np.uint64(t), k + 2]
            upright = abs(a) > abs(b)
            across, along = a if upright else b, b if upright else a
            way = 2 * (1 - upright) + (across > 0)
            slot = np.uint64(16 * t + 4 * way + 2 * (taken >> way & 1))
            ends[slot], ends[slot + np.uint64(1)] = along / abs(across), c / abs(across)
            taken |= 1 << way


@compiled()
def _smooth(
    ends: Singles, nearness: Singles, seen: Indices, tiles: Indices, found: Indices, width: int, height: int
) -> None:
    """Pixels are listed before they are blended, which spares the processor a bad guess for each."""
    across, down = -(-width // SIDE), -(-height // SIDE)
    stride = across * COUNT
    for row in range(down + 1):
        if row < down:
            count = 0
            for column in range(across):
                at = row * stride + column * COUNT
                after, ids, colours = at + COUNT * (column + 1 < across), load(seen, at), load(tiles, at)
                lanes = ~bits(ids == beside(ids, load(seen, after))) & _within(width - 1, height, column, row)
                count = _list(
                    found, count, column, lanes & _differ(colours, beside(colours, load(tiles, after)))
                )
            for entry in range(count):
                place = found[np.uint64(entry)]
                at, x, y = row * stride + place, place >> 2 & ~3 | place & 3, row * SIDE + (place >> 2 & 3)
                _soften(ends, nearness, seen, tiles, at, at + 1 + 12 * (place & 3 == 3), x, y, 0)
        if row:
            count, above = 0, row - 1
            for column in range(across):
                at = above * stride + column * COUNT
                after, ids, colours = at + stride * (row < down), load(seen, at), load(tiles, at)
                lanes = ~bits(ids == below(ids, load(seen, after))) & _within(
                    width, height - 1, column, above
                )
                count = _list(
                    found, count, column, lanes & _differ(colours, below(colours, load(tiles, after)))
                )
            for entry in range(count):
                place = found[np.uint64(entry)]
                at, x, y = (
                    above * stride + place,
                    place >> 2 & ~3 | place & 3,
                    above * SIDE + (place >> 2 & 3),
                )
                _soften(ends, nearness, seen, tiles, at, at + SIDE + (stride - COUNT) * (y & 3 == 3), y, x, 8)


@compiled(inline=True)
def _within(width: int, height: int, column: int, row: int) -> int:
    """The lanes of a tile that are within a picture of this size."""
    wide, tall = min(SIDE, width - column * SIDE), min(SIDE, height - row * SIDE)
    return ((1 << wide) - 1) * 0x1111 & (1 << SIDE * tall) - 1


@compiled(inline=True)
def _differ(a: Any, b: Any) -> Any:
    red, green = (a & 255) - (b & 255), (a >> 8 & 255) - (b >> 8 & 255)
    return bits((red > CONTRAST) | (green > CONTRAST) | (0 - red > CONTRAST) | (0 - green > CONTRAST))


@compiled(inline=True)
def _list(found: Indices, count: int, column: int, lanes: int) -> int:
    end: int = count + ones(lanes)
    while True:
        # Four at a time, wanted or not, so that nearly every tile takes one turn.
        for step in range(4):
            found[np.uint64(count + step)] = column * COUNT + lowest(lanes)
            lanes &= lanes - 1
        count += 4
        if not lanes:
            return end


@compiled(inline=True)
def _soften(
    ends: Singles, nearness: Singles, seen: Indices, tiles: Indices, first: int, second: int, place: int,
    line: int, axis: int,
) -> None:  # fmt: skip
    """Blend two neighbours on a row or a column. The first is at `place` along it."""
    a, b, along, level = np.uint64(first), np.uint64(second), np.float32(place), np.float32(line)
    forward = _end(ends, 16 * seen[a] + axis, level) - along
    backward = np.float32(1) - (_end(ends, 16 * seen[b] + axis + 4, level) + along + np.float32(1))
    # The nearer one may go on beneath the other, as a table does in front of a mat.
    by_second = (backward >= 0) & ((nearness[b] > nearness[a]) | (forward > 1))
    crossing = backward if by_second else forward
    share = min(128, int(abs(min(crossing, np.float32(1)) - np.float32(0.5)) * np.float32(256)))
    share *= crossing <= 1.001
    mine, other = (b, a) if crossing > 0.5 else (a, b)
    p, q = tiles[mine], tiles[other]
    even = (p & EVEN) * (256 - share) + (q & EVEN) * share
    tiles[mine] = even >> 8 & EVEN | ((p & 0xFF00) * (256 - share) + (q & 0xFF00) * share) >> 8 & 0xFF00


@compiled(inline=True)
def _end(ends: Singles, at: int, line: np.float32) -> Any:
    one = ends[np.uint64(at)] * line + ends[np.uint64(at + 1)]
    other = ends[np.uint64(at + 2)] * line + ends[np.uint64(at + 3)]
    return one if one < other else other
