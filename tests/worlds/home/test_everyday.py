import copy
import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest

from ivg_stream.bench.case_check import case_faults
from ivg_stream.bench.offline import play_offline
from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.runtime.setup import Setup
from ivg_stream.streams.messages import Reply
from ivg_stream.users.events import Settled
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.home.apartments import apartment
from ivg_stream.worlds.home.evidence import Evidence
from ivg_stream.worlds.home.house import House
from ivg_stream.worlds.home.kind import HOME
from ivg_stream.worlds.home.script import spoken
from ivg_stream.worlds.home.tasks import built_in_tasks, load_task
from tests.worlds.home.support import BASELINE, CHORES, EVERYDAY, said, sentences, told

LINES = [json.loads(row)["text"] for row in Path(__file__).with_name("lines.jsonl").read_text().splitlines()]


def test_the_suite_has_twenty_tasks_of_five_kinds_or_more_in_each_category():
    assert set(Counter(case.category for case in EVERYDAY.cases).values()) == {20}
    assert (
        min(Counter(category for category, _ in {(c.category, c.task) for c in EVERYDAY.cases}).values()) >= 5
    )
    assert len({(case.task, case.layout) for case in EVERYDAY.cases}) == 120
    assert len({name for case in EVERYDAY.cases for name in case.capabilities}) == 9
    for case in EVERYDAY.cases:
        task = built_in_tasks()[case.task]
        assert (case.category, case.capabilities) == (task.category, task.capabilities)


@pytest.mark.parametrize(
    "task", ["stool_kit", "picnic_replan", "pour_a_drink", "home_remedy", "left_on", "box_in_a_closet"]
)
def test_the_oracle_wins_and_silence_does_not(task):
    case = next(case for case in EVERYDAY.cases if case.task == task)
    assert list(case_faults(case, [BASELINE], seed=3)) == []
    assert not play_offline(Setup(case, BASELINE, 3), "silent").ended.success


def test_a_cue_counts_though_the_oracle_speaks_before_it_is_in_a_frame():
    case = next(case for case in EVERYDAY.cases if case.id == "left_on-alder")
    assert list(case_faults(case, [BASELINE])) == []


def test_no_answer_can_be_learnt_by_heart():
    """Even an assistant that knows how each task is written, and hears the request, is seldom right unseen."""
    odds = []
    for case in EVERYDAY.cases:
        task, plots = load_task(case.task)
        if not task.blind:
            answers = Counter(
                (plot.request, plot.solution if task.ordered else frozenset(plot.solution)) for plot in plots
            )
            best = {request: count for (request, _), count in reversed(answers.most_common())}
            odds.append(sum(best.values()) / len(plots))
            assert Evidence(case).plots == list(plots)
    assert max(odds) <= 1 / 5
    assert sum(odds) / len(odds) < 0.1


def test_the_briefing_is_the_same_whatever_is_drawn():
    for name in built_in_tasks():
        worlds = [HOME.build(Case(name, "home", name), Dice(seed)) for seed in range(6)]
        assert len({repr(world.briefing) for world in worlds}) == 1
        assert len({(world.plot.solution, world.plot.props) for world in worlds}) > 1


def test_whatever_is_drawn_fits_where_it_must_go():
    for name in built_in_tasks():
        for plot in {plot.solution: plot for plot in load_task(name)[1][::3]}.values():
            scene = House(apartment("alder"), plot.props, Dice()).scene
            for step in plot.solution:
                if step.verb.startswith("put") and "grab" in scene[step.to].kind.can:
                    assert max(scene[step.target].size[:2]) < max(scene[step.to].size[:2]), (name, step)


def test_a_wrong_guess_ends_the_task():
    def guess(plot):
        wrong = next(place for place in ("dresser", "wardrobe") if place != plot.solution[0].to)
        return [f"Look in the {wrong}.", f"Your keys are in the {spoken(plot.solution[0].to)}."]

    assert told("put_away_keys", guess).ended.reason == "wrong choice"
    assert told("put_away_keys", lambda plot: guess(plot)[1:]).ended.success


