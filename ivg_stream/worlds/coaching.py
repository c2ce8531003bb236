"""What every world's coach and questions need: when to warn again, and the words for yes and no."""

import re
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

Fault = TypeVar("Fault", bound=Hashable)

YES = ("yes", "yeah", "yep", "you did", "you have", "already", "it is", "it's on", "it's there")
NO = ("no", "nope", "not yet", "not", "haven't", "didn't", "isn't", "hasn't", "still need", "still needs")
REPEAT_AFTER_MS = 9000
"""From when a warning landed: time to say it, and for the user to be seen to act on it."""
MOST_REPEATS = 3
SPEAKING_MS = 4000


class Warner(Generic[Fault]):
    """Picks the fault to speak of, so that a coach neither nags nor talks over its own warning."""

    def __init__(self) -> None:
        self.quiet_until_ms = 0
        self._warned: dict[Fault, list[int]] = {}
        self._in_flight: Fault | None = None
        self._last: Fault | None = None

    def hear(self, text: str) -> None:
        """A user who asks why is told again at once."""
        if self._last is not None and re.search(r"^why|what for|reason", text.lower()):
            self._warned.pop(self._last, None)
            self._last = self._in_flight = None

    def due(self, t_ms: int, faults: Iterable[Fault]) -> Fault | None:
        """Call it on every request: being asked again means that the last reply has landed."""
        if self._in_flight is not None:
            self._warned[self._in_flight][-1], self._in_flight = t_ms, None
            self.quiet_until_ms = t_ms + SPEAKING_MS
        for fault in faults:
            times = self._warned.setdefault(fault, [])
            if not times or (len(times) < MOST_REPEATS and t_ms - times[-1] >= REPEAT_AFTER_MS):
                times.append(t_ms)
                self._in_flight = self._last = fault
                return fault
        return None
