"""What every 3D world has in common: a body that acts, and is seen through."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from ivg_stream.worlds.engine.body import Body
from ivg_stream.worlds.engine.percepts import surroundings
from ivg_stream.worlds.engine.view import SceneView
from ivg_stream.worlds.language import Percept
from ivg_stream.worlds.protocol import Command, View, World


class BodyWorld(World):
    body: Body

    @abstractmethod
    def commands_on(self, thing: str | None) -> Iterable[Command]:
        """What a person might want to do with a thing, whether or not they can just now."""

    @property
    def doing(self) -> Command | None:
        return self.body.doing

    def interrupt(self) -> None:
        self.body.interrupt()

    def view(self) -> View:
        return SceneView(self.body)

    def surroundings(self) -> Sequence[Percept]:
        return surroundings(self.body)

    def options(self, thing: str | None) -> Sequence[Command]:
        return [each for each in dict.fromkeys(self.commands_on(thing)) if self.body.refusal(each) is None]

    def obstacles(self, thing: str) -> Mapping[Command, str]:
        """Nobody needs to be told that a table cannot be cut, so only what the thing allows is explained."""
        apt = (command for command in self.commands_on(thing) if _suits(self.body, command))
        return {command: reason for command in apt if (reason := self.body.refusal(command))}


def _suits(body: Body, command: Command) -> bool:
    if (thing := body.scene.things.get(command.to or command.target)) is None:
        return False
    kind = thing.kind
    if command.verb == "put":
        return bool(kind.on or kind.inside or kind.supplies == body.scene[command.target].kind.id)
    if command.verb == "grab":
        return "grab" in kind.can or bool(kind.supplies)
    return command.verb == "cut" and "cut" in kind.can
