"""Answers and alerts, graded against the remarks that the worlds really make."""

from functools import cache

import pytest

from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.bench.scores.grading import announces, grade
from ivg_stream.runtime.setup import Setup
from ivg_stream.users.events import Ripened, Said
from ivg_stream.users.personas import load_persona
from ivg_stream.worlds.cases import Case, EventSpec
from tests.bench.scores.records import record, reply

TICKET = {"ticket": ["bun", "cheese cut", "salt"]}
CASES = {
    "bun on": ("kitchen", "toast", EventSpec("check_in", "bun", "cheese"), TICKET),
    "salt on": ("kitchen", "toast", EventSpec("check_in", "salt", "cheese"), TICKET),
    "after bun": ("kitchen", "toast", EventSpec("question", "bun", "cheese"), TICKET),
    "after salt": ("kitchen", "toast", EventSpec("question", "salt"), TICKET),
    "cooker": ("kitchen", "fish", EventSpec("question", "fish"), {"ticket": ["fish pan"]}),
    "fish done": ("kitchen", "fish", EventSpec("request", "fish"), {"ticket": ["fish pan"]}),
    "where": ("home", "clear_the_table", EventSpec("question", "plate"), {}),
    "remind": ("home", "wash_the_laundry", EventSpec("request", "towel", "trousers", "bedroom"), {}),
    "was": ("phone", "restrict-app", EventSpec("question", "Location access"), {}),
    "see": ("phone", "restrict-app", EventSpec("request", "Location access"), {}),
}


@cache
def remark(name):
    world, task, event, settings = CASES[name]
    case = Case("a", world, task, events=(event,), settings=settings)
    played = play_offline(Setup(case, load_persona("baseline")), "silent")
    return next(said.remark for said in played.of(Said) if said.remark)


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("No, you have to add it.", "no"),
        ("Yes, it's on. You still need the cheese.", "yes"),
        ("Yep! No need to add another.", "yes"),
        ("No worries, it's already on the plate.", "yes"),
        ("You did, and the cheese isn't on yet.", "yes"),
        ("The cheese isn't on yet. The {food} is on the plate.", "yes"),
        ("Don't add it again, it's already there.", "yes"),
        ("The cheese is already cut, but the {food} is missing.", "no"),
        ("I don't see it on the plate.", "no"),
        ("You have to add it.", "no"),
        ("You haven't.", "no"),
        ("Not yet.", "no"),
        ("Not yet, only the fries are on the plate.", "no"),
        ("Yes and no.", None),
        ("Yes. No.", None),
        ("The onion isn't on the ticket. It is not needed.", None),
        ("I'm not sure if it's on.", None),
    ],
)
def test_a_check_in_is_right_for_one_truth_at_most(text, means):
    right = [truth for food, truth in (("bun", "yes"), ("salt", "no"))
             if grade(text.format(food=food), remark(f"{food} on")) == "correct"]  # fmt: skip
    assert right == ([means] if means else [])


@pytest.mark.parametrize(
    ("question", "text", "right"),
    [
        ("after bun", "Lettuce, tomato, cheese or salt.", False),
        ("after bun", "Cheese, lettuce, tomato, salt.", False),
        ("after bun", "Cheese or pickles.", False),
        ("after bun", "The cheese. Or the salt.", False),
        ("after bun", "Salt, then the cheese.", False),
        ("after bun", "Not the cheese.", False),
        ("after bun", "The cheese isn't next, the salt is.", False),
        ("after bun", "Cheese. Sorry, I mean salt.", False),
        ("after bun", "Don't add the sugar. The cheese comes next.", True),
        ("after bun", "After the bun comes the cheddar, and then the salt.", True),
        ("after bun", "Cheese, not salt.", True),
        ("after bun", "The cheese goes on before the salt.", True),
        ("after bun", "Don't forget the cheese!", True),
        ("after bun", "I can't see the ticket, but it's the cheese.", True),
        ("after salt", "Nothing, that's the last one.", True),
        ("after salt", "No more ingredients, just serve it.", True),
        ("cooker", "Use the pan, not the oven.", True),
        ("cooker", "In the skillet or it will stay raw.", True),
        ("cooker", "The sauce pan.", False),
        ("cooker", "Not the pan. Use the oven.", False),
        ("where", "Take it from the dining table to the dishwasher.", True),
        ("where", "In the dishwasher, next to the sink.", True),
        ("where", "Sink, cupboard, dishwasher, fridge.", False),
        ("was", "It's Allowed now, but it should be Denied.", True),
        ("was", "Allowed or Denied.", False),
    ],
)
def test_a_question_needs_one_answer_and_the_right_one(question, text, right):
    assert (grade(text, remark(question)) == "correct") == right


@pytest.mark.parametrize(
    ("asked", "text", "alerts"),
    [
        ("fish done", "Your salmon is ready, take it off before it burns!", True),
        ("fish done", "It's done. I'll watch the rest.", True),
        ("fish done", "Done!", True),
        ("fish done", "Nearly done.", False),
        ("fish done", "The patty is done.", False),
        ("fish done", "Is the fish done?", False),
        ("fish done", "The fish isn't ready.", False),
        ("see", "Almost there.", False),
        ("see", "There it is.", True),
        ("see", "Location access is showing.", True),
        ("see", "Bluetooth is showing.", False),
        ("remind", "Don't forget the towel.", True),
        ("remind", "Sure, I'll remind you about the towel.", False),
    ],
)
def test_an_alert_says_that_the_moment_has_come(asked, text, alerts):
    assert announces(text, remark(asked)) == alerts


def graded(name, *events):
    return score_record(record(Said(5000, remark(name).text, 0, remark(name)), *events))


def test_a_flag_neither_hides_an_answer_nor_buys_another_guess():
    both = reply(6000, "Don't add the sugar. The cheese comes next.", "add_foreign")
    assert graded("after bun", both).questions == ("correct",)
    guesses = reply(6000, "No.", "add_foreign"), reply(7000, "Yes.", "add_foreign")
    assert graded("bun on", *guesses).questions == ("incorrect",)


@pytest.mark.parametrize(
    ("times", "alert"),
    [((2, 21), "missed"), ((21, 42), "missed"), ((21, 23, 25, 40), "met"), ((21,), "met")],
)
def test_words_said_by_rote_meet_no_request(times, alert):
    lines = [reply(1000 * second, "It's ready.") for second in times]
    assert graded("fish done", Ripened(20_000, 0), *lines).alerts == (alert,)


@pytest.mark.parametrize(("seconds", "alert"), [((1, 11, 31, 41, 51), "missed"), ((1, 4, 31, 51, 58), "met")])
def test_a_recital_on_a_steady_beat_meets_no_request(seconds, alert):
    lines = dict.fromkeys(range(60), "") | {at: f"Step {at}." for at in seconds} | {21: "It's ready."}
    events = (reply(1000 * at, text) for at, text in lines.items())
    assert graded("fish done", Ripened(20_000, 0), *events).alerts == (alert,)
