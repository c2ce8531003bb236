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
    x, y, _ = pose.eye
    if scene.carried(thing.id):
        bearing, distance = 0.0, 0.0
    else:
        place = scene.place(thing.id)
        bearing = round(wrapped(heading(place.x - x, place.y - y) - pose.yaw), 1)
        distance = round(math.hypot(place.x - x, place.y - y), 2)
        if thing.kind.id != "door":
            x, y = place.x, place.y
    room = scene.site.layout.room_at(x, y)
    return Percept(
        thing.id, thing.name, qualities(thing), text, thing.parent, room.id if room else "", bearing,
        distance, thing.id == scene.held, thing.id == pose.focus, in_view,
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
