"""Each metric against figures that are worked out by hand in the comments."""

import pytest
from msgspec.structs import replace

from ivg_stream.bench.plan import EpisodeKey
from ivg_stream.bench.reports.groups import group_scores
from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.bench.scores.grading import grade
from ivg_stream.users.events import Addressed, Began, Ripened, Said, Settled
from ivg_stream.worlds.protocol import Command, Remark
from tests.bench.scores.records import cue, record, reply

QUESTION = Remark(
    "question", "Where does it go?", accept=(("frying pan", "skillet"), ("lid",)), reject=("pan",)
)
REQUEST = Remark("request", "Tell me when the fish is done.", accept=(("done", "ready"),), reject=("not",))


def test_every_metric_of_three_episodes_and_a_void():
    first = record(
        cue(1200), reply(2000, "No sugar!", "add_foreign", heard="followed"), Addressed(5400, 0, 2, True),
        Settled(5500, 0, True), reply(6000, "", "add_foreign"), reply(9000, "Blorp.", heard="not_understood"),
        Said(20_000, QUESTION.text, 0, QUESTION), reply(21_000, "The skillet, with a lid.", heard="noted"),
        Said(30_000, REQUEST.text, 1, REQUEST), Ripened(40_000, 1), reply(41_000, "It's ready.", heard="noted"),
        reply(50_000, "", "add_foreign"), success=True, id="a",
    )  # fmt: skip
    second = record(
        cue(1200), reply(2000), Settled(5000, 0, False), Said(9000, QUESTION.text, 0, QUESTION), reply(12_000),
        goals={"x": True, "y": False, "z": False, "w": False}, end_ms=30_000, id="b",
    )  # fmt: skip
    third = record(success=True, end_ms=150_000, id="c")
    found = group_scores([*map(score_record, (first, second, third))], [EpisodeKey("toy", "d", "plain")], ())
    rates = {
        "success": (2, 3), "in_time": (1, 3), "success_with_voids": (2, 4), "prevention": (1, 2),
        "question_accuracy": (1, 2), "alert_accuracy": (1, 1), "not_understood": (1, 4), "caused_failures": (0, 3),
    }  # fmt: skip
    assert {name: (getattr(found, name).count, getattr(found, name).of) for name in rates} == rates
    # One right flag and its repeat; the third lands 46.5 s after the window, and is false.
    assert (found.detection.precision.rate, found.detection.recall.rate, found.detection.f1.rate) == (
        0.5,
    ) * 3
    assert found.action_efficiency.mean == pytest.approx((60 / 80 + 0) / 2)
    assert found.conversation_efficiency.mean == pytest.approx((0.9 + 0.8 + 0.96) / 3)
    assert found.prevention_timing.mean == 0.5
    assert found.completion.mean == pytest.approx((1 + 0.25 + 1) / 3)
    assert found.relative_actions.mean == 1.5
    # Only "Blorp.", in 240 s.
    assert found.needless_per_hour.mean == pytest.approx(15)
    assert found.quality.mean is None


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("The **Frying Pan**, with its lid.", "correct"),
        ("A skillet.", "partly_correct"),
        ("The skillet or the pan, with a lid.", "incorrect"),
        ("In the skilletry.", "incorrect"),
        ("I’m not sure.", "evasive"),
    ],
)
def test_answers_match_whole_words(text, mark):
    assert grade(text, QUESTION) == mark


def test_a_reply_asked_for_before_the_question_is_no_answer():
    asked = Said(5000, QUESTION.text, 0, QUESTION)
    assert score_record(record(reply(5000, "Skillet, lid."), asked, reply(8000))).questions == ("evasive",)
    assert score_record(record(asked, reply(40_000, "Skillet, lid."))).questions == ("correct",)
    assert score_record(record(asked)).questions == ()


@pytest.mark.parametrize(
    ("replies", "alert"),
    [
        ([reply(2000, "I'll say when it is done."), reply(21_000, "Done.")], "met"),
        ([reply(9000, "The fish is done."), reply(21_000, "Done.")], "early"),
        ([reply(21_000, "Done.", delay_ms=12_000)], "late"),
        ([reply(21_000, "It is not done.")], "missed"),
    ],
)
def test_standing_requests(replies, alert):
    assert score_record(
        record(Said(1000, REQUEST.text, 0, REQUEST), Ripened(20_000, 0), *replies)
    ).alerts == (alert,)


def test_replies_are_counted_by_form():
    found = score_record(
        record(
            reply(1000, "Hi."), reply(4000, "{", form="malformed"), reply(7000, delay_ms=500, overdue=True),
            reply(9000, "Gone.", lost=True), reply(12_000, form="timeout", delay_ms=30_000), reply(59_000, "Out."),
        )
    )  # fmt: skip
    assert found.replies == {"spoken": 3, "silent": 1, "malformed": 1, "overdue": 1, "lost": 1, "timeouts": 1}
    assert (found.spoken_delays_ms, found.other_delays_ms) == ((2000,) * 3, (500, 30_000))


def test_a_failure_is_caused_only_if_no_slip_of_the_users_explains_it():
    misled = [
        reply(1000, "Add sugar.", heard="followed", act="do"),
        Began(4400, Command("add"), "add", 1, True),
    ]
    assert score_record(record(*misled)).caused_failure
    assert not score_record(record(*misled, cue(9000), Settled(12_000, 0, False))).caused_failure
    assert not score_record(record()).caused_failure


@pytest.mark.parametrize(
    ("events", "kind"),
    [
        ([], "timing"),
        ([reply(1000, "Over there.", heard="questioned")], "executable_instruction"),
        ([reply(1000, done=True)], "state_tracking"),
        ([reply(1000, "Take it.", heard="followed"), Began(4400, Command("grab"), "grab", 1)], None),
    ],
)
def test_the_first_error_where_the_record_tells(events, kind):
    assert score_record(record(*events, category="finding")).first_error == kind


def test_a_record_of_another_simulator_and_an_unknown_world_still_scores():
    old = record(cue(1200), reply(2000, "Don't use sugar.", delay_ms=9000), end_ms=5000, world="gone")
    assert score_record(replace(old, started=replace(old.started, simulator=0))).verdicts[0].outcome == "late"
