"""One episode's phone, behind the World protocol."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import listed
from ivg_stream.streams.messages import Briefing
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.language import Condition, Intent, Percept, Situation
from ivg_stream.worlds.phone.advice import effect
from ivg_stream.worlds.phone.asides import PhoneAside
from ivg_stream.worlds.phone.grounding import ground
from ivg_stream.worlds.phone.hand import Hand
from ivg_stream.worlds.phone.lexicon import LABELS, LEXICON, name_of
from ivg_stream.worlds.phone.mistakes import MISTAKES, PhoneMistake
from ivg_stream.worlds.phone.pages import SETTINGS, layout_named
from ivg_stream.worlds.phone.planner import SCROLL_DOWN, SCROLL_UP, next_command
from ivg_stream.worlds.phone.references import References
from ivg_stream.worlds.phone.screen import KEYS, Screen
from ivg_stream.worlds.phone.tasks import Beliefs, in_words, task_named, title_of
from ivg_stream.worlds.phone.view import PhoneMoment, PhoneView, percepts
from ivg_stream.worlds.protocol import Command, Ending, Happening, Reading, View, World, grounded
from ivg_stream.worlds.schedules import build_events

FLAGS = {kind: f"the user {meaning}" for kind, (_, meaning) in MISTAKES.items()}
RULES = (
    "You see the phone's screen, and the user's finger over it.",
    "Every other setting must end as it began. One that was changed in error can be changed back.",
    "A value in a dialog is not saved until the user confirms it, nor a slider's until they let go.",
    "The task ends when the user locks the phone.",
)
UNTOUCHED = "every other setting is as it was"


class PhoneWorld(World):
    lexicon = LEXICON
    mistakes: list[PhoneMistake]

    def __init__(self, case: Case, dice: Dice, clean: bool) -> None:
        if case.settings:
            raise InputError("a case on the phone takes no `settings`")
        task = task_named(case.task)
        layout = layout_named(case.layout or f"phone-{dice.integer('layout') % 100}")
        self.beliefs = Beliefs(task, task.first_values(layout))
        self.hand = Hand(Screen(layout, self.beliefs.first), dice.fork("hand"))
        steps = "; ".join(
            f"{number}. {in_words(step.key, step.to)}" for number, step in enumerate(task.steps, 1)
        )
        self.briefing = Briefing(
            f"Help a person {task.aim}, in their phone's Settings: {steps}.", RULES, flags=FLAGS
        )
        self.mistakes, self.asides, self.allowance_ms = build_events(
            () if clean else case.events, dice, MISTAKES,
            lambda spec, dice: MISTAKES[spec.kind][0](self, spec, task, self.hand, self.beliefs, dice),
            partial(PhoneAside, task, self.hand, self.beliefs),
        )  # fmt: skip

    @property
    def doing(self) -> Command | None:
        return self.hand.doing

    def start(self, command: Command, pace: float) -> str | None:
        return self.hand.start(command, pace)

    def interrupt(self) -> None:
        self.hand.interrupt()

    def advance(self, ms: int) -> Sequence[Happening]:
        before = self.hand.screen.values
        self.hand.advance(ms)
        after = self.hand.screen.values
        changed = () if after is before else [key for key in after if after[key] != before[key]]
        return [Happening(f"{title_of(key)} is now {after[key] or 'empty'}") for key in changed]

    def goals(self) -> Mapping[str, bool]:
        values, goal = self.hand.screen.values, self.beliefs.goal
        untouched = all(values[key] == first for key, first in self.beliefs.first.items() if key not in goal)
        return {f"{title_of(key)} is {value}": values[key] == value for key, value in goal.items()} | {
            UNTOUCHED: untouched
        }

    def ending(self) -> Ending | None:
        if not self.hand.screen.locked:
            return None
        *steps, untouched = self.goals().values()
        return Ending(
            all(steps) and untouched,
            "step not done" if not all(steps) else "won" if untouched else "other setting changed",
        )

    def view(self) -> View:
        hand = self.hand
        minute = hand.screen.layout.minute + hand.clock_ms // 60_000
        gesture = hand.doing.verb if hand.doing and hand.finger.down else ""
        return PhoneView(PhoneMoment(hand.screen, hand.finger, gesture, minute))

    def plan(self) -> Command | None:
        distraction = next(filter(None, (mistake.distraction() for mistake in self.mistakes)), None)
        return distraction or next_command(self.hand.screen, self.beliefs)

    def surroundings(self) -> Sequence[Percept]:
        return percepts(self.hand.screen, self.hand.finger.aim)

    def ground(self, intent: Intent, situation: Situation) -> Intent:
        return ground(intent, self.hand.screen, self.beliefs, self.hand.finger.aim)

    def interpret(self, intent: Intent) -> Reading:
        return effect(grounded(self, intent), self.hand.screen, self.beliefs, self.plan() is not None)[0]

    def accept(self, intent: Intent) -> None:
        _, adopts = effect(grounded(self, intent), self.hand.screen, self.beliefs, self.plan() is not None)
        self.beliefs.advised |= adopts

    def holds(self, condition: Condition) -> bool | None:
        screen = self.hand.screen
        if {"dialog", "keyboard"}.intersection(condition.objects):
            return screen.typing if "keyboard" in condition.objects else bool(screen.dialog)
        shown = {name_of(label) for label in (screen.page, *(control.label for control in screen.controls()))}
        labels = LABELS.intersection(condition.objects)
        return labels <= shown if labels else None

    def answer(self, question: Intent, words: str) -> str:
        screen = self.hand.screen
        references = References(question, screen)
        if references.labels:
            control = references.control()
            if control and control.key and control.kind != "radio":
                return f"{control.label} is {control.value or 'not set'}."
            if control or name_of(screen.page) in references.labels:
                return "Yes, I can see it."
            return "I don't see that here."
        if re.search(r"\b(see|options|listed|showing|read)\b", words.lower()):
            labels = listed(control.label for control in references.live if control.label)
            return f"I can see {labels or 'nothing to tap'}."
        if re.search(r"\b(where|page|screen|menu)\b", words.lower()):
            return f"I'm on {screen.page.removeprefix('app:')}."
        return ""

    def options(self, thing: str | None) -> Sequence[Command]:
        screen = self.hand.screen
        if thing is None:
            commands = [
                SCROLL_DOWN,
                SCROLL_UP,
                *(Command("press", value=key) for key in KEYS),
                Command("wait"),
            ]
        elif thing.startswith("key:"):
            commands = [Command("press", value=thing.removeprefix("key:"))]
        elif thing in ("field", "keyboard"):
            # A list cannot offer every text: it has the task's, and the one that was there.
            texts = (self.beliefs.goal.get(screen.dialog), self.beliefs.first.get(screen.dialog))
            commands = [*(Command("type", value=text) for text in texts if text), Command("clear")]
        elif thing in SETTINGS and SETTINGS[thing].kind == "slider":
            commands = [Command("swipe", thing, value=level) for level in SETTINGS[thing].options]
        else:
            commands = [Command("tap", thing), Command("long_press", thing)]
        return [command for command in commands if screen.refusal(command) is None]

    def describe(self, command: Command) -> str:
        control = self.hand.screen.control(command.target)
        label = (control.label or f"the {control.kind}") if control else command.target
        match command.verb:
            case "swipe" if label:
                return f"drag {label} to {command.value}"
            case "swipe":
                return "scroll down" if command == SCROLL_DOWN else "scroll up"
            case "type":
                return f'type "{command.value}"'
            case "press" if command.value == "power":
                return "lock the phone"
            case "clear":
                return "clear the field"
            case "wait":
                return "wait"
        return f"{command.verb.replace('_', ' ')} {label or command.value}"
