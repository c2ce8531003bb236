"""The world through the camera, at one moment."""

import copy

from ivg_stream.streams.jpeg import Pixels
from ivg_stream.worlds.engine.body import Body
from ivg_stream.worlds.protocol import Sight, View


class SceneView(View):
    # The renderer is imported on first use, because numba takes a while to load.

    def __init__(self, body: Body) -> None:
        self.scene = copy.copy(body.scene)
        self.pose = body.filmed()

    def draw(self, width: int, height: int) -> Pixels:
        from ivg_stream.worlds.engine.render.frames import draw
        from ivg_stream.worlds.engine.render.workspace import borrowed

        with borrowed() as space:
            return draw(self.scene, self.pose, width, height, space).pixels

    def sight(self) -> Sight:
        from ivg_stream.worlds.engine.render.frames import sight

        return sight(self.scene, self.pose)

    def pick(self, x: float, y: float) -> str | None:
        from ivg_stream.worlds.engine.render.frames import pick

        return pick(self.scene, self.pose, x, y)

    def warm_up(self) -> None:
        from ivg_stream.worlds.engine.render.frames import load_the_rest
        from ivg_stream.worlds.engine.render.stage import stage_of

        load_the_rest()
        stage_of(self.scene.site).build(self.scene)
