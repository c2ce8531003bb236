"""Sorts the commands that a person might want into those that can start and those that cannot yet."""

from collections.abc import Iterable

from ivg_stream.worlds.engine.body import Body
from ivg_stream.worlds.protocol import Command


def possible(body: Body, commands: Iterable[Command]) -> list[Command]:
    return [command for command in commands if body.refusal(command) is None]


def hindered(body: Body, commands: Iterable[Command]) -> dict[Command, str]:
    """Nobody needs to be told that a table cannot be cut, so only what the thing allows is explained."""
    apt = (command for command in commands if _suits(body, command))
    return {command: reason for command in apt if (reason := body.refusal(command))}


def _suits(body: Body, command: Command) -> bool:
    if (thing := body.scene.things.get(command.to or command.target)) is None:
        return False
    kind = thing.kind
    if command.verb == "put":
        return bool(kind.on or kind.inside or kind.supplies == body.scene[command.target].kind.id)
    if command.verb == "grab":
        return "grab" in kind.can or bool(kind.supplies)
    return command.verb == "cut" and "cut" in kind.can
