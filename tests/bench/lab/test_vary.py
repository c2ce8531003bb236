import json
import shutil

import pytest

from ivg_stream.bench.lab.settings import Setting, _choose
from ivg_stream.bench.reports.summary import load_report
from ivg_stream.bench.scores.intervals import Rate
from ivg_stream.bench.store import RunFolder
from ivg_stream.bench.suites import dump_suite
from ivg_stream.common.errors import InputError
from ivg_stream.latency.specs import split_specs
from ivg_stream.runtime.record import read_record
from ivg_stream.worlds.cases import Suite
from tests.bench.lab.models import NASTY, command, spec
from tests.bench.running import WORLD, closed_records, toy_suite
from tests.runtime.support import toy_case


def sweep(folder, *arguments, name="sweep"):
    where = ["--suite", toy_suite(folder), "--world", WORLD, "--persona", "baseline", "--workers", 1]
    return command(name, *arguments, *where, "--out", folder / "out")


def many_cases(folder):
    cases = tuple(toy_case(2, 4500, id=f"more-{number}") for number in range(6))
    (path := folder / "more.yaml").write_text(dump_suite(Suite(cases)))
    return path


def starts(folder):
    return [read_record(path).started for path in closed_records(folder / "out")]


def test_every_combination_is_an_arm_of_one_run_which_resumes_and_grows(tmp_path):
    grid = ["--model", spec("sharp"), "--latency", "0s", "--limit", 2, "--vary", "frame-size=32x18,64x36"]
    sweep(tmp_path, *grid, "--vary", "fps=1,2")
    found = {(each.setup.timing.frame_ms, each.conditions.frames.size) for each in starts(tmp_path)}
    assert found == {(ms, size) for ms in (1000, 500) for size in ((32, 18), (64, 36))}
    before = closed_records(tmp_path / "out")
    lost = min(before)
    lost.unlink()
    sweep(tmp_path, *grid, "--vary", "fps=1,2", "--vary", "FPS=5")
    after = closed_records(tmp_path / "out")
    assert len(after) == 12 and all(after[path] == closed for path, closed in before.items() if path != lost)
    arms = load_report(tmp_path / "out").arms
    assert len(arms) == 6 and {(arm.scored, arm.planned) for arm in arms} == {(2, 2)}
    assert arms[0].varied == {"frame-size": "32x18", "fps": "1"}
    command("replay", tmp_path / "out", "--world", WORLD)
    with pytest.raises(InputError, match="poll_ms was '1000'"):
        sweep(tmp_path, *grid, "--vary", "fps=1,2", "--poll", "2s")


@pytest.mark.parametrize(
    ("vary", "of_start", "values"),
    [
        ("seed=1,2", lambda start: start.setup.seed, {1, 2}),
        ("no-mistakes=off,on", lambda start: start.mistakes, {0, 1}),
        ("protocol=stream,ivg", lambda start: start.setup.timing.tick_ms, {100, 1200}),
        ("in_flight=1,3", lambda start: start.setup.timing.in_flight, {1, 3}),
        ("repeats=1,2", lambda start: start.setup.repeat, {0, 1}),
        ("latency=lognormal:1s,2s,uplink:9kbps,drop", lambda start: start.conditions.latency,
         {"lognormal:1s,2s", "uplink:9kbps,drop"}),
    ],
)  # fmt: skip
def test_each_arm_plays_and_is_scored_by_its_own_flags(tmp_path, vary, of_start, values):
    sweep(tmp_path, "--model", "oracle", "--case", "toy-3", "--vary", vary)
    assert set(map(of_start, starts(tmp_path))) == values
    report = load_report(tmp_path / "out")
    assert len(report.arms) == 2 and all(arm.scored == arm.planned for arm in report.arms)


def test_each_concurrency_is_played_on_its_own(tmp_path):
    sweep(tmp_path, "--model", "oracle", "--vary", "concurrency=1,3")
    assert [each.concurrency for each in RunFolder(tmp_path / "out").read_manifest().starts] == [1, 3]


def test_an_option_can_be_varied_and_its_text_stays_text(tmp_path):
    grid = ["--vary", "option.watches=true,false", "--vary", f"option.note=a;{NASTY}"]
    out = sweep(tmp_path, "--model", spec("Tunable"), "--latency", "0s", *grid)
    assert [bool(arm.success.count) for arm in load_report(tmp_path / "out").arms] == [
        True,
        True,
        False,
        False,
    ]
    assert "\x1b" not in out and "<script>" not in (tmp_path / "out" / "report.html").read_text()


