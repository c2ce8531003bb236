import copy
import math

import numpy as np
import pytest
from msgspec.structs import replace

from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.suites import load_suite, without_mistakes
from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.runtime.events import Landed
from ivg_stream.runtime.redraw import redrawn
from ivg_stream.runtime.setup import Setup
from ivg_stream.users.events import Began, Cued
from ivg_stream.users.personas import load_persona
from ivg_stream.worlds.engine.render import frames
from ivg_stream.worlds.engine.render.smearing import smeared
from ivg_stream.worlds.engine.render.workspace import Workspace
from ivg_stream.worlds.engine.space import wrapped
from ivg_stream.worlds.engine.view import SceneView
from ivg_stream.worlds.protocol import Command
from ivg_stream.worlds.registry import world_kind
from tests.worlds.engine.support import begin, do, in_kitchen

BASELINE = load_persona("baseline")


def wearing(seed=0):
    body = in_kitchen("spread")
    body.wear("head", Dice(seed))
    return body


def ticks(body, *command, **value):
    assert body.start(Command(*command, **value)) is None
    while body.doing:
        body.advance(100)
        yield SceneView(body)


def test_the_camera_trails_a_turn_and_blurs_in_it():
    body = wearing()
    turning = [(body.yaw, view) for view in ticks(body, "turn", value="360")][8:-8]
    assert np.mean([wrapped(yaw - view.pose.yaw) for yaw, view in turning]) > 5
    view = turning[3][1]
    still = frames.draw(view.scene, view.pose._replace(smear=(0, 0)), 640, 360).pixels
    blurred, sharp = (
        np.abs(np.diff(each.astype(int), axis=1)).max() for each in (view.draw(640, 360), still)
    )
    assert blurred < sharp / 3


@pytest.mark.parametrize("seed", range(3))
def test_it_is_off_centre_at_rest_and_sways_only_in_a_walk(seed):
    body = wearing(seed)
    heights = [view.pose.eye[2] for view in ticks(body, "walk", "pan")]
    assert 0.015 < max(heights) - min(heights) < 0.05
    resting = [view.pose for view in ticks(body, "look_at", "pan", value="20000")][20:]
    off = [abs(wrapped(pose.yaw - body.yaw)) for pose in resting]
    assert 2 < np.median(off) < 12 and max(off) > 20
    assert np.ptp([pose.eye[2] for pose in resting]) < 0.001


def test_a_carried_thing_is_seen_when_it_is_taken_and_then_sinks_out_of_the_frame():
    body = wearing()
    taken = [view.sight() for view in ticks(body, "grab", "tomato_supply")]
    assert sum(any(thing.held for thing in sight.things) for sight in taken) >= 8
    carried = [view.sight() for view in ticks(body, "look_around")]
    assert not any(thing.held for thing in carried[-1].things) and not carried[-1].hands


def test_sight_claims_only_what_the_head_camera_draws():
    body = wearing()
    views = [*ticks(body, "grab", "patty_supply"), *ticks(body, "put", "", "pan")]
    for view in views[::4]:
        drawn = frames.draw(view.scene, view.pose, 640, 360)
        assert all(drawn.mask(thing.id).sum() >= 20 for thing in view.sight().things)


def test_blur_hides_text_and_small_things():
    body = in_kitchen()
    body.scene.write("ticket", "SOUP\nonion\nsalt\nrice\nfish")
    do(body, "walk", "ticket")
    sharp, blurred = (frames.sight(body.scene, body.pose()._replace(smear=(turn, 0))) for turn in (0, 4))
    assert any(thing.text for thing in sharp.things) and not any(thing.text for thing in blurred.things)
    do(body, "look_at", "pan")
    sharp, blurred = (frames.sight(body.scene, body.pose()._replace(smear=(turn, 0))) for turn in (0, 4))
    assert {thing.id for thing in blurred.things} < {thing.id for thing in sharp.things}


def test_a_frame_that_looks_away_from_the_work_does_not_tell_what_it_is():
    body = wearing()
    begin(body, "wipe", "board")
    pose = body.filmed()._replace(pitch=-30)
    at_it, away = (frames.sight(body.scene, pose._replace(yaw=body.yaw + turn)) for turn in (0, 70))
    assert (at_it.gesture, at_it.hands, away.gesture, away.hands) == ("wipe", True, "glance", False)


@pytest.mark.parametrize(("right", "down"), [(14, 0), (-9, 6), (0, -30), (500, 500)])
def test_a_smear_keeps_brightness_and_place(right, down):
    picture = np.full((60, 100, 3), (51, 102, 153), np.uint8)
    assert (smeared(picture.copy(), right, down, Workspace()) == picture).all()
    if abs(right) < 100:
        picture[:], picture[27:34, 47:54] = 0, 255
        ys, xs = np.nonzero(smeared(picture, right, down, Workspace())[..., 0])
        assert math.hypot(xs.mean() - 50, ys.mean() - 30) <= 1.5
        assert abs(np.ptp(xs) - 6 - abs(right)) <= 2 and abs(np.ptp(ys) - 6 - abs(down)) <= 2


def test_a_copy_goes_on_with_the_same_camera():
    body = wearing()
    list(ticks(body, "walk", "pan"))
    poses = [[view.pose for view in ticks(each, "walk", "pass")] for each in (copy.deepcopy(body), body)]
    assert poses[0] == poses[1]


@pytest.mark.parametrize("suite", ["kitchen", "home", "workshop"])
def test_the_camera_changes_no_action_and_a_record_draws_the_same_frames_again(suite):
    case, poses = load_suite(suite).cases[0], []

    def watch(_, outgoing):
        poses.extend([outgoing.capture.view.pose] if outgoing.capture else [])

    head = play_offline(Setup(replace(case, camera="head"), BASELINE), "silent", watcher=watch)
    steady = play_offline(Setup(replace(case, camera="steady"), BASELINE), "silent")
    assert list(head.of(Began)) == list(steady.of(Began)) and list(head.of(Cued))
    assert [capture.view.pose for capture in redrawn(head).captures] == poses and poses[-1].trunk


@pytest.mark.parametrize("suite", ["kitchen", "home", "workshop"])
def test_the_oracle_does_not_take_hands_that_are_out_of_view_for_empty(suite):
    case = replace(without_mistakes(load_suite(suite).cases[0]), camera="head")
    record = play_offline(Setup(case, BASELINE), "oracle")
    assert record.ended.success and not any(each.reply.flag for each in record.of(Landed))


def test_the_workshop_wears_it_and_the_phone_cannot():
    cases = [*load_suite("workshop").cases, world_kind("workshop").generate(Dice(0), "train")]
    assert {case.camera for case in cases} == {"head"}
    with pytest.raises(InputError, match="no head camera"):
        world_kind("phone").build(replace(load_suite("phone").cases[0], camera="head"), Dice(0))
