"""Asks a language model that stands in for the user or their hearing, and logs its answer for replay."""

from collections.abc import Callable
from typing import Literal, TypeVar

from ivg_stream.adapters.protocol import Completion
from ivg_stream.users.events import Consulted, Event

T = TypeVar("T")

Consult = Callable[[str, str, str], Completion]
"""Takes a role, a system prompt and a prompt. The driver supplies it, so that the core does no I/O."""


class Consultant:
    def __init__(
        self, role: Literal["user", "listener"], consult: Consult, log: list[Event], now: Callable[[], int]
    ) -> None:
        self._role = role
        self._consult = consult
        self._log = log
        self._now = now

    def ask(self, system: str, prompt: str, read: Callable[[str], T | None]) -> T | None:
        """`read` gives None for an unusable answer, which is counted."""
        completion = self._consult(self._role, system, prompt)
        result = read(completion.text)
        self._log.append(
            Consulted(self._now(), self._role, completion.text, result is not None, completion.usage)
        )
        return result
