import os
import random
import resource
import signal
import socket
import subprocess
import sys
import threading
import time
from collections import Counter

import pytest
from msgspec.structs import replace
from websockets.sync.server import serve

import ivg_stream
from ivg_stream.adapters.protocol import Usage
from ivg_stream.bench.audit import replay_run
from ivg_stream.bench.config import Arm, Prices, RunConfig, read_config
from ivg_stream.bench.estimate import estimate
from ivg_stream.bench.plan import make_plan
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.store import RunFolder, read_closing
from ivg_stream.bench.workers import on_cluster
from ivg_stream.common.errors import InputError, IvgStreamError
from tests.bench.running import WORLD, closed_records, fingerprints, toy_command, toy_config

FLAKY = """
from pathlib import Path

def assistant(observation):
    if Path(__file__).with_name("broken").exists():
        raise RuntimeError("the endpoint is down")
"""


def test_a_limit_is_spread_over_the_suite_and_only_grows():
    small, whole = (make_plan(RunConfig((Arm("silent"),), limit=limit)).episodes for limit in (15, None))
    assert len(set(whole)) == 150
    assert whole[:15] == small
    assert Counter(key.persona for key in small) == dict.fromkeys({key.persona for key in whole}, 5)
    assert min(Counter(key.case.split("-")[0] for key in small).values()) >= 2
    assert len({key.case[-1] for key in small}) == 5


def test_concurrency_and_workers_change_no_fingerprint(tmp_path):
    config = toy_config(tmp_path, Arm("oracle", "lognormal:1s,3s"), Arm("silent"))
    for name, settings in {
        "one": {},
        "many": {"concurrency": 5, "workers": 1},
        "two": {"workers": 2},
    }.items():
        assert Runner(replace(config, **{"workers": 1} | settings)).run(tmp_path / name).complete
    assert fingerprints(tmp_path / "one") == fingerprints(tmp_path / "many") == fingerprints(tmp_path / "two")
    assert len(set(fingerprints(tmp_path / "one").values())) > 4
    assert [fault for _, fault in replay_run(tmp_path / "two")] == [None] * 24


def test_resuming_plays_only_what_is_void_or_torn_and_keeps_every_attempt(tmp_path):
    (model := tmp_path / "flaky.py").write_text(FLAKY)
    config, out = (
        toy_config(tmp_path, Arm(f"{model}:assistant", "0s"), Arm("silent"), limit=2),
        tmp_path / "run",
    )
    (tmp_path / "broken").touch()
    first = Runner(config).run(out)
    assert (first.void, first.complete) == (2, False)
    assert "the endpoint is down" in first.notes[0]
    torn = next(out.glob("episodes/silent*/*.jsonl"))
    torn.write_bytes(torn.read_bytes()[:-20])
    (tmp_path / "broken").unlink()
    assert Runner(config).run(out).complete
    assert Counter(closed and closed.status for closed in map(read_closing, out.glob("episodes/*/*"))) == {
        "void": 2, None: 1, "scored": 4,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 1}, "seed was '0' and is now '1'"),
        ({"limit": 1}, "left out"),
        ({"no_mistakes": True}, "no_mistakes"),
        ({"arms": (Arm("silent", clock="real"),)}, "clock was 'virtual'"),
        ({"arms": (Arm("nag"),)}, "other arms"),
    ],
)
def test_a_folder_made_with_other_settings_is_refused(tmp_path, change, cause):
    config = toy_config(tmp_path, Arm("silent"), limit=3)
    Runner(config).run(tmp_path / "run")
    with pytest.raises(InputError, match=cause):
        Runner(replace(config, **change)).run(tmp_path / "run")


def test_a_run_can_gain_arms_and_episodes(tmp_path):
    Runner(toy_config(tmp_path, Arm("silent"), limit=2)).run(tmp_path / "run")
    Runner(toy_config(tmp_path, Arm("silent"), Arm("nag"), limit=4)).run(tmp_path / "run")
    assert len(list(tmp_path.glob("run/episodes/*/*"))) == 8


def test_a_folder_in_use_is_refused(tmp_path):
    with RunFolder(tmp_path / "run").locked(), pytest.raises(InputError, match="in use"):
        Runner(toy_config(tmp_path, Arm("silent"))).run(tmp_path / "run")


