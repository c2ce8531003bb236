"""Simulates a record again from its setup and its arrivals."""

from collections import deque
from itertools import zip_longest

import msgspec

from ivg_stream.adapters.protocol import Completion
from ivg_stream.common.errors import IvgStreamError
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.events import SIMULATOR_VERSION, Arrival, Input, Requested
from ivg_stream.runtime.fingerprint import fingerprint
from ivg_stream.runtime.record import Record
from ivg_stream.runtime.redraw import CannotRedraw, redrawn
from ivg_stream.users.events import Consulted, Directed, Event
from ivg_stream.users.person import PersonUser


class CannotReplay(IvgStreamError):
    """The record cannot be simulated again, for the reason given."""


class Replay:
    def __init__(self, record: Record) -> None:
        if (version := record.started.simulator) != SIMULATOR_VERSION:
            raise CannotReplay(
                f"it was made by simulator {version} and this is simulator {SIMULATOR_VERSION}, "
                "whose worlds or users behave differently"
            )
        self.episode = Episode(record.started.setup, self._consult)
        self._inputs = deque(event for event in record.events if isinstance(event, Input | Directed))
        self._answers = deque(record.of(Consulted))
        self._asked_ms = {event.request: event.t_ms for event in record.of(Requested)}
        self._last_ms = record.events[-1].t_ms if record.events else 0

    def play(self) -> Episode:
        while not self.episode.ended and self.episode.t_ms <= self._last_ms:
            self._open_tick()
            self.episode.close_tick()
        while self._inputs:
            self._give(self._inputs.popleft())
        return self.episode

    def _open_tick(self) -> None:
        """Gives every input of this tick. A reply to this tick's own request has to wait until that has gone out."""
        inputs, t_ms = self._inputs, self.episode.t_ms
        while inputs and inputs[0].t_ms <= t_ms:
            if isinstance(inputs[0], Arrival) and self._asked_ms.get(inputs[0].id) == t_ms:
                break
            self._give(inputs.popleft())
        self.episode.open_tick()
        while inputs and inputs[0].t_ms <= t_ms:
            self._give(inputs.popleft())

    def _give(self, event: Input | Directed) -> None:
        if not isinstance(event, Directed):
            if not self.episode.awaits(event):
                what = f"reply {event.id}" if isinstance(event, Arrival) else "speech"
                raise CannotReplay(f"{what} answers no request that was out at {event.t_ms} ms")
            self.episode.deliver(event)
        elif isinstance(self.episode.user, PersonUser):
            self.episode.user.direct(event)

    def _consult(self, role: str, system: str, prompt: str) -> Completion:
        if not self._answers:
            raise CannotReplay(f"it lacks an answer from the {role} model")
        logged = self._answers.popleft()
        return Completion(logged.answer, logged.usage)


def replayable(simulator: int) -> bool:
    """An earlier simulator's users and listener are gone, so its records can only be drawn again."""
    return simulator >= SIMULATOR_VERSION


def first_difference(record: Record) -> str | None:
    """How a scored record differs from its replay, if it does. Raises CannotReplay."""
    if not replayable(record.started.simulator):
        return _first_redraw_fault(record)
    episode = Replay(record).play()
    logged: list[Event] = [record.started, *record.events]
    replayed: list[Event] = [episode.header(record.started.conditions), *episode.take_events()]
    for old, new in zip_longest(logged, replayed):
        if old != new:
            return f"the record has {_show(old)} where the replay has {_show(new)}"
    if record.closed and record.closed.fingerprint != episode.fingerprint:
        return (
            f"the record's fingerprint is {record.closed.fingerprint} and the replay's {episode.fingerprint}"
        )
    return None


def _first_redraw_fault(record: Record) -> str | None:
    if record.closed and record.closed.fingerprint != fingerprint(record.events):
        return "its events do not match its fingerprint"
    try:
        redrawn(record)
    except CannotRedraw as error:
        return str(error)
    return None


def _show(event: Event | None) -> str:
    return "nothing more" if event is None else msgspec.json.encode(event).decode()[:240]
