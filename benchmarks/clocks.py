"""Checks the two clocks against each other and against a server in another process. Takes about two minutes."""

import json
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from endpoint import endpoint
from runs import run

from ivg_stream.runtime.events import Replied
from ivg_stream.users.events import Began

CASE = ("--case", "caprese-compact-1", "--persona", "classic_expert")


def charged(title: str, **server: float) -> str:
    lines = []
    with endpoint(**server) as address, ThreadPoolExecutor() as pool:
        model = ("--model", f"ws://{address}", *CASE)
        runs = {clock: pool.submit(run, *model, "--clock", clock) for clock in ("virtual", "real")}
        for clock, future in runs.items():
            (record,) = future.result().records
            delays = [reply.delay_ms for reply in record.of(Replied)]
            pace = record.closed.wall_seconds / (record.closed.t_ms / 1000)
            lines.append(
                f"{title}, {clock}: median charged {median(delays):.1f} ms of {len(delays)}; wall/world {pace:.4f}"
            )
    return "\n".join(lines)


def slow_server() -> str:
    with endpoint(wait=5) as address:
        (record,) = run("--model", f"ws://{address}", *CASE, "--clock", "real").records
    (alone,) = run("--model", "silent", *CASE).records
    facts = [json.loads(reply.reply.flag) for reply in record.of(Replied)]
    same_work = list(record.of(Began)) == list(alone.of(Began))
    return (
        f"5 s a reply, real: longest gap between frames {max(each['gap_ms'] for each in facts):.0f} ms, "
        f"{record.closed.pacing.frames_skipped} skipped; the cook worked as if alone: {same_work}"
    )


def oracle() -> str:
    arm = (
        "--model",
        "oracle",
        "--latency",
        "2.4s",
        "--persona",
        "classic_expert",
        "--case",
        "caprese-compact-1",
    )
    arm += ("--case", "caprese-compact-3", "--case", "burrito-compact-1")
    settings = [("--clock", "real"), ("--concurrency", "1"), ("--concurrency", "3")]
    fingerprints = {tuple(run(*arm, *each).fingerprints) for each in settings}
    return f"oracle at 2.4s: the same fingerprints on both clocks and at any concurrency: {len(fingerprints) == 1}"


if __name__ == "__main__":
    with ThreadPoolExecutor() as checks:
        started = [
            checks.submit(charged, "waits 700 ms", wait=0.7),
            checks.submit(charged, "acks, 100 ms a frame, waits 700 ms", wait=0.7, frame_work=0.1),
            checks.submit(slow_server),
            checks.submit(oracle),
        ]
        for check in started:
            print(check.result(), flush=True)
