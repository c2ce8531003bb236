import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.latency.links import Link, Rates
from ivg_stream.latency.rate_traces import parse_rates
from ivg_stream.latency.specs import parse_latency
from ivg_stream.latency.stages import Load, Route

SPANS = [(2000, 16_000), (3000, 0), (3000, 8000)]


def charges(spec, *loads):
    route = Route(parse_latency(spec), Dice(0))
    return [(each.delay_ms, each.queue_ms, each.sending_ms) for each in map(route.charge, loads)]


def test_requests_wait_their_turn_as_worked_out_by_hand():
    # 5,000 bytes take 2.5 s at 16 kbps, and one is sent each second. The last finds the link idle again.
    loads = [Load(at, sent_bytes=5000, asked_ms=t_ms) for at, t_ms in enumerate((0, 1000, 2000, 9000))]
    assert charges("80ms+uplink:16kbps+300ms", *loads) == [
        (2880, 0, 2500),
        (4380, 1500, 2500),
        (5880, 3000, 2500),
        (2880, 0, 2500),
    ]


@pytest.mark.parametrize(("rate", "charge"), [("80kbps", (200, 0, 200)), ("16kbps", (2000, 1000, 1000))])
def test_a_frame_that_was_pushed_has_a_head_start_on_the_request(rate, charge):
    load = Load(0, sent_bytes=6000, asked_ms=1000, ahead=((0, 2000), (500, 2000), (1000, 2000)))
    assert charges(f"uplink:{rate}", load) == [charge]


def test_replies_share_the_downlink_in_the_order_that_they_are_ready():
    slow, quick, behind = (
        Load(at, measured_ms=ms, reply_bytes=1000, asked_ms=1000 * at)
        for at, ms in enumerate((5000, 100, 3500))
    )
    assert charges("measured+downlink:8kbps", slow, quick, behind) == [
        (6000, 0, 1000),
        (1100, 0, 1000),
        (5000, 500, 1000),
    ]


def test_a_request_crosses_once_though_its_reply_comes_in_two_pieces():
    route, load = Route(parse_latency("uplink:8kbps"), Dice(0)), Load(0, sent_bytes=1000)
    assert [route.charge(load, last).delay_ms for last in (False, True)] == [1000, 1000]


def test_a_link_follows_its_trace_through_an_outage_and_round_again(tmp_path):
    (path := tmp_path / "walk.csv").write_text("time_s,kbps\n0,16\n2,0\n5,8\n")
    sends = ((0, 4000), (2500, 1000), (7000, 3000))
    loads = [Load(at, sent_bytes=size, asked_ms=t_ms) for at, (t_ms, size) in enumerate(sends)]
    assert charges(f"uplink:trace:{path},drop", *loads) == [
        (2000, 0, 2000),
        (3500, 2500, 1000),
        (2000, 0, 2000),
    ]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 30_000), st.integers(1, 9000)), min_size=1, max_size=12), st.booleans()
)
def test_no_stretch_of_time_carries_more_than_the_link_can(messages, in_order):
    rates = Rates(*zip(*SPANS, strict=True))
    link = Link(rates)
    sent = [
        (t_ms, size, *link.send(t_ms, size)) for t_ms, size in (sorted(messages) if in_order else messages)
    ]
    for ready_ms, _, begins_ms, through_ms in sent:
        assert ready_ms <= begins_ms < through_ms
        for _, _, _, until_ms in sent:
            bits = sum(8 * size for t_ms, size, _, end_ms in sent if t_ms >= ready_ms and end_ms <= until_ms)
            assert bits <= max(0, rates.bits_by(until_ms) - rates.bits_by(ready_ms)) + 0.1
    if in_order:
        free = 0
        for ready_ms, size, _, through_ms in sent:
            free = max(free, rates.bits_by(ready_ms)) + 8 * size
            assert rates.bits_by(through_ms) == pytest.approx(free)


@pytest.mark.parametrize(
    "text",
    [
        "time_s,kbps\n0,16\n2,0\n5,8\n",
        "A walk to the station\n\nTime (s);Rate (Mbit/s);cell\n10;0,016;a\n12;0;a\n15;0,008;b\n\n",
        "T_MS\tUPLINK_BPS\n0\t16000\n2000\t0\n5000\t8000\n",
        '{"t_s": 0, "rate_kbps": 16}\n{"t_s": 2, "rate_kbps": 0}\n{"t_s": 5, "rate_kbps": 8}\n',
    ],
)
def test_a_rate_trace_reads_the_same_however_it_was_saved(text):
    assert parse_rates(text) == SPANS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0,16\n2,0\n5,8\n", "column"),
        ("time_s,rate\n0,16\n2,0\n", "rates in bits"),
        ("time_s,kB/s\n0,16\n2,0\n", "rates in bits"),
        ("time,kbps\n0,16\n2,0\n", "times and their unit"),
        ("time_s,up_kbps,down_kbps\n0,16,1\n2,0,1\n", "FILE,COLUMN"),
        ("time_s,kbps\n0,16\n0,8\n", "line 3"),
        ("time_s,kbps\n0,16\n1,-8\n", "line 3"),
        ("time_s,kbps\n0,0\n1,0\n", "highest rate"),
        ("time_s,kbps\n0,16\n", "two rows"),
    ],
)
def test_a_doubtful_rate_trace_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_rates(text)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(["time_s,kbps\n", "0,", "1,", "2,", "8\n", "0\n", "1e9", ".", "-", ";", "{"]),
        max_size=9,
    )
)
def test_any_rate_trace_is_refused_or_carries_a_message(pieces):
    try:
        spans = parse_rates("".join(pieces))
    except InputError:
        return
    assert 0 < Link(Rates(*zip(*spans, strict=True))).send(0, 1000)[1] < float("inf")
