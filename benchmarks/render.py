"""A kitchen frame from our rasteriser, beside the same scene in moderngl on llvmpipe with 4x MSAA.

Both run on one core, at 640x360, with object ids. Ours is timed from the scene: posing, culling, lighting and
drawing. OpenGL is given an easier job: its triangles are culled, lit, batched and uploaded beforehand, and it
only draws, resolves and reads back, with the ids in the alpha channel. Needs moderngl and Mesa's EGL.

    python benchmarks/render.py [--repeats 10] [--picture both.png]
"""

import argparse
import ctypes
import os
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

os.environ.update(
    LIBGL_ALWAYS_SOFTWARE="1", GALLIUM_DRIVER="llvmpipe", LP_NUM_THREADS="0", EGL_PLATFORM="surfaceless"
)

import moderngl
import numpy as np
from PIL import Image

from ivg_stream.worlds.engine.body import Body
from ivg_stream.worlds.engine.render import frames
from ivg_stream.worlds.engine.render.filling import PIECE, TRIANGLE_SIZE
from ivg_stream.worlds.engine.render.light import light_points
from ivg_stream.worlds.engine.render.memory import OPACITY, PIECE_SIZE, RIM
from ivg_stream.worlds.engine.render.textures import HEADER
from ivg_stream.worlds.engine.scene import Scene
from ivg_stream.worlds.engine.verbs import VERBS
from ivg_stream.worlds.engine.view import SceneView
from ivg_stream.worlds.kitchen.catalogue import CATALOGUE
from ivg_stream.worlds.kitchen.layouts import kitchen_layout
from ivg_stream.worlds.protocol import Command

SIZE = frames.FULL
CHORE = (
    Command("grab", "plate_supply"), Command("put", to="counter"), Command("grab", "patty_supply"),
    Command("put", to="pan"), Command("grab", "tomato_supply"), Command("put", to="board"),
    Command("cut", "tomato#1"), Command("grab", "tomato#1"), Command("put", to="plate#1"),
    Command("grab", "patty#1"), Command("put", to="plate#1"), Command("grab", "plate#1"),
    Command("put", to="pass"),
)  # fmt: skip
VERTEX_SHADER = """#version 330
uniform vec2 zoom; in vec3 position; in vec4 colour; in vec2 uv; out vec4 tint; out vec2 at;
void main() {
    tint = colour; at = uv;
    gl_Position = vec4(position.x * zoom.x, -position.z * zoom.y, position.y - 0.06, position.y);
}"""
FRAGMENT_SHADER = """#version 330
uniform sampler2D picture; in vec4 tint; in vec2 at; out vec4 colour;
void main() { colour = tint TEXTURE; }"""


def views(layout: str) -> Iterator[SceneView]:
    """One every three seconds of a cook's work."""
    body = Body(Scene(kitchen_layout(layout), CATALOGUE), VERBS, 0.7, opens_containers=True)
    body.scene.write("ticket", "BURGER\nbun\npatty\ntomato cut")
    body.scene.change("pan", "running")
    for command in CHORE:
        body.start(command)
        while body.doing:
            body.advance(100)
            if body.clock_ms % 3000 == 0:
                yield SceneView(body)
        if command.to == "pan":
            body.scene.change("patty#1", "cooking")


