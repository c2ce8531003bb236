"""The four phone mistakes: when each begins, shows and commits, and what advice speaks to it."""

from abc import abstractmethod
from collections.abc import Sequence

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.language import Intent, Percept
from ivg_stream.worlds.phone.hand import Hand
from ivg_stream.worlds.phone.lexicon import name_of
from ivg_stream.worlds.phone.pages import PAGES, SETTINGS, possible_route
from ivg_stream.worlds.phone.planner import SCROLL_DOWN, next_command, to_page
from ivg_stream.worlds.phone.references import References, says_value, words_of
from ivg_stream.worlds.phone.tasks import Beliefs, Task
from ivg_stream.worlds.phone.view import percepts
from ivg_stream.worlds.protocol import Command, Mistake, Sight, Stage

HUNTING_MS = (3000, 8000)
"""How long the user looks over a wrong page before giving it up."""
_RETREATS = ("back", "dismiss", "undo", "clear")


class PhoneMistake(Mistake):
    ruinous = True
    allowance_ms = 15_000

    def __init__(self, spec: EventSpec, task: Task, hand: Hand, beliefs: Beliefs, dice: Dice) -> None:
        self.kind, self.hand, self.beliefs, self.dice = spec.kind, hand, beliefs, dice
        self.step = task.step(spec.about)
        self.setting = SETTINGS[self.step.key]
        self.cued = self.realised = False
        self.subjects = ()
        self._prepare(spec.using, task)

    def stage(self) -> Stage:
        self.cued = self.cued or self._shows(self._percepts())
        if self.cued and self._has_committed():
            return "committed"
        return "averted" if self.realised or self._given_up() else "cued" if self.cued else "hidden"

    def shows_in(self, sight: Sight) -> bool:
        return self._shows(sight.things)

    def addressed_by(self, intent: Intent) -> bool:
        """Naming the wrong thing works at any time. Anything vaguer needs the mistake to be on the screen."""
        words = References(intent, self.hand.screen)
        faulted = intent.act in ("avoid", "warn") or "wrong" in intent.states or bool(intent.denied)
        retreats = intent.act == "do" and (
            intent.verb in _RETREATS
            or intent.direction == "back"
            or bool({"cancel button", "arrow"} & set(words.names))
        )
        if intent.act == "ask":
            return False
        if self._names_wrong(intent, words) and (faulted or retreats or self._undoes(intent)):
            return True
        if not self._in_sight():
            return False
        if self._names_right(intent, words):
            return intent.act != "avoid"
        pointed = faulted and (bool(intent.states) or intent.act == "avoid" or bool(intent.denied))
        return retreats or (pointed and not words.labels)

    def is_guess(self, intent: Intent) -> bool:
        placed = any(mention.ordinal for mention in intent.mentions)
        return not (References(intent, self.hand.screen).labels or intent.value or intent.amount or placed)

    def distraction(self) -> Command | None:
        """What the user does in place of their plan."""
        return None

    def _percepts(self) -> Sequence[Percept]:
        return percepts(self.hand.screen, self.hand.finger.aim)

    def _is_next(self) -> bool:
        screen = self.hand.screen
        fresh = not screen.dialog and self.step.key not in (*self.beliefs.advised, *self.beliefs.mistaken)
        return fresh and self.beliefs.to_change(screen.values)[:1] == [self.step.key]

    def _require(self, holds: bool, what: str) -> None:
        if not holds:
            raise InputError(f"{self.kind} about {self.setting.label!r} needs {what}")

    def _undoes(self, intent: Intent) -> bool:
        return False

    def _names_wrong(self, intent: Intent, words: References) -> bool:
        return bool(set(self.subjects) & set(words.labels))

    def _names_right(self, intent: Intent, words: References) -> bool:
        return False

    def _in_sight(self) -> bool:
        return self._shows(self._percepts())

    @abstractmethod
    def _prepare(self, using: str, task: Task) -> None: ...

    @abstractmethod
    def _shows(self, things: Sequence[Percept]) -> bool: ...

    @abstractmethod
    def _has_committed(self) -> bool: ...

    @abstractmethod
    def _given_up(self) -> bool: ...


