import copy
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ivg_stream.bench.offline import play_offline
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.events import Landed, Opened, Replied, Requested, SpeechBegan, SpeechEnded
from ivg_stream.runtime.replay import first_difference
from ivg_stream.streams.messages import Reply
from ivg_stream.users.events import Began, Heard
from tests.runtime.support import WARNING, toy_case, toy_setup


def drive(setup, answer):
    """`answer` takes a request and gives arrivals."""
    episode, requests = Episode(setup), []
    while not episode.ended:
        if request := episode.open_tick().request:
            requests.append(request)
            for arrival in answer(request):
                episode.deliver(arrival)
        episode.close_tick()
    return episode.take_events(), requests


def saying(lines, delay_ms=0):
    return lambda request: [Replied(0, request.poll, delay_ms, "spoken", Reply(lines.get(request.poll, "")))]


def of(events, kind):
    return [event for event in events if isinstance(event, kind)]


LONG = toy_case(steps=30, mistake=False)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    delays=st.lists(st.floats(0, 4000), min_size=1, max_size=8),
    tick_ms=st.sampled_from([50, 100, 300, 1200]),
    poll_ms=st.sampled_from([0, 700, 1000]),
    in_flight=st.integers(1, 3),
)
def test_a_reply_lands_on_the_first_tick_at_or_after_it_is_due(delays, tick_ms, poll_ms, in_flight):
    def answer(request):
        delay_ms = delays[request.poll % len(delays)]
        return [Replied(0, request.poll, delay_ms, "spoken", Reply(f"Good, number {request.poll}."))]

    events, requests = drive(toy_setup(LONG, tick_ms=tick_ms, poll_ms=poll_ms, in_flight=in_flight), answer)
    due = {each.request: each.t_ms + delays[each.request % len(delays)] for each in of(events, Requested)}
    landed = {each.id: each.t_ms for each in of(events, Landed)}
    assert landed
    for id, t_ms in landed.items():
        assert t_ms % tick_ms == 0
        assert t_ms - tick_ms <= due[id] <= t_ms or math.isclose(due[id], t_ms)
    assert all(heard.t_ms >= heard.spoken_ms > due[heard.reply] - 1e-6 for heard in of(events, Heard))
    for before, request in zip(requests, requests[1:], strict=False):  # noqa: RUF007
        assert request.t_ms - before.t_ms >= poll_ms
        assert sum(id < request.poll and landed.get(id, math.inf) > request.t_ms for id in due) < in_flight
        assert all(line.t_ms <= request.t_ms for line in request.conversation)


@pytest.mark.parametrize(
    ("latency", "success"), [("0s", True), ("0.5s", True), ("1.5s", False), ("10s", False)]
)
def test_the_same_advice_saves_the_dish_only_when_it_is_fast(latency, success):
    record = play_offline(toy_setup(toy_case(window_ms=4000)), "oracle", latency)
    assert record.ended.success is success
    assert first_difference(record) is None


def test_a_clause_takes_effect_once_spoken_and_reacted_to_while_the_user_works_on():
    events, _ = drive(toy_setup(LONG), saying({0: "That looks very good. Well done."}))
    assert [(heard.spoken_ms, heard.t_ms) for heard in of(events, Heard)] == [(1333, 1800), (2000, 2400)]
    assert len([began for began in of(events, Began) if began.t_ms < 1333]) == 2


def test_newer_speech_cuts_in_at_the_next_clause_boundary():
    events, _ = drive(toy_setup(LONG), saying({0: "That is looking very good. Well done.", 1: "Lovely."}))
    assert [(heard.text, heard.spoken_ms) for heard in of(events, Heard)] == [
        ("That is looking very good.", 1667),
        ("Lovely.", 2000),
    ]
    assert of(events, SpeechEnded)[0] == SpeechEnded(1700, 0, "cut_off", "Well done.")


@pytest.mark.parametrize("second", ["", "that is looking very good, well done"])
def test_silence_and_the_same_words_replace_nothing(second):
    events, _ = drive(toy_setup(LONG), saying({0: "That is looking very good. Well done.", 1: second}))
    assert len(of(events, SpeechBegan)) == 1
    assert len(of(events, Heard)) == 2


def test_an_opening_is_spoken_while_the_rest_streams_and_is_not_said_twice():
    def answer(request):
        if request.poll:
            return saying({})(request)
        return [
            Opened(0, 0, 200, "Good."),
            Replied(0, 0, 200, "spoken", Reply("Good. Well done."), tail_ms=1800),
        ]

    events, requests = drive(toy_setup(LONG), answer)
    assert [(heard.text, heard.spoken_ms) for heard in of(events, Heard)] == [
        ("Good.", 533),
        ("Well done.", 2667),
    ]
    assert requests[1].t_ms == 2000


def test_a_flag_moves_nothing():
    events, _ = drive(
        toy_setup(), lambda request: [Replied(0, request.poll, 0, "silent", Reply(flag="add_foreign"))]
    )
    assert not events[-1].success


def test_a_lost_reply_frees_its_slot_and_lands_nothing():
    events, requests = drive(
        toy_setup(), lambda each: [Replied(0, each.poll, 0, "spoken", Reply(WARNING), lost=True)]
    )
    assert len(requests) > 2
    assert not of(events, Landed)


def test_a_copy_goes_on_without_touching_the_original():
    episode = Episode(toy_setup())
    twin = copy.deepcopy(episode)
    while not twin.ended:
        twin.close_tick()
    assert (episode.t_ms, episode.world.stirred, episode.take_events()) == (0, 0, [])
