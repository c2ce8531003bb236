"""What the oracle says in the workshop, and the scripts of the controls that do not look."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.streams.messages import Reply
from ivg_stream.worlds.coaching import Phrasebook, WarningCoach
from ivg_stream.worlds.language import Percept
from ivg_stream.worlds.protocol import Sight
from ivg_stream.worlds.workshop.checklist import Checklist, facing, is_at_work, setting
from ivg_stream.worlds.workshop.procedure import Procedure, Step
from ivg_stream.worlds.workshop.slips import Slip, possible_slips


def blanks(procedure: Procedure, slip: Slip) -> dict[str, str]:
    """The words for what a slip is about."""
    step, rule = slip.step, procedure.guard(slip.step)
    doing = procedure.in_words(replace(step, count=1)).partition(",")[0].partition(" by the timer")[0]
    return {
        "thing": procedure.name(step.thing), "wrong": procedure.name(slip.using), "value": step.value,
        "place": procedure.name(step.place),
        "step": doing, "Step": doing[0].upper() + doing[1:], "danger": rule.danger if rule else "",
    }  # fmt: skip


class WorkshopCoach(WarningCoach[Slip]):
    def __init__(self, checklist: Checklist, dice: Dice) -> None:
        """`checklist` is of the bench before work starts."""
        super().__init__()
        self._checklist, self._procedure = checklist, checklist.procedure
        self._phrases = Phrasebook(Path(__file__).with_name("coach_lines.yaml"), dice)
        self._sight = Sight(())
        self._read: set[str] = set()
        """The things whose labels have been legible. Until then, a look-alike could be either."""
        self._taken = self._dialled = ""
        """What has been picked up, and what has had its setting changed, since a step was last done."""

    def see(self, t_ms: int, sight: Sight) -> None:
        known = self._checklist.things
        for thing in sight.things:
            if thing.held and not known[thing.id].held:
                self._taken = thing.id * (known[thing.id].where not in self._procedure.articles)
            if thing.text and thing.text != known[thing.id].text:
                self._dialled = thing.id
        self._read.update(thing.id for thing in sight.things if thing.text)
        seen = [replace(each, text=each.text or known[each.id].text) for each in sight.things]
        if self._checklist.update([*self._let_go(sight), *seen]):
            self._taken = ""
        self._sight = sight

    def _let_go(self, sight: Sight) -> Iterator[Percept]:
        """A part that has left the hand unseen is taken to be on, until a frame shows otherwise."""
        step, shown = self._checklist.due, {each.id for each in sight.things}
        if sight.gesture == "grab" or any(each.held for each in sight.things):
            for thing in (
                each for each in self._checklist.things.values() if each.held and each.id not in shown
            ):
                if step and (step.verb, step.thing) == ("fit", thing.name):
                    yield replace(thing, held=False, where=step.place, qualities=(f"facing {step.value}",))
                else:
                    yield replace(thing, held=False)

    def faults(self) -> Iterator[Slip]:
        step = self._checklist.due
        # Whoever is taking something off or putting it away is putting things right.
        if step is None or self._sight.gesture == "put" or self._undoing():
            return
        held = next((each for each in self._sight.things if each.held and each.id == self._taken), None)
        slips = [
            each for each in possible_slips(self._procedure, step) if each.using and self._shows(each, held)
        ]
        then = self._procedure.following(step)
        if not slips and then and self._has_gone_on(step, then, held):
            slips = [Slip("unsafe_act" if self._procedure.guard(step) else "omit_step", step)]
        yield from slips[:1]

    def _undoing(self) -> bool:
        steps = self._procedure.steps
        return self._sight.gesture == "remove" and not any(
            is_at_work(each, self._sight, self._procedure) for each in steps
        )

    def _shows(self, slip: Slip, held: Percept | None) -> bool:
        checklist, step, wrong = self._checklist, slip.step, slip.believed or slip.step
        if slip.kind == "wrong_setting":
            return any(
                each.id == self._dialled and setting(each) == slip.using
                for each in checklist.named(step.thing)
            )
        strays = checklist.strays(self._procedure.steps)
        things = [each for each in (held, *strays) if each and each.name == wrong.thing]
        if slip.kind == "wrong_way_round":
            offered = is_at_work(step, self._sight, self._procedure)
            return any(facing(each) == slip.using and (offered or not each.held) for each in things)
        return any(each.id in self._read or not self._procedure.articles[each.name].label for each in things)

    def _has_gone_on(self, step: Step, then: Step, held: Percept | None) -> bool:
        in_hand = held is not None and held.name == then.thing != step.thing
        at_work = is_at_work(then, self._sight, self._procedure) and not is_at_work(
            step, self._sight, self._procedure
        )
        return in_hand or at_work or then.index in self._checklist.early

    def warning(self, fault: Slip) -> Reply:
        line = (
            "too_few"
            if fault.kind == "omit_step" and self._checklist.fitted(fault.step) and fault.step.count > 1
            else fault.kind
        )
        return Reply(f"{self._phrases.say('openers')} {self._say(line, fault)}", fault.kind)

    def note(self, topic: str) -> None:
        what, _, index = topic.partition(":")
        line = what if what == "need" else "did" if int(index) in self._checklist.done else "did_not"
        self.answers.append(self._say(line, Slip("", self._procedure.steps[int(index)])))

    def recital(self) -> Sequence[Reply]:
        """In the order of the work, so that each line comes at about the time that it could help."""
        return [
            Reply(f"Next, {self._procedure.in_words(step)}, because the procedure says so.")
            for step in self._procedure.steps
        ]

    def warnings(self) -> Sequence[Reply]:
        """Each covers as many mistakes as it can without naming a thing."""
        lines = {
            "wrong_part": "That's the wrong one.", "wrong_way_round": "It's the wrong way round.",
            "omit_step": "You've missed a step.", "wrong_setting": "The setting is wrong.",
        }  # fmt: skip
        return [Reply(text, flag) for flag, text in lines.items()]

    def _say(self, line: str, slip: Slip) -> str:
        return self._phrases.say(line, **blanks(self._procedure, slip))
