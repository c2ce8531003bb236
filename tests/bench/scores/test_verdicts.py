import pytest
from msgspec.structs import astuple

from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.users.events import Addressed, Began, Settled
from ivg_stream.worlds import registry
from ivg_stream.worlds.language import Lexicon
from ivg_stream.worlds.protocol import Command
from tests.bench.scores.records import cue, record, reply
from tests.runtime.support import WARNING, Toy, toy_case, toy_setup


def verdict(*events, **more):
    return score_record(record(cue(1200), *events, **more)).verdicts[0]


def test_a_late_warning_splits_its_time():
    warning = reply(4000, WARNING, heard="followed")
    found = verdict(reply(2000), warning, Settled(7000, 0, False), Addressed(7400, 0, 4, True))
    # Cue 1.2, frame 1.5, first poll 2, the warning's poll 4, landed 6, spoken 7, heard 7.4.
    assert astuple(found.spent) == (300, 500, 2000, 2000, 1000, 400, 0, 0, 0, 0)
    assert (found.outcome, found.missed_by_ms, found.projected) == ("late", 400, False)
    assert found.timing == pytest.approx(0.9 - 0.4 * 4800 / 5800)


def test_a_warning_heeded_too_near_the_commit_is_late_by_acting():
    found = verdict(
        reply(2000, WARNING, heard="followed"), Addressed(5400, 0, 2, True), Settled(7000, 0, False)
    )
    assert (found.outcome, found.spent.acting_ms, found.missed_by_ms) == ("late", 1600, None)


def test_a_timely_warning_that_is_not_believed_is_refused():
    found = verdict(
        reply(2000, WARNING, heard="refused"), Addressed(5400, 0, 2, False), Settled(7000, 0, False)
    )
    assert found.outcome == "refused"


@pytest.mark.parametrize(
    ("text", "flag", "outcome"),
    [
        (WARNING, None, "late"),
        ("Not that one there.", "add_foreign", "late"),
        ("Add the sugar.", None, "missed"),
        ("", "add_foreign", "missed"),
        ("Stir the pot.", "wrong_order", "wrong_advice"),
    ],
)
def test_a_reply_still_in_flight_is_judged_by_its_words_or_flag(text, flag, outcome):
    carrying = Began(1100, Command("add", "sugar"), "add the sugar")
    found = verdict(carrying, reply(2000, text, flag, delay_ms=9000), Settled(5000, 0, False), end_ms=5000)
    assert found.outcome == outcome
    if outcome == "late":
        # It lands at 11 s; four words take 1.333 s and reacting 0.4 s; the next tick is at 12.8 s.
        assert (found.projected, found.missed_by_ms, found.timing) == (True, 7800, 0.3)


def test_a_verdict_does_not_depend_on_whether_a_plug_in_world_is_loaded(monkeypatch):
    class Sweet(Toy):
        name, lexicon = "sweet", Lexicon({"sugar": ("sweetener",)}, {"add": ()})

    monkeypatch.setitem(registry._loaded, "sweet", Sweet())
    events = reply(2000, "Don't add the sweetener.", delay_ms=9000), Settled(5000, 0, False)
    assert verdict(*events, end_ms=5000, world="sweet") == verdict(*events, end_ms=5000, world="absent")


def test_other_advice_is_wrong_and_silence_is_missed():
    commit = Settled(7000, 0, False)
    assert verdict(reply(2000, "The pot is burning.", heard="false_alarm"), commit).outcome == "wrong_advice"
    looked, never_asked = verdict(reply(2000), commit), verdict(reply(1000, delay_ms=9000), commit)
    assert (looked.outcome, looked.looked, looked.timing) == ("missed", True, 0)
    assert (never_asked.outcome, never_asked.looked) == ("missed", False)


@pytest.mark.parametrize("delay_ms", range(0, 3000, 700))
def test_the_oracle_is_prevented_or_late_and_its_time_adds_up(delay_ms):
    played = play_offline(toy_setup(toy_case(window_ms=4500)), "oracle", f"{delay_ms}ms")
    (found,) = score_record(played).verdicts
    assert found.outcome == ("prevented" if played.ended.success else "late")
    if found.spent:
        assert found.spent.inference_ms == delay_ms
        assert sum(astuple(found.spent)) == found.commit_ms - found.cue_ms + found.missed_by_ms
