"""Decides who plays the user, and who does their hearing."""

from collections.abc import Callable
from typing import Literal

from ivg_stream.common.chance import Dice
from ivg_stream.users.base import User
from ivg_stream.users.consultant import Consult, Consultant
from ivg_stream.users.events import Event
from ivg_stream.users.hearing.parser import RuleListener
from ivg_stream.users.hearing.protocol import Listener
from ivg_stream.users.model_user import ModelUser
from ivg_stream.users.person import PersonUser
from ivg_stream.users.personas import Persona
from ivg_stream.users.simulated import SimulatedUser
from ivg_stream.worlds.protocol import World


class UserFactory:
    def __init__(
        self, world: World, log: list[Event], now: Callable[[], int], consult: Consult | None
    ) -> None:
        self._world = world
        self._log = log
        self._now = now
        self._consult = consult

    def user(self, spec: str, persona: Persona, dice: Dice, listener: Listener) -> User:
        if spec == "simulated":
            return SimulatedUser(self._world, persona, self._log, dice, listener)
        if spec == "person":
            return PersonUser(self._world, persona, self._log)
        return ModelUser(self._world, persona, self._log, self._consultant("user"))

    def listener(self, spec: str) -> Listener:
        if not spec:
            return RuleListener(self._world.lexicon)
        from ivg_stream.users.hearing.model_listener import ModelListener

        return ModelListener(self._world.lexicon, self._consultant("listener"))

    def _consultant(self, role: Literal["user", "listener"]) -> Consultant:
        if self._consult is None:
            raise ValueError(f"a model as the {role} needs a way to consult it")
        return Consultant(role, self._consult, self._log, self._now)
