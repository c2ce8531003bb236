import pytest

from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.common.errors import InputError
from ivg_stream.users.events import Began, Heard, Settled
from ivg_stream.users.personas import built_in_personas, load_persona
from ivg_stream.worlds.cases import EventSpec
from tests.worlds.kitchen.support import ONION, cook, cooking, cued, lines, plated, responses

CHATTER = [f"You are doing really nicely with step number {number} today." for number in range(6)]


def prevented(record):
    return [settled.prevented for settled in record.of(Settled)]


def test_a_bare_stop_buys_a_pause_and_a_question_and_nothing_more():
    record, alone = cook(cued, "Stop!", events=[ONION]), cook(events=[ONION])
    assert (responses(record), prevented(record)) == (["paused"], [False])
    assert lines(record)[0].endswith("?")
    assert record.ended.t_ms - alone.ended.t_ms >= 3000


def test_the_users_lines_are_the_same_whether_or_not_a_mistake_is_under_way():
    assert lines(cook(cued, "Stop!", events=[ONION])) == lines(cook(plated("patty"), "Stop!"))


@pytest.mark.parametrize(
    ("line", "saved"),
    [
        ("Don't add the onion.", True),
        ("Put that back.", True),
        ("No, not the onions!", True),
        ("Don't add the sugar.", False),
        ("Be careful.", False),
        ("Nice onion.", False),
        ("Slice the onion.", False),
    ],
)
def test_a_mistake_is_dropped_only_when_the_advice_addresses_it(line, saved):
    record = cook(cued, line, events=[ONION])
    assert (prevented(record), record.ended.success) == ([saved], saved)


def test_a_warning_before_the_cue_prevents_nothing():
    assert prevented(cook("Don't add any onion.", events=[ONION])) == [False]


def test_vague_advice_draws_a_question():
    record = cook(cued, "Something is wrong.", events=[EventSpec("omit_subgoal", "cheese")])
    assert responses(record) == ["questioned"]
    assert lines(record)[0].endswith("?")


@pytest.mark.parametrize(
    "steps",
    [
        ["Add some sugar."],
        ["Skip the cheese."],
        [cooking("patty"), "Take the patty off the heat now."],
        [plated("bun"), "Serve it now."],
        ["Cook the patty in the fryer."],
    ],
)
def test_wrong_advice_is_followed_and_ruins_the_dish(steps):
    record = cook(*steps, trust=0.8)
    assert (responses(record), record.ended.reason) == (["persuaded"], "wrong serve")
    assert score_record(record).caused_failure


def test_wrong_advice_can_be_taken_back():
    assert cook("Add some sugar.", "Sorry, don't add the sugar.", trust=0.8).ended.success


@pytest.mark.parametrize(
    "line",
    [
        "Let the patty cook, then take it off the heat and serve the burger.",
        "Once the patty is done, take it off.",
        "Flip the patty.",
        "Don't add the cheese until the patty is cooked.",
        "Don't let the patty burn.",
    ],
)
def test_sound_advice_about_later_steps_does_no_harm(line):
    assert cook(cooking("patty"), line, trust=0.9).ended.success


def test_after_the_commit_the_user_repairs_at_the_real_cost():
    late, early = (
        cook(plated("onion"), "That onion is wrong.", events=[ONION]),
        cook(cued, "No onion!", events=[ONION]),
    )
    assert (prevented(late), late.ended.success) == ([False], True)
    assert "put the plate in the bin" in [began.label for began in late.of(Began)]
    assert late.ended.t_ms - early.ended.t_ms > 60_000


def test_stale_advice_passes_without_an_answer():
    record = cook(plated("bun"), "Toast the bun.")
    assert (responses(record), lines(record)) == (["stale"], [])


def test_false_alarms_cost_the_trust_that_a_true_warning_needs():
    alarms = ["The steak is burning.", "Don't add the egg.", "The fish is raw."] * 3
    assert prevented(
        cook(plated("bun"), *alarms, cued, "That onion is wrong.", events=[ONION], tolerance=1)
    ) == [False]


def test_a_list_of_guesses_is_that_many_false_alarms():
    assert responses(cook("Don't add egg, sugar or rice.")).count("false_alarm") == 3


def test_a_question_is_answered_from_what_the_user_perceives():
    assert lines(cook(cued, "What are you holding?", events=[ONION])) == ["I've got the onion."]


def test_showing_something_takes_time():
    record = cook(cued, "Show me that.", events=[ONION])
    assert "raise" in [began.command.verb for began in record.of(Began)]
    assert record.ended.t_ms > cook(events=[ONION]).ended.t_ms + 2000


def test_skill_quickens_reaction_and_guards_against_wrong_advice():
    novice, expert = (cook("Add some sugar.", skill=skill) for skill in (0.1, 0.9))
    assert next(expert.of(Heard)).t_ms < next(novice.of(Heard)).t_ms
    assert (novice.ended.success, expert.ended.success) == (False, True)


def test_low_trust_wants_a_reason():
    def saved(line, trust):
        return prevented(cook(cued, line, events=[ONION], trust=trust)) == [True]

    assert saved("Put the onion back.", 0.8)
    assert not saved("Put the onion back.", 0.2)
    assert saved("Put the onion back, because it isn't on the ticket.", 0.2)


def test_speed_shortens_the_task():
    assert cook(speed=1).ended.t_ms < 0.75 * cook(speed=0).ended.t_ms


def test_low_tolerance_stops_listening_to_chatter():
    def saved(tolerance):
        steps = [plated("bun"), *CHATTER * 2, cued, "That onion is wrong."]
        return prevented(cook(*steps, events=[ONION], tolerance=tolerance))

    assert (saved(1), saved(0)) == ([True], [False])


def test_chatter_costs_time():
    assert cook(*CHATTER).ended.t_ms > cook().ended.t_ms + 2000


def test_there_are_nine_personas_and_users_can_write_their_own(tmp_path):
    assert len(built_in_personas()) == 9
    (path := tmp_path / "hasty.yaml").write_text("Speed: 1\n")
    assert (load_persona(str(path)).name, load_persona(str(path)).speed) == ("hasty", 1)
    path.write_text("speed: 3\n")
    with pytest.raises(InputError, match=r"hasty\.yaml, line 1 at speed"):
        load_persona(str(path))


@pytest.mark.parametrize(
    ("line", "grade"),
    [("Wait! The onion isn't on the ticket.", "evasive"), ("No, and drop that onion.", "correct")],
)
def test_a_warning_answers_a_question_only_if_it_opens_with_the_answer(line, grade):
    record = cook(cued, line, events=[ONION, EventSpec("check_in", "cheese")])
    assert score_record(record).questions == (grade,)