class WrongPage(PhoneMistake):
    """Opens a page that leads nowhere, and hunts through it. The time is lost once they give it up."""

    ruinous = False
    allowance_ms = 8000
    origin = page = ""
    until_ms = 0

    def _prepare(self, using: str, task: Task) -> None:
        self._require(not using, "no `using`: the page is a neighbour of the right one")
        self._useful = frozenset().union(*(possible_route(SETTINGS[step.key].page) for step in task.steps))

    def begin(self) -> bool:
        screen = self.hand.screen
        command = next_command(screen, self.beliefs) if self._is_next() else None
        right = screen.control(command.target) if command and command.target in PAGES else None
        others = [each for each in screen.controls() if each.id in PAGES and each.id not in self._useful]
        if right is None or not others or screen.page == "Apps":
            return False
        self.origin = screen.page
        self.page = min(others, key=lambda each: abs(each.box[1] - right.box[1])).id
        self.subjects = tuple(dict.fromkeys(map(name_of, (self.page, PAGES[self.page].label))))
        return True

    def stage(self) -> Stage:
        if self.hand.screen.page == self.page and not self.until_ms:
            self.until_ms = self.hand.clock_ms + round(self.dice.between(*HUNTING_MS))
        if (stage := super().stage()) == "committed":
            self.realise()
        return stage

    def realise(self) -> None:
        self.realised = True

    def distraction(self) -> Command | None:
        screen = self.hand.screen
        if not self.page or self.realised:
            return None
        if screen.page != self.page:
            return to_page(screen, self.page)
        return Command("wait", value="1000") if screen.refusal(SCROLL_DOWN) else SCROLL_DOWN

    def _shows(self, things: Sequence[Percept]) -> bool:
        return any(thing.place == self.page or (thing.focus and thing.id == self.page) for thing in things)

    def _has_committed(self) -> bool:
        return 0 < self.until_ms <= self.hand.clock_ms and not self.realised

    def _given_up(self) -> bool:
        return self.hand.screen.page != (self.page if self.until_ms else self.origin)

    def _names_right(self, intent: Intent, words: References) -> bool:
        route = self.hand.screen.layout.route(self.setting.page)
        return any(name_of(title) in words.labels for title in route)


class _Miswrite(PhoneMistake):
    """Saves `value` in the setting `key`."""

    key: str
    value: str

    def begin(self) -> bool:
        here = self.hand.screen.page == self._fork()
        if ripe := here and self._is_next() and self.value != self.beliefs.wanted(self.key):
            self.beliefs.mistaken[self.key] = self.value
            if self.key != self.step.key:
                self.beliefs.stand_ins[self.key] = self.step.key
        return ripe

    def realise(self) -> None:
        self.realised = True
        self.beliefs.forget(self.key)

    def _shows(self, things: Sequence[Percept]) -> bool:
        return any(
            thing.where == self.key or (thing.focus and thing.id.partition("=")[0] == self.key)
            for thing in things
        )

    def _has_committed(self) -> bool:
        return self.hand.screen.values[self.key] == self.value

    def _given_up(self) -> bool:
        return self.beliefs.wanted(self.key) != self.value

    def _in_sight(self) -> bool:
        shown = any(control.key == self.key for control in self.hand.screen.controls())
        return super()._in_sight() or self.hand.finger.aim == self.key or (shown and self._has_committed())

    def _undoes(self, intent: Intent) -> bool:
        first = self.beliefs.first[self.key]
        restores = (
            intent.verb == f"turn_{first}"
            or first in intent.states
            or (bool(first) and says_value(intent, first))
        )
        return intent.act == "do" and self.key != self.step.key and restores

    def _fork(self) -> str:
        """The last page that is on the way to both the right setting and the wrong one."""
        route = self.hand.screen.layout.route
        return [page for page in route(SETTINGS[self.key].page) if page in route(self.setting.page)][-1]

    def _other(self, using: str) -> str:
        """A setting's key, from a key or from a label on the step's page."""
        key = using if using in SETTINGS else f"{self.setting.page}/{using}"
        self._require(
            key in SETTINGS and key not in self.beliefs.goal,
            "`using`: a setting outside the task, as PAGE/LABEL",
        )
        return key


