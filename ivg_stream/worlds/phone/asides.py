"""What the user brings up: questions, check-ins, standing requests and changes of plan."""

from collections.abc import Iterable

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.worlds.asides import ScheduledAside
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.phone.hand import Hand
from ivg_stream.worlds.phone.lexicon import LEXICON, name_of
from ivg_stream.worlds.phone.pages import SETTINGS
from ivg_stream.worlds.phone.tasks import Beliefs, Task, in_words, title_of

WORDINGS = {
    "goal": ("What was I going to set {title} to?", "Remind me, what should {title} be?"),
    "was": ("What was {title} before I changed it?", "Do you remember what {title} used to be?"),
    "changed": ("Have I changed {title} yet?", "Did I already do {title}?"),
    "watch": ("Tell me when you see {title} on the screen.", "Let me know when {title} comes up, will you?"),
    "change": ("Actually, I'd rather {step}.", "Change of plan: I'm going to {step}."),
}
SIGHTED = ("on the screen", "on screen", "there", "showing", "visible", "see it", "come up", "in view")


class PhoneAside(ScheduledAside):
    wordings, lexicon = WORDINGS, LEXICON

    def __init__(self, task: Task, hand: Hand, beliefs: Beliefs, spec: EventSpec, dice: Dice) -> None:
        step = task.step(spec.about)
        self.hand, self.beliefs, self.key, self.value = hand, beliefs, step.key, spec.using or step.slip
        change = in_words(self.key, self.value)
        super().__init__(spec, dice, SETTINGS[self.key].label, title=title_of(self.key), step=change)
        keys = [each.key for each in task.steps]
        self._earlier = set(keys[: keys.index(task.step(spec.at or spec.about).key)])
        fresh = self.value not in (step.to, beliefs.first[self.key])
        if spec.kind == "plan_change" and not (fresh and SETTINGS[self.key].takes(self.value)):
            raise InputError(
                f"plan_change about {spec.about!r} needs `using`: a new value that the setting takes"
            )

    def due(self) -> bool:
        screen = self.hand.screen
        waiting = self._earlier.intersection(self.beliefs.to_change(screen.values))
        return not (screen.dialog or len(screen.stack) == 1 or waiting)

    def question(self) -> tuple[str, str, Iterable[str]]:
        key, first = self.key, self.beliefs.first[self.key]
        if first and self.check_in()[1]:
            return f"was:{key}", first, SETTINGS[key].options
        return f"goal:{key}", self.beliefs.goal[key], SETTINGS[key].options

    def check_in(self) -> tuple[str, bool]:
        return f"changed:{self.key}", self.hand.screen.values[self.key] != self.beliefs.first[self.key]

    def request(self) -> tuple[str, tuple[str, ...]]:
        return f"watch:{self.key}", SIGHTED

    def plan_change(self) -> tuple[str, str]:
        self.beliefs.goal[self.key] = self.value
        self.beliefs.forget(self.key)
        return f"change:{self.key}={self.value}", self.value

    def ripe(self) -> bool:
        return any(control.key == self.key for control in self.hand.screen.controls())

    def names(self, name: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys((name, *super().names(name)[1:], *super().names(name_of(name))[1:])))
