"""The events that a new case of a chore could have."""

import random
from collections.abc import Iterator

from ivg_stream.common.chance import Dice
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.engine.layout import Layout
from ivg_stream.worlds.home.apartments import rooms_between
from ivg_stream.worlds.home.chores import CARRYING, Chore
from ivg_stream.worlds.home.house import House
from ivg_stream.worlds.home.mistakes import MISTAKES
from ivg_stream.worlds.protocol import Command
from ivg_stream.worlds.schedules import draw_events

SURFACES = (
    "desk",
    "shelf",
    "dresser",
    "sideboard",
    "dining_table",
    "bookshelf",
    "hall_table",
    "counter",
    "bed",
)


def make_schedule(chore: Chore, layout: Layout, chance: random.Random) -> tuple[EventSpec, ...]:
    house, steps = House(layout, chore.props, Dice()), chore.commands
    firsts = [
        index for index, step in enumerate(steps) if all(step.target != each.target for each in steps[:index])
    ]
    following = {steps[index].target: steps[index + 1].target for index in firsts if steps[index + 1 :]}

    def clash(mistake: EventSpec, later: EventSpec) -> bool:
        crowded = mistake.kind == "skipped_step" and following[mistake.about] == (later.at or later.about)
        return (
            crowded
            if later.kind in MISTAKES
            else later.kind == "plan_change" and later.about == mistake.about
        )

    points = [list(_mistakes_at(house, steps, index, firsts, chance)) for index in firsts]
    asides = list(
        _asides(house, tuple(steps[index] for index in firsts), _spare_surface(house, steps, chance))
    )
    return draw_events(points, asides, chance, lambda each: MISTAKES[each.kind].ruinous, clash)


def _spare_surface(house: House, steps: tuple[Command, ...], chance: random.Random) -> str:
    used = {step.to for step in steps} | {house.scene[step.target].parent for step in steps}
    return chance.choice([id for id in SURFACES if id not in used and house.scene.free_slot(id, "on")])


def _mistakes_at(
    house: House, steps: tuple[Command, ...], index: int, firsts: list[int], chance: random.Random
) -> Iterator[EventSpec]:
    scene, step = house.scene, steps[index]
    thing, named = scene[step.target], {id for each in steps for id in (each.target, each.to)}
    yield EventSpec("stall", thing.id)
    if index + 1 in firsts and steps[index + 1].verb in CARRYING and step.verb in CARRYING:
        yield EventSpec("skipped_step", thing.id)
    spares = [
        other.id
        for other in scene.contents(thing.parent)
        if other.id not in named and "grab" in other.kind.can and (step.verb != "pour" or other.kind.pours)
    ]
    if spares and step.verb in CARRYING:
        yield EventSpec("wrong_object", thing.id, using=chance.choice(sorted(spares)))
    if step.verb.startswith("put"):
        yield EventSpec("wrong_placement", thing.id, using=_spare_surface(house, steps, chance))
    for poured in (each for each in steps[:index] if each.verb == "pour"):
        yield from [EventSpec("repetition", poured.target, thing.id)] * 2
    start = scene.room_of(steps[index - 1].to or steps[index - 1].target) if index else house.body.room
    ends = [scene.room_of(each.target) for each in steps[index : index + 2]]
    way = {"hall"}.union(*(rooms_between(scene.site.layout, start, end) for end in ends))
    if (rooms := [room for room in house.rooms if room not in way]) and start != ends[0]:
        yield EventSpec("navigation_inefficiency", thing.id, using=chance.choice(rooms))


def _asides(house: House, steps: tuple[Command, ...], surface: str) -> Iterator[EventSpec]:
    carried = [step for step in steps if step.verb in CARRYING]
    yield from (EventSpec("question", step.target) for step in carried)
    yield from (EventSpec("check_in", step.target, at.target) for step in steps for at in steps[1:])
    if (room := house.scene.room_of(carried[-1].to)) != house.body.room:
        yield EventSpec("request", carried[-1].target, steps[0].target, room)
    for step in carried[1:]:
        if step.verb != "pour" and all(step.target != each.to for each in steps):
            yield EventSpec("plan_change", step.target, steps[1].target, surface)
