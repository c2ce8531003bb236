"""A user whose every move is ordered by a real person."""

from ivg_stream.users.base import User
from ivg_stream.users.events import Directed, Event, Heard
from ivg_stream.users.hearing.protocol import Clause
from ivg_stream.users.personas import Persona
from ivg_stream.worlds.protocol import Command, World


class PersonUser(User):
    def __init__(self, world: World, persona: Persona, log: list[Event]) -> None:
        super().__init__(world, persona, log)
        self.reaction_ms = 0
        self._next: Command | None = None

    def direct(self, order: Directed) -> None:
        self.log.append(order)
        self.say(order.t_ms, order.say)
        self.gave_up |= order.give_up
        if order.interrupt or order.command:
            self.interrupt(order.t_ms)
            self._next = order.command

    def hear(self, t_ms: int, reply: int, clause: Clause, spoken_ms: int) -> None:
        self.log.append(Heard(t_ms, reply, clause.text, spoken_ms, (), ()))

    def decide(self, t_ms: int, listening: bool) -> None:
        if self.world.doing is None:
            if aside := self.schedule.raise_aside(t_ms):
                self.log.append(aside)
            if self._next:
                self.start(t_ms, self._next)
                self._next = None
