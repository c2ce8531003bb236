"""The screen as the camera and the user perceive it."""

import numpy as np
from msgspec import Struct
from PIL import Image

from ivg_stream.streams.jpeg import Pixels
from ivg_stream.worlds.language import Percept
from ivg_stream.worlds.phone.hand import BUTTON_PLACES, Finger
from ivg_stream.worlds.phone.paint import paint
from ivg_stream.worlds.phone.screen import HEIGHT, LIST_BOTTOM, WIDTH, Screen
from ivg_stream.worlds.protocol import Sight, View

BUTTON_REACH = 48
NAMES = {
    **dict.fromkeys(("link", "choice", "text", "password", "info"), "row"),
    **dict.fromkeys(("heading", "note"), "title"),
    "search": "field",
}
"""The lexicon's name for each kind of control that has another."""


class PhoneMoment(Struct, frozen=True):
    screen: Screen
    finger: Finger
    gesture: str
    minute: int


class PhoneView(View):
    def __init__(self, snapshot: PhoneMoment) -> None:
        self._shot = snapshot

    def draw(self, width: int, height: int) -> Pixels:
        image = paint(self._shot.screen, self._shot.finger, self._shot.minute)
        if image.size != (width, height):
            image = image.resize((width, height), Image.Resampling.BICUBIC)
        return np.asarray(image)

    def sight(self) -> Sight:
        screen = self._shot.screen
        return Sight(
            percepts(screen, self._shot.finger.aim), self._shot.gesture, screen.page.removeprefix("app:")
        )

    def pick(self, x: float, y: float) -> str | None:
        for control in self._shot.screen.controls():
            left, top, width, height = control.box
            if left <= x * WIDTH < left + width and top <= y * HEIGHT < top + height:
                return control.id
        for key in ("back", "home"):
            if y * HEIGHT >= LIST_BOTTOM and abs(x * WIDTH - BUTTON_PLACES[key][0]) < BUTTON_REACH:
                return f"key:{key}"
        return None


def percepts(screen: Screen, aim: str) -> tuple[Percept, ...]:
    """A control's value is its one quality. What is in a dialog has the dialog's setting as its `where`."""
    return tuple(
        Percept(
            control.id,
            NAMES.get(control.kind, control.kind),
            (control.value,) if control.value else (),
            control.label,
            where=screen.dialog,
            place=screen.page,
            bearing=round((control.box[0] + control.box[2] / 2 - WIDTH / 2) / 8),
            distance=order,
            focus=control.id == aim,
        )
        for order, control in enumerate(screen.controls())
    )
