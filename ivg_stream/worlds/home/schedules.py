"""Makes up schedules of events for a chore."""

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
    """Two or three mistakes of different kinds at different steps, one or more of them ruinous, and two asides."""
    house, steps = House(layout, chore.props, Dice()), chore.commands
    firsts = [
        index for index, step in enumerate(steps) if all(step.target != each.target for each in steps[:index])
    ]
    options = {index: list(_mistakes_at(house, steps, index, firsts, chance)) for index in firsts}
    while True:
        places = sorted(chance.sample(firsts, min(len(firsts), chance.choice((2, 3, 3)))))
        mistakes = [chance.choice(options[place]) for place in places]
        crowded = any(
            each.kind == "skipped_step" and at + 1 in places
            for at, each in zip(places, mistakes, strict=True)
        )
        varied = (
            len({each.kind for each in mistakes}) == len({each.about for each in mistakes}) == len(mistakes)
        )
        if varied and not crowded and any(MISTAKES[each.kind].ruinous for each in mistakes):
            taken = {each.about for each in mistakes}
            return (*mistakes, *_asides(house, [steps[index] for index in firsts], taken, chance))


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


def _asides(house: House, steps: list[Command], taken: set[str], chance: random.Random) -> list[EventSpec]:
    carried, scene = [step for step in steps if step.verb in CARRYING], house.scene
    asked, checked, first = chance.choice(carried).target, chance.choice(steps).target, steps[0].target
    options = [EventSpec("question", asked), EventSpec("check_in", checked, chance.choice(steps[1:]).target)]
    last = carried[-1]
    if (room := scene.room_of(last.to)) != house.body.room:
        options.append(EventSpec("request", last.target, first, room))
    wanted = {step.to for step in steps}
    movable = [step for step in carried[1:] if step.verb != "pour" and step.target not in taken | wanted]
    if movable:
        surface = _spare_surface(house, tuple(steps), chance)
        options += [EventSpec("plan_change", chance.choice(movable).target, steps[1].target, surface)]
    return chance.sample(options, 2)
