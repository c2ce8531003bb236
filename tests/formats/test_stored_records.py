"""Records that release 1 made keep their pictures. Only the hashes under `frames` may ever be renewed."""

import gzip
import json
from pathlib import Path

import pytest

from ivg_stream.runtime.fingerprint import fingerprint
from ivg_stream.runtime.record import parse_record
from ivg_stream.runtime.redraw import Redraw
from tests.formats.pictures import hashes

RECORDS = Path(__file__).with_name("v1") / "records"
KEPT = json.loads((RECORDS / "hashes.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", KEPT)
def test_a_record_keeps_its_outcome_fingerprint_states_and_pictures(name):
    record = parse_record(gzip.decompress((RECORDS / f"{name}.jsonl.gz").read_bytes()), name)
    redraw, timing = Redraw(record), record.started.setup.timing
    views = [redraw.world.view() for t_ms in redraw if timing.takes_frame(t_ms)]
    assert KEPT[name] == {
        "ended": record.ended.reason,
        "fingerprint": fingerprint(record.events),
        **hashes(views, redraw.kind.frame_size),
    }
