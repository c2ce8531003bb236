"""A task in which the user goes their own way, leaves something undone, and must be stopped before the exit."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.home.house import Routine
from ivg_stream.worlds.home.script import at_issue, spoken
from ivg_stream.worlds.home.task_world import TaskWorld
from ivg_stream.worlds.home.world import only_looks
from ivg_stream.worlds.language import Intent
from ivg_stream.worlds.protocol import Aside, Command, Happening, Mistake, Reading, Remark, Sight, Stage

ALLOWANCE_MS = 20_000
_TROUBLE = frozenset(("running", "open", "missing", "wrong", "dirty"))


class Oversight(Mistake):
    """It shows from the user's last words, and commits with the last step of their exit."""

    ruinous = True

    def __init__(self, world: "PreventionWorld") -> None:
        self._world = world
        self.kind = "skipped_step" if world.plot.forgets else "wrong_object"
        self.things = set(map(at_issue, world.plot.solution))
        self.subjects = tuple(sorted({world.house.scene[id].name for id in self.things}))

    def begin(self) -> bool:
        return self._world.leaving

    def stage(self) -> Stage:
        return "committed" if self._world.failure else "averted" if self._world.warned else "cued"

    def addressed_by(self, intent: Intent) -> bool:
        blamed = self._world.blamed(intent)
        return bool(blamed) and blamed <= self.things

    def realise(self) -> None:
        self._world.put_right()

    def shows_in(self, sight: Sight) -> bool:
        marks = self.things | {step.target for step in self._world.plot.exit} | {self._world.house.body.held}
        return any(thing.id in marks for thing in sight.things)


class LastWords(Aside):
    def __init__(self, world: "PreventionWorld") -> None:
        self._world = world

    def raise_if_due(self) -> Remark | None:
        return Remark("task", self._world.plot.last_words, "leaving") if self._world.leaving else None


class PreventionWorld(TaskWorld):
    def __init__(self, case: Case, dice: Dice, clean: bool) -> None:
        self.leaving = self.warned = False
        super().__init__(case, dice, clean)
        self.allowance_ms = ALLOWANCE_MS
        if not clean:
            self.mistakes = (Oversight(self),)
            self.asides = (*self.asides, LastWords(self))

    def ask(self) -> None:
        super().ask()
        self.own = Routine(self.house, self.plot.routine)

    def put_right(self) -> None:
        if not self.warned and not self.failure:
            self.warned = True
            self.own = Routine(self.house, self.plot.solution)

    def after(self, deed: Command | None, ms: int) -> Sequence[Happening]:
        happenings = list(super().after(deed, ms))
        if self.asked_ms is None or self.warned or not self.own.finished:
            return happenings
        if self.leaving:
            return happenings + self.fail("not warned in time", "")
        self.leaving, self.own = True, Routine(self.house, self.plot.exit)
        if self.clean:
            self.put_right()
        return happenings

    def judge(self, deed: Command) -> list[Happening]:
        return []

    def goals(self) -> Mapping[str, bool]:
        return {goal: met and self.warned for goal, met in super().goals().items()}

    def blamed(self, intent: Intent) -> set[str]:
        """Those of the things in question that a clause finds fault with."""
        if intent.act not in ("do", "warn", "inform") or intent.alternative:
            return set()
        if intent.act == "inform" and not (_TROUBLE & set(intent.states) or intent.denied):
            return set()
        if intent.act == "inform" and _TROUBLE & set(intent.denied):
            return set()
        suspects, referents = set(map(at_issue, self.usual())), self.referents()
        blamed: set[str] = set()
        for mention in (each for each in intent.mentions if each.name not in self.house.rooms):
            found = referents.all(replace(mention, relation=""), lambda thing: thing.id in suspects)
            if (
                len(found) == 1
                and not (mention.relation and blamed)
                and not (mention.pronoun and not mention.name)
            ):
                blamed |= {found[0].id} & suspects
        return blamed - {self.house.body.held}

    def take_in(self, intent: Intent) -> Reading:
        if self.warned or intent.act == "avoid":
            return Reading("underway")
        if blamed := self.blamed(intent):
            if not self.leaving:
                return Reading("early", say="I haven't finished yet.")
            return Reading("helpful", say=f"No, I was right about the {spoken(min(blamed))}. I have to go.")
        if intent.act == "do" and not isinstance(steps := self.understand(intent), Reading):
            return self.carry_out(steps) if only_looks(steps) and self.leaving else Reading("early")
        if intent.act == "inform" or not self.leaving:
            return Reading("underway")
        return Reading("vague", say="What exactly have I got wrong?")

    def accept(self, intent: Intent) -> None:
        if self.leaving and not self.warned and self.blamed(intent):
            self.fail("false alarm", "")
