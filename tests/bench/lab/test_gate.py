import random
import shutil
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ivg_stream.bench.config import Arm
from ivg_stream.bench.gate.checking import check_run
from ivg_stream.bench.gate.conditions import read_allowance, read_requirement
from ivg_stream.common.errors import InputError
from tests.bench.lab import models
from tests.bench.lab.models import NASTY, command, play, spec


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gate")
    arms = {
        "good": Arm("oracle"),
        "again": Arm("oracle"),
        "bad": Arm("silent"),
        "slow": Arm("oracle", "300ms"),
    }
    for name, arm in arms.items():
        play(folder, arm, name=name, repeats=2)
    play(folder, Arm("oracle"), Arm("silent", name=NASTY), name="both")
    play(folder, Arm("silent"), name="few", limit=3)
    play(folder, Arm("oracle"), name="other", seed=1)
    play(folder, Arm(spec("broken"), "0s"), name="void", repeats=2)
    return folder


@pytest.mark.parametrize(
    ("test", "status"),
    [
        ("success>=70%", 0), (" Success ≥ .75 ", 0), ("success>75%", 1), ("delay_ms.p90<=300", 0),
        ("delay_ms.median<0.3s", 1), ("detection.recall>=0", 0), ("by_world.toy.success.rate>=70", 0),
        ("replies.timeouts==0", 0), ("question_accuracy>=0", 1), ("tick_lag_ms.p99<=5", 1),
    ],
)  # fmt: skip
def test_a_requirement_tests_the_measured_value(runs, test, status):
    command("gate", runs / "slow", "--require", test, status=status)


def test_one_failing_arm_fails_the_gate_and_its_name_stays_text(runs, tmp_path):
    files = ["--junit", tmp_path / "a" / "gate.xml", "--markdown", tmp_path / "gate.md"]
    out = command("gate", runs / "both", "--require", "success>=70%", *files, status=1)
    assert out.splitlines()[-1].endswith("success is 0%, and must be >= 70%.") and "\x1b" not in out
    suite = ElementTree.parse(files[1]).find("testsuite")
    assert (suite.get("tests"), suite.get("failures"), len(suite.findall("*/failure"))) == ("4", "1", 1)
    assert "**failed**" in (text := files[3].read_text(encoding="utf-8")) and "<script>" not in text
    command("gate", runs / "both", "--require", "success>=70%", "--arm", "oracle@0s")


@pytest.mark.parametrize(
    ("run", "limit", "status"),
    [
        ("again", ("--max-drop", "success=5%"), 0), ("bad", ("--max-drop", "success=5%"), 1),
        ("bad", ("--max-drop", "prevention=0"), 1), ("bad", ("--max-drop", "success=100%"), 0),
        ("slow", ("--max-rise", "delay_ms.p90=200ms"), 1), ("slow", ("--max-rise", "delay_ms.p90=10%"), 1),
        ("slow", ("--max-rise", "delay_ms.p90=0.3s"), 0),
    ],
)  # fmt: skip
def test_a_build_that_got_worse_or_slower_fails(runs, run, limit, status):
    assert "warning" not in command("gate", runs / run, "--baseline", runs / "good", *limit, status=status)


def test_too_few_episodes_warn_and_pass(runs):
    assert "too few" in command("gate", runs / "few", "--baseline", runs / "good", "--max-drop", "success=5%")


def test_it_never_passes_because_episodes_are_missing(runs, tmp_path):
    assert "8 void" in command("gate", runs / "void", "--require", "replies.timeouts==0", status=1)
    command("gate", runs / "void", "--baseline", runs / "good", "--max-drop", "success=5%", status=1)
    holed = shutil.copytree(runs / "good", tmp_path / "holed")
    for record in list(holed.glob("episodes/*/*"))[2:]:
        record.unlink()
    assert "6 unplayed" in command("gate", holed, "--require", "success>=0", status=1)
    command("gate", runs / "bad", "--baseline", holed, "--max-drop", "success=5%", status=1)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"require": ["sucess>=80%"]}, "did you mean success"),
        ({"require": ["delay_ms.p95<=1"]}, "delay_ms.p90"),
        ({"require": ["delay_ms<=1"]}, "try delay_ms.median"),
        ({"require": ["by_world.tyo.success>=1"]}, "choose from toy"),
        ({"require": ["success"]}, "in quotes"),
        ({"require": ["success>=120%"]}, "80% or 0.8"),
        ({"require": ["delay_ms.p90<=5%"]}, "1500ms"),
        ({}, "nothing to check"),
        ({"max_drop": ["success=5%"]}, "--baseline"),
        ({"baseline": "good", "max_drop": ["delay_ms.p90=5%"]}, "--max-rise"),
        ({"baseline": "good", "max_drop": ["misled=5%"]}, "--max-rise"),
        ({"baseline": "good", "max_drop": ["by_world.toy.collisions=5%"]}, "--max-rise"),
        ({"baseline": "good", "max_drop": ["success=1"]}, "1% or 100%"),
        ({"baseline": "other", "max_drop": ["success=5%"]}, "shares no scored episode"),
    ],
)
def test_a_check_that_cannot_be_made_is_refused(runs, settings, cause):
    baseline = {"baseline": runs / settings["baseline"]} if "baseline" in settings else {}
    with pytest.raises(InputError, match=cause):
        check_run(runs / "good", **settings | baseline)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"<>=.%1s- ", "success", "delay_ms", "p90", "by_world", "ci", "notes"]), max_size=7
    )
)
def test_any_text_is_a_condition_or_is_refused(pieces):
    for read in (read_requirement, lambda text: read_allowance(text, True)):
        try:
            assert read("".join(pieces)).figure.path
        except InputError as error:
            assert str(error)


def test_an_unchanged_noisy_assistant_seldom_fails(tmp_path, monkeypatch):
    monkeypatch.setattr(models.Moody, "moods", random.Random(0))
    folders = [play(tmp_path, Arm(spec("Moody"), "0s"), name=str(at), repeats=3) for at in range(5)]
    gates = [check_run(b, (), a, ["success=0%"]) for a in folders for b in folders if a != b]
    assert len(gates) == 20 and sum(not gate.passed for gate in gates) <= 1
    assert any(gate.having("unsure") for gate in gates)
