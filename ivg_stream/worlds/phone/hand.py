"""The finger: it travels, hovers while the user reads, and only then acts."""

import math
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.worlds.phone.pages import SETTINGS
from ivg_stream.worlds.phone.screen import KEYBOARD_TOP, TRACK, WIDTH, Control, Screen
from ivg_stream.worlds.protocol import Command

Point = tuple[float, float]
KEY_ROWS = ("1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm")
KEY_WIDTH, KEY_HEIGHT = 40, 53
KEY_PLACES: dict[str, Point] = {
    letter: (WIDTH / 2 + (at - (len(row) - 1) / 2) * KEY_WIDTH, KEYBOARD_TOP + 34 + line * KEY_HEIGHT)
    for line, row in enumerate(KEY_ROWS)
    for at, letter in enumerate(row)
} | {"-": (106, 812), " ": (206, 812), ".": (306, 812), "enter": (366, 812), "delete": (376, 759)}
BUTTON_PLACES: dict[str, Point] = {"back": (110, 868), "home": (206, 868), "power": (410, 300)}

GLANCE_MS = (450, 900)
"""The hover before a touch that changes no setting."""
CHECK_MS = (2200, 3800)
"""The hover before one that does: the same whether it is right or wrong."""
TOUCH_MS, LONG_PRESS_MS, SWIPE_MS, LETTER_MS, LIFT_MS = 150, 800, 700, 420, 250
AIMED = 0.9
"""The share of its travel after which the finger is over its target."""


class Finger(NamedTuple):
    x: float
    y: float
    down: bool = False
    aim: str = ""
    """The control that it is over, or nearly."""


class _Gesture(Struct, frozen=True):
    command: Command
    before: Screen
    after: Screen
    origin: Point
    path: tuple[Point, ...]
    """The points that it touches, in order."""
    travel_ms: float
    touch_ms: float
    """This and the rest count from the start."""
    moved_ms: float
    commit_ms: float


class Hand:
    """The phone, and the gesture under way on it."""

    def __init__(self, screen: Screen, dice: Dice) -> None:
        self.screen = screen
        self.finger = Finger(350, 800)
        self.clock_ms = 0
        self._dice = dice
        self._gesture: _Gesture | None = None
        self._elapsed_ms = 0

    @property
    def doing(self) -> Command | None:
        return self._gesture.command if self._gesture else None

    def start(self, command: Command, pace: float) -> str | None:
        self.interrupt()
        if reason := "My finger is still on the screen." if self._gesture else self.screen.refusal(command):
            return reason
        screen, origin = self.screen, (self.finger.x, self.finger.y)
        after, path = screen.after(command), self._path(command)
        # Fitts's law: time grows with the logarithm of the distance.
        travel = 300 + 200 * math.log2(1 + math.dist(origin, path[0]) / 50)
        saves = after.values is not screen.values
        glance, check = (
            self._dice.between(*span, command.target, screen.dialog) for span in (GLANCE_MS, CHECK_MS)
        )
        hover, move, hold = check if saves else glance, float(TOUCH_MS), 0.0
        match command.verb:
            case "wait":
                travel, hover, move = 1, int(command.value or 1000) * pace, 1
            case "swipe":
                hover, move, hold = glance / 2, SWIPE_MS, check * saves
            case "type":
                move = LETTER_MS * len(command.value)
            case "clear" | "long_press":
                move = LONG_PRESS_MS
        times = (travel, travel + hover, travel + hover + move, travel + hover + move + hold)
        self._gesture = _Gesture(command, screen, after, origin, path, *(each / pace for each in times))
        self._elapsed_ms = 0
        return None

    def interrupt(self) -> None:
        """The finger stays where it is. Letters typed stay typed, and a slider springs back."""
        if self._gesture and self._elapsed_ms < self._gesture.commit_ms:
            if self.screen.dragged:
                self.screen = self._gesture.before
            self._gesture, self.finger = None, self.finger._replace(down=False)

    def advance(self, ms: int) -> None:
        self.clock_ms += ms
        if (gesture := self._gesture) is None:
            return
        self._elapsed_ms = elapsed = self._elapsed_ms + ms
        command, path = gesture.command, gesture.path
        if elapsed >= gesture.commit_ms:
            self.screen, self.finger = gesture.after, Finger(*path[-1])
            if elapsed >= gesture.commit_ms + LIFT_MS:
                self._gesture = None
        elif elapsed < gesture.touch_ms:
            share = min(1, elapsed / gesture.travel_ms)
            self.finger = Finger(
                *_between(gesture.origin, path[0], share), aim=command.target * (share >= AIMED)
            )
        else:
            share = min(1, (elapsed - gesture.touch_ms) / (gesture.moved_ms - gesture.touch_ms))
            self._touch(gesture, share)

    def _touch(self, gesture: _Gesture, share: float) -> None:
        command, before, path = gesture.command, gesture.before, gesture.path
        point = _between(path[0], path[-1], share)
        if command.verb == "type":
            typed = int(share * len(path))
            point = path[min(typed, len(path) - 1)]
            self.screen = replace(before, draft=before.draft + command.value[:typed])
        elif command.verb == "swipe" and command.target:
            level = round((point[0] - TRACK[0]) / (TRACK[1] - TRACK[0]) * 20)
            self.screen = replace(
                before, dragged=command.target, draft=SETTINGS[command.target].options[level]
            )
        elif command.verb == "swipe":
            self.screen = before.scrolled(
                round(before.scroll + (gesture.after.scroll - before.scroll) * _eased(share))
            )
        self.finger = Finger(*point, down=command.verb != "wait", aim=command.target)

    def _path(self, command: Command) -> tuple[Point, ...]:
        control = self.screen.control(command.target)
        match command.verb:
            case "swipe" if control:
                return tuple(
                    (slider_x(level), control.box[1] + 60) for level in (control.value, command.value)
                )
            case "swipe":
                moved = self.screen.after(command).scroll - self.screen.scroll
                return (330, 500 + moved / 2), (322, 500 - moved / 2)
            case "type":
                return tuple(KEY_PLACES.get(letter, KEY_PLACES["."]) for letter in command.value.lower())
            case "clear":
                return (KEY_PLACES["delete"],)
            case "press":
                return ((BUTTON_PLACES | KEY_PLACES)[command.value],)
        return (_touch_point(control) if control else (self.finger.x, self.finger.y),)


def slider_x(level: str) -> float:
    return TRACK[0] + (TRACK[1] - TRACK[0]) * int(level.rstrip("%")) / 100


def _touch_point(control: Control) -> Point:
    """To the right of the label, as a right-handed person touches a row."""
    left, top, width, height = control.box
    if width > 200:
        return left + width * (0.9 if control.kind == "switch" else 0.74), top + height / 2 + 4
    return left + width / 2 + 24 * (control.kind == "button"), top + min(height / 2, 36) + 10 * (
        control.kind == "button"
    )


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * _eased(share), start[1] + (end[1] - start[1]) * _eased(share)
