"""The virtual clock: as fast as it can go. The world waits for a call, then lives through its delay."""

from collections.abc import Callable

import anyio
from anyio import to_thread

from ivg_stream.adapters.protocol import Connection
from ivg_stream.common.durations import now_ms
from ivg_stream.runtime.calls import call_model
from ivg_stream.runtime.camera import RecentFrames
from ivg_stream.runtime.metered_episode import ControlAssistant, MeteredEpisode
from ivg_stream.streams.messages import Frame, Observation, Utterance

BURST = 32
"""At most this many frames and lines wait to be sent."""
FLUSH_EVERY_MS = 10_000


def play_control(
    metered: MeteredEpisode, control: ControlAssistant, check_cancelled: Callable[[], None] = lambda: None
) -> None:
    """A control needs no event loop."""
    episode, flush_at_ms = metered.episode, FLUSH_EVERY_MS
    while not episode.ended:
        metered.open_tick(control)
        episode.close_tick()
        if episode.t_ms >= flush_at_ms:
            flush_at_ms += FLUSH_EVERY_MS
            metered.flush()
            check_cancelled()


class VirtualClock:
    def __init__(self, metered: MeteredEpisode, connection: Connection) -> None:
        self._metered = metered
        self._connection = connection
        self._recent = RecentFrames(metered.camera)
        self._owed: list[Frame | Utterance] = []
        self._tick_is_open = False
        # Its own slot, so that episodes never queue for one of anyio's 40 shared threads.
        self._limiter = anyio.CapacityLimiter(1)

    async def play(self) -> None:
        episode = self._metered.episode
        while not episode.ended:
            began_ms = now_ms()
            request, frames = await to_thread.run_sync(self._simulate, limiter=self._limiter)
            await self._push_owed(request)
            if request:
                await call_model(self._connection, self._metered, request, frames, began_ms, episode.deliver)
                if self._connection.duplex:
                    await self._connection.duplex.settle()

    def _simulate(self) -> tuple[Observation | None, tuple[Frame, ...]]:
        """Run on to the next request, drawing what will be looked at."""
        metered, episode = self._metered, self._metered.episode
        request = None
        while request is None and len(self._owed) < BURST:
            if self._tick_is_open:
                episode.close_tick()
            self._tick_is_open = not episode.ended
            if episode.ended:
                break
            outgoing = metered.open_tick()
            request = outgoing.request
            if self._connection.streams:
                if outgoing.capture:
                    self._owed += metered.leaving(metered.camera.draw(outgoing.capture))
                if request:
                    self._owed += metered.sender.flush()
                if self._connection.takes_lines:
                    self._owed += [Utterance(line.t_ms, line.text) for line in outgoing.lines]
            elif outgoing.capture:
                self._recent.add(outgoing.capture)
        metered.flush()
        return request, self._recent.frames() if request else ()

    async def _push_owed(self, request: Observation | None) -> None:
        owed, self._owed = self._owed, []
        newest = next((item for item in reversed(owed) if isinstance(item, Frame)), None)
        for item in owed:
            await self._send_sound(item.t_ms)
            if item is newest:
                # The burst is this clock's doing, so the model works it off uncharged.
                await self._connection.drain()
            await self._connection.push(item)
        await self._send_sound(self._metered.episode.t_ms)
        if request and self._connection.backlog and (newest is None or newest.t_ms < request.t_ms):
            # In real time the model would have had this head start on the newest frame.
            head_start_ms = (
                request.t_ms - newest.t_ms if newest else self._metered.episode.setup.timing.frame_ms
            )
            with anyio.move_on_after(head_start_ms / 1000):
                await self._connection.drain()

    async def _send_sound(self, until_ms: int) -> None:
        if self._metered.voice:
            await self._metered.voice.send(until_ms, self._metered.episode.setup.timing.tick_ms)
