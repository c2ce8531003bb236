"""Chooses the user's words, and waits for a gap to say them in."""

from functools import cache
from pathlib import Path

from ivg_stream.common.chance import Dice
from ivg_stream.common.files import read_yaml

ACKNOWLEDGED = 0.02
"""The share of lines that people answer when no answer is needed."""
LONGEST_WAIT_MS = 6000
"""After this, the user speaks even if the assistant has not stopped."""


@cache
def _lines() -> dict[str, list[str]]:
    return read_yaml(Path(__file__).with_name("lines.yaml"), dict[str, list[str]])


class Voice:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._uses: dict[str, int] = {}
        self._facts: list[str] = []
        self._retort = self._progress = ""
        self._since_ms, self.last_ms = 0, -1

    def report(self, t_ms: int, words: str, progress: bool = False) -> None:
        """Something that the assistant needs to know. Word of their `progress` holds only until they move on."""
        self._progress = words if progress else self._progress
        self._start_waiting(t_ms)
        self._facts += [words] * (words not in self._facts)

    def move_on(self) -> None:
        self._facts = [each for each in self._facts if each != self._progress]

    def retort(self, t_ms: int, occasion: str, words: str = "") -> None:
        """`words` are the world's own for the occasion. Only the last retort to a reply is spoken."""
        self._start_waiting(t_ms)
        line = self.line(occasion)
        self._retort = words or line

    def line(self, occasion: str) -> str:
        self._uses[occasion] = uses = self._uses.get(occasion, 0) + 1
        options = self._dice.shuffled(_lines()[occasion], occasion)
        return options[uses % len(options)]

    def acknowledge(self, t_ms: int, occasion: str) -> None:
        if self._dice.between(0, 1, "acknowledge", t_ms) < ACKNOWLEDGED:
            self.retort(t_ms, occasion)

    def never_mind(self) -> None:
        """The rest of the reply has dealt with it."""
        self._retort = ""

    def due(self, t_ms: int, listening: bool) -> list[str]:
        if not (self._facts or self._retort) or (listening and t_ms - self._since_ms < LONGEST_WAIT_MS):
            return []
        lines, self._facts, self._retort = [*self._facts, *filter(None, [self._retort])], [], ""
        self.last_ms = t_ms
        return lines

    def _start_waiting(self, t_ms: int) -> None:
        if not (self._facts or self._retort):
            self._since_ms = t_ms