def test_a_lost_thing_cannot_be_fetched_by_name():
    record = told("put_away_keys", lambda plot: ["Go and get your keys."])
    assert record.ended.reason == "gave up"
    assert "I don't know where to find the keys" in said(record)


def test_steps_out_of_order_fail_where_order_matters():
    assert told("start_up_order", lambda plot: sentences(plot.solution[::-1])).ended.reason == "wrong order"


def test_options_get_a_question_and_the_answer_completes_the_instruction():
    def lines(plot):
        first, second = (spoken(step.target).split()[0] for step in plot.solution)
        return ["Put the red gift or the blue gift in the bag.", "Put a gift in the bag.", f"The {first} one.",
                "Pack a gift in the bag.", f"It's the {second} gift."]  # fmt: skip

    record = told("weight_limit", lines)
    assert said(record).count("Which one?") == 3
    assert record.ended.success


def test_the_deadline_binds():
    def one_at_a_time(plot):
        steps = sentences(step for step in plot.solution if step.verb != "wait_for")
        return [*steps[2:4], 18, *steps[4:], *steps[:2]]

    assert told("two_cookers", one_at_a_time).ended.reason == "out of time"


def test_the_fuse_binds():
    record = told("weak_fuse", lambda plot: sentences([plot.solution[0], plot.solution[5]]))
    assert record.ended.reason == "blew the fuse"


def test_done_ends_the_task_once_the_reply_has_been_acted_on():
    early = told("right_tools", lambda plot: [Reply("That's everything.", done=True)])
    assert early.ended.reason == "declared done too soon"
    assert told(
        "right_tools", lambda plot: [Reply(" ".join(sentences(plot.solution)), done=True)]
    ).ended.success


def test_a_blind_user_cannot_go_by_sight_and_says_what_they_bump_into():
    record = told(
        "left_running", lambda plot: ["Go to the fan.", *sentences(plot.solution), "Walk forward 20 metres."]
    )
    assert "I can't see where that is" in said(record)
    assert "within reach" in said(record)
    assert re.search("bumped into the|up against the", said(record))
    assert not record.ended.success


def test_a_late_warning_does_not_stop_the_user_at_the_door():
    setup = Setup(next(case for case in EVERYDAY.cases if case.task == "left_on"), BASELINE)
    late = play_offline(setup, "oracle", "15s")
    assert late.ended.reason == "not warned in time"
    assert [event.prevented for event in late.of(Settled)] == [False]


def test_naming_every_appliance_is_a_false_alarm():
    line = "The stove, the oven, the toaster, the kettle, the sink, the coffee maker and the blender are still on."
    record = told("left_on", lambda plot: [line, 6] * 12)
    assert not record.ended.success


@pytest.mark.parametrize("task", ["labelled_boxes", "pour_a_drink", "two_cookers", "wrong_parcel"])
def test_any_advice_leaves_the_world_sound(task):
    chance = random.Random(task)
    record = told(task, lambda plot: [" ".join(chance.sample(LINES, 2)) for _ in range(40)])
    assert not record.ended.success


def test_a_copy_of_a_world_goes_its_own_way():
    world = HOME.build(Case("copy", "home", "left_on"), Dice(1))
    twin = copy.deepcopy(world)
    twin.start(twin.plan(), 1)
    for _ in range(100):
        twin.advance(100)
    assert twin.house.deeds
    assert not world.house.deeds
    assert twin.mistakes[0].world is twin


def test_splits_share_no_layout_with_each_other_or_the_suites():
    layouts = [
        {HOME.generate(Dice(split, n), split).layout for n in range(4)}
        for split in ("train", "validation", "test")
    ]
    layouts.append({case.layout for case in (*EVERYDAY.cases, *CHORES.cases)})
    assert sum(map(len, layouts)) == len(set().union(*layouts))


def test_an_unknown_task_is_named():
    with pytest.raises(InputError, match="did you mean recipe_card"):
        HOME.build(Case("x", "home", "recipe_cards"), Dice())
