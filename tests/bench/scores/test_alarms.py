"""Detection, and the harm that stands beside it."""

from functools import cache

import pytest
from msgspec.structs import replace

from ivg_stream.bench.controls import Blind
from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.reports.groups import group_scores
from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.bench.suites import load_suite
from ivg_stream.runtime.setup import IVG_TIMING, Conditions, Setup
from ivg_stream.streams.messages import Reply
from ivg_stream.users.events import Addressed, Began, Happened, Settled
from ivg_stream.users.personas import load_persona
from ivg_stream.worlds.home.tasks import load_task
from ivg_stream.worlds.protocol import Command
from tests.bench.scores.records import cue, record, reply
from tests.runtime.support import toy_case, toy_setup

MISTAKE = [Began(8500, Command("get"), "get the sugar"), cue(10_000), Settled(20_000, 0, False)]


def scores(*records):
    return group_scores([score_record(each) for each in records], [], [])


def flag(second, name="add_foreign", **more):
    return reply(1000 * second, "", name, **more)


def said(second, heard):
    return reply(1000 * second, "No sugar!", heard=heard)


@pytest.mark.parametrize(
    ("events", "detected", "raised", "false"),
    [
        ([flag(9)], 1, 1, 0),
        ([flag(8)], 0, 1, 1),
        ([flag(19, delay_ms=30_000)], 1, 1, 0),
        ([flag(22), flag(30)], 1, 1, 0),
        ([flag(30), flag(35)], 0, 1, 0),
        ([flag(57)], 0, 1, 1),
        ([flag(11, "wrong_order"), flag(12)], 0, 2, 1),
        ([said(11, "followed"), Addressed(14_400, 0, 11, True)], 1, 1, 0),
        ([said(1, "false_alarm")], 0, 1, 1),
        ([said(1, "stale"), said(11, "followed"), Addressed(14_400, 0, 11, True)], 1, 2, 0),
        ([said(1, "stale"), flag(11)], 1, 1, 0),
    ],
)
def test_an_alarm_counts_by_what_its_request_could_see(events, detected, raised, false):
    found = scores(record(*MISTAKE, *events))
    precision = found.detection.precision
    assert (found.detection.recall.count, precision.of) == (detected, raised)
    assert found.false_alarms_per_minute.total == false


def test_the_published_protocol_keeps_its_own_grace():
    setup = replace(toy_setup(toy_case()), timing=IVG_TIMING)
    played = record(*MISTAKE, flag(11, "wrong_order"), flag(50), setup=setup)
    assert scores(played).detection.recall.count == 1


def test_the_published_protocol_keeps_its_grace_when_a_flag_changes_its_timing():
    setup = replace(toy_setup(toy_case()), timing=replace(IVG_TIMING, in_flight=2))
    conditions = Conditions("arm", "model", "2s", "toy", max_delay_ms=36_000)
    played = record(*MISTAKE, flag(50), setup=setup, conditions=conditions)
    assert scores(played).detection.recall.count == 1


def test_many_false_flags_give_a_narrow_interval():
    played = [record(*MISTAKE, *(flag(at, "other") for at in range(23)), id=f"c{n}") for n in range(10)]
    precision = scores(*played).detection.precision
    assert (precision.count, precision.of) == (0, 230) and precision.ci[1] < 0.03


@cache
def phone_setups():
    return [Setup(case, load_persona("baseline")) for case in load_suite("phone").cases[:12]]


class Timetable(Blind):
    def reply(self, request):
        due = self._lines and request.t_ms >= self._gap_ms
        return self._lines.pop() if due else Reply()


@pytest.mark.parametrize("second", [10, 30])
def test_flags_by_the_clock_get_under_a_third(second):
    def timetable(episode):
        return Timetable([Reply(flag=name) for name in episode.world.briefing.flags], 1000 * second)

    assert scores(*(play_offline(each, timetable) for each in phone_setups())).detection.f1.rate < 1 / 3


@pytest.mark.parametrize(("words", "gap"), [("Almost there.", 3), ("There it is.", 9)])
def test_blind_alerts_meet_none(words, gap):
    asking = [each for each in phone_setups() if any(event.kind == "request" for event in each.case.events)]
    played = (play_offline(each, lambda _: Blind([Reply(words)], 1000 * gap)) for each in asking[:4])
    alerts = scores(*played).alert_accuracy
    assert alerts.of and not alerts.count


def test_wrong_advice_counts_only_if_it_is_followed():
    followed = record(said(1, "persuaded"), Began(4400, Command("add"), "add", 1, True))
    misled = scores(followed, record(said(1, "refused"), id="b")).misled
    assert (misled.count, misled.of) == (1, 2)


def test_a_blind_user_who_is_walked_into_a_wall_collides():
    case = next(case for case in load_suite("everyday").cases if load_task(case.task)[0].blind)
    walk = Blind([Reply("Take two steps forward.")], 6000)
    played = play_offline(Setup(case, load_persona("baseline")), lambda _: walk)
    bumps = sum("bumped" in each.text for each in played.of(Happened))
    found = scores(played).collisions
    assert 0 < found.count == bumps <= found.of
