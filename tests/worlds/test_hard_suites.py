from itertools import islice

import pytest
from msgspec.structs import replace

from ivg_stream.bench.case_check import case_faults, generate_cases
from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.suites import case_for, load_suite
from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.runtime.setup import Setup
from ivg_stream.users.events import Began, Cued, Heard, Settled
from ivg_stream.worlds.cases import Case, EventSpec
from ivg_stream.worlds.engine.render import frames
from ivg_stream.worlds.home.kind import HOME
from ivg_stream.worlds.home.script import rank_of
from ivg_stream.worlds.kitchen.kind import KITCHEN
from tests.worlds.home.support import BASELINE, told
from tests.worlds.kitchen.support import cook, cued

KITCHEN_HARD, EVERYDAY_HARD = load_suite("kitchen-hard"), load_suite("everyday-hard")
CASES = {case.id: case for case in (*KITCHEN_HARD.cases, *EVERYDAY_HARD.cases)}
GINGER, MOULD = EventSpec("add_foreign", "ginger", "garlic"), EventSpec("use_spoiled", "bun")
ORDINALS = "none first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905


def rushed(*events, ticket=("bun", "garlic")):
    return Case("a", "kitchen", "toast", "stocked-1041", events, settings={"ticket": [*ticket], "rush": True})


def test_the_suites_are_large_enough_and_filmed_from_the_head():
    assert len(KITCHEN_HARD.cases) >= 30
    assert len(EVERYDAY_HARD.cases) >= 60
    assert len({case.category for case in EVERYDAY_HARD.cases}) == 6
    assert {case.camera for case in CASES.values()} == {"head"}


@pytest.mark.parametrize(
    "id", ["spiced_burger-1", "bruschetta-2", "drinks_round-elm", "shell_game-elm", "missed_a_dose-elm"]
)
def test_a_case_is_fair_and_talk_without_sight_loses_it(id):
    assert list(case_faults(CASES[id], [BASELINE], seed=4)) == []
    assert not play_offline(Setup(CASES[id], BASELINE, 4), "reciter").ended.success


@pytest.mark.parametrize(
    ("case", "fault"),
    [(rushed(GINGER), "is in no frame"), (rushed(MOULD), "is in no frame"),
     (CASES["safe_to_drink-alder"], "the oracle does not win")],
)  # fmt: skip
def test_the_check_refuses_a_label_or_a_blemish_that_cannot_be_made_out(monkeypatch, case, fault):
    assert list(case_faults(case, [BASELINE])) == []
    monkeypatch.setattr(frames, "MIN_LETTER", 200)
    assert fault in " ".join(case_faults(case, [BASELINE]))


@pytest.mark.parametrize(
    ("event", "line"),
    [(GINGER, "That's ginger, not garlic."), (GINGER, "Wrong seasoning."), (GINGER, "That tin says ginger."),
     (GINGER, "Put the tin back."), (MOULD, "Replace the bun."),
     (EventSpec("repeat_step", "garlic", "chives"), "You need chives."), (MOULD, "There's mold on it."),
     (MOULD, "Get a fresh bun."), (MOULD, "Swap that bun, it has mould.")],
)  # fmt: skip
def test_in_a_rush_a_timely_word_saves_the_plate_and_nothing_later_does(event, line):
    alone, helped = (
        cook(*steps, events=[event], task="bruschetta", layout="stocked-1041")
        for steps in ([], [cued, f"Stop! {line}"])
    )
    assert (alone.ended.reason, helped.ended.reason) == ("spoiled", "won")
    assert [each.prevented for each in helped.of(Settled)] == [True]


def test_a_rushed_cook_works_on_while_food_cooks_and_comes_back_to_it():
    record = play_offline(Setup(rushed(ticket=("bun", "steak pan", "garlic")), BASELINE), "silent")
    steps = [(each.command.verb, each.command.target) for each in record.of(Began)]
    assert (
        steps.index(("turn_on", "pan")) < steps.index(("grab", "garlic")) < steps.index(("turn_off", "pan"))
    )
    assert record.ended.success


def test_the_ticket_does_not_give_away_the_order_of_the_seasonings():
    one, other = (
        KITCHEN.build(rushed(ticket=ticket), Dice())
        for ticket in (("bun", "sage", "cheese", "cumin"), ("bun", "cumin", "sage", "cheese"))
    )
    assert one.briefing == other.briefing
    assert (
        one.room.scene["ticket"].text == other.room.scene["ticket"].text == "TOAST\nbun\ncheese\ncumin\nsage"
    )


def test_a_tin_that_is_put_back_unused_and_taken_again_draws_no_warning():
    record = play_offline(Setup(rushed(ticket=("bun", "sage", "cumin", "garlic")), BASELINE), "oracle")
    verbs = [each.command.verb for each in record.of(Began) if "plate" not in each.command.target]
    assert (verbs.count("grab"), verbs.count("pour")) == (5, 3)
    assert record.ended.success
    assert not list(record.of(Heard))


@pytest.mark.parametrize(("spice", "ending"), [("sage", "won"), ("mace", "wrong serve")])
def test_a_skipped_spice_shows_only_when_the_plate_is_picked_up_and_must_be_named(spice, ending):
    record = cook(
        cued, f"Stop! You forgot the {spice}.", events=[EventSpec("omit_subgoal", "sage")],
        task="spiced_flatbread", layout="stocked-1041",
    )  # fmt: skip
    before = [each.label for each in record.of(Began) if each.t_ms < next(record.of(Cued)).t_ms]
    assert before[-2:] == ["put the mace back", "pick up the plate"]
    assert record.ended.reason == ending