def test_a_config_file_names_its_arms_and_a_dry_run_prices_them(tmp_path):
    toy_config(tmp_path)
    (path := tmp_path / "run.yaml").write_text(
        f"suites: [toy.yaml]\nworlds: ['{WORLD}']\narms:\n"
        "- {name: near, model: openai/m, latency: 0s, adapter: {base_url: 'http://127.0.0.1:1'},"
        " prices: {input: 1, output: 2}}\n- {name: slow, model: oracle, latency: 4s}\n"
    )
    near, slow = estimate(Runner(read_config(path)))
    assert near.calls == pytest.approx(4 * slow.calls, abs=3)
    assert near.cost == pytest.approx((near.tokens + 30 * near.calls) / 1e6, rel=0.01)
    assert (slow.tokens, slow.cost) == (0, None)


def test_cached_tokens_have_their_own_price():

    assert Prices(2, 10, 0.5).cost(Usage(input=3_000_000, output=100_000, cached=2_000_000)) == 4


def wait_for_more(out, records, process):
    deadline = time.monotonic() + 60
    while len(closed_records(out)) <= records and process.poll() is None and time.monotonic() < deadline:
        time.sleep(0.002)


def test_a_run_killed_at_twenty_random_moments_resumes_to_the_same_episodes(tmp_path):
    arms = ["--model", "oracle", "--latency", "lognormal:1s,3s", "--repeats", "30", "--workers", "1"]
    Runner(toy_config(tmp_path, Arm("oracle", "lognormal:1s,3s"), repeats=30, workers=1)).run(
        tmp_path / "whole"
    )
    chance, out, kills = random.Random(0), tmp_path / "killed", 0
    for _ in range(20):
        with subprocess.Popen(toy_command(tmp_path, out, *arms), stderr=subprocess.DEVNULL) as process:
            wait_for_more(out, len(closed_records(out)), process)
            time.sleep(chance.uniform(0, 0.005))
            process.kill()
        kills += process.returncode == -signal.SIGKILL
    subprocess.run(toy_command(tmp_path, out, *arms), check=True, capture_output=True)
    assert kills >= 5
    assert fingerprints(out) == fingerprints(tmp_path / "whole")
    assert len(closed_records(out)) == 360


def test_ctrl_c_keeps_every_finished_episode(tmp_path):
    out = tmp_path / "run"
    command = toy_command(tmp_path, out, "--model", "silent", "--clock", "real", "--concurrency", "1")
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        wait_for_more(out, 0, process)
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=30)[1]
    assert (process.returncode, "Traceback" in errors) == (130, False)
    assert "Finished episodes are kept" in errors
    assert {fault for _, fault in replay_run(out)} == {None}


def test_a_disk_that_takes_no_more_gives_a_clear_error_and_loses_nothing(tmp_path):
    out = tmp_path / "run"
    subprocess.run(
        toy_command(tmp_path, out, "--model", "oracle", "--limit", "2"), check=True, capture_output=True
    )
    before = fingerprints(out)
    full = subprocess.run(
        toy_command(tmp_path, out, "--model", "oracle"), capture_output=True, text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500)),
    )  # fmt: skip
    assert (full.returncode, "Traceback" in full.stderr) == (1, False)
    assert "Finished episodes are safe" in full.stderr
    assert fingerprints(out) == before
    assert Runner(toy_config(tmp_path, Arm("oracle"))).run(out).complete


KILLER = """
import os
from pathlib import Path

def assistant(observation):
    try:
        Path(__file__).with_name("alive").unlink()
    except FileNotFoundError:
        return None
    os._exit(1)
"""


def test_a_worker_that_dies_loses_and_repeats_nothing(tmp_path):
    (model := tmp_path / "dies.py").write_text(KILLER)
    config = toy_config(tmp_path, Arm(f"{model}:assistant", "0s", name="a"), limit=4, workers=2)
    Runner(replace(config, workers=1)).run(tmp_path / "calm")
    (tmp_path / "alive").touch()
    assert Runner(config).run(tmp_path / "run").complete
    assert not (tmp_path / "alive").exists()
    assert fingerprints(tmp_path / "run") == fingerprints(tmp_path / "calm")
    assert len(closed_records(tmp_path / "run")) == 4


