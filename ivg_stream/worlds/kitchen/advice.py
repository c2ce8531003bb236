"""How advice that corrects no mistake fits the cook's plan, and what they believe if they take it."""

from msgspec.structs import replace

from ivg_stream.worlds.kitchen.beliefs import Beliefs, Edit
from ivg_stream.worlds.kitchen.catalogue import COOKABLE, FOODS, UNCUTTABLE
from ivg_stream.worlds.kitchen.grounding import OVERHEATING, ridding, using
from ivg_stream.worlds.kitchen.planner import put_away
from ivg_stream.worlds.kitchen.recipes import INGREDIENTS, SEASONINGS, find, plain_portion
from ivg_stream.worlds.kitchen.room import Room
from ivg_stream.worlds.language import Intent
from ivg_stream.worlds.meanings import FINE, Signs, each_of
from ivg_stream.worlds.protocol import Command, Reading
from ivg_stream.worlds.weighing import LOOK_MS, Effect, Weighing, fit


def _believes(*edits: Edit) -> Effect[Edit]:
    return Effect(Reading("unplanned"), tuple(replace(edit, advised=True) for edit in edits))


def _signs(edit: Edit) -> Signs:
    if edit.portion is None:
        return Signs(right=using(edit.food), symptoms=each_of([edit.food], "missing", FINE))
    food = edit.portion.food
    if edit.portion.enough_ms is not None:
        return Signs(right=[Command("cook", food)], symptoms=each_of([food], "raw", "not done"))
    return Signs(using(food), ridding(food), symptoms=each_of([food], "wrong", "again"))


