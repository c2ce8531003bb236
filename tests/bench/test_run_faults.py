"""What a run does about a damaged folder, a wandering assistant, and an endpoint's faults."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from anyio import to_thread
from msgspec.structs import replace

import ivg_stream
from ivg_stream.bench.audit import replay_run
from ivg_stream.bench.config import Arm, Prices
from ivg_stream.bench.runner import Runner
from ivg_stream.common.errors import InputError, IvgStreamError
from ivg_stream.runtime.events import Replied
from ivg_stream.runtime.record import read_record
from tests.adapters.fakes import Canned, FakeOpenAi, Turn
from tests.adapters.support import KEY, options
from tests.bench.running import closed_records, toy_command, toy_config


@pytest.fixture(autouse=True)
def made_up_key(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)


def garble(path):
    lines = path.read_text().splitlines()
    path.write_text("\n".join([*lines[:3], "garbage", *lines[4:]]) + "\n")


@pytest.mark.parametrize(
    "spoil",
    [
        garble,
        lambda path: path.write_text(re.sub(r'.*"type":"cued".*\n', "", path.read_text())),
        lambda path: path.write_bytes(path.read_bytes()[:-10]),
        lambda path: path.write_bytes(path.read_bytes()[:40]),
        lambda path: path.write_bytes(path.read_bytes().partition(b"\n")[2]),
        lambda path: shutil.copy(next(path.parents[1].glob(f"oracle*/{path.name}")), path),
        lambda path: shutil.copy(max(path.parent.iterdir()), path),
        lambda path: path.write_text(path.read_text().replace('"seed":0,"repeat"', '"seed":7,"repeat"')),
    ],
)
def test_a_bad_record_is_named_left_out_and_played_again(tmp_path, spoil):
    config, out = toy_config(tmp_path, Arm("oracle"), Arm("silent"), limit=2), tmp_path / "run"
    Runner(config).run(out)
    spoil(path := min(out.glob("episodes/silent*/*")))
    report = ivg_stream.load_report(out)
    assert report.arms[1].scored == 1 and path.name in str((report.run.damaged, report.arms[1].notes))
    assert bool(report.run.damaged) == any(fault for _, fault in replay_run(out))
    progress = Runner(config).run(out)
    assert progress.complete and path.name in progress.notes[0]
    assert [arm.scored for arm in ivg_stream.load_report(out).arms] == [2, 2]
    assert not Runner(config).run(out).notes


def test_a_strangers_page_survives(tmp_path):
    (page := tmp_path / "report.html").write_text("mine")
    with pytest.raises(InputError, match=r"has report\.html but no run\.json"):
        Runner(toy_config(tmp_path, Arm("silent"))).run(tmp_path)
    assert page.read_text() == "mine"


WANDERS = {
    "at import": "os.chdir('elsewhere')\ndef assistant(observation):\n    open('weights').close()",
    "in a call": "def assistant(observation):\n    os.chdir(os.path.dirname(__file__) + '/elsewhere')",
}


@pytest.mark.parametrize(("when", "workers"), [("at import", "1"), ("in a call", "1"), ("in a call", "2")])
def test_an_assistant_may_change_the_working_folder(tmp_path, when, workers):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/weights").touch()
    (tmp_path / "mine.py").write_text(f"import os\n{WANDERS[when]}\n")
    command = toy_command(tmp_path, "run", "--model", "mine.py:assistant", "--latency", "0s", "--limit", "3")
    command[command.index("--suite") + 1] = "toy.yaml"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([*command, "--workers", workers], cwd=tmp_path, env=environment, check=True)
    assert len(closed_records(tmp_path / "run")) == 3 and (tmp_path / "run/report.html").exists()
    assert [path.name for path in (tmp_path / "elsewhere").iterdir()] == ["weights"]


async def played(tmp_path, fake, prices=None, **settings):
    async with fake:
        arm = Arm("openai/x", "0s", adapter=options(fake.url), prices=prices)
        runner = Runner(toy_config(tmp_path, arm, **{"limit": 1} | settings))
        progress = await to_thread.run_sync(runner.run, tmp_path / "run")
    return progress, ivg_stream.load_report(tmp_path / "run").arms[0]


def whole(finish="stop", **message):
    return Canned(json.dumps({"choices": [{"message": message, "finish_reason": finish}]}).encode())


async def test_a_cap_on_cost_stops_a_run_that_counts_no_tokens(tmp_path):
    progress, arm = await played(tmp_path, whole(content=""), Prices(1000, 1000), limit=3, max_cost=0.0001)
    assert progress.finished == 1 and "openai/x reports no token counts" in progress.notes[0]
    assert "came with no token count" in str(arm.notes)


async def test_replies_with_no_count_cost_the_mean_of_the_rest(tmp_path):
    class Forgetful(FakeOpenAi):
        def closing(self, turn):
            return super().closing(turn)[:: 1 + len(self.requests) % 2]

    progress, _ = await played(tmp_path, fake := Forgetful(), Prices(1e6, 0), max_cost=1e9)
    assert progress.cost == pytest.approx(100 * len(fake.requests)) and "estimate" in progress.notes[0]


async def test_the_report_says_why_replies_were_cut_off(tmp_path):
    _, arm = await played(tmp_path, whole("length", content=None, reasoning="Hmm."))
    assert "cut off (length: raise --max-tokens" in str(arm.notes)


async def test_the_report_gives_retries_and_the_time_that_they_lost(tmp_path):
    _, arm = await played(tmp_path, FakeOpenAi(Turn(status=429, headers={"Retry-After": "0.3"})))
    assert arm.retries.count == 1 and arm.retries.seconds >= 0.29
    assert "which the delays leave out" in str(arm.notes)


async def test_a_cluster_calls_the_commands_address_and_returns_a_void_record(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")

    def run(theirs):
        environment = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENAI_BASE_URL": theirs}
        with distributed.LocalCluster(
            n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, env=environment,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False}, silence_logs=50,
        ) as cluster:  # fmt: skip
            monkeypatch.setenv("OPENAI_BASE_URL", ours.url)
            config = toy_config(tmp_path, Arm("openai/x", "0s"), cases=("toy-3",))
            Runner(replace(config, cluster=cluster.scheduler_address)).run(tmp_path / "run")

    async with FakeOpenAi(*[Turn()] * 3, then=Turn(status=401)) as ours, FakeOpenAi() as theirs:
        with pytest.raises(IvgStreamError, match="HTTP 401"):
            await to_thread.run_sync(run, theirs.url)
    record = read_record(next(tmp_path.glob("run/episodes/*/*")))
    assert (record.closed.status, len(list(record.of(Replied))), theirs.requests) == ("void", 3, [])


def test_the_renderer_works_where_no_cache_can_be_written():
    code = "from ivg_stream.worlds.engine.render import frames, raster"
    # Numba is left only the place that is for notebooks, as if the others were read-only.
    environment = os.environ | {"NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    ran = subprocess.run(
        [sys.executable, "-c", code],
        env=environment,
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[2],
    )
    assert (ran.returncode, ran.stderr.count("\n"), "NUMBA_CACHE_DIR" in ran.stderr) == (0, 1, True)
