"""What the user needs from their hearing."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import Struct

from ivg_stream.worlds.language import Intent, Situation


class Clause(Struct, frozen=True):
    """A stretch of speech that takes effect as a whole, once it has been spoken."""

    text: str
    intents: tuple[Intent, ...]
    """As far as the wording alone tells."""
    more: bool = False
    """The reply goes on after it."""


class Listener(ABC):
    @abstractmethod
    def hear(self, text: str) -> Sequence[Clause]:
        """At least one clause, each with at least one intent. Together they hold every spoken word."""

    def read(self, clause: Clause, situation: Situation) -> tuple[Intent, ...]:
        """Asked at the moment that the clause is heard."""
        return clause.intents
