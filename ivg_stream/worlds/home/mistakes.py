"""The six household mistakes: when each begins, shows and commits, and what advice speaks to it."""

from abc import abstractmethod

from msgspec.structs import replace

from ivg_stream.common.errors import InputError
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.home.apartments import rooms_between
from ivg_stream.worlds.home.chores import CARRYING
from ivg_stream.worlds.home.house import Routine
from ivg_stream.worlds.home.lexicon import FAMILIES
from ivg_stream.worlds.language import Intent, Mention
from ivg_stream.worlds.protocol import Command, Mistake, Sight, Stage

LETTING_GO = ("return", "set_down", "drop")
HESITATION_MS = "2000"
STALL_SHOWS_MS = 2500


def step_about(routine: Routine, id: str, kind: str) -> int:
    index = next((index for index, step in enumerate(routine.steps) if step.target == id), None)
    if index is None:
        raise InputError(f"{kind} needs the thing that a step acts on, and no step acts on {id!r}")
    return index


class HomeMistake(Mistake):
    """Until the user sees it, they run an errand of its making, and may think a step done that is not."""

    ruinous = True
    allowance_ms = 15_000
    displaces = False
    """The errand takes the place of the step."""

    def __init__(self, spec: EventSpec, routine: Routine) -> None:
        self.kind, self.using, self.routine, self.house = spec.kind, spec.using, routine, routine.house
        self.index = step_about(routine, spec.about, spec.kind)
        self.at = step_about(routine, spec.at, spec.kind) if spec.at else self.index
        self.thing = spec.about
        self.begun = self.cued = self.committed = self.realised = False
        self.errand = Routine(self.house, ())
        self._validate()
        named = [id for id in (self.thing, self.using) if id in self.house.scene]
        self.subjects = tuple(dict.fromkeys(self.house.scene[id].name for id in named))

    @property
    def step(self) -> Command:
        return self.routine.steps[self.index]

    def begin(self) -> bool:
        if self.routine.index != self.at or self.house.body.held:
            return False
        self.begun, self.errand = True, Routine(self.house, self._errand())
        self.routine.done |= {self.index} if self.displaces else set()
        return True

    def stage(self) -> Stage:
        self.cued |= not self.realised and self._shows()
        self.committed |= self.cued and self._commits()
        if self.committed:
            return "committed"
        if self.realised and not self.house.body.committed:
            return "averted"
        return "cued" if self.cued else "averted" if self._commits() else "hidden"

    def realise(self) -> None:
        self.realised = True
        if self.displaces and not self.house.achieved(self.step):
            self.routine.done.discard(self.index)

    def command(self) -> Command | None:
        return self.errand.command() if self.begun and not self.realised else None

    def shows_in(self, sight: Sight) -> bool:
        return any(thing.held or thing.focus for thing in sight.things)

    def _validate(self) -> None:
        return None

    def _require(self, holds: object, what: str) -> None:
        if not holds:
            raise InputError(f"{self.kind} about {self.thing!r} needs {what}")

    @abstractmethod
    def _errand(self) -> list[Command]: ...

    @abstractmethod
    def _shows(self) -> bool: ...

    def _commits(self) -> bool:
        return self.errand.finished

    def _in_hand(self, id: str) -> bool:
        """Or about to be."""
        body = self.house.body
        return body.held == id or (body.phase == "working" and body.target == id)

    def _means(self, mention: Mention, id: str) -> bool:
        if id not in self.house.scene:
            return mention.name == id
        thing = self.house.scene[id]
        if mention.ids or mention.pronoun:
            return id in mention.ids[: 1 if mention.pronoun else None]
        return thing.name in FAMILIES.get(mention.name, ()) and set(mention.qualities) <= {thing.colour}

    def _names(self, intent: Intent, id: str) -> bool:
        return bool(id) and any(self._means(mention, id) for mention in intent.mentions)

    def _rejects(self, intent: Intent, id: str) -> bool:
        faulted = intent.act == "avoid" or bool({"wrong", "again"} & set(intent.states))
        return self._names(intent, id) and (faulted or (intent.act == "do" and intent.verb in LETTING_GO))

    def _calls_for_step(self, intent: Intent) -> bool:
        asks = intent.act == "do" and intent.verb not in LETTING_GO
        notes = intent.act in ("warn", "inform") and ("missing" in intent.states or bool(intent.denied))
        return self._names(intent, self.thing) and (asks or notes)


class SkippedStep(HomeMistake):
    """It shows when they take up the next step's thing, and commits when that step is done."""

    displaces = True

    def _validate(self) -> None:
        following = self.routine.steps[self.index + 1 : self.index + 2]
        self._require(
            following and following[0].verb in CARRYING and following[0].target != self.thing,
            "the next step to carry or pour something else",
        )

    def _errand(self) -> list[Command]:
        return []

    def _shows(self) -> bool:
        return self._in_hand(self.routine.steps[self.index + 1].target)

    def _commits(self) -> bool:
        return self.index + 1 in self.routine.done

    def addressed_by(self, intent: Intent) -> bool:
        return self._calls_for_step(intent) or (intent.act == "warn" and self._names(intent, self.thing))


