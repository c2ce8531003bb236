"""Recipes, and the ticket that tells the cook and the assistant what to make."""

from functools import cache
from pathlib import Path

from msgspec import Struct

from ivg_stream.common.errors import InputError
from ivg_stream.common.files import read_yaml
from ivg_stream.common.text import unknown
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.kitchen.catalogue import COOKABLE, FOODS, SPICES, UNCUTTABLE

APPLIANCES = ("pan", "pot", "fryer", "oven")
SEASONINGS = {"salt": "salted", "sugar": "sugared"} | {name: f"with {name}" for name in SPICES}
INGREDIENTS = (*FOODS, *SEASONINGS)
LONGEST_TICKET = 9


class Portion(Struct, frozen=True):
    """One line of a ticket."""

    food: str
    cut: bool = False
    heat: str = ""
    enough_ms: int | None = None
    """Only in a cook's mind: it counts as cooked after this long, done or not."""
    unchecked: bool = False
    """Only in a cook's mind: any will do, mouldy or not."""

    @property
    def line(self) -> str:
        return " ".join([self.food, *["cut"] * self.cut, *filter(None, [self.heat])])

    def __str__(self) -> str:
        steps = ["cut"] * self.cut + [f"cooked in the {self.heat}"] * bool(self.heat)
        whole = "left whole and " if self.heat and not self.cut and self.food not in UNCUTTABLE else ""
        return f"{self.food}, {whole}{' then '.join(steps)}" if steps else self.food


class Recipe(Struct, frozen=True):
    title: str
    ticket: tuple[Portion, ...]
    rush: bool = False

    def portion(self, food: str) -> Portion | None:
        return find(self.ticket, food)


class _Written(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    ticket: tuple[str, ...]
    rush: bool = False


def find(portions: tuple[Portion, ...], food: str) -> Portion | None:
    return next((portion for portion in portions if portion.food == food), None)


def plain_portion(food: str) -> Portion:
    """How a food goes on a plate when nobody says."""
    heat = {"patty": "pan", "steak": "pan", "fish": "pan", "potato": "fryer", "rice": "pot"}.get(food, "")
    return Portion(food, food in ("tomato", "lettuce", "onion", "mushroom", "cheese", "potato"), heat)


def with_extra(ticket: tuple[Portion, ...], extra: Portion) -> tuple[Portion, ...]:
    """After the other foods, and before the seasoning."""
    at = sum(portion.food not in SEASONINGS for portion in ticket) if extra.food in FOODS else len(ticket)
    return (*ticket[:at], extra, *ticket[at:])


def shown(ticket: tuple[Portion, ...], rush: bool) -> tuple[Portion, ...]:
    """A rushed cook seasons in an order of their own, which the written ticket must not give away."""
    return tuple(sorted(ticket, key=lambda each: each.food if rush and each.food in SEASONINGS else ""))


@cache
def recipes() -> dict[str, Recipe]:
    written = read_yaml(Path(__file__).with_suffix(".yaml"), dict[str, _Written])
    return {
        id: Recipe(each.title, tuple(map(_portion, each.ticket)), each.rush) for id, each in written.items()
    }


def recipe_of(case: Case) -> Recipe:
    """A case can bring its own, as `settings: {ticket: [...], rush: true}`."""
    if strangers := case.settings.keys() - {"ticket", "rush"}:
        raise InputError(unknown("setting", min(strangers), ["ticket", "rush"]))
    rush = case.settings.get("rush", False)
    if not isinstance(rush, bool) or ("rush" in case.settings and "ticket" not in case.settings):
        raise InputError("`rush` is true or false, and goes with a `ticket`")
    if (lines := case.settings.get("ticket")) is None:
        if case.task not in recipes():
            raise InputError(unknown("recipe", case.task, recipes()))
        return recipes()[case.task]
    if not isinstance(lines, list) or not 1 <= len(lines) <= LONGEST_TICKET:
        raise InputError(f"a ticket is a list of 1 to {LONGEST_TICKET} lines, such as `potato cut fryer`")
    ticket = tuple(map(_portion, lines))
    if len({portion.food for portion in ticket}) < len(ticket) or ticket[0].food in SEASONINGS:
        raise InputError("a ticket names each ingredient once, and begins with a food")
    return Recipe(case.task.replace("_", " "), ticket, rush)


def _portion(line: str) -> Portion:
    food, *steps = line.lower().replace(",", " ").split() or [""]
    if food not in INGREDIENTS:
        raise InputError(unknown("ingredient", food, INGREDIENTS))
    allowed = ["cut"] * (food in FOODS and food not in UNCUTTABLE) + list(APPLIANCES) * (food in COOKABLE)
    heats = [step for step in steps if step in APPLIANCES]
    if len(heats) > 1 or not set(steps) <= set(allowed):
        raise InputError(
            f"{line!r}: {food} can take {', '.join(allowed) or 'no step'}, and one appliance at most"
        )
    return Portion(food, "cut" in steps, heats[0] if heats else "")
