"""The six household mistakes."""

from abc import abstractmethod

from msgspec.structs import replace

from ivg_stream.common.errors import InputError
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.home.apartments import rooms_between
from ivg_stream.worlds.home.chores import CARRYING
from ivg_stream.worlds.home.house import House, Routine
from ivg_stream.worlds.home.script import at_issue
from ivg_stream.worlds.meanings import WRONG_PLACE, WRONG_THING, Signs, each_of
from ivg_stream.worlds.mistakes import DeclaredMistake
from ivg_stream.worlds.protocol import Command, Sight, World

HESITATION_MS = "2000"
STALL_SHOWS_MS = 2500
ARRIVING_M = 1.2
"""This near to a piece of furniture, someone who is walking to it is plainly not passing by."""
_PLACING = ("put", "put_inside", "pour")
_UNDONE = {
    "turn_on": ("off", "not running"), "turn_off": ("running", "not off"), "open": ("closed", "not open"),
    "close": ("open", "not closed"), "wipe": ("dirty",), "pour": ("empty", "not filled"), "cut": ("not cut",),
}  # fmt: skip


def step_about(routine: Routine, id: str, kind: str) -> int:
    index = next((index for index, step in enumerate(routine.steps) if step.target == id), None)
    if index is None:
        raise InputError(f"{kind} needs the thing that a step acts on, and no step acts on {id!r}")
    return index


def left_undone(house: House, step: Command) -> Signs:
    """How one could tell someone of a step that they have yet to take."""
    thing = step.target
    due = [replace(step, value=""), *(Command(verb, thing) for verb in ("grab", "walk"))]
    due += [replace(step, verb=verb) for verb in _PLACING if step.verb in _PLACING]
    due += [Command("grab", step.to)] * (step.verb == "pour")
    states = _UNDONE.get(step.verb, ())
    symptoms = each_of({thing, at_issue(step)}, "missing", *states)
    if step.verb in (*CARRYING, "grab"):
        symptoms += each_of([thing], f"at {house.scene[thing].parent}", f"at {house.scene.room_of(thing)}")
    return Signs(due=due, symptoms=symptoms)


class HomeMistake(DeclaredMistake):
    """Until the user sees it, they run an errand of its making, and may think a step done that is not."""

    displaces = False
    """The errand takes the place of the step."""

    def __init__(self, world: World, spec: EventSpec, routine: Routine) -> None:
        super().__init__(world, spec.kind, spec.about)
        self.thing, self.using, self.routine, self.house = spec.about, spec.using, routine, routine.house
        self.index = step_about(routine, spec.about, spec.kind)
        self.at = step_about(routine, spec.at, spec.kind) if spec.at else self.index
        self.detour = Routine(self.house, ())
        self._validate()
        named = [id for id in (self.thing, self.using) if id in self.house.scene]
        self.subjects = tuple(dict.fromkeys(self.house.scene[id].name for id in named))

    @property
    def step(self) -> Command:
        return self.routine.steps[self.index]

    def take_hold(self) -> bool:
        if self.routine.index != self.at or self.house.body.held:
            return False
        self.detour = Routine(self.house, self._detour())
        self.routine.done |= {self.index} if self.displaces else set()
        return True

    def let_go(self) -> None:
        if self.displaces and not self.house.achieved(self.step):
            self.routine.done.discard(self.index)

    def errand(self) -> Command | None:
        return self.detour.command()

    def shows_in(self, sight: Sight) -> bool:
        return any(thing.held or thing.focus for thing in sight.things)

    def has_committed(self) -> bool:
        return self.detour.finished

    def is_over(self) -> bool:
        return (self.realised and not self.house.body.committed) or self.has_committed()

    def signs(self) -> Signs:
        return left_undone(self.house, self.step)

    def _validate(self) -> None:
        return None

    @abstractmethod
    def _detour(self) -> list[Command]: ...

    def _in_hand(self, id: str) -> bool:
        """Or about to be."""
        body = self.house.body
        return body.held == id or (body.phase == "working" and body.target == id)

    def _unwanted(self, id: str, *states: str) -> Signs:
        """For a thing that they should not have taken up."""
        wrong = [replace(self.step, verb=verb, target=id) for verb in (*_PLACING, self.step.verb)]
        right = [*self.house.put_away(id), self.house.set_down(id), Command("drop", id)]
        (right if self.committed else wrong).append(Command("grab", id))
        symptoms = each_of([id], "wrong", *states) + each_of([""] * self._in_hand(id), WRONG_THING)
        return Signs(wrong, right, symptoms=symptoms)