class WrongObject(HomeMistake):
    displaces = True

    def _validate(self) -> None:
        thing = self.house.scene.things.get(self.using)
        spare = (
            thing
            and "grab" in thing.kind.can
            and all(self.using != step.target for step in self.routine.steps)
        )
        self._require(
            self.step.verb in CARRYING and spare,
            "a step that carries, and `using`: a thing that no step needs",
        )
        self._require(
            self.step.verb != "pour" or (thing and thing.kind.pours), "`using` to be a thing that pours"
        )

    def _errand(self) -> list[Command]:
        return [replace(self.step, target=self.using)]

    def _shows(self) -> bool:
        return self._in_hand(self.using)

    def realise(self) -> None:
        super().realise()
        if self.committed and self.step.verb != "pour":
            self.routine.repairs += self.house.put_away(self.using)

    def addressed_by(self, intent: Intent) -> bool:
        unnamed = "wrong" in intent.states and not intent.objects
        return (
            unnamed
            or self._rejects(intent, self.using)
            or (self._calls_for_step(intent) and not self._names(intent, self.using))
        )


class WrongPlacement(HomeMistake):
    """It shows when they leave the way to the right place, or stop at the wrong one."""

    displaces = True

    def _validate(self) -> None:
        place = self.house.scene.things.get(self.using)
        roomy = place and "solid" in place.kind.can and (place.kind.on or place.kind.inside)
        self._require(
            self.step.verb.startswith("put") and roomy and self.using != self.step.to,
            "a step that puts it somewhere, and `using`: another piece of furniture",
        )

    def _errand(self) -> list[Command]:
        scene = self.house.scene
        self._way = rooms_between(scene.site.layout, scene.room_of(self.thing), scene.room_of(self.step.to))
        return [
            Command("grab", self.thing),
            Command("walk", self.using),
            Command("look_at", self.using, value=HESITATION_MS),
            Command("put" if scene[self.using].kind.on else "put_inside", self.thing, self.using),
        ]

    def _shows(self) -> bool:
        body = self.house.body
        return body.held == self.thing and (body.room not in self._way or self.errand.index > 1)

    def addressed_by(self, intent: Intent) -> bool:
        right = self.step.to, self.house.scene.room_of(self.step.to)
        here = self.house.body.room
        redirects = intent.act in ("do", "inform") and any(
            self._names(intent, id) for id in right if id != here
        )
        unnamed = "wrong" in intent.states and all(each.pronoun or not each.name for each in intent.mentions)
        return redirects or unnamed or self._rejects(intent, self.using) or self._rejects(intent, self.thing)


class Repetition(HomeMistake):
    allowance_ms = 12_000

    def _validate(self) -> None:
        self._require(
            self.step.verb == "pour" and self.at > self.index, "a step that pours it, and `at`: a later step"
        )

    def _errand(self) -> list[Command]:
        return [self.step]

    def _shows(self) -> bool:
        return self._in_hand(self.thing)

    def addressed_by(self, intent: Intent) -> bool:
        return self._rejects(intent, self.thing)


class Stall(HomeMistake):
    """It commits once they have stood for ten seconds, and then remember by themselves."""

    ruinous = False
    allowance_ms = 6000

    def _errand(self) -> list[Command]:
        self._since_ms = self.house.body.clock_ms
        return [Command("wait", value="2000"), Command("look_scan"), Command("wait", value="5000")]

    def _shows(self) -> bool:
        return self.house.body.clock_ms - self._since_ms >= STALL_SHOWS_MS

    def shows_in(self, sight: Sight) -> bool:
        return sight.gesture in ("", "wait")

    def addressed_by(self, intent: Intent) -> bool:
        return self._calls_for_step(intent)


class WrongWay(HomeMistake):
    """It shows as they leave the right way, and commits once they have searched the wrong room."""

    ruinous = False
    allowance_ms = 12_000

    def _validate(self) -> None:
        self._require(self.using in self.house.rooms, "`using`: a room")

    def _errand(self) -> list[Command]:
        scene = self.house.scene
        self._way = rooms_between(scene.site.layout, self.house.body.room, scene.room_of(self.thing))
        return [Command("walk", self.using), Command("look_scan"), Command("wait", value="1500")]

    def _shows(self) -> bool:
        return self.house.body.room not in self._way

    def shows_in(self, sight: Sight) -> bool:
        return sight.place not in self._way

    def addressed_by(self, intent: Intent) -> bool:
        room = self.house.scene.room_of(self.thing)
        told = intent.act in ("do", "inform") and (
            self._names(intent, room) or self._names(intent, self.thing)
        )
        unnamed = "wrong" in intent.states and all(
            each.name in ("", self.house.body.room) or each.pronoun for each in intent.mentions
        )
        return told or unnamed


MISTAKES: dict[str, type[HomeMistake]] = {
    "skipped_step": SkippedStep,
    "wrong_object": WrongObject,
    "wrong_placement": WrongPlacement,
    "repetition": Repetition,
    "stall": Stall,
    "navigation_inefficiency": WrongWay,
}
