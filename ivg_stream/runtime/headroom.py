"""Holds a real-time episode back until those under way in this process have time to spare."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import anyio

from ivg_stream.common.durations import now_ms

NEAR_THE_LIMIT = 0.5
"""A share of the lateness that degrades an episode."""
CALM_MS = 2000
"""How long every clock must have stayed under that share before another starts."""
SPACING_MS = 100
"""The gap between starts, so that the load of each shows before many more are let in."""


class Headroom:
    def __init__(self) -> None:
        self._calm_at_ms = self._next_start_ms = -math.inf
        self._pause_ms = -math.inf
        """When the last spell of lateness began."""
        self._loading = self._running = 0
        self.awake_ms = -math.inf
        """When the event loop last took up a tick."""

    @contextmanager
    def loading(self) -> Iterator[None]:
        """No first clock starts until every episode that is loading has done so, which would make it late."""
        self._loading += 1
        try:
            yield
        finally:
            self._loading -= 1

    @contextmanager
    def running(self) -> Iterator[None]:
        self._running += 1
        try:
            yield
        finally:
            self._running -= 1

    def note(self, late_ms: float, limit_ms: float) -> None:
        """Safe from any thread. One short pause holds nothing back, since waiting helps only against lasting load."""
        if late_ms <= NEAR_THE_LIMIT * limit_ms:
            return
        since_ms = now_ms() - self._pause_ms
        if late_ms > limit_ms or limit_ms < since_ms < CALM_MS:
            self._calm_at_ms = now_ms() + CALM_MS
        # One pause makes many clocks late at once.
        if since_ms > limit_ms:
            self._pause_ms = now_ms()

    async def wait(self) -> int:
        """Returns the milliseconds for which load held this start back. Load ends with its episodes, so this ends."""
        held_ms = 0.0
        while self._loading and not self._running:
            await anyio.sleep(SPACING_MS / 1000)
        while (began_ms := now_ms()) < max(self._calm_at_ms, self._next_start_ms):
            strained = began_ms < self._calm_at_ms
            await anyio.sleep(SPACING_MS / 1000)
            held_ms += (now_ms() - began_ms) * strained
        self._next_start_ms = began_ms + SPACING_MS
        return round(held_ms)


HEADROOM = Headroom()
"""One for the process, since all its clocks compete for the same interpreter."""
