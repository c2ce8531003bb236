import random
import re

import pytest

from ivg_stream.common.errors import InputError
from ivg_stream.latency.specs import parse_latency
from ivg_stream.latency.traces import parse_trace, read_trace

SAME = [
    "1200\n850.5\n3000\n",
    "1.2\n0.8505\n3\n",
    "1.2s\n850.5 ms\n3 s",
    "\ufeffLatency (ms)\r\n1200\r\n\r\n850,5\r\n3000\r\n",
    "Export of Monday\n\nid;Dauer [s];tokens\n1;1,2;30\n2;0,8505;9\n3;3;12\n;;\n",
    't_ms,ttft_ms,latencyMs\n0,90,"1,200"\n5,80,850.5\n9,70,\n12,70,"3,000"\nAverage,80,1683\n',
    "call\telapsed\n\ts\n1\t1.2\n2\t0.8505\n3\t3\n",
    '{"id": 1, "call": {"elapsed_ms": 1200}}\n{"id": 2, "call": {"elapsed_ms": 850.5}}\n{"call": {"elapsed_ms": 3e3}}',
    "[1200, 850.5, 3000]",
    '{"delays_s": [1.2, 0.8505, 3]}',
]


@pytest.mark.parametrize("text", SAME)
def test_traces_as_people_export_them(tmp_path, text):
    (path := tmp_path / "a, b.csv").write_bytes(text.encode())
    assert parse_latency(f"trace:{path}").stages[0].delays_ms == (1200, 850.5, 3000)


def test_an_inferred_unit_is_said_and_a_given_one_is_not(tmp_path):
    (path := tmp_path / "t").write_text("a,b\n40,1\n50,1\n")
    assert "read in s" in parse_trace("1.2\n3\n").notes[0]
    found = read_trace(f"{path},a,ms")
    assert (found.delays_ms, found.notes) == ((40, 50), ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("40\n50\n", "trace:FILE,ms"),
        ("delay_ms\n1,200\n2,400\n", "thousands or decimals"),
        ("1,5\n2,7\n3,1\n", "two columns"),
        ("a,b\n400,300\n500,200\n", "which column"),
        ("delay_ms\n5\nslow\n7\n", "line 3"),
        ("delay_ms\n-5\n7\n", "line 2"),
        ("-5\n700\n", "line 1"),
        ("delay_s\n4000\n", "one hour"),
        ("", "no delays"),
        ("[" * 100_000, "not valid JSON"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_told_is_refused(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        parse_trace(text)


def test_any_text_gives_delays_or_a_clear_error():
    pieces, chance = (
        ["1", "25", ".", ",", ";", "\n", "\n", '"', "ms", "delay", "{", "[", "]", " ", "e9", "\0"],
        random.Random(0),
    )
    for _ in range(4000):
        try:
            delays = parse_trace("".join(chance.choices(pieces, k=chance.randrange(12)))).delays_ms
        except InputError:
            continue
        assert delays and all(0 <= delay <= 3_600_000 for delay in delays)
