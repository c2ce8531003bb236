"""The kitchen as it really is: the scene, the cook's body, heat, and what is on the plate."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from ivg_stream.worlds.engine.body import Body, CommandResult
from ivg_stream.worlds.engine.scene import Scene, Thing
from ivg_stream.worlds.engine.verbs import VERBS
from ivg_stream.worlds.kitchen.catalogue import CATALOGUE, COOKABLE
from ivg_stream.worlds.kitchen.layouts import kitchen_layout
from ivg_stream.worlds.kitchen.recipes import APPLIANCES, SEASONINGS, Portion
from ivg_stream.worlds.protocol import Happening

HANDLING = 0.7
"""A cook's hands are quicker than those of someone about the house."""
RUSHED = VERBS | {
    verb: replace(VERBS[verb], seconds=seconds, commit=commit)
    for verb, seconds, commit in (("grab", 3, 0.25), ("put", 2, 0.88), ("cut", 3, 0.75), ("pour", 3.8, 0.65))
}
HURRY = 1.3
"""A cook in a rush is quicker still, with the hands and on foot."""
DONENESS = ("raw", "done", "smoking", "burnt")


class HeatTimes(NamedTuple):
    """Milliseconds on the heat at which each state begins."""

    done: int
    smoking: int
    burnt: int


# Thin things catch quickly, and thick or wet ones slowly.
HEAT_TIMES = {
    "bun": HeatTimes(7000, 13_000, 21_000),
    "tortilla": HeatTimes(6000, 11_000, 19_000),
    "egg": HeatTimes(7000, 13_000, 21_000),
    "fish": HeatTimes(10_000, 16_000, 24_000),
    "mushroom": HeatTimes(8000, 16_000, 26_000),
    "onion": HeatTimes(8000, 16_000, 26_000),
    "patty": HeatTimes(12_000, 21_000, 32_000),
    "potato": HeatTimes(12_000, 22_000, 35_000),
    "steak": HeatTimes(13_000, 24_000, 38_000),
    "rice": HeatTimes(14_000, 28_000, 44_000),
}


class Dish(NamedTuple):
    """A plate, held against a ticket."""

    remaining: tuple[Portion, ...]
    misplaced: Thing | None
    """Sound food that is one too many, or on before the base. It can be lifted off."""
    spoiled: bool
    """It has had something on it that does not belong, and is fit only for the bin."""


