"""What every world's coach needs: when to speak, and varied wording."""

import re
from abc import abstractmethod
from collections import deque
from collections.abc import Hashable, Iterable
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from ivg_stream.common.chance import Dice
from ivg_stream.common.files import read_yaml
from ivg_stream.streams.messages import Reply
from ivg_stream.worlds.protocol import Coach

Seen = TypeVar("Seen", bound=Hashable)

REPEAT_AFTER_MS = 9000
"""From when a warning landed: time to say it, and for the user to be seen to act on it."""
MOST_REPEATS = 3
SPEAKING_MS = 4000


@cache
def _lines(path: Path) -> dict[str, list[str]]:
    return read_yaml(path, dict[str, list[str]])


class Phrasebook:
    """A file that has several wordings for each of a coach's lines."""

    def __init__(self, path: Path, dice: Dice) -> None:
        self._path, self._dice = path, dice
        self._said = 0

    def __contains__(self, line: str) -> bool:
        return line in _lines(self._path)

    def say(self, line: str, **values: str) -> str:
        self._said += 1
        return self._dice.pick(_lines(self._path)[line], line, self._said).format(**values)


class WarningCoach(Coach, Generic[Seen]):
    """Warns of what it sees and answers what it is asked, without nagging or talking over its own warning."""

    def __init__(self) -> None:
        self.answers: deque[str] = deque()
        """What is owed to the user, and waits for a quiet moment."""
        self._quiet_until_ms = 0
        self._warned: dict[Seen, list[int]] = {}
        self._in_flight: Seen | None = None
        self._last: Seen | None = None

    @abstractmethod
    def faults(self) -> Iterable[Seen]:
        """What the frames show to be wrong now, the most pressing first."""

    @abstractmethod
    def warning(self, fault: Seen) -> Reply: ...

    @abstractmethod
    def note(self, topic: str) -> None:
        """The user has raised an aside."""

    def hear(self, t_ms: int, text: str, topic: str) -> None:
        """A user who asks why, or what is meant, is told again at once."""
        if topic:
            self.note(topic)
        elif self._last is not None and re.search(r"\?$|reason", text):
            self._warned.pop(self._last, None)
            self._last = self._in_flight = None

    def advise(self, t_ms: int) -> Reply:
        # Being asked again means that the last reply has landed.
        if self._in_flight is not None:
            self._warned[self._in_flight][-1], self._in_flight = t_ms, None
            self._quiet_until_ms = t_ms + SPEAKING_MS
        for fault in self.faults():
            times = self._warned.setdefault(fault, [])
            if not times or (len(times) < MOST_REPEATS and t_ms - times[-1] >= REPEAT_AFTER_MS):
                times.append(t_ms)
                self._in_flight = self._last = fault
                return self.warning(fault)
        return Reply(self.answers.popleft()) if self.answers and t_ms >= self._quiet_until_ms else Reply()
