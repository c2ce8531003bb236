"""What an earlier release stored must still open. Never change a sample: add one for a new version."""

import json
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from ivg_stream import load_report
from ivg_stream.bench.config import read_config
from ivg_stream.bench.plan import make_plan
from ivg_stream.bench.store import RunFolder
from ivg_stream.bench.submissions.archive import unpack
from ivg_stream.latency.specs import parse_latency
from ivg_stream.runtime.record import read_record
from ivg_stream.runtime.replay import first_difference

V1 = Path(__file__).with_name("v1")


def includes(new, old):
    """A later report may add fields and notes."""
    if isinstance(old, dict):
        kept = old.keys() - {"ci", "notes"}
        return old.keys() <= new.keys() and all(includes(new[key], old[key]) for key in kept)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(includes, new, old))
    return new == pytest.approx(old)


def test_a_config_with_its_suite_and_persona_plans_the_run_that_it_did():
    assert make_plan(read_config(V1 / "config.yaml")) == RunFolder(V1 / "run").read_manifest().plan


def test_a_run_with_its_judgements_reports_the_figures_that_it_did():
    stored = json.loads((V1 / "report.json").read_text(encoding="utf-8"))
    report = json.loads(msgspec.json.encode(load_report(V1 / "run")))
    assert includes(report["arms"], stored["arms"])
    assert includes(report["episodes"], stored["episodes"])
    assert [(arm["prevention"]["count"], arm["quality"]["mean"]) for arm in report["arms"]] == [
        (1, 4),
        (0, 4),
    ]


@pytest.mark.parametrize("path", sorted(V1.glob("run/episodes/*/*.jsonl")), ids=lambda path: path.parent.name)
def test_a_record_is_checked_by_its_fingerprint_and_its_commands(path):
    record = read_record(path)
    assert first_difference(record) is None
    assert "fingerprint" in first_difference(replace(record, events=record.events[: len(record.events) // 2]))


def test_an_archive_unpacks_to_its_run(tmp_path):
    assert unpack(V1 / "submission.zip", tmp_path).about.name == "Sample"
    assert load_report(tmp_path).episodes == load_report(V1 / "run").episodes


def test_a_trace_keeps_its_delays():
    assert parse_latency(f"trace:{V1 / 'trace.csv'}").stages[0].delays_ms == (300, 450, 200)


def test_a_world_written_against_the_first_release_still_keeps_every_promise():
    checked = subprocess.run(
        [
            sys.executable,
            "-m",
            "ivg_stream",
            "cases",
            "check-world",
            f"{V1 / 'world' / 'tiny_world.py'}:LAMPS",
        ],
        capture_output=True,
        text=True,
        check=False,
    )
    assert checked.returncode == 0, checked.stdout + checked.stderr
