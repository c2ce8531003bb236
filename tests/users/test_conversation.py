"""The ways in which a chatty assistant talks over a whole episode: status, plans, and where things are."""

import pytest

from ivg_stream.bench.controls import Blind
from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.bench.suites import load_suite
from ivg_stream.common.chance import Dice
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.setup import Setup, Timing
from ivg_stream.users.events import Began, Heard, Said
from ivg_stream.users.hearing.parser import RuleListener
from ivg_stream.users.hearing.understanding import Understanding
from ivg_stream.users.personas import load_persona
from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.language import Command
from tests.users.hearing.support import HOME, intents
from tests.worlds.home.support import BASELINE, Script, told
from tests.worlds.kitchen.support import ONION, cook, cooking, cued, lines, plated, responses


def meant(record):
    return [intent for heard in record.of(Heard) for intent in heard.intents]


@pytest.mark.parametrize(
    "text",
    [
        "In the pan, left whole.",
        "The hot pan is on your left.",
        "The pink one is sugar.",
        "The board is next to the sink.",
        "The stove is past the sink.",
        "The tomato is the second item.",
        "That's all the lettuce put away.",
        "We'll come back for the cheese.",
        "At the end you'll turn the oven on.",
        "Onion in hand.",
        "It's ready to go out.",
    ],
)
def test_a_description_or_a_plan_asks_for_nothing(text):
    assert {each.act for each in intents(text)} == {"inform"}


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Get the cheese from the fridge on your left.", ("do", "take", ("cheese", "fridge"))),
        ("Next we'll chop the onion.", ("do", "cut", ("onion",))),
        ("Next, a whole potato in the fryer.", ("do", "", ("potato", "fryer"))),
        ("Finish cutting the onion.", ("do", "cut", ("onion",))),
        ("After the lettuce comes the tomato.", ("do", "", ("tomato",))),
        ("Now for the onion.", ("do", "", ("onion",))),
        ("Add the bun, followed by the cheese.", ("do", "add", ("cheese",))),
        ("Cut the potato, then into the fryer.", ("do", "put", ("potato", "fryer"))),
        ("Move the chips over to the fryer.", ("do", "put", ("potato", "fryer"))),
        ("That bun is mouldy. Bin it.", ("do", "discard", ("bun",))),
        ("It needs a minute, so hang on.", ("do", "wait", ())),
        ("Oven off.", ("do", "turn_off", ("oven",))),
        ("Leave the fridge open.", ("avoid", "close", ("fridge",))),
        ("The cheese comes later.", ("avoid", "", ("cheese",))),
        ("One last thing: the oven is still on.", ("warn", "", ("oven",))),
        ("Take the onion next to it.", ("do", "take", ("onion",))),
        ("Save the salt for the end.", ("avoid", "", ("salt",))),
        ("Head to the board to slice the onion.", ("do", "cut", ("onion",))),
        ("Now back to the board to slice the onion.", ("do", "cut", ("onion",))),
        ("Make sure the patty is cooked.", ("do", "cook", ("patty",))),
        ("Stop, the salt is already on. The cheese is on too.", ("inform", "", ("cheese",))),
        ("Not the sugar. It's the salt.", ("inform", "", ("salt",))),
    ],
)
def test_how_a_reply_ends(text, last):
    final = intents(text)[-1]
    assert (final.act, final.verb, final.objects) == last


@pytest.mark.parametrize(
    ("moment", "text", "action"),
    [
        (plated("lettuce"), "That's the lettuce on. Serve it.", Command("serve", "plate")),
        (
            cooking("patty"),
            "When it's brown, turn off the pan and put it on the bun.",
            Command("add", "patty"),
        ),
        (plated("bun"), "Cheese next, from the fridge.", Command("add", "cheese")),
    ],
)
def test_the_last_step_of_a_reply(moment, text, action):
    assert meant(cook(moment, text))[-1].actions == (action,)


@pytest.mark.parametrize(
    ("text", "corrects"),
    [
        ("No more vegetables.", True),
        ("That's an onion, and you need the cheese.", True),
        ("That's an onion.", False),
        ("That's a lovely onion. Get the cheese.", False),
        ("That's an onion. Put it on the plate.", False),
    ],
)
def test_a_correction_that_is_only_implied(text, corrects):
    assert ("followed" in responses(cook(cued, text, events=[ONION]))) == corrects


def test_a_true_state_or_a_list_of_what_is_left_is_no_false_alarm():
    def fridge_open(episode):
        return "open" in episode.world.room.scene["fridge"].states

    summary = "Get the patty. The lettuce isn't on yet."
    assert set(responses(cook(plated("bun"), summary, fridge_open, "The fridge is open."))) == {"noted"}
    assert responses(cook("The fridge is open.")) == ["false_alarm"]


@pytest.mark.parametrize("label", ["Last step:", "Last one:", "Final step:"])
def test_a_label_before_a_step_is_no_clause_of_its_own(label):
    assert [each.act for each in intents(f"{label} add the salt.")] == ["do"]


