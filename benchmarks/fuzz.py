"""Fuzzes each parser in turn, guided by coverage: `python benchmarks/fuzz.py [MINUTES]`. Needs `pip install atheris`.

A traceback, an input that takes 30 s, or 1 GB of memory fails it, and the input is saved in the working folder.
"""

import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
NO_PARSERS = ("ivg_stream.worlds", "ivg_stream.users")


def fuzz(name: str, seconds: str) -> None:
    import atheris

    with atheris.instrument_imports(include=["ivg_stream"], exclude=NO_PARSERS):
        from tests.fuzz.mutating import mutated
        from tests.fuzz.targets import run, seeds

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        return mutated(data, random.Random(seed))[:most] if seed % 2 else atheris.Mutate(data, most)

    with tempfile.TemporaryDirectory() as corpus:
        for number, data in enumerate(seeds(name)):
            Path(corpus, str(number)).write_bytes(data)
        longest = max(8000, 2 * max(map(len, seeds(name))))
        limits = [f"-max_total_time={seconds}", f"-max_len={longest}", "-timeout=30", "-rss_limit_mb=1000"]
        atheris.Setup(
            [__file__, corpus, "-print_final_stats=1", *limits],
            lambda data: run(name, data),
            custom_mutator=mutate,
        )
        atheris.Fuzz()


def main(minutes: float) -> int:
    from tests.fuzz.targets import TARGETS

    failures = 0
    for name in TARGETS:
        command = [sys.executable, __file__, name, str(round(minutes * 60 / len(TARGETS)))]
        ran = subprocess.run(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
        )
        figures = dict(re.findall(r"stat::(\w+): +(\d+)", ran.stdout))
        verdict = f"FAILED\n{ran.stdout[-4000:]}" if ran.returncode else "clean"
        inputs, peak = int(figures.get("number_of_executed_units", 0)), figures.get("peak_rss_mb")
        print(f"{name}: {inputs:,} inputs, {peak} MB at most, {verdict}", flush=True)
        failures += bool(ran.returncode)
    return failures


if __name__ == "__main__":
    sys.exit(fuzz(*sys.argv[1:]) if len(sys.argv) == 3 else main(float([*sys.argv, 60][1])))
