"""The room for a procedure: a bench, its fixtures, and a rack with a tray for each part and tool."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.worlds.engine.catalogue import Affordance, Catalogue, Kind, grid
from ivg_stream.worlds.engine.layout import Item, Layout, Room, Window
from ivg_stream.worlds.engine.space import Point
from ivg_stream.worlds.workshop.procedure import Article, Procedure

BENCH: Point = (2.0, 0.86, 1.1)
BENCH_ROOM = 1.9
TRAY: Point = (0.2, 0.125, 0.012)
TIERS = ((0.1, 0.13), (0.23, 0.22), (0.36, 0.31))
"""How far back and how high each row of trays is."""
TALL = 0.08
"""A taller thing, or a tag of two lines, would hide the label of the tray behind it, so it goes in the back row."""
STANDOFF = 0.27
SIZES: dict[str, tuple[float, float, float]] = {
    "box": (9, 6, 4), "plate": (12, 8, 1), "board": (30, 20, 1.5), "cylinder": (5, 5, 7), "disc": (7, 7, 1.5),
    "ring": (7, 7, 1.2), "rod": (10, 2, 2), "screw": (9, 3, 3), "nut": (6, 6, 2.4), "wire": (11, 3, 3),
    "chip": (9, 6, 1.6), "resistor": (11, 2.6, 2.6), "bottle": (6, 6, 12), "beaker": (10, 10, 12),
    "wheel": (34, 34, 3), "tap": (22, 22, 8), "screwdriver": (19, 3, 3), "wrench": (20, 5, 1.6),
    "hex_key": (15, 6, 1.2), "hammer": (21, 9, 3.5), "pipette": (21, 3, 3), "pliers": (18, 6.5, 1.6),
    "fan": (8, 8, 2), "spring": (9, 3, 3),
}  # fmt: skip
"""Each shape's usual size, in centimetres."""
_WALLS = ("#e4e8e6", "#ece5d6", "#d9e2ea", "#e2e6d5")


class BenchPlan(NamedTuple):
    catalogue: Catalogue
    seats: dict[tuple[str, str], list[Point]]
    """Where each part goes on each fixture."""
    stock: Counter[str]


def span(fixture: Article) -> float:
    """A lid swings over to the left."""
    return fixture.size[0] * (2 if has_lid(fixture) else 1) + 0.07


def floor_of(fixture: Article) -> float:
    """The height of its parts. A case is shallow inside, so that its walls hide none."""
    return max(0.008, fixture.size[2] - 0.042) if has_lid(fixture) else fixture.size[2]


def has_lid(fixture: Article) -> bool:
    return not {"open", "closed"}.isdisjoint(fixture.states)


@lru_cache(maxsize=64)
def plan_of(procedure: Procedure) -> BenchPlan:
    articles, stock = procedure.articles.values(), Counter[str]()
    seats: dict[tuple[str, str], list[Point]] = {}
    for step in procedure.steps:
        stock[step.thing] += step.count * (step.verb == "fit")
    kinds = [Kind("bench", BENCH, ("solid",), standoff=STANDOFF)]
    for article in articles:
        if article.role == "fixture":
            own, cell = _seats(procedure, article)
            seats |= own
            can: list[Affordance] = ["open"] if has_lid(article) else []
            can += ["switch"] if {"on", "off"}.intersection(article.states) else []
            mounts = tuple(dict.fromkeys(seat for each in own.values() for seat in each))
            kinds.append(
                Kind(article.id, article.size, tuple(can), mounts=mounts, fit=cell, standoff=STANDOFF)
            )
            continue
        count = stock[article.id] = max(1, *(stock[each] for each in procedure.family(article.id)))
        columns, rows = math.ceil(count / 2) + (count == 2), 1 + (count > 2)
        slots = grid(columns, rows, 0.19 / columns, 0.055, 0.004, 0.005)
        fit = min(0.18 / columns, 0.11 / rows * max(article.size[:2]) / article.size[1])
        kinds += [
            Kind(article.id, article.size, ("grab", "attach"), standoff=STANDOFF),
            Kind(f"{article.id}_tray", TRAY, name="tray", on=slots, fit=fit, standoff=STANDOFF),
        ]
    return BenchPlan(Catalogue(kinds, partial(_models, procedure)), seats, stock)


