"""What advice means to the user, when it speaks to no scheduled mistake."""

from ivg_stream.worlds.language import Intent
from ivg_stream.worlds.phone import planner
from ivg_stream.worlds.phone.lexicon import name_of
from ivg_stream.worlds.phone.pages import SETTINGS
from ivg_stream.worlds.phone.planner import CANCEL, rehearse
from ivg_stream.worlds.phone.references import References
from ivg_stream.worlds.phone.screen import Screen
from ivg_stream.worlds.phone.tasks import Beliefs, flipped
from ivg_stream.worlds.phone.trial import Balk, Trial
from ivg_stream.worlds.protocol import Reading


class Advice:
    def __init__(self, intent: Intent, screen: Screen, beliefs: Beliefs) -> None:
        self.intent, self.screen, self.beliefs = intent, screen, beliefs
        self.pending = beliefs.to_change(screen.values)
        self.words = References(intent, screen, self.pending)
        self.adopts: dict[str, str] = {}
        """The values that the user comes to want by following it."""

    def reading(self, has_plan: bool) -> Reading:
        if self.intent.act == "inform":
            return Reading("underway")
        if self.intent.act != "do":
            return self._objection(has_plan)
        trial = Trial(self.words, self.beliefs)
        try:
            trial.run()
        except Balk as balk:
            return Reading("early") if self.intent.condition and has_plan else balk.reading
        before, after, commands = self.screen, trial.screen, tuple(trial.commands)
        self.adopts = {key: value for key, value in after.values.items() if value != before.values[key]}
        if after.dialog and after.draft not in ("", before.draft, after.values[after.dialog]):
            self.adopts[after.dialog] = after.draft
        if not commands:
            return Reading("done", say="It's like that already." * (not has_plan))
        if not has_plan:
            return Reading("helpful", commands)
        planned, _ = rehearse(before, lambda screen: planner.next_command(screen, self.beliefs))
        if planned[: len(commands)] == commands or commands[-1].verb == "wait":
            return Reading("underway", commands)
        agrees = all(self.beliefs.wanted(key) == value for key, value in self.adopts.items())
        on_the_way = commands[-1].target and commands[-1] in planned and commands[-1] != CANCEL
        return Reading("early" if agrees and (self.adopts or on_the_way) else "unplanned", commands)

    def _objection(self, has_plan: bool) -> Reading:
        intent, words, screen = self.intent, self.words, self.screen
        if intent.act == "warn":
            if mistaken := [
                key for key in self.beliefs.advised if name_of(SETTINGS[key].label) in words.labels
            ]:
                self.adopts = {key: self.beliefs.goal.get(key, self.beliefs.first[key]) for key in mistaken}
                return Reading("helpful")
            return Reading("groundless" if intent.mentions or intent.states else "vague")
        if not intent.mentions and not intent.verb and intent.states:  # `not yet`, as an answer
            return Reading("underway")
        if screen.dialog and not words.labels and intent.verb in ("", "agree") and not intent.states:
            return Reading("unplanned" if has_plan else "helpful", (CANCEL,))
        setting = words.setting()
        if (
            setting
            and setting.key in self.pending
            and not (intent.condition or intent.states or intent.amount)
        ):
            wanted = self.beliefs.wanted(setting.key)
            if words.option_of(setting) in ("", wanted) and intent.verb != f"turn_{flipped(wanted)}":
                self.adopts = {setting.key: screen.values[setting.key]}
                return Reading("unplanned")
        return Reading("groundless" if has_plan else "underway")
