"""Runs the real command, and reads back its records."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from ivg_stream.runtime.record import Record, read_record

COMMAND = str(Path(sys.executable).with_name("ivg-stream"))


class Run(NamedTuple):
    records: list[Record]
    seconds: float
    peak_mb: float
    cpu_seconds: float

    @property
    def world_seconds(self) -> float:
        return sum(record.closed.t_ms for record in self.records) / 1000

    @property
    def wall_seconds(self) -> float:
        """As the report gives it, which leaves out what comes before each episode's clock starts."""
        return sum(record.closed.wall_seconds for record in self.records)

    @property
    def fingerprints(self) -> list[str]:
        return [record.closed.fingerprint for record in self.records]


def run(*arguments: str, checkout: Path | None = None) -> Run:
    """With `checkout`, it is the code in that folder that runs, with the libraries of this environment."""
    command = [sys.executable, "-m", "ivg_stream"] if checkout else [COMMAND]
    with tempfile.TemporaryDirectory() as out:
        began = time.perf_counter()
        process = subprocess.Popen(
            [*command, "run", "--out", out, *arguments], stdout=subprocess.DEVNULL, cwd=checkout
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"the run failed: {' '.join(arguments)}")
        # Up to the last record, which leaves out the report that follows.
        paths = sorted(Path(out).glob("episodes/*/*.jsonl"))
        seconds = time.perf_counter() - began - (time.time() - max(path.stat().st_mtime for path in paths))
        records = [read_record(path) for path in paths]
        return Run(records, seconds, usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime)


def percentile(values: list[float], rank: int) -> float:
    return sorted(values)[len(values) * rank // 100]


def p99(values: list[float]) -> float:
    return percentile(values, 99)
