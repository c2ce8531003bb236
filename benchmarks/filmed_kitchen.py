"""How far `watcher` raises the same flags on films of kitchen episodes as it did live."""

import argparse
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from runs import COMMAND

from ivg_stream.runtime.events import Landed
from ivg_stream.runtime.record import read_record

WATCHER = ("--model", "watcher", "--latency", "0s", "--workers", "1")
SLACK_MS = 1000


def flags(run: Path) -> list[list[tuple[int, str]]]:
    """Of each episode. A film's name begins with its episode's, so both runs sort alike."""
    records = map(read_record, sorted(run.glob("episodes/*/*.jsonl")))
    return [
        [(each.t_ms, each.reply.flag) for each in record.of(Landed) if each.reply.flag] for record in records
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", default="8")
    episodes = parser.parse_args().episodes
    with TemporaryDirectory() as scratch:
        for arguments in (
            ("run", *WATCHER, "--limit", episodes, "--out", "live"),
            ("export", "live", "--format", "videos", "--out", "films"),
            ("run", *WATCHER, "--suite", "films/suite.yaml", "--out", "filmed"),
        ):
            subprocess.run([COMMAND, *arguments], cwd=scratch, check=True)
        live, filmed = flags(Path(scratch, "live")), flags(Path(scratch, "filmed"))
    same = sum(
        any(flag == other and abs(t_ms - at) <= SLACK_MS for at, other in after)
        for before, after in zip(live, filmed, strict=True)
        for t_ms, flag in before
    )
    print(
        f"{sum(map(len, live))} flags live and {sum(map(len, filmed))} on film; {same} the same within a second"
    )
