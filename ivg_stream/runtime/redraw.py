"""Lives through a record again from its commands and asides alone.

No user or listener takes part, so a record keeps its pictures however either changes.
"""

from collections import deque
from collections.abc import Iterator

from ivg_stream.common.errors import IvgStreamError
from ivg_stream.runtime.record import Record
from ivg_stream.users.events import Began, Event, Said, Stopped
from ivg_stream.worlds.registry import world_kind


class CannotRedraw(IvgStreamError):
    """The record's commands cannot be carried out in its world."""


class Redraw:
    """Iterate to get the time of each tick; `world` is then as a frame at that tick shows it.

    The world's mistakes never begin here, and it takes no advice: read those from the record.
    """

    def __init__(self, record: Record) -> None:
        self._setup = setup = record.started.setup
        self.kind = world_kind(setup.case.world)
        self.world = self.kind.build(setup.case, setup.dice("world"))
        self.t_ms = 0
        self._events: deque[Event] = deque()
        self._taken = self._until_ms = 0
        self.follow(record)

    def follow(self, record: Record) -> None:
        """Take in the events that the record has gained. Iterating again carries on from where it stopped."""
        self._events += record.events[self._taken :]
        self._taken = len(record.events)
        last = record.ended or record.closed or (record.events or [record.started])[-1]
        self._until_ms = last.t_ms

    def __iter__(self) -> Iterator[int]:
        tick_ms = self._setup.timing.tick_ms
        while self.t_ms < self._until_ms:
            yield self.t_ms
            while self._events and self._events[0].t_ms <= self.t_ms:
                self._apply(self._events.popleft())
            self.world.advance(tick_ms)
            self.t_ms += tick_ms

    def _apply(self, event: Event) -> None:
        world = self.world
        match event:
            case Said(aside=int(index)) if 0 <= index < len(world.asides):
                world.asides[index].raise_now()
            case Stopped(how="interrupted"):
                world.interrupt()
            case Began():
                if event.advised_by is None:
                    # A world may take stock of the user's own steps when it is asked for the next.
                    world.plan()
                if reason := world.start(event.command, self._setup.persona.pace):
                    raise CannotRedraw(f"at {event.t_ms} ms the user could not {event.label}: {reason}")
