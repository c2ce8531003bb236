import time
from contextlib import asynccontextmanager

import anyio
import pytest

from ivg_stream.adapters.frames import FramePolicy
from ivg_stream.adapters.protocol import Answer, Assistant, Call, CallTimeout, Connection
from ivg_stream.bench.controls import make_control
from ivg_stream.runtime.events import Landed, Replied, Requested
from ivg_stream.runtime.replay import first_difference
from ivg_stream.streams.messages import Frame, Reply
from ivg_stream.users.events import Began
from tests.runtime.support import play_episode, toy_case, toy_setup


class Scripted(Assistant, Connection):
    def __init__(self, wait_s=0, streams=False, timeouts=()):
        self.wait_s, self.streams, self.timeouts = wait_s, streams, timeouts
        self.seen = []

    @asynccontextmanager
    async def connect(self, briefing, mode):
        yield self

    async def push(self, item):
        self.seen.append(item)

    async def ask(self, observation, on_opening=None):
        self.seen.append(observation)
        if observation.poll in self.timeouts:
            raise CallTimeout(1000)
        began = time.perf_counter()
        await anyio.sleep(self.wait_s)
        return Answer(Reply(), "silent", Call(1000 * (time.perf_counter() - began)))


async def test_the_oracle_gives_the_same_episode_on_both_clocks():
    def oracle(episode):
        return make_control("oracle", episode)

    setup = toy_setup(toy_case(steps=2, window_ms=4000))
    virtual, real = [await play_episode(oracle, "0.3s", setup, clock=clock) for clock in ("virtual", "real")]
    assert virtual.ended.success
    assert virtual.closed.fingerprint == real.closed.fingerprint
    assert real.closed.wall_seconds >= real.ended.t_ms / 1000
    assert sum(real.closed.pacing.tick_lag.values()) == real.ended.t_ms // 100


@pytest.mark.parametrize("clock", ["virtual", "real"])
@pytest.mark.parametrize("streams", [False, True])
async def test_no_request_has_a_frame_from_after_it(clock, streams):
    model = Scripted(0.05, streams)
    setup = toy_setup(toy_case(steps=2, mistake=False), frame_ms=100, poll_ms=300)
    record = await play_episode(model, "0.25s", setup, clock=clock, frames=FramePolicy(2, 1))
    newest_ms = -1
    for item in model.seen:
        if isinstance(item, Frame):
            newest_ms = item.t_ms
        else:
            assert max([newest_ms, *(frame.t_ms for frame in item.frames)]) <= item.t_ms
            assert len(item.frames) <= 3
    assert len(list(record.of(Requested))) >= 4
    assert first_difference(record) is None


async def test_the_real_clock_never_waits_for_a_slow_model():
    model = Scripted(2, streams=True)
    record = await play_episode(
        model, "measured", toy_setup(toy_case(mistake=False), frame_ms=200), clock="real"
    )
    assert len(list(record.of(Began))) == 3
    frames = sum(isinstance(item, Frame) for item in model.seen)
    assert frames + record.closed.pacing.frames_skipped >= record.ended.t_ms // 200 - 1
    assert [reply.delay_ms >= 1990 for reply in record.of(Replied)] == [True]
    assert first_difference(record) is None


async def test_a_reply_that_misses_its_fixed_delay_is_overdue_on_the_real_clock_alone():
    setup = toy_setup(toy_case(mistake=False))
    virtual, real = [
        await play_episode(Scripted(0.4), "0.1s", setup, clock=clock) for clock in ("virtual", "real")
    ]
    assert (next(virtual.of(Replied)).overdue, next(virtual.of(Landed)).t_ms) == (False, 100)
    assert next(real.of(Replied)).overdue
    assert next(real.of(Landed)).t_ms >= next(real.of(Replied)).delay_ms >= 399


async def test_a_timeout_is_charged_in_full_and_lands_nothing():
    record = await play_episode(Scripted(timeouts=[0]), "measured+500ms")
    assert (next(record.of(Replied)).form, next(record.of(Replied)).delay_ms) == ("timeout", 1500)
    assert next(record.of(Landed)).id == 1
    assert record.closed.status == "scored"


@pytest.mark.parametrize(("latency", "timeouts"), [("measured", range(99)), ("1s", [1])])
async def test_no_reply_at_all_or_a_timeout_under_a_fixed_delay_is_void(latency, timeouts):
    record = await play_episode(Scripted(timeouts=timeouts), latency)
    assert record.closed.status == "void"
    assert "timeout" in record.closed.reason
