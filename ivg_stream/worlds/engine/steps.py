"""The steps that a command breaks into, and the way to a thing."""

import math
from typing import Literal, NamedTuple

from ivg_stream.worlds.engine.layout import Room
from ivg_stream.worlds.engine.scene import Scene
from ivg_stream.worlds.engine.space import Point, Spot, ahead

DOOR_MS = 1200
ARMS_LENGTH = 0.55
"""The body stands at least this far from its work."""
NEAR_ENOUGH = 0.22
"""It does not shuffle for less than this."""


class Movement(NamedTuple):
    kind: Literal["walk", "face", "door", "open", "work", "close"]
    """`door` opens a door on the way; `open` and `close` are for a container around the work."""
    spot: Spot = (0, 0)
    point: Point | None = None
    """What the eyes are on."""
    yaw: float | None = None
    slack: float = 55
    """How far the head may be from its mark before the step goes on."""
    thing: str = ""
    ms: float = 0
    touch: Point | None = None
    """Where the hand goes, if not where the eyes are."""


def door_step(
    kind: Literal["door", "open", "close"], scene: Scene, id: str, scale: float, work: Point | None = None
) -> Movement:
    """The hand goes to the thing's front, level with the work behind it."""
    x, y, z = scene.place(id).point((0, -scene[id].size[1] / 2, scene[id].size[2] / 2))
    return Movement(kind, point=(x, y, work[2] if work else z), thing=id, ms=DOOR_MS * scale)


def approach(scene: Scene, start: Spot, id: str, point: Point, pace: float) -> list[Movement] | None:
    """The steps to a place from which to work at a point of a thing. None if there is no way."""
    root, work = scene.root(id), (point[0], point[1])
    base = scene.place(root.id)
    if root.kind.id == "door":
        sides = [ahead(base.x, base.y, base.yaw, way * root.kind.standoff) for way in (-1, 1)]
        ideals = sorted(sides, key=lambda side: math.dist(side, start))
    else:
        forward = ahead(0, 0, base.yaw, 1)
        depth = (work[0] - base.x) * forward[0] + (work[1] - base.y) * forward[1] + root.size[1] / 2
        standoff = max(thing.kind.standoff for thing in (scene[id], *scene.ancestors(id)))
        ideals = [ahead(*work, base.yaw, -max(ARMS_LENGTH, depth + standoff))]
    layout, floor = scene.site.layout, scene.floor
    for ideal in ideals:
        room = layout.room_at(*(ideal if root.kind.id == "door" else (base.x, base.y)))
        goal = room and floor.stand(start, work, ideal, room.rect)
        if room and goal:
            if math.dist(start, goal) < NEAR_ENOUGH:
                return []
            corners = floor.route(start, goal)
            return None if corners is None else _along(scene, start, corners, room, point, pace)
    return None


def enter(scene: Scene, start: Spot, room: Room) -> list[Movement] | None:
    """The steps to the middle of a room."""
    middle = (room.at[0] + room.size[0] / 2, room.at[1] + room.size[1] / 2)
    goal = scene.floor.stand(start, middle, middle, room.rect)
    corners = goal and scene.floor.route(start, goal)
    return _along(scene, start, corners, None, None, 1) if corners else None


def _along(
    scene: Scene, start: Spot, corners: tuple[Spot, ...], room: Room | None, point: Point | None, pace: float
) -> list[Movement]:
    """In the work's own room the eyes are on the work; before that, on the way ahead."""
    layout, steps = scene.site.layout, list[Movement]()
    doors = [door for door in layout.doors if door.leaf and door.id in scene and scene[door.id].closed]
    for corner in corners:
        count = int(math.dist(start, corner) / 0.25) + 1 if len(layout.rooms) > 1 else 1
        dx, dy = corner[0] - start[0], corner[1] - start[1]
        for index in range(1, count + 1):
            spot = (start[0] + dx * index / count, start[1] + dy * index / count)
            if point and layout.room_at(*spot) is room:
                steps.append(Movement("walk", spot, point))
            else:
                steps.append(Movement("walk", spot, yaw=math.degrees(math.atan2(dx, dy))))
        start = corner
    for door in doors:
        rooms = [layout.room_at(*step.spot) if step.kind == "walk" else None for step in steps]
        near = [index for index, step in enumerate(steps) if math.dist(step.spot, door.at) < 0.9]
        passed = min((math.dist(steps[index].spot, door.at) for index in near), default=9) < door.width / 2
        if passed and len({rooms[index] for index in near} - {None}) > 1:
            steps.insert(near[0], door_step("door", scene, door.id, 1 / pace))
    return steps
