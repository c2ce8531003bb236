"""The episode core. It does no I/O and reads no clock: both clocks, replay and training drive it.

A tick is `open_tick`, then `deliver` for a reply that has no delay, then `close_tick`.
"""

import heapq
import math
from collections import deque
from functools import lru_cache
from typing import Literal

import msgspec
from msgspec import Struct

from ivg_stream.common.errors import InputError
from ivg_stream.runtime.conversation import Conversation
from ivg_stream.runtime.events import (
    FORMAT_VERSION,
    SIMULATOR_VERSION,
    Arrival,
    Closed,
    Ended,
    Landed,
    Opened,
    Pacing,
    Replied,
    Requested,
    Started,
)
from ivg_stream.runtime.fingerprint import fingerprint
from ivg_stream.runtime.setup import Conditions, Setup
from ivg_stream.runtime.speech import Speech, Spoken
from ivg_stream.streams.messages import Observation
from ivg_stream.users.casting import Casting
from ivg_stream.users.consultant import Consult
from ivg_stream.users.events import Event, Said
from ivg_stream.worlds.protocol import Ending, View
from ivg_stream.worlds.registry import world_kind

LONGEST_CLEAN_RUN_MS = 3_600_000
OVERTIME = 1.5
"""An episode times out at this multiple of its cap, which leaves room to succeed late."""


class Capture(Struct, frozen=True):
    """A frame that has been taken but not yet drawn."""

    id: int
    t_ms: int
    view: View


class Outgoing(Struct, frozen=True):
    """What one tick owes the assistant, in order."""

    t_ms: int
    capture: Capture | None
    lines: tuple[Said, ...]
    request: Observation | None
    """Without frames: whoever sends it draws them."""