def test_a_dask_cluster_gives_the_same_fingerprints_and_survives_a_dead_worker(tmp_path):
    distributed = pytest.importorskip("distributed")
    (model := tmp_path / "dies.py").write_text(KILLER)
    config = toy_config(tmp_path, Arm("oracle", "lognormal:1s,3s"), Arm(f"{model}:assistant", "0s"), limit=4)
    Runner(config).run(tmp_path / "here")
    (tmp_path / "alive").touch()
    environment = {"PYTHONPATH": os.pathsep.join(sys.path)}
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, env=environment,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False}, silence_logs=50,
    ) as cluster:  # fmt: skip
        assert Runner(replace(config, cluster=cluster.scheduler_address)).run(tmp_path / "there").complete
    assert not (tmp_path / "alive").exists()
    assert fingerprints(tmp_path / "there") == fingerprints(tmp_path / "here")


async def test_a_cluster_with_no_worker_is_refused_and_left(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr("ivg_stream.bench.workers.CLUSTER_TIMEOUT_S", 2)
    async with distributed.Scheduler(
        host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0"
    ) as idle:
        with pytest.raises(IvgStreamError, match="cannot use the Dask cluster"):
            async with on_cluster(idle.address):
                pass
        with pytest.raises(ValueError, match="No clients found"):
            distributed.default_client()


async def test_a_run_is_started_and_read_from_python_even_under_a_running_loop(tmp_path):
    report = ivg_stream.run(
        toy_config(tmp_path, Arm("oracle"), Arm("silent"), video="failures", limit=2), tmp_path / "run"
    )
    assert report == ivg_stream.load_report(tmp_path / "run")
    assert [(arm.model, arm.scored) for arm in report.arms] == [("oracle", 2), ("silent", 2)]
    assert (
        len(list(tmp_path.glob("run/videos/*/*.mp4")))
        == sum(not each.success for each in report.episodes)
        >= 2
    )


@pytest.mark.parametrize("behaviour", ["dead", "hangs", "disconnects"])
def test_a_broken_server_gives_a_message_a_void_episode_and_status_1(tmp_path, behaviour):
    def serve_one(client):
        client.recv()
        client.send('{"type": "ready"}')
        for message in client:
            if behaviour == "disconnects" and '"poll"' in message:
                return

    with serve(serve_one, "127.0.0.1", 0) as server, socket.socket() as deaf:
        # Bound but not listening, so that no other test can be given the dead port.
        deaf.bind(("127.0.0.1", 0))
        port = (deaf if behaviour == "dead" else server.socket).getsockname()[1]
        url = f"ws://user:hunter2secret@127.0.0.1:{port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        options = ["--model", url, "--limit", "1", "--timeout", "300ms", "--retries", "0"]
        ran = subprocess.run(
            toy_command(tmp_path, tmp_path / "run", *options), capture_output=True, text=True
        )
    assert (ran.returncode, "Traceback" in ran.stderr, "void in ws://" in ran.stderr) == (1, False, True), (
        ran.stderr
    )
    assert [closed.status for closed in closed_records(tmp_path / "run").values()] == ["void"]
    stored = "".join(
        path.read_text(errors="replace") for path in (tmp_path / "run").rglob("*") if path.is_file()
    )
    assert "hunter2secret" not in stored + ran.stdout + ran.stderr


def test_a_wrong_case_folder_or_option_is_met_with_what_to_do(tmp_path):
    with pytest.raises(InputError, match="add --suite phone"):
        Runner(ivg_stream.RunConfig((Arm("oracle"),), cases=("restrict-app-1",)))
    with pytest.raises(InputError, match="--latency once for each"):
        Runner(toy_config(tmp_path, Arm("oracle", "1s,2s")))
    lost = ivg_stream.AdapterOptions(provider={"weights": str(tmp_path / "lost.npz")})
    with pytest.raises(ivg_stream.IvgStreamError, match="cannot read the watcher's weights"):
        Runner(toy_config(tmp_path, Arm("watcher", adapter=lost), limit=2)).run(tmp_path / "first")
    for folder in (tmp_path, tmp_path / "frist"):
        with pytest.raises(InputError, match=r"is not a run.*Try .*first"):
            ivg_stream.load_report(folder)


def test_replay_counts_what_it_cannot_check_apart(tmp_path):
    Runner(toy_config(tmp_path, Arm("oracle"), limit=3, workers=1)).run(out := tmp_path / "run")
    ran = subprocess.run([sys.executable, "-m", "ivg_stream", "replay", out], capture_output=True, text=True)
    reason, total = ran.stdout.splitlines()
    assert (ran.returncode, "--world" in reason, total) == (1, True, "3 could not be checked.")
