"""Things as the user perceives them."""

import math

from msgspec.structs import replace

from ivg_stream.worlds.engine.body import Body, Pose
from ivg_stream.worlds.engine.scene import Scene, Thing
from ivg_stream.worlds.engine.space import heading, wrapped
from ivg_stream.worlds.language import Percept

FIELD_OF_VIEW = 78.0
"""The camera's, from side to side."""
READING_DISTANCE = 1.5
GLANCE = "glance"
"""The gesture in a frame whose camera is turned away from what the hands are doing."""


def qualities(thing: Thing) -> tuple[str, ...]:
    """Its colour, and the states that show."""
    found = [thing.colour] if thing.colour and not thing.colour.startswith("#") else []
    found += sorted(state for state in thing.states if not state.startswith("_"))
    if thing.closed:
        found.append("closed")
    if "switch" in thing.kind.can and "running" not in thing.states:
        found.append("off")
    return tuple(found)


def perceive(scene: Scene, pose: Pose, thing: Thing, text: str, in_view: bool = True) -> Percept:
    if (known := scene.memo.get(thing)) is None:
        place = None if scene.carried(thing.id) else scene.place(thing.id)
        room = scene.room_of(thing.id) if place and thing.kind.id != "door" else None
        known = scene.memo[thing] = thing.name, qualities(thing), place, room
    name, looks, place, room = known
    x, y, _ = pose.eye
    bearing = distance = 0.0
    if place:
        bearing = round(wrapped(heading(place.x - x, place.y - y) - pose.yaw), 1)
        distance = round(math.hypot(place.x - x, place.y - y), 2)
    if room is None:
        # A door, and what is carried, are wherever the user is.
        here = scene.site.layout.room_at(x, y)
        room = here.id if here else ""
    return Percept(
        thing.id, name, looks, text, thing.parent, room, bearing, distance, thing.id == scene.held,
        thing.id == pose.focus, in_view,
    )  # fmt: skip


def surroundings(body: Body, hidden: bool = True) -> list[Percept]:
    """Every thing but scenery, with `in_view` judged by geometry alone.

    With `hidden` false, what is shut away is left out, for a user who does not know where it is.
    """
    scene, pose, room = body.scene, body.pose(), body.room
    found = []
    for thing in scene.things.values():
        if "scenery" in thing.kind.can:
            continue
        shut = bool(thing.parent) and scene.hidden(thing.id)
        if shut and not hidden:
            continue
        percept = perceive(scene, pose, thing, "", False)
        if not shut and percept.place == room and abs(percept.bearing) <= FIELD_OF_VIEW / 2 + 5:
            percept = replace(
                percept, in_view=True, text=thing.text if percept.distance <= READING_DISTANCE else ""
            )
        found.append(percept)
    return found
