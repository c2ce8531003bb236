"""An exported example holds what the model really had, and what it really said."""

import json

from ivg_stream import Arm, Frames
from ivg_stream.bench.runner import Runner
from ivg_stream.runtime.events import Replied
from ivg_stream.runtime.record import read_record
from ivg_stream.training.export import export_run, turns_of
from tests.bench.running import toy_config
from tests.runtime.support import WARNING
from tests.voice.support import Server, at_polls, speech, voice_setup


def note_taker(observation):
    return {"text": "", "memory": "Nothing so far."}


def test_frames_that_an_uplink_dropped_are_left_out(tmp_path):
    arm = Arm(f"{__file__}:note_taker", "uplink:8kbps,drop", frames=Frames(newest=4))
    Runner(toy_config(tmp_path, arm, limit=1, workers=1)).run(tmp_path / "run")
    [record] = map(read_record, tmp_path.glob("run/episodes/*/*.jsonl"))
    assert record.closed.pacing.frames_dropped
    export_run(tmp_path / "run", tmp_path / "data", 1, False)
    rows = map(json.loads, (tmp_path / "data/train/metadata.jsonl").read_text().splitlines())
    exported = [tuple(int(name[-9:-4]) for name in row["file_names"]) for row in rows]
    assert exported == [reply.frames for reply in record.of(Replied)]


def test_a_reply_with_only_a_note_counts_as_silent(tmp_path):
    Runner(toy_config(tmp_path, Arm(f"{__file__}:note_taker", "0s"), limit=1, workers=1)).run(
        tmp_path / "run"
    )
    assert export_run(tmp_path / "run", tmp_path / "all", 1, False) > 0
    assert export_run(tmp_path / "run", tmp_path / "none", 0, False) == 0


async def test_a_reply_that_came_as_audio_has_all_its_words():
    script = {
        1000: [speech(900, poll=True)],
        3000: [speech(300, "Keep", id=2, last=False, poll=True), speech(300, "going.", id=2)],
    }
    record = await Server(at_polls(script)).play(voice_setup())
    said = {seen.t_ms: reply.text for seen, reply in turns_of(record, 1)}
    assert [said[t_ms] for t_ms in (0, 1000, 3000)] == ["", WARNING, "Keep going."]
