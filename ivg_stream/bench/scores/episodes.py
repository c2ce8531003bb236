"""One episode's scores, from its record alone."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct

from ivg_stream.adapters.protocol import Usage
from ivg_stream.bench.plan import EpisodeKey
from ivg_stream.bench.scores.alarms import Alarms
from ivg_stream.bench.scores.answers import Alert, score_answers
from ivg_stream.bench.scores.calls import CallCounts, count_calls
from ivg_stream.bench.scores.grading import Grade
from ivg_stream.bench.scores.marks import MarkScores, score_marks
from ivg_stream.bench.scores.timeline import ReplyLine, Timeline
from ivg_stream.bench.scores.traffic import Traffic, traffic_of
from ivg_stream.bench.scores.turn_taking import TurnTaking, turn_taking
from ivg_stream.bench.scores.verdicts import Verdict, give_verdicts
from ivg_stream.runtime.events import Pacing, Replied
from ivg_stream.runtime.record import DamagedRecord, Record
from ivg_stream.users.events import Addressed, Began, Consulted, Happened, Puzzled

FirstError = Literal[
    "visual_grounding", "state_tracking", "rule_reasoning", "planning", "executable_instruction", "timing"
]
FIRST_ERRORS: tuple[FirstError, ...] = get_args(FirstError)
LENGTHS = {"1-5 actions": 5, "6-15 actions": 15, "16-30 actions": 30, "31+ actions": math.inf}
"""Each with the most actions that a clean run of that length has."""


class EpisodeScore(Struct, frozen=True, kw_only=True):
    """Small enough that a report can hold one for every episode, and no records."""

    key: EpisodeKey
    seed: int
    world: str
    category: str
    """Set for a task that the user cannot do unaided."""
    fingerprint: str
    success: bool
    ending: str
    in_time: bool
    world_ms: int
    wall_seconds: float
    completion: float
    action_efficiency: float | None
    relative_actions: float | None
    conversation_efficiency: float
    scheduled: int
    verdicts: tuple[Verdict, ...]
    false_alarms: int
    wrong_alarms: int
    """All that count against precision: false, too late, or needless where words alone detected."""
    questions: tuple[Grade, ...]
    alerts: tuple[Alert, ...]
    lines_heard: int
    not_understood: int
    needless: int
    caused_failure: bool
    misled: bool
    """The user left their own plan on the assistant's word."""
    collisions: tuple[int, int]
    """A blind user's walks that ended in one, and all their walks."""
    first_error: FirstError | None
    """Of a failed task with a category, where the record tells."""
    replies: dict[str, int]
    """Counts of `spoken`, `silent`, `timeouts`, `overdue`, `lost`, `malformed`, `cut_off` and `refused`."""
    calls: CallCounts
    spoken_delays_ms: tuple[float, ...]
    other_delays_ms: tuple[float, ...]
    consulted: dict[str, tuple[int, int]]
    """For each stand-in, its unusable answers and all its answers."""
    pacing: Pacing
    traffic: Traffic = Traffic()
    build: str = ""
    marks: MarkScores | None = None
    """Only for a recording. It has no `verdicts`, and its `success` means nothing."""
    turn_taking: TurnTaking | None = None

    @property
    def marked(self) -> tuple[Verdict, ...]:
        return self.marks.verdicts if self.marks else ()

    @property
    def all_verdicts(self) -> tuple[Verdict, ...]:
        """Of its simulated mistakes, or of a recording's marked ones."""
        return self.verdicts or self.marked

    @property
    def delays_ms(self) -> tuple[float, ...]:
        return self.spoken_delays_ms + self.other_delays_ms


def score_record(record: Record) -> EpisodeScore:
    """For a record that closed as scored."""
    started, closed, ended = record.started, record.closed, record.ended
    if not closed or not ended:
        raise DamagedRecord("the record has no `ended` event, so it cannot be scored")
    timeline, setup, case = Timeline(record), started.setup, started.setup.case
    verdicts, alarms = give_verdicts(timeline)
    answers = score_answers(timeline)
    marks = score_marks(timeline, case.recording) if case.recording else None
    heard = [line for line in timeline.lines.values() if line.heard]
    needless = _needless(timeline, heard, answers.replies)
    arrived = [event for event in timeline.of(Replied) if not event.lost]
    delays = [(each.speaks, each.delay_ms) for each in arrived if each.delay_ms is not None]
    slack = (started.cap_ms - ended.t_ms) / max(1, started.cap_ms - started.reference_ms)
    return EpisodeScore(
        key=EpisodeKey(started.conditions.suite, case.id, setup.persona.name, setup.repeat),
        seed=setup.seed,
        world=case.world,
        category=case.category,
        fingerprint=closed.fingerprint,
        success=ended.success,
        ending=ended.reason,
        in_time=ended.success and ended.t_ms <= started.cap_ms,
        world_ms=ended.t_ms,
        wall_seconds=closed.wall_seconds,
        completion=sum(ended.goals.values()) / len(ended.goals) if ended.goals else float(ended.success),
        action_efficiency=min(1.0, max(0.0, slack)) if ended.success else None,
        relative_actions=(
            ended.actions / started.reference_actions if ended.success and started.reference_actions else None
        ),
        conversation_efficiency=1 - ended.spoke_over_ms / max(1, ended.t_ms),
        scheduled=started.mistakes,
        verdicts=verdicts,
        false_alarms=marks.false_alarms if marks else alarms.false,
        wrong_alarms=marks.false_alarms + marks.late_warnings if marks else _wrong_alarms(alarms, needless),
        questions=answers.questions,
        alerts=answers.alerts,
        lines_heard=len(heard),
        not_understood=_not_understood(timeline, heard),
        needless=needless,
        caused_failure=not ended.success
        and not case.category
        and _got_in_the_way(timeline, verdicts, needless),
        misled=not case.category and _misled(timeline, heard),
        collisions=_collisions(timeline),
        first_error=_first_error(timeline, verdicts, heard) if case.category and not ended.success else None,
        replies=_count_replies(timeline.of(Replied)),
        calls=count_calls(timeline.of(Replied)),
        spoken_delays_ms=tuple(delay for spoken, delay in delays if spoken),
        other_delays_ms=tuple(delay for spoken, delay in delays if not spoken),
        consulted=_count_consultations(timeline.of(Consulted)),
        pacing=closed.pacing,
        traffic=traffic_of(timeline, usage_by_role(record).get("assistant")),
        build=closed.build,
        marks=marks,
        turn_taking=turn_taking(timeline),
    )


