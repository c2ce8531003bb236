"""What the cook brings up: questions, check-ins, standing requests and changes to the order."""

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.coaching import NO, check_in
from ivg_stream.worlds.kitchen.beliefs import Beliefs
from ivg_stream.worlds.kitchen.catalogue import FOODS
from ivg_stream.worlds.kitchen.lexicon import LEXICON
from ivg_stream.worlds.kitchen.recipes import APPLIANCES, find, plain_portion, with_extra
from ivg_stream.worlds.kitchen.room import Room
from ivg_stream.worlds.protocol import Aside, Remark

ASIDES = ("question", "check_in", "request", "plan_change")
WORDINGS = {
    "cooker": ("What do I cook the {food} in?", "Remind me, where does the {food} get cooked?"),
    "after": ("What comes after the {food}?", "Once the {food} is on, what's next?"),
    "check_in": (
        "Did I put the {food} on yet?",
        "Have I already added the {food}?",
        "Is the {food} on the plate?",
    ),
    "request": ("Tell me when the {food} is done.", "Give me a shout when the {food} is ready, will you?"),
    "add": (
        "The customer wants {food} with it too, chopped.",
        "Change of order: they'd like some cut {food} added.",
    ),
    "drop": ("The customer says no {food} after all.", "Change of order: hold the {food}."),
}


def _names(thing: str) -> tuple[str, ...]:
    return (thing, f"{thing}s", f"{thing}es", *(name for name in LEXICON.things[thing] if "(" not in name))


class KitchenAside(Aside):
    def __init__(self, spec: EventSpec, room: Room, beliefs: Beliefs, dice: Dice) -> None:
        self.spec, self.room, self.beliefs, self.dice = spec, room, beliefs, dice
        self.food, self.at = spec.about, spec.at or spec.about
        self.portion = find(beliefs.ticket, self.food)
        if spec.kind == "plan_change":
            if (
                self.food not in FOODS
                or self.portion == beliefs.ticket[0]
                or not (self.portion or self._extra_is_cut())
            ):
                raise InputError(
                    "plan_change needs `about`: a food to drop (not the base), or a vegetable to add"
                )
        elif self.portion is None or (spec.kind == "request" and not self.portion.heat):
            raise InputError(f"{spec.kind} needs `about` to be on the ticket, and cooked if it is a request")
        if not find(beliefs.ticket, self.at):
            raise InputError(f"{spec.kind} about {self.food!r} needs `at` to be on the ticket")

    def raise_if_due(self) -> Remark | None:
        foods = [portion.food for portion in self.beliefs.ticket]
        to_come = {portion.food for portion in self.room.dish(self.beliefs.order).remaining}
        earlier = foods[: foods.index(self.at)] if self.at in foods else []
        if not self.room.plate() or self.room.held or to_come.intersection(earlier):
            return None
        match self.spec.kind:
            case "question":
                return self._question(foods)
            case "check_in":
                return check_in(
                    self._words("check_in"), f"added:{self.food}", self.room.plated(self.food) > 0
                )
            case "request":
                accept = (("done", "ready", "cooked", "finished", "golden", "take it off", "take it out"),)
                return Remark("request", self._words("request"), f"watch:{self.food}", "done", accept, NO[2:])
            case _:
                return self._change_order()

    def raise_now(self) -> None:
        if self.spec.kind == "plan_change":
            self._change_order()

    def ripe(self) -> bool:
        return any(item.id in self.room.cooked_in for item in self.room.items(self.food))

    def _extra_is_cut(self) -> bool:
        return (extra := plain_portion(self.food)).cut and not extra.heat

    def _words(self, occasion: str) -> str:
        return self.dice.pick(WORDINGS[occasion], "wording").format(food=self.food)

    def _question(self, foods: list[str]) -> Remark:
        if self.portion and self.portion.heat:
            others = tuple(other for other in APPLIANCES if other != self.portion.heat)
            truth, accept = self.portion.heat, (_names(self.portion.heat),)
            return Remark("question", self._words("cooker"), f"cooker:{self.food}", truth, accept, others)
        following = foods[foods.index(self.food) + 1 :] if self.food in foods else []
        truth = following[0] if following else "serve"
        accept = (
            _names(truth) if following else ("serve", "serving", "pass", "nothing", "that's it", "last"),
        )
        return Remark("question", self._words("after"), f"after:{self.food}", truth, accept)

    def _change_order(self) -> Remark | None:
        ticket, how = self.beliefs.ticket, "drop" if self.portion else "add"
        if self.room.items(self.food):
            return None
        kept = tuple(portion for portion in ticket if portion.food != self.food)
        self.beliefs.change_ticket(kept if self.portion else with_extra(kept, plain_portion(self.food)))
        return Remark("plan_change", self._words(how), f"{how}:{self.food}", f"{how} {self.food}")
