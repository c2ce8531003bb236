"""Every command of the walkthroughs runs, on one episode an arm."""

import importlib.util
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.recordings.films import write_film

ROOT = Path(__file__).parent.parent
SHORT = "cases: [{id: short, world: kitchen, task: salad, settings: {ticket: [tomato]}}]"
BLOCK = re.compile(r"(?P<before>(?:[^\n]+\n)+)\n```(?P<kind>\w+)\n(?P<body>.*?)```", re.DOTALL)


def walk(page, folder, swaps=(), until="\0"):
    """Saves each file that the page shows under the name that it gives, and runs each command. Gives their number."""
    shutil.copytree(ROOT / "examples", folder / "examples")
    text, count = (ROOT / "docs" / page).read_text(encoding="utf-8").partition(until)[0], 0
    for block in BLOCK.finditer(text):
        if block["kind"] != "sh":
            for name in re.findall(r"`(\w+\.(?:py|csv))`", block["before"])[-1:]:
                (folder / name).write_text(block["body"], encoding="utf-8")
            continue
        for line in block["body"].replace("\\\n", "").splitlines():
            for pattern, new in ((r"--limit \d+", "--limit 1"), *swaps):
                line = re.sub(pattern, new, line)
            program, *words = shlex.split(line, comments=True)
            # The viewer serves until it is stopped, and has tests of its own.
            if program == "ivg-stream" and words[0] != "view":
                command = [sys.executable, "-m", "ivg_stream", *words]
                done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
                # On one episode a gate may fairly fail, and the doctor fails an assistant that does not look.
                assert (
                    done.returncode <= (words[0] in ("gate", "doctor")) and "Traceback" not in done.stderr
                ), (
                    line,
                    done.stderr,
                )
                count += 1
    return count


@pytest.mark.parametrize(("page", "commands"), [("first-run.md", 3), ("latency-budget.md", 5), ("ci.md", 4)])
def test_a_walkthrough(page, commands, tmp_path):
    (tmp_path / "short.yaml").write_text(SHORT)
    swaps = [(",320x180,640x360", ""), ("0,25,50", "0,50")]
    # This page plays a dozen arms.
    swaps += [("--limit 1", "--limit 1 --suite short.yaml")] * (page == "latency-budget.md")
    assert walk(page, tmp_path, swaps) == commands


@contextmanager
def served(example):
    """Gives the swap that points a page's commands at it."""
    script = [sys.executable, ROOT / "examples" / example, "--port", "0"]
    with subprocess.Popen(script, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield "ws://127.0.0.1:8765", server.stdout.readline().strip()
        finally:
            server.terminate()


def test_the_walkthrough_of_your_own_video(tmp_path):
    write_film(tmp_path / "table.mp4", seconds=80)
    with served("websocket_assistant.py") as address:
        assert walk("recordings.md", tmp_path, [address], until="## What counts") == 6


def test_the_walkthrough_of_your_own_procedure(tmp_path):
    swaps = [("--count 10", "--count 1"), ("1s,2s,4s,8s", "4s --limit 1")]
    assert walk("own-procedure.md", tmp_path, swaps) == 3


def test_the_walkthrough_of_training(tmp_path):
    swaps = [(r"(ivg-stream train .*)", r"\1 --episodes 2 --epochs 1 --rounds 1")]
    if not (trains := importlib.util.find_spec("torch") is not None):
        # The shipped weights stand in for what it would write.
        swaps = [("ivg-stream train", "skip"), (r"--option weights=\S+", "")]
    assert walk("training.md", tmp_path, swaps, until="## `Env`") == 5 + trains
    printed = subprocess.check_output([sys.executable, "branch.py"], cwd=tmp_path, text=True)
    quick, slow = (float(line.split()[-1]) for line in printed.splitlines())
    assert quick > 0 >= slow


def test_the_walkthrough_of_a_voice_agent(tmp_path):
    (tmp_path / "short.yaml").write_text(SHORT)
    with served("voice_assistant.py") as address:
        swaps = [address, ("--limit 1", "--limit 1 --suite short.yaml")]
        assert walk("voice.md", tmp_path, swaps, until="## Pipecat") == 5
    assert "first audio" in (tmp_path / "runs/noise/report.html").read_text(encoding="utf-8")
