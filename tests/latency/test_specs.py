from statistics import quantiles

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.latency.specs import parse_latency
from ivg_stream.latency.stages import Load, Route

LOAD = Load(0, measured_ms=700, sent_bytes=50_000, output_tokens=30)


@pytest.mark.parametrize(
    ("spec", "delay_ms"),
    [
        ("0s", 0),
        ("1.1s", 1100),
        ("800ms", 800),
        ("2t", 200),
        ("measured", 700),
        ("tokens:400ms,60", 900),
        ("uplink:2Mbps", 200),
        ("80ms+uplink:2Mbps+measured+150ms", 1130),
        (" 2.4 S ", 2400),
    ],
)
def test_stages_add(spec, delay_ms):
    assert Route(parse_latency(spec), Dice(0)).charge(LOAD).delay_ms == delay_ms


@pytest.mark.parametrize("spec", ["lognormal:3.4s,6.9s", "profile:gemini-3.8-flash"])
def test_a_lognormal_has_the_median_and_p90_asked_for(spec):
    latency = parse_latency(spec)
    deciles = quantiles(
        (Route(latency, Dice(1)).charge(Load(index)).delay_ms for index in range(20_000)), n=10
    )
    assert (deciles[4], deciles[8]) == pytest.approx((3400, 6900), rel=0.02)


def test_loss_drops_its_share():
    latency = parse_latency("1s+loss:2%")
    assert sum(Route(latency, Dice(1)).charge(Load(index)).lost for index in range(20_000)) == pytest.approx(
        400, rel=0.15
    )


def test_a_bare_number_is_ticks_only_under_the_published_protocol():
    assert Route(parse_latency("2", 1200, bare_ticks=True), Dice(0)).charge(LOAD).delay_ms == 2400
    with pytest.raises(InputError, match=r"2\.4s, 800ms or 2t"):
        parse_latency("2")


@pytest.mark.parametrize(
    "spec",
    [
        "",
        "-1s",
        "nans",
        "1e9s",
        "9999s",
        "lognormal:5s,1s",
        "lognormal:0s,1s",
        "tokens:1s,0",
        "uplink:0bps",
        "loss:101%",
        "profile:none",
        "measured+measured",
        "declared+declared",
        "uplink:2Mbps,sometimes",
        "uplink:drop",
        "downlink:2Mbps,drop",
        "uplink:trace:",
        "1s+",
    ],
)
def test_a_bad_spec_is_refused(spec):
    with pytest.raises(InputError, match="latency"):
        parse_latency(spec)


PIECES = [
    "lognormal:",
    "tokens:",
    "uplink:",
    "downlink:",
    "drop",
    "declared",
    "loss:",
    "measured",
    "+",
    ",",
    "1",
    "0",
    ".",
    "s",
    "ms",
    "t",
    "%",
    "Mbps",
    "²",
]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_spec_is_refused_or_charges_a_real_delay(spec):
    try:
        latency = parse_latency(spec, bare_ticks=True)
    except InputError:
        return
    assert 0 <= Route(latency, Dice(0)).charge(LOAD).delay_ms < float("inf")
