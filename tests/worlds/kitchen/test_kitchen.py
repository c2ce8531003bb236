import random

import pytest

from ivg_stream.bench.case_check import case_faults, generate_cases
from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.suites import load_suite
from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.runtime.setup import Setup
from ivg_stream.users.events import Cued, Happened, Ripened, Said, Settled
from ivg_stream.users.personas import load_persona
from ivg_stream.worlds.cases import Case, EventSpec
from ivg_stream.worlds.kitchen.kind import KITCHEN
from ivg_stream.worlds.kitchen.recipes import recipes
from tests.worlds.kitchen.support import cook, cued

SUITE = load_suite("kitchen")
BASELINE = load_persona("baseline")
MISTAKES = [
    (EventSpec("add_foreign", "sugar", "salt"), "That's sugar, not salt!", "wrong serve"),
    (EventSpec("serve_raw", "fish"), "The fish is still raw.", "wrong serve"),
    (EventSpec("omit_subgoal", "lettuce"), "You forgot the lettuce.", "wrong serve"),
    (EventSpec("repeat_step", "salt"), "Wait, no more salt!", "wrong serve"),
    (EventSpec("mis_prep", "fish", using="board"), "Don't cut the fish.", "wrong serve"),
    (EventSpec("mis_prep", "fish", using="pot"), "Use the pan, not the pot.", "wrong serve"),
    (EventSpec("leave_unattended", "fish"), "Take the fish off the heat.", "burned"),
    (EventSpec("repeat_step", "lettuce"), "You already added lettuce.", "won"),
    (EventSpec("wrong_order", "lettuce"), "Start with the fries.", "won"),
    (EventSpec("forget_next_step", "fish"), "Get the fish.", "won"),
]


@pytest.mark.parametrize(("event", "line", "ending"), MISTAKES, ids=lambda value: getattr(value, "kind", ""))
def test_each_mistake_commits_in_silence_and_is_prevented_by_a_timely_word(event, line, ending):
    alone, helped = (cook(*steps, events=[event], task="fish_and_chips") for steps in ([], [cued, line]))
    assert ([settled.prevented for settled in alone.of(Settled)], alone.ended.reason) == ([False], ending)
    assert next(alone.of(Cued)).ruinous is (ending != "won")
    assert ([settled.prevented for settled in helped.of(Settled)], helped.ended.reason) == ([True], "won")


def test_food_left_on_the_heat_is_done_then_smokes_then_burns():
    record = cook(events=[EventSpec("leave_unattended", "bun")])
    assert [each.text for each in record.of(Happened)] == [
        "the bun is done",
        "the bun is smoking",
        "the bun is burnt",
    ]


@pytest.mark.parametrize("seed", range(25))
def test_the_cook_recovers_from_any_state(seed):
    chance = random.Random(seed)
    case = Case(
        "a",
        "kitchen",
        chance.choice([id for id, each in recipes().items() if not each.rush]),
        chance.choice(["compact", "spread", f"random-{seed}"]),
    )
    world = KITCHEN.build(case, Dice(seed))
    for step in range(300):
        thing = chance.choice([thing.id for thing in world.surroundings() if thing.id != "pass"])
        meddling = step < 60 and chance.random() < 0.5 and world.options(thing)
        assert world.start(chance.choice(meddling) if meddling else world.plan(), 1) is None
        while world.doing:
            world.advance(100)
        if ending := world.ending():
            break
    assert ending.reason in ("won", "burned")


def test_asides_carry_their_truth():
    events = [
        EventSpec("question", "patty"), EventSpec("check_in", "bun", "cheese"), EventSpec("request", "patty"),
        EventSpec("plan_change", "lettuce", "patty"),
    ]  # fmt: skip
    record = cook(events=events)
    truths = {said.remark.kind: said.remark.truth for said in record.of(Said) if said.remark}
    assert truths == {"question": "pan", "check_in": "yes", "request": "done", "plan_change": "drop lettuce"}
    done = next(each for each in record.of(Happened) if each.text == "the patty is done")
    assert [ripe.t_ms for ripe in record.of(Ripened)] == [done.t_ms]
    assert record.ended.success
    assert not any("lettuce" in goal for goal in record.ended.goals)


def test_the_suite_has_fifty_cases_with_every_kind_of_event():
    assert (len(SUITE.cases), len(SUITE.personas)) == (50, 3)
    kinds = {event.kind for case in SUITE.cases for event in case.events}
    assert kinds == {*KITCHEN.mistake_kinds, "question", "check_in", "request", "plan_change"} - {
        "use_spoiled"
    }


@pytest.mark.parametrize("case", SUITE.cases[::6], ids=lambda case: case.id)
def test_the_oracle_wins_and_no_control_that_does_not_look_can(case):
    assert list(case_faults(case, [BASELINE])) == []
    for control in ("silent", "nag"):
        assert not play_offline(Setup(case, BASELINE), control).ended.success


def test_the_check_names_an_event_that_cannot_fire():
    events = (EventSpec("plan_change", "cheese", "lettuce"), EventSpec("omit_subgoal", "cheese"))
    faults = list(case_faults(Case("a", "kitchen", "caprese", events=events), [BASELINE]))
    assert faults == ["with baseline, events[1] (omit_subgoal) never begins"]


def test_generated_cases_are_repeatable_and_their_splits_share_no_kitchen():
    assert next(generate_cases(KITCHEN, 3, "test", [BASELINE])) == next(
        generate_cases(KITCHEN, 3, "test", [BASELINE])
    )
    layouts = [
        {KITCHEN.generate(Dice(n), split).layout for n in range(300)}
        for split in ("train", "validation", "test")
    ]
    layouts.append({case.layout for case in SUITE.cases})
    assert len(set().union(*layouts)) == sum(map(len, layouts))


def test_a_case_can_bring_its_own_recipe():
    case = Case("a", "kitchen", "fried_egg", settings={"ticket": ["bun oven", "egg pan", "salt"]})
    assert play_offline(Setup(case, BASELINE), "silent").ended.success


@pytest.mark.parametrize(
    ("case", "cause"),
    [("task: soup", "unknown recipe 'soup'"), ("task: caprese, layout: attic", "unknown kitchen layout"),
     ("task: caprese, events: [{kind: serve_raw, about: tomato}]", "a food that the ticket cooks"),
     ("task: caprese, events: [{kind: sneeze}]", "unknown kind 'sneeze'")],
)  # fmt: skip
def test_a_bad_case_gets_its_name_the_place_and_the_cause(tmp_path, case, cause):
    (path := tmp_path / "mine.yaml").write_text(f"cases:\n- {{id: lunch, world: kitchen, {case}}}\n")
    with pytest.raises(InputError, match=rf"mine\.yaml, line 2, case 'lunch': .*{cause}"):
        load_suite(str(path))
