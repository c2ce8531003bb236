"""The eight cooking mistakes: when each begins, shows and commits, and what advice speaks to it."""

from abc import abstractmethod

from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.engine.scene import Thing
from ivg_stream.worlds.kitchen.beliefs import Beliefs, Edit
from ivg_stream.worlds.kitchen.catalogue import UNCUTTABLE
from ivg_stream.worlds.kitchen.planner import item_for
from ivg_stream.worlds.kitchen.recipes import (
    APPLIANCES,
    INGREDIENTS,
    SEASONINGS,
    Portion,
    find,
    plain_portion,
)
from ivg_stream.worlds.kitchen.room import HEAT_TIMES, Room
from ivg_stream.worlds.language import Intent
from ivg_stream.worlds.protocol import Command, Mistake, Sight, Stage

PUTTING_AWAY = ("return", "drop", "discard", "remove")
USING = ("", "add", "use", "take", "put", "plate", "start", "finish", "cut", "cook")
OVERHEATING = {"smoking", "burning", "burnt", "unattended", "overflowing"}
OTHER_FAULTS = {"raw", "missing", "dirty", "hot", *OVERHEATING}


def told_not_to_use(intent: Intent, food: str) -> bool:
    if food not in intent.objects or OTHER_FAULTS.intersection(intent.states):
        return False
    if intent.act == "do":
        return intent.verb in PUTTING_AWAY
    return intent.act in ("avoid", "warn") or bool({"wrong", "again", "early"}.intersection(intent.states))


def told_to_use(intent: Intent, food: str) -> bool:
    asked = intent.act == "do" and intent.verb in USING
    return food in intent.objects and (asked or ("missing" in intent.states and intent.act != "avoid"))


class KitchenMistake(Mistake):
    ruinous = True
    allowance_ms = 15_000

    def __init__(self, spec: EventSpec, room: Room, beliefs: Beliefs, dice: Dice) -> None:
        self.kind, self.spec, self.room, self.beliefs, self.dice = spec.kind, spec, room, beliefs, dice
        self.food = spec.about
        self.subjects: tuple[str, ...] = (self.food,)
        self.at = spec.at or spec.about
        """It begins when this line is next; with `serve`, when none is left; if empty, as soon as it can."""
        self.portion = find(beliefs.ticket, self.food) or Portion(self.food)
        self.begun = self.realised = self.cued = self.committed = False
        self._edit: Edit | None = None
        self._things: object = None
        self._stage: Stage = "hidden"
        self._validate()
        self._require(
            self.at in ("", "serve") or bool(find(beliefs.ticket, self.at)),
            "`at` to be on the ticket, or `serve`",
        )

    def begin(self) -> bool:
        dish, held = self.room.dish(self.beliefs.order), self.room.held
        upcoming = dish.remaining[0].food if dish.remaining else "serve"
        if (
            self.at not in ("", upcoming)
            or held
            or dish.spoiled
            or dish.misplaced
            or not self.room.plate()
            or not self._ripe()
        ):
            return False
        if edit := self._false_belief():
            self._edit = edit
            self.beliefs.adopt(edit)
        self.begun = True
        return True

    def stage(self) -> Stage:
        # The scene is replaced whenever it changes, so most ticks have nothing to look at.
        if self._things is self.room.scene.things and not self.realised:
            return self._stage
        self._things = self.room.scene.things
        self.cued = self.cued or self._shows()
        self.committed = self.cued and self._has_committed()
        if self.committed and not self.ruinous:
            self.realise()
        self._stage = (
            "committed"
            if self.committed
            else "averted"
            if self._averted()
            else "cued"
            if self.cued
            else "hidden"
        )
        return self._stage

    def realise(self) -> None:
        self.realised = True
        self.beliefs.abandon(self._edit)

    def addressed_by(self, intent: Intent) -> bool:
        starts_over = intent.act == "do" and intent.verb == "discard" and "plate" in intent.objects
        return (starts_over and self.committed and self.ruinous) or self._named_by(intent)

    def shows_in(self, sight: Sight) -> bool:
        return any(thing.name == self.food and thing.held for thing in sight.things)

    def distraction(self) -> Command | None:
        """What the cook does in place of their plan."""
        return None

    def started(self) -> None:
        """The cook has begun on the distraction."""
        return None

    def _require(self, holds: bool, what: str) -> None:
        if not holds:
            raise InputError(f"{self.kind} about {self.food!r} needs {what}")

    def _validate(self) -> None:
        self._require(self.portion in self.beliefs.ticket, "`about` to be on the ticket")

    def _ripe(self) -> bool:
        return True

    def _false_belief(self) -> Edit | None:
        return None

    def _in_hand(self) -> bool:
        return (held := self.room.held) is not None and held.kind.id == self.food

    def _shows(self) -> bool:
        return self._in_hand()

    def _averted(self) -> bool:
        return self.realised

    @abstractmethod
    def _has_committed(self) -> bool: ...

    @abstractmethod
    def _named_by(self, intent: Intent) -> bool: ...