class KitchenWeighing(Weighing[Edit]):
    """One grounded intent, against the kitchen as the cook understands it."""

    def __init__(self, intent: Intent, room: Room, beliefs: Beliefs) -> None:
        super().__init__(intent, ((each, _signs(each)) for each in beliefs.edits if each.advised))
        self.room, self.beliefs = room, beliefs
        self.remaining = room.dish(beliefs.order).remaining
        things = [self.action.target, *(claim.thing for claim in intent.claims)]
        self.food = next((each for each in things if each in INGREDIENTS), "")
        self.portion = find(beliefs.order, self.food)
        cooking = (room.scene[id] for id in room.cooking.values())
        self.on_heat = next((item for item in cooking if self.food in ("", item.kind.id)), None)

    def statement(self) -> Effect[Edit]:
        untrue = "done" in self.intent.states and self.food in COOKABLE and self._still_to_cook()
        return fit("groundless" if untrue else "underway")

    def _still_to_cook(self) -> bool:
        cooked = any(item.id in self.room.cooked_in for item in self.room.items(self.food))
        return bool(self.portion and self.portion.heat) and not cooked

    def _in_turn(self) -> Effect[Edit]:
        """For a food that the cook was going to use anyway: the one in hand and the next are both timely."""
        if self.portion not in self.remaining:
            return fit("done")
        return fit("underway" if self._is_due(2) else "early")

    def _is_due(self, lines: int) -> bool:
        any_time = self.room.rush and self.food in SEASONINGS
        return self.portion in (self.remaining if any_time else self.remaining[:lines])

    def _take_on(self) -> Effect[Edit]:
        """A line of the ticket that has slipped their mind must not come back as a second helping."""
        if find(self.beliefs.ticket, self.food):
            return fit("underway")
        return _believes(Edit("add", portion=plain_portion(self.food)))

    def warning(self) -> Effect[Edit]:
        states = set(self.intent.states)
        if states.intersection(OVERHEATING):
            return fit("underway" if self.on_heat and "raw" not in self.on_heat.states else "groundless")
        if "raw" in states or "done" in self.intent.denied:
            items = [self.on_heat] if self.on_heat else self.room.items(self.food)
            return fit("underway" if any("raw" in item.states for item in items) else "groundless")
        if "missing" in states and self.food:
            if self.portion is None:
                return self._take_on()
            return fit("underway" if self._is_due(1) else "groundless")
        if states & {"wrong", "again", "early", "missing", "spoiled", "open"}:
            return fit("groundless" if any(claim.thing for claim in self.intent.claims) else "vague")
        plain = states or self.intent.denied or (self.intent.objects and not self.food)
        return fit("underway" if plain else "vague")

    def prohibition(self) -> Effect[Edit]:
        verb, held, portion = self.action.verb, self.room.held, self.portion
        if verb == "serve" and held and held.kind.id == "plate" and not self.remaining:
            return fit("groundless", Command("wait", value="2500"), say="Is something wrong with it?")
        if verb in ("wait", "take_off"):
            return fit("underway" if self.on_heat else "groundless")
        leaves_it = self.on_heat and not self.intent.verb and all(m.pronoun for m in self.intent.mentions)
        if verb not in ("add", "cut", "cook") or not self.food or leaves_it:
            return fit("underway")
        if portion is None or portion not in self.remaining:
            return fit("underway" if held and held.kind.id == self.food else "groundless")
        # `Not yet`, `not there` and `not that one` all leave the food on the ticket.
        if self.intent.condition or self.intent.states or len(self.intent.mentions) != 1:
            return self._in_turn()
        if verb == "cut" and portion.cut:
            return _believes(Edit("replace", self.food, replace(portion, cut=False)))
        if verb == "cook" and portion.heat:
            return _believes(Edit("replace", self.food, replace(portion, heat="")))
        if verb != "add":
            return self._in_turn()  # It is true that this food is not cut, or not cooked.
        named = self.intent.verb in ("", "add", "use") and not self.intent.mentions[0].guessed
        return _believes(Edit("drop", self.food)) if named else fit("groundless")

    def instruction(self) -> Effect[Edit]:
        verb = self.action.verb
        if self.intent.condition and verb in ("serve", "take_off", "put_back", "discard"):
            return fit("underway")
        match verb:
            case "look_at" | "check" | "raise" | "walk" | "turn":
                return self._look()
            case "serve" if self.food:
                return self._in_turn()
            case "serve":
                if len(self.remaining) <= 1:
                    return fit("underway")
                if len(self.remaining) == len(self.beliefs.order):
                    return fit("impossible", say="There's nothing on the plate yet.")
                return _believes(*(Edit("drop", portion.food) for portion in self.remaining))
            case "take_off" | "flip" | "stir" if self.on_heat:
                return self._handle_heat()
            case "take_off" if self.portion:
                return fit("underway")
            case "put_back" | "discard" | "take_off":
                return self._get_rid()
            case "add" | "cut" | "cook" if self.food:
                return self._use()
            case "wash" | "wipe" if thing := self._thing():
                return fit("unplanned", Command("wipe", "sink" if verb == "wash" else thing))
        return fit("underway")

    def _thing(self) -> str:
        ids = [id for mention in self.intent.mentions for id in mention.ids if id in self.room.scene]
        return next((id for id in ids if not id.endswith("_supply")), ids[0] if ids else "")

    def _look(self) -> Effect[Edit]:
        verb, thing = self.action.verb, self._thing()
        if verb == "raise" and self.room.held and thing in ("", self.room.held.id):
            return self.looking(Command("raise"))
        if not thing:
            return fit("helpful", self.action) if verb == "turn" else fit("vague")
        if verb == "walk" or (self.on_heat and self.action.target != "ticket"):
            return fit("underway")
        return self.looking(Command("look_at", thing, value=LOOK_MS))

    def _handle_heat(self) -> Effect[Edit]:
        item, portion = self.on_heat, self.portion
        assert item
        if "raw" not in item.states or portion is None or self.intent.verb == "take":
            return fit("underway")
        if self.intent.verb == "turn_off":
            return fit("unplanned", Command("turn_off", item.parent))
        if self.action.verb == "take_off":
            return _believes(Edit("replace", portion.food, replace(portion, enough_ms=0)))
        return fit("helpful", Command(self.action.verb, item.id))

    def _get_rid(self) -> Effect[Edit]:
        held, scene = self.room.held, self.room.scene
        thing, discard = scene.things.get(self._thing()), self.action.verb == "discard"
        if thing is None or "grab" not in thing.kind.can or (thing is not held and not discard):
            return fit("underway" if self.action.target == "knife" else "groundless")
        binned = discard and not scene.home(thing.id)
        away = Command("put", thing.id, "bin") if binned else put_away(self.room, thing, self.remaining)
        if thing is held:
            needed = thing.kind.id == "plate" or self.portion in self.remaining
            aside = Command("put", thing.id, "side_counter") if needed and not binned else away
            return fit("unplanned", aside) if needed else fit("underway")
        free_hands = [put_away(self.room, held, self.remaining)] if held else []
        return fit("unplanned", *free_hands, Command("grab", thing.id), away)

    def _use(self) -> Effect[Edit]:
        action, food, portion = self.action, self.food, self.portion
        if portion is None:
            return self._take_on()
        if portion not in self.remaining:
            return _believes(Edit("add", food, portion)) if "again" in self.intent.states else fit("done")
        if self.intent.verb == "cut" and not portion.cut and food in FOODS and food not in UNCUTTABLE:
            return _believes(Edit("replace", food, replace(portion, cut=True)))
        if action.verb == "cook" and action.to not in ("", portion.heat) and food in COOKABLE:
            return _believes(Edit("replace", food, replace(portion, heat=action.to)))
        return self._in_turn()
