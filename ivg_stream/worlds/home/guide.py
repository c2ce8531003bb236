"""How the oracle talks a user who cannot see across a room.

It has the apartment's floor plan, and works out where the user stands from the furniture in its frames.
"""

import math
from itertools import combinations, pairwise

from ivg_stream.worlds.engine.layout import Layout
from ivg_stream.worlds.engine.scene import Scene
from ivg_stream.worlds.engine.space import Spot, ahead, heading, wrapped
from ivg_stream.worlds.home.catalogue import CATALOGUE
from ivg_stream.worlds.protocol import Sight

ARRIVED = 0.22
FACING = 6
"""Degrees."""


class Guide:
    def __init__(self, layout: Layout) -> None:
        self._plan = Scene(layout, CATALOGUE)
        self._spot: Spot = layout.start
        self._yaw = 0.0
        self._seen: dict[str, tuple[Spot, str]] = {}
        """Where each loose thing was last seen, and on what."""
        self._expected: tuple[Spot, float] | None = None
        self._fixed = False
        self._stops: list[Spot] = []
        self._blocked: float | None = None
        """The heading of the last walk, if it met something."""

    def blocked(self) -> None:
        self._blocked = self._expected and self._expected[1]

    def see(self, sight: Sight) -> None:
        marks = [each for each in sight.things if each.id in self._plan and not self._movable(each.id)]
        pairs = [(a, b) for a, b in combinations(marks, 2) if math.dist(self._at(a.id), self._at(b.id)) > 0.3]
        self._fixed = bool(pairs)
        if pairs:
            a, b = max(pairs, key=lambda pair: math.dist(self._at(pair[0].id), self._at(pair[1].id)))
            (ax, ay), (bx, by) = ahead(0, 0, a.bearing, a.distance), ahead(0, 0, b.bearing, b.distance)
            (px, py), (qx, qy) = self._at(a.id), self._at(b.id)
            self._yaw = wrapped(heading(qx - px, qy - py) - heading(bx - ax, by - ay))
            self._spot = ahead(px, py, self._yaw + a.bearing, -a.distance)
            for thing in sight.things:
                if not thing.held:
                    self._seen[thing.id] = (
                        ahead(*self._spot, self._yaw + thing.bearing, thing.distance),
                        thing.where,
                    )

    def move_towards(self, id: str, parent: str) -> tuple[int, float] | None:
        """Degrees to the right and metres to walk, or None once the thing is straight ahead and within reach."""
        if self._expected and not self._fixed:
            self._spot, self._yaw = self._expected
        elif not self._fixed:
            return 45, 0
        work, stand = self._stand(id, parent)
        if math.dist(self._spot, stand) < ARRIVED:
            turn = self._turn_to(work)
            move = (turn, 0.0) if abs(turn) > FACING else None
        else:
            move = self._best_move(stand)
        if move:
            self._expected, self._blocked = (self._end_of(*move), self._yaw + move[0]), None
        return move

    def _at(self, id: str) -> Spot:
        return self._plan.place(id)[:2]

    def _movable(self, id: str) -> bool:
        return bool({"grab", "push"} & set(self._plan[id].kind.can))

    def _stand(self, id: str, parent: str) -> tuple[Spot, Spot]:
        """Where a thing is, and a spot in front of it."""
        plan = self._plan
        work, where = (self._at(id), id) if id in plan else self._seen.get(id) or (self._at(parent), parent)
        while where not in plan:
            where = self._seen[where][1]
        root = plan.root(where)
        base = plan.place(root.id)
        east, north = ahead(0, 0, base.yaw, 1)
        depth = (work[0] - base.x) * east + (work[1] - base.y) * north + root.size[1] / 2
        ideal = ahead(*work, base.yaw, -depth - 0.42)
        room = plan.site.layout.room_at(*ideal) or plan.site.layout.rooms[0]
        return work, plan.floor.stand(self._spot, work, ideal, room.rect) or ideal

    def _turn_to(self, spot: Spot) -> int:
        return 5 * round(wrapped(heading(spot[0] - self._spot[0], spot[1] - self._spot[1]) - self._yaw) / 5)

    def _end_of(self, turn: int, metres: float) -> Spot:
        clear = self._plan.floor.clearance(self._spot, ahead(*self._spot, self._yaw + turn, metres))
        return ahead(*self._spot, self._yaw + turn, metres * clear)

    def _open(self, turn: int, metres: float) -> bool:
        yaw = self._yaw + turn
        tried = self._blocked is not None and abs(wrapped(yaw - self._blocked)) < 25
        return not tried and self._plan.floor.clearance(self._spot, ahead(*self._spot, yaw, metres)) == 1

    def _roomy(self, turn: int, metres: float) -> bool:
        """Whether the walk is clear even if the user is a little to one side of where they seem to be."""
        yaw, floor = self._yaw + turn, self._plan.floor
        end = ahead(*self._spot, yaw, metres)
        return all(floor.clearance(self._spot, ahead(*end, yaw + 90, side)) == 1 for side in (-0.04, 0, 0.04))

    def _best_move(self, stand: Spot) -> tuple[int, float]:
        """Of the round numbers near the shortest way, those that leave the least still to do."""
        floor = self._plan.floor
        corners = floor.route(self._spot, stand) or (stand,)
        moves = {
            (self._turn_to(corner) + swerve, round(math.dist(self._spot, corner) + further, 1))
            for corner in corners[:3]
            for swerve in (0, -5, 5, -10, 10, -20, 20)
            for further in (0, 0.3, 0.6, -0.3)
        } | {
            (self._turn_to(corners[0]) + swerve, metres)
            for swerve in (-5, 0, 5)
            for metres in (1.0, 1.5, 2.0, 3.0)
        }
        moves |= {(turn, 0.5) for turn in range(-150, 181, 30)}

        def cost(move: tuple[int, float]) -> float:
            end = self._end_of(*move)
            seen = next(
                (at for at in reversed(range(len(corners))) if floor.clearance(end, corners[at]) == 1), None
            )
            if seen is None:
                return math.inf
            rest = (end, *corners[seen:]) if math.dist(end, stand) > ARRIVED * 0.7 else (end,)
            circling = 4 * sum(math.dist(end, stop) < 0.2 for stop in self._stops[-6:])
            ahead_of_it = sum(math.dist(a, b) + 3 for a, b in pairwise(rest)) + math.dist(end, stand) / 10
            return move[1] + ahead_of_it + circling + 2 * (not self._roomy(*move))

        self._stops.append(self._spot)
        usable = sorted(move for move in moves if move[1] >= 0.2 and self._open(*move))
        fallback = (self._turn_to(corners[0]), max(0.2, round(math.dist(self._spot, corners[0]), 1)))
        turn, metres = min(usable, key=cost, default=fallback)
        return round(wrapped(turn)), metres
