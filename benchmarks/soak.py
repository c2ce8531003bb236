"""Real-time episodes against faulty endpoints, then a count of what is left over: soak.py [MINUTES]. Linux only."""

import gc
import os
import sys
import tempfile
import threading
import time
from asyncio import Task
from collections import Counter
from itertools import count
from pathlib import Path

from endpoint import endpoint

from ivg_stream import AdapterOptions, Arm, RunConfig
from ivg_stream.bench.audit import replay_run
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.store import read_closing

AT_ONCE, ROUND = 6, 12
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
    """Rounds of the same cases under new seeds, so that a leak can be told from caches that are filling."""
    before, began, ends, differing = leftovers(), time.monotonic(), Counter(), 0
    with endpoint(wait=0.4, faults=0.05) as address:
        options = AdapterOptions(base_url=f"http://{address}/v1", timeout_ms=3000)
        arms = tuple(Arm(spec, clock="real", adapter=options) for spec in (f"ws://{address}", "openai/fake"))
        for seed in count():
            config = RunConfig(arms, suites=SUITES, limit=ROUND, seed=seed, concurrency=AT_ONCE)
            with tempfile.TemporaryDirectory() as out:
                Runner(config).run(Path(out))
                ends.update(
                    closed.status if (closed := read_closing(path)) else "open"
                    for path in Path(out).glob("episodes/*/*")
                )
                differing += sum(fault is not None for _, fault in replay_run(Path(out)))
            took = (time.monotonic() - began) / 60
            print(f"{took:.0f} minutes: {resident_mb():.0f} MB resident", flush=True)
            if took >= minutes:
                break
    time.sleep(12)  # anyio keeps an idle thread for ten seconds.
    print(f"{dict(ends)}; {differing} differ on replay")
    print(f"before: {before}\nafter:  {leftovers()}")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 20)
