"""The oracle in the kitchen, heard only through real synthesis and recognition, with the word error rate."""

import argparse
import re
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from ivg_stream.audio.settings import VoiceSettings
from ivg_stream.bench.config import Arm, RunConfig
from ivg_stream.bench.reports.summary import load_report
from ivg_stream.bench.reports.wording import with_count
from ivg_stream.bench.runner import Runner
from ivg_stream.runtime.events import Landed, Sound
from ivg_stream.runtime.record import read_record
from ivg_stream.runtime.replay import first_difference


def words(text):
    return re.findall(r"[a-z0-9']+", text.lower())


def edits(said, heard):
    row = list(range(len(heard) + 1))
    for at, word in enumerate(said, 1):
        before, row = row, [at]
        for place, other in enumerate(heard):
            row.append(min(before[place] + (word != other), before[place + 1] + 1, row[-1] + 1))
    return row[-1]


def lines(record):
    heard = defaultdict(str)
    for sound in record.of(Sound):
        heard[sound.id] += f" {sound.text}"
    return [(each.reply.text, heard[each.id].strip()) for each in record.of(Landed) if each.id in heard]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=int, default=48)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--latency", nargs="+", default=["0s", "10s"])
    args = parser.parse_args()
    arms = tuple(Arm("oracle", latency) for latency in args.latency)
    config = RunConfig(
        arms, limit=args.limit, seed=args.seed, workers=1, voice=VoiceSettings(transcribe=True)
    )
    with tempfile.TemporaryDirectory() as folder:
        Runner(config).run(out := Path(folder) / "run")
        for arm in load_report(out).arms:
            print(f"{arm.id}: wins {with_count(arm.success)}, prevents {with_count(arm.prevention)}")
        records = [read_record(path) for path in out.glob("episodes/*/*.jsonl")]
    print(f"{sum(first_difference(each) is None for each in records)} of {len(records)} replay exactly")
    pairs = Counter(pair for record in records for pair in lines(record))
    wrong = Counter({pair: count * edits(*map(words, pair)) for pair, count in pairs.items()})
    total = sum(count * len(words(said)) for (said, _), count in pairs.items())
    print(f"word error rate: {wrong.total() / total:.1%} of {total} words, in {len(pairs)} different lines")
    for (said, heard), _ in wrong.most_common(15):
        print(f"  {said!r} was heard as {heard!r}")


if __name__ == "__main__":
    main()
