"""One process, two workers and a Dask cluster, each also with a worker killed mid-run. Linux only.

The scheduler and its two workers are separate programs on 127.0.0.1, each in an empty folder of its own.

    python benchmarks/cluster.py [SUITE ...]
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from runs import COMMAND

from ivg_stream import load_report
from ivg_stream.bench.store import read_closing

DASK = str(Path(sys.executable).with_name("dask"))
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
SUITES = sys.argv[1:] or ["kitchen", "kitchen-hard", "everyday-hard", "workshop"]
EPISODES = (
    "--model",
    "oracle",
    "--latency",
    "lognormal:2s,5s",
    "--limit",
    "60",
    *(f"--suite={each}" for each in SUITES),
)
KILL_AFTER = 20


@contextmanager
def dask(*arguments: str) -> Iterator[subprocess.Popen]:
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen([DASK, *arguments, *LOOPBACK], cwd=home, stderr=subprocess.DEVNULL) as process,
    ):
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def cluster() -> Iterator[tuple[str, int]]:
    """Gives the scheduler's address, and the process id of one worker."""
    with ExitStack() as stack:
        card = Path(stack.enter_context(tempfile.TemporaryDirectory()), "scheduler.json")
        stack.enter_context(dask("scheduler", "--port", "0", "--scheduler-file", str(card)))
        while not (card.exists() and card.read_text().endswith("}")):
            time.sleep(0.1)
        address = json.loads(card.read_text())["address"]
        workers = [
            stack.enter_context(dask("worker", address, "--nthreads", "1", "--no-nanny")) for _ in "ab"
        ]
        yield address, workers[0].pid


def a_child_of(pid: int) -> int:
    return int("".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")).split()[0])


def play(title: str, *options: str, victim: Callable[[int], int] | None = None) -> tuple[str, ...]:
    """`victim` maps the run's process id to the one to kill."""
    with tempfile.TemporaryDirectory() as out:
        command = [COMMAND, "run", *EPISODES, "--out", out, *options]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
            while victim and run.poll() is None and len(list(Path(out).glob("episodes/*/*"))) < KILL_AFTER:
                time.sleep(0.1)
            if victim:
                os.kill(victim(run.pid), signal.SIGKILL)
        records = Path(out).glob("episodes/*/*.jsonl")
        closed = Counter(path.name.partition(".")[0] for path in records if read_closing(path))
        print(
            f"{title}: status {run.returncode}, {len(closed)} episodes, "
            f"{closed.total() - len(closed)} finished twice",
            flush=True,
        )
        return tuple(episode.fingerprint for episode in load_report(out).episodes)


if __name__ == "__main__":
    results = [
        play("one process", "--workers", "1"),
        play("two workers", "--workers", "2"),
        play("two workers, one killed", "--workers", "2", victim=a_child_of),
    ]
    with cluster() as (address, worker):
        results.append(play("Dask", "--cluster", address))
        results.append(play("Dask, one worker killed", "--cluster", address, victim=lambda _: worker))
    print(f"the same fingerprints in {', '.join(SUITES)}: {len(set(results)) == 1}")
