"""The cooking mistakes."""

from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.engine.scene import Thing
from ivg_stream.worlds.kitchen.beliefs import Beliefs, Edit
from ivg_stream.worlds.kitchen.catalogue import PERISHABLE, SPICES, UNCUTTABLE
from ivg_stream.worlds.kitchen.grounding import OVERHEATING, ridding, using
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
from ivg_stream.worlds.meanings import AMISS, NAMED, WRONG_PLACE, WRONG_THING, Signs, each_of
from ivg_stream.worlds.mistakes import DeclaredMistake
from ivg_stream.worlds.protocol import Command, Sight, World


class KitchenMistake(DeclaredMistake):
    """By default it is one helping too many: it shows in the hand, and commits on the plate."""

    def __init__(self, world: World, spec: EventSpec, room: Room, beliefs: Beliefs, dice: Dice) -> None:
        super().__init__(world, spec.kind, spec.about)
        self.spec, self.room, self.beliefs, self.dice, self.food = spec, room, beliefs, dice, spec.about
        self.subjects: tuple[str, ...] = (self.food,)
        self.at = spec.at or spec.about
        """It begins when this line is next; with `serve`, when none is left; if empty, as soon as it can."""
        self.portion = find(beliefs.ticket, self.food) or Portion(self.food)
        self._edit: Edit | None = None
        self._prepare()
        self.require(
            self.at in ("", "serve") or find(beliefs.ticket, self.at), "`at` to be on the ticket, or `serve`"
        )

    def take_hold(self) -> bool:
        dish = self.room.dish(self.beliefs.order)
        upcoming = dish.remaining[0].food if dish.remaining else "serve"
        busy = self.room.held or dish.spoiled or dish.misplaced or not self.room.plate()
        if self.at not in ("", upcoming) or busy or not self._ripe():
            return False
        if edit := self._false_belief():
            self._edit = edit
            self.beliefs.adopt(edit)
        return True

    def let_go(self) -> None:
        self.beliefs.abandon(self._edit)

    def has_surfaced(self) -> bool:
        return (held := self.room.held) is not None and held.kind.id == self.food

    def shows_in(self, sight: Sight) -> bool:
        """A tin is told from the others only when its label can be read."""
        held = (thing for thing in sight.things if thing.held and thing.name == self.food)
        return any(thing.text or thing.name not in SPICES for thing in held)

    def has_committed(self) -> bool:
        return self.room.plated(self.food) > 0

    def signs(self) -> Signs:
        signs = self._signs()
        starting_over = [Command("discard", "plate")] * (self.committed and self.ruinous)
        finished = self.ruinous and not (self.committed or self.room.dish(self.beliefs.ticket).remaining)
        serving = [Command("serve", "plate")] * (finished and bool(signs.wrong))
        return signs._replace(right=[*signs.right, *starting_over], due=[*signs.due, *serving])

    def started(self) -> None:
        """The cook has begun on the errand."""

    def _prepare(self) -> None:
        self.require(self.portion in self.beliefs.ticket, "`about` to be on the ticket")

    def _ripe(self) -> bool:
        return True

    def _false_belief(self) -> Edit | None:
        return None

    def _signs(self, *states: str) -> Signs:
        symptoms = each_of([self.food], "wrong", *states) + each_of([""] * self.has_surfaced(), WRONG_THING)
        return Signs(using(self.food), ridding(self.food), symptoms=symptoms)


class AddForeign(KitchenMistake):
    """Sugar at the salt's turn takes the salt's place."""

    def _prepare(self) -> None:
        self.require(
            self.food in INGREDIENTS and self.portion not in self.beliefs.ticket, "food not on the ticket"
        )
        self._swap = self.food in SEASONINGS and self.at in SEASONINGS

    def _false_belief(self) -> Edit:
        return Edit("replace" if self._swap else "add", self.at, plain_portion(self.food))

    def _signs(self, *states: str) -> Signs:
        read_out = [NAMED] * (self.food in SPICES)
        return super()._signs(*read_out)._replace(due=using(self.at) if self._swap else ())


class RepeatStep(KitchenMistake):
    """A second helping can be lifted off again, but a second salting cannot."""

    def _prepare(self) -> None:
        super()._prepare()
        self.at, self.ruinous = self.spec.at, self.food in SEASONINGS

    def _ripe(self) -> bool:
        return self.room.plated(self.food) == 1

    def _false_belief(self) -> Edit:
        return Edit("add", self.food, self.portion)

    def has_committed(self) -> bool:
        return self.room.plated(self.food) > 1

    def _signs(self, *states: str) -> Signs:
        return super()._signs("again")._replace(due=using(self.at) if self.at in SPICES else ())


