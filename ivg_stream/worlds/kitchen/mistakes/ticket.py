"""Mistakes about what the ticket asks for, and in what order."""

from ivg_stream.worlds.kitchen.beliefs import Edit
from ivg_stream.worlds.kitchen.mistakes.base import KitchenMistake
from ivg_stream.worlds.kitchen.mistakes.words import told_not_to_use, told_to_use
from ivg_stream.worlds.kitchen.recipes import (
    INGREDIENTS,
    SEASONINGS,
    plain_portion,
)
from ivg_stream.worlds.language import Intent
from ivg_stream.worlds.protocol import Command, Sight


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
