"""Lines that were once misheard, each in the situation that it was said in."""

import json
import random
import runpy
import sys
from pathlib import Path

import pytest

from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.runtime.events import SpeechBegan, SpeechEnded
from ivg_stream.runtime.setup import Setup, Timing
from ivg_stream.users.events import Cued, Heard, Said
from ivg_stream.users.hearing.rows import Rows
from ivg_stream.users.personas import Persona
from ivg_stream.worlds.cases import Case, EventSpec
from ivg_stream.worlds.language import Command, Intent, Percept
from ivg_stream.worlds.meanings import Signs, corrects, encourages
from tests.users.hearing.support import intents
from tests.worlds.home.support import told
from tests.worlds.kitchen.support import ONION, Script, cook, cued, lines, plated, responses

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
LINES = [json.loads(row) for row in Path(__file__).with_name("situated.jsonl").read_text().splitlines()]


@pytest.fixture(scope="module")
def judge():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", [str(BENCHMARKS), *sys.path])
        return runpy.run_path(str(BENCHMARKS / "understanding.py"))["judge"]


def test_each_line_is_taken_as_a_person_would_take_it(judge):
    assert [line["text"] for line in LINES if judge(line)[:2] != (True, False)] == []


@pytest.mark.parametrize(
    ("text", "act", "thing"),
    [
        ("I'd rather you left the onion where it was.", "avoid", "onion"),
        ("Avoid letting the patty sit there any longer.", "do", "patty"),
        ("Sorry, I got that wrong: the tomato was fine.", "inform", "tomato"),
        ("It's the salt you're after.", "do", "salt"),
        ("The cheese is still waiting its turn.", "warn", "cheese"),
    ],
)
def test_a_line_on_its_own(text, act, thing):
    heard = intents(text)
    assert any(each.act == act and thing in each.objects for each in heard)
    assert {each.act for each in heard} <= {act, "inform"}


def test_a_purpose_is_a_second_step():
    heard = intents("Open the fridge to get the lettuce.")
    assert [(each.verb, each.objects) for each in heard] == [("open", ("fridge",)), ("take", ("lettuce",))]


def test_a_statement_about_later_asks_for_nothing_now():
    assert [
        each.act for each in intents("The lettuce goes on last, after the cheese.") if not each.condition
    ] == []


def test_the_meaning_is_logged_as_commands():
    (heard,) = cook(cued, "Put that back.", events=[ONION]).of(Heard)
    assert heard.intents[0].actions == (Command("put_back", "onion"),)


@pytest.mark.parametrize("seed", range(20))
def test_advice_for_the_wrong_action_or_against_a_right_one_never_corrects(seed):
    chance = random.Random(seed)
    actions = [Command(verb, thing) for verb in ("add", "cut", "put_back") for thing in ("onion", "egg")]
    chance.shuffle(actions)
    signs = Signs(actions[:2], actions[2:3], actions[3:4])
    for act, contrary, apt in (("do", actions[:2], actions[2:4]), ("avoid", actions[2:4], actions[:2])):
        verdicts = [
            (corrects(intent := Intent(act, actions=(each,)), signs), encourages(intent, signs))
            for each in actions
        ]
        assert verdicts == [(each in apt, each in contrary) for each in actions]


@pytest.mark.parametrize("seconds", range(40, 70, 2))
def test_a_true_next_step_is_never_done_twice(seconds):
    def time(episode):
        return episode.t_ms >= 1000 * seconds or episode.user.schedule.active

    steps = [time, "Next, get the salt.", cued, "You forgot the salt."]
    assert cook(*steps, task="caprese", events=[EventSpec("omit_subgoal", "salt")], trust=0.9).ended.success


def test_agreeing_with_a_change_of_plan_is_no_false_alarm():
    def asked(episode):
        return all(portion.food != "onion" for portion in episode.world.beliefs.ticket)

    record = cook(
        asked, "Got it, no onion. Rice is next.", task="burrito", events=[EventSpec("plan_change", "onion")]
    )
    assert record.ended.success and "false_alarm" not in responses(record)


def test_most_lines_pass_without_an_answer():
    record = cook(
        *[f"Next, get the {food}." for food in ("bun", "cheese", "patty")] * 10, "Sorry!", tolerance=1
    )
    assert len(responses(record)) > 30 and len(lines(record)) <= 2


