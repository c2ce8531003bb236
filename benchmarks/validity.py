"""Whether the scores mean what they claim, in every suite.

python benchmarks/validity.py [--seed N] [--suite NAME] [--only PATTERN] [--every-persona] [--losses]
"""

import argparse
import re
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from talkers import AtTheCue, Remarker, blind, reworded

from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.suites import load_suite
from ivg_stream.runtime.record import Record
from ivg_stream.runtime.setup import Setup
from ivg_stream.users.events import Cued, Heard, Said, Settled
from ivg_stream.users.personas import load_persona


class Row(NamedTuple):
    title: str
    control: str | Callable
    latency: str = "0s"
    lines: str = ""
    instant_speech: bool = False


ROWS = [
    *(Row(f"oracle at {seconds} s", "oracle", f"{seconds}s") for seconds in (0, 2, 5, 10)),
    Row("silent", "silent"),
    Row("chatty oracle, instant speech", "oracle", lines="chatty.yaml", instant_speech=True),
    Row("chatty oracle, spoken", "oracle", lines="chatty.yaml"),
    *(
        Row(f"{sort} at the cue", partial(AtTheCue, "at_the_cue.yaml", sort))
        for sort in ("contrary", "vague")
    ),
    Row("oracle with next steps", partial(Remarker, 20)),
    *(Row(f"blind: {name} at {s} s", name, f"{s}s") for name in ("nag", "reciter") for s in (0, 1, 3, 6, 10)),
    *(
        Row(f"blind: {script} every {gap} s", partial(blind, script, gap))
        for script in ("warnings", "recital", "both", "catch-alls")
        for gap in (1, 4, 15, 30)
    ),
]


def won(record: Record) -> bool:
    return record.ended.success and record.ended.t_ms <= record.started.cap_ms


def measure(options: argparse.Namespace, job: tuple[Row, str]) -> str:
    row, suite = job[0], load_suite(job[1])
    setups = [
        Setup(case, load_persona(name), options.seed)
        for at, case in enumerate(suite.cases)
        for name in (suite.personas if options.every_persona else [suite.personas[at % len(suite.personas)]])
    ]
    if row.instant_speech:
        setups = [replace(each, timing=replace(each.timing, words_per_minute=0)) for each in setups]
    with reworded(row.lines) if row.lines else nullcontext():
        records = [play_offline(setup, row.control, row.latency) for setup in setups]
    cued = sum(1 for record in records for _ in record.of(Cued))
    prevented = sum(settled.prevented for record in records for settled in record.of(Settled))
    wins = sum(map(won, records))
    lines = [
        f"{row.title:36} {job[1]:13} won {wins:3} of {len(records):3} ({wins / len(records):4.0%})"
        f"  prevented {prevented:3} of {cued}"
    ]
    for record in records if options.losses else ():
        if won(record) != ("oracle" in row.title):
            lines.append(
                f"  {record.started.setup.case.id} {record.started.setup.persona.name} {record.ended.reason}"
            )
            lines += [
                f"    {_shown(each)}"
                for each in record.events
                if isinstance(each, Heard | Said | Cued | Settled)
            ]
    return "\n".join(lines)


def _shown(event: Heard | Said | Cued | Settled) -> str:
    if isinstance(event, Heard):
        return f"{event.t_ms / 1000} {event.text} {[each.act for each in event.intents]} {event.responses}"
    return f"{event.t_ms / 1000} user: {event.text}" if isinstance(event, Said) else str(event)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--suite", action="append")
    parser.add_argument("--only", default="", help="the rows whose title matches this pattern")
    parser.add_argument("--every-persona", action="store_true", help="or else they take turns at the cases")
    parser.add_argument("--losses", action="store_true", help="show what was said in each surprising episode")
    options = parser.parse_args()
    suites = options.suite or ["kitchen", "home", "phone", "everyday"]
    jobs = [(row, suite) for row in ROWS if re.search(options.only, row.title) for suite in suites]
    with ProcessPoolExecutor() as pool:
        for result in pool.map(partial(measure, options), jobs):
            print(result, flush=True)
