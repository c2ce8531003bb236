import itertools
import math

import numpy as np
import pytest

from ivg_stream.worlds.engine.body import Body
from ivg_stream.worlds.engine.layout import Item, Layout, Room
from ivg_stream.worlds.engine.render import frames
from ivg_stream.worlds.engine.render.stage import look_of
from ivg_stream.worlds.engine.scene import Scene
from ivg_stream.worlds.engine.verbs import VERBS
from ivg_stream.worlds.home.catalogue import CATALOGUE, KINDS, VISIBLE_STATES
from ivg_stream.worlds.home.models import MODELS
from tests.worlds.engine.support import do

STUDIO = Layout(
    (Room("studio", (0, 0), (4, 6)),), (2, 2), 0, things=(Item("worktop", at=(2, 5.5), back="north"),)
)
SHOWN_BY = {
    "filled": ["mug", "glass", "bowl", "pot", "pan", "vase", "pet_bowl"],
    "watered": ["plant", "houseplant", "cactus"],
    "soapy": ["sink", "bathtub", "washing_machine", "dishwasher"],
    "dirty": ["counter", "dining_table", "coffee_table", "desk", "plate", "mug", "shirt", "towel"],
    "ringing": ["phone"],
}
GIVEN_BY = {"open": "open", "switch": "running", "cut": "cut", "cook": "cooked"}


def each(kinds):
    return pytest.mark.parametrize("kind", list(kinds), ids=lambda kind: kind.id)


def with_one(kind):
    """Furniture stands on the floor, and anything else on the worktop."""
    body = Body(Scene(STUDIO, CATALOGUE), VERBS)
    body.scene.add(kind.id, id="it")
    if "solid" in kind.can or kind.id == "rug":
        body.scene.move("it", "", "on", (2, 4, 0))
    else:
        body.scene.move("it", "worktop", "on", (0, 0, 0.9))
    return body


def portrait(body, pitch=-35):
    """A pose from which the thing fills much of the frame."""
    size = body.scene["it"].size
    x, y, z = body.scene.place("it").point((0, 0, size[2] / 2))
    away, tilt = max(0.4, 1.2 * math.hypot(*size)), math.radians(pitch)
    eye = (x, y - away * math.cos(tilt), min(2.4, z - away * math.sin(tilt)))
    return body.pose()._replace(eye=eye, yaw=0, pitch=pitch)


def changed_pixels(a, b):
    return int((np.abs(a.astype(int) - b).max(2) > 30).sum())


def seen(scene, pose):
    return {percept.id: percept for percept in frames.sight(scene, pose).things}


def test_every_kind_has_a_model_and_every_visible_state_is_tried():
    assert {kind.id for kind in KINDS} <= set(MODELS)
    assert {*SHOWN_BY, *GIVEN_BY.values()} == {*VISIBLE_STATES, "open"}


@each(KINDS)
def test_a_model_fills_its_size_with_few_triangles(kind):
    meshes = [mesh for _, mesh in look_of(MODELS[kind.id], kind.size, frozenset(), kind.colour, "").meshes]
    extent = np.ptp(np.concatenate([mesh.vertices[:, :3] for mesh in meshes]), axis=0)
    assert all(drawn >= 0.7 * size - 0.025 for drawn, size in zip(extent, kind.size, strict=True))
    assert sum(len(mesh.faces) for mesh in meshes) < 2500


@each(KINDS)
def test_a_kind_is_drawn_and_each_visible_state_looks_different(kind):
    body = with_one(kind)
    scene, pose = body.scene, portrait(body)
    states = [state for can, state in GIVEN_BY.items() if can in kind.can]
    states += [state for state, kinds in SHOWN_BY.items() if kind.id in kinds]
    pictures = {"plain": frames.draw(scene, pose, 320, 180).pixels}
    for state in states:
        scene.change("it", state, remove=tuple(states))
        pictures[state] = frames.draw(scene, pose, 320, 180).pixels
    scene.remove("it")
    pictures["gone"] = frames.draw(scene, pose, 320, 180).pixels
    for one, other in itertools.combinations(pictures, 2):
        assert changed_pixels(pictures[one], pictures[other]) >= 40, (one, other)


@each(kind for kind in KINDS if "open" in kind.can)
def test_a_container_shows_every_slot_when_open_and_none_when_closed(kind):
    body = with_one(kind)
    scene = body.scene
    do(body, "open", "it")
    do(body, "look_at", "it")
    pose = body.pose()
    for slot in kind.inside:
        scene.add("wallet", id="wallet")
        scene.move("wallet", "it", "in", slot)
        scene.change("it", "open")
        assert "wallet" in seen(scene, pose), slot
        scene.change("it", remove=("open",))
        assert ("wallet" in seen(scene, pose)) == ("clear" in kind.can), slot
        scene.remove("wallet")


@each(kind for kind in KINDS if "grab" in kind.can)
def test_text_on_any_loose_thing_can_be_read_from_the_front(kind):
    body = with_one(kind)
    body.scene.write("it", "USE BY\n12 MAY")
    assert seen(body.scene, portrait(body, -10))["it"].text == "USE BY\n12 MAY"


@pytest.mark.parametrize(
    ("label", "grains"), [("rye\nmeal", True), ("oat\nbran", True), ("rock\nsalt", True), ("milk", False)]
)
def test_a_carton_pours_what_its_label_names(label, grains):
    size = CATALOGUE.kinds["carton"].size
    assert look_of(MODELS["carton"], size, text=label).model.spout.grains == grains
