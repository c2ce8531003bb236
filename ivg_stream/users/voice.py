"""Chooses the user's words."""

from functools import cache
from pathlib import Path

from ivg_stream.common.chance import Dice
from ivg_stream.common.files import read_yaml

BREATH_MS = 4000
"""The user does not answer back more often than this."""


@cache
def _lines() -> dict[str, list[str]]:
    return read_yaml(Path(__file__).with_name("lines.yaml"), dict[str, list[str]])


class Voice:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._uses: dict[str, int] = {}
        self.last_ms = -BREATH_MS

    def line(self, t_ms: int, occasion: str, words: str = "", insist: bool = False) -> str:
        """`words` are the world's own for the occasion. Empty if the user has only just spoken."""
        if t_ms - self.last_ms < BREATH_MS and not insist:
            return ""
        self.last_ms = t_ms
        if words:
            return words
        self._uses[occasion] = uses = self._uses.get(occasion, 0) + 1
        options = self._dice.shuffled(_lines()[occasion], occasion)
        return options[uses % len(options)]
