"""Goals: predicates on the state of a scene, or their negations."""

import math
import re
from typing import Literal

from msgspec import Struct

from ivg_stream.worlds.engine.body import Body
from ivg_stream.worlds.engine.scene import Scene, Thing

Predicate = Literal[
    "on", "inside", "near", "attached", "held", "open", "closed",
    "running", "off", "sitting", "cut", "cooked", "raised", "unmoved",
]  # fmt: skip
NEAR = 1.0


def _named(id: str) -> str:
    """`the chair`, but `chair 2`."""
    return "the " * (not id[-1:].isdigit()) + id.replace("_", " ")


class Goal(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`thing` and `other` are ids or kinds; a kind means any thing of that kind.

    `other` may be `floor` for `on`, and a room for `inside`. With no `other`, `near` is near the user.
    """

    predicate: Predicate
    thing: str = ""
    other: str = ""
    negated: bool = False

    def holds(self, body: Body) -> bool:
        if self.predicate == "sitting" and not self.thing:
            return (body.posture == "sitting") != self.negated
        return any(self._true_of(thing, body) for thing in _matching(body.scene, self.thing)) != self.negated

    def __str__(self) -> str:
        thing, other = _named(self.thing), self.other or ("user" if self.predicate == "near" else "")
        no = " not" * self.negated
        if self.predicate == "sitting":
            return f"the user is{no} sitting" + f" on {thing}" * bool(self.thing)
        if self.predicate == "held":
            return f"the user is{no} holding {thing}"
        verb = "are" if re.search("[^su]s$", self.thing) else "is"
        link = " to" if self.predicate == "attached" and other else ""
        return f"{thing} {verb}{no} {self.predicate}{link}" + f" {_named(other)}" * bool(other)

    def _true_of(self, thing: Thing, body: Body) -> bool:
        scene = body.scene
        match self.predicate:
            case "on" if self.other == "floor":
                return not thing.parent and thing.relation == "on" and thing.at[2] == 0
            case "on" | "inside" | "attached":
                relation = "in" if self.predicate == "inside" else self.predicate
                chain = [thing, *scene.ancestors(thing.id)]
                links = chain[:1] if relation == "attached" else chain
                parents = [scene[link.parent] for link in links if link.parent and link.relation == relation]
                room = body.room if scene.carried(thing.id) else scene.room_of(thing.id)
                in_room = relation == "in" and self.other == room
                return in_room or any(self.other in ("", parent.id, parent.kind.id) for parent in parents)
            case "near":
                others = [other for other in _matching(scene, self.other) if other is not thing]
                spots = [_spot(other, body) for other in others] if self.other else [(body.x, body.y)]
                here, room_at = _spot(thing, body), scene.site.layout.room_at
                return any(
                    math.dist(here, spot) <= NEAR and room_at(*here) is room_at(*spot) for spot in spots
                )
            case "held":
                return thing.id == scene.held
            case "raised":
                return thing.id == scene.held == body.raised
            case "sitting":
                return thing.id == body.seat
            case "closed":
                return thing.closed
            case "off":
                return "running" not in thing.states
            case "cooked":
                return bool({"cooked", "done"} & thing.states)
            case "unmoved":
                home = scene.home(thing.id)
                return bool(
                    home and (home.parent, home.relation, home.at) == (thing.parent, thing.relation, thing.at)
                )
            case _:
                return self.predicate in thing.states


def _matching(scene: Scene, name: str) -> list[Thing]:
    return (
        [scene[name]]
        if name in scene
        else [thing for thing in scene.things.values() if thing.kind.id == name]
    )


def _spot(thing: Thing, body: Body) -> tuple[float, float]:
    return (body.x, body.y) if body.scene.carried(thing.id) else body.scene.place(thing.id)[:2]
