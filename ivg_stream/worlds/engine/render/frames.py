"""A scene and a pose, to a picture or to a list of what the picture shows."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ivg_stream.streams.jpeg import Pixels
from ivg_stream.worlds.engine.body import Pose
from ivg_stream.worlds.engine.layout import Room
from ivg_stream.worlds.engine.percepts import FIELD_OF_VIEW, perceive
from ivg_stream.worlds.engine.render.fumes import plume
from ivg_stream.worlds.engine.render.hands import Hands
from ivg_stream.worlds.engine.render.memory import Floats
from ivg_stream.worlds.engine.render.raster import NEAR, Visible, find_visible, pieces_seen
from ivg_stream.worlds.engine.render.shade import paint
from ivg_stream.worlds.engine.render.shapes import transform
from ivg_stream.worlds.engine.render.stage import Piece, frame_of, lamp_of, stage_of
from ivg_stream.worlds.engine.scene import Scene, Thing
from ivg_stream.worlds.engine.space import Point, ahead, heading, wrapped
from ivg_stream.worlds.protocol import Sight

FULL = (640, 360)
COARSE = (160, 90)
MIN_PIXELS = 6
"""In the coarse pass: a patch of about 10 by 10 in a full frame."""
MIN_LETTER = 8
"""The height in a full frame at which a capital can be read."""


class Picture(NamedTuple):
    pixels: Pixels
    visible: Visible
    pieces: list[Piece]

    def mask(self, *ids: str) -> NDArray[np.bool_]:
        """The pixels that show any of these things."""
        seen = pieces_seen(self.visible, self.pixels.shape[1], self.pixels.shape[0])
        return np.isin(seen, [index for index, piece in enumerate(self.pieces) if piece.owner in ids])


def focal_length(width: int, height: int) -> float:
    """A frame of another shape shows at least what one of 16 by 9 does."""
    return min(width, height * 16 / 9) / 2 / math.tan(math.radians(FIELD_OF_VIEW / 2))


def camera_of(pose: Pose) -> Floats:
    return transform(pose.eye, (pose.pitch, 0, -pose.yaw))


def draw(scene: Scene, pose: Pose, width: int, height: int) -> Picture:
    camera = camera_of(pose)
    pieces = compose(scene, pose, camera, True)
    visible = _find(pieces, camera, width, height)
    return Picture(paint(_table(pieces), camera, visible, width, height), visible, pieces)


def sight(scene: Scene, pose: Pose) -> Sight:
    camera = camera_of(pose)
    pieces = compose(scene, pose, camera, False)
    visible = _find(pieces, camera, *COARSE)
    solid = np.bincount(pieces_seen(visible, *COARSE).ravel() + 1, minlength=len(pieces) + 1)[1:]
    counts = (solid + visible.sheer_pixels).tolist()
    pixels, readable = Counter[str](), set()
    for piece, count in zip(pieces, counts, strict=True):
        if count and piece.owner:
            # The corners of a puff are clear, and puffs overlap.
            pixels[piece.owner] += count if piece.solid else count // 6
            if piece.writing and _readable(*piece.writing, camera, count):
                readable.add(piece.owner)
    things = tuple(
        perceive(scene, pose, thing, thing.text if thing.id in readable else "")
        for thing in scene.things.values()
        if pixels[thing.id] >= MIN_PIXELS
    )
    return Sight(things, pose.gesture, _room(scene, pose).id)


def pick(scene: Scene, pose: Pose, x: float, y: float) -> str | None:
    if not (0 <= x <= 1 and 0 <= y <= 1):
        return None
    camera, (width, height) = camera_of(pose), FULL
    pieces = compose(scene, pose, camera, False)
    seen = pieces_seen(_find(pieces, camera, width, height), width, height)
    index = int(seen[min(height - 1, int(y * height)), min(width - 1, int(x * width))])
    return (pieces[index].owner or None) if index >= 0 else None


def compose(scene: Scene, pose: Pose, camera: Floats, lit: bool) -> list[Piece]:
    """Everything that may be in view, with the blended pieces last."""
    stage, here = stage_of(scene.site), _room(scene, pose)
    rooms, lamp = _rooms_in_view(scene, pose, here), lamp_of(here)
    names = {"", *(room.id for room in rooms)}
    hands = Hands(pose, camera, lamp, scene[scene.held].size if scene.held else None)
    pieces, load = hands.pieces, hands.load
    smoke: list[Piece] = []
    for thing in scene.things.values():
        opened = pose.swing if thing.id == pose.swinging else float("open" in thing.states)
        if thing.id == pose.tool or scene.carried(thing.id):
            frame = load if thing.id == pose.tool else load @ frame_of(scene.place(thing.id))
            pieces += stage.pieces(thing, frame, lamp, opened)
            if lit and thing.parent and thing.id != pose.tool:
                pieces += stage.shadow(thing, frame)
        elif not (thing.parent and _shut_away(scene, pose, thing)):
            room, placed = stage.placed(thing, scene.place(thing.id), opened, lit)
            if room in names:
                pieces += placed
                if thing.states and (fumes := stage.look(thing).model.fumes):
                    smoke += plume(fumes, _vent(scene, thing), thing.id, camera, pose.clock_ms)
    for shown in rooms:
        pieces += stage.shell(shown, lit)
    return [piece for piece in pieces if piece.solid] + [piece for piece in pieces if not piece.solid] + smoke


def _room(scene: Scene, pose: Pose) -> Room:
    return scene.site.layout.room_at(*pose.eye[:2]) or scene.site.layout.rooms[0]


def _rooms_in_view(scene: Scene, pose: Pose, here: Room) -> list[Room]:
    """This room, and those beyond open doors that are in front of the camera."""
    layout, rooms = scene.site.layout, [here]
    for room in rooms:
        for door in layout.doors:
            if (door.id in scene and scene[door.id].closed and door.id != pose.swinging) or not room.side_at(
                door.at, door.width
            ):
                continue
            dx, dy = door.at[0] - pose.eye[0], door.at[1] - pose.eye[1]
            # Looking down widens the range of headings that the frame takes in.
            reach = FIELD_OF_VIEW / 2 + abs(pose.pitch) + heading(door.width, math.hypot(dx, dy))
            if math.hypot(dx, dy) < 1 or abs(wrapped(heading(dx, dy) - pose.yaw)) < reach:
                rooms += [
                    other
                    for other in layout.rooms
                    if other not in rooms and other.side_at(door.at, door.width)
                ]
    return rooms


def _shut_away(scene: Scene, pose: Pose, thing: Thing) -> bool:
    return any("clear" not in box.kind.can and box.id != pose.swinging for box in scene.shut_in(thing.id))


def _vent(scene: Scene, thing: Thing) -> Point:
    """Fumes from inside a thing with a door come out at the top of that door."""
    parent = scene.things.get(thing.parent)
    if parent and thing.relation == "in" and "open" in parent.kind.can:
        place = scene.place(parent.id)
        return *ahead(place.x, place.y, place.yaw, -parent.size[1] / 2 - 0.12), place.z + parent.size[
            2
        ] * 0.75
    return scene.centre(thing.id)


def _readable(corners: Floats, letters: float, camera: Floats, pixels: int) -> bool:
    """Whether a label is all in the frame, hardly covered, not seen edge on, and large enough."""
    right, depth, up = camera[:3, :3].T @ (corners[:3] - camera[:3, 3:])
    if depth.min() < NEAR:
        return False
    x, y = right / depth * focal_length(*FULL), up / depth * focal_length(*FULL)
    area = ((x[2] - x[0]) * (y[3] - y[1]) - (x[3] - x[1]) * (y[2] - y[0])) / 2
    width = (math.hypot(x[1] - x[0], y[1] - y[0]) + math.hypot(x[2] - x[3], y[2] - y[3])) / 2
    aspect = math.dist(corners[:3, 0], corners[:3, 1]) / math.dist(corners[:3, 0], corners[:3, 3])
    framed = np.abs(x).max() <= FULL[0] / 2 + 4 and np.abs(y).max() <= FULL[1] / 2 + 4
    clear = pixels * (FULL[0] / COARSE[0]) ** 2 >= 0.85 * area
    return bool(framed and clear and letters * min(area / width, 1.4 * width / aspect) >= MIN_LETTER)


def _table(pieces: list[Piece]) -> bytearray:
    return bytearray().join([piece.row for piece in pieces])


def _find(pieces: list[Piece], camera: Floats, width: int, height: int) -> Visible:
    return find_visible(_table(pieces), camera, focal_length(width, height), width, height)
