"""A chore: the user knows the steps, slips up on schedule, and weighs advice against their plan."""

from collections.abc import Mapping, Sequence
from functools import partial

from ivg_stream.common.chance import Dice
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.home.apartments import layout_of
from ivg_stream.worlds.home.asides import HomeAside
from ivg_stream.worlds.home.briefings import chore_briefing
from ivg_stream.worlds.home.chores import Chore
from ivg_stream.worlds.home.house import House, Routine
from ivg_stream.worlds.home.mistakes import MISTAKES, HomeMistake
from ivg_stream.worlds.home.script import aspect, in_words, lasting, result_of, spoken
from ivg_stream.worlds.home.world import HomeWorld, only_looks
from ivg_stream.worlds.language import Intent
from ivg_stream.worlds.meanings import AMISS, MENTIONED
from ivg_stream.worlds.protocol import Command, Ending, Happening, Reading, doubted
from ivg_stream.worlds.schedules import build_events


class ChoreWorld(HomeWorld):
    mistakes: list[HomeMistake]

    def __init__(self, chore: Chore, case: Case, dice: Dice, clean: bool) -> None:
        super().__init__(House(layout_of(case), chore.props, dice))
        self.house.check(chore.commands)
        self.routine = Routine(self.house, chore.commands)
        self.briefing = chore_briefing(chore.title, [self._located(step) for step in chore.commands])
        self.mistakes, self.asides, self.allowance_ms = build_events(
            () if clean else case.events, dice, MISTAKES,
            lambda spec, _: MISTAKES[spec.kind](self, spec, self.routine), partial(HomeAside, self.routine),
        )  # fmt: skip
        self._reached: set[int] = set()
        """The steps whose result has held, each after the earlier steps on the same thing."""
        self._note_results()

    def plan(self) -> Command:
        house, routine = self.house, self.routine
        if errand := next(filter(None, (mistake.distraction() for mistake in self.mistakes)), None):
            return errand
        routine.repairs = [step for step in routine.repairs if not house.achieved(step)]
        steps = routine.repairs or routine.steps[routine.index :]
        needed = steps and (house.body.held == steps[0].target or steps[0].verb == "cut")
        if house.body.held and not needed:
            return house.put_away()[0]
        command = house.commands(routine.repairs[0])[0] if routine.repairs else routine.command()
        if command and command.verb.startswith("put") and house.body.refusal(command):
            # Something that does not belong has taken the last free place.
            wanted = {step.target for step in routine.steps if step.to == command.to}
            strays = [thing.id for thing in house.scene.contents(command.to) if thing.id not in wanted]
            routine.repairs += house.put_away(strays[-1]) if strays else []
        return command or Command("wait", value="500")

    def after(self, deed: Command | None, ms: int) -> Sequence[Happening]:
        routine = self.routine
        errands = [each.detour for each in self.mistakes if each.begun and not each.realised]
        if deed:
            for each in (*errands, routine):
                each.note(deed)
            self._note_results()
        if routine.finished and self.doing is None and not routine.repairs:
            # A last look round shows what has been undone since, but not what they wrongly think is done.
            believed = self._believed()
            final = [
                step for step in lasting(tuple(routine.steps)) if result_of(step) and step not in believed
            ]
            routine.repairs = [step for step in final if not self.house.achieved(step)]
        return ()

    def goals(self) -> Mapping[str, bool]:
        house, steps = self.house, tuple(self.routine.steps)
        final = lasting(steps)
        goals = {str(result_of(step) or in_words(step)): house.achieved(step) for step in final}
        # The end state cannot show a step that a later one undoes, such as turning a printer off and on again.
        for index, step in enumerate(steps):
            if step not in final or step in steps[index + 1 :]:
                goals[f"step {index + 1} is done ({in_words(step)})"] = index in self._reached
        pours = [deed for deed in house.deeds if deed.verb == "pour"]
        if pours or any(step.verb == "pour" for step in steps):
            goals["nothing is poured twice, or where it should not be"] = all(
                pours.count(deed) <= steps.count(deed) for deed in pours
            )
        return goals

    def ending(self) -> Ending | None:
        if self.failure:
            return Ending(False, self.failure)
        busy = self.doing or self.house.body.held or self.routine.repairs
        if busy or not self.routine.finished:
            return None
        if any(each.begun and not each.realised and not each.detour.finished for each in self.mistakes):
            return None
        return Ending(True, "won") if all(self.goals().values()) else Ending(False, "left wrong")

    def usual(self) -> Sequence[Command]:
        """Of the steps with one thing, they have in mind the next, or else the last."""
        steps, done = self.routine.steps, self.routine.done
        pending = [step for index, step in enumerate(steps) if index not in done or step in self._believed()]
        return list({step.target: step for step in (*steps, *reversed(pending))}.values())

    def in_mind(self) -> set[str]:
        return {id for step in self.routine.steps for id in (step.target, step.to)}

    def weigh(self, intent: Intent) -> Reading:
        routine = self.routine
        pending = [step for index, step in enumerate(routine.steps) if index not in routine.done]
        if intent.act == "warn":
            faults = [
                each
                for each in intent.claims
                if each.thing and each.state not in (AMISS, MENTIONED, *intent.hints)
            ]
            if not faults:
                return Reading("vague")
            timely = any(
                each.thing == step.target and each.state != "wrong" for each in faults for step in pending[:1]
            )
            return Reading("underway" if timely else "groundless")
        if intent.act == "avoid":
            at_hand = (self.house.body.held, *(step.target for step in pending[:1]))
            return Reading(
                "groundless" if any(each.target in at_hand for each in intent.actions) else "underway"
            )
        if intent.act != "do":
            return Reading("underway")
        if doubt := doubted(intent):
            return doubt
        step = intent.actions[0]
        for index, planned in sorted(enumerate(routine.steps), key=lambda pair: pair[0] in routine.done):
            fetching = step.verb in ("grab", "walk", "open") and step.target in (planned.target, planned.to)
            if step == planned or fetching:
                if index not in routine.done:
                    return Reading("underway" if planned in pending[:2] else "early")
                if planned in self._believed():
                    return Reading("underway")
                if self.house.achieved(planned):
                    return Reading("done")
        on_the_way = step.target in self.house.rooms or any(
            door.id == step.target for door in self.house.scene.site.layout.doors
        )
        if step.verb in ("wait", "turn", "forward") or (step.verb == "walk" and on_the_way):
            return Reading("underway")
        reading = self.carry_out(intent.actions)
        unplanned = reading.fit == "helpful" and not only_looks(intent.actions)
        return Reading("unplanned", reading.commands) if unplanned else reading

    def _note_results(self) -> None:
        waiting = set()
        for index, step in enumerate(self.routine.steps):
            if aspect(step) not in waiting and self.house.achieved(step):
                self._reached.add(index)
            elif index not in self._reached:
                waiting.add(aspect(step))

    def _believed(self) -> set[Command]:
        """The steps that the user wrongly thinks they are doing, or have done."""
        return {each.step for each in self.mistakes if each.begun and each.displaces and not each.realised}

    def _located(self, step: Command) -> str:
        scene = self.house.scene
        start = f"the {spoken(step.target)} is in the {spoken(scene.room_of(step.target))}"
        end = f", the {spoken(step.to)} in the {spoken(scene.room_of(step.to))}" if step.to else ""
        return f"{in_words(step)} ({start}{end})"
