"""A scheduled slip: when it shows and when it commits. And the schedules of new cases."""

import random

from ivg_stream.common.errors import InputError
from ivg_stream.common.text import listed, unknown
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.meanings import Signs
from ivg_stream.worlds.mistakes import DeclaredMistake
from ivg_stream.worlds.protocol import Sight, World
from ivg_stream.worlds.schedules import draw_events
from ivg_stream.worlds.workshop.checklist import is_at_work, setting
from ivg_stream.worlds.workshop.planner import repair, steps_left
from ivg_stream.worlds.workshop.procedure import Procedure, Step, key
from ivg_stream.worlds.workshop.room import Room
from ivg_stream.worlds.workshop.slips import SKIPS, Slip, possible_slips, signs


def step_of(procedure: Procedure, id: str) -> Step:
    for step in procedure.steps:
        if step.id == id:
            return step
    raise InputError(unknown("step", id, [step.id for step in procedure.steps]))


def slip_of(procedure: Procedure, spec: EventSpec) -> Slip:
    slips = list(possible_slips(procedure, step_of(procedure, spec.about)))
    for slip in slips:
        if slip.kind == spec.kind and key(spec.using) in ("", key(slip.using)):
            return slip
    offered = listed([f"{slip.kind} using {slip.using}" if slip.using else slip.kind for slip in slips], "or")
    asked = f"{spec.kind} using {spec.using}" if spec.using else spec.kind
    raise InputError(f"step {spec.about!r} allows {offered or 'no mistake'}, and not {asked}")


def is_ruinous(procedure: Procedure, slip: Slip) -> bool:
    """A worker who has swapped two steps finds out when they come to the first."""
    then = procedure.following(slip.step)
    return slip.kind != "wrong_order" or bool(then and then.final)


class WorkshopMistake(DeclaredMistake):
    def __init__(self, world: World, room: Room, slips: list[Slip], spec: EventSpec) -> None:
        super().__init__(world, spec.kind, spec.about)
        self.room, self.slips, self.slip = room, slips, slip_of(room.procedure, spec)
        self.step, self.ruinous = self.slip.step, is_ruinous(room.procedure, self.slip)
        self.then = room.procedure.following(self.step)
        self.skips = self.kind in SKIPS
        self.wrong = (self.then if self.skips else self.slip.believed) or self.step
        """What they do when they should not."""
        self.subjects = tuple(dict.fromkeys((self.step.thing, self.wrong.thing)))
        self.allowance_ms = round(10_000 + 1000 * self.wrong.seconds * self.wrong.count)

    def take_hold(self) -> bool:
        if ripe := steps_left(self.room, self.slips)[:1] == [self.step] and not repair(self.room, self.slips):
            self.slips.append(self.slip)
        return ripe

    def let_go(self) -> None:
        self.slips[:] = [each for each in self.slips if each != self.slip]

    def has_surfaced(self) -> bool:
        room = self.room
        doing = room.body.doing
        if self.skips or self.kind == "wrong_way_round":
            left = steps_left(room, self.slips)
            return bool(doing and doing.verb != "put" and left and left[0].index == self.wrong.index)
        if self.kind == "wrong_setting":
            return any(setting(each) == self.slip.using for each in room.checklist.named(self.step.thing))
        return room.held is not None and room.held.name == self.slip.using

    def shows_in(self, sight: Sight) -> bool:
        procedure, wrong = self.room.procedure, self.wrong
        things = [each for each in sight.things if each.name == wrong.thing]
        if self.kind == "wrong_setting":
            return any(setting(each) == self.slip.using for each in things)
        if self.kind == "wrong_way_round" or (self.skips and wrong.thing == self.step.thing):
            return is_at_work(wrong, sight, procedure)
        legible = self.skips or not procedure.articles[wrong.thing].label
        in_hand = wrong.handheld and any(each.held and (legible or each.text) for each in things)
        return in_hand or (self.skips and is_at_work(wrong, sight, procedure))

    def has_committed(self) -> bool:
        # A wrong setting on a fixture does nothing until the work goes on.
        step = self.then if self.then and self.step.verb == "set" else self.wrong
        checklist = self.room.checklist
        return bool(checklist.fitted(step)) if step.verb == "fit" else checklist.holds(step)

    def signs(self) -> Signs:
        return signs(self.room.procedure, self.slip)


def make_schedule(procedure: Procedure, chance: random.Random) -> tuple[EventSpec, ...]:
    slips = [slip for step in procedure.steps for slip in possible_slips(procedure, step)]
    if not slips:
        raise InputError("the procedure allows no mistake: add a look-alike, a facing, a setting or an order")
    # Or a sort that every step allows would crowd out one that few do. A short count is a sort of its own.
    sorts = [(slip.kind, slip.believed is None) for slip in slips]
    kept = [slip for slip, sort in zip(slips, sorts, strict=True) if chance.random() < 3 / sorts.count(sort)]
    points = [
        [EventSpec(slip.kind, step.id, using=slip.using) for slip in kept if slip.step == step]
        for step in procedure.steps
    ]
    asides = [EventSpec(kind, step.id) for step in procedure.steps[:-1] for kind in ("question", "check_in")]

    def clash(mistake: EventSpec, later: EventSpec) -> bool:
        gap = step_of(procedure, later.about).index - step_of(procedure, mistake.about).index
        spills = mistake.kind in SKIPS or step_of(procedure, mistake.about).verb == "set"
        return gap == 0 or (gap == 1 and spills)

    def ruinous(mistake: EventSpec) -> bool:
        return is_ruinous(procedure, slip_of(procedure, mistake))

    most = min(6, max(4, len(procedure.steps) - 5))
    return draw_events(points, asides, chance, ruinous, clash, (most - 2, most - 1, most - 1, most, most))
