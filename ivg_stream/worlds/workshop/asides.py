"""What the worker asks: which step comes next, and whether they have done one."""

from collections.abc import Iterable

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.worlds.asides import ScheduledAside
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.workshop.lexicon import lexicon_of
from ivg_stream.worlds.workshop.mistakes import step_of
from ivg_stream.worlds.workshop.planner import steps_left
from ivg_stream.worlds.workshop.room import Room
from ivg_stream.worlds.workshop.slips import Slip

WORDINGS = {
    "need": ("What do I need for step {number}?", "Remind me, which thing is step {number} about?"),
    "did": ("Did I {step} yet?", "Did I already {step}?"),
}


class WorkshopAside(ScheduledAside):
    wordings = WORDINGS

    def __init__(self, room: Room, slips: list[Slip], spec: EventSpec, dice: Dice) -> None:
        if spec.kind not in ("question", "check_in"):
            raise InputError(f"the workshop has no {spec.kind}: its asides are question and check_in")
        procedure = room.procedure
        self.room, self.slips, self.lexicon = room, slips, lexicon_of(procedure)
        self.step = step = step_of(procedure, spec.about)
        afterwards = spec.kind == "check_in" and (dice.unit("afterwards") < 0.5 or step.index == 0)
        self._at = step_of(procedure, spec.at).index if spec.at else step.index + afterwards
        words = procedure.in_words(step).partition(",")[0]
        super().__init__(spec, dice, step.thing, number=str(step.index + 1), step=words)

    def due(self) -> bool:
        left = steps_left(self.room, self.slips)
        return not self.slips and (not left or left[0].index >= self._at)

    def question(self) -> tuple[str, str, Iterable[str]]:
        steps = self.room.procedure.steps
        others = {each.thing for each in steps if each.handheld}.union(
            self.room.procedure.family(self.step.thing)
        )
        return f"need:{self.step.index}", self.step.thing, sorted(others - {self.step.place})

    def check_in(self) -> tuple[str, bool]:
        return f"did:{self.step.index}", self.step.index in self.room.checklist.done
