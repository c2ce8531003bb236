import subprocess
import sys
from pathlib import Path

from ivg_stream.bench.suites import load_suite
from tests.bench.lab.models import command

LAMPS = f"{Path(__file__).parents[1] / 'formats' / 'v1' / 'world' / 'tiny_world.py'}:LAMPS"


def test_show_puts_a_readable_briefing_above_a_suite_that_loads(tmp_path):
    shown = command("cases", "show", "bedside-table-1", "--suite", "workshop")
    briefing, _, _ = shown.partition("\n\n")
    lines = briefing.splitlines()
    assert lines[0] == "# The briefing that an assistant gets" and max(map(len, lines)) < 80
    assert "#   2. fit 2 of the wood screw to the side panel;" in lines and "# Flags" in lines
    (path := tmp_path / "mine.yaml").write_text(shown, encoding="utf-8")
    assert load_suite(str(path)).cases == load_suite("workshop").cases[:1]


def test_show_finds_a_case_in_a_world_of_your_own():
    command_line = [sys.executable, "-m", "ivg_stream", "cases", "show", "lamps-2", "--world", LAMPS]
    assert "layout: ybrg" in subprocess.run(command_line, capture_output=True, text=True).stdout
