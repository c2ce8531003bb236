"""A user's own glTF and OBJ files, read by trimesh into the engine's axes."""

import base64
import io
import posixpath
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ivg_stream.common.errors import InputError
from ivg_stream.common.files import BINARY_SUFFIXES
from ivg_stream.worlds.engine.space import Point

MOST_TRIANGLES = 5000
CREASE = np.radians(35)


class Surface(NamedTuple):
    """Triangles of one colour. Bytes, so that a model made from them can be cached."""

    corners: bytes
    """For each corner of each triangle, its position and its normal, as six doubles."""
    colour: str


class _Companions(dict[str, bytes]):
    """The buffers and materials that a mesh names. Any other file, a picture included, is not read."""

    def __init__(self, folder: str, read: Callable[[str], str]) -> None:
        super().__init__(any=b"")  # trimesh takes an empty mapping for none.
        self._folder, self._read = folder, read

    def __getitem__(self, name: str) -> bytes:
        if not name.strip().lower().endswith((".bin", ".mtl")):
            raise KeyError(name)
        return _bytes(posixpath.join(self._folder, name.strip()), self._read)


def _bytes(path: str, read: Callable[[str], str]) -> bytes:
    return base64.b64decode(read(path)) if path.lower().endswith(BINARY_SUFFIXES) else read(path).encode()


def read_mesh(path: str, read: Callable[[str], str], room: Point) -> tuple[tuple[Surface, ...], Point]:
    """The mesh, as large as fits `room` and standing on the origin, and its size. The file's up is +Y."""
    import trimesh  # It takes a while to load, and most runs have no mesh.

    suffix = path.rpartition(".")[2].lower()
    if suffix not in ("gltf", "glb", "obj"):
        raise InputError(f"{path} is no mesh: give a .gltf, .glb or .obj file")
    try:
        data, others = io.BytesIO(_bytes(path, read)), _Companions(posixpath.dirname(path), read)
        scene: Any = trimesh.load_scene(data, suffix, resolver=others, process=False)
        placed = [scene.graph[node] for node in scene.graph.nodes_geometry]
        solids = [(scene.geometry[name], frame) for frame, name in placed]
        solids = [(mesh, frame) for mesh, frame in solids if len(getattr(mesh, "faces", ()))]
        if (count := sum(len(mesh.faces) for mesh, _ in solids)) > MOST_TRIANGLES:
            raise InputError(
                f"{path} has {count:,} triangles, over the limit of {MOST_TRIANGLES:,}: decimate it"
            )
        parts = [(_corners(mesh.copy().apply_transform(frame)), _colour(mesh)) for mesh, frame in solids]
    except InputError:
        raise
    except Exception as error:  # trimesh raises whatever its parsers meet.
        raise InputError(
            f"{path} cannot be read as {suffix.upper()}: {str(error)[:100] or 'it is damaged'}"
        ) from None
    points = np.concatenate([corners[:, :3] for corners, _ in parts] or [np.zeros((1, 3))])
    low, high = points.min(0), points.max(0)
    if not np.isfinite(points).all() or np.count_nonzero(high - low) < 2:
        raise InputError(f"{path} has no triangles that can be drawn. A compressed mesh cannot be read")
    scale = min(most / extent for most, extent in zip(room, high - low, strict=True) if extent)
    for corners, _ in parts:
        corners[:, :3] = (corners[:, :3] - (*((low + high) / 2)[:2], low[2])) * scale
    x, y, z = np.maximum((high - low) * scale, 0.002).round(4).tolist()
    return tuple(Surface(corners.tobytes(), colour) for corners, colour in parts), (x, y, z)


def _corners(mesh: Any) -> Any:
    """Curves are shaded smoothly, and edges stay sharp."""
    flat = np.repeat(mesh.face_normals, 3, axis=0)
    _, shared = np.unique(mesh.triangles.reshape(-1, 3), axis=0, return_inverse=True)
    summed = np.zeros_like(flat)
    np.add.at(summed, shared.ravel(), flat)
    smooth = summed[shared.ravel()]
    smooth /= np.linalg.norm(smooth, axis=1, keepdims=True) + 1e-12
    normals = np.where((smooth * flat).sum(1, keepdims=True) > np.cos(CREASE), smooth, flat)
    return np.hstack([mesh.triangles.reshape(-1, 3), normals])[:, [0, 2, 1, 3, 5, 4]] * (1, -1, 1, 1, -1, 1)


def _colour(mesh: Any) -> str:
    visual = mesh.visual
    rgba = (
        visual.material.main_color if visual.kind == "texture" else visual.main_color if visual.kind else None
    )
    return "silver" if rgba is None else "#" + bytes(np.asarray(rgba, np.uint8)[:3]).hex()