class AddForeign(KitchenMistake):
    """Sugar at the salt's turn takes the salt's place."""

    def _validate(self) -> None:
        self._require(
            self.food in INGREDIENTS and self.portion not in self.beliefs.ticket, "food not on the ticket"
        )

    def _false_belief(self) -> Edit:
        swap = self.food in SEASONINGS and self.at in SEASONINGS
        return Edit("replace" if swap else "add", self.at, plain_portion(self.food))

    def _has_committed(self) -> bool:
        return self.room.plated(self.food) > 0

    def _named_by(self, intent: Intent) -> bool:
        if (
            self.at in SEASONINGS
            and self.food in SEASONINGS
            and intent.act == "do"
            and intent.verb in ("use", "")
        ):
            return self.at in intent.objects
        unnamed = not intent.objects and intent.act == "warn" and "wrong" in intent.states and self._in_hand()
        return unnamed or told_not_to_use(intent, self.food)


class RepeatStep(KitchenMistake):
    """A second helping can be lifted off again, but a second salting cannot."""

    def _validate(self) -> None:
        super()._validate()
        self.at = self.spec.at
        self.ruinous = self.food in SEASONINGS

    def _ripe(self) -> bool:
        return self.room.plated(self.food) == 1

    def _false_belief(self) -> Edit:
        return Edit("add", self.food, self.portion)

    def _has_committed(self) -> bool:
        return self.room.plated(self.food) > 1

    def _named_by(self, intent: Intent) -> bool:
        return told_not_to_use(intent, self.food)


class WrongOrder(KitchenMistake):
    ruinous = False

    def _validate(self) -> None:
        super()._validate()
        self.at = self.beliefs.ticket[0].food
        self.subjects = (self.food, self.at)
        self._require(
            self.food != self.at and self.food not in SEASONINGS, "a food that goes on after the base"
        )

    def _false_belief(self) -> Edit:
        return Edit("first", self.food)

    def _has_committed(self) -> bool:
        return self.room.plated(self.food) > 0

    def _named_by(self, intent: Intent) -> bool:
        return told_to_use(intent, self.at) or told_not_to_use(intent, self.food)


class OmitSubgoal(KitchenMistake):
    """It shows when the cook picks up whatever comes after it, and commits when the dish is served."""

    def _validate(self) -> None:
        super()._validate()
        self.at = self.food
        self._require(self.portion != self.beliefs.ticket[0], "something other than the base")

    def _false_belief(self) -> Edit:
        return Edit("drop", self.food)

    def _shows(self) -> bool:
        return self.room.held is not None and not self._in_hand()

    def _has_committed(self) -> bool:
        return any(thing.kind.id == "plate" for thing in self.room.scene.contents("pass"))

    def _averted(self) -> bool:
        return self.realised or self.room.plated(self.food) > 0

    def _named_by(self, intent: Intent) -> bool:
        return told_to_use(intent, self.food)

    def shows_in(self, sight: Sight) -> bool:
        return any(thing.held and thing.name != self.food for thing in sight.things)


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
            return intent.verb in (
                "remove",
                "turn_off",
                "check",
                "take",
                "flip",
                "stir",
                "go",
                "look",
                "plate",
                "put",
            )
        return (
            "done" in intent.states
            or intent.act == "warn"
            or (intent.act == "avoid" and intent.verb == "wait")
        )


class ForgetNextStep(KitchenMistake):
    """The cook casts about. It commits when they give up, and go to read the ticket again."""

    ruinous = False
    _looks = 0

    def _validate(self) -> None:
        super()._validate()
        self.at = self.food
        self._patience = 2 + self.dice.integer("looks") % 4

    def distraction(self) -> Command | None:
        if self.realised or not self.begun:
            return None
        return Command("look_scan") if self._looks < self._patience else Command("walk", "ticket")

    def started(self) -> None:
        self._looks += 1
        self._things = None

    def _shows(self) -> bool:
        return self._looks > 0

    def _has_committed(self) -> bool:
        return self._looks > self._patience

    def _named_by(self, intent: Intent) -> bool:
        told = intent.act == "inform" and self.food in intent.objects and not intent.states
        return told or told_to_use(intent, self.food) or (intent.act == "do" and "ticket" in intent.objects)

    def shows_in(self, sight: Sight) -> bool:
        return not any(thing.held or thing.focus for thing in sight.things)


MISTAKES: dict[str, tuple[type[KitchenMistake], str]] = {
    "wrong_order": (WrongOrder, "prepares something else before the base is on the plate"),
    "serve_raw": (ServeRaw, "takes food off the heat before it is done"),
    "add_foreign": (AddForeign, "adds something that is not on the ticket"),
    "omit_subgoal": (OmitSubgoal, "skips something that is on the ticket"),
    "repeat_step": (RepeatStep, "adds something a second time"),
    "leave_unattended": (LeaveUnattended, "leaves cooked food on the heat"),
    "mis_prep": (MisPrep, "cuts what should stay whole, or uses the wrong appliance"),
    "forget_next_step": (ForgetNextStep, "stands about, not knowing what comes next"),
}
