import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys
from base64 import b64decode
from pathlib import Path
from typing import get_args, get_type_hints
from xml.etree import ElementTree

import pytest
from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.adapters.frames import Frames
from ivg_stream.adapters.protocol import Call, Usage
from ivg_stream.bench.config import Arm, Prices, RunConfig
from ivg_stream.bench.reports.shapes import Report
from ivg_stream.bench.reports.summary import load_report
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.suites import dump_suite
from ivg_stream.cli.run import print_run_summary
from ivg_stream.runtime.events import Pacing, Replied
from ivg_stream.runtime.record import encode_events, read_record
from ivg_stream.worlds.cases import Suite
from tests.bench.lab.models import NASTY, command, play, spec
from tests.runtime.support import toy_case


def rewrite(source, target, calls=None, **closing):
    old = read_record(source)
    events = [
        replace(each, call=calls) if calls and isinstance(each, Replied) else each for each in old.events
    ]
    target.write_bytes(encode_events([old.started, *events, replace(old.closed, **closing)]))


def test_attempts_decide_what_is_scored_void_or_neither(tmp_path):
    out = play(tmp_path, Arm("oracle", "1s"))
    retried, void, killed, damaged = sorted(out.glob("episodes/*/*"))
    rewrite(retried, retried.with_name(retried.name.replace(".1.", ".2.")), wall_seconds=222)
    rewrite(retried, retried.with_name(retried.name.replace(".1.", ".3.")), wall_seconds=333)
    for path in (retried, void):
        rewrite(path, path, status="void", reason="it fell over")
    killed.write_bytes(killed.read_bytes()[:-9])
    killed.with_name(killed.name.replace(".1.", ".2.")).touch()
    damaged.write_bytes(damaged.read_bytes().replace(b"requested", b"\xff", 1))
    report = json.loads(command("report", out, "--format", "json"))
    (arm,) = report["arms"]
    assert [arm[name] for name in ("planned", "scored", "void", "attempts", "interrupted")] == [4, 1, 1, 4, 2]
    assert [(each["status"], each["record"].endswith(".2.jsonl")) for each in report["episodes"]] == [
        ("scored", True),
        ("void", False),
    ]
    assert (arm["delay_ms"], arm["tick_lag_ms"]) == ({"median": 1000, "p90": 1000}, None)
    assert (arm["success"]["of"], arm["success_with_voids"]["of"]) == (1, 2)
    for split in ("by_world", "by_suite", "by_persona", "by_length"):
        assert [(each["void"], each["success_with_voids"]["of"]) for each in arm[split].values()] == [(1, 2)]
    table = command("report", out, "--details")
    assert "it fell over" in table and damaged.name in table


def test_two_suites_of_one_world_are_given_apart(tmp_path):
    for name, mistake in (("easy", False), ("hard", True)):
        (tmp_path / f"{name}.yaml").write_text(dump_suite(Suite((toy_case(mistake=mistake),))))
    suites = (str(tmp_path / "easy.yaml"), str(tmp_path / "hard.yaml"))
    Runner(RunConfig((Arm("silent"),), suites=suites, workers=1)).run(out := tmp_path / "run")
    assert load_report(out).arms[0].by_world["toy"].success.rate == 0.5
    assert "success by suite: easy 100%, hard 0%." in command("report", out)


def test_the_docs_name_every_field_of_a_report():
    def names(kind):
        if isinstance(kind, type) and issubclass(kind, Struct):
            yield from kind.__struct_fields__
            inner = get_type_hints(kind).values()
        else:
            inner = get_args(kind)
        for each in inner:
            yield from names(each)

    page = (Path(__file__).parents[3] / "docs" / "metrics.md").read_text(encoding="utf-8")
    page += (Path(__file__).parents[3] / "docs" / "voice.md").read_text(encoding="utf-8")
    assert set(names(Report)) - set(re.findall(r"`(\w+)`", page)) == set()


def test_lag_is_pooled_and_tokens_are_priced(tmp_path, capsys):
    out = play(tmp_path, Arm("silent", prices=Prices(2, 10, 1), frames=Frames(look="text")), limit=2)
    lags = Pacing({1: 90}), Pacing({20: 9, 1500: 1}, degraded=("the clock fell 150 ms behind",))
    for path, pacing in zip(out.glob("episodes/*/*"), lags, strict=True):
        rewrite(path, path, Call(usage=Usage(1000, 100, 400)), pacing=pacing)
    (arm,) = load_report(out).arms
    assert (arm.tick_lag_ms.p50, arm.tick_lag_ms.p99, arm.tick_lag_ms.max, arm.degraded) == (0.1, 2, 150, 1)
    spent = arm.spending["assistant"]
    assert spent.cached == 400 * arm.replies.silent
    assert spent.cost == pytest.approx(arm.replies.silent * (600 * 2 + 400 * 1 + 100 * 10) / 1e6)
    print_run_summary(out)
    shown = capsys.readouterr().out
    assert "150 ms behind" in shown and "text mode" in shown and str(out / "report.html") in shown


@pytest.fixture(scope="module")
def odd_run(tmp_path_factory):
    arms = (
        Arm(spec("nasty"), "2.4s", f"{NASTY} a/b:c"),
        Arm(spec("nasty"), "measured", "_other"),
        Arm(spec("broken"), "1s"),
    )
    return play(tmp_path_factory.mktemp("odd"), *arms, limit=2)


def test_odd_text_stays_text_under_an_ascii_locale(odd_run):
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "COLUMNS": "80"}

    def printed(*arguments):
        line = [sys.executable, "-m", "ivg_stream", *arguments, str(odd_run)]
        return subprocess.run(line, env=plain, capture_output=True, check=True).stdout

    table = printed("report", "--details") + printed("compare")
    assert b"\x1b" not in table and b"[bold]" in table
    assert json.loads(printed("report", "--format", "json"))["arms"][0]["id"].startswith(NASTY)
    cell = list(csv.reader(io.StringIO(printed("report", "--format", "csv").decode())))[1][0]
    assert cell.startswith("'=1+1") and "砂糖" in cell and "\x1b" not in cell


@pytest.mark.parametrize("rows", ["episodes", "mistakes", "metrics"])
def test_every_sheet_is_square(odd_run, rows):
    sheet = list(csv.reader(io.StringIO(command("report", odd_run, "--format", "csv", "--rows", rows))))
    assert len(sheet) > 4 and len({len(row) for row in sheet}) == 1
    assert not any(cell.startswith("=") for row in sheet for cell in row)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_shows_its_plots_and_runs_nothing(odd_run, tmp_path):
    from playwright.sync_api import sync_playwright

    assert command("report", odd_run, "--format", "html", "--plots", tmp_path).startswith("<!doctype html>")
    assert (tmp_path / "fixed-against-measured.png").read_bytes().startswith(b"\x89PNG")
    with sync_playwright() as browsers:
        page = browsers.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((odd_run / "report.html").as_uri())
        text = page.inner_text("body")
        assert "<script>alert" in text and "砂糖" in text and "Fixed against measured" in text
        assert page.locator("script").count() == 0
        clipped = (
            "[...document.querySelectorAll('body > .scroll')].filter(e => e.scrollWidth > e.clientWidth)"
        )
        assert page.evaluate(f"{clipped}.length") == 0
        images = page.evaluate("[...document.images].map(each => [each.naturalWidth, each.src])")
    assert len(images) >= 3
    for width, source in images:
        drawing = ElementTree.fromstring(b64decode(source.partition(",")[2]))
        assert width and not any(node.tag.endswith("script") for node in drawing.iter())
