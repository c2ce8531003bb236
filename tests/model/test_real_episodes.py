"""Whole episodes with a real, very small model. It is slow and wrong, and must break nothing."""

import subprocess
import sys
from collections import Counter

import pytest

from ivg_stream.runtime.events import Landed, Replied
from ivg_stream.runtime.record import read_record
from ivg_stream.runtime.replay import first_difference
from ivg_stream.users.events import Consulted

pytestmark = pytest.mark.model
SHORT = "cases: [{id: salad, world: kitchen, task: salad, settings: {ticket: [tomato cut]}, events: [%s]}]"


def play(folder, *options):
    command = [sys.executable, "-m", "ivg_stream", "run", "--limit", "1", "--out", folder / "run", *options]
    subprocess.run(command, check=True)
    record = read_record(next(folder.glob("run/episodes/*/*.jsonl")))
    assert record.closed.status == "scored"
    assert first_difference(record) is None
    return record


def test_a_vision_model_plays_an_episode_in_real_time(base_url, tmp_path):
    model = ["--model", "openai/smolvlm", "--base-url", base_url, "--frames", "1", "--max-tokens", "60"]
    record = play(
        tmp_path, *model, "--case", "cheeseburger-compact-1", "--clock", "real", "--latency", "measured"
    )
    print(record.ended, [(round(each.delay_ms), each.form, each.reply.text) for each in record.of(Replied)])
    assert len(list(record.of(Landed))) >= 3


@pytest.mark.parametrize("role", ["user", "listener"])
def test_a_model_stands_in_and_its_unusable_answers_are_counted(base_url, tmp_path, role):
    (suite := tmp_path / "short.yaml").write_text(SHORT % "{kind: add_foreign, about: onion, at: tomato}")
    stand_in = [f"--{role}", "openai/smolvlm", "--base-url", base_url, "--max-tokens", "40"]
    record = play(tmp_path, "--model", "oracle", "--suite", suite, *stand_in)
    usable = Counter(each.usable for each in record.of(Consulted) if each.role == role)
    print(role, record.ended, usable)
    assert usable.total() >= 1
