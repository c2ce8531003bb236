"""One episode's workshop, behind the World protocol."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from ivg_stream.common.chance import Dice
from ivg_stream.common.text import listed
from ivg_stream.streams.messages import Briefing
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.engine.world import BodyWorld
from ivg_stream.worlds.language import Intent, Situation
from ivg_stream.worlds.protocol import Command, Ending, Happening, Reading, grounded
from ivg_stream.worlds.schedules import build_events
from ivg_stream.worlds.workshop.advice import WorkshopWeighing
from ivg_stream.worlds.workshop.asides import WorkshopAside
from ivg_stream.worlds.workshop.grounding import Grounding
from ivg_stream.worlds.workshop.lexicon import lexicon_of
from ivg_stream.worlds.workshop.mistakes import WorkshopMistake
from ivg_stream.worlds.workshop.planner import next_command, put_away
from ivg_stream.worlds.workshop.procedure import TIMER, TOGGLES, Article, Procedure
from ivg_stream.worlds.workshop.room import Room
from ivg_stream.worlds.workshop.slips import FLAGS, Slip

_PHRASES = {
    "grab": "pick up {0}", "put": "put {0} back", "fit": "fit {0} to {1}", "use": "use {0} on {1}",
    "set": "set {0} to {2}", "dial": "set {0} to {2}", "time": "wait {2} seconds by the timer", "raise": "hold it up",
    "finish": "look over the work and finish", "turn": "turn {2}",
}  # fmt: skip


def _rules(procedure: Procedure) -> Iterator[str]:
    steps = procedure.steps
    yield "The worker does the steps in the order given. Left and right are as the worker sees them."
    if final := [str(step.index + 1) for step in steps if step.final]:
        yield f"These steps cannot be undone: {listed(final)}. If one is done wrongly, or before the earlier work is right, the task fails. Any other step can be put right."  # noqa: E501
    yield "A tool leaves a dot of paint on what it has worked on. A switch that is on shows a green light."
    for rule in procedure.rules:
        during = listed([str(index + 1) for index in sorted(rule.during)])
        yield f"Safety: the {procedure.name(rule.fixture)} must be {rule.state} for step {during}, or {rule.danger}."
    for role in ("fixture", "part", "tool"):
        if described := [_described(each) for each in procedure.articles.values() if each.role == role]:
            yield f"The {role}s: {'; '.join(described)}."


def _described(article: Article) -> str:
    looks = [article.colour * (article.colour[:1] != "#"), article.label and f"marked {article.label}"]
    looks = [*filter(None, looks), *(f"{state} at first" for state in article.states)]
    return f"{article.name} ({', '.join(looks)})" if looks else article.name


class WorkshopWorld(BodyWorld):
    mistakes: list[WorkshopMistake]

    def __init__(self, procedure: Procedure, case: Case, dice: Dice, clean: bool) -> None:
        self.procedure, self.lexicon = procedure, lexicon_of(procedure)
        self.room = Room(procedure, case.layout or "bench-0")
        self.body = self.room.body
        self.body.wear(case.camera, dice)
        self.slips: list[Slip] = []
        self._advised: list[Slip] = []
        steps = "; ".join(f"{step.index + 1}. {procedure.in_words(step)}" for step in procedure.steps)
        task = f"Help a worker at a bench. The job: {procedure.title.rstrip('.')}. The steps: {steps}."
        self.briefing = Briefing(task, tuple(_rules(procedure)), flags=FLAGS)
        self.mistakes, self.asides, self.allowance_ms = build_events(
            () if clean else case.events, dice, FLAGS,
            lambda spec, _: WorkshopMistake(self, self.room, self.slips, spec),
            partial(WorkshopAside, self.room, self.slips),
        )  # fmt: skip

    def start(self, command: Command, pace: float) -> str | None:
        return self.room.start(command, pace)

    def advance(self, ms: int) -> Sequence[Happening]:
        return self.room.advance(ms)

    def goals(self) -> Mapping[str, bool]:
        done, ending = self.room.checklist.done, self.room.ending
        steps = {
            f"{each.index + 1}. {self.procedure.in_words(each)}": each.index in done
            for each in self.procedure.steps
        }
        return steps | {"the work is finished, and sound": bool(ending and ending.success)}

    def ending(self) -> Ending | None:
        return None if self.doing else self.room.ending

    def plan(self) -> Command:
        return next_command(self.room, self.slips)

    def ground(self, intent: Intent, situation: Situation) -> Intent:
        return Grounding(intent, situation, self.room).meaning()

    def interpret(self, intent: Intent) -> Reading:
        return WorkshopWeighing(grounded(self, intent), self.room, self.slips, self._advised).effect().reading

    def accept(self, intent: Intent) -> None:
        _, adopts, abandons = WorkshopWeighing(
            grounded(self, intent), self.room, self.slips, self._advised
        ).effect()
        for slips in (self.slips, self._advised):
            slips[:] = [each for each in (*slips, *adopts) if each != abandons]

    def answer(self, question: Intent, words: str) -> str:
        """They can tell what they hold and do, but not whether it is right."""
        held = self.room.held
        doing = f"I'm about to {self.describe(self.doing)}." if self.doing else ""
        return (
            f"I'm holding the {self.procedure.name(held.name)}."
            if held and "hold" in words.lower()
            else doing
        )

    def commands_on(self, thing: str | None) -> list[Command]:
        body, things = self.room.body, self.room.scene.things
        if thing is None:
            return [
                *(Command("turn", value=way) for way in ("left", "right")),
                Command("wait"),
                Command("finish"),
            ]
        if thing not in things:
            return []
        settings = getattr(self.procedure.articles.get(things[thing].name), "settings", ())
        commands = [Command("dial" if thing == body.held else "set", thing, value=each) for each in settings]
        commands += [Command(verb, thing) for verb in ("grab", "remove", *TOGGLES, "look_at")]
        commands += [
            Command("time", thing, value=f"{each.seconds:g}")
            for each in self.procedure.steps
            if thing == TIMER
        ]
        if held := self.room.held:
            arrow = self.procedure.has_arrow(held.name)
            commands += [
                Command("fit", held.id, thing, way) for way in (("left", "right") if arrow else ("",))
            ]
            commands += [Command("use", held.id, thing)]
            commands += [put_away(self.room)] * (thing in (held.id, f"{held.name}_tray"))
        return commands

    def describe(self, command: Command) -> str:
        things = self.room.scene.things
        names = [
            f"the {self.procedure.name(things[id].name)}" if id in things else ""
            for id in (command.target, command.to)
        ]
        phrase = _PHRASES.get(command.verb, command.verb.replace("_", " ") + " {0}")
        arrow = ", arrow pointing {2}" * (command.verb == "fit" and bool(command.value))
        return (phrase + arrow).format(*names, command.value).strip()
