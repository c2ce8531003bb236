"""A scene and a pose, to a picture or to a list of what the picture shows."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ivg_stream.streams.jpeg import Pixels
from ivg_stream.worlds.engine.body import Pose
from ivg_stream.worlds.engine.percepts import FIELD_OF_VIEW, GLANCE, perceive
from ivg_stream.worlds.engine.render.composing import compose, room_of
from ivg_stream.worlds.engine.render.memory import NEAR, Floats
from ivg_stream.worlds.engine.render.raster import Visible, find_visible, pieces_seen, pixels_of_pieces
from ivg_stream.worlds.engine.render.shade import paint
from ivg_stream.worlds.engine.render.shapes import transform
from ivg_stream.worlds.engine.render.stage import Piece
from ivg_stream.worlds.engine.render.workspace import Workspace, borrowed
from ivg_stream.worlds.engine.scene import Scene
from ivg_stream.worlds.protocol import Sight

FULL = (640, 360)
COARSE = (160, 90)
MIN_PIXELS = 6
"""In the coarse pass: a patch of about 10 by 10 in a full frame."""
MIN_LETTER = 8
"""The height in a full frame at which a capital can be read."""
BLUR_OF_A_PATCH = 5
"""The pixels of blur that the smallest patch survives. Under more, a thing must be larger in proportion."""
BLUR_OF_A_LETTER = 0.25
"""The blur that a capital survives, as a share of its height."""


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
    return transform(pose.eye, (pose.pitch, pose.roll, -pose.yaw))


def smear_of(pose: Pose, width: int, height: int) -> tuple[float, float]:
    """The length of the blur in pixels, to the right and down."""
    focal = focal_length(width, height)
    return focal * math.radians(pose.smear[0]), -focal * math.radians(pose.smear[1])


def draw(scene: Scene, pose: Pose, width: int, height: int, space: Workspace | None = None) -> Picture:
    """All but the pixels lasts only until `space` is used again."""
    camera, space = camera_of(pose), space or Workspace()
    pieces = compose(scene, pose, camera, True)
    visible = _find(pieces, camera, width, height, space)
    pixels = paint(_table(pieces), camera, visible, width, height, smear_of(pose, width, height), space)
    return Picture(pixels, visible, pieces)


def sight(scene: Scene, pose: Pose) -> Sight:
    camera = camera_of(pose)
    pieces = compose(scene, pose, camera, False)
    with borrowed() as space:
        counts = pixels_of_pieces(_find(pieces, camera, *COARSE, space), *COARSE)
    pixels, readable = Counter[str](), set()
    blur = math.hypot(*smear_of(pose, *FULL))
    least = MIN_PIXELS * max(1, blur / BLUR_OF_A_PATCH) ** 2
    for piece, count in zip(pieces, counts, strict=True):
        if count and piece.owner:
            # The corners of a puff are clear, and puffs overlap.
            pixels[piece.owner] += count if piece.solid else count // 6
            if piece.writing and _readable(*piece.writing, camera, count, blur):
                readable.add(piece.owner)
    things = tuple(
        perceive(scene, pose, thing, thing.text if thing.id in readable else "")
        for thing in scene.things.values()
        if pixels.get(thing.id, 0) >= least
    )
    gesture = GLANCE if _looks_away(pose, camera) else pose.gesture
    hands = pixels[scene.held] >= least if scene.held else bool(pose.motion) and gesture != GLANCE
    return Sight(things, gesture, room_of(scene, pose).id, hands or not pose.trunk)


def pick(scene: Scene, pose: Pose, x: float, y: float) -> str | None:
    if not (0 <= x <= 1 and 0 <= y <= 1):
        return None
    camera, (width, height) = camera_of(pose), FULL
    pieces = compose(scene, pose, camera, False)
    seen = pieces_seen(_find(pieces, camera, width, height, Workspace()), width, height)
    index = int(seen[min(height - 1, int(y * height)), min(width - 1, int(x * width))])
    return (pieces[index].owner or None) if index >= 0 else None


def _looks_away(pose: Pose, camera: Floats) -> bool:
    """Whether a head camera has left the hands' work out of its frame."""
    if not (pose.trunk and pose.motion and pose.point):
        return False
    right, depth, up = ((pose.point - camera[:3, 3]) @ camera[:3, :3]).tolist()
    return bool(max(abs(right) / FULL[0], abs(up) / FULL[1]) * 2 * focal_length(*FULL) > 1.15 * depth)


def _readable(corners: Floats, letters: float, camera: Floats, pixels: int, blur: float) -> bool:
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
    letter = letters * min(area / width, 1.4 * width / aspect)
    return bool(framed and clear and letter >= max(MIN_LETTER, blur / BLUR_OF_A_LETTER))


def _table(pieces: list[Piece]) -> bytearray:
    return bytearray().join([piece.row for piece in pieces])


def _find(pieces: list[Piece], camera: Floats, width: int, height: int, space: Workspace) -> Visible:
    return find_visible(_table(pieces), camera, focal_length(width, height), width, height, space)
