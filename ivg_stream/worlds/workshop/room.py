"""The workshop as it really is: the scene, the worker's body, and what their actions do to the work."""

import math
from collections import deque
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from ivg_stream.worlds.engine.body import Body, Motion, Refusal, Verb
from ivg_stream.worlds.engine.percepts import surroundings
from ivg_stream.worlds.engine.scene import Scene, Thing
from ivg_stream.worlds.engine.space import Point
from ivg_stream.worlds.engine.verbs import (
    VERBS,
    Effect,
    free_hands,
    held_and_destination,
    in_hand,
    nothing,
    subject,
)
from ivg_stream.worlds.language import Percept
from ivg_stream.worlds.protocol import Command, Ending, Happening
from ivg_stream.worlds.workshop.bench import layout_of, plan_of
from ivg_stream.worlds.workshop.checklist import Checklist, is_in, setting
from ivg_stream.worlds.workshop.procedure import TIMER, TOGGLES, Procedure, Step

HANDLING = 0.45
"""Everything is within reach."""
COMMIT = 0.8
FINISH_S = 7
"""A last look over the work, in which a slip in the last step can still be spoken of."""


class Room:
    def __init__(self, procedure: Procedure, layout: str) -> None:
        self.procedure = procedure
        scene = Scene(layout_of(procedure, layout), plan_of(procedure).catalogue)
        self.body = Body(scene, _verbs(procedure), HANDLING)
        self.checklist = Checklist(procedure, self._truth())
        self.ending: Ending | None = None
        self.handled: deque[str] = deque(maxlen=4)
        """The things last worked with."""

    @property
    def scene(self) -> Scene:
        return self.body.scene

    @property
    def held(self) -> Thing | None:
        return self.scene.things.get(self.body.held)

    def start(self, command: Command, pace: float) -> str | None:
        reason = self.body.start(command, pace)
        if not reason and command.verb == "fit":
            # A part is turned as it is offered up, so the way that it faces shows before it is on.
            self.scene.change(
                self.body.held, *["facing left"] * (command.value == "left"), remove=("facing left",)
            )
        return reason

    def advance(self, ms: int) -> list[Happening]:
        body = self.body
        outcome = body.advance(ms)
        if body.doing and body.doing.verb == "time" and body.phase == "working":
            left = str(math.ceil(float(body.doing.value) * (1 - body.progress)) * (not body.committed))
            if left != self.scene[TIMER].text:
                self.scene.write(TIMER, left)
        if outcome is None or outcome.failure:
            return [Happening(outcome.failure, failed=True)] if outcome else []
        if outcome.command.verb not in ("put", "look_at", "wait"):
            self.handled.append(outcome.thing)
        steps = self.checklist.update(self._truth())
        if self.ending is None:
            self.ending = self._judge(outcome.command, steps)
        if self.ending and self.ending.reason in ("unsafe", "ruined"):
            return [Happening(f"the work is {self.ending.reason}", "Oh no. That's not good.")]
        return []

    def _truth(self) -> list[Percept]:
        return [replace(each, text=self.scene[each.id].text) for each in surroundings(self.body)]

    def _judge(self, command: Command, new: list[Step]) -> Ending | None:
        checklist, steps = self.checklist, self.procedure.steps
        if command.verb == "finish":
            right = checklist.due is None and not checklist.strays(steps)
            return Ending(right, "won" if right else "wrong result")
        if command.verb == "fit":
            # A part that does not complete a step is as unsafe, and is glued as fast, as one that does.
            family = self.procedure.family(self.scene[command.target].name)
            fits = (each for each in steps if each.verb == "fit" and each.place == command.to)
            new = [
                *new,
                *[each for each in fits if each.thing in family and each.index not in checklist.done][:1],
            ]
        for step in new:
            rules = (rule for rule in self.procedure.rules if step.index in rule.during)
            if any(not is_in(checklist.things[rule.fixture], rule.state) for rule in rules):
                return Ending(False, "unsafe")
            if step.final and not (step.needs <= checklist.done and self._as_written(command, step)):
                return Ending(False, "ruined")
        return None

    def _as_written(self, command: Command, step: Step) -> bool:
        thing = self.checklist.things.get(command.target)
        if step.verb == "use" and thing:
            return thing.name == step.thing and step.value in ("", setting(thing))
        return step.verb != "fit" or thing in self.checklist.fitted(step)


def _seconds(procedure: Procedure, verb: str, name: str, place: str = "") -> float | None:
    """The author's figure, which holds for a look-alike too."""
    family = procedure.family(name) if name in procedure.articles else []
    steps = (each for each in procedure.steps if each.verb == verb and place in ("", each.place))
    return next((each.seconds for each in steps if each.thing in family), None)


def _reachable(body: Body, part: Thing) -> None:
    if part.relation == "attached" and body.scene[part.parent].closed:
        raise Refusal(f"{str(body.scene[part.parent]).capitalize()} is closed.")


