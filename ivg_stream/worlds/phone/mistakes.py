"""The four phone mistakes."""

from abc import abstractmethod
from collections.abc import Sequence

from ivg_stream.common.chance import Dice
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.language import Claim, Percept
from ivg_stream.worlds.meanings import NAMED, WRONG_PLACE, WRONG_THING, Signs, each_of
from ivg_stream.worlds.mistakes import DeclaredMistake
from ivg_stream.worlds.phone.hand import Hand
from ivg_stream.worlds.phone.lexicon import name_of
from ivg_stream.worlds.phone.pages import PAGES, SETTINGS, possible_route
from ivg_stream.worlds.phone.planner import SCROLL_DOWN, next_command, to_page
from ivg_stream.worlds.phone.tasks import Beliefs, Task
from ivg_stream.worlds.phone.view import percepts
from ivg_stream.worlds.protocol import Command, Sight, World

HUNTING_MS = (3000, 8000)
"""How long the user looks over a wrong page before giving it up."""


class PhoneMistake(DeclaredMistake):
    def __init__(
        self, world: World, spec: EventSpec, task: Task, hand: Hand, beliefs: Beliefs, dice: Dice
    ) -> None:
        self.hand, self.beliefs, self.dice, self.step = hand, beliefs, dice, task.step(spec.about)
        self.setting = SETTINGS[self.step.key]
        super().__init__(world, spec.kind, self.setting.label)
        self.subjects = ()
        self._prepare(spec.using, task)

    def has_surfaced(self) -> bool:
        return self._shows(percepts(self.hand.screen, self.hand.finger.aim))

    def shows_in(self, sight: Sight) -> bool:
        return self._shows(sight.things)

    def signs(self) -> Signs:
        """Naming the wrong thing works at any time. Anything vaguer needs the mistake to be on the screen."""
        signs = self._signs()
        if not self._in_sight():
            return signs._replace(symptoms=[claim for claim in signs.symptoms if claim.thing])
        return signs._replace(right=[*signs.right, Command("back")])

    def _is_next(self) -> bool:
        screen = self.hand.screen
        fresh = not screen.dialog and self.step.key not in (*self.beliefs.advised, *self.beliefs.mistaken)
        return fresh and self.beliefs.to_change(screen.values)[:1] == [self.step.key]

    def _in_sight(self) -> bool:
        return self.has_surfaced()

    def _the_step(self) -> Command:
        return Command("set", self.step.key, value=self.beliefs.goal[self.step.key])

    @abstractmethod
    def _prepare(self, using: str, task: Task) -> None: ...

    @abstractmethod
    def _shows(self, things: Sequence[Percept]) -> bool: ...

    @abstractmethod
    def _signs(self) -> Signs: ...


class WrongPage(PhoneMistake):
    """Opens a page that leads nowhere, and hunts through it. The time is lost once they give it up."""

    ruinous = False
    allowance_ms = 8000
    origin = page = ""
    until_ms = 0

    def _prepare(self, using: str, task: Task) -> None:
        self.require(not using, "no `using`: the page is a neighbour of the right one")
        self._useful = frozenset().union(*(possible_route(SETTINGS[step.key].page) for step in task.steps))

    def take_hold(self) -> bool:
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

    def errand(self) -> Command | None:
        screen = self.hand.screen
        if screen.page != self.page:
            return to_page(screen, self.page)
        return Command("wait", value="1000") if screen.refusal(SCROLL_DOWN) else SCROLL_DOWN

    def _shows(self, things: Sequence[Percept]) -> bool:
        return any(thing.place == self.page or (thing.focus and thing.id == self.page) for thing in things)

    def has_committed(self) -> bool:
        if self.hand.screen.page == self.page and not self.until_ms:
            self.until_ms = self.hand.clock_ms + round(self.dice.between(*HUNTING_MS))
        return 0 < self.until_ms <= self.hand.clock_ms and not self.realised

    def is_over(self) -> bool:
        return self.realised or self.hand.screen.page != (self.page if self.until_ms else self.origin)

    def _signs(self) -> Signs:
        route = self.hand.screen.layout.route(self.setting.page)
        due = [self._the_step(), *(Command("open", page) for page in route)]
        symptoms = each_of([self.page], "wrong") + each_of([""], WRONG_PLACE, WRONG_THING)
        symptoms += each_of([self.step.key, *route], "missing", *(f"at {page}" for page in route))
        return Signs([Command("open", self.page)], due=due, symptoms=symptoms)


