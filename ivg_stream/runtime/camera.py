"""Turns shots into the frames that a policy asks for. Drawing is slow: never call it on the event loop."""

import numpy as np
from PIL import Image, ImageFilter

from ivg_stream.adapters.frames import FramePolicy, FrameWindow
from ivg_stream.runtime.episode import Shot
from ivg_stream.streams.jpeg import Pixels, encode_jpeg
from ivg_stream.streams.messages import Frame
from ivg_stream.worlds.protocol import Sight, WorldKind


class Camera:
    def __init__(self, kind: WorldKind, policy: FramePolicy) -> None:
        self.policy = policy
        self.size = policy.size or kind.frame_size

    def pixels(self, shot: Shot) -> Pixels:
        width, height = self.size
        if self.policy.look == "blank":
            return np.full((height, width, 3), 128, np.uint8)
        pixels = shot.view.draw(width, height)
        if self.policy.look == "blurred":
            return np.asarray(Image.fromarray(pixels).filter(ImageFilter.GaussianBlur(max(self.size) / 32)))
        return pixels

    def develop(self, shot: Shot) -> Frame:
        if self.policy.look == "text":
            return Frame(shot.id, shot.t_ms, b"", describe_sight(shot.view.sight()))
        return Frame(shot.id, shot.t_ms, encode_jpeg(self.pixels(shot), self.policy.quality))


class Film:
    """A shot that is developed only if someone asks for it, and then only once."""

    def __init__(self, camera: Camera, shot: Shot) -> None:
        self._camera = camera
        self._state: Shot | Frame = shot

    def __deepcopy__(self, memo: dict[int, object]) -> "Film":
        # A picture of the past is the same in every branch.
        return self

    def frame(self) -> Frame:
        if isinstance(self._state, Shot):
            self._state = self._camera.develop(self._state)
        return self._state


class Roll:
    """The shots that a request would carry now."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._window = FrameWindow[Film](camera.policy)

    def add(self, shot: Shot) -> None:
        self._window.add(shot.t_ms, Film(self._camera, shot))

    def frames(self) -> tuple[Frame, ...]:
        return tuple(film.frame() for film in self._window.items())


def describe_sight(sight: Sight) -> str:
    """The scene as text, for a model without vision."""
    names = {thing.id: thing.name for thing in sight.things}
    lines = [f"Place: {sight.place}."] if sight.place else []
    if sight.gesture:
        focus = next((f" ({thing.name})" for thing in sight.things if thing.focus), "")
        lines.append(f"The user's movement: {sight.gesture.replace('_', ' ')}{focus}.")
    for thing in sight.things:
        notes = list(thing.qualities)
        if thing.held:
            notes.append("in the user's hand")
        elif thing.where in names:
            notes.append(f"on or in the {names[thing.where]}")
        if abs(thing.bearing) > 15 and not thing.held:
            notes.append("to the right" if thing.bearing > 0 else "to the left")
        if thing.text:
            notes.append(f'reads "{thing.text}"')
        lines.append(f"- {thing.name}" + (f": {', '.join(notes)}" if notes else ""))
    return "\n".join(lines)
