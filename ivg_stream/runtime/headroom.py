"""Shares a process among real-time episodes: when each may start, and how many frames are drawn at once."""

import gc
import math
from collections.abc import Iterator
from contextlib import contextmanager

import anyio
from anyio.lowlevel import RunVar

from ivg_stream.common.durations import now_ms
from ivg_stream.common.loop import usable_cores

NEAR_THE_LIMIT = 0.5
"""A share of the lateness that degrades an episode."""
CALM_MS = 2000
"""How long every clock must have stayed under that share before another starts."""
POLL_MS = 100
STAGGER = (3 - math.sqrt(5)) / 2
"""Each start falls this share of a frame's interval after the last. The golden section spreads any number evenly."""
LONGEST_INTERVAL_MS = 1000
CROWD = 16
"""Once this many clocks run, full garbage collections wait for the last. Each would take 1 ms for every clock."""
MOST_UNCOLLECTED = 512
"""A finished episode keeps up to 3 MB until it is collected. After this many, the clocks are left to run out."""
NEVER = 2**31 - 1

_DRAWING = RunVar[anyio.CapacityLimiter]("drawing")


def drawing_slots() -> anyio.CapacityLimiter:
    """A few for each core, since a frame often waits for the interpreter. Many more would crowd out the ticks."""
    if _DRAWING.get(None) is None:
        _DRAWING.set(anyio.CapacityLimiter(3 * usable_cores()))
    return _DRAWING.get()


class Headroom:
    def __init__(self) -> None:
        self._calm_at_ms = self._last_start_ms = -math.inf
        self._pause_ms = -math.inf
        """When the last spell of lateness began."""
        self._loading = self._running = self._uncollected = 0
        self._usual_thresholds: tuple[int, int, int] | None = None
        """The garbage collector's, while its full collections wait."""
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
        if self._running >= CROWD and not self._usual_thresholds:
            self._usual_thresholds = gc.get_threshold()
            gc.set_threshold(*self._usual_thresholds[:2], NEVER)
        try:
            yield
        finally:
            self._running -= 1
            self._uncollected += bool(self._usual_thresholds)
            if self._usual_thresholds and not self._running:
                gc.set_threshold(*self._usual_thresholds)
                self._usual_thresholds = None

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

    async def wait(self, frame_ms: int) -> int:
        """Returns the milliseconds for which load held this start back. Load ends with its episodes, so this ends."""
        held_ms = 0.0
        await self._collect_when_due()
        while self._loading and not self._running:
            await anyio.sleep(POLL_MS / 1000)
        # Starts come one at a time, so that the load of each shows before many more are let in.
        while (began_ms := now_ms()) < max(self._calm_at_ms, self._last_start_ms):
            strained = began_ms < self._calm_at_ms
            await anyio.sleep(POLL_MS / 1000)
            held_ms += (now_ms() - began_ms) * strained
        interval_ms, since_ms = min(frame_ms, LONGEST_INTERVAL_MS), began_ms - self._last_start_ms
        alone = since_ms > interval_ms and (not self._running or math.isinf(since_ms))
        pause_ms = 0 if alone else (STAGGER * interval_ms - since_ms) % interval_ms
        self._last_start_ms = began_ms + pause_ms
        await anyio.sleep(pause_ms / 1000)
        return round(held_ms)

    async def _collect_when_due(self) -> None:
        while self._uncollected >= MOST_UNCOLLECTED:
            if self._running:
                await anyio.sleep(POLL_MS / 1000)
            else:
                gc.collect()
                self._uncollected = 0


HEADROOM = Headroom()
"""One for the process, since all its clocks compete for the same interpreter."""
