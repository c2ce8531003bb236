"""What the user needs from their hearing."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import Struct

from ivg_stream.worlds.language import Intent


class Clause(Struct, frozen=True):
    """A stretch of speech that takes effect as a whole, once it has been spoken."""

    text: str
    intents: tuple[Intent, ...]


class Listener(ABC):
    @abstractmethod
    def hear(self, text: str) -> Sequence[Clause]:
        """At least one clause, each with at least one intent. Together they hold every spoken word."""
