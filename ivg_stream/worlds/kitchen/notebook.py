"""What the oracle has seen of the kitchen, and the faults that follow from it."""

from collections.abc import Iterator
from typing import NamedTuple

from ivg_stream.worlds.kitchen.catalogue import FOODS, SPICES
from ivg_stream.worlds.kitchen.recipes import APPLIANCES, SEASONINGS, Portion, find
from ivg_stream.worlds.language import Percept
from ivg_stream.worlds.protocol import Sight

DITHERING_MS = 2500
"""How long the head must roam, with empty hands and still feet, to look lost."""


class SeenMistake(NamedTuple):
    line: str
    flag: str
    food: str
    item: str
    station: str = ""


class Notebook:
    def __init__(self, ticket: tuple[Portion, ...], rush: bool) -> None:
        self.ticket, self.rush = ticket, rush
        self.items: dict[str, Percept] = {}
        """Each loose food as it was last seen."""
        self._plate: Percept | None = None
        self._plated: dict[str, str] = {}
        self._held: Percept | None = None
        self._handled: Percept | None = None
        self._in_view: set[str] = set()
        self._heated_in: dict[str, str] = {}
        self._miscooked: set[str] = set()
        self._mouldy: set[str] = set()
        self._unread = set(SPICES)
        """Specks on a plate have no name, so a spice is known to be on only if its tin was read in the hand."""
        self._abandoned: set[str] = set()
        self._put_back: set[str] = set()
        """The seasonings that are on the plate, and have since left the hand."""
        self._shaken_twice = self._gesture = ""
        self._busy_ms = self._t_ms = 0

    def see(self, t_ms: int, sight: Sight) -> None:
        self._t_ms, self._in_view = t_ms, {thing.id for thing in sight.things}
        was_held, self._held = self._held, next((thing for thing in sight.things if thing.held), None)
        if self._held and self._held.name in SPICES and not self._held.text:
            # Which tin it is stays unknown until its label has been read.
            self._held = was_held if was_held and was_held.id == self._held.id else None
        self._unread.discard(self._held.name if self._held and sight.gesture == "pour" else "")
        putting, self._gesture = "put" in (sight.gesture, self._gesture), sight.gesture
        if was_held and was_held.id not in self._in_view and not (putting or self._held):
            self._held = was_held  # The hands have only dropped out of the frame.
        elif was_held and was_held.id not in self._in_view:
            # It left the hand and is nowhere to be seen, so it went into the bin or back where it came from.
            self.items.pop(was_held.id, None)
            if self._plate and was_held.id == self._plate.id:
                self._new_plate(None)
        for thing in sight.things:
            if thing.id.startswith("plate#"):
                if self._plate is None or self._plate.id != thing.id:
                    self._new_plate(thing)
                self._plate = thing
        for thing in sight.things:
            if thing.name in FOODS and "#" in thing.id:
                self._see_food(thing)
        self._see_cook(sight)
        # What the cook last had in hand stays their work in progress, also while it lies on the board.
        self._handled = self._held or self.items.get(self._handled.id if self._handled else "")

    def has(self, food: str) -> bool:
        if food in SEASONINGS and food not in self._unread:
            return self._plate is not None and SEASONINGS[food] in self._plate.qualities
        return food in self._plated.values()

    def faults(self) -> Iterator[SeenMistake]:
        """The most urgent first."""
        for id in sorted(self._abandoned):
            if (item := self.items.get(id)) and "cooking" in item.qualities:
                yield SeenMistake("unattended", "leave_unattended", item.name, id)
        if self._plate and (spoiler := next(self._spoilers(), None)):
            yield spoiler._replace(line="bin_plate", item=self._plate.id)
            return
        item = self._handled
        if item and item.name in FOODS and item.id not in self._plated and (fault := self._fault_with(item)):
            yield fault
        yield from self._faults_in_hand()
        if self._t_ms - self._busy_ms >= DITHERING_MS and (portion := self._next_portion()):
            yield SeenMistake("next", "forget_next_step", portion.food, f"pause at {self._busy_ms}")

    def _new_plate(self, plate: Percept | None) -> None:
        for id in self._plated:
            self.items.pop(id, None)
        self._plate, self._plated = plate, {}
        self._put_back, self._shaken_twice = set(), ""

    def _see_food(self, item: Percept) -> None:
        self.items[item.id] = item
        if item.text:
            self._mouldy.add(item.id)
        if self._plate and item.where == self._plate.id:
            self._plated[item.id] = item.name
        else:
            self._plated.pop(item.id, None)
        if "cooking" in item.qualities:
            self._heated_in[item.id] = item.where
            portion = find(self.ticket, item.name)
            if portion and portion.heat != item.where and "raw" not in item.qualities:
                self._miscooked.add(item.id)

    def _see_cook(self, sight: Sight) -> None:
        cooking = [item for item in self.items.values() if "cooking" in item.qualities]
        if sight.gesture not in ("", "look_scan") or self._held or cooking:
            self._busy_ms = self._t_ms
        for item in cooking:
            left = not self.rush and (sight.gesture == "walk" or item.id not in self._in_view)
            turned_away = left or sight.gesture == "wipe"
            if "smoking" in item.qualities or ("done" in item.qualities and turned_away):
                self._abandoned.add(item.id)
        held = self._held.name if self._held else ""
        if held in self._put_back and sight.gesture == "pour":
            self._shaken_twice = held
        self._put_back |= set(filter(self.has, SEASONINGS)) - {held}

    def _next_portion(self) -> Portion | None:
        """In a rush, the seasonings and a food that has been put on to cook may wait until the plate is picked up."""
        waits = self.rush and not (self._held and self._held.name == "plate")
        begun = {item.name for item in self.items.values() if waits and item.id in self._heated_in}
        begun |= SEASONINGS.keys() if waits else set()
        due = (portion for portion in self.ticket if not self.has(portion.food) and portion.food not in begun)
        return next(due, None) if self._plate else None

    def _spoilers(self) -> Iterator[SeenMistake]:
        for id, food in self._plated.items():
            portion, item = find(self.ticket, food), self.items[id]
            if portion is None:
                yield SeenMistake("", "add_foreign", food, id)
            elif portion.heat and "raw" in item.qualities:
                yield SeenMistake("", "serve_raw", food, id)
            elif portion.cut != ("cut" in item.qualities) or id in self._miscooked:
                yield SeenMistake("", "mis_prep", food, id)
        for seasoning in SEASONINGS:
            if self.has(seasoning) and not find(self.ticket, seasoning):
                yield SeenMistake("", "add_foreign", seasoning, seasoning)
        if self._shaken_twice and not self.rush and self._held and self._held.name == "plate":
            yield SeenMistake("", "repeat_step", self._shaken_twice, self._shaken_twice)

    def _fault_with(self, item: Percept) -> SeenMistake | None:
        portion = find(self.ticket, item.name)
        if portion is None:
            return SeenMistake("foreign", "add_foreign", item.name, item.id)
        if item.id in self._mouldy:
            return SeenMistake("mouldy", "use_spoiled", item.name, item.id)
        if self.has(item.name):
            return SeenMistake("repeat", "repeat_step", item.name, item.id)
        if item.id in self._miscooked or ("cut" in item.qualities and not portion.cut):
            return SeenMistake("bin_item", "mis_prep", item.name, item.id)
        if item.where == "board" and not portion.cut:
            return SeenMistake("keep_whole", "mis_prep", item.name, item.id)
        if item.where in APPLIANCES and item.where != portion.heat:
            return SeenMistake("wrong_heat", "mis_prep", item.name, item.id, item.where)
        taken_off = "raw" in item.qualities and "cooking" not in item.qualities
        if taken_off and self._heated_in.get(item.id) == portion.heat:
            return SeenMistake("raw", "serve_raw", item.name, item.id)
        return None

    def _faults_in_hand(self) -> Iterator[SeenMistake]:
        held, due = self._handled, self._next_portion()
        if held is None or self._plate is None:
            return
        if held.name in SEASONINGS and not find(self.ticket, held.name):
            yield SeenMistake("foreign", "add_foreign", held.name, held.id)
        elif held.name in self._put_back:
            yield SeenMistake("repeat", "repeat_step", held.name, self._plate.id)
        elif due and held.name != due.food and not (self.rush and held.id in (*self._heated_in, *SEASONINGS)):
            later = find(self.ticket, held.name) and not self.has(held.name)
            if later and due == self.ticket[0]:
                yield SeenMistake("base_first", "wrong_order", due.food, self._plate.id)
            elif later or (held.name == "plate" and self._plated):
                yield SeenMistake("missing", "omit_subgoal", due.food, self._plate.id)
