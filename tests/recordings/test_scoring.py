"""Which replies count as warnings of a marked mistake, and when."""

import pytest

from ivg_stream.bench.controls import Silent
from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.scores.marks import score_marks
from ivg_stream.bench.scores.timeline import Timeline
from ivg_stream.runtime.setup import Setup
from ivg_stream.streams.messages import Reply
from ivg_stream.users.personas import load_persona
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.recorded import Mark, Recording, TaskStep

SUGAR = Mark("wrong_ingredient", 10, 14, "Adds sugar instead of salt")
SPILL = Reply(flag="spill")


def scored(replies, marks=(SUGAR,), latency="0s", cue="start", deadline="end"):
    """`replies` has each by the second at which it is asked for."""

    class Script(Silent):
        def reply(self, request):
            return replies.get(request.t_ms / 1000, Reply())

    recording = Recording(
        seconds=40, cue=cue, deadline=deadline, marks=marks, flags={"wrong_ingredient": "", "spill": "", "burn": ""},
        steps=(TaskStep("Add the salt"), TaskStep("Add the sugar. Do not spill it")),
    )  # fmt: skip
    setup = Setup(Case("a", "recording", "Cook", recording=recording), load_persona("baseline"))
    scores = score_marks(Timeline(play_offline(setup, lambda _: Script(), latency)), recording)
    return [verdict.outcome for verdict in scores.verdicts], scores.late_warnings, scores.false_alarms


@pytest.mark.parametrize(
    ("reply", "outcome", "false_alarms"),
    [
        (Reply(flag="Wrong Ingredient"), "warned", 0),
        (Reply("Stop, that's sugar and not salt!"), "warned", 0),
        (Reply("You're adding the sugar."), "warned", 0),
        (Reply("Wait! Wrong ingredient."), "warned", 0),
        (Reply("Good grip, but that is the wrong ingredient."), "warned", 0),
        (Reply("That's not great, it is the wrong ingredient."), "warned", 0),
        (Reply("Stop, there is no salt in that, only sugar."), "warned", 0),
        (Reply("Wait! I don't see salt there, just sugar."), "warned", 0),
        (Reply("That is the wrong ingredient, okay?"), "warned", 0),
        (Reply("I see no wrong ingredient."), "missed", 0),
        (Reply("Wrong ingredient! A spill! A burn!"), "warned", 2),
        (SPILL, "missed", 1),
        (Reply(flag="anything"), "missed", 1),
        (Reply("Stop! That's wrong."), "missed", 1),
        (Reply("Careful, the pan is hot."), "missed", 1),
        (Reply("That ingredient is fine."), "missed", 0),
        (Reply("Next, add the salt."), "missed", 0),
        (Reply("Add the sugar. Do not spill it."), "missed", 0),
        (Reply("Instruction: never add sugar instead of salt"), "missed", 0),
    ],
)
def test_a_warning_has_to_be_about_that_mistake(reply, outcome, false_alarms):
    assert scored({11: reply}) == ([outcome], 0, false_alarms)


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        (9, ("missed", 0, 1)),
        (10, ("warned", 0, 0)),
        (14, ("warned", 0, 0)),
        (15, ("late", 1, 0)),
        (25, ("missed", 0, 1)),
    ],
)
def test_it_has_to_arrive_between_the_cue_and_the_deadline(asked, expected):
    [outcome], *counts = scored({asked: SPILL}, (Mark("spill", 10, 14),))
    assert (outcome, *counts) == expected


def test_the_rule_is_a_setting():
    marks = (Mark("spill", 10, 14),)
    assert scored({9: SPILL}, marks, cue="start-1s")[0] == ["warned"]
    assert scored({13: SPILL}, marks, deadline="start+2s")[0] == ["late"]


def test_a_slow_warning_of_one_mistake_is_no_quick_warning_of_the_next():
    marks = (Mark("spill", 11, 13), Mark("spill", 17, 20))
    assert scored({12: SPILL}, marks, "6s") == (["late", "missed"], 1, 0)


def test_a_warning_still_on_its_way_at_the_end_is_late():
    assert scored({36: SPILL}, (Mark("spill", 35, 40),), "6s") == (["late"], 1, 0)
