"""The harness's speed and scale, each beside its peer. Linux only.

python benchmarks/speed.py [--against CHECKOUT] [--episodes N] [--at-once N] [PART ...]
"""

import argparse
import asyncio
import json
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from endpoint import endpoint
from runs import COMMAND, Run, p99, percentile, run

from ivg_stream.bench.suites import suite_paths
from ivg_stream.runtime.events import Replied

ONE_CORE = ("--workers", "1")
EMPTY_TYPER = "import typer\ndef main() -> None:\n    'Nothing.'\ntyper.run(main)"
ROUNDS = 3


def virtual() -> None:
    """Every frame is sent. Two checkouts take turns, so that the host's changes of speed fall on both."""

    def speed(runs: list[Run], seconds: str) -> float:
        return sum(each.world_seconds for each in runs) / sum(getattr(each, seconds) for each in runs)

    checkouts = [Path(__file__).resolve().parents[1], *filter(None, [options.against])]
    with endpoint() as address:
        sent = ("--model", f"ws://{address}", "--latency", "0s", *ONE_CORE)
        for checkout in checkouts:
            run(*sent, "--limit", "1", checkout=checkout)  # Compiles its rasteriser.
        for suite in ("kitchen", "home"):
            episodes = (*sent, "--suite", suite, "--limit", str(options.episodes // ROUNDS))
            rounds = [[run(*episodes, checkout=each) for each in checkouts] for _ in range(ROUNDS)]
            ours, *other = map(list, zip(*rounds, strict=True))
            print(
                f"virtual clock, every frame sent, {suite}: {speed(ours, 'wall_seconds'):.0f} times real time"
            )
            for theirs in other:
                wall, cpu = (
                    speed(ours, each) / speed(theirs, each) for each in ("wall_seconds", "cpu_seconds")
                )
                print(
                    f"  {wall:.2f} times as fast as {options.against}, at {speed(theirs, 'wall_seconds'):.0f}; "
                    f"{cpu:.2f} times by the whole command's processor time"
                )


def oracle() -> None:
    for suite in suite_paths():
        played = run(
            "--model",
            "oracle",
            "--latency",
            "0s",
            "--suite",
            suite,
            "--limit",
            str(options.episodes),
            *ONE_CORE,
        )
        print(
            f"the oracle, {suite}: {played.world_seconds / played.wall_seconds:.0f} times real time; "
            f"{played.world_seconds / played.cpu_seconds:.0f} by the whole command's processor time"
        )


def real() -> None:
    """Kitchens and homes, twice as many as play at once, so that some start and end under the full load."""

    async def sleeper(lags: list[float]) -> None:
        began = time.perf_counter()
        for tick in range(1, 100):
            await asyncio.sleep(began + tick / 10 - time.perf_counter())
            lags.append(1000 * (time.perf_counter() - began - tick / 10))

    async def bare_loop() -> float:
        lags: list[float] = []
        await asyncio.gather(*(sleeper(lags) for _ in range(options.at_once)))
        return p99(lags)

    bare = asyncio.run(bare_loop())
    with endpoint(wait=0.7) as address:
        played = run(
            "--model", f"ws://{address}", "--clock", "real", "--suite", "kitchen", "--suite", "home",
            "--limit", str(2 * options.at_once), "--concurrency", str(options.at_once),
        )  # fmt: skip
    pacings = [record.closed.pacing for record in played.records]
    lag = p99([tenths / 10 for pacing in pacings for tenths in Counter(pacing.tick_lag).elements()])
    worlds = Counter(record.started.setup.case.world for record in played.records)
    print(
        f"real clock, {options.at_once} at once, of {dict(worlds)}: p99 tick lag {lag:.1f} ms, "
        f"bare loop {bare:.1f} ms; {sum(each.frames_skipped for each in pacings)} frames dropped, "
        f"{sum(bool(each.degraded) for each in pacings)} degraded, "
        f"{sum(bool(each.held_ms) for each in pacings)} held back"
    )
    replies = [reply for record in played.records for reply in record.of(Replied)]
    errors = [abs(reply.delay_ms - json.loads(reply.reply.flag)["took_ms"]) for reply in replies]
    print(
        f"error in measured latency: median {median(errors):.1f} ms, p90 {percentile(errors, 90):.1f} ms, "
        f"p99 {p99(errors):.1f} ms, of {len(errors)}"
    )
    cost = played.cpu_seconds / played.world_seconds
    print(f"processor time: {1000 * cost:.1f} ms for each second, or {cost * options.at_once:.2f} cores")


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
    parts = {part.__name__: part for part in (virtual, oracle, real, start, length, workers)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--against", type=Path, help="another checkout, for `virtual`")
    parser.add_argument("--episodes", type=int, default=50, help="for `virtual` and `oracle`")
    parser.add_argument("--at-once", type=int, default=64, help="for `real`")
    options = parser.parse_args()
    for name in options.parts or parts:
        parts[name]()
