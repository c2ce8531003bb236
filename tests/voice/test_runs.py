"""Whole runs, with the real speech models."""

import os
import subprocess
import sys

import av
import pytest

from ivg_stream.audio.models import LOCAL_MODELS
from ivg_stream.audio.phonemes import phonemes
from ivg_stream.audio.samples import levels, read_sound
from ivg_stream.bench.reports.summary import load_report
from ivg_stream.runtime.events import Played
from ivg_stream.runtime.record import read_record
from ivg_stream.users.events import Heard
from tests.bench.running import WORLD, toy_command

WITHOUT_EXTRA = "import sys; sys.modules['onnxruntime'] = None; from ivg_stream.cli.main import main; main()"


def run(command, **variables):
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)


def without_extra(command):
    return run([sys.executable, "-c", WITHOUT_EXTRA, *command[3:]])


def test_a_warning_is_synthesised_recognised_filmed_and_replayed_with_no_speech_model(tmp_path):
    flags = (
        "--voice",
        "--transcribe",
        "--model",
        "oracle",
        "--case",
        "toy-3",
        "--limit",
        "1",
        "--video",
        "all",
    )
    done = run(toy_command(tmp_path, out := tmp_path / "run", *flags))
    assert done.returncode == 0, done.stderr
    arm, record = load_report(out).arms[0], read_record(next(out.glob("episodes/*/*.jsonl")))
    assert (arm.success.rate, arm.voice is not None) == (1, True)
    assert "sugar" in next(record.of(Heard)).text
    with av.open(str(video := next(out.rglob("*.mp4")))) as container:
        assert len(container.streams.video) == 1
    first_sound_ms = 10 * (levels(read_sound(video)) > 0.003).argmax()
    assert first_sound_ms == pytest.approx(next(record.of(Played)).spans[0][0], abs=30)
    assert "1 of 1" in without_extra(["", "", "", "replay", str(out), "--world", WORLD]).stdout


def test_without_the_extra_it_says_what_to_install(tmp_path):
    done = without_extra(toy_command(tmp_path, tmp_path / "run", "--voice", "--model", "oracle"))
    assert (done.returncode, ".[voice]" in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_with_no_models_and_no_network_it_says_so(tmp_path):
    command = toy_command(tmp_path, tmp_path / "run", "--voice", "--model", "oracle")
    done = run(command, HF_HUB_CACHE=str(tmp_path / "empty"), HF_HUB_OFFLINE="1")
    assert (done.returncode, "cannot download" in done.stderr, "Traceback" in done.stderr) == (1, True, False)


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("25%", "twenty five percent"),
        ("1.5", "one point five"),
        ("Café—now!", "cafe, now!"),
        ("**你好**", ""),
    ],
)
def test_text_is_read_as_a_person_would(written, spoken):
    assert phonemes(written) == phonemes(spoken)


def test_text_with_nothing_to_say_is_silence():
    assert not len(LOCAL_MODELS.say("…", "john"))