def _models(procedure: Procedure) -> Mapping[str, Any]:
    from ivg_stream.worlds.workshop.models import models_of

    return models_of(procedure)


def _seats(procedure: Procedure, fixture: Article) -> tuple[dict[tuple[str, str], list[Point]], float]:
    """A grid on its top, in the order of the work, and a cell's width. A new part takes a removed one's seat."""
    fitted = [each.id for each in procedure.articles.values() if each.fitted_to == fixture.id]
    places, free, count = {id: [at] for at, id in enumerate(fitted)}, list[int](), len(fitted)
    for step in (each for each in procedure.steps if each.place == fixture.id):
        if step.verb == "remove":
            free += places[step.thing]
        elif step.verb == "fit":
            free.sort(key=lambda at: at not in places.get(step.thing, ()))
            added = max(0, step.count - len(free))
            free, count = [*free, *range(count, count + added)], count + added
            places[step.thing], free = free[: step.count], free[step.count :]
    width, depth, _ = fixture.size
    share = 0.7 if fixture.shape in ("cylinder", "disc", "wheel", "fan", "beaker", "tap") else 0.94
    shapes = [(math.ceil(count / rows) or 1, rows) for rows in (1, 2, 3)]
    columns, rows = max(shapes, key=lambda each: min(width / each[0], 1.15 * depth / each[1]))
    dx, dy = width * share / columns, depth * share / rows
    points = grid(columns, rows, dx, -dy, floor_of(fixture))
    return {(id, fixture.id): [points[at] for at in each] for id, each in places.items()}, min(
        dx * 0.95, dy * 1.15
    )


@lru_cache(maxsize=64)
def layout_of(procedure: Procedure, name: str) -> Layout:
    """`bench-N` and `random-N` each give their own order of trays and fixtures."""
    if not re.fullmatch(r"(bench|random)-\d{1,6}", name):
        raise InputError(f"unknown layout {name!r}: use bench-N, where N is any number")
    dice, plan, articles = Dice("workshop", name), plan_of(procedure), procedure.articles.values()
    items = [Item("bench", at=(1.8, 2.5))]
    fixtures = dice.shuffled([each for each in articles if each.role == "fixture"], "fixtures")
    right = -sum(map(span, fixtures)) / 2
    for fixture in fixtures:
        right += span(fixture)
        at = (right - 0.035 - fixture.size[0] / 2, -0.19, BENCH[2])
        states = tuple({"on": "running"}.get(each, each) for each in fixture.states if each in ("on", "open"))
        items.append(Item(fixture.id, at=at, upon="bench", states=states, **_looks(fixture)))
    loose = dice.shuffled([each for each in articles if each.role != "fixture"], "trays")
    loose.sort(key=lambda each: each.size[2] > TALL or bool(each.label and each.settings))
    across = max(4, math.ceil(len(loose) / len(TIERS)))
    for place, article in enumerate(loose):
        (back, high), tray = TIERS[place // across], f"{article.id}_tray"
        at = ((place % across - (across - 1) / 2) * 0.225, back, BENCH[2] + high)
        items.append(Item(tray, at=at, upon="bench", text=article.name))
        ids = [f"{article.id}#{number + 1}" for number in range(plan.stock[article.id])]
        if article.fitted_to:
            seat = plan.seats[article.id, article.fitted_to][0]
            items.append(Item(ids.pop(0), article.id, seat, attached=article.fitted_to, **_looks(article)))
        items += [Item(id, article.id, upon=tray, **_looks(article)) for id in ids]
    room = Room("workshop", (0, 0), (3.6, 3), "tiles", "#a9aaa6", dice.pick(_WALLS, "walls"))
    return Layout((room,), (1.8, 1.5), windows=(Window((0, 1.8)),), things=tuple(items), name=name)


def _looks(article: Article) -> dict[str, Any]:
    return {"colour": article.colour, "text": article.text("".join(article.settings[:1]))}
