"""Holds a real-time episode back until those under way in this process have time to spare."""

import math

import anyio

from ivg_stream.common.durations import now_ms

NEAR_THE_LIMIT = 0.5
"""Of the lateness that degrades an episode."""
CALM_MS = 2000
"""How long every clock must have stayed under that."""
SPACING_MS = 100
"""Between starts, so that the load of each shows before many more are let in."""


class Headroom:
    def __init__(self) -> None:
        self._calm_at_ms = self._next_start_ms = -math.inf

    def note(self, late_ms: float, limit_ms: float) -> None:
        """Safe from any thread."""
        if late_ms > NEAR_THE_LIMIT * limit_ms:
            self._calm_at_ms = now_ms() + CALM_MS

    async def wait(self) -> int:
        """The milliseconds for which load held this start back. With no clock running, calm always comes."""
        held_ms = 0.0
        while (began_ms := now_ms()) < max(self._calm_at_ms, self._next_start_ms):
            strained = began_ms < self._calm_at_ms
            await anyio.sleep(SPACING_MS / 1000)
            held_ms += (now_ms() - began_ms) * strained
        self._next_start_ms = began_ms + SPACING_MS
        return round(held_ms)


HEADROOM = Headroom()
"""Every clock in a process competes for the same interpreter."""