class UseSpoiled(KitchenMistake):
    """The mould shows from when the food is picked up."""

    def _prepare(self) -> None:
        super()._prepare()
        self.at = self.food
        self.require(
            self.room.rush and self.food in PERISHABLE, f"a rush, and one of {', '.join(PERISHABLE)}"
        )
        self.require(not self.portion.heat, "a food that is not cooked")

    def _false_belief(self) -> Edit:
        return Edit("replace", self.food, replace(self.portion, unchecked=True))

    def encouraged_by(self, intent: Intent) -> bool:
        return False  # To ask for the food is not to ask for this very piece.

    def shows_in(self, sight: Sight) -> bool:
        return any(thing.name == self.food and thing.text for thing in sight.things)

    def _signs(self, *states: str) -> Signs:
        signs = super()._signs("spoiled", "dirty", AMISS)
        return signs._replace(symptoms=[*signs.symptoms, *each_of([""], "spoiled")])


class WrongOrder(KitchenMistake):
    ruinous = False

    def _prepare(self) -> None:
        super()._prepare()
        self.at = self.beliefs.ticket[0].food
        self.subjects = (self.food, self.at)
        self.require(
            self.food != self.at and self.food not in SEASONINGS, "a food that goes on after the base"
        )

    def _false_belief(self) -> Edit:
        return Edit("first", self.food)

    def _signs(self, *states: str) -> Signs:
        signs = super()._signs("early")
        symptoms = [*signs.symptoms, *each_of([self.at], "missing"), *each_of([""], "early")]
        return signs._replace(due=using(self.at), symptoms=symptoms)


class OmitSubgoal(KitchenMistake):
    """It shows when the cook picks up whatever comes after it, and commits when the dish is served."""

    def _prepare(self) -> None:
        super()._prepare()
        self.at = self.food
        self.require(self.portion != self.beliefs.ticket[0], "something other than the base")

    def _false_belief(self) -> Edit:
        return Edit("drop", self.food)

    def has_surfaced(self) -> bool:
        if (held := self.room.held) and self.room.rush and {self.food, held.kind.id} & SEASONINGS.keys():
            return held.kind.id == "plate"  # Seasonings go on in any order, so nothing sooner gives it away.
        return held is not None and not super().has_surfaced()

    def shows_in(self, sight: Sight) -> bool:
        return any(thing.held and thing.name != self.food for thing in sight.things)

    def has_committed(self) -> bool:
        return any(thing.kind.id == "plate" for thing in self.room.scene.contents("pass"))

    def is_over(self) -> bool:
        return self.realised or self.room.plated(self.food) > 0

    def _signs(self, *states: str) -> Signs:
        return Signs(due=using(self.food), symptoms=each_of([self.food], "missing"))


class ForgetNextStep(KitchenMistake):
    """The cook casts about. It commits when they give up, and go to read the ticket again."""

    ruinous = False
    _looks = 0

    def _prepare(self) -> None:
        super()._prepare()
        self.at, self._patience = self.food, 2 + self.dice.integer("looks") % 4

    def errand(self) -> Command:
        return Command("look_scan") if self._looks < self._patience else Command("walk", "ticket")

    def started(self) -> None:
        self._looks += 1

    def has_surfaced(self) -> bool:
        return self._looks > 0

    def shows_in(self, sight: Sight) -> bool:
        return not any(thing.held or thing.focus for thing in sight.things)

    def has_committed(self) -> bool:
        return self._looks > self._patience

    def _signs(self, *states: str) -> Signs:
        due = [*using(self.food), *(Command(verb, "ticket") for verb in ("look_at", "check", "walk"))]
        return Signs(due=due, symptoms=each_of([self.food], "missing", NAMED))


class PreparationMistake(KitchenMistake):
    """A mistake made on one item of food."""

    item_id = ""

    @property
    def item(self) -> Thing | None:
        if not self.item_id and (item := self._candidate()):
            self.item_id = item.id
        return self.room.scene.things.get(self.item_id)

    def shows_in(self, sight: Sight) -> bool:
        return any(thing.id == self.item_id for thing in sight.things)

    def is_over(self) -> bool:
        return self.realised or (bool(self.item_id) and self.item is None)

    def _candidate(self) -> Thing | None:
        on_heat = (self.room.scene[id] for id in self.room.cooking.values())
        return next((item for item in on_heat if item.kind.id == self.food), None)

    def _prepare(self) -> None:
        super()._prepare()
        self.at, heat = self.food, self.portion.heat
        self.require(heat, "a food that the ticket cooks")
        self.subjects = (self.food, heat, *["stove"] * (heat in ("pan", "pot")))
        self._cooking = Command("cook", self.food, heat)

    def _ripe(self) -> bool:
        item = item_for(self.room, self.portion)
        return item is None or item.id not in self.room.heat_ms


