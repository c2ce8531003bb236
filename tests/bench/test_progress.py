import re

from typer.testing import CliRunner

from ivg_stream.bench.progress import TimeLeft
from ivg_stream.cli.main import build_app
from tests.bench.running import WORLD, toy_suite


def test_the_time_left_allows_for_each_arms_speed_and_for_concurrency():
    left = TimeLeft(["quick", "slow"] * 5)
    left.count("quick", 1)
    assert left.seconds(1) == 9
    left.count("slow", 10)
    assert (left.seconds(1), left.seconds(2), left.seconds(100)) == (44, 22, 44 / 8)
    left.drop("slow")
    assert left.seconds(1) == 34


def test_a_sweep_says_how_long_is_left_where_there_is_no_terminal(tmp_path, monkeypatch):
    monkeypatch.setattr("ivg_stream.cli.progress.LINE_EVERY_S", -1)
    where = ["--suite", toy_suite(tmp_path), "--world", WORLD, "--out", str(tmp_path / "out")]
    result = CliRunner().invoke(
        build_app(), ["sweep", "--model", "oracle", "--latency", "1s", "--limit", "1", *where]
    )
    assert re.search(r"1/3 episodes after \d+ s, about \d+ s left\n", result.stderr)
    assert re.search(r"3/3 episodes after \d+ s\n", result.stderr)
