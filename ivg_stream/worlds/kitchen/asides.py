"""What the cook brings up: questions, check-ins, standing requests and changes to the order."""

from collections.abc import Iterable
from itertools import pairwise

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.worlds.asides import ScheduledAside
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.kitchen.beliefs import Beliefs
from ivg_stream.worlds.kitchen.catalogue import FOODS
from ivg_stream.worlds.kitchen.lexicon import LEXICON
from ivg_stream.worlds.kitchen.recipes import APPLIANCES, INGREDIENTS, find, plain_portion, shown, with_extra
from ivg_stream.worlds.kitchen.room import Room

WORDINGS = {
    "cooker": ("What do I cook the {food} in?", "Remind me, where does the {food} get cooked?"),
    "after": ("What comes after the {food}?", "Once the {food} is on, what's next?"),
    "added": (
        "Did I put the {food} on yet?",
        "Have I already added the {food}?",
        "Is the {food} on the plate?",
    ),
    "watch": ("Tell me when the {food} is done.", "Give me a shout when the {food} is ready, will you?"),
    "add": (
        "The customer wants {food} with it too, chopped.",
        "Change of order: they'd like some cut {food} added.",
    ),
    "drop": ("The customer says no {food} after all.", "Change of order: hold the {food}."),
}
LAST = ("serve", "serving", "pass", "nothing", "that's it", "last")
READY = ("done", "ready", "cooked", "finished", "golden", "take it off", "take it out")


class KitchenAside(ScheduledAside):
    wordings, lexicon = WORDINGS, LEXICON

    def __init__(self, room: Room, beliefs: Beliefs, spec: EventSpec, dice: Dice) -> None:
        super().__init__(spec, dice, spec.about, food=spec.about)
        self.room, self.beliefs, self.food, self.at = room, beliefs, spec.about, spec.at or spec.about
        self.portion = portion = find(beliefs.ticket, self.food)
        if spec.kind == "plan_change":
            extra = self.food in FOODS and plain_portion(self.food)
            if portion == beliefs.ticket[0] or not (extra and (portion or (extra.cut and not extra.heat))):
                raise InputError(
                    "plan_change needs `about`: a food to drop (not the base), or a vegetable to add"
                )
            self.allowance_ms = self.allowance_ms if portion else 30_000
        elif portion is None or (spec.kind == "request" and not portion.heat):
            raise InputError(f"{spec.kind} needs `about` to be on the ticket, and cooked if it is a request")
        if not find(beliefs.ticket, self.at):
            raise InputError(f"{spec.kind} about {self.food!r} needs `at` to be on the ticket")

    def due(self) -> bool:
        foods, room = [portion.food for portion in self.beliefs.ticket], self.room
        to_come = {portion.food for portion in room.dish(self.beliefs.order).remaining}
        earlier = foods[: foods.index(self.at)] if self.at in foods else []
        too_late = self.spec.kind == "plan_change" and room.items(self.food)
        return bool(room.plate()) and not (room.held or to_come.intersection(earlier) or too_late)

    def question(self) -> tuple[str, str, Iterable[str]]:
        if self.portion and self.portion.heat:
            return f"cooker:{self.food}", self.portion.heat, APPLIANCES
        following = dict(pairwise(each.food for each in shown(self.beliefs.ticket, self.room.rush)))
        return f"after:{self.food}", following.get(self.food, "serve"), sorted({*INGREDIENTS} - {self.food})

    def check_in(self) -> tuple[str, bool]:
        return f"added:{self.food}", self.room.plated(self.food) > 0

    def request(self) -> tuple[str, tuple[str, ...]]:
        return f"watch:{self.food}", READY

    def plan_change(self) -> tuple[str, str]:
        kept = tuple(portion for portion in self.beliefs.ticket if portion.food != self.food)
        self.beliefs.change_ticket(kept if self.portion else with_extra(kept, plain_portion(self.food)))
        how = "drop" if self.portion else "add"
        return f"{how}:{self.food}", f"{how} {self.food}"

    def ripe(self) -> bool:
        return any(item.id in self.room.cooked_in for item in self.room.items(self.food))

    def names(self, name: str) -> tuple[str, ...]:
        return LAST if name == "serve" else super().names(name)
