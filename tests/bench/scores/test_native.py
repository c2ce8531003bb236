"""Native records have no requests and no charged delays. The figures are worked out in the comments."""

import pytest
from msgspec.structs import astuple, replace

from ivg_stream.adapters.protocol import Call
from ivg_stream.bench.config import Arm
from ivg_stream.bench.reports.summary import load_report
from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.bench.store import RunFolder
from ivg_stream.runtime.events import Landed, Replied
from ivg_stream.runtime.record import encode_events
from ivg_stream.streams.messages import Reply
from ivg_stream.users.events import Addressed, Heard, Ripened, Said, Settled
from ivg_stream.worlds.language import Intent
from tests.bench.lab.models import command, play
from tests.bench.scores.records import cue, record
from tests.bench.scores.test_metrics import QUESTION, REQUEST
from tests.runtime.support import WARNING, toy_setup


def say(t_ms, text="", flag=None, frame=None, heard=None):
    """Its id is the second at which it arrives. Frame n is taken at n half seconds."""
    number, said = t_ms // 1000, Reply(text, flag)
    events = [Replied(t_ms, number, None, "spoken" if text else "silent", said, Call(frame=frame))]
    events.append(Landed(t_ms, number, said))
    if heard:
        events.append(Heard(t_ms + 1400, number, text, t_ms + 1000, (Intent("warn"),), (heard,)))
    return events


def score(*events, **more):
    return score_record(record(*events, setup=toy_setup(mode="native"), **more))


@pytest.mark.parametrize(("frame", "noticing_ms", "inference_ms"), [(7, 2000, 2500), (None, 0, 4500)])
def test_a_late_warning_waits_for_no_poll(frame, noticing_ms, inference_ms):
    warning = say(6000, WARNING, "add_foreign", frame, "followed")
    (found,) = score(cue(1200), warning, Settled(7000, 0, False), Addressed(7400, 0, 6, True)).verdicts
    # Cue 1.2, first frame 1.5, the warning's frame 3.5 if it names one, landed 6, spoken 7, heard 7.4.
    assert astuple(found.spent) == (300, 0, noticing_ms, inference_ms, 1000, 400, 0, 0, 0, 0)
    assert (found.outcome, found.missed_by_ms, found.flagged) == ("late", 400, True)
    assert found.timing == pytest.approx(0.9 - 0.4 * 4800 / 5800)


def test_a_warning_that_the_end_cuts_short_is_projected():
    (found,) = score(cue(1200), say(4500, WARNING, frame=8), Settled(5000, 0, False), end_ms=5000).verdicts
    # Four words take 1.333 s and reacting 0.4 s, so it would be heard on the tick at 6.3 s.
    assert (found.outcome, found.projected, found.missed_by_ms) == ("late", True, 1300)


def test_silence_has_looked_if_the_window_held_a_frame():
    (long,) = score(cue(1200), Settled(1600, 0, False)).verdicts
    (short,) = score(cue(1200), Settled(1400, 0, False)).verdicts
    assert [(each.outcome, each.looked) for each in (long, short)] == [("missed", True), ("missed", False)]


@pytest.mark.parametrize(("frame", "outcome"), [(2, "missed"), (3, "wrong_advice"), (None, "wrong_advice")])
def test_other_advice_is_wrong_unless_it_came_from_a_frame_before_the_cue(frame, outcome):
    other = say(2000, "The pot is burning.", frame=frame, heard="false_alarm")
    assert score(cue(1200), other, Settled(7000, 0, False)).verdicts[0].outcome == outcome


@pytest.mark.parametrize(
    ("answer", "mark"),
    [
        # The question comes after the frame at 5 s, and a quick answer has seen no newer one.
        (say(5400, "Skillet, lid.", frame=10), "correct"),
        (say(4000, "Skillet, lid.", frame=7), "evasive"),
        (say(20_000, "Skillet."), "partly_correct"),
        (say(21_000, "Skillet, lid."), "evasive"),
        (say(30_000, "Skillet, lid.", frame=40), "correct"),
        ([], "evasive"),
    ],
)
def test_a_question_is_answered_by_what_arrives_after_it_from_the_next_15_seconds(answer, mark):
    assert score(Said(5100, QUESTION.text, 0, QUESTION), answer).questions == (mark,)


@pytest.mark.parametrize(
    ("alert", "outcome"),
    [
        (say(30_000, "It's done.", frame=40), "met"),
        (say(30_100, "It's done.", frame=40), "late"),
        (say(21_000, "It's done.", frame=39), "early"),
        (say(21_000, "It's done."), "met"),
        ([], "missed"),
    ],
)
def test_standing_requests(alert, outcome):
    assert score(Said(1000, REQUEST.text, 0, REQUEST), Ripened(20_000, 0), alert).alerts == (outcome,)


def test_a_report_counts_its_replies_and_has_no_delays(tmp_path):
    folder = RunFolder(play(tmp_path, Arm("silent"), limit=1))
    manifest = folder.read_manifest()
    arm = replace(manifest.arms[0], model="ws://127.0.0.1:1", latency="measured", clock="real", mode="native")
    folder.write_manifest(replace(manifest, arms=(arm,)))
    ((key, case),) = zip(manifest.plan.episodes, manifest.plan.cases().values(), strict=True)
    native = record(
        cue(1200), say(2000), say(6000, WARNING, heard="followed"), Settled(7000, 0, False),
        Addressed(7400, 0, 6, True), setup=manifest.setup(arm, key, case),
        conditions=manifest.conditions(arm, key, case),
    )  # fmt: skip
    (path,) = folder.path.glob("episodes/*/*")
    path.write_bytes(encode_events([native.started, *native.events, native.closed]))
    (found,) = load_report(folder.path).arms
    assert (found.replies.spoken, found.replies.silent, found.verdicts["late"]) == (1, 1, 1)
    assert (found.delay_ms, found.spoken_delay_ms) == (None, None)
    assert ">native</td>" in command("report", folder.path, "--format", "html")
