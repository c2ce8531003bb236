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

    @property
    def world_seconds(self) -> float:
        return sum(record.closed.t_ms for record in self.records) / 1000

    @property
    def fingerprints(self) -> list[str]:
        return [record.closed.fingerprint for record in self.records]


def run(*arguments: str) -> Run:
    with tempfile.TemporaryDirectory() as out:
        began = time.perf_counter()
        process = subprocess.Popen([COMMAND, "run", "--out", out, *arguments], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"the run failed: {' '.join(arguments)}")
        # Up to the last record, which leaves out the report that follows.
        paths = sorted(Path(out).glob("episodes/*/*.jsonl"))
        seconds = time.perf_counter() - began - (time.time() - max(path.stat().st_mtime for path in paths))
        return Run([read_record(path) for path in paths], seconds, usage.ru_maxrss / 1024)


def p99(values: list[float]) -> float:
    return sorted(values)[len(values) * 99 // 100]
