"""The oracle's words in the home."""

from pathlib import Path

from ivg_stream.common.chance import Dice
from ivg_stream.worlds.coaching import Phrasebook
from ivg_stream.worlds.home.script import in_words, spoken
from ivg_stream.worlds.protocol import Command


class Wording:
    def __init__(self, dice: Dice) -> None:
        self._phrases = Phrasebook(Path(__file__).with_name("coach_lines.yaml"), dice)

    def line(self, name: str, step: Command | None = None, **values: str) -> str:
        """A line can use `{thing}`, `{place}`, `{link}` and `{step}`, which come from the step."""
        if step:
            link = "on" if step.verb == "put" else "in"
            values = {
                "thing": spoken(step.target),
                "place": spoken(step.to),
                "link": link,
                "step": in_words(step),
            } | values
        words = self._phrases.say(name, **values)
        return words[:1].upper() + words[1:]

    def instruction(self, step: Command) -> str:
        return self.line(step.verb if step.verb in self._phrases else "any", step)
