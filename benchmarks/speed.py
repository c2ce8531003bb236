"""The harness's speed and scale, each beside its peer: python benchmarks/speed.py [PART ...]. Linux only."""

import asyncio
import json
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from endpoint import endpoint
from runs import COMMAND, p99, run

from ivg_stream.runtime.events import Replied

ONE_CORE = ("--workers", "1")
EMPTY_TYPER = "import typer\ndef main() -> None:\n    'Nothing.'\ntyper.run(main)"


def virtual() -> None:
    with endpoint() as address:
        for title, model in {"instant WebSocket model": f"ws://{address}", "oracle": "oracle"}.items():
            played = run("--model", model, "--latency", "0s", "--limit", "50", *ONE_CORE)
            wall_seconds = sum(record.closed.wall_seconds for record in played.records)
            print(f"virtual clock, {title}: {played.world_seconds / wall_seconds:.0f} times real time")


def real() -> None:
    async def sleeper(lags: list[float]) -> None:
        began = time.perf_counter()
        for tick in range(1, 100):
            await asyncio.sleep(began + tick / 10 - time.perf_counter())
            lags.append(1000 * (time.perf_counter() - began - tick / 10))

    async def bare_loop() -> float:
        lags: list[float] = []
        await asyncio.gather(*(sleeper(lags) for _ in range(32)))
        return p99(lags)

    bare = asyncio.run(bare_loop())
    with endpoint(wait=0.7) as address:
        records = run(
            "--model", f"ws://{address}", "--clock", "real", "--limit", "32", "--concurrency", "32"
        ).records
    lag = p99(
        [tenths / 10 for record in records for tenths in Counter(record.closed.pacing.tick_lag).elements()]
    )
    skipped = sum(record.closed.pacing.frames_skipped for record in records)
    degraded = sum(bool(record.closed.pacing.degraded) for record in records)
    held = sum(bool(record.closed.pacing.held_ms) for record in records)
    print(
        f"real clock, 32 at once: p99 tick lag {lag:.1f} ms, bare loop {bare:.1f} ms; "
        f"{skipped} frames dropped, {degraded} degraded, {held} held back"
    )
    replies = [reply for record in records for reply in record.of(Replied)]
    errors = [abs(reply.delay_ms - json.loads(reply.reply.flag)["took_ms"]) for reply in replies]
    print(
        f"error in measured latency: median {median(errors):.1f} ms, p99 {p99(errors):.1f} ms, of {len(errors)}"
    )


def start() -> None:
    def seconds(*command: str) -> float:
        began = time.perf_counter()
        subprocess.run([*command, "--help"], check=True, capture_output=True)
        return time.perf_counter() - began

    pairs = [(seconds(COMMAND), seconds(sys.executable, "-c", EMPTY_TYPER)) for _ in range(21)]
    ours, empty = map(median, zip(*pairs, strict=True))
    print(
        f"--help: {1000 * ours:.0f} ms, an empty Typer program {1000 * empty:.0f} ms: {ours / empty:.2f} times"
    )


def length() -> None:
    """A world's tasks have their own length, so a long episode is one with ten times the ticks, frames and calls."""
    with endpoint() as address:
        episode = ("--model", f"ws://{address}", "--latency", "0s", "--limit", "1")
        usual, long = run(*episode), run(*episode, "--tick", "10ms", "--fps", "20", "--poll", "100ms")
    ratio = long.records[0].closed.wall_seconds / usual.records[0].closed.wall_seconds
    print(
        f"an episode ten times as long: {ratio:.1f} times the time, "
        f"{long.peak_mb / usual.peak_mb:.2f} times the memory"
    )
    usual, long = (run("--model", "nag", "--repeats", repeats, *ONE_CORE) for repeats in ("1", "10"))
    print(
        f"a run ten times as long: {long.seconds / usual.seconds:.1f} times the time, "
        f"{long.peak_mb / usual.peak_mb:.2f} times the memory"
    )


def workers() -> None:
    one, two = (run("--model", "oracle", "--workers", count) for count in ("1", "2"))
    with ThreadPoolExecutor() as pool:
        apart = max(
            each.seconds for each in pool.map(lambda _: run("--model", "oracle", *ONE_CORE), range(2))
        )
    print(
        f"two separate runs at once, which is all that these cores can give: {2 * one.seconds / apart:.2f} times"
    )
    print(
        f"two workers: {one.seconds / two.seconds:.2f} times as fast as one; "
        f"same fingerprints: {one.fingerprints == two.fingerprints}"
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (virtual, real, start, length, workers)}
    for name in sys.argv[1:] or parts:
        parts[name]()