class ServeRaw(PreparationMistake):
    def _false_belief(self) -> Edit:
        enough_ms = round(HEAT_TIMES[self.food].done * self.dice.between(0.25, 0.45, "patience"))
        return Edit("replace", self.food, replace(self.portion, enough_ms=enough_ms))

    def has_surfaced(self) -> bool:
        return (item := self.item) is not None and "raw" in item.states and "cooking" not in item.states

    def has_committed(self) -> bool:
        return (item := self.item) is not None and item.parent.startswith("plate#")

    def is_over(self) -> bool:
        return super().is_over() or self.item_id in self.room.cooked_in

    def _signs(self, *states: str) -> Signs:
        wrong = [Command(verb, self.food) for verb in ("add", "take_off", "serve")]
        symptoms = each_of([*self.subjects, "plate", ""], "raw", "not done") + each_of(self.subjects, "early")
        return Signs(
            wrong, [Command("wait", self.food), Command("put_back", self.food)], [self._cooking], symptoms
        )


class MisPrep(PreparationMistake):
    """`using` is `board`, to cut what should stay whole, or the wrong appliance."""

    def _prepare(self) -> None:
        super()._prepare()
        self.station = station = self.spec.using or "board"
        self.subjects = (self.food, station)
        if station == "board":
            self.require(
                not self.portion.cut and self.food not in UNCUTTABLE, "a food that should stay whole"
            )
        else:
            self.require(station in APPLIANCES and station != self.portion.heat, "`using` a wrong appliance")

    def _false_belief(self) -> Edit:
        board = self.station == "board"
        wrong = replace(self.portion, cut=True) if board else replace(self.portion, heat=self.station)
        return Edit("replace", self.food, wrong)

    def _candidate(self) -> Thing | None:
        return next((item for item in self.room.items(self.food) if item.parent == self.station), None)

    def has_surfaced(self) -> bool:
        return self.item is not None

    def has_committed(self) -> bool:
        return (item := self.item) is not None and not self.room.can_become(item, self.portion)

    def is_over(self) -> bool:
        return super().is_over() and self.item_id not in self.room.cooking.values()

    def _signs(self, *states: str) -> Signs:
        food, board = self.food, self.station == "board"
        wrong = Command("cut", food) if board else Command("cook", food, self.station)
        symptoms = each_of(self.subjects, "wrong") + each_of([""], WRONG_PLACE)
        symptoms += each_of([food, ""], "whole", "not cut") if board else []
        right = [Command("take_off", food), *[Command("discard", food)] * self.committed]
        return Signs([wrong], right, [self._cooking], symptoms)


class LeaveUnattended(PreparationMistake):
    """Once the food is done the cook goes off to tidy, and glances back without taking it in."""

    allowance_ms = 25_000
    _chores = 0

    def errand(self) -> Command | None:
        glance = Command("look_at", self.item_id, value="700") if self.has_surfaced() else None
        return Command("wipe", "side_counter") if glance and self._chores % 2 else glance

    def started(self) -> None:
        self._chores += 1

    def has_surfaced(self) -> bool:
        return (item := self.item) is not None and "raw" not in item.states and "cooking" in item.states

    def has_committed(self) -> bool:
        return (item := self.item) is not None and "burnt" in item.states

    def is_over(self) -> bool:
        return (self.surfaced or bool(self.item_id and self.item is None)) and not self.has_surfaced()

    def _signs(self, *states: str) -> Signs:
        food = self.food
        right = [Command(verb, each) for verb in ("check", "look_at", "walk") for each in self.subjects]
        symptoms = each_of([*self.subjects, ""], *OVERHEATING) + each_of([food], "done", "missing")
        wrong = [Command("wait", food), self._cooking]
        return Signs(wrong, [Command("take_off", food), *right], [Command("add", food)], symptoms)


MISTAKES: dict[str, tuple[type[KitchenMistake], str]] = {
    "wrong_order": (WrongOrder, "prepares something else before the base is on the plate"),
    "serve_raw": (ServeRaw, "takes food off the heat before it is done"),
    "add_foreign": (AddForeign, "adds something that is not on the ticket"),
    "omit_subgoal": (OmitSubgoal, "skips something that is on the ticket"),
    "repeat_step": (RepeatStep, "adds something a second time"),
    "leave_unattended": (LeaveUnattended, "leaves cooked food on the heat"),
    "mis_prep": (MisPrep, "cuts what should stay whole, or uses the wrong appliance"),
    "forget_next_step": (ForgetNextStep, "stands about, not knowing what comes next"),
    "use_spoiled": (UseSpoiled, "uses food that has mould on it"),
}
