"""The ways in which a step can be misread. Scheduled mistakes, bad advice and the oracle all deal in these."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ivg_stream.worlds.language import Claim, Command
from ivg_stream.worlds.meanings import DUE, WRONG_PLACE, WRONG_THING, Signs, each_of
from ivg_stream.worlds.workshop.procedure import OPPOSITE, TOGGLES, UNDOING, Procedure, Step

FLAGS = {
    "wrong_part": "the worker takes a part that only looks like the right one",
    "wrong_way_round": "the worker fits a part with its arrow pointing the wrong way",
    "wrong_order": "the worker starts a step before the one that it must follow",
    "omit_step": "the worker leaves a step out, or fits too few of a part",
    "wrong_tool": "the worker takes the wrong tool",
    "wrong_setting": "the worker puts a tool or a fixture on the wrong setting",
    "unsafe_act": "the worker goes on without doing what a safety rule demands",
}
IDENTIFIED = "identified"
"""A thing is told apart from its look-alikes, as in `you are holding the brass bolt`."""
SKIPS = ("wrong_order", "omit_step", "unsafe_act")


class Slip(NamedTuple):
    kind: str
    step: Step
    using: str = ""
    """The wrong part, tool, facing or setting."""

    @property
    def believed(self) -> Step | None:
        """The step as the worker has it in mind."""
        if self.kind in ("wrong_part", "wrong_tool"):
            return replace(self.step, thing=self.using)
        if self.kind in SKIPS:
            short = self.kind == "omit_step" and self.step.count > 1 and not self.using
            return replace(self.step, count=self.step.count - 1) if short else None
        return replace(self.step, value=self.using)


def possible_slips(procedure: Procedure, step: Step) -> Iterator[Slip]:
    thing, then = procedure.articles[step.thing], procedure.following(step)
    upcoming = then.thing if then else ""
    alike = [each for each in procedure.family(step.thing) if each not in (step.thing, upcoming)]
    if step.verb == "fit":
        yield from (
            Slip("wrong_part", step, each) for each in alike if not procedure.articles[each].fitted_to
        )
        yield from [Slip("wrong_way_round", step, OPPOSITE[step.value])] if step.value else ()
    if step.verb == "use":
        tools = [each.id for each in procedure.articles.values() if each.role == "tool"]
        before = procedure.steps[step.index - 1].thing
        others = alike or [each for each in tools if each not in (step.thing, upcoming)]
        yield from (Slip("wrong_tool", step, each) for each in others if each != before)
    if step.verb == "use" or (step.verb == "set" and then and then.undoes != step.index):
        # A setting that was merely left as it was would show nothing new.
        earlier = (each.value for each in procedure.steps[: step.index] if each.thing == step.thing)
        left = [*thing.settings[:1], *(each for each in earlier if each in thing.settings)][-1:]
        yield from (
            Slip("wrong_setting", step, each) for each in thing.settings if each not in (step.value, *left)
        )
    if then and _could_skip_to(procedure, step, then):
        yield Slip("unsafe_act" if procedure.guard(step) else "omit_step", step)
        if not procedure.guard(step) and step.verb != "wait":
            yield Slip("wrong_order", step)


def _could_skip_to(procedure: Procedure, step: Step, then: Step) -> bool:
    """Nobody tightens a bolt that is not there, or fits a part through a lid or over an old one."""
    same_work = (step.verb, step.place) == (then.verb, then.place) and step.verb in ("use", "wait")
    absent = step.verb == "fit" and step.count == 1 and then.place == step.thing
    alike = step.handheld and then.thing != step.thing and then.thing in procedure.family(step.thing)
    return not (step.verb in ("open", "remove") or then.undoes == step.index or same_work or absent or alike)


def actions(step: Step) -> list[Command]:
    """The ways to ask for a step. Things are named by their kind."""
    match step.verb:
        case "fit":
            return [Command("use", step.thing, step.place, step.value)]
        case "use":
            dialling = [Command("set", step.thing, value=step.value)] * bool(step.value)
            using = Command("use", step.thing, step.place, step.value)
            return [using, Command("work", step.place, step.thing, step.value), *dialling]
        case "turn_on":
            return [Command("turn_on", step.thing), Command("use", step.thing)]
        case "wait":
            return [Command("wait"), Command("use", step.thing), Command("set", step.thing)]
    return [Command(step.verb, step.thing, value=step.value * (step.verb == "set"))]


def signs(procedure: Procedure, slip: Slip) -> Signs:
    step, thing, believed = slip.step, slip.step.thing, slip.believed
    if slip.kind in SKIPS or believed is None:
        return _signs_of_skipping(procedure, step)
    wrong, due = actions(believed), actions(step)
    if slip.kind == "wrong_way_round":
        symptoms = each_of([thing, ""], "reversed", WRONG_PLACE) + each_of(
            [thing], "wrong", slip.using, f"not {step.value}"
        )
        return Signs(wrong, [Command("flip", thing), *_ridding(thing)], due, symptoms)
    if slip.kind == "wrong_setting":
        symptoms = each_of([thing, ""], "misset") + each_of([thing], "wrong", slip.using, f"not {step.value}")
        return Signs(wrong, [Command("adjust", thing)], due, symptoms)
    symptoms = each_of([slip.using], "wrong", WRONG_THING, IDENTIFIED)
    symptoms += [Claim(thing, "missing"), Claim("", WRONG_THING)]
    return Signs(wrong, _ridding(slip.using), due, symptoms)


def _signs_of_skipping(procedure: Procedure, step: Step) -> Signs:
    then = procedure.following(step)
    subjects = [step.thing, *[step.place] * (step.verb == "use")]
    symptoms = each_of(subjects, "missing", DUE, "not done") + each_of([""], "missing", "early")
    if step.verb in TOGGLES:
        symptoms += each_of([step.thing, ""], TOGGLES[UNDOING[step.verb]], f"not {step.value}")
    if step.verb == "wait":  # `The glue isn't dry yet.`
        symptoms += each_of(procedure.articles, "not done", "unready")
    if step.verb in ("wait", "use"):
        symptoms += each_of([*subjects, ""], "unready")
    if then is None:
        return Signs(due=actions(step), symptoms=symptoms)
    # With one tool for both steps, to name the tool tells them apart no more than it does to a person.
    other = [then.thing] * (then.thing != step.thing)
    symptoms += each_of([*other, *[then.place] * (then.verb == "use")], "early", "wrong")
    right = [each for thing in other if then.handheld for each in _ridding(thing)]
    return Signs(actions(then), right, actions(step), symptoms)


def _ridding(thing: str) -> list[Command]:
    return [Command("put_back", thing), Command("remove", thing), Command("adjust", thing)]
