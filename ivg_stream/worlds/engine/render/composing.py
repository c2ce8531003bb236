"""The pieces that a frame is drawn from."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from ivg_stream.worlds.engine.body import Pose
from ivg_stream.worlds.engine.layout import Room, doorways
from ivg_stream.worlds.engine.percepts import FIELD_OF_VIEW
from ivg_stream.worlds.engine.render.fumes import plume
from ivg_stream.worlds.engine.render.hands import Hands
from ivg_stream.worlds.engine.render.kit import Fumes
from ivg_stream.worlds.engine.render.memory import Floats
from ivg_stream.worlds.engine.render.opening import handle_of, stowed, under_lid
from ivg_stream.worlds.engine.render.shapes import transform
from ivg_stream.worlds.engine.render.stage import Piece, frame_of, lamp_of, piece, stage_of
from ivg_stream.worlds.engine.scene import Scene, Thing
from ivg_stream.worlds.engine.space import Place, Point, ahead, heading, wrapped

POURING = ("pour", "use")
OPENING = ("open", "close", "open_door", "close_door")
NARROW = 0.15
"""A vessel no wider than this is stirred with an upright teaspoon."""
BRUSHING = 0.3
"""The body's way ignores open doors, so a leaf this near the eye is drawn faint."""


class Arrangement(NamedTuple):
    """What stays the same from frame to frame until a thing changes."""

    solid: list[Piece]
    """At rest, a room at a time, so that a wall is drawn before what it hides."""
    sheer: list[Piece]
    in_hand: list[Thing]
    vents: list[tuple[Fumes, Point, str]]


def compose(scene: Scene, pose: Pose, camera: Floats, lit: bool) -> list[Piece]:
    """Everything that may be in view, with the blended pieces last."""
    stage, here = stage_of(scene.site), room_of(scene, pose)
    rooms, lamp = _rooms_in_view(scene, pose, here), lamp_of(here)
    faint = _brushed_door(scene, pose)
    key = (pose.tool, pose.swinging, pose.swinging and pose.swing, lit, faint, *(room.id for room in rooms))
    if key not in scene.memo:
        scene.memo[key] = _arrange(scene, pose, rooms, lit, faint)
    arrangement: Arrangement = scene.memo[key]
    held = scene.things.get(scene.held)
    load = stage.look(held).model if held else None
    spout = load.spout if load and pose.gesture in POURING else None
    hands = Hands(*_trunk(_aimed(scene, pose, bool(spout)), camera), lamp, load, spout)
    pieces = hands.pieces
    for entry in arrangement.in_hand:
        frame = hands.load if entry.id == pose.tool else hands.load @ frame_of(_place(scene, pose, entry))
        if hands.pours and entry is held:
            entry = replace(entry, states=entry.states | {"pouring"})
        pieces += stage.pieces(entry, frame, lamp, _opened(pose, entry))
        if lit and entry.parent and entry.id != pose.tool:
            pieces += stage.shadow(entry, frame)
    smoke = [puff for vent in arrangement.vents for puff in plume(*vent, camera, pose.clock_ms)]
    solid, sheer = [each for each in pieces if each.solid], [each for each in pieces if not each.solid]
    return solid + arrangement.solid + arrangement.sheer + sheer + smoke


def _aimed(scene: Scene, pose: Pose, pours: bool) -> Pose:
    """With its point moved to the handle that is worked, the back of a chair, or what is poured on or into."""
    if pose.motion == "stir" and (cup := scene.things.get(pose.focus)) and _is_cup(cup):
        return pose._replace(motion="swirl")
    if not (
        pose.point and pose.focus in scene and (pours or pose.gesture in OPENING or pose.motion == "shove")
    ):
        return pose
    thing, place = scene[pose.focus], scene.place(pose.focus)
    look = stage_of(scene.site).look(thing)
    if pose.motion == "shove":
        return pose._replace(point=place.point((0, 0.3 * thing.size[1], 0.95 * thing.size[2])))
    if pours and look.model.spreads and (foods := scene.contents(thing.id)):
        return pose._replace(point=_place(scene, pose, foods[-1]).point((0, 0, foods[-1].size[2] / 2)))
    if pours:
        return pose._replace(point=place.point(look.model.mouth)) if look.model.mouth else pose
    handle = handle_of(look, place, _opened(pose, thing), -1 if scene.held else 1, pose.point[2])
    return pose._replace(point=handle or pose.point)


def _is_cup(thing: Thing) -> bool:
    return "stir" in thing.kind.can and max(thing.size[:2]) <= NARROW


def _brushed_door(scene: Scene, pose: Pose) -> str:
    for door in scene.site.layout.doors:
        if door.id in scene and not scene[door.id].closed and door.id not in (pose.swinging, pose.focus):
            place = scene.place(door.id)
            hinge = place.point((-door.width / 2, 0, 0))
            ax, ay = ahead(0, 0, place.yaw, 1)
            along = min(max((pose.eye[0] - hinge[0]) * ax + (pose.eye[1] - hinge[1]) * ay, 0), door.width)
            if math.dist(pose.eye[:2], ahead(*hinge[:2], place.yaw, along)) < BRUSHING:
                return door.id
    return ""


def _trunk(pose: Pose, camera: Floats) -> tuple[Pose, Floats]:
    if pose.trunk is None:
        return pose, camera
    yaw, pitch = pose.trunk
    return pose._replace(yaw=yaw, pitch=pitch), transform(pose.eye, (pitch, 0, -yaw))


