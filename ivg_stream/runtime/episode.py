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
    Hushed,
    Input,
    Landed,
    Opened,
    Pacing,
    Replied,
    Requested,
    Sound,
    Started,
    TurnEnded,
    Uttered,
)
from ivg_stream.runtime.fingerprint import fingerprint
from ivg_stream.runtime.floor import Charged, SpeakingFloor, TextReply
from ivg_stream.runtime.setup import Conditions, Setup
from ivg_stream.runtime.speech import Speech
from ivg_stream.runtime.turns import WORD, Spoken
from ivg_stream.streams.messages import Observation
from ivg_stream.users.consultant import Consult
from ivg_stream.users.events import Event, Said
from ivg_stream.users.factory import UserFactory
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
    """It has no frames: whoever sends it draws them."""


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
        factory = UserFactory(self.world, self._log, self._now_ms, consult)
        self._listener = factory.listener(setup.listener)
        self.user = factory.user(setup.user, setup.persona, setup.dice("user"), self._listener)
        self.reference_ms, self.reference_actions = (0, 0) if clean else _clean_run(setup)
        self.cap_ms = 2 * (self.reference_ms + self.world.allowance_ms)
        self.limit_ms = LONGEST_CLEAN_RUN_MS if clean else round(self.cap_ms * OVERTIME)
        self._speech = Speech(setup.timing.words_per_minute, self._log, self._listener)
        self.floor = SpeakingFloor(setup) if setup.voice else None
        self._reacting: deque[Spoken] = deque()
        self._reaction_ms = self.user.reaction_ms if setup.timing.words_per_minute else 0
        self._spoke_over_ms = 0
        self._frames = 0
        self._requests = 0
        self._next_poll_ms = 0
        self._in_flight: dict[int, int] = {}
        """When each request in flight was sent."""
        self._due: list[tuple[int, int, int, Arrival | Sound | Hushed]] = []
        """A heap, by time due, then reply, then order of arrival."""
        self._arrivals = 0
        self._openings: dict[int, int] = {}
        self._unsent: list[Said] = []
        self._conversation = Conversation(self.world.briefing)

    def header(self, conditions: Conditions) -> Started:
        return Started(
            0, FORMAT_VERSION, SIMULATOR_VERSION, self.setup, conditions, self.world.briefing,
            len(self.world.mistakes), self.reference_ms, self.reference_actions, self.cap_ms,
        )  # fmt: skip

    def footer(self, wall_seconds: float, pacing: Pacing, void_reason: str = "") -> Closed:
        """The record's last line. Call `take_events` first, which brings the fingerprint up to date."""
        status: Literal["void", "scored"] = "void" if void_reason else "scored"
        return Closed(self.t_ms, status, self.fingerprint, round(wall_seconds, 4), pacing, void_reason)

    def take_events(self) -> list[Event]:
        """The events since the last call."""
        self.collect()
        events = self._log.copy()
        self._log.clear()
        self._read = 0
        self.fingerprint = fingerprint(events, self.fingerprint)
        return events

    def awaits(self, arrival: Input) -> bool:
        """Whether this is an input that the episode could be given now."""
        if not isinstance(arrival, Arrival):
            return self.floor is not None
        if arrival.delay_ms is None:
            return self.setup.mode == "native" or self.floor is not None
        return arrival.id in self._in_flight and 0 <= arrival.delay_ms < math.inf

    def deliver(self, arrival: Input) -> None:
        """An input lands on the first tick at or after it is due. After the episode's end, it is only logged."""
        self._log.append(msgspec.structs.replace(arrival, t_ms=self.t_ms))
        self._arrivals += 1
        if isinstance(arrival, Sound | Hushed):
            heapq.heappush(self._due, (arrival.at_ms, -1, self._arrivals, arrival))
        if isinstance(arrival, Sound | Hushed | Uttered | TurnEnded):
            return
        due_ms = self.t_ms
        if arrival.delay_ms is not None:
            tail_ms = arrival.tail_ms if isinstance(arrival, Replied) else 0
            due_ms = self._in_flight[arrival.id] + math.ceil(arrival.delay_ms + tail_ms)
            if self.floor and isinstance(arrival, Replied):
                self.floor.for_driver.append(Charged(arrival.id, due_ms, arrival.lost))
        heapq.heappush(self._due, (due_ms, arrival.id, self._arrivals, arrival))

    def open_tick(self) -> Outgoing:
        t_ms, timing = self.t_ms, self.setup.timing
        self._land()
        capture = None
        if timing.takes_frame(t_ms):
            capture = Capture(self._frames, t_ms, self.world.view())
            self._frames += 1
        self.collect()
        for line in self.floor.spoken(t_ms) if self.floor else ():
            self._pass_on(line)
        lines, self._unsent = tuple(self._unsent), []
        request = None
        if (
            self.setup.mode == "polled"
            and t_ms >= self._next_poll_ms
            and len(self._in_flight) < timing.in_flight
        ):
            request = self._request()
        return Outgoing(t_ms, capture, lines, request)

    def close_tick(self) -> None:
        t_ms, tick_ms = self.t_ms, self.setup.timing.tick_ms
        self._land()
        self._reacting.extend(self._speech.until(t_ms))
        listening = self._speech.sounds(t_ms)
        while self._reacting and self._reacting[0].end_ms + self._reaction_ms <= t_ms:
            spoken = self._reacting.popleft()
            if not self.setup.case.recording:
                self.user.hear(t_ms, spoken.reply, spoken.clause, spoken.end_ms)
            listening |= not self.setup.timing.words_per_minute
        if not self.setup.case.recording:
            self.user.decide(t_ms, listening or bool(self._reacting))
        if self.floor:
            self.collect()
            if interjection := self.floor.interjection(t_ms, listening):
                self._log.append(interjection)
        if listening and self.world.doing is not None:
            self._spoke_over_ms += tick_ms
        self.user.advance(t_ms, tick_ms)
        self.t_ms += tick_ms
        if ending := self.world.ending() or self._cut_short():
            goals = dict(self.world.goals())
            self.ended = Ended(
                self.t_ms, ending.success, ending.reason, goals, self.user.actions, self._spoke_over_ms
            )
            self._speech.stop(self.t_ms)
            self._log.append(self.ended)

    def collect(self) -> None:
        """Take note of what has been logged. In a voice run, a line must be spoken before it is passed on."""
        for event in self._log[self._read :]:
            if self.floor:
                self.floor.take(event)
            if not isinstance(event, Said):
                self._conversation.take(event)
            elif not self.floor:
                self._pass_on(event)
        self._read = len(self._log)

    def _now_ms(self) -> int:
        return self.t_ms

    def _cut_short(self) -> Ending | None:
        if self.user.gave_up:
            return Ending(False, "gave up")
        return Ending(False, "timeout") if self.t_ms >= self.limit_ms else None

    def _request(self) -> Observation:
        request, self._requests = self._requests, self._requests + 1
        self._in_flight[request] = self.t_ms
        self._next_poll_ms = self.t_ms + self.setup.timing.poll_ms
        self._log.append(Requested(self.t_ms, request, self._frames - 1))
        return self._conversation.observation(self.t_ms, request)

    def _pass_on(self, line: Said) -> None:
        self._conversation.take(line)
        self._unsent.append(line)

    def _land(self) -> None:
        while self._due and self._due[0][0] <= self.t_ms:
            arrival = heapq.heappop(self._due)[-1]
            if isinstance(arrival, Sound | Hushed):
                self._play(arrival)
                continue
            if isinstance(arrival, Opened):
                self._openings[arrival.id] = self._speak(arrival.id, arrival.text, 0)
                continue
            self._in_flight.pop(arrival.id, None)
            already_spoken = self._openings.pop(arrival.id, 0)
            if arrival.lost or arrival.form == "timeout":
                continue
            reply = arrival.reply
            self._log.append(Landed(self.t_ms, arrival.id, reply))
            if reply.text.strip() and not arrival.aloud:
                self._speak(arrival.id, reply.text, already_spoken)
            if reply.done:
                self.world.declare_done()

    def _play(self, event: Sound | Hushed) -> None:
        if isinstance(event, Hushed) or not self._speech.has_begun(event):
            self._reacting.extend(self._speech.until(event.at_ms, self.t_ms))
        if isinstance(event, Sound):
            self._speech.play(self.t_ms, event)
        else:
            self._speech.hush(self.t_ms, event.at_ms, event.replies)

    def _speak(self, reply: int, text: str, skip: int) -> int:
        """Speaks all but the first `skip` clauses (words, in a voice run), and returns how many the text has."""
        if self.setup.case.recording:
            return 0  # Nobody is there to hear it.
        if self.floor:
            starts, part = [word.start() for word in WORD.finditer(text)], int(skip > 0)
            if starts[skip:]:
                rest = text[starts[skip] if skip else 0 :]
                self._reacting.extend(self._speech.until(self.t_ms))
                if self._speech.say_aloud(self.t_ms, reply, part, rest):
                    self.floor.for_driver.append(TextReply(self.t_ms, reply, part, rest))
            return len(starts)
        clauses = self._listener.hear(text)
        if clauses[skip:]:
            self._reacting.extend(self._speech.until(self.t_ms))
            self._speech.say(self.t_ms, reply, text, clauses[skip:])
        return len(clauses)


def _clean_run(setup: Setup) -> tuple[int, int]:
    """The time and actions that this persona needs alone, with nothing going wrong."""
    plain = msgspec.structs.replace(setup, mode="native", user="simulated", listener="", voice=None)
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