class OpenGl:
    def __init__(self) -> None:
        self.gl = gl = moderngl.create_context(standalone=True, backend="egl")
        self.sampled = gl.framebuffer(
            gl.renderbuffer(SIZE, samples=4), gl.depth_renderbuffer(SIZE, samples=4)
        )
        self.resolved = gl.framebuffer(gl.renderbuffer(SIZE))
        self.plain, self.textured = (
            gl.program(VERTEX_SHADER, FRAGMENT_SHADER.replace("TEXTURE", term))
            for term in ("", "* texture(picture, at)")
        )
        for program in (self.plain, self.textured):
            program["zoom"] = tuple(2 * frames.focal_length(*SIZE) / side for side in SIZE)
        gl.front_face = "cw"
        gl.blend_func = (gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
        self.textures: dict[int, moderngl.Texture] = {}

    def texture(self, address: int) -> moderngl.Texture:
        if address not in self.textures:
            size = ctypes.c_int32.from_address(address).value
            texels = np.frombuffer(ctypes.string_at(address + 4 * HEADER, 8 * size * (size + 1)), np.int32)
            texture = self.gl.texture((size, size), 4, texels.reshape(size, -1, 2)[:, :-1, 0].tobytes())
            texture.build_mipmaps()
            texture.filter = (moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR)
            self.textures[address] = texture
        return self.textures[address]

    def prepare(self, view: SceneView) -> tuple[Callable[[], np.ndarray], int]:
        """A function that draws the view, and the number of triangles that it draws."""
        camera, (_, visible, pieces) = frames.camera_of(view.pose), frames.draw(view.scene, view.pose, *SIZE)
        table = np.frombuffer(bytearray().join(piece.row for piece in pieces)).reshape(-1, PIECE_SIZE)
        shown = np.flatnonzero(visible.first >= 0)
        faces = np.zeros((1 + sum(len(pieces[index].mesh.faces) for index in shown), TRIANGLE_SIZE), np.int64)
        faces[1:, :4] = np.concatenate(
            [pieces[i].mesh.faces + visible.first[i] * np.array([1, 1, 1, 0]) for i in shown]
        )
        faces[:, 3] &= ~RIM
        faces[1:, PIECE] = np.repeat(shown, [len(pieces[index].mesh.faces) for index in shown])
        lit = np.zeros((5, visible.points.shape[1]), np.float32)
        light_points(
            table, camera, np.empty((0, 3)), faces, visible.first, np.full(lit.shape[1], -1, np.int32), lit
        )
        vertices = np.zeros((lit.shape[1], 9), np.float32)
        vertices[:, 3:6], vertices[:, 7:] = lit[:3].T / 255, lit[3:].T
        for index in shown:
            piece, matrix = (
                pieces[index],
                np.linalg.inv(camera)[:3] @ np.vstack([table[index, :12].reshape(3, 4), (0, 0, 0, 1)]),
            )
            rows = vertices[visible.first[index] :][: len(piece.mesh.vertices)]
            rows[:, :3] = piece.mesh.vertices[:, :3] @ matrix[:, :3].T + matrix[:, 3]
            rows[:, 6] = index / 255 if piece.solid else table[index, OPACITY]
        solid = [face for face in faces[1:].tolist() if pieces[face[PIECE]].solid]
        ordered = sorted(solid, key=lambda face: face[3]) + faces[1 + len(solid) :].tolist()
        buffer, batches = self.gl.buffer(vertices), []
        for (opaque, address), batch in groupby(ordered, lambda face: (pieces[face[PIECE]].solid, face[3])):
            indices = self.gl.buffer(np.array([face[:3] for face in batch], np.int32))
            layout = (
                ("3f 4f 2f", "position", "colour", "uv") if address else ("3f 4f 8x", "position", "colour")
            )
            array = self.gl.vertex_array(
                self.textured if address else self.plain, [(buffer, *layout)], indices
            )
            batches.append((opaque, self.texture(address) if address else None, array))
        return partial(self._draw, batches), len(ordered)

    def _draw(self, batches: list[tuple[bool, moderngl.Texture | None, moderngl.VertexArray]]) -> np.ndarray:
        gl = self.gl
        self.sampled.depth_mask = True
        self.sampled.use()
        self.sampled.clear()
        for opaque, texture, array in batches:
            gl.enable_only(gl.DEPTH_TEST | gl.CULL_FACE | (0 if opaque else gl.BLEND))
            self.sampled.depth_mask = opaque
            if texture:
                texture.use()
            array.render()
        gl.copy_framebuffer(self.resolved, self.sampled)
        return np.frombuffer(self.resolved.read(components=4), np.uint8).reshape(SIZE[1], SIZE[0], 4)


def cpu_ms(work: Callable[[], object], repeats: int) -> float:
    work()
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--repeats", type=int, default=10)
    parser.add_argument("--picture", help="save a frame from each here, ours on the left")
    options = parser.parse_args()
    opengl, rows = OpenGl(), []
    for view in (*views("compact"), *views("spread")):
        theirs, triangles = opengl.prepare(view)
        ours = partial(view.draw, *SIZE)
        both = ours(), theirs()[..., :3]
        difference = np.abs(both[0].astype(int) - both[1]).mean()
        rows.append(
            [*(cpu_ms(work, options.repeats) for work in (ours, theirs, view.sight)), triangles, difference]
        )
        if options.picture and len(rows) == 5:
            Image.fromarray(np.hstack(both)).save(options.picture)
    ours_ms, theirs_ms, sight_ms, triangles, difference = np.mean(rows, axis=0)
    print(f"{len(rows)} frames of about {triangles:,.0f} triangles; {opengl.gl.info['GL_RENDERER']}")
    print(f"the pictures differ by {difference:.1f} of 255 on average")
    print(f"ivg-stream  {ours_ms:6.2f} ms of CPU a frame; sight alone {sight_ms:.2f} ms")
    print(f"llvmpipe    {theirs_ms:6.2f} ms of CPU a frame")
    print(f"ratio       {theirs_ms / ours_ms:6.2f}")


if __name__ == "__main__":
    main()
