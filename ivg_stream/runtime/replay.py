"""Simulates a record again from its setup and its arrivals."""

from collections import deque
from collections.abc import Iterator
from itertools import zip_longest

import msgspec

from ivg_stream.adapters.protocol import Completion
from ivg_stream.common.errors import IvgStreamError
from ivg_stream.runtime.episode import Episode, Outgoing
from ivg_stream.runtime.events import SIMULATOR_VERSION, Opened, Replied, Requested
from ivg_stream.runtime.record import Record
from ivg_stream.users.events import Consulted, Directed, Event
from ivg_stream.users.person import PersonUser


class CannotReplay(IvgStreamError):
    """The record cannot be simulated again, for the reason given."""


class Replay:
    """Iterate to step through the ticks; `episode` is then at that tick, with its world to look at."""

    def __init__(self, record: Record) -> None:
        if (version := record.started.simulator) != SIMULATOR_VERSION:
            raise CannotReplay(
                f"it was made by simulator {version} and this is simulator {SIMULATOR_VERSION}, "
                "whose worlds or users behave differently"
            )
        self._record = record
        self._answers = deque(record.of(Consulted))
        self.episode = Episode(record.started.setup, self._consult)

    def __iter__(self) -> Iterator[Outgoing]:
        episode, record = self.episode, self._record
        inputs = deque(event for event in record.events if isinstance(event, Opened | Replied | Directed))
        asked_ms = {event.request: event.t_ms for event in record.of(Requested)}
        last_ms = record.events[-1].t_ms if record.events else 0
        while not episode.ended and episode.t_ms <= last_ms:
            while inputs and inputs[0].t_ms <= episode.t_ms:
                if not isinstance(inputs[0], Directed) and asked_ms.get(inputs[0].id) == episode.t_ms:
                    break
                self._give(inputs.popleft())
            outgoing = episode.open_tick()
            while inputs and inputs[0].t_ms <= episode.t_ms:
                self._give(inputs.popleft())
            yield outgoing
            episode.close_tick()
        for late in inputs:
            self._give(late)

    def _give(self, event: Opened | Replied | Directed) -> None:
        if not isinstance(event, Directed):
            if not self.episode.awaits(event):
                raise CannotReplay(f"reply {event.id} answers no request that was out at {event.t_ms} ms")
            self.episode.deliver(event)
        elif isinstance(self.episode.user, PersonUser):
            self.episode.user.direct(event)

    def _consult(self, role: str, system: str, prompt: str) -> Completion:
        if not self._answers:
            raise CannotReplay(f"it lacks an answer from the {role} model")
        logged = self._answers.popleft()
        return Completion(logged.answer, logged.usage)


def first_difference(record: Record) -> str | None:
    """How a scored record differs from its replay, if it does. Raises CannotReplay."""
    replay = Replay(record)
    for _ in replay:
        pass
    episode = replay.episode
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


def _show(event: Event | None) -> str:
    return "nothing more" if event is None else msgspec.json.encode(event).decode()[:240]
