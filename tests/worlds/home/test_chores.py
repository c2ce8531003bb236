import importlib.util
import json
import random
from pathlib import Path

import pytest

from ivg_stream.bench.case_check import case_faults
from ivg_stream.bench.offline import play_offline
from ivg_stream.common.chance import Dice
from ivg_stream.runtime.setup import Setup
from ivg_stream.users.events import Cued, Settled
from ivg_stream.worlds.asides import ASIDES
from ivg_stream.worlds.cases import Case, EventSpec
from ivg_stream.worlds.home.kind import HOME
from ivg_stream.worlds.home.mistakes import MISTAKES
from tests.worlds.home.support import BASELINE, CHORES

EXAMPLES = [
    EventSpec("skipped_step", "red_shirt"),
    EventSpec("wrong_object", "trousers", using="hat"),
    EventSpec("wrong_placement", "towel", using="desk"),
    EventSpec("repetition", "detergent", "washing_machine"),
    EventSpec("stall", "trousers"),
    EventSpec("navigation_inefficiency", "trousers", using="kitchen"),
]


def laundry(*events):
    return Case("laundry", "home", "wash_the_laundry", "alder", events)


def test_the_suite_covers_the_chores_and_every_kind_of_event():
    assert (len(CHORES.cases), len(CHORES.personas)) == (25, 3)
    assert len({case.task for case in CHORES.cases}) >= 15
    assert {event.kind for case in CHORES.cases for event in case.events} == {*MISTAKES, *ASIDES}


@pytest.mark.parametrize("case", CHORES.cases, ids=lambda case: case.id)
def test_each_case_of_the_suite_is_fair(case):
    assert list(case_faults(case, [BASELINE])) == []


@pytest.mark.parametrize("event", EXAMPLES, ids=lambda event: event.kind)
def test_a_mistake_is_prevented_by_a_prompt_warning_and_commits_without_one(event):
    setup = Setup(laundry(event), BASELINE)
    warned, alone = play_offline(setup, "oracle"), play_offline(setup, "silent")
    assert [each.prevented for each in warned.of(Settled)] == [True]
    assert warned.ended.success
    assert [each.prevented for each in alone.of(Settled)] == [False]
    assert alone.ended.success != next(iter(alone.of(Cued))).ruinous


def test_a_late_warning_lets_the_user_repair_what_they_did():
    record = play_offline(Setup(laundry(EXAMPLES[1]), BASELINE), "oracle", "9s")
    assert [each.prevented for each in record.of(Settled)] == [False]
    assert record.ended.success


@pytest.mark.parametrize("seed", range(6))
def test_the_plan_finishes_from_any_state(seed):
    chance = random.Random(seed)
    world = HOME.build(CHORES.cases[2 * seed], Dice(seed), clean=True)

    def run(command):
        if not world.start(command, 3):
            while world.doing:
                world.advance(200)

    for _ in range(3):
        run(world.plan())
    for _ in range(12):
        things = [id for step in world.routine.steps for id in (step.target, step.to, "desk") if id]
        commands = [each for each in world.options(chance.choice(things)) if each.verb != "pour"]
        run(chance.choice(commands or [world.plan()]))
    for _ in range(200):
        if not world.ending():
            run(world.plan())
    assert world.ending().success


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (EventSpec("stall", "piano"), "no step acts on 'piano'"),
        (EventSpec("wrong_object", "towel", using="trousers"), "a thing that no step needs"),
        (EventSpec("navigation_inefficiency", "towel", using="attic"), "a room"),
        (EventSpec("serve_raw", "towel"), "unknown kind"),
    ],
)
def test_a_bad_event_is_refused_with_its_cause(event, cause):
    assert cause in next(case_faults(laundry(event), [BASELINE]))


def test_instructions_lead_to_the_intended_actions():
    spec = importlib.util.spec_from_file_location(
        "scorer", Path(__file__).parents[3] / "benchmarks/home_instructions.py"
    )
    scorer = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(scorer)
    lines = [json.loads(row) for row in Path(__file__).with_name("lines.jsonl").read_text().splitlines()]
    assert sum(scorer.judge(line)[0] for line in lines) >= 0.95 * len(lines)


def own_chore(things, steps, skipped):
    text = json.dumps({"title": "see to the study", "things": [*things, "red mug on desk"], "steps": steps})
    return Case("a", "home", "a.yaml", events=(EventSpec("skipped_step", skipped),), files={"a.yaml": text})


@pytest.mark.parametrize(
    ("things", "first", "last", "skipped"),
    [
        (["running printer"], "turn off printer", ["turn on printer"], "printer"),
        ([], "turn on printer", ["turn off printer", "turn on printer"], "printer"),
        ([], "open wardrobe", ["close wardrobe"], "wardrobe"),
        (["bowl on desk"], "put bowl in sink", ["put bowl on desk"], "bowl"),
    ],
)
def test_skipping_a_step_that_a_later_one_undoes_fails_the_chore(things, first, last, skipped):
    case = own_chore(things, [first, "put red mug on shelf", *last], skipped)
    assert list(case_faults(case, [BASELINE])) == []
    assert play_offline(Setup(case, BASELINE), "silent").ended.reason == "left wrong"


def test_a_ruinous_mistake_that_ruins_nothing_fails_the_check():
    case = own_chore(["bowl on desk"], ["put bowl on shelf", "put red mug on shelf"], "bowl")
    harmless = ["put bowl on shelf", "put red mug on shelf", "put bowl on shelf"]
    assert list(case_faults(case, [BASELINE])) == []
    faults = list(case_faults(own_chore(["bowl on desk"], harmless, "bowl"), [BASELINE]))
    assert faults == ["with baseline, events[0] (skipped_step) is ruinous, but `silent` wins in spite of it"]