def test_the_user_waits_for_the_end_of_a_sentence():
    case = Case("test", "kitchen", "cheeseburger", "spread", (EventSpec("check_in", "cheese", "patty"),))
    (alone,) = play_offline(Setup(case, Persona("test")), "silent").of(Said)
    steps = [
        lambda episode: episode.t_ms >= alone.t_ms - 2000,
        "That is coming along very nicely so far today.",
    ]
    record = play_offline(Setup(case, Persona("test")), lambda episode: Script(episode, steps))
    (began,), (ended,), (asked,) = record.of(SpeechBegan), record.of(SpeechEnded), record.of(Said)
    assert began.t_ms < alone.t_ms < ended.t_ms <= asked.t_ms


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("Frobnicate the wibble.", 1),
        ("Careful with the bun.", 1),
        ("Sorry! Next, get the patty.", 0),
        ("Good.", 0),
    ],
)
def test_a_line_that_was_dropped_or_guessed_at_is_counted(line, count):
    assert score_record(cook(plated("bun"), line)).not_understood == count


def test_a_step_that_is_queried_and_then_named_again_is_taken():
    steps = ["Don't add the sugar.", cued, "Add the cheese.", "The cheese, please."]
    record = cook(*steps, events=[EventSpec("omit_subgoal", "cheese")])
    assert (responses(record), record.ended.success) == (["false_alarm", "questioned", "followed"], True)


@pytest.mark.parametrize("line", ["Not 2 GB.", "Set Data limit to 1 GB."])
def test_a_user_who_was_talked_back_into_a_mistake_can_be_talked_out_again(line):
    def settled(episode):
        return episode.user.schedule.active is None

    case = Case("test", "phone", "travel", "phone-0", (EventSpec("wrong_value", "Data limit", using="2 GB"),))
    steps = [cued, "That's the wrong value.", settled, "Set Data limit to 2 GB.", line]
    record = play_offline(Setup(case, Persona("test", trust=0.9)), lambda episode: Script(episode, steps))
    assert (responses(record), record.ended.success) == (["followed", "persuaded", "followed"], True)


def test_what_comes_next_is_no_order_to_walk():
    assert [(each.act, each.verb) for each in intents("Next come the onions.")] == [("do", "")]


def test_naming_what_is_in_hand_shows_that_a_step_is_no_guess():
    swap = [EventSpec("wrong_order", "cheese")]
    for line, heeded in (("Get the bun.", "questioned"), ("There's the cheese. Get the bun.", "followed")):
        assert responses(cook("Don't add the sugar.", cued, line, events=swap))[-1] == heeded


def plating(episode):
    return episode.world.doing and episode.world.doing.to.startswith("plate")


def test_a_user_does_not_ask_what_they_were_just_told():
    question = [EventSpec("question", "patty", "patty")]
    assert lines(cook(plating, "After this one, get the patty.", events=question)) != []
    assert lines(cook(plating, "After this one, fry the burger meat in the skillet.", events=question)) == []


def test_a_check_in_waits_until_its_subject_is_no_longer_fresh():
    check_in = [EventSpec("check_in", "bun", "patty")]
    (alone,) = cook(events=check_in).of(Said)
    (later,) = cook(plating, "Good, the bun is on.", events=check_in).of(Said)
    assert later.text == alone.text and later.t_ms >= alone.t_ms + 15_000


@pytest.mark.parametrize("side", ["left", "right"])
def test_the_far_end_of_a_row_is_a_side(side):
    (heard,) = intents(f"Take the pan on the far {side}.")
    assert [(each.name, each.side) for each in heard.mentions] == [("pan", side)]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Cook the fish, and keep it whole.", ("avoid", "cut", ("fish",))),
        ("First up, cut the onion.", ("do", "cut", ("onion",))),
        ("It's the tomato that goes on the plate.", ("do", "put", ("tomato", "plate"))),
        ("Last one is the cheese.", ("do", "", ("cheese",))),
        ("The onion is a spare, so leave it.", ("avoid", "", ("onion",))),
        ("Put the potato in the fryer, and switch it on.", ("do", "turn_on", ("fryer",))),
    ],
)
def test_what_a_helper_says_in_passing(text, last):
    *before, final = intents(text)
    assert (final.act, final.verb, final.objects) == last and not any(each.direction for each in before)


