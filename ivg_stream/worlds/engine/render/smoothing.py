"""Smooths edges with one sample a pixel: where neighbours differ, the nearer one's triangle says where it ends."""

from typing import Any

import numpy as np

from ivg_stream.worlds.engine.render.lanes import (
    COUNT,
    SIDE,
    below,
    beside,
    bits,
    load,
    lowest,
    magnitude,
    ones,
)
from ivg_stream.worlds.engine.render.memory import EVEN, Indices, Ints, Singles, compiled
from ivg_stream.worlds.engine.render.raster import Visible
from ivg_stream.worlds.engine.render.workspace import Workspace

CONTRAST = 7
"""Edges no stronger than this, out of 255, are left as they are. It is one less than a power of two."""
FAR = 1e9


def smooth(visible: Visible, tiles: Indices, width: int, height: int, space: Workspace) -> None:
    ends = space.empty("ends", (len(visible.triangles) * 16,), np.float32)
    found = space.empty("found", ((tiles.shape[1] + 4) * COUNT,), np.int32)
    marks = np.zeros(tiles.shape[1] // 4 + 1, np.int64)
    _find_ends(visible.edges, ends)
    _smooth(ends, visible.nearness.ravel(), visible.seen.ravel(), tiles.ravel(), marks, found, width, height)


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
    ends: Singles, nearness: Singles, seen: Indices, tiles: Indices, marks: Ints, found: Indices, width: int,
    height: int,
) -> None:  # fmt: skip
    """Pixels are marked and listed before they are blended, which spares the processor a bad guess for each."""
    across, down, lanes = -(-width // SIDE), -(-height // SIDE), marks.view(np.uint16)
    stride, last = across * COUNT, across - 1
    for row in range(down + 1):
        if row < down:
            start, keep = row * stride, _rows(height, row)
            for column in range(across):
                at = start + column * COUNT
                after, ids, colours = at + COUNT * (column < last), load(seen, at), load(tiles, at)
                same = bits(ids == beside(ids, load(seen, after)))
                lanes[column] = keep & ~same & _differ(colours, beside(colours, load(tiles, after)))
            lanes[last] &= _columns(width - 1, last)
            for entry in range(_list(marks, found)):
                place = found[np.uint64(entry)]
                at, x, y = start + place, place >> 2 & ~3 | place & 3, row * SIDE + (place >> 2 & 3)
                _soften(ends, nearness, seen, tiles, at, at + 1 + 12 * (place & 3 == 3), x, y, 0)
        if row:
            start, keep = (row - 1) * stride, _rows(height - 1, row - 1)
            for column in range(across):
                at = start + column * COUNT
                after, ids, colours = at + stride * (row < down), load(seen, at), load(tiles, at)
                same = bits(ids == below(ids, load(seen, after)))
                lanes[column] = keep & ~same & _differ(colours, below(colours, load(tiles, after)))
            lanes[last] &= _columns(width, last)
            for entry in range(_list(marks, found)):
                place = found[np.uint64(entry)]
                at, x, y = start + place, place >> 2 & ~3 | place & 3, (row - 1) * SIDE + (place >> 2 & 3)
                _soften(ends, nearness, seen, tiles, at, at + SIDE + (stride - COUNT) * (y & 3 == 3), y, x, 8)


@compiled(inline=True)
def _columns(width: int, column: int) -> int:
    """The lanes of a tile that are within a picture of this width."""
    return ((1 << min(SIDE, width - column * SIDE)) - 1) * 0x1111


@compiled(inline=True)
def _rows(height: int, row: int) -> int:
    return (1 << SIDE * min(SIDE, height - row * SIDE)) - 1


@compiled(inline=True)
def _differ(a: Any, b: Any) -> Any:
    """In red or in green."""
    red, green = (a & 255) - (b & 255), (a & 0xFF00) - (b & 0xFF00)
    return bits((magnitude(red) << 8 | magnitude(green)) > CONTRAST << 8)


@compiled(inline=True)
def _list(marks: Ints, found: Indices) -> int:
    """The positions of the set bits. Gives their number."""
    count = 0
    for word in range(len(marks)):
        left, at = marks[np.uint64(word)], count
        count += ones(left)
        while True:
            # Several at a time, wanted or not, so that most words take one turn.
            for step in range(6):
                found[np.uint64(at + step)] = 64 * word + lowest(left)
                left &= left - 1
            at += 6
            if not left:
                break
    return count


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