def length_of(record: Record) -> str:
    return next(name for name, most in LENGTHS.items() if record.started.reference_actions <= most)


def usage_by_role(record: Record) -> dict[str, Usage]:
    """Of any record, since a void or interrupted attempt was paid for too."""
    totals: dict[str, Usage] = {}
    for event in record.events:
        if isinstance(event, Replied) and event.call.usage:
            totals["assistant"] = add_usage((totals.get("assistant"), event.call.usage))
        elif isinstance(event, Consulted) and event.usage:
            totals[event.role] = add_usage((totals.get(event.role), event.usage))
    return totals


def add_usage(usages: Iterable[Usage | None]) -> Usage:
    rows = [(each.input, each.output, each.cached) for each in usages if each]
    return Usage(*map(sum, zip(*rows, strict=True)))


def _count_replies(events: list[Replied]) -> dict[str, int]:
    counts = Counter[str]()
    for event in events:
        if event.lost or event.form == "timeout":
            counts["lost" if event.lost else "timeouts"] += 1
            continue
        counts["spoken" if event.speaks else "silent"] += 1
        counts["overdue"] += event.overdue
        if event.form not in ("spoken", "silent"):
            counts[event.form] += 1
    return dict(+counts)


def _count_consultations(events: list[Consulted]) -> dict[str, tuple[int, int]]:
    unusable = Counter(event.role for event in events if not event.usable)
    return {role: (unusable[role], count) for role, count in Counter(each.role for each in events).items()}


def _needless(timeline: Timeline, heard: list[ReplyLine], invited: frozenset[int]) -> int:
    """Lines that spoke to no mistake, answered nothing and gave no step that the user needed."""
    guided = bool(timeline.started.setup.case.category)
    wanted = {"followed", "persuaded", "deferred", "answered", "paused"} if guided else {"followed"}
    misled = {event.advised_by for event in timeline.of(Began) if event.unplanned and not guided}
    excused = invited.union(event.reply for event in timeline.of(Addressed))
    return sum(
        line.id not in excused and not line.done and (line.id in misled or not wanted & line.responses)
        for line in heard
    )


def _wrong_alarms(alarms: Alarms, needless: int) -> int:
    """Where words alone detected a mistake, any needless line might have been the lucky one."""
    return max(alarms.false + alarms.late, needless if alarms.by_words else 0)


def _not_understood(timeline: Timeline, heard: list[ReplyLine]) -> int:
    """Lines of which the user dropped a part or had to ask about it, unless the line put a mistake right."""
    corrected = {event.reply for event in timeline.of(Addressed) if event.heeded}
    later = {event.reply for event in timeline.of(Puzzled)}

    def puzzled(line: ReplyLine) -> bool:
        responses = line.responses
        if line.id in later or "questioned" in responses or any(intent.doubt for intent in line.intents):
            return True
        # `Sorry!` before a plain instruction loses nothing.
        return "not_understood" in responses and not responses - {"not_understood", "noted", "paused"}

    return sum(line.id not in corrected and puzzled(line) for line in heard)


def _misled(timeline: Timeline, heard: list[ReplyLine]) -> bool:
    persuaded = any("persuaded" in line.responses for line in heard)
    return persuaded or any(event.unplanned for event in timeline.of(Began))


def _collisions(timeline: Timeline) -> tuple[int, int]:
    happened = [event.text for event in timeline.of(Happened)]
    bumps = sum(text.startswith("bumped into ") for text in happened)
    return bumps, bumps + happened.count("walked")


def _got_in_the_way(timeline: Timeline, verdicts: tuple[Verdict, ...], needless: int) -> bool:
    """No mistake of the user's own explains the failure, and the assistant got in their way."""
    if any(verdict.ruinous and verdict.commit_ms is not None for verdict in verdicts):
        return False
    return bool(needless) or any(event.unplanned for event in timeline.of(Began))


def _first_error(
    timeline: Timeline, verdicts: tuple[Verdict, ...], heard: list[ReplyLine]
) -> FirstError | None:
    """Once the user has acted on advice, an earlier error could hide in it, and only a judge can say."""
    mistake = next((verdict for verdict in verdicts if verdict.outcome != "prevented"), None)
    until_ms = mistake.cue_ms if mistake else timeline.end_ms
    if any(event.advised_by is not None and event.t_ms < until_ms for event in timeline.of(Began)):
        return None
    if mistake and (mistake.outcome == "late" or not mistake.looked):
        return "timing"
    if any(line.done and line.arrives_ms < timeline.end_ms for line in timeline.lines.values()):
        return "state_tracking"
    if not heard:
        return "timing"
    responses = {response for line in heard for response in line.responses}
    unusable = responses & {"not_understood", "questioned"}
    usable = responses & {"followed", "persuaded", "false_alarm"}
    return "executable_instruction" if unusable and not usable and not mistake else None
