"""Makes up schedules of events for a recipe."""

import random

from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.kitchen.catalogue import UNCUTTABLE
from ivg_stream.worlds.kitchen.recipes import SEASONINGS, Portion, Recipe, find

EXTRAS = ("tomato", "onion", "mushroom", "lettuce", "cheese")
FOREIGN = (*EXTRAS, "egg", "bun", "tortilla", "sugar")
WRONG_HEAT = {
    "pan": ("pot", "fryer"),
    "pot": ("pan", "fryer"),
    "fryer": ("pot", "pan"),
    "oven": ("fryer", "pan"),
}


def make_schedule(recipe: Recipe, chance: random.Random) -> tuple[EventSpec, ...]:
    """Two to four mistakes at different points of the work, at least two of them ruinous, and two asides."""
    ticket, count = recipe.ticket, chance.choice((2, 3, 3, 4))
    while True:
        places = sorted(chance.sample(range(len(ticket) + 1), min(count, len(ticket) + 1)))
        mistakes = [_mistake_at(ticket, place, chance) for place in places]
        kinds, foods = {each.kind for each in mistakes}, {each.about for each in mistakes}
        if len(kinds) == len(foods) == len(mistakes) and sum(map(_is_ruinous, mistakes)) >= 2:
            return (*mistakes, *_asides(ticket, foods | {each.at for each in mistakes}, chance))


def _is_ruinous(mistake: EventSpec) -> bool:
    harmless = mistake.kind in ("wrong_order", "forget_next_step", "repeat_step")
    return not harmless or (mistake.kind == "repeat_step" and mistake.about in SEASONINGS)


def _mistake_at(ticket: tuple[Portion, ...], place: int, chance: random.Random) -> EventSpec:
    portion = ticket[place] if place < len(ticket) else None
    at = portion.food if portion else "serve"
    foreign = "sugar" if at == "salt" else chance.choice([food for food in FOREIGN if not find(ticket, food)])
    options = [EventSpec("add_foreign", foreign, at)] if place else []
    if place == 0:
        later = [each.food for each in ticket[1:] if each.cut and not each.heat]
        options += [EventSpec("wrong_order", chance.choice(later))] if later else []
    elif not ticket[place - 1].heat:
        options.append(EventSpec("repeat_step", ticket[place - 1].food))
    if portion:
        options.append(EventSpec("forget_next_step", at))
        options += [EventSpec("omit_subgoal", at)] * 2 * (place >= max(1, len(ticket) - 2))
    if portion and portion.heat:
        stations = [chance.choice(WRONG_HEAT[portion.heat])]
        stations += ["board"] * (not portion.cut and at not in UNCUTTABLE)
        options += [EventSpec("mis_prep", at, using=station) for station in stations]
        options += [EventSpec("serve_raw", at), EventSpec("leave_unattended", at)] * 2
    return chance.choice(options)


def _asides(ticket: tuple[Portion, ...], taken: set[str], chance: random.Random) -> list[EventSpec]:
    foods = [portion.food for portion in ticket]
    free = [portion for portion in ticket if portion.food not in taken]
    options = [
        EventSpec("question", chance.choice(foods[:-1] or foods)),
        EventSpec("check_in", chance.choice(foods[:-1] or foods), chance.choice(foods[1:] or foods)),
    ]
    if cooked := [portion.food for portion in free if portion.heat]:
        options.append(EventSpec("request", chance.choice(cooked)))
    changes = [portion.food for portion in free if portion.cut and portion != ticket[0]]
    changes = changes or [food for food in EXTRAS if food not in foods and food not in taken]
    if changes and "serve" not in taken:
        options.append(EventSpec("plan_change", chance.choice(changes), foods[min(1, len(foods) - 1)]))
    return chance.sample(options, 2)
