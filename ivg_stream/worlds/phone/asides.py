"""What the user brings up: questions, check-ins, standing requests and changes of plan."""

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.coaching import NO, check_in
from ivg_stream.worlds.phone.hand import Hand
from ivg_stream.worlds.phone.lexicon import LEXICON, name_of
from ivg_stream.worlds.phone.pages import SETTINGS
from ivg_stream.worlds.phone.tasks import Beliefs, Task, in_words, title_of
from ivg_stream.worlds.protocol import Aside, Remark

ASIDES = ("question", "check_in", "request", "plan_change")
WORDINGS = {
    "goal": ("What was I going to set {title} to?", "Remind me, what should {title} be?"),
    "was": ("What was {title} before I changed it?", "Do you remember what {title} used to be?"),
    "changed": ("Have I changed {title} yet?", "Did I already do {title}?"),
    "watch": ("Tell me when you see {title} on the screen.", "Let me know when {title} comes up, will you?"),
    "change": ("Actually, I'd rather {step}.", "Change of plan: I'm going to {step}."),
}
SIGHTED = ("there", "on screen", "on the screen", "showing", "visible", "see it", "come up", "in view")


def _spoken_forms(value: str) -> tuple[str, ...]:
    states = LEXICON.states.get(value, ())
    return (value, value.replace("%", " percent"), *states, *LEXICON.things.get(name_of(value), ()))


class PhoneAside(Aside):
    def __init__(self, spec: EventSpec, task: Task, hand: Hand, beliefs: Beliefs, dice: Dice) -> None:
        self.kind, self.hand, self.beliefs, self.dice = spec.kind, hand, beliefs, dice
        step = task.step(spec.about)
        self.key, self.value = step.key, spec.using or step.slip
        keys = [each.key for each in task.steps]
        self._earlier = set(keys[: keys.index(task.step(spec.at or spec.about).key)])
        fresh = self.value not in (step.to, beliefs.first[self.key])
        if spec.kind == "plan_change" and not (fresh and SETTINGS[self.key].takes(self.value)):
            raise InputError(
                f"plan_change about {spec.about!r} needs `using`: a new value that the setting takes"
            )

    def raise_if_due(self) -> Remark | None:
        screen, key, beliefs = self.hand.screen, self.key, self.beliefs
        if (
            screen.dialog
            or len(screen.stack) == 1
            or self._earlier.intersection(beliefs.to_change(screen.values))
        ):
            return None
        changed = screen.values[key] != beliefs.first[key]
        match self.kind:
            case "question":
                topic = "was" if changed and beliefs.first[key] else "goal"
                truth = (beliefs.first if topic == "was" else beliefs.goal)[key]
                # What it is now may fairly be said beside what it was.
                others = tuple(
                    each for each in SETTINGS[key].options if each not in (truth, screen.values[key], "on")
                )
                return Remark(
                    "question", self._words(topic), f"{topic}:{key}", truth, (_spoken_forms(truth),), others
                )
            case "check_in":
                return check_in(self._words("changed"), f"changed:{key}", changed)
            case "request":
                return Remark(
                    "request", self._words("watch"), f"watch:{key}", "on the screen", (SIGHTED,), NO[2:]
                )
            case _:
                beliefs.goal[key] = self.value
                beliefs.forget(key)
                return Remark("plan_change", self._words("change"), f"change:{key}={self.value}", self.value)

    def ripe(self) -> bool:
        return any(control.key == self.key for control in self.hand.screen.controls())

    def _words(self, topic: str) -> str:
        return self.dice.pick(WORDINGS[topic], "wording").format(
            title=title_of(self.key), step=in_words(self.key, self.value)
        )