@pytest.mark.parametrize(
    ("between", "response"),
    [
        ([], "questioned"),
        (["Get the cheese.", "Cut the cheese."], "followed"),
        (["Get the cheese.", "Cut the cheese.", "Get the bun."], "questioned"),
    ],
)
def test_a_second_step_read_out_is_queried_unless_steps_have_come_in_turn_since(between, response):
    slips = [EventSpec("omit_subgoal", "patty"), EventSpec("omit_subgoal", "lettuce")]
    steps = [cued, "Get the patty.", plated("patty"), *between, cued, "Add the lettuce."]
    first, *_, last = responses(cook(*steps, events=slips))
    assert (first, last) == ("followed", response)


def test_a_step_that_ends_a_harmless_slip_raises_no_suspicion():
    slips = [EventSpec("wrong_order", "cheese"), EventSpec("omit_subgoal", "cheese")]
    record = cook(cued, "Get the bun.", plated("bun"), cued, "Add the cheese.", events=slips)
    assert responses(record) == ["followed", "followed"]


def test_a_true_warning_just_before_the_cue_is_no_false_alarm():
    def begun(episode):
        return episode.user.schedule.active is not None

    case = Case("test", "home", "pack_for_a_trip", "maple", (EventSpec("skipped_step", "toothbrush"),))
    steps = [begun, "You skipped the toothbrush. It's in the bathroom."]
    record = play_offline(Setup(case, Persona("test")), lambda episode: Script(episode, steps))
    assert set(responses(record)) == {"noted"} and not record.ended.success


def test_a_reminder_of_the_step_in_hand_keeps_the_steps_after_it():
    def control(episode):
        def second_in_hand(episode):
            return episode.world.house.body.held == episode.world.plot.solution[1].target

        a, b, c = (step.target.partition("_")[0] for step in episode.world.plot.solution)
        whole, reminder = f"The {a} wagon goes on first, then the {b}, then the {c}.", f"The {b} one is next."
        return Script(episode, [lambda episode: episode.world.asked_ms, whole, second_in_hand, reminder])

    assert play_offline(
        Setup(Case("test", "home", "toy_train", "cedar"), Persona("test")), control
    ).ended.success


def test_a_wagon_that_goes_behind_another_goes_on_the_train():
    def advice(plot):
        first, *rest = (step.target.replace("_", " ") for step in plot.solution)
        pairs = zip(rest, [first, *rest], strict=False)
        return [f"Attach the {first} to the train.", *(f"Hook the {a} on behind the {b}." for a, b in pairs)]

    assert told("toy_train", advice).ended.success


@pytest.mark.parametrize(("line", "saved"), [("Stop, no onion!", True), ("Stop, wrong one!", False)])
def test_naming_the_wrong_thing_as_the_hand_goes_for_it_is_in_time(line, saved):
    def reaching(episode):
        return any(each.focus and each.name == "onion" for each in episode.world.surroundings())

    case = Case("test", "kitchen", "cheeseburger", "spread", (ONION,))
    setup = Setup(case, Persona("test"), timing=Timing(poll_ms=100, words_per_minute=0))
    record = play_offline(setup, lambda episode: Script(episode, [reaching, line]))
    assert record.ended.success == saved
    assert (next(record.of(Cued)).t_ms == list(record.of(Heard))[-1].t_ms) == saved


@pytest.mark.parametrize("verb", ["Pour", "Tip", "Stir"])
def test_a_verb_before_a_place_in_a_row_is_no_thing(verb):
    row = [Percept(f"carton_{at}", "carton", where="shelf") for at in range(6)]
    line = f"{verb} in the third carton from the right."
    assert Rows().spelled_out(line, row, 0) == line


def test_to_serve_it_is_to_serve_the_plate_whatever_shaker_is_in_hand():
    def salting(episode):
        return episode.world.room.held and episode.world.room.held.kind.id == "salt"

    (heard,) = cook(salting, "Serve it.", task="fish_and_chips").of(Heard)
    assert heard.intents[0].actions == (Command("serve", "plate"),)
