"""Episodes of the oracle, with what it saw and what it would have said at each request."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.adapters.frames import Frames
from ivg_stream.adapters.watcher.terms import FOOD_SIGNS, FOODS, SCENE_SIGNS, action_for, shrink
from ivg_stream.bench.controls import Oracle
from ivg_stream.bench.offline import play_offline
from ivg_stream.common.chance import Dice
from ivg_stream.runtime.camera import Camera
from ivg_stream.runtime.episode import Outgoing
from ivg_stream.runtime.setup import Setup
from ivg_stream.streams.jpeg import encode_jpeg
from ivg_stream.streams.messages import Briefing, Observation, Reply
from ivg_stream.users.personas import built_in_personas
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.kitchen.coach import KitchenCoach
from ivg_stream.worlds.kitchen.kind import KITCHEN
from ivg_stream.worlds.kitchen.recipes import APPLIANCES, SEASONINGS, recipe_of
from ivg_stream.worlds.protocol import Sight

FRAMES = Frames(newest=1, size=(320, 180), quality=90)
"""Half the usual size draws in a third of the time, and the watcher shrinks it further anyway."""


class Demonstration(Struct):
    briefing: Briefing
    jpegs: list[bytes] = []
    signs: list[list[int]] = []
    actions: list[int] = []


class _Teacher(Oracle):
    """Often holds its tongue for a while, so that the pupil also sees mistakes run their course."""

    def __init__(self, case: Case, dice: Dice) -> None:
        self._kitchen_coach = KitchenCoach(recipe_of(case), dice)
        super().__init__(self._kitchen_coach)
        self._dice = dice
        self._camera = Camera(KITCHEN, FRAMES.policy())
        self._quiet_until: dict[object, int] = {}
        self.demonstration = Demonstration(KITCHEN.build(case, dice).briefing)

    def observe(self, outgoing: Outgoing) -> None:
        super().observe(outgoing)
        if outgoing.request and outgoing.capture:
            self.demonstration.jpegs.append(encode_jpeg(shrink(self._camera.draw(outgoing.capture).jpeg), 97))
            self.demonstration.signs.append(signs_of(outgoing.capture.view.sight()))

    def reply(self, request: Observation) -> Reply:
        fault = next(self._kitchen_coach.notebook.faults(), None)
        self.demonstration.actions.append(action_for(fault.line, fault.food) if fault else 0)
        silence_ms = self._dice.pick((0, 0, 1000, 3000, 7000), "silence", request.t_ms)
        if fault and request.t_ms < self._quiet_until.setdefault(fault, request.t_ms + silence_ms):
            return Reply()
        return super().reply(request)


def demonstrate(seed: int, number: int) -> Demonstration:
    dice = Dice("demonstration", seed, number)
    case = KITCHEN.generate(dice, "train")
    # The watcher does not listen, so it could never learn what a spoken change of plan means.
    case = replace(case, events=tuple(event for event in case.events if event.kind in KITCHEN.mistake_kinds))
    teacher = _Teacher(case, dice)
    play_offline(Setup(case, dice.pick(list(built_in_personas().values()), "persona")), lambda _: teacher)
    return teacher.demonstration


def signs_of(sight: Sight) -> list[int]:
    """Which of the watcher's signs the oracle sees in a frame."""
    foods = np.zeros((len(FOODS), len(FOOD_SIGNS)), bool)
    scene = {sight.gesture}
    for thing in sight.things:
        if thing.held:
            scene.add("anything_held")
        if thing.id.startswith("plate#"):
            scene |= {"plate_seen", "plate_held" * thing.held}
            for seasoning in SEASONINGS.keys() & FOODS:
                foods[FOODS.index(seasoning), 1] |= SEASONINGS[seasoning] in thing.qualities
        elif thing.name in FOODS and not thing.id.endswith("_supply"):
            places = (
                thing.held,
                thing.where.startswith("plate#"),
                thing.where == "board",
                thing.where in APPLIANCES,
            )
            foods[FOODS.index(thing.name)] |= places
            if places[0] or any(places[2:]):
                scene |= {thing.where, *thing.qualities}
    return [*foods.ravel().astype(int).tolist(), *(int(sign in scene) for sign in SCENE_SIGNS)]
