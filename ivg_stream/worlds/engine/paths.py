"""Where a body can stand, and the way from one spot to another."""

import heapq
import math
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ivg_stream.worlds.engine.layout import Door, Room
from ivg_stream.worlds.engine.space import Rect, Spot

CELL = 0.1
RADIUS = 0.24
"""How close the middle of the body comes to a wall or to furniture."""
MAX_REACH = 1.5


class Floor:
    """A grid of the cells that are free. Answers depend on the question alone, so they are cached."""

    def __init__(self, rooms: tuple[Room, ...], doors: tuple[Door, ...], obstacles: tuple[Rect, ...]) -> None:
        self._west = min(room.rect[0] for room in rooms) - CELL
        self._south = min(room.rect[1] for room in rooms) - CELL
        self._columns = int((max(room.rect[2] for room in rooms) - self._west) / CELL) + 3
        rows = int((max(room.rect[3] for room in rooms) - self._south) / CELL) + 3
        row, column = np.divmod(np.arange(rows * self._columns), self._columns)
        self._x, self._y = self._west + column * CELL, self._south + row * CELL
        free = np.zeros(len(row), bool)
        for room in rooms:
            free |= self._within(room.inner, -RADIUS)
        for door in doors:
            sides = [side for room in rooms if (side := room.side_at(door.at, door.width))]
            if len(sides) == 2:
                along, across = door.width / 2 - RADIUS, RADIUS + 2 * CELL
                dx, dy = (along, across) if sides[0] in ("north", "south") else (across, along)
                free |= self._within((door.at[0] - dx, door.at[1] - dy, door.at[0] + dx, door.at[1] + dy), 0)
        for obstacle in obstacles:
            free &= ~self._within(obstacle, RADIUS)
        self._free = free.tobytes()
        self._regions = np.array(self._label_regions())
        self._stand = lru_cache(maxsize=4096)(self._find_stand)
        self._route = lru_cache(maxsize=4096)(self._find_route)

    def free(self, x: float, y: float) -> bool:
        return bool(self._free[self._cell(x, y)])

    def stand(self, start: Spot, work: Spot, ideal: Spot, room: Rect) -> Spot | None:
        """The spot in a room, nearest the ideal and within reach of the work, that can be walked to."""
        return self._stand(int(self._regions[self._nearest(start)]), work, ideal, room)

    def route(self, start: Spot, goal: Spot) -> tuple[Spot, ...] | None:
        """The corners of the shortest way, ending at the goal."""
        return self._route(self._nearest(start), self._nearest(goal))

    def clearance(self, start: Spot, end: Spot) -> float:
        """How much of a straight line can be walked, from 0 to 1."""
        steps = int(math.dist(start, end) / (CELL / 3)) + 1
        dx, dy = (end[0] - start[0]) / steps, (end[1] - start[1]) / steps
        for step in range(1, steps + 1):
            if not self._free[self._cell(start[0] + dx * step, start[1] + dy * step)]:
                return (step - 1) / steps
        return 1

    def _within(self, rect: Rect, margin: float) -> NDArray[np.bool_]:
        x, y = self._x, self._y
        return (
            (x > rect[0] - margin) & (x < rect[2] + margin) & (y > rect[1] - margin) & (y < rect[3] + margin)
        )

    def _cell(self, x: float, y: float) -> int:
        column, row = round((x - self._west) / CELL), round((y - self._south) / CELL)
        cell = row * self._columns + column
        # Cell 0 lies outside every room.
        return cell if 0 <= column < self._columns and 0 <= cell < len(self._free) else 0

    def _spot(self, cell: int) -> Spot:
        row, column = divmod(cell, self._columns)
        return self._west + column * CELL, self._south + row * CELL

    def _nearest(self, spot: Spot) -> int:
        cell = self._cell(*spot)
        if self._free[cell]:
            return cell
        return int(
            np.where(self._regions > 0, np.hypot(self._x - spot[0], self._y - spot[1]), np.inf).argmin()
        )

    def _label_regions(self) -> list[int]:
        regions = [0] * len(self._free)
        for first, free in enumerate(self._free):
            waiting = [first] if free else []
            while waiting:
                cell = waiting.pop()
                if self._free[cell] and not regions[cell]:
                    regions[cell] = first
                    waiting += (cell - 1, cell + 1, cell - self._columns, cell + self._columns)
        return regions

    def _find_stand(self, region: int, work: Spot, ideal: Spot, room: Rect) -> Spot | None:
        reach = np.hypot(self._x - work[0], self._y - work[1])
        usable = (self._regions == region) & (reach <= MAX_REACH) & self._within(room, 0)
        cost = np.round(np.hypot(self._x - ideal[0], self._y - ideal[1]) + 0.3 * reach, 6)
        return self._spot(int(np.where(usable, cost, np.inf).argmin())) if usable.any() else None

    def _find_route(self, start: int, goal: int) -> tuple[Spot, ...] | None:
        if self._regions[start] != self._regions[goal]:
            return None
        here, end = self._spot(start), self._spot(goal)
        if self.clearance(here, end) == 1:
            return (end,)
        spots = [self._spot(cell) for cell in self._search(start, goal)]
        corners = []
        for previous, spot in pairwise(spots):
            if previous != here and self.clearance(here, spot) < 1:
                corners.append(here := previous)
        return (*corners, end)

    def _search(self, start: int, goal: int) -> list[int]:
        """A*, with whole-number costs so that ties break the same way everywhere."""
        columns, free = self._columns, self._free
        goal_row, goal_column = divmod(goal, columns)
        moves = [
            (dx, dy * columns, 14 if dx and dy else 10) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy
        ]
        costs, came_from, frontier = {start: 0}, {start: start}, [(0, start)]
        expanded = set()
        while (cell := heapq.heappop(frontier)[1]) != goal:
            if cell in expanded:
                continue
            expanded.add(cell)
            for dx, dy, step in moves:
                near, cost = cell + dx + dy, costs[cell] + step
                if free[near] and free[cell + dx] and free[cell + dy] and cost < costs.get(near, cost + 1):
                    costs[near], came_from[near] = cost, cell
                    rows, across = abs(near // columns - goal_row), abs(near % columns - goal_column)
                    heapq.heappush(frontier, (cost + 10 * max(rows, across) + 4 * min(rows, across), near))
        cells = [goal]
        while cells[-1] != start:
            cells.append(came_from[cells[-1]])
        return cells[::-1]


floor_of = lru_cache(maxsize=64)(Floor)
