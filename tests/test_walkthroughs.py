"""Every command of the walkthroughs runs, on one episode an arm."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.recordings.films import write_film

ROOT = Path(__file__).parent.parent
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
    assert walk(page, tmp_path, [(",320x180,640x360", ""), ("0,25,50", "0,50")]) == commands


def test_the_walkthrough_of_your_own_video(tmp_path):
    write_film(tmp_path / "table.mp4", seconds=80)
    script = [sys.executable, ROOT / "examples/websocket_assistant.py", "--port", "0"]
    with subprocess.Popen(script, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = ("ws://127.0.0.1:8765", server.stdout.readline().strip())
            assert walk("recordings.md", tmp_path, [address], until="## What counts") == 6
        finally:
            server.terminate()
