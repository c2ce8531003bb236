"""Steam and smoke: soft puffs that rise with the world's clock, and always face the camera."""

import math
from typing import NamedTuple

from ivg_stream.worlds.engine.render import textures
from ivg_stream.worlds.engine.render.kit import ORIGIN, Fumes, Model, glowing
from ivg_stream.worlds.engine.render.memory import Floats
from ivg_stream.worlds.engine.render.shapes import transform
from ivg_stream.worlds.engine.render.stage import Piece, look_of, piece
from ivg_stream.worlds.engine.space import Point


class Plume(NamedTuple):
    colour: str
    puffs: int
    height: float
    width: float
    opacity: float


PLUMES: dict[Fumes, Plume] = {
    "steam": Plume("#ffffff", 6, 0.32, 0.2, 0.5),
    "smoke": Plume("#58575a", 12, 0.85, 0.42, 0.85),
    "soot": Plume("#1b1a1c", 14, 1.05, 0.5, 0.95),
}
RISE_MS = 2700
FAINT = 0.35
"""A puff that is less opaque than this does not count as seen."""


def _puff(m: Model) -> None:
    m.patch = 9
    m.panel((1, 1), glowing(m.colour, textures.blob(0.13, core=0.42)), (0, 0, -0.5))


def plume(fumes: Fumes, source: Point, owner: str, camera: Floats, clock_ms: int) -> list[Piece]:
    colour, puffs, height, width, opacity = PLUMES[fumes]
    mesh, pieces = look_of(_puff, colour=colour).meshes[0][1], []
    for index in range(puffs):
        age = ((clock_ms / RISE_MS + index / puffs) % 1) ** 1.3
        size, drift = width * (0.22 + 0.78 * age), width * 0.22 * age
        frame = camera @ transform(turn=(0, index * 137, 0), scale=size)
        frame[0, 3] = source[0] + drift * math.sin(index * 2.4 + age * 4)
        frame[1, 3] = source[1] + drift * math.cos(index * 1.7 + age * 3)
        frame[2, 3] = source[2] + 0.06 + height * age
        strength = opacity * min(1, 0.2 + age * 8, (1 - age) * 2.5)
        pieces.append(piece(mesh, frame, ORIGIN, owner if strength > FAINT else "", strength))
    return pieces
