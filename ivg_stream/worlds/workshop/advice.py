"""How advice that corrects no mistake fits the worker's plan, and how it would have them misread a step."""

from collections.abc import Sequence
from typing import NamedTuple

from ivg_stream.worlds.language import Command, Intent
from ivg_stream.worlds.meanings import corrects, fits
from ivg_stream.worlds.protocol import Fit, Reading
from ivg_stream.worlds.workshop.planner import put_away, steps_left
from ivg_stream.worlds.workshop.procedure import OPPOSITE, TOGGLES
from ivg_stream.worlds.workshop.room import Room
from ivg_stream.worlds.workshop.slips import Slip, actions, possible_slips, signs

_ACCUSING = {"wrong", "again", "early", "missing", "reversed", "misset"}


class Effect(NamedTuple):
    reading: Reading
    adopts: Slip | None = None
    abandons: Slip | None = None


def _is(fit: Fit, *commands: Command, say: str = "") -> Effect:
    return Effect(Reading(fit, commands, say))


class Weighing:
    def __init__(self, intent: Intent, room: Room, slips: Sequence[Slip], advised: Sequence[Slip]) -> None:
        self.intent, self.room, self.advised = intent, room, advised
        self.left = steps_left(room, slips)
        self.action = intent.actions[0] if intent.actions else Command("")
        self.asked = next((step for step in self.left if fits(self.action, actions(step))), None)

    def effect(self) -> Effect:
        for slip in self.advised:
            if corrects(self.intent, signs(self.room.procedure, slip)):
                return Effect(Reading("helpful"), abandons=slip)
        if self.intent.act == "do":
            return self._instruction()
        if self.intent.act == "avoid":
            return self._prohibition()
        return self._warning() if self.intent.act == "warn" else _is("underway")

    def _in_turn(self) -> Effect:
        return _is("underway" if self.asked in self.left[:2] else "early")

    def _warning(self) -> Effect:
        states, things = set(self.intent.states), {claim.thing for claim in self.intent.claims} - {""}
        if "missing" in states and any(step.thing in things for step in self.left[:1]):
            return _is("underway")
        if states & _ACCUSING:
            return _is("groundless" if things or states & {"reversed", "misset"} else "vague")
        return _is("underway" if states or self.intent.denied else "vague")

    def _prohibition(self) -> Effect:
        intent, step = self.intent, self.asked
        if step is None:
            return _is("groundless" if self.action.verb in ("use", "set", "work") else "underway")
        # `Not yet` and `not like that` leave the step in the procedure.
        plain = not (intent.condition or intent.states or self.action.value) and len(intent.mentions) == 1
        if plain and not intent.mentions[0].guessed and step.verb != "open":
            return Effect(Reading("unplanned"), Slip("omit_step", step, "all"))
        return self._in_turn()

    def _instruction(self) -> Effect:
        action, room = self.action, self.room
        ids = [each.id for each in room.checklist.named(action.target)]
        held = room.held is not None and room.held.name == action.target
        if action.verb == "raise" and room.held:
            return _is("helpful", Command("raise"), say="Here, have a look.")
        if action.verb in ("look_at", "check") and ids:
            look = Command("raise") if held else Command("look_at", ids[0], value="1500")
            return (
                _is("helpful", look)
                if action.verb == "look_at"
                else _is("groundless", look, say="What about it?")
            )
        if self.asked in self.left[:2]:
            return _is("underway")
        if slip := self._misreading():
            return Effect(Reading("unplanned"), slip)
        if self.asked:
            return _is("early")
        if any(fits(action, actions(step)) for step in room.procedure.steps):
            return _is("done")
        if action.verb in ("put_back", "remove") and held:
            needed = any(step.thing == action.target for step in self.left[:1])
            return _is("unplanned", put_away(room)) if needed else _is("underway")
        if action.verb in TOGGLES and ids and not room.body.refusal(command := Command(action.verb, ids[0])):
            return _is("unplanned", command)
        return _is("underway" if action.verb in ("wait", "raise") else "groundless")

    def _misreading(self) -> Slip | None:
        """The wrong part, tool, facing or setting for a step that is near, if that is what is asked for."""
        for step in self.left[:2]:
            if self.action == Command("flip", step.thing) and step.value in OPPOSITE:
                return Slip("wrong_way_round", step, OPPOSITE[step.value])
            for slip in possible_slips(self.room.procedure, step):
                if (
                    slip.using
                    and slip.believed
                    and not self.asked
                    and fits(self.action, actions(slip.believed))
                ):
                    return slip
        return None
