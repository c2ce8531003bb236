"""What moves with a door, a lid or a drawer: the hand that works it, and the things inside."""

from functools import lru_cache

import numpy as np

from ivg_stream.worlds.engine.render.kit import ORIGIN, Layer, Mesh
from ivg_stream.worlds.engine.render.memory import Floats
from ivg_stream.worlds.engine.render.stage import Look
from ivg_stream.worlds.engine.scene import Scene, Thing
from ivg_stream.worlds.engine.space import Place, Point


def handle_of(look: Look, place: Place, opened: float, side: int, height: float) -> Point | None:
    """Where a hand holds it. Of two doors, each hand takes the one on its `side`, at about this height."""
    moving = [each for each in look.meshes if each[0].opacity is None and each[0].swing != ORIGIN]
    moving = moving or [each for each in look.meshes if each[0].slide != ORIGIN]
    if not moving:
        return None
    layer, mesh = max(moving, key=lambda each: (side * each[0].pivot[0], len(each[1].faces)))
    low, high = _free_edge(layer, mesh)
    x, y, _ = (low + high) / 2
    z = min(max((height - place.z) / place.scale, low[2]), high[2])
    x, y, z, _ = (layer.opened(opened) @ (x, y, z, 1)).tolist()
    return place.point((x, y, z))


@lru_cache(maxsize=64)
def _free_edge(layer: Layer, mesh: Mesh) -> tuple[Floats, Floats]:
    """The bounds of what is furthest from the hinge, or of a drawer's front."""
    points = mesh.vertices[:, :3].astype(np.float64)
    square = (points - layer.pivot) * (np.array(layer.swing) == 0)
    out = -points[:, 1] if layer.swing == ORIGIN else np.sqrt((square * square).sum(1))
    edge = points[out >= out.max() - 0.06]
    return edge.min(0), edge.max(0)


def stowed(scene: Scene, thing: Thing, box: Thing, look: Look, opened: float) -> Place:
    """The place of a thing in a box that is partly open. It slides with a drawer, and sinks until it fits."""
    place, base = scene.place(thing.id), scene.place(box.id)
    layers = [layer for layer, _ in look.meshes]
    slide = next((layer.slide for layer in layers if layer.slide != ORIGIN), ORIGIN)
    lid = next((layer.pivot for layer in layers if layer.swing[0] < 0), None)
    if lid is None and slide == ORIGIN:
        return place
    x, y, _ = base._replace(x=place.x, y=place.y).point((slide[0] * (opened - 1), slide[1] * (opened - 1), 0))
    proud = place.z + thing.size[2] * place.scale - base.point(lid or (0, 0, box.size[2] - 0.03))[2]
    return place._replace(x=x, y=y, z=place.z - max(0, proud) * min(1, 1.5 * (1 - opened)))


def under_lid(place: Place, part: Look, base: Place, case: Look, opened: float) -> Place:
    """The place of a part in a case whose lid swings sideways. It sinks until its tag fits."""
    lid = next((layer.pivot for layer, _ in case.meshes if layer.swing[1] < 0), None)
    if lid is None or opened == 1:
        return place
    top = place.z + max(float(mesh.vertices[:, 2].max()) for _, mesh in part.meshes) * place.scale
    return place._replace(z=place.z - max(0, top - base.point(lid)[2]) * min(1, 1.5 * (1 - opened)))
