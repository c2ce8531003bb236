import copy
import math
import random
import subprocess
import sys

import pytest
from msgspec.structs import replace

from ivg_stream.worlds.engine.goals import Goal
from ivg_stream.worlds.engine.percepts import surroundings
from ivg_stream.worlds.engine.space import wrapped
from ivg_stream.worlds.engine.verbs import VERBS
from ivg_stream.worlds.protocol import Command
from tests.worlds.engine.support import begin, do, in_flat, in_kitchen, random_command, run_until

# Every verb, in one chore, each with a goal that it makes true.
CHORE = [
    ("open", "chest", "", Goal("open", "chest")),
    ("grab", "key", "", Goal("held", "key")),
    ("raise", "", "", Goal("raised", "key")),
    ("attach", "key", "hook", Goal("attached", "key", "hook")),
    ("detach", "key", "", Goal("attached", "key", negated=True)),
    ("put_on_floor", "key", "", Goal("on", "key", "floor")),
    ("grab", "key", "", Goal("held", "key")),
    ("put_inside", "key", "chest", Goal("inside", "key", "chest")),
    ("close", "chest", "", Goal("closed", "chest")),
    ("use_computer", "laptop", "", Goal("running", "laptop")),
    ("turn_off", "laptop", "", Goal("off", "laptop")),
    ("fall_to_floor", "phone", "", Goal("unmoved", "phone", negated=True)),
    ("pull", "chair", "", Goal("unmoved", "chair", negated=True)),
    ("push", "chair", "", Goal("unmoved", "chair")),
    ("sit", "chair", "", Goal("sitting", "chair")),
    ("stand_up", "", "", Goal("sitting", negated=True)),
    ("open_door", "study_door", "", Goal("open", "study_door")),
    ("close_door", "study_door", "", Goal("closed", "study_door")),
    ("walk", "board", "", Goal("near", "board")),
    ("cut", "onion", "", Goal("cut", "onion")),
    ("turn_on", "pan", "", Goal("running", "pan")),
    ("grab", "onion", "", Goal("held", "onion")),
    ("put", "", "pan", Goal("near", "onion", "stove")),
    ("cook", "onion", "", Goal("cooked", "onion")),
    ("grab", "salt", "", Goal("held", "salt")),
    ("walk", "desk", "", Goal("inside", "salt", "study")),
    ("drop", "", "", Goal("on", "salt", "floor")),
]


def test_each_verb_of_a_chore_makes_its_goal_true():
    body = in_flat()
    for verb, target, to, goal in CHORE:
        assert not goal.holds(body), goal
        do(body, verb, target, to)
        assert goal.holds(body), goal
        assert not replace(goal, negated=not goal.negated).holds(body)
    assert len({goal.predicate for *_, goal in CHORE}) == 14
    assert len(VERBS) == 36


@pytest.mark.parametrize(
    ("verb", "target", "gained", "lost"),
    [
        ("answer_phone", "phone", "_answered", "ringing"),
        ("wipe", "desk", "_wiped", "dirty"),
        ("flip", "laptop", "flipped", ""),
        ("stir", "pan", "_stirred", ""),
    ],
)
def test_verbs_that_change_a_state(verb, target, gained, lost):
    body = in_flat()
    body.scene.change("desk", "dirty")
    do(body, verb, target)
    assert gained in body.scene[target].states
    assert lost not in body.scene[target].states


def test_turning_looking_and_stepping():
    body = in_flat()
    do(body, "turn", value="right")
    assert body.yaw == pytest.approx(90, abs=0.1)
    assert 750 <= body.clock_ms <= 1500
    for verb in ("look_around", "look_scan", "confirm", "squat"):
        do(body, verb)
        assert body.yaw == pytest.approx(90, abs=0.1)
    assert body.pose().eye[2] < 1.05
    do(body, "forward", value="1")
    assert (body.x, body.y) == pytest.approx((2.5, 1.5), abs=0.01)
    do(body, "forward", value="9")
    assert body.room == "study"
    assert body.start(Command("forward")) == "Something is in the way."


def test_looking_turns_on_the_spot_and_dwells():
    body = in_kitchen()
    spot = (body.x, body.y)
    do(body, "look_at", "fridge", value="2000")
    fridge = next(percept for percept in surroundings(body) if percept.id == "fridge")
    assert (body.x, body.y) == spot
    assert fridge.in_view and abs(fridge.bearing) < 12
    before = body.clock_ms
    do(body, "wait", value="700", pace=2)
    assert body.clock_ms - before == 700


def test_the_body_keeps_to_its_speeds_and_opens_doors_on_the_way():
    body = in_flat()
    body.start(Command("walk", "pan"))
    strides, rooms = [], []
    while body.doing:
        x, y, yaw = body.x, body.y, body.yaw
        body.advance(100)
        strides.append(math.dist((x, y), (body.x, body.y)))
        rooms.append(body.room)
        assert abs(wrapped(body.yaw - yaw)) <= 12.001
        assert body.room == "study" or not body.scene["study_door"].closed
    assert max(strides) == pytest.approx(0.11)
    assert list(dict.fromkeys(rooms)) == ["study", "hall", "kitchen"]
    assert body.scene["front_door"].closed


def test_a_shut_door_is_opened_even_from_right_beside_it():
    body = in_flat()
    do(body, "walk", value="hall")
    do(body, "close", "study_door")
    body.start(Command("walk", "desk"))
    run_until(body, lambda: body.room == "study")
    assert not body.scene["study_door"].closed


def test_pace_scales_the_time():
    slow, quick = in_kitchen("spread"), in_kitchen("spread")
    do(slow, "grab", "patty_supply")
    do(quick, "grab", "patty_supply", pace=2)
    assert quick.clock_ms == pytest.approx(slow.clock_ms / 2, rel=0.15)


