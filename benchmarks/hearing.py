"""Scores the default hearing on files of labelled lines: python benchmarks/hearing.py FILE... [--failures]"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from ivg_stream.common.errors import InputError
from ivg_stream.users.hearing.labels import read_lines
from ivg_stream.users.hearing.parser import RuleListener
from ivg_stream.worlds.registry import world_kind


def score(path: Path, show_failures: bool) -> None:
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    seconds = []
    for line in read_lines(path):
        listener = RuleListener(world_kind(line.world).lexicon)
        began = time.process_time()
        intents = [intent for clause in listener.hear(line.text) for intent in clause.intents]
        seconds.append(time.process_time() - began)
        missed, forbidden = line.missed(intents), line.forbidden(intents)
        kinds[line.kind].update(lines=1, passed=not missed and not forbidden, never=bool(forbidden))
        if show_failures and (missed or forbidden):
            heard = " ".join(f"{intent.act}:{','.join(intent.objects)}" for intent in intents)
            print(f"{line.text!r}\n    missed {missed}, forbidden {forbidden}, heard {heard}")
    if not seconds:
        raise InputError(f"{path} has no lines")
    print(f"{path.name:24} {'lines':>5} {'pass':>7} {'never':>7}")
    for kind, count in [*sorted(kinds.items()), ("all", sum(kinds.values(), Counter()))]:
        total = count["lines"]
        print(f"  {kind:22} {total:5} {count['passed'] / total:7.1%} {count['never'] / total:7.1%}")
    print(f"  median CPU time a line: {sorted(seconds)[len(seconds) // 2] * 1000:.2f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--failures", action="store_true", help="print each line that fails")
    arguments = parser.parse_args()
    try:
        for file in arguments.files:
            score(file, arguments.failures)
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
