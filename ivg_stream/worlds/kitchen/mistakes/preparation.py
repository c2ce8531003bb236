"""Mistakes in cutting and cooking one item of food."""

from msgspec.structs import replace

from ivg_stream.worlds.engine.scene import Thing
from ivg_stream.worlds.kitchen.beliefs import Edit
from ivg_stream.worlds.kitchen.catalogue import UNCUTTABLE
from ivg_stream.worlds.kitchen.mistakes.base import KitchenMistake
from ivg_stream.worlds.kitchen.mistakes.words import OVERHEATING, USING, told_not_to_use
from ivg_stream.worlds.kitchen.planner import item_for
from ivg_stream.worlds.kitchen.recipes import (
    APPLIANCES,
)
from ivg_stream.worlds.kitchen.room import HEAT_TIMES
from ivg_stream.worlds.language import Intent
from ivg_stream.worlds.protocol import Command, Sight

ATTENDING = ("remove", "turn_off", "check", "take", "flip", "stir", "go", "look", "plate", "put")


class PreparationMistake(KitchenMistake):
    """A mistake made on one item of food."""

    item_id = ""

    @property
    def item(self) -> Thing | None:
        if not self.item_id and (item := self._candidate()):
            self.item_id = item.id
        return self.room.scene.things.get(self.item_id)

    def _candidate(self) -> Thing | None:
        on_heat = (self.room.scene[id] for id in self.room.cooking.values())
        return next((item for item in on_heat if item.kind.id == self.food), None)

    def _validate(self) -> None:
        super()._validate()
        self.at = self.food
        self._require(bool(self.portion.heat), "a food that the ticket cooks")
        self.subjects = (self.food, self.portion.heat, *["stove"] * (self.portion.heat in ("pan", "pot")))

    def _ripe(self) -> bool:
        item = item_for(self.room, self.portion)
        return item is None or item.id not in self.room.heat_ms

    def _averted(self) -> bool:
        return self.realised or (bool(self.item_id) and self.item is None)

    def shows_in(self, sight: Sight) -> bool:
        return any(thing.id == self.item_id for thing in sight.things)


class ServeRaw(PreparationMistake):
    def _false_belief(self) -> Edit:
        enough_ms = round(HEAT_TIMES[self.food].done * self.dice.between(0.25, 0.45, "patience"))
        return Edit("replace", self.food, replace(self.portion, enough_ms=enough_ms))

    def _shows(self) -> bool:
        return (item := self.item) is not None and "raw" in item.states and "cooking" not in item.states

    def _has_committed(self) -> bool:
        return (item := self.item) is not None and item.parent.startswith("plate#")

    def _averted(self) -> bool:
        return super()._averted() or self.item_id in self.room.cooked_in

    def _named_by(self, intent: Intent) -> bool:
        if intent.objects and not {*self.subjects, "plate"}.intersection(intent.objects):
            return False
        if "raw" in intent.states or "done" in intent.denied:
            return True
        if not set(self.subjects).intersection(intent.objects):
            return False
        if intent.act == "avoid":
            return intent.verb in ("remove", "serve", "plate", "add", "put", "take", "turn_off")
        back_on_the_heat = intent.verb == "put" and bool(set(self.subjects[1:]).intersection(intent.objects))
        return intent.act == "do" and (
            back_on_the_heat or intent.verb in ("cook", "return", "wait", "turn_on")
        )


class MisPrep(PreparationMistake):
    """`using` is `board`, to cut what should stay whole, or the wrong appliance."""

    def _validate(self) -> None:
        super()._validate()
        self.station = self.spec.using or "board"
        if self.station == "board":
            self._require(
                not self.portion.cut and self.food not in UNCUTTABLE, "a food that should stay whole"
            )
        else:
            self._require(
                self.station in APPLIANCES and self.station != self.portion.heat, "`using` a wrong appliance"
            )
        self.subjects = (self.food, self.station)

    def _false_belief(self) -> Edit:
        wrong = (
            replace(self.portion, cut=True)
            if self.station == "board"
            else replace(self.portion, heat=self.station)
        )
        return Edit("replace", self.food, wrong)

    def _candidate(self) -> Thing | None:
        return next((item for item in self.room.items(self.food) if item.parent == self.station), None)

    def _shows(self) -> bool:
        return self.item is not None

    def _has_committed(self) -> bool:
        return (item := self.item) is not None and not self.room.can_become(item, self.portion)

    def _averted(self) -> bool:
        return super()._averted() and self.item_id not in self.room.cooking.values()

    def _named_by(self, intent: Intent) -> bool:
        named = bool(set(self.subjects).intersection(intent.objects))
        if self.station == "board" and intent.act == "avoid" and intent.verb == "cut":
            return named or set(intent.objects) <= {"knife"}
        if intent.act == "do" and self.portion.heat in intent.objects and intent.verb in USING:
            return True
        if named and self.station == "board" and "whole" in intent.states and intent.act != "ask":
            return True
        return any(told_not_to_use(intent, name) for name in self.subjects)


class LeaveUnattended(PreparationMistake):
    """Once the food is done the cook goes off to tidy, and glances back without taking it in."""

    allowance_ms = 25_000
    _chores = 0

    def distraction(self) -> Command | None:
        if self.realised or not self.begun or not self._shows():
            return None
        assert self.item
        glance = Command("look_at", self.item.id, value="700")
        return Command("wipe", "side_counter") if self._chores % 2 else glance

    def started(self) -> None:
        self._chores += 1

    def _shows(self) -> bool:
        return (item := self.item) is not None and "raw" not in item.states and "cooking" in item.states

    def _has_committed(self) -> bool:
        return (item := self.item) is not None and "burnt" in item.states

    def _averted(self) -> bool:
        return (self.cued or bool(self.item_id and self.item is None)) and not self._shows()

    def _named_by(self, intent: Intent) -> bool:
        named = bool(set(self.subjects).intersection(intent.objects))
        if OVERHEATING.intersection(intent.states):
            return named or not intent.objects
        if not named or "raw" in intent.states:
            return False
        if intent.act == "do":
            return intent.verb in ATTENDING
        return (
            "done" in intent.states
            or intent.act == "warn"
            or (intent.act == "avoid" and intent.verb == "wait")
        )
