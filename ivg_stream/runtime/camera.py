"""Turns captures into the frames that a policy asks for. Drawing is slow: never call it on the event loop."""

import numpy as np
from PIL import Image, ImageFilter

from ivg_stream.adapters.frames import FramePolicy, FrameWindow
from ivg_stream.runtime.episode import Capture
from ivg_stream.streams.jpeg import Pixels, encode_jpeg
from ivg_stream.streams.messages import Frame
from ivg_stream.worlds.protocol import Sight, WorldKind


class Camera:
    def __init__(self, kind: WorldKind, policy: FramePolicy) -> None:
        self.policy = policy
        self.size = policy.size or kind.frame_size

    def pixels(self, capture: Capture) -> Pixels:
        width, height = self.size
        if self.policy.look == "blank":
            return np.full((height, width, 3), 128, np.uint8)
        pixels = capture.view.draw(width, height)
        if self.policy.look == "blurred":
            return np.asarray(Image.fromarray(pixels).filter(ImageFilter.GaussianBlur(max(self.size) / 32)))
        return pixels

    def draw(self, capture: Capture) -> Frame:
        if self.policy.look == "text":
            return Frame(capture.id, capture.t_ms, b"", describe_sight(capture.view.sight()))
        return Frame(capture.id, capture.t_ms, encode_jpeg(self.pixels(capture), self.policy.quality))


class LazyFrame:
    """A capture that is drawn only if someone asks for it, and then only once."""

    def __init__(self, camera: Camera, capture: Capture) -> None:
        self._camera = camera
        self._state: Capture | Frame = capture

    def __deepcopy__(self, memo: dict[int, object]) -> "LazyFrame":
        # A picture of the past is the same in every branch.
        return self

    def frame(self) -> Frame:
        if isinstance(self._state, Capture):
            self._state = self._camera.draw(self._state)
        return self._state


class RecentFrames:
    """The captures that a request would carry now."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._window = FrameWindow[LazyFrame](camera.policy)

    def add(self, capture: Capture) -> None:
        self._window.add(capture.t_ms, LazyFrame(self._camera, capture))

    def frames(self) -> tuple[Frame, ...]:
        return tuple(each.frame() for each in self._window.items())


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