def _fit(procedure: Procedure, body: Body, command: Command) -> Motion:
    part, fixture = held_and_destination(body, command)
    taken, seats = {each.at for each in body.scene.contents(fixture.id)}, plan_of(procedure).seats
    own = [
        seat
        for name in (part.name, *procedure.family(part.name))
        for seat in seats.get((name, fixture.id), ())
    ]
    seat = next((each for each in (*own, *fixture.kind.mounts) if each not in taken), None)
    if seat is None or procedure.articles[part.name].role != "part":
        raise Refusal(f"There's no place for {part} on {fixture}.")
    if fixture.closed:
        raise Refusal(f"{str(fixture).capitalize()} is closed.")
    point = body.scene.place(fixture.id).point(seat)
    return Motion(fixture.id, point, seconds=_seconds(procedure, "fit", part.name, fixture.id))


def _seat(body: Body, command: Command, job: Motion) -> str:
    scene, part = body.scene, body.held
    place = scene.place(job.thing)
    seat = next(each for each in scene[job.thing].kind.mounts if place.point(each) == job.point)
    scene.move(part, job.thing, "attached", seat)
    return part


def _remove(procedure: Procedure, body: Body, command: Command) -> Motion:
    _reachable(body, part := subject(body, command))
    return (
        VERBS["detach"]
        .prepare(body, replace(command, verb="detach"))
        ._replace(seconds=_seconds(procedure, "remove", part.name))
    )


def _next_marked(procedure: Procedure, scene: Scene, verb: str, name: str) -> Step:
    marks = {state for thing in scene.things.values() for state in thing.states}
    places = procedure.family(name) if name in procedure.articles else []
    for step in procedure.steps:
        if step.verb == verb and step.place in places and step.mark not in marks:
            return step
    raise Refusal(f"The {procedure.name(name)} doesn't need that.")


def _use(procedure: Procedure, body: Body, command: Command) -> Motion:
    tool, work = held_and_destination(body, command)
    _reachable(body, work)
    if procedure.articles[tool.name].role != "tool" or (
        "grab" in work.kind.can and work.relation != "attached"
    ):
        raise Refusal(f"I can't use {tool} on {work}.")
    top = body.scene.place(work.id).point((0, 0, work.size[2]))
    return Motion(work.id, top, seconds=_next_marked(procedure, body.scene, "use", work.name).seconds)


def _time(procedure: Procedure, body: Body, command: Command) -> Motion:
    step = _next_marked(procedure, body.scene, "wait", subject(body, command).name)
    if command.value != f"{step.seconds:g}":
        raise Refusal(f"The wait is {step.seconds:g} seconds.")
    return Motion(TIMER, ms=1000 * step.seconds, touch=_control(body, body.scene[TIMER]))


def _mark(procedure: Procedure, verb: str, body: Body, command: Command, job: Motion) -> str:
    work = body.scene[job.thing]
    mark = _next_marked(procedure, body.scene, verb, work.name).mark
    for each in body.scene.contents(work.parent):
        if each.name == work.name:
            body.scene.change(each.id, mark)
    return work.id


def _set(procedure: Procedure, body: Body, command: Command) -> Motion:
    thing = subject(body, command)
    if thing.name == TIMER or command.value not in getattr(
        procedure.articles.get(thing.name), "settings", ()
    ):
        raise Refusal(f"I can't set {thing} to that.")
    if "grab" in thing.kind.can:
        return Motion(in_hand(body, thing.id).id)
    free_hands(body)
    return Motion(thing.id, touch=_control(body, thing), seconds=_seconds(procedure, "set", thing.name))


def _dial(procedure: Procedure, body: Body, command: Command, job: Motion) -> str:
    body.scene.write(job.thing, procedure.articles[body.scene[job.thing].name].text(command.value))
    return job.thing


def _toggle(procedure: Procedure, body: Body, command: Command) -> Motion:
    thing = body.scene[VERBS[command.verb].prepare(body, command).thing]
    return Motion(
        thing.id, touch=_control(body, thing), seconds=_seconds(procedure, command.verb, thing.name)
    )


def _control(body: Body, fixture: Thing) -> Point:
    width, depth, height = fixture.size
    return body.scene.place(fixture.id).point((width / 2, -depth / 4, height))


def _look_over(procedure: Procedure, body: Body, command: Command) -> Motion:
    last = next((each.place for each in reversed(procedure.steps) if each.place in body.scene), "bench")
    return Motion(last, ms=1000 * FINISH_S)


def _verbs(procedure: Procedure) -> dict[str, Verb]:
    def own(
        prepare: Callable[[Procedure, Body, Command], Motion], effect: Effect, seconds: float = 2
    ) -> Verb:
        return Verb(partial(prepare, procedure), effect, seconds, COMMIT, "apply")

    return {
        **{name: VERBS[name] for name in ("grab", "put", "look_at", "wait", "raise", "turn")},
        **{name: own(_toggle, VERBS[name].effect) for name in TOGGLES},
        "fit": own(_fit, _seat, 3),
        "remove": own(_remove, VERBS["detach"].effect),
        "use": own(_use, partial(_mark, procedure, "use")),
        "set": replace(own(_set, partial(_dial, procedure)), commit=0.5),
        "dial": replace(own(_set, partial(_dial, procedure), 2.5), commit=0.4, motion="show"),
        "time": replace(own(_time, partial(_mark, procedure, "wait")), commit=0.95),
        "finish": replace(own(_look_over, nothing), commit=1, motion=""),
    }
