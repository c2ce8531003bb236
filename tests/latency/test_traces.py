import json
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
    '```json\n// Monday\n{"delays_s": [\n1.2, 0.8505, 3]}\n```',
]


@pytest.mark.parametrize("text", SAME)
def test_traces_as_people_export_them(tmp_path, text):
    (path := tmp_path / "a, b.csv").write_bytes(text.encode())
    assert parse_latency(f"trace:{path}").stages[0].delays_ms == (1200, 850.5, 3000)


@pytest.mark.parametrize(
    "text",
    [
        "time_s,value\n0,0.8\n10,0.9\n20,0.85",
        "t,y\n0,800\n3.5,900\n9,850",
        "elapsed_s;Wert\n0;0,8\n10;0,9\n20;0,85",
        "sent_ms,wait_ms\n0,800\n1000,900\n2000,850",
        ",0\n0,800\n1,900\n2,850",
        ",0\n3,800\n7,900\n8,850",
        ",value\n3,800\n7,900\n8,850",
        "Unnamed: 0,value\n3,800\n7,900\n8,850",
        "run,latency_ms\n1,800\n2,900\n3,850\nmean,850\nstd,50\n75%,875",
        "run,latency_ms\n1,800\n2,900\n3,850\nMittelwert,850",
        "run,latency_ms\nStd. Dev,50\na,800\nb,900\nc,850",
        "effort,latency_ms\nlow,800\nmax,900\nmax,850",
        "Model's latency\n800\n900\n850",
        "latency_us_east\n800\n900\n850",
        "Latency (ms) US\n800\n900\n850",
        "latency_us\n800000\n900000\n850000",
        "latency_ms\n800.000\n900.000\n850.000",
        '{"tags": ["a"], "latencies_ms": [800, 900, 850]}',
    ],
)
def test_times_indexes_and_summaries_are_no_delays(text):
    assert parse_trace(text).delays_ms == (800, 900, 850)


@pytest.mark.parametrize(
    ("text", "delays_ms"),
    [
        ("latency_ms\n21.968\n20.520\n", (21.968, 20.52)),
        ("latency_s\n1.234\n2\n", (1234, 2000)),
        ("latency_ms\n1.234\n850,5\n", (1234, 850.5)),
        ("latency_ms\n1.234\n850.5\n", (1.234, 850.5)),
        ("size,latency_ms\n7,800\n3,900\n5,1000\n", (800, 900, 1000)),
        ("id,Dauer [s]\n1,1.5\n2,2\n3,4\n", (1500, 2000, 4000)),
    ],
)
def test_what_only_looks_doubtful_is_read(text, delays_ms):
    assert parse_trace(text).delays_ms == delays_ms


def kitchen_result(*seconds):
    calls = [
        {"latency_s": each, "t_issue": 2, "t_arrive": 4, "ticks": 2, "capped": False} for each in seconds
    ]
    return json.dumps({"events": [{"t": 1}], "assist_latency": calls, "turns": []}, indent=1)


def test_result_files_of_interactive_visual_gym(tmp_path):
    calls = [
        {
            "gen_s": each,
            "wall_s": 9 - each,
            "gen_s_charged": each / 2,
            "lat_div": 2,
            "called_at": 4,
            "ticks": 2,
        }
        for each in (1.234, 2.5)
    ]
    home = json.dumps({"log": [1], "assistant_latency": calls})
    assert (
        parse_trace(home).delays_ms == parse_trace(kitchen_result(1.234, None, 2.5)).delays_ms == (1234, 2500)
    )
    assert parse_trace(home, column="gen_s_charged").delays_ms == (617, 1250)
    (tmp_path / "novice/tag").mkdir(parents=True)
    for name, text in {
        "a": kitchen_result(1.5),
        "b": kitchen_result(),
        "c": kitchen_result(2),
        "d": "[]",
    }.items():
        (tmp_path / f"novice/tag/{name}.json").write_text(text)
    assert read_trace(str(tmp_path)).delays_ms == (1500, 2000)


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
        ("latency_ms\n1.234\n987\n", "dot in '1.234' could mark thousands"),
        ("latency_ms\n1.234\n2.345\n", "could mark thousands"),
        ("latency_s\n1.234\n0,9\n", "could mark thousands"),
        ("latency_s\n1,234\n0.9\n", "could mark thousands"),
        ("time_s\n0\n10\n20\n", "times and not delays"),
        ("time_s,value\n5,0.8\n12,0.9\n20,0.85\n", "which column"),
        ('{"a": [800], "b": [900]}', "which list"),
        ("[" + "1," * 8_000_000 + "1]", "limit of 100,000 delays"),
        ("[" + "1," * 100_000 + "1]", "limit of 100,000 delays"),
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
