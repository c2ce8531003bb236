"""What the user brings up during a chore: questions, check-ins, standing requests and changes of plan."""

from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.coaching import check_in
from ivg_stream.worlds.home.chores import CARRYING
from ivg_stream.worlds.home.house import Routine
from ivg_stream.worlds.home.lexicon import LEXICON
from ivg_stream.worlds.home.mistakes import step_about
from ivg_stream.worlds.home.script import spoken
from ivg_stream.worlds.protocol import Aside, Remark

WORDINGS = {
    "question": ("Where does the {thing} go again?", "Remind me, where was I taking the {thing}?"),
    "check_in": ("Have I dealt with the {thing} yet?", "Did I already see to the {thing}?"),
    "request": (
        "When I'm next in the {room}, remind me about the {thing}.",
        "Mention the {thing} once I get to the {room}, will you?",
    ),
    "plan_change": (
        "Actually, I'll put the {thing} on the {place} instead.",
        "New plan: the {thing} goes on the {place}.",
    ),
}
ASIDES = tuple(WORDINGS)


class HomeAside(Aside):
    def __init__(self, spec: EventSpec, routine: Routine, dice: Dice) -> None:
        self.spec, self.routine, self.house, self.dice = spec, routine, routine.house, dice
        self.index = step_about(routine, spec.about, spec.kind)
        self.at = step_about(routine, spec.at or spec.about, spec.kind)
        step, scene = routine.steps[self.index], self.house.scene
        if spec.kind == "question" and step.verb not in CARRYING:
            raise InputError("question needs `about` to be a thing that is carried somewhere")
        if spec.kind == "request" and spec.using not in self.house.rooms:
            raise InputError("request needs `using`: the room in which to be reminded")
        surface = spec.using in scene and scene[spec.using].kind.on
        if spec.kind == "plan_change" and not (
            surface and step.verb.startswith("put") and self.at <= self.index
        ):
            raise InputError(
                "plan_change needs `about`: a thing still to be put away, and `using`: a surface"
            )

    def raise_if_due(self) -> Remark | None:
        spec, step = self.spec, self.routine.steps[self.index]
        if self.routine.index < self.at or self.house.body.held or (spec.kind == "request" and self.ripe()):
            return None
        wording = self.dice.pick(WORDINGS[spec.kind], "wording")
        text = wording.format(thing=spoken(spec.about), room=spoken(spec.using), place=spoken(spec.using))
        topic = f"{spec.kind}:{spec.about}:{spec.using}"
        match spec.kind:
            case "question":
                return Remark("question", text, topic, spoken(step.to), (self._names(step.to),))
            case "check_in":
                return check_in(text, topic, self.house.achieved(step))
            case "request":
                return Remark("request", text, topic, spoken(spec.about), (self._names(spec.about),))
            case _:
                self.routine.steps[self.index] = replace(step, verb="put", to=spec.using)
                return Remark("plan_change", text, topic)

    def ripe(self) -> bool:
        return self.house.body.room == self.spec.using

    def _names(self, id: str) -> tuple[str, ...]:
        name = self.house.scene[id].name
        return (spoken(name), *(each for each in LEXICON.things[name] if "(" not in each))
