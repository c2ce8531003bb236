import json

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from ivg_stream.audio.settings import VoiceSettings
from ivg_stream.bench.config import Arm, RunConfig
from ivg_stream.bench.lab.budget import find_budget
from ivg_stream.bench.lab.compared_arms import arms_of
from ivg_stream.bench.lab.crossed import crossed_runner
from ivg_stream.bench.lab.sweep import Curve, ModelSweep
from ivg_stream.bench.lab.tables import budget_sentence
from ivg_stream.bench.reports.summary import load_report
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.scores.intervals import Rate
from ivg_stream.bench.scores.runs import score_run
from ivg_stream.bench.suites import dump_suite
from ivg_stream.cli.main import build_app
from ivg_stream.common.errors import InputError
from ivg_stream.latency.traces import read_trace
from ivg_stream.worlds.cases import Suite
from tests.bench.lab.models import command, play, spec
from tests.bench.running import WORLD, toy_suite
from tests.runtime.support import toy_case


def arm(won):
    return [(case, case < won, 1) for case in range(100)]


def test_the_budget_is_where_the_curve_falls_through_the_bar():
    delays, curve = (0, 1000, 3000), [arm(90), arm(88), arm(58)]
    # The bar is 10 + 0.9 * 80 = 82, a fifth of the way from 88 to 58.
    found = find_budget(delays, curve, arm(10))
    assert (found.status, found.ms, found.bar) == ("found", 1400, pytest.approx(0.82))
    assert 1000 < found.ci[0] < 1400 < found.ci[1] < 2000
    assert find_budget(delays, curve, arm(10), target=0.73).ms == 2000
    beyond = find_budget(delays, curve, arm(10), target=0.3)
    assert (beyond.status, beyond.ms, beyond.ci) == ("beyond_sweep", 3000, (3000, None))
    assert find_budget(delays, curve, arm(10), target=0.95).status == "under_target"
    assert find_budget(delays, curve, arm(89)).status == "no_gain"


@pytest.mark.parametrize(("target", "line"), [(0.89, "0s to 1s"), (0.88, "1s to 3s"), (0.6, "1s to 3s")])
def test_a_budget_names_the_delays_that_it_lies_between(target, line):
    delays = (0, 1000, 3000)
    curve = Curve((), Rate(), find_budget(delays, [arm(90), arm(88), arm(58)], arm(10), target))
    sweep = ModelSweep("model", (), delays, 100, curve, curve, {}, {})
    assert budget_sentence(sweep, "success", target).endswith(f"a straight line from {line}.")


def test_one_unlucky_point_does_not_set_the_budget():
    assert find_budget((0, 1000, 2000, 3000), [arm(100), arm(88), arm(96), arm(0)], arm(0)).ms > 2000


def test_sweep_plays_silent_and_groups_by_window(tmp_path):
    where = ["--suite", toy_suite(tmp_path), "--world", WORLD, "--persona", "baseline", "--workers", 1]
    out = command(
        "sweep",
        "--model",
        "oracle",
        "--latency",
        "1s,9s",
        *where,
        "--out",
        tmp_path / "s",
        "--format",
        "json",
    )
    (model,) = json.loads(out)["models"]
    assert (model["delays_ms"], model["episodes"]) == ([0, 1000, 9000], 4)
    assert {name: each["silent"]["of"] for name, each in model["by_window"].items()} == {
        "under 3 s": 2,
        "3 to 6 s": 2,
    }
    assert model["success"]["rates"][0]["count"] > 0 == model["success"]["rates"][2]["count"]
    assert "Latency budget of oracle" in command("sweep", tmp_path / "s", "--target", "12.5%")
    assert "still scores 12.5%" in (tmp_path / "s" / "report.html").read_text()
    limited = CliRunner().invoke(build_app(), ["sweep", str(tmp_path / "s"), "--limit", "1", "--seed", "0"])
    assert (limited.exit_code, limited.stderr.split(":")[0]) == (0, "Ignoring --limit, --seed")
    with pytest.raises(InputError, match="fixed delays"):
        command("sweep", "--model", "oracle", "--latency", "measured")