class _Miswrite(PhoneMistake):
    """Saves `value` in the setting `key`."""

    key: str
    value: str

    def take_hold(self) -> bool:
        here = self.hand.screen.page == self._fork()
        if ripe := here and self._is_next() and self.value != self.beliefs.wanted(self.key):
            self.beliefs.mistaken[self.key] = self.value
            if self.key != self.step.key:
                self.beliefs.stand_ins[self.key] = self.step.key
        return ripe

    def let_go(self) -> None:
        self.beliefs.forget(self.key)

    def _shows(self, things: Sequence[Percept]) -> bool:
        return any(
            thing.where == self.key or (thing.focus and thing.id.partition("=")[0] == self.key)
            for thing in things
        )

    def has_committed(self) -> bool:
        return self.hand.screen.values[self.key] == self.value

    def is_over(self) -> bool:
        return self.realised or self.beliefs.wanted(self.key) != self.value

    def _in_sight(self) -> bool:
        shown = any(control.key == self.key for control in self.hand.screen.controls())
        return super()._in_sight() or self.hand.finger.aim == self.key or (shown and self.has_committed())

    def _signs(self) -> Signs:
        key, first = self.key, self.beliefs.first[self.key]
        wrong = [Command("set", key, value=self.value), Command("save")]
        right = [Command("set", key, value=first)] if first and key != self.step.key else []
        return Signs(wrong, right, symptoms=each_of([key], "wrong") + each_of([""], WRONG_THING))

    def _fork(self) -> str:
        """The last page that is on the way to both the right setting and the wrong one."""
        route = self.hand.screen.layout.route
        return [page for page in route(SETTINGS[self.key].page) if page in route(self.setting.page)][-1]

    def _other(self, using: str) -> str:
        """A setting's key, from a key or from a label on the step's page."""
        key = using if using in SETTINGS else f"{self.setting.page}/{using}"
        self.require(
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
        self.require(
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

    def _signs(self) -> Signs:
        signs, key, goal = super()._signs(), self.key, self.beliefs.goal[self.key]
        slider = self.setting.kind == "slider"
        nudge = (
            [Command("raise" if int(self.value[:-1]) < int(goal[:-1]) else "lower", key)] if slider else []
        )
        symptoms = [*signs.symptoms, *each_of([key, ""], "misspelled"), Claim(key, f"is {self.value}")]
        symptoms += each_of([key] * self._in_sight(), "not set", "missing")
        return Signs(signs.wrong, nudge, [self._the_step()], symptoms)


class WrongTarget(_Miswrite):
    """Does the step to a look-alike: the next row, or the same row of another app."""

    def _prepare(self, using: str, task: Task) -> None:
        self.key, self.value = self._other(using or self.step.twin), self.step.to
        twin = SETTINGS[self.key]
        self.require(
            twin.takes(self.value) and self.beliefs.first[self.key] != self.value,
            f"a setting that can change to {self.value}",
        )
        wrong, right = (self.hand.screen.layout.route(each.page) for each in (twin, self.setting))
        self._wrong_pages = [page for page in wrong if page not in right]
        self._right_pages = [page for page in right if page not in wrong]
        self.subjects = tuple(name_of(name) for name in (*self._wrong_pages, twin.label))

    def take_hold(self) -> bool:
        if ripe := super().take_hold():
            self.beliefs.mistaken[self.step.key] = self.hand.screen.values[self.step.key]
        return ripe

    def let_go(self) -> None:
        super().let_go()
        self.beliefs.mistaken.pop(self.step.key, None)

    def _shows(self, things: Sequence[Percept]) -> bool:
        pages = self._wrong_pages
        return super()._shows(things) or any(
            thing.place in pages or (thing.focus and thing.id in pages) for thing in things
        )

    def _signs(self) -> Signs:
        signs, pages = super()._signs(), self._wrong_pages
        wrong = [*signs.wrong, *(Command("open", page) for page in pages)]
        due = [self._the_step(), *(Command("open", page) for page in self._right_pages)]
        symptoms = [*signs.symptoms, *each_of(pages, "wrong"), Claim("", WRONG_PLACE)]
        return Signs(wrong, signs.right, due, [*symptoms, *each_of([self.step.key], "missing", NAMED)])


class ExtraWrite(_Miswrite):
    """Changes something else on the step's page, in passing."""

    def _prepare(self, using: str, task: Task) -> None:
        self.key = self._other(using)
        extra, first = SETTINGS[self.key], self.beliefs.first[self.key]
        self.require(
            extra.page == self.setting.page and bool(extra.options),
            "a switch, slider or choice on the same page",
        )
        self.value = self.dice.pick([option for option in extra.options if option != first], "value")
        self.subjects = (name_of(extra.label),)

    def _signs(self) -> Signs:
        return super()._signs()._replace(due=[self._the_step()] * (not self.committed))


MISTAKES: dict[str, tuple[type[PhoneMistake], str]] = {
    "wrong_page": (WrongPage, "opens a page that does not lead to the task"),
    "wrong_target": (WrongTarget, "does a step to the wrong app, network or setting"),
    "wrong_value": (WrongValue, "chooses, slides to or types a wrong value"),
    "extra_write": (ExtraWrite, "changes a setting that is no part of the task"),
}