def _arrange(scene: Scene, pose: Pose, rooms: list[Room], lit: bool, faint: str) -> Arrangement:
    stage, here, arrangement = stage_of(scene.site), rooms[0].id, Arrangement([], [], [], [])
    resting: dict[str, list[Piece]] = {room.id: [] for room in rooms}
    for thing in scene.things.values():
        in_hand = thing.id == pose.tool or scene.carried(thing.id)
        room = here if in_hand or thing.kind.id == "door" else stage.room_at(scene.place(thing.id)).id
        if room not in resting or (thing.parent and _shut_away(scene, pose, thing)):
            continue
        if thing.parent and (shared := _shared(scene, thing)):
            thing = replace(thing, states=thing.states | shared)
        if in_hand:
            arrangement.in_hand.append(thing)
            continue
        place = _place(scene, pose, thing)
        if thing.id == faint:
            frame, lamp = frame_of(place), lamp_of(rooms[0])
            resting[here] += [
                piece(mesh, frame @ layer.opened(1), lamp, opacity=0.15)
                for layer, mesh in stage.look(thing).meshes
            ]
        else:
            resting[room] += stage.placed(thing, place, _opened(pose, thing), lit)
            if thing.states and (fumes := stage.look(thing).model.fumes):
                arrangement.vents.append((fumes, _vent(scene, thing), thing.id))
    for shown in rooms:
        for each in (*resting[shown.id], *stage.shell(shown, lit)):
            (arrangement.solid if each.solid else arrangement.sheer).append(each)
    return arrangement


def _shared(scene: Scene, thing: Thing) -> frozenset[str]:
    """The states that it takes from its parent, less what was poured there before it came."""
    stage, parent = stage_of(scene.site), scene[thing.parent]
    shares = stage.look(parent).model.shares
    if not (shares and parent.kind.on):
        return shares
    # Things are listed as they last moved, so a shaker that is listed later has been in the hand since.
    # Only the latest of those that look alike is asked, or to pick up an earlier one would give it away.
    order = list(scene.things)
    since = order[order.index(thing.id) :]
    sources = {each: stage.look(each).model.spout for each in (*parent.poured, *thing.poured)}
    looks = {each: spout and spout.colour for each, spout in sources.items()}
    latest = {look: each for each, look in looks.items()}
    # Nothing came before the base, so it bears every dose.
    doses = looks if thing == scene.contents(parent.id)[0] else latest.values()
    return shares.intersection(each.kind.pours for each in doses if latest[looks[each]].id in since)


def _place(scene: Scene, pose: Pose, thing: Thing) -> Place:
    if thing.parent:
        stage, parent = stage_of(scene.site), scene[thing.parent]
        if stage.look(parent).model.spreads:
            return _spread(scene, thing, parent)
        if thing.relation == "attached":
            return under_lid(
                scene.place(thing.id),
                stage.look(thing),
                scene.place(parent.id),
                stage.look(parent),
                _opened(pose, parent),
            )
    if pose.swinging in scene:
        for each in (thing, *scene.ancestors(thing.id)):
            if each.parent == pose.swinging and each.relation == "in":
                box = scene[pose.swinging]
                return stowed(scene, thing, box, stage_of(scene.site).look(box), pose.swing)
    return scene.place(thing.id)


def _spread(scene: Scene, thing: Thing, plate: Thing) -> Place:
    """At its own size, and moved in from the rim, unless it would cover a neighbour. A flat thing lies under them."""
    place, width, flat = scene.place(thing.id), max(thing.size[:2]), thing.size[2] <= 0.02
    (x, y, z), fit = thing.at, plate.kind.fit
    others = [other for other in scene.contents(plate.id) if other.id != thing.id]
    if not flat and any(math.dist(other.at, thing.at) < 1.2 * fit for other in others):
        return place._replace(z=place.z + 0.004)
    inward = max(0, 1 - max(0, width - fit) * 0.55 / fit)
    return Place(
        *scene.place(plate.id).point((x * inward, y * inward, z + (-0.001 if flat else 0.004))),
        place.yaw,
        scene.place(plate.id).scale,
    )


def _opened(pose: Pose, thing: Thing) -> float:
    return pose.swing if thing.id == pose.swinging else float("open" in thing.states)


def room_of(scene: Scene, pose: Pose) -> Room:
    return scene.site.layout.room_at(*pose.eye[:2]) or scene.site.layout.rooms[0]


def _rooms_in_view(scene: Scene, pose: Pose, here: Room) -> list[Room]:
    """This room, and those beyond open doors that are in front of the camera."""
    rooms = [here]
    for room in rooms:
        for door, sides in doorways(scene.site.layout):
            if room not in sides or (door.id in scene and scene[door.id].closed and door.id != pose.swinging):
                continue
            dx, dy = door.at[0] - pose.eye[0], door.at[1] - pose.eye[1]
            # Looking down widens the range of headings that the frame takes in.
            reach = FIELD_OF_VIEW / 2 + abs(pose.pitch) + heading(door.width, math.hypot(dx, dy))
            if math.hypot(dx, dy) < 1 or abs(wrapped(heading(dx, dy) - pose.yaw)) < reach:
                rooms += [other for other in sides if other not in rooms]
    return rooms


def _shut_away(scene: Scene, pose: Pose, thing: Thing) -> bool:
    return any("clear" not in box.kind.can and box.id != pose.swinging for box in scene.shut_in(thing.id))


def _vent(scene: Scene, thing: Thing) -> Point:
    """Fumes from inside a thing with a door come out at the top of that door."""
    parent = scene.things.get(thing.parent)
    if parent and thing.relation == "in" and "open" in parent.kind.can:
        place = scene.place(parent.id)
        _, depth, height = parent.size
        return *ahead(place.x, place.y, place.yaw, -depth / 2 - 0.12), place.z + height * 0.75
    return scene.centre(thing.id)