def test_compare_pairs_the_arms_of_several_runs(tmp_path):
    one = play(tmp_path, Arm("oracle", "0s"), Arm("oracle", "9s"), name="one")
    two = play(tmp_path, Arm("oracle", "9s"), name="two", limit=3)
    found = json.loads(command("compare", one, two, "--format", "json"))["differences"]
    won = load_report(one).arms[0].success.rate
    assert [(each["of"], each["metric"]) for each in found] == [
        (n, m) for n in (4, 3) for m in ("success", "prevention")
    ]
    assert found[0]["difference"] == -won and found[0]["p_holm"] >= found[0]["p"]
    with pytest.raises(InputError, match="share a scored episode"):
        command("compare", two, play(tmp_path, Arm("oracle"), name="three", seed=1))


def test_crossed_plays_each_model_under_each_timing(tmp_path):
    out = play(tmp_path, Arm(spec("sharp")), Arm(spec("slow")), limit=2)
    cells = json.loads(command("compare", out, "--crossed", "--format", "json"))["crossed"]
    assert [each["success"]["of"] for each in cells] == [2] * 4
    arms = load_report(out / "crossed").arms
    assert arms[0].delay_ms == arms[2].delay_ms != arms[1].delay_ms == arms[3].delay_ms
    assert arms[1].delay_ms.median >= 20
    assert "with the timing of" in command("compare", out, "--crossed")


def test_crossed_keeps_a_voice_run_aloud(tmp_path):
    pytest.importorskip("onnxruntime")
    run = score_run(play(tmp_path, Arm(spec("sharp")), Arm(spec("slow")), limit=1))
    aloud = replace(run.manifest, rules=replace(run.manifest.rules, voice=VoiceSettings(snr_db=10)))
    runner = crossed_runner(arms_of([replace(run, manifest=aloud)]), tmp_path / "crossed")
    assert (runner.manifest.rules.voice, runner.progress.planned) == (aloud.rules.voice, 4)


def test_profile_writes_a_trace(tmp_path):
    where = ["--suite", toy_suite(tmp_path), "--world", WORLD, "--out", tmp_path / "t.csv"]
    assert "lognormal:" in command("profile", "--model", spec("slow"), "--calls", 7, *where)
    delays = read_trace(str(tmp_path / "t.csv")).delays_ms
    assert len(delays) == 7 and min(delays) >= 20


def test_the_judge_resumes_and_a_failure_is_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_FOLDER", str(tmp_path))
    out, judge = play(tmp_path, Arm("oracle"), Arm("silent")), spec("marker")
    (tmp_path / "confused").touch()
    command("judge", out, "--model", judge, status=1)
    quality = load_report(out).arms[0].judges[judge]
    assert quality.overall.mean is None and quality.missing_lines > 0
    (tmp_path / "confused").unlink()
    command("judge", out, "--model", judge)
    calls = (tmp_path / "calls").read_text()
    command("judge", out, "--model", judge)
    assert (tmp_path / "calls").read_text() == calls and "add_foreign, about sugar" in calls
    oracle, silent = load_report(out).arms
    assert (oracle.quality.mean, oracle.quality.of, silent.quality.mean) == (4, quality.missing_lines, None)
    assert "Quality of what was said" in (out / "report.html").read_text()


def test_a_run_keeps_its_trace_and_refuses_a_changed_one(tmp_path):
    (fast := tmp_path / "t.csv").write_text("delay_ms\n0\n")
    first = play(tmp_path, Arm("oracle", f"trace:{fast}"), name="a")
    fast.write_text("delay_ms\n9000\n")
    with pytest.raises(InputError, match="have changed"):
        play(tmp_path, Arm("oracle", f"trace:{fast}"), name="a")
    fast.unlink()
    assert load_report(first).arms[0].delay_ms.median == 0


def test_the_judge_names_a_first_error_that_the_record_cannot(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_FOLDER", str(tmp_path))
    (suite := tmp_path / "guided.yaml").write_text(
        dump_suite(Suite((replace(toy_case(), category="prevention", capabilities=("detection",)),)))
    )
    config = RunConfig((Arm("reciter"), Arm(spec("nasty"))), suites=(str(suite),), limit=1)
    Runner(config).run(out := tmp_path / "run")
    assert [arm.first_errors["untold"] for arm in load_report(out).arms] == [0, 1]
    command("judge", out, "--model", spec("marker"))
    unheard, judged = load_report(out).arms
    assert (unheard.first_errors["timing"], judged.first_errors["rule_reasoning"]) == (1, 1)
    assert judged.by_capability["detection"].success.of == judged.by_category["prevention"].success.of == 1
