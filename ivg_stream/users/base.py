"""What every kind of user has: a body in a world, a voice and a schedule."""

from abc import ABC, abstractmethod

from ivg_stream.users.events import Began, Declined, Event, Happened, Said, Stopped
from ivg_stream.users.hearing.protocol import Clause
from ivg_stream.users.personas import Persona
from ivg_stream.users.schedule import Schedule
from ivg_stream.worlds.protocol import Command, World


class User(ABC):
    def __init__(self, world: World, persona: Persona, log: list[Event]) -> None:
        self.world = world
        self.persona = persona
        self.log = log
        self.schedule = Schedule(world, log)
        self.reaction_ms = persona.reaction_ms
        self.actions = 0
        self.gave_up = False

    @abstractmethod
    def hear(self, t_ms: int, reply: int, clause: Clause, spoken_ms: int) -> None: ...

    @abstractmethod
    def decide(self, t_ms: int, listening: bool) -> None:
        """Called on every tick. `listening` is true while the assistant speaks."""

    def advance(self, t_ms: int, tick_ms: int) -> None:
        """Let the world live through the tick that begins at `t_ms`."""
        after_ms, was_busy, failed = t_ms + tick_ms, self.world.doing is not None, False
        for happening in self.world.advance(tick_ms):
            self.log.append(Happened(after_ms, happening.text))
            if happening.say:
                self.exclaim(after_ms, happening.say, happening.failed or self.world.ending() is not None)
            failed |= happening.failed
        if was_busy and self.world.doing is None:
            self.log.append(Stopped(after_ms, "failed" if failed else "done"))
            self.finished(after_ms, failed)
        self.schedule.watch(after_ms)

    def finished(self, t_ms: int, failed: bool) -> None:
        """The command under way has come to its end."""
        return None

    def exclaim(self, t_ms: int, words: str, urgent: bool) -> None:
        """Something has happened that they remark on."""
        self.say(t_ms, words)

    def say(self, t_ms: int, text: str) -> None:
        if text:
            self.log.append(Said(t_ms, text))

    def start(
        self, t_ms: int, command: Command, advised_by: int | None = None, unplanned: bool = False
    ) -> str | None:
        """Gives the body's reason if it refuses."""
        label = self.world.describe(command)
        if reason := self.world.start(command, self.persona.pace):
            self.log.append(Declined(t_ms, command, reason))
            return reason
        self.actions += command.verb != "wait"
        self.log.append(Began(t_ms, command, label, advised_by, unplanned))
        return None

    def interrupt(self, t_ms: int) -> None:
        if self.world.doing is not None:
            self.world.interrupt()
            if self.world.doing is None:
                self.log.append(Stopped(t_ms, "interrupted"))