def test_more_frames_are_worse_on_a_slow_link_and_the_cheapest_setting_is_named(tmp_path):
    grid = ["--latency", "uplink:12kbps", "--vary", "fps=1,10", "--target", "50%"]
    out = sweep(tmp_path, "--model", "oracle", *grid, "--suite", many_cases(tmp_path))
    assert "Raising fps from 1 to 10 made it worse" in out
    assert "The cheapest that reaches 50% success, by bandwidth, is fps=1" in out
    found = json.loads(command("sweep", tmp_path / "out", "--target", "99%", "--format", "json"))["settings"]
    assert found["choice"]["cheapest"] is None and found["best"] == "oracle fps=1@uplink:12kbps"
    assert max(arm["uplink_kbps"] for arm in found["arms"]) == pytest.approx(12, abs=0.6)  # The link is full.
    command("report", tmp_path / "out", "--plots", tmp_path / "plots")
    assert {"heat-map.png", "frontier.png"} <= {path.name for path in (tmp_path / "plots").iterdir()}
    best = RunFolder(tmp_path / "out").arm_folder(found["best"])
    shutil.move(min(best.iterdir()), tmp_path)
    assert "No setting reaches 50%" in command("sweep", tmp_path / "out", "--target", "50%")


def test_the_choice_tells_a_likely_setting_from_a_sure_one():
    scores = {
        "hopeless": (0.2, 0.1, 0.4),
        "maybe": (0.7, 0.5, 0.9),
        "likely": (0.8, 0.7, 0.9),
        "sure": (0.9, 0.8, 1),
    }
    by_price = [
        Setting(name, {}, {"success": Rate(rate, 0, 10, tuple(ci))}, 0, 0, 0, 0, True)
        for name, (rate, *ci) in scores.items()
    ]
    choice = _choose(by_price, "success", 0.8)
    assert (choice.cheapest, choice.sure, choice.cheaper) == ("likely", "sure", ("maybe",))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--vary fsp=1,2", "did you mean fps"), ("--vary fps", "write it like"), ("--vary fps=", "no values"),
        ("--vary fps=1,fast", "fps=fast"), ("--vary fps=1,1000", "--fps"), ("--vary out=a,b", "whole run"),
        ("--vary fps=1,2 --fps 3", "both given and varied"), ("--vary memory=maybe", "switch"),
        ("--vary frame-size=big", "640x360"), ("--vary latency=1s,quick", "unknown stage"),
        ("--vary seed=" + ",".join(map(str, range(300))), "256 combinations"),
    ],
)  # fmt: skip
def test_a_bad_grid_is_refused_before_anything_is_played(tmp_path, arguments, cause):
    with pytest.raises(InputError, match=cause):
        sweep(tmp_path, "--model", "oracle", *arguments.split())
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "repeat",
    ["--fps 1 --fps=4", "--clock real --clock virtual", "--option a=1 --option a=2", "--seed 1 --seed 2"],
)
def test_a_repeated_flag_never_silently_keeps_the_last(tmp_path, repeat):
    with pytest.raises(InputError, match="sweep --vary"):
        sweep(tmp_path, "--model", "oracle", *repeat.split(), name="run")


def test_a_flag_may_be_repeated_with_the_same_value(tmp_path):
    assert "oracle@0s" in sweep(
        tmp_path, "--model", "oracle", "--limit", 1, "--limit", 1, "--dry-run", name="run"
    )
    with pytest.raises(InputError, match="more than once"):
        command("cases", "generate", "--seed", 1, "--seed", 2)


def test_latency_specs_keep_their_own_commas():
    specs = [
        "1s",
        "tokens:400ms,60+uplink:1Mbps,drop+measured",
        "declared",
        "trace:a.csv,ms",
        "lognormal:1s,2s",
        "2s",
    ]
    assert split_specs(",".join(specs)) == specs


def test_a_repeated_flag_suggests_a_sweep_only_if_it_can_be_varied():
    with pytest.raises(InputError, match="--vary fps=1,2"):
        command("run", "--fps", "1", "--fps", "2")
    with pytest.raises(InputError, match=r"takes one value$"):
        command("run", "--video", "all", "--video", "none")
