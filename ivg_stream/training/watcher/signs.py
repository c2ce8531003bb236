"""The true signs of a frame, which the eyes learn to give."""

import numpy as np

from ivg_stream.adapters.watcher.terms import AIMS, FOOD_SIGNS, FOODS, SCENE_SIGNS, Array
from ivg_stream.worlds.engine.body import Body
from ivg_stream.worlds.engine.percepts import FIELD_OF_VIEW, perceive
from ivg_stream.worlds.engine.view import SceneView
from ivg_stream.worlds.kitchen.recipes import APPLIANCES, SEASONINGS
from ivg_stream.worlds.protocol import Sight, View


def aim_of(body: Body) -> str:
    """The food that the hand is going for, or one of `AIMS`."""
    if body.doing is None or body.phase != "working" or body.committed:
        return ""
    target = body.target.partition("#")[0].removesuffix("_supply")
    if body.doing.verb == "grab":
        if body.target.startswith("plate#"):
            return "take_plate"
        return target if target in FOODS else ""
    return target if body.doing.verb in ("put", "pour") and target in AIMS else ""


def rough_sight(view: View) -> Sight:
    """The food and plates ahead, hidden or not. It takes a tenth of the time of the true sight."""
    assert isinstance(view, SceneView)
    loose = (thing for thing in view.scene.things.values() if "#" in thing.id or thing.id in SEASONINGS)
    seen = (perceive(view.scene, view.pose, thing, "") for thing in loose)
    return Sight(tuple(each for each in seen if abs(each.bearing) < FIELD_OF_VIEW / 2), view.pose.gesture)


def signs_of(sight: Sight, aim: str) -> Array:
    foods = np.zeros((len(FOODS), len(FOOD_SIGNS)), bool)
    scene = {sight.gesture}
    for thing in sight.things:
        if thing.held:
            scene.add("anything_held")
        if thing.id.startswith("plate#"):
            scene |= {"plate_seen", "plate_held"} if thing.held else {"plate_seen"}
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
    rest = [*(sign in scene for sign in SCENE_SIGNS), *(each == aim for each in (*FOODS, *AIMS))]
    return np.concatenate([foods.ravel(), rest], dtype=np.float32)
