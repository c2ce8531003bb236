"""Real-time episodes against faulty endpoints, then a count of what is left over: soak.py [MINUTES]. Linux only."""

import gc
import os
import sys
import tempfile
import threading
import time
from asyncio import Task
from collections import Counter
from pathlib import Path

from endpoint import endpoint

from ivg_stream import AdapterOptions, Arm, RunConfig
from ivg_stream.bench.audit import replay_run
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.store import read_closing

AT_ONCE, EPISODE_MINUTES = 6, 1.5
SUITES = ("kitchen", "home", "workshop", "kitchen-hard")


def resident_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def leftovers() -> dict[str, int]:
    gc.collect()
    links = [str(path.readlink()) for path in Path("/proc/self/fd").iterdir() if path.exists()]
    return {
        "tasks": sum(isinstance(each, Task) and not each.done() for each in gc.get_objects()),
        "sockets": sum(link.startswith("socket:") for link in links),
        "threads": threading.active_count(),
        "processes": sum(
            len(path.read_text().split()) for path in Path("/proc/self/task").glob("*/children")
        ),
    }


def main(minutes: float) -> None:
    before, memory, finished = leftovers(), [], threading.Event()

    def sample() -> None:
        while not finished.wait(minutes * 6):
            memory.append(round(resident_mb()))

    (sampler := threading.Thread(target=sample, daemon=True)).start()
    with endpoint(wait=0.4, faults=0.05) as address, tempfile.TemporaryDirectory() as out:
        options = AdapterOptions(base_url=f"http://{address}/v1", timeout_ms=3000)
        arms = tuple(Arm(spec, clock="real", adapter=options) for spec in (f"ws://{address}", "openai/fake"))
        limit = round(minutes / EPISODE_MINUTES * AT_ONCE / len(arms)) + AT_ONCE // 2
        began = time.monotonic()
        progress = Runner(RunConfig(arms, suites=SUITES, limit=limit, concurrency=AT_ONCE)).run(Path(out))
        took = (time.monotonic() - began) / 60
        finished.set()
        ends = Counter(
            closed.status if (closed := read_closing(path)) else "open"
            for path in Path(out).glob("episodes/*/*")
        )
        differing = sum(fault is not None for _, fault in replay_run(Path(out)))
    sampler.join()
    time.sleep(1)
    print(f"{took:.1f} minutes, {progress.planned} episodes: {dict(ends)}; {differing} differ on replay")
    print(f"resident MB, every {minutes / 10:g} minutes: {memory}")
    print(f"before: {before}\nafter:  {leftovers()}")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 20)
