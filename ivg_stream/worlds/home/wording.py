"""The oracle's words in the home."""

from functools import cache
from pathlib import Path

from ivg_stream.common.chance import Dice
from ivg_stream.common.files import read_yaml
from ivg_stream.worlds.home.script import in_words, spoken
from ivg_stream.worlds.protocol import Command


@cache
def _lines() -> dict[str, list[str]]:
    return read_yaml(Path(__file__).with_name("coach_lines.yaml"), dict[str, list[str]])


class Wording:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._said = 0

    def line(self, name: str, step: Command | None = None, **values: str) -> str:
        """A line can use `{thing}`, `{place}`, `{link}` and `{step}`, which come from the step."""
        self._said += 1
        if step:
            link = "on" if step.verb == "put" else "in"
            values = {
                "thing": spoken(step.target),
                "place": spoken(step.to),
                "link": link,
                "step": in_words(step),
            } | values
        words = self._dice.pick(_lines()[name], name, self._said).format(**values)
        return words[:1].upper() + words[1:]

    def instruction(self, step: Command) -> str:
        return self.line(step.verb if step.verb in _lines() else "any", step)