class SkippedStep(HomeMistake):
    """It shows when they take up the next step's thing, and commits when that step is done."""

    displaces = True

    def _validate(self) -> None:
        following = self.routine.steps[self.index + 1 : self.index + 2]
        self.require(
            following and following[0].verb in CARRYING and following[0].target != self.thing,
            "the next step to carry or pour something else",
        )

    def _detour(self) -> list[Command]:
        return []

    def has_surfaced(self) -> bool:
        return self._in_hand(self.routine.steps[self.index + 1].target)

    def has_committed(self) -> bool:
        return self.index + 1 in self.routine.done

    def signs(self) -> Signs:
        undone, following = super().signs(), self.routine.steps[self.index + 1]
        if not self._in_hand(following.target):
            return undone
        wrong = [replace(following, verb=verb) for verb in (*_PLACING, following.verb)]
        return undone._replace(
            wrong=wrong, symptoms=[*undone.symptoms, *each_of([following.target], "early")]
        )


class WrongObject(HomeMistake):
    displaces = True

    def _validate(self) -> None:
        thing = self.house.scene.things.get(self.using)
        spare = (
            thing
            and "grab" in thing.kind.can
            and all(self.using != each.target for each in self.routine.steps)
        )
        self.require(
            self.step.verb in CARRYING and spare,
            "a step that carries, and `using`: a thing that no step needs",
        )
        self.require(
            self.step.verb != "pour" or (thing and thing.kind.pours), "`using` to be a thing that pours"
        )

    def _detour(self) -> list[Command]:
        return [replace(self.step, target=self.using)]

    def has_surfaced(self) -> bool:
        return self._in_hand(self.using)

    def let_go(self) -> None:
        super().let_go()
        if self.committed and self.step.verb != "pour":
            self.routine.repairs += self.house.put_away(self.using)

    def signs(self) -> Signs:
        undone, unwanted = super().signs(), self._unwanted(self.using)
        return unwanted._replace(due=undone.due, symptoms=[*unwanted.symptoms, *undone.symptoms])


class WrongPlacement(HomeMistake):
    """It shows when they leave the way to the right place, or come up to the wrong one."""

    displaces = True

    def _validate(self) -> None:
        place = self.house.scene.things.get(self.using)
        roomy = place and "solid" in place.kind.can and (place.kind.on or place.kind.inside)
        self.require(
            self.step.verb.startswith("put") and roomy and self.using != self.step.to,
            "a step that puts it somewhere, and `using`: another piece of furniture",
        )

    def _detour(self) -> list[Command]:
        scene = self.house.scene
        self._way = rooms_between(scene.site.layout, scene.room_of(self.thing), scene.room_of(self.step.to))
        return [
            Command("grab", self.thing),
            Command("walk", self.using),
            Command("look_at", self.using, value=HESITATION_MS),
            Command("put" if scene[self.using].kind.on else "put_inside", self.thing, self.using),
        ]

    def has_surfaced(self) -> bool:
        body = self.house.body
        arriving = self.detour.index > 1 or self.house.distance(self.using) < ARRIVING_M
        return body.held == self.thing and (body.room not in self._way or arriving)

    def signs(self) -> Signs:
        thing, to, room = self.thing, self.step.to, self.house.scene.room_of(self.step.to)
        places = [to, *[room] * (room != self.house.body.room)]
        wrong = [*(Command(verb, thing, self.using) for verb in _PLACING), Command("walk", self.using)]
        wrong += [Command("walk", each) for each in {self.house.scene.room_of(self.using)} - {room}]
        due = [*(Command(verb, thing, to) for verb in _PLACING), *(Command("walk", id) for id in places)]
        symptoms = each_of([thing, self.using, self.house.body.room], "wrong") + each_of([""], WRONG_PLACE)
        symptoms += each_of([thing], *(f"at {id}" for id in places))
        return Signs(wrong, due=[*due, Command("open", to)], symptoms=symptoms)


