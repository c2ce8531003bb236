"""Turns things into pieces for the rasteriser, and keeps what can be used again."""

import importlib
import math
import struct
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ivg_stream.worlds.engine.layout import CEILING, Layout, Room
from ivg_stream.worlds.engine.render import rooms, textures
from ivg_stream.worlds.engine.render.kit import ORIGIN, Layer, Mesh, Model, ModelMaker, Spout, glowing
from ivg_stream.worlds.engine.render.light import bake
from ivg_stream.worlds.engine.render.memory import COLOUR, NORMAL, PIECE_SIZE, SOLID, Floats, Singles
from ivg_stream.worlds.engine.render.shapes import transform
from ivg_stream.worlds.engine.scene import Scene, Site, Thing
from ivg_stream.worlds.engine.space import Place, Point

_ROW = struct.Struct(f"{PIECE_SIZE - 12}d")
LAMP_HEIGHT = CEILING + 0.5
"""Higher than the real lamp, for a softer and more even light."""


class Piece(NamedTuple):
    """A mesh at a place. It keeps alive all that its row points to."""

    row: bytes
    mesh: Mesh
    owner: str
    """The thing that is seen when this is. Empty for walls, hands and shadows."""
    solid: bool
    writing: tuple[Floats, float] | None
    baked: Singles | None


class Look(NamedTuple):
    model: Model
    meshes: list[tuple[Layer, Mesh]]


def piece(
    mesh: Mesh, frame: Floats, lamp: Point, owner: str = "", opacity: float | None = None,
    baked: Singles | None = None, writing: tuple[Floats, float] | None = None,
) -> Piece:  # fmt: skip
    address = 0 if baked is None else baked.ctypes.data
    rest = _ROW.pack(*mesh.addresses, address, *mesh.sphere, *lamp, SOLID if opacity is None else opacity)
    return Piece(frame[:3].tobytes() + rest, mesh, owner, opacity is None, writing, baked)


def frame_of(place: Place) -> Floats:
    return transform(place[:3], (0, 0, -place.yaw), place.scale)


def lamp_of(room: Room) -> Point:
    return room.at[0] + room.size[0] / 2, room.at[1] + room.size[1] / 2, LAMP_HEIGHT


@lru_cache(maxsize=512)
def look_of(
    maker: ModelMaker,
    size: Point = ORIGIN,
    states: frozenset[str] = frozenset(),
    colour: str = "",
    text: str = "",
    poured: tuple[Spout, ...] = (),
) -> Look:
    model = Model(size, states, colour, text, poured)
    maker(model)
    return Look(model, model.meshes())


def _shadow(m: Model) -> None:
    m.patch = 9
    texture = textures.blob(power=6, core=0.62) if "square" in m.states else textures.blob(core=0.42)
    m.panel((1, 1), glowing("#1c120a", texture), (0, -0.5, 0), (-90, 0, 0))


