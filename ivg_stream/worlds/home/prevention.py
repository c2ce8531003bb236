"""A task in which the user goes their own way, leaves something undone, and must be stopped before the exit."""

from collections.abc import Mapping, Sequence

from ivg_stream.common.chance import Dice
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.home.house import House, Routine
from ivg_stream.worlds.home.mistakes import left_undone
from ivg_stream.worlds.home.script import at_issue, spoken
from ivg_stream.worlds.home.task_world import TaskWorld
from ivg_stream.worlds.home.world import only_looks
from ivg_stream.worlds.language import Intent
from ivg_stream.worlds.meanings import Signs, corrects
from ivg_stream.worlds.mistakes import DeclaredMistake
from ivg_stream.worlds.protocol import Aside, Command, Happening, Reading, Remark, Sight, grounded

ALLOWANCE_MS = 20_000


def _signs(house: House, step: Command) -> Signs:
    """On the way out, being sent back to look at a thing is warning enough."""
    signs = left_undone(house, step)
    return signs._replace(right=[Command(verb, at_issue(step)) for verb in ("look_at", "read", "walk")])


class Oversight(DeclaredMistake):
    """It shows from the user's last words, and commits with the last step of their exit."""

    world: "PreventionWorld"

    def __init__(self, world: "PreventionWorld") -> None:
        super().__init__(world, "skipped_step" if world.plot.forgets else "wrong_object", "")
        self.things = set(map(at_issue, world.plot.solution))
        self.subjects = tuple(sorted({world.house.scene[id].name for id in self.things}))

    def take_hold(self) -> bool:
        self.cued = self.world.leaving  # The cue is heard, not seen.
        return self.cued

    def let_go(self) -> None:
        self.world.put_right()

    def has_surfaced(self) -> bool:
        return True

    def has_committed(self) -> bool:
        return bool(self.world.failure)

    def signs(self) -> Signs:
        each = [_signs(self.world.house, step) for step in self.world.plot.solution]
        return Signs(*([sign for signs in part for sign in signs] for part in zip(*each, strict=True)))

    def shows_in(self, sight: Sight) -> bool:
        marks = self.things | {step.target for step in self.world.plot.exit} | {self.world.house.body.held}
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

    def in_mind(self) -> set[str]:
        return set(map(at_issue, self.usual()))

    def blamed(self, intent: Intent) -> set[str]:
        """Those of the things in question that a clause finds fault with."""
        # Another draw may have things that this one lacks.
        steps = [
            step
            for step in self.usual()
            if all(id in self.house.scene for id in (step.target, step.to) if id)
        ]
        blamed = {at_issue(step) for step in steps if corrects(intent, _signs(self.house, step))}
        return blamed - {self.house.body.held}

    def weigh(self, intent: Intent) -> Reading:
        if self.warned or intent.act == "avoid":
            return Reading("underway")
        if blamed := self.blamed(intent):
            if not self.leaving:
                return Reading("early", say="I haven't finished yet.")
            return Reading("helpful", say=f"No, I was right about the {spoken(min(blamed))}. I have to go.")
        if intent.act == "do" and intent.actions:
            return (
                self.carry_out(intent.actions)
                if only_looks(intent.actions) and self.leaving
                else Reading("early")
            )
        if intent.act == "inform" or not self.leaving:
            return Reading("underway")
        return Reading("vague", say="What exactly have I got wrong?")

    def accept(self, intent: Intent) -> None:
        if self.leaving and not self.warned and self.blamed(grounded(self, intent)):
            self.fail("false alarm", "")