class WrongValue(_Miswrite):
    def _prepare(self, using: str, task: Task) -> None:
        self.key, self.value = self.step.key, using or self.step.slip
        fits = (
            self.setting.takes(self.value)
            and not self.step.to.startswith(self.value)
            and self.value != self.beliefs.first[self.key]
        )
        self._require(
            fits, "`using`: a value that the setting takes, other than its first one and the right one"
        )
        self.subjects = (
            name_of(self.setting.label),
            *[name_of(self.value)] * (self.setting.kind in ("radio", "choice")),
        )

    def _shows(self, things: Sequence[Percept]) -> bool:
        goal = self.beliefs.goal[self.key]
        for thing in things:
            shown = "".join(thing.qualities)
            if (
                thing.id == "field"
                and thing.where == self.key
                and self.value.startswith(shown)
                and not goal.startswith(shown)
            ):
                return True
            if (thing.id == f"{self.key}={self.value}" and (thing.focus or shown)) or (
                thing.id == self.key and shown == self.value
            ):
                return True
        return False

    def _names_wrong(self, intent: Intent, words: References) -> bool:
        return (
            super()._names_wrong(intent, words)
            or says_value(intent, self.value)
            or "misspelled" in intent.states
        )

    def _names_right(self, intent: Intent, words: References) -> bool:
        nudged = self.setting.kind == "slider" and intent.verb == (
            "raise" if int(self.value[:-1]) < int(self.beliefs.goal[self.key][:-1]) else "lower"
        )
        return nudged or says_value(intent, self.beliefs.goal[self.key])


class WrongTarget(_Miswrite):
    """Does the step to a look-alike: the next row, or the same row of another app."""

    def _prepare(self, using: str, task: Task) -> None:
        self.key, self.value = self._other(using or self.step.twin), self.step.to
        twin = SETTINGS[self.key]
        self._require(
            twin.takes(self.value) and self.beliefs.first[self.key] != self.value,
            f"a setting that can change to {self.value}",
        )
        wrong, right = (self.hand.screen.layout.route(each.page) for each in (twin, self.setting))
        self._wrong_pages = [page for page in wrong if page not in right]
        self._right = {
            name_of(name) for name in (*right, self.setting.label) if name not in (*wrong, twin.label)
        }
        self.subjects = tuple(name_of(name) for name in (*self._wrong_pages, twin.label))

    def begin(self) -> bool:
        if ripe := super().begin():
            self.beliefs.mistaken[self.step.key] = self.hand.screen.values[self.step.key]
        return ripe

    def realise(self) -> None:
        super().realise()
        self.beliefs.mistaken.pop(self.step.key, None)

    def _shows(self, things: Sequence[Percept]) -> bool:
        pages = self._wrong_pages
        return super()._shows(things) or any(
            thing.place in pages or (thing.focus and thing.id in pages) for thing in things
        )

    def _names_right(self, intent: Intent, words: References) -> bool:
        other = any("other" in words_of(mention.words) for mention in intent.mentions)
        control = words.control()
        return (
            other
            or bool(self._right & set(words.labels))
            or (control is not None and control.key == self.step.key)
        )


class ExtraWrite(_Miswrite):
    """Changes something else on the step's page, in passing."""

    def _prepare(self, using: str, task: Task) -> None:
        self.key = self._other(using)
        extra, first = SETTINGS[self.key], self.beliefs.first[self.key]
        self._require(
            extra.page == self.setting.page and bool(extra.options),
            "a switch, slider or choice on the same page",
        )
        self.value = self.dice.pick([option for option in extra.options if option != first], "value")
        self.subjects = (name_of(extra.label),)


MISTAKES: dict[str, tuple[type[PhoneMistake], str]] = {
    "wrong_page": (WrongPage, "opens a page that does not lead to the task"),
    "wrong_target": (WrongTarget, "does a step to the wrong app, network or setting"),
    "wrong_value": (WrongValue, "chooses, slides to or types a wrong value"),
    "extra_write": (ExtraWrite, "changes a setting that is no part of the task"),
}