class Episode:
    def __init__(self, setup: Setup, consult: Consult | None = None, clean: bool = False) -> None:
        self.setup = setup
        self.kind = world_kind(setup.case.world)
        self.world = self.kind.build(setup.case, setup.dice("world"), clean)
        self.t_ms = 0
        self.ended: Ended | None = None
        self.fingerprint = ""
        self._log: list[Event] = []
        self._read = 0
        casting = Casting(self.world, self._log, self._now_ms, consult)
        self._listener = casting.listener(setup.listener)
        self.user = casting.user(setup.user, setup.persona, setup.dice("user"), self._listener)
        self.reference_ms, self.reference_actions = (0, 0) if clean else _clean_run(setup)
        self.cap_ms = 2 * (self.reference_ms + self.world.allowance_ms)
        self.limit_ms = LONGEST_CLEAN_RUN_MS if clean else round(self.cap_ms * OVERTIME)
        self._speech = Speech(setup.timing.words_per_minute, self._log)
        self._reacting: deque[Spoken] = deque()
        self._reaction_ms = self.user.reaction_ms if setup.timing.words_per_minute else 0
        self._spoke_over_ms = 0
        self._frames = 0
        self._requests = 0
        self._next_poll_ms = 0
        self._out: dict[int, int] = {}
        self._due: list[tuple[int, int, int, Arrival]] = []
        self._arrivals = 0
        self._opening_clauses: dict[int, int] = {}
        self._unsent: list[Said] = []
        self._conversation = Conversation(self.world.briefing)

    def header(self, conditions: Conditions) -> Started:
        return Started(
            0, FORMAT_VERSION, SIMULATOR_VERSION, self.setup, conditions, self.world.briefing,
            len(self.world.mistakes), self.reference_ms, self.reference_actions, self.cap_ms,
        )  # fmt: skip

    def footer(self, wall_seconds: float, pacing: Pacing, void_reason: str = "") -> Closed:
        """Take the events first."""
        status: Literal["void", "scored"] = "void" if void_reason else "scored"
        return Closed(self.t_ms, status, self.fingerprint, round(wall_seconds, 4), pacing, void_reason)

    def take_events(self) -> list[Event]:
        """The events since the last call."""
        self._collect_lines()
        events = self._log.copy()
        self._log.clear()
        self._read = 0
        self.fingerprint = fingerprint(events, self.fingerprint)
        return events

    def awaits(self, arrival: Arrival) -> bool:
        """Whether this is an arrival that the episode could be given now."""
        if arrival.delay_ms is None:
            return self.setup.mode == "native"
        return arrival.id in self._out and 0 <= arrival.delay_ms < math.inf

    def deliver(self, arrival: Arrival) -> None:
        """It lands on the first tick at or after it is due. Once the episode has ended, it is only logged."""
        self._log.append(msgspec.structs.replace(arrival, t_ms=self.t_ms))
        due_ms = self.t_ms
        if arrival.delay_ms is not None:
            tail_ms = arrival.tail_ms if isinstance(arrival, Replied) else 0
            due_ms = self._out[arrival.id] + math.ceil(arrival.delay_ms + tail_ms)
        self._arrivals += 1
        heapq.heappush(self._due, (due_ms, arrival.id, self._arrivals, arrival))

    def open_tick(self) -> Outgoing:
        t_ms, timing = self.t_ms, self.setup.timing
        self._land()
        capture = None
        if timing.takes_frame(t_ms):
            capture = Capture(self._frames, t_ms, self.world.view())
            self._frames += 1
        self._collect_lines()
        lines, self._unsent = tuple(self._unsent), []
        request = None
        if self.setup.mode == "polled" and t_ms >= self._next_poll_ms and len(self._out) < timing.in_flight:
            request = self._request()
        return Outgoing(t_ms, capture, lines, request)

    def close_tick(self) -> None:
        t_ms, tick_ms = self.t_ms, self.setup.timing.tick_ms
        self._land()
        self._reacting.extend(self._speech.until(t_ms))
        listening = self._speech.active
        while self._reacting and self._reacting[0].end_ms + self._reaction_ms <= t_ms:
            spoken = self._reacting.popleft()
            self.user.hear(t_ms, spoken.reply, spoken.clause, spoken.end_ms)
            listening |= not self.setup.timing.words_per_minute
        if not self.setup.case.recording:
            self.user.decide(t_ms, listening)
        if listening and self.world.doing is not None:
            self._spoke_over_ms += tick_ms
        self.user.advance(t_ms, tick_ms)
        self.t_ms += tick_ms
        cut_short = "gave up" if self.user.gave_up else "timeout" if self.t_ms >= self.limit_ms else ""
        if ending := self.world.ending() or (Ending(False, cut_short) if cut_short else None):
            goals = dict(self.world.goals())
            self.ended = Ended(
                self.t_ms, ending.success, ending.reason, goals, self.user.actions, self._spoke_over_ms
            )
            self._log.append(self.ended)

    def _now_ms(self) -> int:
        return self.t_ms

    def _request(self) -> Observation:
        request, self._requests = self._requests, self._requests + 1
        self._out[request] = self.t_ms
        self._next_poll_ms = self.t_ms + self.setup.timing.poll_ms
        self._log.append(Requested(self.t_ms, request, self._frames - 1))
        return self._conversation.observation(self.t_ms, request)

    def _collect_lines(self) -> None:
        for event in self._log[self._read :]:
            self._conversation.take(event)
            if isinstance(event, Said):
                self._unsent.append(event)
        self._read = len(self._log)

    def _land(self) -> None:
        while self._due and self._due[0][0] <= self.t_ms:
            arrival = heapq.heappop(self._due)[-1]
            if isinstance(arrival, Opened):
                self._opening_clauses[arrival.id] = self._speak(arrival.id, arrival.text, 0)
                continue
            self._out.pop(arrival.id, None)
            already_spoken = self._opening_clauses.pop(arrival.id, 0)
            if arrival.lost or arrival.form == "timeout":
                continue
            reply = arrival.reply
            self._log.append(Landed(self.t_ms, arrival.id, reply))
            if reply.text.strip():
                self._speak(arrival.id, reply.text, already_spoken)
            if reply.done:
                self.world.declare_done()

    def _speak(self, reply: int, text: str, skip: int) -> int:
        if self.setup.case.recording:
            return 0  # Nobody is there to hear it.
        clauses = self._listener.hear(text)
        if clauses[skip:]:
            self._reacting.extend(self._speech.until(self.t_ms))
            self._speech.say(self.t_ms, reply, text, clauses[skip:])
        return len(clauses)


def _clean_run(setup: Setup) -> tuple[int, int]:
    """The time and actions that this persona needs alone, with nothing going wrong."""
    plain = msgspec.structs.replace(setup, mode="native", user="simulated", listener="")
    return _play_clean(msgspec.msgpack.encode(plain))


@lru_cache(maxsize=1024)
def _play_clean(encoded: bytes) -> tuple[int, int]:
    episode = Episode(msgspec.msgpack.decode(encoded, type=Setup), clean=True)
    while not episode.ended:
        episode.close_tick()
    if not episode.ended.success:
        case = episode.setup.case.id
        raise InputError(
            f"case {case!r} cannot be won even with no mistakes: it ends as {episode.ended.reason}"
        )
    return episode.t_ms, episode.ended.actions