def test_a_command_can_be_stopped_only_until_it_commits():
    body = in_kitchen()
    begin(body, "grab", "patty_supply", progress=0.3)
    assert not body.scene["fridge"].closed
    body.interrupt()
    assert (body.doing, body.held, body.scene["fridge"].closed) == (None, "", True)
    begin(body, "grab", "patty_supply", progress=0.7)
    body.interrupt()
    assert body.doing and body.held == "patty#1"
    assert body.start(Command("walk", "pan"))
    run_until(body, lambda: body.doing is None)
    assert body.scene["fridge"].closed


def test_changing_its_mind_at_the_open_fridge():
    body = in_kitchen()
    begin(body, "grab", "patty_supply", progress=0.3)
    begin(body, "grab", "fish_supply")
    assert not body.scene["fridge"].closed
    run_until(body, lambda: body.doing is None)
    assert body.held == "fish#1" and body.scene["fridge"].closed


def test_a_command_fails_if_the_world_changes_under_it():
    body = in_kitchen()
    do(body, "grab", "egg_supply")
    body.start(Command("put", to="pan"))
    body.scene.add("fish", "pan")
    (outcome,) = run_until(body, lambda: body.doing is None)
    assert outcome.failure == "There's no room for the egg in the pan."
    assert body.held == "egg#1"


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (Command("grab", "key"), "The chest is closed."),
        (Command("grab", "desk"), "I can't pick up the desk."),
        (Command("grab", "ghost"), "I can't find the ghost."),
        (Command("put", to="desk"), "I'm not holding anything."),
        (Command("cook", "onion"), "The onion needs to be on the heat first."),
        (Command("close", "chest"), "The chest is already closed."),
        (Command("juggle"), "I don't know how to juggle."),
        (Command("wait", value="soon"), "I need a number from 0 to 3600000 for that."),
    ],
)
def test_refusals_give_a_reason_and_change_nothing(command, reason):
    body = in_flat()
    things = body.scene.things
    assert body.start(command) == reason
    assert body.doing is None and body.scene.things is things


def test_supplies_yield_numbered_things_and_a_plate_takes_seven():
    body = in_kitchen()
    do(body, "grab", "plate_supply")
    do(body, "put", to="counter")
    for number in range(1, 9):
        assert do(body, "grab", "bun_supply") == f"bun#{number}"
        if number < 8:
            do(body, "put", to="plate#1")
    assert body.start(Command("put", to="plate#1")) == "There's no room for the bun on the plate."
    do(body, "put", to="bun_supply")
    do(body, "grab", "salt")
    do(body, "pour", to="plate#1")
    do(body, "put", to=body.scene.home("salt").parent)
    assert "salted" in body.scene["plate#1"].states and Goal("unmoved", "salt").holds(body)
    do(body, "grab", "plate#1")
    do(body, "put", to="bin")
    assert not [id for id in body.scene.things if "#" in id]


def check_sound(body):
    scene, layout = body.scene, body.scene.site.layout
    assert [t.id for t in scene.things.values() if t.relation == "held"] == [body.held] * bool(body.held)
    slots = [(t.parent, t.relation, t.at) for t in scene.things.values() if t.parent]
    assert len(slots) == len(set(slots))
    assert all(parent in scene for parent, *_ in slots)
    west, south, east, north = layout.room_at(body.x, body.y).inner
    in_room = min(body.x - west, east - body.x, body.y - south, north - body.y) > 0.1
    assert in_room or any(math.dist((body.x, body.y), d.at) < d.width / 2 for d in layout.doors)
    for west, south, east, north in scene.obstacles().values():
        assert max(west - body.x, body.x - east, south - body.y, body.y - north) > 0.1


def wander(body, seed, commands, check=lambda body: None):
    chance, trail = random.Random(seed), []
    for _ in range(commands):
        trail.append(body.start(random_command(body, chance), chance.choice([0.7, 1, 2])))
        for _ in range(chance.choice([3, 15, 200, 200])):
            room = body.room
            trail.append((body.advance(100), body.pose()))
            if body.room != room and "study" in (room, body.room):
                assert not body.scene["study_door"].closed
            check(body)
            if not body.doing:
                break
        body.interrupt()
    return trail


@pytest.mark.parametrize("seed", range(8))
def test_random_verbs_never_put_a_thing_in_two_places_or_the_body_in_a_wall(seed):
    body = in_flat(opens_containers=seed > 3) if seed % 4 else in_kitchen(f"random-{seed}")
    trail = wander(body, seed, 150, check_sound)
    assert sum(1 for step in trail if isinstance(step, tuple) and step[0]) > 30


def test_a_copy_goes_the_same_way_and_leaves_the_original_alone():
    body = in_flat()
    wander(body, 1, 30)
    body.start(Command("walk", "pan"))
    before = (dict(body.scene.things), body.pose(), body.doing)
    twin = copy.deepcopy(body)
    trail = wander(twin, 2, 60)
    assert (body.scene.things, body.pose(), body.doing) == before
    assert wander(body, 2, 60) == trail
    assert body.scene.things == twin.scene.things


def test_what_is_shut_away_is_not_in_view():
    body = in_flat()
    do(body, "look_at", "chest")
    assert not next(percept for percept in surroundings(body) if percept.id == "key").in_view
    assert "key" not in [percept.id for percept in surroundings(body, hidden=False)]


def test_the_simulation_does_not_import_numba():
    modules = (
        "ivg_stream.worlds.engine.view, ivg_stream.worlds.engine.verbs, ivg_stream.worlds.kitchen.layouts"
    )
    code = f"import sys, {modules}; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
