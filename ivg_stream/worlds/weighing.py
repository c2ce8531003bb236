"""How a world weighs advice that corrects no mistake. Bad advice gives the user a false belief of the world's own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, NamedTuple, Never, TypeVar

from ivg_stream.worlds.language import Command, Intent
from ivg_stream.worlds.meanings import Signs, corrects
from ivg_stream.worlds.protocol import Fit, Reading, doubted

Belief = TypeVar("Belief", covariant=True)
LOOK_MS = "1500"


class Effect(NamedTuple, Generic[Belief]):
    reading: Reading
    adopts: tuple[Belief, ...] = ()
    abandons: Belief | None = None


def fit(how: Fit, *commands: Command, say: str = "") -> Effect[Never]:
    return Effect(Reading(how, commands, say))


class Weighing(ABC, Generic[Belief]):
    def __init__(self, intent: Intent, advised: Iterable[tuple[Belief, Signs]]) -> None:
        """`advised` are the false beliefs that earlier advice gave, which are taken back as a mistake is."""
        self.intent, self._advised = intent, advised
        self.action = intent.actions[0] if intent.actions else Command("")

    def effect(self) -> Effect[Belief]:
        if doubt := doubted(self.intent):
            return Effect(doubt)
        for belief, signs in self._advised:
            if corrects(self.intent, signs):
                return Effect(Reading("helpful"), abandons=belief)
        weigh = {"do": self.instruction, "avoid": self.prohibition, "warn": self.warning}
        return weigh.get(self.intent.act, self.statement)()

    @abstractmethod
    def instruction(self) -> Effect[Belief]: ...

    @abstractmethod
    def prohibition(self) -> Effect[Belief]: ...

    @abstractmethod
    def warning(self) -> Effect[Belief]: ...

    def statement(self) -> Effect[Belief]:
        return fit("underway")

    def looking(self, look: Command) -> Effect[Belief]:
        """To be told to check a thing that is fine is a false alarm, though they look."""
        if self.action.verb == "check":
            return fit("groundless", look, say="What about it?")
        return fit("helpful", look, say="Here, have a look." * (look.verb == "raise"))