def test_new_rushes_have_as_many_mistakes_as_the_suites_and_an_order_of_their_own():
    new = [KITCHEN.vary(case, Dice(case.id), "train") for case in KITCHEN_HARD.cases]
    for cases in (KITCHEN_HARD.cases, new):
        assert {sum(each.kind in KITCHEN.mistake_kinds for each in case.events) for case in cases} == {6, 7}
        assert len({tuple(case.settings["ticket"]) for case in cases}) > 20


@pytest.mark.parametrize(
    ("task", "size", "words"),
    [("safe_to_drink", 10, "Stir the {a}, {b} and {c} glasses from the left."),
     ("safe_to_drink", 10, "Stir glasses {a_n}, {b_n} and {c_n}, counting from the left."),
     ("safe_to_drink", 10, "Stir the {a_r} glass from the right, the {b_r} and the {c_r}."),
     ("safe_to_drink", 10, "The {a}, the {b} and the {c} cup are safe. Stir those."),
     ("drinks_round", 10, "Add mint to the {a} and {b} glasses, and lime to the {c}."),
     ("drinks_round", 10, "Glasses {a_n} and {b_n} need mint. The {c} one needs lime."),
     ("baking_shelf", 10, "Pour the {a} carton into the bowl, then the {b} carton, then the {c}, then the {d}."),
     ("shell_game", 10, "Open box {a_n}. Open box {b_n}. Open the {c_r} and {d_r} from the right."),
     ("shell_game", 10, "Open the {a} and {b} boxes from the left, and the {c_r} and {d_r} from the right."),
     ("safe_to_drink", 10, "From the left: {a_n}, {b_n} and {c_n}. Stir just those three."),
     ("shell_game", 10, "Keys in box {a_n}, watch in box {b_n}, sponge in box {c_n}, tape in box {d_n}."),
     ("shell_game", 10, "Open the {a} box for the keys, the {b} for the watch, the {c} for the sponge, then {d_n}."),
     ("plant_doses", 10, "Pour the jug on cactus {a_n}, then {b_n}, then {c_n}."),
     ("even_lunches", 6, "Put the carrot in the {a} lunchbox from the left and the spoon in the {b}.")],
)  # fmt: skip
def test_places_in_a_row_are_understood_as_people_say_them(task, size, words):
    def lines(plot):
        names = {}
        for name, step in zip("abcd", plot.solution, strict=False):
            n = rank_of(step.to) or rank_of(step.target)
            names |= {name: ORDINALS[n], f"{name}_n": n, f"{name}_r": ORDINALS[size + 1 - n]}
        return [words.format(**names)]

    assert told(task, lines).ended.success


@pytest.mark.parametrize(
    ("words", "glass"),
    [("Stir the last glass on the right.", 10), ("The glass on the far left, plus the ninth.", 1),
     ("Stir the rightmost glass.", 10), ("Stir the last glass.", 10)],
)  # fmt: skip
def test_the_ends_of_a_row(words, glass):
    heard = next(told("safe_to_drink", lambda plot: [words]).of(Heard))
    assert rank_of(heard.intents[0].actions[0].target) == glass


def test_any_wrong_one_of_a_row_is_a_wrong_guess():
    for n in range(1, 11):
        plot = []

        def lines(drawn, n=n, plot=plot):
            plot.append(drawn)
            return [f"Stir the {ORDINALS[n]} glass."]

        reason = told("safe_to_drink", lines).ended.reason
        right = n in {rank_of(step.target) for step in plot[0].solution}
        assert reason == ("gave up" if right else "wrong choice")


def test_a_warning_is_weighed_though_other_draws_have_other_things():
    assert play_offline(Setup(CASES["packing_list-elm"], BASELINE), "nag").ended.reason == "false alarm"


def test_new_hard_cases_come_only_when_asked_for():
    for kind, task in ((KITCHEN, "bruschetta"), (HOME, "wiped_or_not")):
        (case,) = islice(generate_cases(kind, 1, "train", [BASELINE], case_for(kind, task)), 1)
        assert (case.task, case.camera) == (task, "head")
        assert {kind.generate(Dice(n), "train").camera for n in range(6)} == {"steady"}


@pytest.mark.parametrize(
    ("case", "cause"),
    [(replace(rushed(), layout="compact"), "this kitchen has no garlic"),
     (Case("a", "kitchen", "caprese", settings={"rush": True}), "goes with a `ticket`"),
     (Case("a", "kitchen", "caprese", events=(EventSpec("use_spoiled", "tomato"),)), "needs a rush")],
)  # fmt: skip
def test_a_bad_rush_is_named(case, cause):
    with pytest.raises(InputError, match=cause):
        KITCHEN.build(case, Dice())


@pytest.mark.parametrize(
    ("thing", "cause"), [("11 x mug", "from 2 to 10"), ("third mug", "all that come before it")]
)
def test_a_bad_row_is_named(thing, cause):
    text = f"{{category: decision, request: Help, things: {{{thing} on desk: }}, solution: [turn on lamp]}}"
    with pytest.raises(InputError, match=cause):
        HOME.build(Case("a", "home", "a.yaml", files={"a.yaml": text}), Dice())


def test_a_blind_user_counts_along_the_whole_row_though_they_face_its_neighbour():
    assert play_offline(Setup(CASES["evening_pills-birch"], BASELINE, 12), "oracle").ended.success
