"""The real clock: one world second a second, on absolute deadlines. The world never waits for a model."""

import asyncio
import threading
import time
from collections import Counter, deque

import anyio
from anyio import from_thread, to_thread
from anyio.abc import TaskGroup
from msgspec.structs import replace

from ivg_stream.adapters.frames import FrameWindow
from ivg_stream.adapters.protocol import Connection
from ivg_stream.common.durations import now_ms
from ivg_stream.runtime.calls import call_model
from ivg_stream.runtime.episode import Capture, Outgoing
from ivg_stream.runtime.events import Arrival, Opened, Pacing, Replied
from ivg_stream.runtime.headroom import HEADROOM, drawing_slots
from ivg_stream.runtime.metered_episode import ControlAssistant, MeteredEpisode
from ivg_stream.runtime.voice import VoiceDriver
from ivg_stream.streams.channels import NewestChannel
from ivg_stream.streams.messages import Frame, Observation, Utterance

MICROPHONE_MS = 20
LONGEST_SLEEP_MS = 100
"""A cancelled episode stops within this time."""
UNACKNOWLEDGED = 2
"""A model that acknowledges is never more than this many frames behind."""
NATIVE_REPLIES_PER_TICK = 8
"""Past this, a model that floods is left waiting."""


class RealClock:
    def __init__(self, metered: MeteredEpisode, player: Connection | ControlAssistant) -> None:
        self._metered = metered
        self._player = player
        self._tick_ms = metered.episode.setup.timing.tick_ms
        self._zero_ms = 0.0
        self._inbox: deque[tuple[float, Arrival]] = deque()
        self._stamping = threading.Lock()
        """Without it, a reply could be stamped before a tick and reach the inbox after it."""
        self._captures = NewestChannel[Capture]()
        # Neither can fill: requests are limited by `in_flight`, and a stuck push fails within the timeout.
        self._lines = NewestChannel[Utterance](1024)
        self._requests = NewestChannel[Observation](metered.episode.setup.timing.in_flight)
        self._wake = anyio.Event()
        self._awaiting_room = self._over = False
        self._lag: Counter[int] = Counter()
        self._latest_request_ms = self._stalled_ms = 0.0
        self._retry_ms = 0.0
        # It simulates on a thread of its own, so that a slow frame never holds up a tick.
        self._simulating = anyio.CapacityLimiter(1)

    async def play(self) -> None:
        self._zero_ms = now_ms()
        if self._metered.voice:
            self._metered.voice.zero_ms = self._zero_ms
        try:
            async with anyio.create_task_group() as calls, anyio.create_task_group() as helpers:
                if isinstance(self._player, Connection):
                    calls.start_soon(self._send, self._player, calls, helpers)
                    if (voice := self._metered.voice) and voice.duplex:
                        calls.start_soon(self._send_sound, voice)
                    if self._metered.episode.setup.mode == "native":
                        helpers.start_soon(self._listen, self._player)
                with HEADROOM.running():
                    await to_thread.run_sync(
                        self._keep_time, asyncio.get_running_loop(), limiter=self._simulating
                    )
                self._metered.stop_timing()
                self._over = True
                self._wake.set()
                helpers.cancel_scope.cancel()
        finally:
            for _, arrival in self._inbox:
                self._metered.episode.deliver(arrival)
            self._metered.pacing = self._pacing()
            for channel in (self._captures, self._lines, self._requests):
                channel.close()

    def _world_ms(self) -> float:
        return now_ms() - self._zero_ms

    def _keep_time(self, loop: asyncio.AbstractEventLoop) -> None:
        """Runs the ticks on a thread of its own, since a trip through the loop would cost more than most ticks do."""
        episode = self._metered.episode
        while True:
            from_thread.check_cancelled()
            if (wait_ms := episode.t_ms - self._world_ms()) > 0:
                time.sleep(min(wait_ms, LONGEST_SLEEP_MS) / 1000)
                continue
            if episode.ended:
                return
            arrivals = []
            with self._stamping:
                while self._inbox and self._inbox[0][0] <= episode.t_ms:
                    arrivals.append(self._inbox.popleft()[1])
            outgoing = self._simulate(arrivals)
            # A tick that owes nothing only checks that the loop is awake, which another may have just done.
            if _has_output(outgoing) or now_ms() - HEADROOM.awake_ms > self._tick_ms / 4:
                loop.call_soon_threadsafe(self._post, outgoing, now_ms())

    def _simulate(self, arrivals: list[Arrival]) -> Outgoing:
        episode = self._metered.episode
        lag_ms = self._world_ms() - episode.t_ms
        self._lag[round(10 * lag_ms)] += 1
        HEADROOM.note(lag_ms, self._tick_ms)
        for arrival in arrivals:
            episode.deliver(arrival)
        outgoing = self._metered.open_tick(
            self._player if isinstance(self._player, ControlAssistant) else None
        )
        episode.close_tick()
        self._metered.flush()
        return outgoing

    def _post(self, outgoing: Outgoing, posted_ms: float) -> None:
        # Replies are stamped on this loop, so a tick that it takes up late counts as late.
        HEADROOM.awake_ms = now_ms()
        self._stalled_ms = max(self._stalled_ms, stalled_ms := HEADROOM.awake_ms - posted_ms)
        HEADROOM.note(stalled_ms, self._tick_ms)
        if not isinstance(self._player, Connection):
            return
        if outgoing.capture:
            self._captures.put(outgoing.capture)
        for line in outgoing.lines:
            self._lines.put(Utterance(line.t_ms, line.text))
        if outgoing.request:
            self._requests.put(outgoing.request)
        if _has_output(outgoing):
            self._wake.set()

    async def _send(self, connection: Connection, calls: TaskGroup, helpers: TaskGroup) -> None:
        window = FrameWindow[Frame](self._metered.conditions.frames)

        async def ask(request: Observation) -> None:
            for waiting in self._metered.sender.flush():
                await connection.push(waiting)
            calls.start_soon(self._ask, connection, request, tuple(window.items()))
            await anyio.lowlevel.checkpoint()

        while not self._over or len(self._requests):
            await self._wake.wait()
            self._wake = anyio.Event()
            # Taken together, so that a request can never go out behind a frame that is newer than it.
            capture = next(self._captures.take_all(), None) if connection.backlog < UNACKNOWLEDGED else None
            lines, requests = list(self._lines.take_all()), list(self._requests.take_all())
            for request in [request for request in requests if capture and request.t_ms < capture.t_ms]:
                requests.remove(request)
                await ask(request)
            if capture:
                frame = await to_thread.run_sync(self._metered.camera.draw, capture, limiter=drawing_slots())
                if connection.streams:
                    for leaving in self._metered.leaving(frame):
                        await connection.push(leaving)
                else:
                    window.add(frame.t_ms, frame)
            for line in lines if connection.takes_lines else ():
                await connection.push(line)
            for request in requests:
                await ask(request)
            if len(self._captures) and not self._awaiting_room and not self._over:
                self._awaiting_room = True
                helpers.start_soon(self._wake_when_room, connection)

    async def _send_sound(self, voice: VoiceDriver) -> None:
        """Sends each chunk as soon as its time has passed, and not on ticks, so that a slow tick leaves no gap."""
        episode = self._metered.episode
        while not self._over:
            past_ms = int(self._world_ms()) // MICROPHONE_MS * MICROPHONE_MS
            await voice.send(min(past_ms, episode.t_ms) if episode.ended else past_ms, MICROPHONE_MS)
            await anyio.sleep(max(past_ms + MICROPHONE_MS - self._world_ms(), 0.6) / 1000)

    async def _wake_when_room(self, connection: Connection) -> None:
        await connection.drain(UNACKNOWLEDGED - 1)
        self._awaiting_room = False
        self._wake.set()

    async def _ask(self, connection: Connection, request: Observation, frames: tuple[Frame, ...]) -> None:
        opening: Opened | None = None

        def arrive(arrival: Arrival) -> None:
            nonlocal opening
            with self._stamping:
                world_ms = self._world_ms()
                took_ms = round(world_ms - request.t_ms, 3)
                if isinstance(arrival, Opened):
                    late = took_ms > arrival.delay_ms + slack_ms
                    opening = arrival = replace(arrival, delay_ms=took_ms) if late else arrival
                else:
                    self._retry_ms += arrival.call.retry_ms
                    arrival = _charged_as_lived(arrival, opening, took_ms, slack_ms)
                self._inbox.append((world_ms, arrival))

        left_late_ms = self._world_ms() - request.t_ms
        self._latest_request_ms = max(self._latest_request_ms, left_late_ms)
        HEADROOM.note(left_late_ms, 2 * self._tick_ms)
        # A measured reply always comes a little after it is due, by the harness's own time.
        slack_ms = left_late_ms + self._tick_ms if self._metered.meter.measures else 0
        await call_model(connection, self._metered, request, frames, self._zero_ms + request.t_ms, arrive)

    async def _listen(self, connection: Connection) -> None:
        count = 0
        while True:
            answer = await connection.listen()
            self._retry_ms += answer.call.retry_ms
            reply = Replied(0, count, None, answer.form, answer.reply, answer.call)
            with self._stamping:
                self._inbox.append((self._world_ms(), reply))
            count += 1
            while len(self._inbox) >= NATIVE_REPLIES_PER_TICK:
                await anyio.sleep(self._tick_ms / 1000)

    def _pacing(self) -> Pacing:
        degraded = []
        if (lag_ms := max(max(self._lag, default=0) / 10, self._stalled_ms)) > self._tick_ms:
            degraded.append(f"the clock fell {lag_ms:.0f} ms behind")
        elif self._latest_request_ms > 2 * self._tick_ms:
            degraded.append(f"a request left {self._latest_request_ms:.0f} ms late")
        if self._retry_ms:
            degraded.append(f"{self._retry_ms:.0f} ms were lost to retries")
        return Pacing(dict(sorted(self._lag.items())), self._captures.skipped, degraded=tuple(degraded))


def _has_output(outgoing: Outgoing) -> bool:
    return bool(outgoing.capture or outgoing.lines or outgoing.request)


def _charged_as_lived(reply: Replied, opening: Opened | None, took_ms: float, slack_ms: float) -> Replied:
    """A reply that comes after it was due is charged the time that the world really lived through."""
    assert reply.delay_ms is not None
    due_ms = reply.delay_ms + reply.tail_ms
    # A retry's time is the harness's: it degrades the episode, and is never charged.
    overdue = took_ms - reply.call.retry_ms > due_ms + slack_ms
    whole_ms = round(took_ms - reply.call.retry_ms, 3) if overdue else due_ms
    if opening is None:
        return replace(reply, delay_ms=whole_ms, overdue=overdue)
    tail_ms = round(max(0, whole_ms - opening.delay_ms), 3)
    overdue |= opening.delay_ms > reply.delay_ms
    return replace(reply, delay_ms=opening.delay_ms, tail_ms=tail_ms, overdue=overdue)
