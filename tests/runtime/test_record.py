import random

import pytest
from msgspec.structs import replace

from ivg_stream.bench.offline import play_offline
from ivg_stream.runtime.record import DamagedRecord, encode_events, parse_record
from ivg_stream.runtime.replay import CannotReplay, first_difference
from tests.runtime.support import toy_case, toy_setup

RECORD = play_offline(toy_setup(toy_case(window_ms=4000)), "oracle", "0.5s")
DATA = encode_events([RECORD.started, *RECORD.events, RECORD.closed])


@pytest.mark.parametrize("data", [DATA, b"\xef\xbb\xbf" + DATA.replace(b"\n", b"\r\n") + b"\r\n"])
def test_a_record_reads_back_whole(data):
    assert parse_record(data, "record") == RECORD


def test_a_record_torn_anywhere_reads_up_to_the_tear():
    for cut in random.Random(0).sample(range(DATA.index(b"\n") + 1, len(DATA) - 1), 200):
        torn = parse_record(DATA[:cut], "record")
        assert torn.closed is None
        assert torn.events == RECORD.events[: len(torn.events)]


def test_damage_is_named_by_its_line():
    with pytest.raises(DamagedRecord, match="record, line 2"):
        parse_record(DATA.replace(b'"requested"', b'"nonsense"', 1), "record")


def test_a_newer_format_says_to_upgrade():
    with pytest.raises(DamagedRecord, match="upgrade"):
        parse_record(DATA.replace(b'"format":2', b'"format":99'), "record")


@pytest.mark.parametrize(
    ("old", "new"),
    [(b'"success":true', b'"success":false'), (b'"delay_ms":500.0', b'"delay_ms":900.0'), (b"Don't", b"Do")],
)
def test_replay_finds_an_altered_record(old, new):
    assert old in DATA
    try:
        assert first_difference(parse_record(DATA.replace(old, new, 1), "record"))
    except CannotReplay as error:
        assert "no request" in str(error)


def test_replay_says_why_it_cannot_check_a_later_simulators_record():
    with pytest.raises(CannotReplay, match="simulator 99"):
        first_difference(replace(RECORD, started=replace(RECORD.started, simulator=99)))