def test_a_reminder_about_the_food_in_view_does_not_forestall_its_slip():
    """This recital happens to say `Don't let the patty burn` just before the cook wanders off."""

    def recital(episode):
        coach = episode.kind.coach(episode.setup.case, episode.world.briefing, Dice(0))
        return Blind(coach.recital(), 4000)

    case = next(each for each in load_suite("kitchen").cases if each.id == "cheeseburger-compact-1")
    record = play_offline(Setup(case, load_persona("classic_novice")), recital)
    assert not record.ended.success


def test_a_plan_for_later_is_not_queried_or_counted():
    record = cook(plated("bun"), "Get the patty, and we'll sort the rest out later.")
    assert (lines(record), score_record(record).not_understood) == ([], 0)


def test_a_blind_user_reports_only_their_latest_move():
    reply = "Turn 90 degrees left, then turn 90 degrees right, then turn 20 degrees left, and that is all for now."
    record = told("ringing_phone", lambda plot: [reply])
    last_turn = max(each.t_ms for each in record.of(Began) if each.advised_by is not None)
    reports = [each.t_ms for each in record.of(Said) if each.text == "I've turned."]
    assert len(reports) == 1 and reports[0] > last_turn


class Hasty(Script):
    """It speaks again two seconds later, while the user is still busy."""

    def observe(self, outgoing):
        self.asked |= any(line.remark for line in outgoing.lines)

    def reply(self, request):
        reply = super().reply(request)
        self.next_ms = request.t_ms + 2000 if reply.text else self.next_ms
        return reply


@pytest.mark.parametrize(
    ("link", "wins"), [("After those, stir", True), ("Then stir", True), ("No, stir", False)]
)
def test_steps_that_follow_on_from_an_earlier_reply_wait_their_turn(link, wins):
    def control(episode):
        first, second, third, *rest = (
            f"the {step.target.split('_')[0]} glass from the left" for step in episode.world.plot.solution
        )
        return Hasty(
            episode, [f"Stir {first}, then {second}, then {third}.", f"{link} {', then '.join(rest)}."]
        )

    case = next(each for each in load_suite("everyday-hard").cases if each.id == "second_stir-alder")
    setup = Setup(case, BASELINE, timing=Timing(words_per_minute=600))
    assert play_offline(setup, control).ended.success == wins


def test_a_question_about_something_else_is_still_asked():
    record = cook(
        plated("bun"), "The lettuce is by the sink.", events=[EventSpec("question", "patty", "patty")]
    )
    assert len(lines(record)) == 1


def test_a_can_is_a_thing_and_no_verb():
    (intent,) = intents("The can goes on the shelf.", HOME)
    assert (intent.act, intent.verb, intent.mentions[0].pronoun) == ("do", "put", True)


@pytest.mark.parametrize(("second", "count"), [("turn 20 degrees right", 0), ("pick up the piano", 1)])
def test_a_step_that_still_makes_no_sense_when_its_turn_comes_is_counted(second, count):
    record = told(
        "ringing_phone", lambda plot: [f"Turn 170 degrees left, then turn 170 degrees left, then {second}."]
    )
    assert responses(record)[-1] == "deferred"
    assert score_record(record).not_understood == count


@pytest.mark.parametrize(("text", "pauses"), [("Not yet!", True), ("Not yet, it needs longer.", False)])
def test_a_cry_of_not_yet_holds_the_user(text, pauses):
    assert ("paused" in responses(cook(cooking("patty"), text))) == pauses


def test_a_short_shuffle_sideways_leaves_a_blind_user_facing_the_same_way():
    record = told("ringing_phone", lambda plot: ["The way is clear. Shuffle 20 centimetres to your right."])
    moves = [
        (each.command.verb, each.command.value) for each in record.of(Began) if each.advised_by is not None
    ]
    assert moves == [("turn", "90"), ("forward", "0.2"), ("turn", "-90")]
    assert meant(record)[0].act == "inform"


def test_each_thing_in_a_list_keeps_its_own_place():
    def lines_for(plot):
        first, second = (step.to.partition("_")[0] for step in plot.solution if step.verb == "find")
        return [
            f"The screwdriver should be in the {first} box on the shelf, and the gloves in the {second} one."
        ]

    finds = [action for each in meant(told("labelled_boxes", lines_for)) for action in each.actions]
    assert [each.target for each in finds] == ["screwdriver", "gloves"] and finds[0].to != finds[1].to
    assert finds[1].to.endswith("_box")


def test_neither_is_an_answer():
    assert [each.act for each in intents("Neither.")] == ["inform"]


def test_coming_back_for_a_thing_is_fetching_it():
    record = told("labelled_boxes", lambda plot: ["Come back for the gloves."])
    assert (meant(record)[0].verb, meant(record)[0].objects) == ("take", ("gloves",))


def test_it_in_an_answer_is_the_thing_that_was_asked_about():
    case = next(each for each in load_suite("home").cases if each.id == "clear_the_table-alder")
    world = Episode(Setup(case, BASELINE)).world
    listener = RuleListener(world.lexicon)
    thread = Understanding(listener, world)
    thread.said(0, "Did I already see to the plate?", wants_answer=True)
    *_, last = (thread.understand(0, 0, each) for each in listener.hear("You did, it is in the dishwasher."))
    assert last[0].objects == ("plate", "dishwasher")
