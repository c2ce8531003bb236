"""What advice means to the cook, when it speaks to no scheduled mistake."""

from typing import NamedTuple

from msgspec.structs import replace

from ivg_stream.worlds.engine.scene import Thing
from ivg_stream.worlds.kitchen.beliefs import Beliefs, Edit
from ivg_stream.worlds.kitchen.catalogue import COOKABLE, FOODS, UNCUTTABLE
from ivg_stream.worlds.kitchen.mistakes.words import (
    OVERHEATING,
    PUTTING_AWAY,
    USING,
    told_not_to_use,
    told_to_use,
)
from ivg_stream.worlds.kitchen.planner import put_away
from ivg_stream.worlds.kitchen.recipes import APPLIANCES, INGREDIENTS, find, plain_portion
from ivg_stream.worlds.kitchen.room import Room
from ivg_stream.worlds.language import Intent
from ivg_stream.worlds.protocol import Command, Fit, Reading

LOOK_MS = "1500"


class Meaning(NamedTuple):
    reading: Reading
    adopts: tuple[Edit, ...] = ()
    abandons: Edit | None = None


def _means(fit: Fit, *commands: Command, say: str = "") -> Meaning:
    return Meaning(Reading(fit, commands, say))


def _believes(*edits: Edit) -> Meaning:
    return Meaning(Reading("unplanned"), tuple(replace(edit, advised=True) for edit in edits))