class Room:
    def __init__(self, layout: str, rush: bool = False, mouldy: Collection[str] = ()) -> None:
        """The first that is taken of each `mouldy` food has gone off."""
        scene, self.rush, self._mouldy = Scene(kitchen_layout(layout), CATALOGUE), rush, mouldy
        self.body = Body(scene, RUSHED if rush else VERBS, HANDLING, opens_containers=True)
        self.heat_ms: dict[str, int] = {}
        self.cooked_in: dict[str, str] = {}
        self.shakes: dict[tuple[str, str], int] = {}
        """By plate and seasoning."""
        self.cooking: dict[str, str] = {}
        """The food in each running appliance."""
        self.burnt_ms: int | None = None

    @property
    def scene(self) -> Scene:
        return self.body.scene

    @property
    def held(self) -> Thing | None:
        return self.scene.things.get(self.body.held)

    def items(self, kind: str) -> list[Thing]:
        return [thing for thing in self.scene.things.values() if thing.kind.id == kind]

    def plate(self) -> Thing | None:
        """The fullest, should there be several."""
        return max(self.items("plate"), key=lambda plate: len(self.scene.contents(plate.id)), default=None)

    def plated(self, food: str) -> int:
        if (plate := self.plate()) is None:
            return 0
        if food in SEASONINGS:
            return self.shakes.get((plate.id, food), 0)
        return sum(item.parent == plate.id for item in self.items(food))

    def is_cooked(self, item: Thing, portion: Portion) -> bool:
        if portion.enough_ms is not None and self.heat_ms.get(item.id, 0) >= portion.enough_ms:
            return True
        return item.id in self.cooked_in

    def can_become(self, item: Thing, portion: Portion) -> bool:
        if item.kind.id != portion.food or "burnt" in item.states or item.states & set(SEASONINGS.values()):
            return False
        if ("cut" in item.states and not portion.cut) or ("spoiled" in item.states and not portion.unchecked):
            return False
        return self.cooked_in.get(item.id, portion.heat) == portion.heat

    def is_ready(self, item: Thing, portion: Portion) -> bool:
        prepared = portion.cut == ("cut" in item.states) and (
            not portion.heat or self.is_cooked(item, portion)
        )
        return prepared and self.can_become(item, portion)

    def dish(self, ticket: tuple[Portion, ...]) -> Dish:
        if (plate := self.plate()) is None:
            return Dish(ticket, None, False)
        remaining, misplaced, spoiled = list(ticket), None, False
        for place, item in enumerate(self.scene.contents(plate.id)):
            portion = next((each for each in remaining if self.is_ready(item, each)), None)
            if portion and (place or portion == ticket[0]) and not misplaced:
                remaining.remove(portion)
            elif any(self.is_ready(item, each) for each in ticket):
                misplaced = misplaced or item
            else:
                spoiled = True
        for seasoning in SEASONINGS:
            for _ in range(self.shakes.get((plate.id, seasoning), 0)):
                if Portion(seasoning) in remaining:
                    remaining.remove(Portion(seasoning))
                else:
                    spoiled = True
        if self.rush and self.scene.contents(plate.id):
            remaining.sort(key=self._can_wait)
        return Dish(tuple(remaining), misplaced, spoiled)

    def _can_wait(self, portion: Portion) -> bool:
        """Its food is on the heat, or has just come off while the hands are full."""
        waiting = self.heat_ms if self.held else ()
        return portion.enough_ms is None and any(
            item.id in self.cooking.values() or (item.parent in APPLIANCES and item.id in waiting)
            for item in self.items(portion.food)
        )

    def advance(self, ms: int) -> list[Happening]:
        happenings = [happening for each in self.cooking.items() if (happening := self._heat(*each, ms))]
        if outcome := self.body.advance(ms):
            if outcome.failure:
                happenings.append(Happening(outcome.failure, failed=True))
            else:
                self._after(outcome)
        return happenings

    def _after(self, outcome: CommandResult) -> None:
        scene = self.scene
        if any(scene.held == f"{food}#1" for food in self._mouldy):
            scene.change(scene.held, "spoiled")
            scene.write(scene.held, "mould")  # So that a frame shows it only where it can be made out.
        if outcome.command.verb == "pour":
            poured_on = scene[outcome.thing]
            if poured_on.parent.startswith("plate#"):
                scene.change(poured_on.id, remove=tuple(SEASONINGS.values()))
                scene.change(poured_on.parent, SEASONINGS[scene.held])
                poured_on = scene[poured_on.parent]
            self.shakes[poured_on.id, scene.held] = self.shakes.get((poured_on.id, scene.held), 0) + 1
        elif outcome.command.verb not in ("wait", "look_at"):
            before, self.cooking = self.cooking, {}
            for thing in scene.things.values():
                if (
                    thing.parent in APPLIANCES
                    and thing.kind.id in COOKABLE
                    and "running" in scene[thing.parent].states
                ):
                    self.cooking[thing.parent] = thing.id
                    scene.change(thing.id, "cooking")
            for id in before.values():
                if id in scene and id not in self.cooking.values():
                    scene.change(
                        id, *["done"] * ("smoking" in scene[id].states), remove=("cooking", "smoking")
                    )

    def _heat(self, appliance: str, id: str, ms: int) -> Happening | None:
        self.heat_ms[id] = total = self.heat_ms.get(id, 0) + ms
        item = self.scene[id]
        state = DONENESS[sum(total >= start for start in HEAT_TIMES[item.kind.id])]
        if state in item.states:
            return None
        self.scene.change(id, state, remove=DONENESS)
        self.cooked_in.setdefault(id, appliance)
        if state == "burnt":
            self.burnt_ms = self.body.clock_ms
        return Happening(f"the {item.name} is {state}")
