"""What the user brings up during a chore: questions, check-ins, standing requests and changes of plan."""

from collections.abc import Iterable

from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.worlds.asides import ScheduledAside
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.home.chores import CARRYING
from ivg_stream.worlds.home.house import Routine
from ivg_stream.worlds.home.lexicon import LEXICON
from ivg_stream.worlds.home.mistakes import step_about
from ivg_stream.worlds.home.script import spoken

WORDINGS = {
    "question": ("Where does the {thing} go again?", "Remind me, where was I taking the {thing}?"),
    "check_in": ("Have I dealt with the {thing} yet?", "Did I already see to the {thing}?"),
    "request": (
        "When I'm next in the {place}, remind me about the {thing}.",
        "Mention the {thing} once I get to the {place}, will you?",
    ),
    "plan_change": (
        "Actually, I'll put the {thing} on the {place} instead.",
        "New plan: the {thing} goes on the {place}.",
    ),
}


class HomeAside(ScheduledAside):
    wordings, lexicon = WORDINGS, LEXICON

    def __init__(self, routine: Routine, spec: EventSpec, dice: Dice) -> None:
        self.routine, self.house, self.topic = (
            routine,
            routine.house,
            f"{spec.kind}:{spec.about}:{spec.using}",
        )
        self.index = step_about(routine, spec.about, spec.kind)
        self.at = step_about(routine, spec.at or spec.about, spec.kind)
        step, scene = routine.steps[self.index], self.house.scene
        super().__init__(
            spec, dice, scene[spec.about].name, thing=spoken(spec.about), place=spoken(spec.using)
        )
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

    def due(self) -> bool:
        moot = self.spec.kind == "request" and self.ripe()
        return self.routine.index >= self.at and not (self.house.body.held or moot)

    def question(self) -> tuple[str, str, Iterable[str]]:
        scene = self.house.scene
        places = {thing.name for thing in scene.things.values() if thing.kind.on or thing.kind.inside}
        return self.topic, scene[self.routine.steps[self.index].to].name, sorted(places)

    def check_in(self) -> tuple[str, bool]:
        return self.topic, self.house.achieved(self.routine.steps[self.index])

    def request(self) -> tuple[str, tuple[str, ...]]:
        return self.topic, self.names(self.house.scene[self.spec.about].name)

    def plan_change(self) -> tuple[str, str]:
        self.routine.steps[self.index] = replace(
            self.routine.steps[self.index], verb="put", to=self.spec.using
        )
        return self.topic, spoken(self.spec.using)

    def ripe(self) -> bool:
        return self.house.body.room == self.spec.using
