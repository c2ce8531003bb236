"""What the cooking mistakes share: when one begins, shows and commits, and what advice speaks to it."""

from abc import abstractmethod

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.kitchen.beliefs import Beliefs, Edit
from ivg_stream.worlds.kitchen.recipes import (
    Portion,
    find,
)
from ivg_stream.worlds.kitchen.room import Room
from ivg_stream.worlds.language import Intent
from ivg_stream.worlds.protocol import Command, Mistake, Sight, Stage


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
        if self.committed:
            self._stage = "committed"
        elif self._averted():
            self._stage = "averted"
        else:
            self._stage = "cued" if self.cued else "hidden"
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
