"""The core's side of a voice run: it asks its driver for sound, and holds each line until it has been spoken."""

import math
from collections import deque
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.runtime.events import LineKind, Played, Uttered
from ivg_stream.runtime.setup import Setup
from ivg_stream.users.events import Event, Interjected, Said
from ivg_stream.users.interjections import Interjections


class UserLine(Struct, frozen=True):
    """The driver puts it on the microphone, and answers with `Uttered`."""

    t_ms: int
    line: int
    kind: LineKind
    text: str


class TextReply(Struct, frozen=True):
    """The driver synthesises it, and answers with `Sound`."""

    t_ms: int
    id: int
    part: int
    text: str


class Charged(Struct, frozen=True):
    """Tells the driver when a poll's reply is due. Any speech that came with it is due then too."""

    id: int
    due_ms: int
    lost: bool


class SpeakingFloor:
    def __init__(self, setup: Setup) -> None:
        self.for_driver: deque[UserLine | TextReply | Charged | Played] = deque()
        self._interjections = None
        if setup.user != "person" and not setup.case.recording:
            self._interjections = Interjections(
                setup.persona, setup.dice("interjections"), setup.timing.tick_ms
            )
        self._lines = 0
        self._unspoken: dict[int, Said | Interjected] = {}
        self._speaking: deque[Said] = deque()
        self._quiet_from_ms = -math.inf

    def take(self, event: Event) -> None:
        if isinstance(event, Played):
            self.for_driver.append(event)
        elif isinstance(event, Said | Interjected):
            kind: LineKind = event.kind if isinstance(event, Interjected) else "line"
            self.for_driver.append(UserLine(event.t_ms, self._lines, kind, event.text))
            self._unspoken[self._lines] = event
            self._lines += 1
        elif isinstance(event, Uttered) and (line := self._unspoken.pop(event.line, None)):
            self._quiet_from_ms = event.end_ms
            if isinstance(line, Said):
                self._speaking.append(replace(line, t_ms=event.end_ms))

    def spoken(self, t_ms: int) -> Iterator[Said]:
        """The lines that the user has finished speaking, each with the time at which it ended."""
        while self._speaking and self._speaking[0].t_ms <= t_ms:
            yield self._speaking.popleft()

    def interjection(self, t_ms: int, listening: bool) -> Said | Interjected | None:
        quiet_ms = 0 if self._unspoken else t_ms - self._quiet_from_ms
        return self._interjections.due(t_ms, listening, quiet_ms) if self._interjections else None
