"""Assistants and judges for the toy world, and a way to call a command in this process."""

import io
import json
import os
import random
import time
from pathlib import Path

from PIL import Image
from typer.testing import CliRunner

from ivg_stream.bench.runner import Runner
from ivg_stream.bench.scores.judgements import DIMENSIONS
from ivg_stream.cli.main import build_app
from tests.bench.running import toy_config
from tests.runtime.support import WARNING

NASTY = '=1+1 <script>alert("x")</script> \x1b[2J [bold]$\\frac{$ 砂糖 سكر'


def spec(name):
    return f"tests.bench.lab.models:{name}"


def sharp(observation):
    red, green, _ = Image.open(io.BytesIO(observation.frames[-1].jpeg)).getpixel((0, 0))
    return {"text": WARNING, "flag": "add_foreign"} if red > green else None


def slow(observation):
    time.sleep(0.02)
    return sharp(observation)


def cascade(observation):
    """Calls its slow part on every other request."""
    model = (
        {"model": {"delay_ms": 300, "usage": {"input": 900, "output": 12}}} if observation.poll % 2 else {}
    )
    return (sharp(observation) or {"text": ""}) | {"parts": {"gate": {"delay_ms": 20}, **model}}


def declares_at_times(observation):
    return {"text": "", "delay_ms": 100} if observation.poll % 2 else None


class Tunable:
    def __init__(self, watches=True, note=""):
        self.watches = watches

    def reply(self, observation):
        return sharp(observation) if self.watches else None


class Moody:
    """Watches in about half of its episodes, whatever the seed."""

    moods = random.Random()

    def __init__(self):
        self.watches = self.moods.random() < 0.5

    def reply(self, observation):
        return sharp(observation) if self.watches else None


def alarmist(observation):
    return {"flag": "wrong_order"}


def nasty(observation):
    return NASTY


def broken(observation):
    raise RuntimeError(NASTY)


def marker(system, prompt):
    """Marks every line 4, and notes each call. It answers in prose while the file `confused` exists."""
    folder = Path(os.environ["JUDGE_FOLDER"])
    with (folder / "calls").open("a") as calls:
        calls.write(prompt + "\n")
    if (folder / "confused").exists():
        return "They were all quite good."
    lines = [
        {"line": line["line"], **dict.fromkeys(DIMENSIONS, 4)} for line in json.loads(prompt).get("lines", [])
    ]
    return f"```json\n{json.dumps({'lines': lines} if lines else {'first_error': 'Rule reasoning'})}\n```"


def play(folder, *arms, name="run", **settings):
    Runner(toy_config(folder, *arms, **{"personas": ("baseline",), "workers": 1, **settings})).run(
        folder / name
    )
    return folder / name


def command(*arguments, status=0):
    result = CliRunner().invoke(build_app(), [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout
