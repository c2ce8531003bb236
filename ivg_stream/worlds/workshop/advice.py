"""How advice that corrects no mistake fits the worker's plan, and how it would have them misread a step."""

from collections.abc import Sequence

from ivg_stream.worlds.language import Command, Intent
from ivg_stream.worlds.meanings import fits
from ivg_stream.worlds.protocol import Reading
from ivg_stream.worlds.weighing import LOOK_MS, Effect, Weighing, fit
from ivg_stream.worlds.workshop.planner import put_away, steps_left
from ivg_stream.worlds.workshop.procedure import OPPOSITE, TOGGLES
from ivg_stream.worlds.workshop.room import Room
from ivg_stream.worlds.workshop.slips import Slip, actions, possible_slips, signs

_ACCUSING = {"wrong", "again", "early", "missing", "reversed", "misset"}


class WorkshopWeighing(Weighing[Slip]):
    def __init__(self, intent: Intent, room: Room, slips: Sequence[Slip], advised: Sequence[Slip]) -> None:
        super().__init__(intent, ((each, signs(room.procedure, each)) for each in advised))
        self.room, self.left = room, steps_left(room, slips)
        self.asked = next((step for step in self.left if fits(self.action, actions(step))), None)

    def _in_turn(self) -> Effect[Slip]:
        return fit("underway" if self.asked in self.left[:2] else "early")

    def warning(self) -> Effect[Slip]:
        states, things = set(self.intent.states), {claim.thing for claim in self.intent.claims} - {""}
        if "missing" in states and any(step.thing in things for step in self.left[:1]):
            return fit("underway")
        if states & _ACCUSING:
            return fit("groundless" if things or states & {"reversed", "misset"} else "vague")
        return fit("underway" if states or self.intent.denied else "vague")

    def prohibition(self) -> Effect[Slip]:
        intent, step = self.intent, self.asked
        if step is None:
            return fit("groundless" if self.action.verb in ("use", "set", "work") else "underway")
        # `Not yet` and `not like that` leave the step in the procedure.
        plain = not (intent.condition or intent.states or self.action.value) and len(intent.mentions) == 1
        if plain and not intent.mentions[0].guessed and step.verb != "open":
            return Effect(Reading("unplanned"), (Slip("omit_step", step, "all"),))
        return self._in_turn()

    def instruction(self) -> Effect[Slip]:
        action, room = self.action, self.room
        ids = [each.id for each in room.checklist.named(action.target)]
        held = room.held is not None and room.held.name == action.target
        if (action.verb == "raise" and room.held) or (action.verb in ("look_at", "check") and ids):
            raising = held or action.verb == "raise"
            return self.looking(Command("raise") if raising else Command("look_at", ids[0], value=LOOK_MS))
        if self.asked in self.left[:2]:
            return fit("underway")
        if slip := self._misreading():
            return Effect(Reading("unplanned"), (slip,))
        if self.asked:
            return fit("early")
        if any(fits(action, actions(step)) for step in room.procedure.steps):
            return fit("done")
        if action.verb in ("put_back", "remove") and held:
            needed = any(step.thing == action.target for step in self.left[:1])
            return fit("unplanned", put_away(room)) if needed else fit("underway")
        if action.verb in TOGGLES and ids and not room.body.refusal(command := Command(action.verb, ids[0])):
            return fit("unplanned", command)
        return fit("underway" if action.verb in ("wait", "raise") else "groundless")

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
