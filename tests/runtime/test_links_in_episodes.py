import pytest

from ivg_stream.adapters.protocol import Answer, Call
from ivg_stream.bench.controls import make_control
from ivg_stream.bench.submissions.charges import wrong_charge
from ivg_stream.latency.specs import parse_latency
from ivg_stream.runtime.events import Landed, Replied, Requested
from ivg_stream.runtime.replay import first_difference
from ivg_stream.runtime.sender import wire_size
from ivg_stream.streams.messages import Frame, Reply
from tests.runtime.support import play_episode, toy_case, toy_setup
from tests.runtime.test_clocks import Scripted


class Counting(Scripted):
    """Counts the bytes of each frame that is new to it, as an adapter does."""

    def __init__(self, streams):
        super().__init__(streams=streams)
        self.frames, self.counted = {}, 0

    async def push(self, item):
        self.frames[item.id] = wire_size(item) if isinstance(item, Frame) else 0

    async def ask(self, observation, on_opening=None):
        self.frames |= {frame.id: wire_size(frame) for frame in observation.frames}
        sent, self.counted = sum(self.frames.values()) - self.counted, sum(self.frames.values())
        return Answer(Reply(), "silent", Call(sent_bytes=sent))


def player(kind):
    return (
        (lambda episode: make_control("silent", episode)) if kind == "control" else Counting(kind == "stream")
    )


def long_episode(**timing):
    return toy_setup(toy_case(steps=80, mistake=False), **{"frame_ms": 200, "in_flight": 6, **timing})


def kbps(record):
    landed = {event.id for event in record.of(Landed)}
    return (
        8 * sum(each.call.sent_bytes for each in record.of(Replied) if each.id in landed) / record.ended.t_ms
    )


KINDS = ["control", "stream", "request"]


@pytest.mark.parametrize("kind", KINDS)
async def test_six_requests_in_flight_get_no_more_through_than_the_links_rate(kind):
    record = await play_episode(player(kind), "uplink:16kbps", long_episode())
    assert 13 < kbps(record) <= 16
    assert max(each.queue_ms for each in record.of(Replied)) > 5000
    assert first_difference(record) is None
    assert wrong_charge(record, parse_latency("uplink:16kbps")) is None
    assert "is charged" in wrong_charge(record, parse_latency("uplink:15kbps"))


async def test_each_delay_is_that_of_a_queue_worked_out_by_hand():
    record = await play_episode(player("request"), "uplink:16kbps+100ms", long_episode())
    free_ms = 0
    for request, reply in zip(record.of(Requested), record.of(Replied), strict=True):
        wait_ms = max(0, free_ms - request.t_ms)
        free_ms = request.t_ms + wait_ms + reply.call.sent_bytes / 2
        assert (reply.queue_ms, reply.delay_ms) == pytest.approx((wait_ms, free_ms - request.t_ms + 100))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("policy", ["queue", "drop"])
async def test_a_fast_link_stays_fast(kind, policy):
    record = await play_episode(player(kind), f"uplink:10Mbps,{policy}+downlink:10Mbps", long_episode())
    assert max((each.queue_ms, each.delay_ms) for each in record.of(Replied)) < (0.1, 5)
    assert max(each.delay_ms for each in record.of(Replied)) < 5
    assert record.closed.pacing.frames_dropped == 0


@pytest.mark.parametrize("kind", KINDS)
async def test_a_sender_that_drops_keeps_up_and_the_model_never_sees_what_it_dropped(kind):
    record = await play_episode(model := player(kind), "uplink:16kbps,drop", long_episode())
    assert max(each.delay_ms for each in record.of(Replied)) < 1500
    assert record.closed.pacing.frames_dropped > 80 and 13 < kbps(record) <= 16
    if kind != "control":
        assert {request.frame for request in record.of(Requested)} <= model.frames.keys()
        assert len(model.frames) + record.closed.pacing.frames_dropped <= record.ended.t_ms // 200 + 1


@pytest.mark.parametrize(("kind", "policy"), [("stream", "queue"), ("stream", "drop"), ("request", "queue")])
async def test_both_clocks_charge_a_link_alike(kind, policy):
    setup = toy_setup(toy_case(steps=4, mistake=False), frame_ms=300, poll_ms=600, in_flight=6)
    virtual, real = [
        await play_episode(player(kind), f"uplink:12kbps,{policy}", setup, clock=clock)
        for clock in ("virtual", "real")
    ]
    if real.closed.pacing.frames_skipped or real.closed.pacing.degraded:
        pytest.skip("this machine was too busy to keep real time")
    assert [each.delay_ms for each in real.of(Replied)] == [each.delay_ms for each in virtual.of(Replied)]
    assert max(each.queue_ms for each in real.of(Replied)) > 0
