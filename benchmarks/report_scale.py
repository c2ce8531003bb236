"""CPU time and peak memory of `report --format html` on 1,000 and 10,000 kitchen episodes.

Ten episodes an arm are played, and their records are copied under new case ids.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from ivg_stream.bench.config import Arm, RunConfig
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.store import RunFolder
from ivg_stream.common.logs import configure_logs
from ivg_stream.runtime.record import encode_events, read_record

PLAYED = 10


def enlarge(source: RunFolder, target: RunFolder, episodes: int) -> None:
    manifest, keys, cases = source.read_manifest(), [], []
    originals = manifest.plan.cases()
    for key in manifest.plan.episodes:
        for arm in manifest.arms:
            record = read_record(source.attempts(arm.name)[source.stem(key)][0])
            rest = encode_events([*record.events, record.closed])
            target.arm_folder(arm.name).mkdir(parents=True, exist_ok=True)
            for copy in range(episodes // PLAYED // len(manifest.arms)):
                case = replace(originals[key.suite, key.case], id=f"{key.case}-{copy}")
                started = replace(record.started, setup=replace(record.started.setup, case=case))
                new_key = replace(key, case=case.id)
                target.next_attempt(arm.name, new_key, []).write_bytes(encode_events([started]) + rest)
                if arm is manifest.arms[0]:
                    keys.append(new_key)
                    cases.append(case)
    suites = {"kitchen": replace(manifest.plan.suites["kitchen"], cases=tuple(cases))}
    target.write_manifest(replace(manifest, plan=replace(manifest.plan, suites=suites, episodes=tuple(keys))))


def measure(folder: Path, form: str) -> tuple[float, float]:
    command = [sys.executable, "-m", "ivg_stream", "report", str(folder), "--format", form]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


if __name__ == "__main__":
    configure_logs(False)
    with TemporaryDirectory() as scratch:
        played = RunFolder(Path(scratch, "played"))
        Runner(RunConfig((Arm("oracle", "0s"), Arm("oracle", "5s")), limit=PLAYED, workers=1)).run(
            played.path
        )
        for size in (1000, 10_000):
            enlarge(played, RunFolder(Path(scratch, str(size))), size)
        for form in ("json", "html"):
            (small, _), (large, peak) = (measure(Path(scratch, size), form) for size in ("1000", "10000"))
            print(
                f"{form}: {small:.1f} s, then {large:.1f} s of CPU ({large / small:.1f} times); {peak:.0f} MB",
                flush=True,
            )