class Stage:
    """One layout's models and baked shade. Safe on any thread: a race only does the same work twice."""

    def __init__(self, site: Site) -> None:
        self.site = site
        own = site.catalogue.models
        self._models: dict[str, ModelMaker] = {
            **rooms.MODELS,
            **(importlib.import_module(own).MODELS if isinstance(own, str) else own()),
        }
        self._walls = lru_cache(maxsize=None)(lambda room: _walls(site.layout, room))
        self.shell = lru_cache(maxsize=None)(self._shell)
        kept = 4 * len(site.things) + 200
        self.look = lru_cache(kept)(self._look)
        self.room_at = lru_cache(kept)(self._room_at)
        self.placed = lru_cache(kept)(self._placed)
        self._baked = lru_cache(kept)(self._bake)

    def build(self, scene: Scene) -> None:
        """Do now what would otherwise delay the first frame to show each thing."""
        for lit in (True, False):
            for room in self.site.layout.rooms:
                self.shell(room, lit)
            for thing in scene.things.values():
                self.placed(thing, scene.place(thing.id), float("open" in thing.states), lit)

    def _look(self, thing: Thing) -> Look:
        # Whether it is open is left out, since that only moves its parts.
        states = thing.states - {"open"}
        poured = tuple(spout for each in thing.poured if (spout := self.look(each).model.spout))
        return look_of(self._models[thing.kind.id], thing.size, states, thing.colour, thing.text, poured)

    def pieces(
        self, thing: Thing, frame: Floats, lamp: Point, opened: float, shade: tuple[Place, Room] | None = None
    ) -> list[Piece]:
        model, meshes = self.look(thing)
        owner, found = "" if "scenery" in thing.kind.can else thing.id, []
        for layer, mesh in meshes:
            moves = layer.swing != ORIGIN or layer.slide != ORIGIN
            at = frame @ layer.opened(opened) if moves and opened else frame
            baked = self._baked(mesh, *shade) if shade and layer.opacity is None and at is frame else None
            writing = (at @ model.writing[0], model.writing[1]) if layer.writing and model.writing else None
            found.append(
                piece(mesh, at, lamp, owner if layer.opacity is None else "", layer.opacity, baked, writing)
            )
        return found

    def shadow(self, thing: Thing, frame: Floats) -> list[Piece]:
        shape = self.look(thing).model.shadow
        if not shape:
            return []
        width, depth, height = thing.size
        margin = min(0.11, 0.04 + 0.35 * height)
        spread = frame @ transform((0, 0, 0.0015), scale=(width + margin, depth + margin, 1))
        return [piece(look_of(_shadow, states=frozenset([shape])).meshes[0][1], spread, ORIGIN, opacity=0.5)]

    def _room_at(self, place: Place) -> Room:
        return self.site.layout.room_at(place.x, place.y) or self.site.layout.rooms[0]

    def _placed(self, thing: Thing, place: Place, opened: float, lit: bool) -> list[Piece]:
        """A thing at rest. `lit` adds what only a picture needs."""
        room, frame = self.room_at(place), frame_of(place)
        fixed = _is_fixed(thing)
        pieces = self.pieces(thing, frame, lamp_of(room), opened, (place, room) if lit and fixed else None)
        if lit and (thing.parent or not fixed) and thing.relation != "attached":
            pieces += self.shadow(thing, frame)
        return pieces

    def _shell(self, room: Room, lit: bool) -> list[Piece]:
        return [
            piece(mesh, frame_of(place), lamp_of(room), baked=self._bake(mesh, place, room) if lit else None)
            for look, place in self._walls(room)
            for _, mesh in look.meshes
        ]

    @cached_property
    def _blocks(self) -> dict[str, Floats]:
        """For each room, the boxes that cast shade in it."""
        scene = Scene(self.site.layout, self.site.catalogue)
        models = {
            room.id: [(look.model, place) for look, place in self._walls(room)]
            for room in self.site.layout.rooms
        }
        for thing in scene.things.values():
            if _is_fixed(thing) and (room := scene.room_of(thing.id)):
                models[room].append((self.look(thing).model, scene.place(thing.id)))
        blocks = {}
        for room, placed in models.items():
            rows = [(0.0, 0.0, -1.0, 999.0, 999.0, 1.0, 0.0, 1.0), (0, 0, CEILING + 1, 999, 999, 1, 0, 1)]
            for model, place in placed:
                sin, cos = math.sin(math.radians(place.yaw)), math.cos(math.radians(place.yaw))
                rows += [(*place.point((x, y, z)), w, d, h, sin, cos) for x, y, z, w, d, h in model.blocks]
            blocks[room] = np.array(rows)
        return blocks

    def _bake(self, mesh: Mesh, place: Place, room: Room) -> Singles:
        frame, boxes = frame_of(place), self._blocks[room.id]
        positions = mesh.vertices[:, :NORMAL] @ frame[:3, :3].T + frame[:3, 3]
        normals = mesh.vertices[:, NORMAL:COLOUR] @ frame[:3, :3].T
        reach = np.linalg.norm(boxes[:, 3:6], axis=1) + mesh.sphere[3] + 1.1
        near = np.linalg.norm(boxes[:, :3] - positions.mean(0), axis=1) < reach
        return bake(
            np.ascontiguousarray(positions),
            np.ascontiguousarray(normals),
            boxes[near],
            np.array(lamp_of(room)),
        )


def _walls(layout: Layout, room: Room) -> list[tuple[Look, Place]]:
    return [(Look(model, model.meshes()), place) for model, place in rooms.shell(layout, room)]


def _is_fixed(thing: Thing) -> bool:
    return "grab" not in thing.kind.can and "push" not in thing.kind.can


def stage_of(site: Site) -> Stage:
    stage: Stage = site.stage or Stage(site)
    site.stage = stage
    return stage