class Repetition(HomeMistake):
    allowance_ms = 12_000

    def _validate(self) -> None:
        self.require(
            self.step.verb == "pour" and self.at > self.index, "a step that pours it, and `at`: a later step"
        )

    def _detour(self) -> list[Command]:
        scene, self._next = self.house.scene, self.routine.steps[self.at]
        self._way = rooms_between(scene.site.layout, self.house.body.room, scene.room_of(self._next.target))
        return [self.step]

    def has_surfaced(self) -> bool:
        return self._in_hand(self.thing) or self.house.body.room not in self._way

    def shows_in(self, sight: Sight) -> bool:
        return super().shows_in(sight) or sight.place not in self._way

    def signs(self) -> Signs:
        signs = self._unwanted(self.thing, "again", "cooked")  # As `the tin is done` is heard.
        symptoms = [*signs.symptoms, *each_of([self.step.to, ""], "again", "filled")]
        if self._in_hand(self.thing) or self.committed:
            return signs._replace(symptoms=symptoms)
        # Until they reach it, all that shows is that they are going the wrong way.
        due = [
            *left_undone(self.house, self._next).due,
            Command("walk", self.house.scene.room_of(self._next.target)),
        ]
        return signs._replace(due=due, symptoms=[*symptoms, *each_of([""], WRONG_PLACE)])


class Stall(HomeMistake):
    """It commits once they have stood for ten seconds, and then remember by themselves."""

    ruinous = False
    allowance_ms = 6000

    def _detour(self) -> list[Command]:
        self._since_ms = self.house.body.clock_ms
        return [Command("wait", value="2000"), Command("look_scan"), Command("wait", value="5000")]

    def has_surfaced(self) -> bool:
        return self.house.body.clock_ms - self._since_ms >= STALL_SHOWS_MS

    def shows_in(self, sight: Sight) -> bool:
        return sight.gesture in ("", "wait", "look_scan")


class WrongWay(HomeMistake):
    """It shows as they leave the right way, and commits once they have searched the wrong room."""

    ruinous = False
    allowance_ms = 12_000

    def _validate(self) -> None:
        self.require(self.using in self.house.rooms, "`using`: a room")

    def _detour(self) -> list[Command]:
        scene = self.house.scene
        self._way = rooms_between(scene.site.layout, self.house.body.room, scene.room_of(self.thing))
        return [Command("walk", self.using), Command("look_scan"), Command("wait", value="1500")]

    def has_surfaced(self) -> bool:
        return self.house.body.room not in self._way

    def shows_in(self, sight: Sight) -> bool:
        return sight.place not in self._way

    def signs(self) -> Signs:
        undone, room = super().signs(), self.house.scene.room_of(self.thing)
        symptoms = each_of([self.using, self.house.body.room], "wrong") + each_of([""], WRONG_PLACE)
        symptoms += [*undone.symptoms, *each_of([self.thing], f"at {room}")]
        back = [Command("turn", value="180"), Command("forward", value="-0.7")]
        return Signs([Command("walk", self.using)], back, [*undone.due, Command("walk", room)], symptoms)


MISTAKES: dict[str, type[HomeMistake]] = {
    "skipped_step": SkippedStep,
    "wrong_object": WrongObject,
    "wrong_placement": WrongPlacement,
    "repetition": Repetition,
    "stall": Stall,
    "navigation_inefficiency": WrongWay,
}
