"""What a user who cannot see knows of their surroundings: what they can reach, and what they bump into."""

import math
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ivg_stream.worlds.engine.body import Body
from ivg_stream.worlds.engine.colours import NAMED
from ivg_stream.worlds.engine.space import Rect, Spot, ahead, heading, wrapped
from ivg_stream.worlds.home.script import spoken
from ivg_stream.worlds.language import Percept

REACH = 0.85
REACH_DEGREES = 60


def _nearest_point(rect: Rect, spot: Spot) -> Spot:
    return min(max(spot[0], rect[0]), rect[2]), min(max(spot[1], rect[1]), rect[3])


def within_reach(body: Body, percepts: Sequence[Percept]) -> Iterator[Percept]:
    """Things by their shape alone: no colour, and no writing."""
    scene = body.scene
    for percept in percepts:
        if percept.distance > REACH + 1.2:
            continue
        if not scene.carried(percept.id):
            thing = scene[percept.id]
            x, y = _nearest_point(scene.place(thing.id).footprint(thing.size), (body.x, body.y))
            off = min(abs(wrapped(heading(x - body.x, y - body.y) - body.yaw)), abs(percept.bearing))
            far = math.hypot(x - body.x, y - body.y) > REACH or off > REACH_DEGREES
            if far or percept.place != body.room or scene.hidden(thing.id):
                continue
        felt = tuple(quality for quality in percept.qualities if quality not in NAMED)
        yield replace(percept, qualities=felt, text="", in_view=True)


def obstacle(body: Body, backwards: bool) -> str:
    """What stops a step, in words."""
    scene, nose = body.scene, ahead(body.x, body.y, body.yaw, -0.2 if backwards else 0.2)
    rects = scene.obstacles() | {
        thing.id: scene.place(thing.id).footprint(thing.size)
        for thing in scene.things.values()
        if thing.kind.id == "door" and thing.closed
    }
    gaps = {id: math.dist(nose, _nearest_point(rect, nose)) for id, rect in rects.items()}
    id = min(gaps, key=gaps.__getitem__, default="")
    return f"the {spoken(scene[id].name)}" if id and gaps[id] < 0.36 else "the wall"
