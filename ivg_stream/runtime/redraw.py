"""Lives through a record again from its commands and asides alone.

No user or listener takes part, so a record keeps its pictures however either changes.
"""

from collections import deque
from collections.abc import Iterator

from ivg_stream.common.errors import IvgStreamError
from ivg_stream.runtime.conversation import Conversation
from ivg_stream.runtime.episode import Capture
from ivg_stream.runtime.events import Requested
from ivg_stream.runtime.record import Record
from ivg_stream.streams.messages import Observation
from ivg_stream.users.events import Addressed, Began, Event, Heard, Said, Stopped
from ivg_stream.users.schedule import Schedule
from ivg_stream.worlds.registry import BUILT_IN_WORLDS, world_kind


class CannotRedraw(IvgStreamError):
    """The record's commands cannot be carried out in its world."""


class Redraw:
    """Iterate to get the time of each tick; `world` is then as a frame at that tick shows it.

    A built-in world's mistakes never begin here, and it takes no advice: read those from the record.
    """

    def __init__(self, record: Record) -> None:
        self._setup = setup = record.started.setup
        self.kind = world_kind(setup.case.world)
        self.world = self.kind.build(setup.case, setup.dice("world"))
        self.t_ms = 0
        self.captures: list[Capture] = []
        self.requests: dict[int, Observation] = {}
        """As the assistant got them, but without frames."""
        # Simulator 1 gave a model its own lines whole, even those that were cut off.
        self._conversation = Conversation(record.started.briefing, record.started.simulator == 1)
        # Nothing says that a plug-in's pictures follow from its commands alone.
        plug_in = setup.case.world not in BUILT_IN_WORLDS and setup.user != "person"
        self._schedule = Schedule(self.world, []) if plug_in else None
        self._events: deque[Event] = deque()
        self._taken = self._until_ms = 0
        self.follow(record)

    def follow(self, record: Record) -> None:
        """Take in the events that the record has gained. Iterating again carries on from where it stopped."""
        self._events += record.events[self._taken :]
        self._taken = len(record.events)
        self._until_ms = record.last_ms

    def __iter__(self) -> Iterator[int]:
        tick_ms = self._setup.timing.tick_ms
        while self.t_ms < self._until_ms:
            if self._setup.timing.takes_frame(self.t_ms):
                self.captures.append(Capture(len(self.captures), self.t_ms, self.world.view()))
            yield self.t_ms
            while self._events and self._events[0].t_ms <= self.t_ms:
                self._apply(self._events.popleft())
            self.world.advance(tick_ms)
            self.t_ms += tick_ms
            if self._schedule:
                self._schedule.watch(self.t_ms)

    def _apply(self, event: Event) -> None:
        world = self.world
        self._conversation.take(event)
        match event:
            case Requested():
                self.requests[event.request] = self._conversation.observation(event.t_ms, event.request)
            case Said(aside=int(index)) if 0 <= index < len(world.asides):
                world.asides[index].raise_now()
            case Stopped(how="interrupted"):
                world.interrupt()
            case Addressed(heeded=True) if self._schedule and 0 <= event.mistake < len(world.mistakes):
                world.mistakes[event.mistake].realise()
            case Heard() if self._schedule and not self._spoke_to_a_mistake():
                for intent, response in zip(event.intents, event.responses, strict=False):
                    if response in ("followed", "persuaded"):
                        world.accept(intent)
            case Began():
                if event.advised_by is None:
                    if self._schedule:
                        self._schedule.begin_mistake()
                    # A world may take stock of the user's own steps when it is asked for the next.
                    world.plan()
                if reason := world.start(event.command, self._setup.persona.pace):
                    raise CannotRedraw(f"at {event.t_ms} ms the user could not {event.label}: {reason}")

    def _spoke_to_a_mistake(self) -> bool:
        """Whether the clause just heard spoke to a mistake, and so was no advice for the world to take."""
        return bool(self._events) and isinstance(self._events[0], Addressed)


def redrawn(record: Record) -> Redraw:
    """A `Redraw` that has run to the record's end, and so has every capture and request."""
    redraw = Redraw(record)
    for _ in redraw:
        pass
    return redraw
