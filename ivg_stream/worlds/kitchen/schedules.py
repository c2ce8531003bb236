"""The events that a new case of a recipe could have."""

import random

from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.kitchen.catalogue import PERISHABLE, SPICES, UNCUTTABLE
from ivg_stream.worlds.kitchen.recipes import SEASONINGS, Portion, Recipe, find
from ivg_stream.worlds.schedules import draw_events

EXTRAS = ("tomato", "onion", "mushroom", "lettuce", "cheese")
FOREIGN = (*EXTRAS, "egg", "bun", "tortilla", "sugar")
WRONG_HEAT = {
    "pan": ("pot", "fryer"),
    "pot": ("pan", "fryer"),
    "fryer": ("pot", "pan"),
    "oven": ("fryer", "pan"),
}


def make_schedule(recipe: Recipe, chance: random.Random) -> tuple[EventSpec, ...]:
    ticket, places = recipe.ticket, range(len(recipe.ticket) + 1)
    if not recipe.rush:
        points = [_mistakes_at(ticket, place, chance) for place in places]
        return draw_events(points, _asides(ticket), chance, _is_ruinous, _clash)
    points = [point for place in places for point in _rushed_at(ticket, place, chance)]
    hot = [each.food for each in ticket if each.heat]
    asides = [each for each in _asides(ticket) if each.about in (SPICES if each.kind == "check_in" else hot)]
    return draw_events(points, asides, chance, _is_ruinous, _clash, counts=(6, 6, 7))


def reseasoned(recipe: Recipe, chance: random.Random) -> list[str]:
    """Its lines with the spices in a new order, so that it cannot be learnt which comes next."""
    spices = [each for each in recipe.ticket if each.food in SPICES]
    chance.shuffle(spices)
    return [(spices.pop() if each.food in SPICES else each).line for each in recipe.ticket]


def _clash(mistake: EventSpec, later: EventSpec) -> bool:
    shared = later.kind in ("request", "plan_change") and later.about in (mistake.about, mistake.at)
    return shared or (later.kind == "plan_change" and mistake.at == "serve")


def _is_ruinous(mistake: EventSpec) -> bool:
    harmless = mistake.kind in ("wrong_order", "forget_next_step", "repeat_step")
    return not harmless or (mistake.kind == "repeat_step" and mistake.about in SEASONINGS)


def _mistakes_at(ticket: tuple[Portion, ...], place: int, chance: random.Random) -> list[EventSpec]:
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
    return options


def _rushed_at(ticket: tuple[Portion, ...], place: int, chance: random.Random) -> list[list[EventSpec]]:
    """Only mistakes that take a close look or a memory to catch. Several can come at one line, in turn."""
    at = ticket[place].food if place < len(ticket) else "serve"
    long_ago = [each.food for each in ticket[: max(0, place - 2)] if each.food in SPICES]
    points = [[EventSpec("repeat_step", food, at) for food in long_ago]]
    # A kind that has only one point would be in every case, and could be warned of blind.
    sometimes = chance.random() < 0.7
    if at in SPICES:
        twin = SPICES[SPICES.index(at) ^ 1]
        points.append([EventSpec("add_foreign", twin, at)] * (not find(ticket, twin)))
        return [*points, [EventSpec("omit_subgoal", at)] * (sometimes and place == len(ticket) - 1)]
    if at != "serve" and ticket[place].heat:
        return [*points, [EventSpec("serve_raw", at)] * sometimes]
    return [*points, [EventSpec("use_spoiled", at)] * (sometimes and at in PERISHABLE)]


def _asides(ticket: tuple[Portion, ...]) -> list[EventSpec]:
    foods = [portion.food for portion in ticket]
    asked, later = foods[:-1] or foods, foods[1:] or foods
    changes = [each.food for each in ticket[1:] if each.cut] + [each for each in EXTRAS if each not in foods]
    return [
        *(EventSpec("question", food) for food in asked),
        *(EventSpec("check_in", food, at) for food in asked for at in later),
        *(EventSpec("request", portion.food) for portion in ticket if portion.heat),
        *(EventSpec("plan_change", food, later[0]) for food in changes),
    ]
