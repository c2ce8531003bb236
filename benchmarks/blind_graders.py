"""Whether alerts and flags pay without looking: python benchmarks/blind_graders.py [SUITE...]. Takes a few minutes."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle

from ivg_stream.bench.controls import Blind
from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.reports.groups import group_scores
from ivg_stream.bench.reports.shapes import Scores
from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.bench.scores.timeline import ReplyLine, Timeline
from ivg_stream.bench.scores.verdicts import give_verdicts
from ivg_stream.bench.suites import load_suite
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.record import Record
from ivg_stream.runtime.setup import Setup
from ivg_stream.streams.messages import Reply
from ivg_stream.users.events import Said
from ivg_stream.users.personas import load_persona

Timetable = Sequence[tuple[int, str]]
"""The second at which each flag is raised."""
STARTS = range(0, 90, 2)


def scores(records: list[Record]) -> Scores:
    return group_scores([score_record(record) for record in records], [], [])


def f1(timelines: list[Timeline], timetable: Timetable) -> float:
    """A flag moves nothing in the world, so it can be laid over an episode that was played in silence."""
    hits = total = 0
    for timeline in timelines:
        due = [(1000 * second, flag) for second, flag in timetable if 1000 * second < timeline.end_ms]
        timeline.lines = {at: ReplyLine(at, "", flag, False, ms, ms, ()) for at, (ms, flag) in enumerate(due)}
        verdicts, alarms = give_verdicts(timeline)
        hits += len(alarms.detected)
        total += len(alarms.detected) + alarms.false + alarms.late + len(verdicts)
    return 2 * hits / total


def timetables(flags: list[str]) -> Iterator[Timetable]:
    """Every flag once, one flag once, one flag on a beat, and all flags in turn."""
    for start in STARTS:
        yield [(start + at, flag) for at, flag in enumerate(flags)]
        yield from ([(start, flag)] for flag in flags)
    for gap in (1, 2, 3, 5, 8, 15, 30):
        yield from ([(second, flag) for second in range(gap, 300, gap)] for flag in flags)
        yield list(zip(range(gap, 300, gap), cycle(flags)))


def fitted(timelines: list[Timeline], flags: list[str]) -> Timetable:
    """The best four flags for these episodes, picked one at a time."""
    chosen: list[tuple[int, str]] = []
    for _ in range(4):
        options = ((start, flag) for start in STARTS for flag in flags)
        chosen.append(max(options, key=lambda each: f1(timelines, [*chosen, each])))
    return chosen


def talker(words: str, gap: int, episode: Episode) -> Blind:
    return Blind([Reply(words)], 1000 * gap)


def measure(name: str) -> Iterator[str]:
    suite = load_suite(name)
    setups = [Setup(case, load_persona(persona)) for case, persona in zip(suite.cases, cycle(suite.personas))]
    for control in ("oracle", "nag", "reciter"):
        found = scores([play_offline(setup, control) for setup in setups])
        alerts = found.alert_accuracy
        yield f"{control}: F1 {found.detection.f1.rate:.2f}, alerts {alerts.count} of {alerts.of}"
    silent = [play_offline(setup, "silent") for setup in setups]
    timelines, flags = [Timeline(record) for record in silent], list(silent[0].started.briefing.flags)
    yield f"the best simple timetable of flags: F1 {max(f1(timelines, each) for each in timetables(flags)):.2f}"
    half = len(timelines) // 2
    yield f"one fitted to half the cases, on the rest: F1 {f1(timelines[half:], fitted(timelines[:half], flags)):.2f}"
    asking = [
        (record.started.setup, said.remark.truth)
        for record in silent
        for said in record.of(Said)
        if said.remark and said.remark.kind == "request"
    ]
    for words in ("Almost there.", "{}!"):
        played = [
            play_offline(setup, partial(talker, words.format(truth), gap))
            for setup, truth in asking
            for gap in (3, 8, 15, 30)
        ]
        alerts = scores(played).alert_accuracy
        yield f"{words.format('THE RIGHT WORDS')!r} on a beat: alerts {alerts.count} of {alerts.of}"


if __name__ == "__main__":
    for suite_name in sys.argv[1:] or ("kitchen", "home", "phone"):
        for result in measure(suite_name):
            print(f"{suite_name}, {result}", flush=True)