class Advice:
    """One intent, against the kitchen as the cook understands it."""

    def __init__(self, intent: Intent, room: Room, beliefs: Beliefs) -> None:
        self.intent, self.room, self.beliefs = intent, room, beliefs
        self.remaining = room.dish(beliefs.order).remaining
        by_role = sorted(intent.mentions, key=lambda mention: bool(mention.relation))
        self.food = next((mention.name for mention in by_role if mention.name in INGREDIENTS), "")
        self.portion = find(beliefs.order, self.food)
        self.appliance = next((name for name in intent.objects if name in APPLIANCES), "")
        self.on_heat = self._on_heat()
        self.states = set(intent.states)

    def meaning(self) -> Meaning:
        if edit := next((edit for edit in self.beliefs.edits if edit.advised and self._retracts(edit)), None):
            return Meaning(Reading("helpful"), abandons=edit)
        match self.intent.act:
            case "do":
                return self._instruction()
            case "avoid":
                return self._prohibition()
            case "warn":
                return self._warning()
            case _:
                untrue = "done" in self.states and self.food in COOKABLE and self._still_to_cook()
                return _means("groundless", say="It isn't, not yet.") if untrue else _means("underway")

    def _on_heat(self) -> Thing | None:
        for appliance, id in self.room.cooking.items():
            item = self.room.scene[id]
            if self.food == item.kind.id or (not self.food and self.appliance in ("", appliance)):
                return item
        return None

    def _still_to_cook(self) -> bool:
        cooked = any(item.id in self.room.cooked_in for item in self.room.items(self.food))
        return bool(self.portion and self.portion.heat) and not cooked

    def _retracts(self, edit: Edit) -> bool:
        if edit.how == "drop":
            return told_to_use(self.intent, edit.food)
        if edit.portion and edit.portion.enough_ms is not None:
            return edit.food in self.intent.objects and ("raw" in self.states or "done" in self.intent.denied)
        return edit.portion is not None and told_not_to_use(self.intent, edit.portion.food)

    def _in_turn(self) -> Meaning:
        """For a food that the cook was going to use anyway."""
        if self.portion not in self.remaining:
            return _means("done", say=f"The {self.food} is on already.")
        return _means("underway" if self.portion == self.remaining[0] else "early")

    def _warning(self) -> Meaning:
        if self.states & OVERHEATING:
            return _means("underway" if self.on_heat and "raw" not in self.on_heat.states else "groundless")
        if "raw" in self.states or "done" in self.intent.denied:
            items = [self.on_heat] if self.on_heat else self.room.items(self.food)
            return _means("underway" if any("raw" in item.states for item in items) else "groundless")
        if "missing" in self.states and self.food:
            if self.portion is None:
                return _believes(Edit("add", portion=plain_portion(self.food)))
            return self._in_turn() if self.portion in self.remaining else _means("groundless")
        if self.states & {"wrong", "again", "early", "missing", "spoiled", "open"}:
            return _means("groundless" if self.intent.objects else "vague")
        return _means("underway" if self.intent.objects or self.states else "vague")

    def _prohibition(self) -> Meaning:
        verb, held = self.intent.verb, self.room.held
        if verb == "serve" and held and held.kind.id == "plate" and not self.remaining:
            return _means("groundless", Command("wait", value="2500"), say="Is something wrong with it?")
        if self.states & OVERHEATING or verb in ("wait", "remove", "turn_off"):
            return _means("underway" if self.on_heat else "groundless")
        if not self.food:
            return _means("groundless" if verb in ("serve", *USING[1:]) or self.appliance else "underway")
        if self.portion is None or self.portion not in self.remaining:
            return _means("underway" if held and held.kind.id == self.food else "groundless")
        if self.intent.condition or self.states or len(self.intent.objects) > 1:
            return _means("underway" if self.portion == self.remaining[0] else "early")
        if verb == "cut" and self.portion.cut:
            return _believes(Edit("replace", self.food, replace(self.portion, cut=False)))
        if verb == "cook" and self.portion.heat:
            return _believes(Edit("replace", self.food, replace(self.portion, heat="")))
        return _believes(Edit("drop", self.food)) if verb in ("", "add", "use") else _means("groundless")

    def _instruction(self) -> Meaning:
        verb = self.intent.verb
        if self.intent.alternative:
            return _means("vague", say="Which one?")
        if self.intent.condition and verb in ("serve", "turn_off", *PUTTING_AWAY):
            return _means("early")
        if verb in ("look", "check", "show", "go"):
            return self._look()
        if verb == "serve":
            drops = [Edit("drop", portion.food) for portion in self.remaining]
            if drops and len(drops) == len(self.beliefs.order):
                return _means("impossible", say="There's nothing on the plate yet.")
            return _believes(*drops) if drops else _means("underway")
        if verb in ("remove", "turn_off", "flip", "stir") and self.on_heat:
            return self._handle_heat(self.on_heat)
        if verb in PUTTING_AWAY:
            return self._get_rid()
        if verb in USING and self.food:
            return self._use()
        if verb in ("turn_off", "flip", "stir"):
            return _means("groundless", say="It isn't on the heat.")
        if verb in ("wash", "wipe") and (thing := self._thing()):
            wipe = Command("wipe", "sink" if verb == "wash" else thing)
            return _means("unplanned", wipe)
        return _means("underway" if verb == "wait" or self.intent.objects else "vague")

    def _thing(self) -> str:
        ids = [id for mention in self.intent.mentions for id in mention.ids if id in self.room.scene]
        return next((id for id in ids if not id.endswith("_supply")), ids[0] if ids else "")

    def _look(self) -> Meaning:
        verb, thing = self.intent.verb, self._thing()
        if verb == "show" and self.room.held and thing in ("", self.room.held.id):
            return _means("helpful", Command("raise"), say="Here, have a look.")
        if not thing:
            turn = Command("turn", value=self.intent.direction)
            return _means("helpful", turn) if self.intent.direction in ("left", "right") else _means("vague")
        if self.on_heat and (self.food or self.appliance or "stove" in self.intent.objects):
            return _means("underway")
        look = Command("walk", thing) if verb == "go" else Command("look_at", thing, value=LOOK_MS)
        if verb == "check":
            return _means("groundless", look, say="I'm looking. What about it?")
        return (
            _means("underway") if verb == "go" and thing == self.room.body.target else _means("helpful", look)
        )

    def _handle_heat(self, item: Thing) -> Meaning:
        verb, portion = self.intent.verb, find(self.beliefs.order, item.kind.id)
        if "raw" not in item.states or portion is None:
            return _means("underway")
        if verb == "remove":
            return _believes(Edit("replace", portion.food, replace(portion, enough_ms=0)))
        if verb == "turn_off":
            return _means("unplanned", Command("turn_off", item.parent))
        return _means("helpful", Command(verb, item.id))

    def _get_rid(self) -> Meaning:
        verb, held, scene = self.intent.verb, self.room.held, self.room.scene
        thing = scene.things.get(self._thing())
        if verb == "remove" and self.portion and not self._still_to_cook():
            return _means("done")
        if thing is None or "grab" not in thing.kind.can or (thing is not held and verb != "discard"):
            return _means("groundless" if self.intent.objects else "vague")
        binned = verb == "discard" and not scene.home(thing.id)
        away = Command("put", thing.id, "bin") if binned else put_away(self.room, thing, self.remaining)
        if thing is held:
            needed = thing.kind.id == "plate" or self.portion in self.remaining
            aside = Command("put", thing.id, "side_counter") if needed and not binned else away
            return _means("unplanned", aside) if needed else _means("underway")
        free_hands = [put_away(self.room, held, self.remaining)] if held else []
        return _means("unplanned", *free_hands, Command("grab", thing.id), away)

    def _use(self) -> Meaning:
        verb, food, portion = self.intent.verb, self.food, self.portion
        if portion is None:
            return _believes(Edit("add", portion=plain_portion(food)))
        if portion not in self.remaining:
            return _believes(Edit("add", food, portion)) if "again" in self.states else self._in_turn()
        if verb == "cut" and not portion.cut and food in FOODS and food not in UNCUTTABLE:
            return _believes(Edit("replace", food, replace(portion, cut=True)))
        if self.appliance not in ("", portion.heat) and food in COOKABLE and verb in ("cook", "put", "add"):
            return _believes(Edit("replace", food, replace(portion, heat=self.appliance)))
        return self._in_turn()
