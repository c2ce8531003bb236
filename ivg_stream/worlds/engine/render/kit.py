"""The kit that models are built from.

A model is a function that takes a Model and adds parts to it. A part stands on the point `at`, in the thing's
own axes (x right, y away, z up), and `turn` is in degrees about each of them::

    def mug(m: Model) -> None:
        m.lathe([(0, 0), (0.04, 0), (0.04, 0.09), (0.036, 0.09), (0.036, 0.01), (0, 0.01)], glossy(m.colour))
        m.rod(arc(0.025, -90, 90), 0.005, glossy(m.colour), at=(0.04, 0, 0.045))

A world's module of models has a table, `MODELS`, from the id of each kind to its function.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from ivg_stream.worlds.engine.colours import NAMED, rgb
from ivg_stream.worlds.engine.render import shapes, textures
from ivg_stream.worlds.engine.render.clusters import clusters_of
from ivg_stream.worlds.engine.render.lanes import padded
from ivg_stream.worlds.engine.render.memory import (
    COLOUR,
    FINISH,
    GLOW,
    METAL,
    NORMAL,
    RIM,
    UV,
    VERTEX_SIZE,
    Floats,
)
from ivg_stream.worlds.engine.render.shapes import Shape, transform
from ivg_stream.worlds.engine.render.textures import Texture
from ivg_stream.worlds.engine.space import Point, Spot

ORIGIN = (0.0, 0.0, 0.0)
Fumes = Literal["steam", "smoke", "soot"]


class Paint(NamedTuple):
    colour: str = "#ffffff"
    texture: Texture | None = None
    tile: float = 0
    """The metres after which the texture repeats. With 0 it is stretched over the part, as a picture."""
    finish: float = 0


class Spout(NamedTuple):
    """Where a thing pours from, and what."""

    at: Point
    tilt: float
    """The degrees by which it is tipped to the left."""
    colour: str
    grains: bool = False


def glossy(colour: str, texture: Texture | None = None) -> Paint:
    return Paint(colour, texture, finish=1)


def metal(colour: str = "#c4c8cc") -> Paint:
    return Paint(colour, finish=METAL)


def glowing(colour: str = "#ffffff", texture: Texture | None = None) -> Paint:
    return Paint(colour, texture, finish=GLOW)


def wooden(colour: str = "#d9ab70") -> Paint:
    return Paint(colour, textures.wood(), 0.6)


def arc(radius: float, start: float, end: float, steps: int = 8) -> list[Point]:
    """An upright curve, in degrees from the right towards the top."""
    turns = [math.radians(start + (end - start) * step / steps) for step in range(steps + 1)]
    return [(radius * math.cos(turn), 0, radius * math.sin(turn)) for turn in turns]


def circle(radius: float, count: int, z: float = 0) -> list[Point]:
    """Points round a level ring."""
    return [(x, y, z) for x, _, y in arc(radius, 0, 360, count)[:-1]]


def rounded(corners: Sequence[Spot], times: int = 2) -> list[Spot]:
    """An outline with its corners cut off."""
    points = np.array(corners, float)
    for _ in range(times):
        following = np.roll(points, -1, 0)
        points = np.stack([0.75 * points + 0.25 * following, 0.25 * points + 0.75 * following], 1).reshape(
            -1, 2
        )
    return [(x, y) for x, y in points.tolist()]


class Mesh:
    """Vertices and faces in the form that the rasteriser reads."""

    def __init__(self, parts: Sequence[tuple[Shape, Paint]]) -> None:
        whole = shapes.joined([shape for shape, _ in parts])
        sizes, paints = [len(shape.positions) for shape, _ in parts], [paint for _, paint in parts]
        rows = np.zeros((VERTEX_SIZE, padded(len(whole.positions))), np.float32)
        self.vertices = rows.T[: len(whole.positions)]
        # Rounding hides the last bits of a sine, which differ between processors.
        self.vertices[:, :NORMAL], self.vertices[:, NORMAL:COLOUR] = whole.positions.round(6), whole.normals
        self.vertices[:, COLOUR:UV] = np.repeat([rgb(paint.colour) for paint in paints], sizes, 0) / 255
        self.vertices[:, UV:FINISH], self.vertices[:, FINISH] = (
            whole.uvs,
            np.repeat([p.finish for p in paints], sizes),
        )
        self.textures = [paint.texture for paint in paints]
        addresses = [texture.data.ctypes.data if texture else 0 for texture in self.textures]
        column = np.repeat(addresses, [len(shape.faces) for shape, _ in parts])
        column += RIM * np.concatenate(
            [0 * shape.faces[:, 0] if shape.rims is None else shape.rims for shape, _ in parts]
        )
        self.faces = np.ascontiguousarray(np.column_stack([whole.faces, column]), np.int64)
        self.clusters = clusters_of(self.vertices, self.faces)
        middle = (whole.positions.min(0) + whole.positions.max(0)) / 2
        self.sphere = (*middle.tolist(), float(np.linalg.norm(whole.positions - middle, axis=1).max()) + 1e-4)
        self.addresses = (
            rows.ctypes.data,
            rows.shape[1],
            self.faces.ctypes.data,
            len(self.faces),
            self.clusters.ctypes.data,
            len(self.clusters),
        )


class Layer(NamedTuple):
    """Parts that are drawn together. The last three fields say how they move as the thing opens."""

    opacity: float | None = None
    writing: bool = False
    pivot: Point = ORIGIN
    swing: Point = ORIGIN
    slide: Point = ORIGIN

    def opened(self, amount: float) -> Floats:
        x, y, z = (p + s * amount for p, s in zip(self.pivot, self.slide, strict=True))
        a, b, c = (degrees * amount for degrees in self.swing)
        return transform((x, y, z), (a, b, c)) @ transform((-self.pivot[0], -self.pivot[1], -self.pivot[2]))


class Model:
    """One look of one kind of thing."""

    def __init__(
        self, size: Point = ORIGIN, states: frozenset[str] = frozenset(), colour: str = "", text: str = "",
        poured: tuple[Spout, ...] = (),
    ) -> None:  # fmt: skip
        self.size = size
        self.states = states
        self.colour = colour or "white"
        self.text = text
        self.poured = poured
        self.spout: Spout | None = None
        """While it pours, it has the state `pouring`, in which it should have no cap on."""
        self.mouth: Point | None = (0, 0, size[2]) if size[2] <= 0.3 else None
        """Where a stream that is poured into it ends."""
        self.shares: frozenset[str] = frozenset()
        """States that what lies on it is drawn with, such as a plate's seasoning."""
        self.spreads = False
        """What lies on it keeps its own size while there is room."""
        self.chance = random.Random(7)
        self.patch = shapes.PATCH
        """How finely flat faces are split. Raise it for parts that take no shade."""
        self.shadow: Literal["round", "square", ""] = "round"
        """The soft shadow beneath it, if it rests on another thing or can be moved."""
        self.fumes: Fumes | None = None
        self.blocks: list[tuple[float, ...]] = []
        """Middles and half sizes of the boxes that shade their surroundings."""
        self.writing: tuple[Floats, float] | None = None
        """The corners of the label that bears the thing's text, and its letters' share of its height."""
        self._layers: dict[Layer, list[tuple[Shape, Paint]]] = {}
        self._layer = Layer()
        self._frame = transform()

    def meshes(self) -> list[tuple[Layer, Mesh]]:
        return [(layer, Mesh(parts)) for layer, parts in self._layers.items()]

    def scattered(self, count: int) -> list[Point]:
        """Points spread evenly over what has been built so far, as it is seen from above."""
        parts = [shape for layer in self._layers.values() for shape, _ in layer]
        a, b, c = np.concatenate([shape.positions[shape.faces] for shape in parts]).transpose(1, 0, 2)
        areas = np.cross(b - a, c - a)[:, 2].clip(0).round(9).tolist()
        faces = self.chance.choices(range(len(areas)), areas, k=count)
        u, v = np.sort([(self.chance.random(), self.chance.random()) for _ in faces]).T[..., None]
        return [(x, y, z) for x, y, z in (u * a[faces] + (v - u) * b[faces] + (1 - v) * c[faces]).tolist()]

    def box(
        self, size: Point, paint: Paint | str, at: Point = ORIGIN, r: float = 0, turn: Point = ORIGIN
    ) -> None:
        """`r` rounds its edges."""
        frame = self.add(shapes.box(size, r, self.patch), paint, at, turn)
        if sorted(size)[1] >= 0.2 and self._layer.opacity is None and np.allclose(frame[:3, :3], np.eye(3)):
            self.blocks += [(*(frame @ (0, 0, size[2] / 2, 1))[:3], *np.divide(size, 2))] * (
                self._layer == Layer()
            )

    def lathe(
        self,
        profile: Sequence[Spot],
        paint: Paint | str,
        at: Point = ORIGIN,
        turn: Point = ORIGIN,
        scale: float | Point = 1,
        sides: int = 20,
        arc: float = 360,
    ) -> None:
        """A profile of (radius, height), from the underside outward, up, and in again."""
        self.add(shapes.lathe(tuple(profile), sides, arc), paint, at, turn, scale)

    def disc(
        self,
        radius: float,
        height: float,
        paint: Paint | str,
        at: Point = ORIGIN,
        turn: Point = ORIGIN,
        sides: int = 16,
    ) -> None:
        self.lathe([(0, 0), (radius, 0), (radius, height), (0, height)], paint, at, turn, sides=sides)

    def ball(
        self, size: float | Point, paint: Paint | str, at: Point = ORIGIN, turn: Point = ORIGIN,
        lumps: float = 0, sides: int = 12,
    ) -> None:  # fmt: skip
        self.add(shapes.ball(sides, lumps, self.chance.randrange(5) if lumps else 0), paint, at, turn, size)

    def rod(
        self,
        path: Sequence[Point],
        radius: float | Sequence[float],
        paint: Paint | str,
        at: Point = ORIGIN,
        turn: Point = ORIGIN,
        sides: int = 8,
    ) -> None:
        """A tube with round ends. Several radii taper it."""
        radii = tuple(radius) if isinstance(radius, Sequence) else (radius,)
        self.add(shapes.rod(tuple(path), radii, sides), paint, at, turn)

    def slab(
        self,
        outline: Sequence[Spot],
        height: float,
        paint: Paint | str,
        at: Point = ORIGIN,
        r: float = 0,
        turn: Point = ORIGIN,
    ) -> None:
        """An anticlockwise outline, raised to a height."""
        self.add(shapes.slab(tuple(outline), height, r), paint, at, turn)

    def panel(self, size: Spot, paint: Paint | str, at: Point = ORIGIN, turn: Point = ORIGIN) -> None:
        """An upright rectangle, seen from the front alone. Turn it -90 about x to lay it flat."""
        self.add(shapes.panel(*size, self.patch), paint, at, turn)

    def label(
        self,
        text: str,
        size: Spot,
        at: Point = ORIGIN,
        turn: Point = ORIGIN,
        ink: str = "#1d1d22",
        paper: str = "#fffdf6",
        centred: bool = True,
        curve: float = 0,
        lit: bool = False,
    ) -> None:
        """Printed words. `curve` is the radius of the jar that it wraps, and `at` is then on the jar's axis.

        A label that bears `self.text` is the one by which that text is judged to be readable.
        """
        texture, letters = textures.printed(
            text, size[0] / size[1], NAMED.get(ink, ink), NAMED.get(paper, paper), centred
        )
        shape = shapes.panel(*size, self.patch)
        if curve:
            shape = shapes.lathe(((curve, 0), (curve, size[1])), 10, math.degrees(size[0] / curve), True)
        shape = shape._replace(uvs=shape.uvs * size / max(size))
        own = bool(text) and text == self.text and self.writing is None
        with self._on(self._layer._replace(writing=own)):
            frame = self.add(shape, Paint(texture=texture, finish=GLOW if lit else 0), at, turn)
        if own:
            (left, y, _), (right, *_) = shape.positions[0], shape.positions[-1]
            corners = np.array(
                [(left, y, 0, 1), (right, y, 0, 1), (right, y, size[1], 1), (left, y, size[1], 1)]
            )
            self.writing = (frame @ corners.T, letters)

    def mark(self, side: float) -> AbstractContextManager[None]:
        """What is added within is judged as `self.text` is, by a level square round the origin."""
        corners = [(x * side / 2, y * side / 2, 0, 1) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        self.writing = (self._frame @ np.array(corners).T, 1)
        return self._on(self._layer._replace(writing=True))

    def add(
        self,
        shape: Shape,
        paint: Paint | str,
        at: Point = ORIGIN,
        turn: Point = ORIGIN,
        scale: float | Point = 1,
    ) -> Floats:
        """Add any shape, and return where it went."""
        paint = Paint(paint) if isinstance(paint, str) else paint
        frame = self._frame @ transform(at, turn, scale)
        linear = frame[:3, :3]
        positions = shape.positions @ linear.T + frame[:3, 3]
        normals = shapes.unit(shape.normals @ (linear / (linear * linear).sum(0)).T)
        uvs = shape.uvs
        if paint.tile:
            facing = np.abs(normals).argmax(1)
            x, y, z = positions.T / paint.tile
            uvs = np.stack([np.where(facing == 0, y, x), np.where(facing == 2, y, -z)], -1)
        faces = shape.faces if np.linalg.det(linear) > 0 else shape.faces[:, ::-1]
        self._layers.setdefault(self._layer, []).append(
            (Shape(positions, normals, uvs, faces, shape.rims), paint)
        )
        return frame

    def include(
        self, model: "ModelMaker", *states: str, at: Point = ORIGIN, turn: Point = ORIGIN, scale: float = 1
    ) -> None:
        """Another model as a part of this one, such as a tomato in a crate."""
        for layer, parts in _built(model, frozenset(states))._layers.items():
            with self._on(self._layer._replace(opacity=layer.opacity)):
                for shape, paint in parts:
                    self.add(shape, paint._replace(tile=0), at, turn, scale)

    @contextmanager
    def moved(self, at: Point = ORIGIN, turn: Point = ORIGIN, scale: float | Point = 1) -> Iterator[None]:
        outer, self._frame = self._frame, self._frame @ transform(at, turn, scale)
        yield
        self._frame = outer

    def opening(
        self, pivot: Point = ORIGIN, swing: Point = ORIGIN, slide: Point = ORIGIN
    ) -> AbstractContextManager[None]:
        """Parts built shut, which swing about a pivot or slide as the thing opens."""
        return self._on(self._layer._replace(pivot=pivot, swing=swing, slide=slide))

    def sheer(self, opacity: float) -> AbstractContextManager[None]:
        """Parts that can be seen through."""
        return self._on(self._layer._replace(opacity=opacity))

    @contextmanager
    def _on(self, layer: Layer) -> Iterator[None]:
        outer, self._layer = self._layer, layer
        yield
        self._layer = outer


ModelMaker = Callable[[Model], None]


@lru_cache(maxsize=256)
def _built(maker: ModelMaker, states: frozenset[str]) -> Model:
    model = Model(states=states)
    maker(model)
    return model
