"""A scene and a pose, to a picture or to a list of what the picture shows."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ivg_stream.streams.jpeg import Pixels
from ivg_stream.worlds.engine.body import Pose
from ivg_stream.worlds.engine.percepts import FIELD_OF_VIEW, GLANCE, perceive
from ivg_stream.worlds.engine.render.composing import compose, room_of
from ivg_stream.worlds.engine.render.lanes import SIDE
from ivg_stream.worlds.engine.render.light import bake
from ivg_stream.worlds.engine.render.memory import NEAR, Floats, compiled
from ivg_stream.worlds.engine.render.raster import (
    Visible,
    find_visible,
    nothing_visible,
    pieces_seen,
    pixels_of_pieces,
)
from ivg_stream.worlds.engine.render.shade import paint
from ivg_stream.worlds.engine.render.shapes import seen_from, transform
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
    table = _table(pieces)
    visible = find_visible(table, camera, focal_length(width, height), width, height, space)
    pixels = paint(table, camera, visible, width, height, smear_of(pose, width, height), space)
    return Picture(pixels, visible, pieces)


def sight(scene: Scene, pose: Pose) -> Sight:
    camera = camera_of(pose)
    pieces = compose(scene, pose, camera, False)
    with borrowed() as space:
        counts = pixels_of_pieces(_find(pieces, camera, *COARSE, space), *COARSE)
    pixels: dict[str, int] = {}
    readable, focal, blur = set(), focal_length(*FULL), math.hypot(*smear_of(pose, *FULL))
    least, smallest = (
        MIN_PIXELS * max(1, blur / BLUR_OF_A_PATCH) ** 2,
        max(MIN_LETTER, blur / BLUR_OF_A_LETTER),
    )
    for piece, count in zip(pieces, counts, strict=True):
        if count and piece.owner:
            # The corners of a puff are clear, and puffs overlap.
            pixels[piece.owner] = pixels.get(piece.owner, 0) + (count if piece.solid else count // 6)
            if piece.writing and _letter_height(*piece.writing, camera, focal, count) >= smallest:
                readable.add(piece.owner)
    things = tuple(
        perceive(scene, pose, thing, thing.text if id in readable else "")
        for id, thing in scene.things.items()
        if id in pixels and pixels[id] >= least
    )
    gesture = GLANCE if _looks_away(pose, camera) else pose.gesture
    hands = pixels.get(scene.held, 0) >= least if scene.held else bool(pose.motion) and gesture != GLANCE
    return Sight(things, gesture, room_of(scene, pose).id, hands or not pose.trunk)


def pick(scene: Scene, pose: Pose, x: float, y: float) -> str | None:
    if not (0 <= x <= 1 and 0 <= y <= 1):
        return None
    camera, (width, height) = camera_of(pose), FULL
    pieces = compose(scene, pose, camera, False)
    seen = pieces_seen(_find(pieces, camera, width, height, Workspace()), width, height)
    index = int(seen[min(height - 1, int(y * height)), min(width - 1, int(x * width))])
    return (pieces[index].owner or None) if index >= 0 else None


def load_the_rest() -> None:
    """Compile what finding the visible triangles does not: shade, colour, blur and the reading of labels."""
    bake(np.zeros((1, 3)), np.zeros((1, 3)), np.zeros((1, 8)), np.zeros(3))
    paint(bytearray(), np.eye(4), nothing_visible(), SIDE, SIDE, (2, 0), Workspace())
    _letter_height(np.zeros((4, 4)), 1.0, np.eye(4), 1.0, 1)


def _looks_away(pose: Pose, camera: Floats) -> bool:
    """Whether a head camera has left the hands' work out of its frame."""
    if not (pose.trunk and pose.motion and pose.point):
        return False
    right, depth, up = seen_from(camera, pose.point)
    return bool(max(abs(right) / FULL[0], abs(up) / FULL[1]) * 2 * focal_length(*FULL) > 1.15 * depth)


@compiled()
def _letter_height(corners: Floats, letters: float, camera: Floats, focal: float, pixels: int) -> float:
    """In a full frame. 0 unless the label is all in the frame and hardly covered; small if seen edge on."""
    (ax, ay), (bx, by) = _on_screen(corners, 0, camera, focal), _on_screen(corners, 1, camera, focal)
    (cx, cy), (dx, dy) = _on_screen(corners, 2, camera, focal), _on_screen(corners, 3, camera, focal)
    across, upward = max(abs(ax), abs(bx), abs(cx), abs(dx)), max(abs(ay), abs(by), abs(cy), abs(dy))
    area = ((cx - ax) * (dy - by) - (dx - bx) * (cy - ay)) / 2
    if (
        across > FULL[0] / 2 + 4
        or upward > FULL[1] / 2 + 4
        or pixels * (FULL[0] / COARSE[0]) ** 2 < 0.85 * area
    ):
        return 0
    width = (math.sqrt((bx - ax) ** 2 + (by - ay) ** 2) + math.sqrt((cx - dx) ** 2 + (cy - dy) ** 2)) / 2
    wide = tall = 0.0
    for k in range(3):
        wide, tall = wide + (corners[k, 0] - corners[k, 1]) ** 2, tall + (corners[k, 0] - corners[k, 3]) ** 2
    return float(letters * min(area / width, 1.4 * width * math.sqrt(tall / wide)))


@compiled(inline=True)
def _on_screen(corners: Floats, corner: int, camera: Floats, focal: float) -> tuple[float, float]:
    """From the middle of the frame, and infinitely far from it if it is behind the camera."""
    right = depth = up = 0.0
    for k in range(3):
        offset = corners[k, corner] - camera[k, 3]
        right, depth, up = (
            right + camera[k, 0] * offset,
            depth + camera[k, 1] * offset,
            up + camera[k, 2] * offset,
        )
    return (right / depth * focal, up / depth * focal) if depth >= NEAR else (math.inf, math.inf)


def _table(pieces: list[Piece]) -> bytearray:
    return bytearray().join([piece.row for piece in pieces])


def _find(pieces: list[Piece], camera: Floats, width: int, height: int, space: Workspace) -> Visible:
    return find_visible(_table(pieces), camera, focal_length(width, height), width, height, space)
