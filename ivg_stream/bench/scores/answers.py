"""Scores the user's questions and standing requests against the truth that the world logged with them."""

from itertools import pairwise
from typing import Literal, get_args

from msgspec import Struct

from ivg_stream.bench.scores.grading import Grade, announces, grade, is_yes_or_no, stated_answer
from ivg_stream.bench.scores.phrases import plain
from ivg_stream.bench.scores.timeline import ReplyLine, Timeline
from ivg_stream.runtime.events import Replied
from ivg_stream.users.events import Addressed, Ripened, Said
from ivg_stream.worlds.protocol import Remark

Alert = Literal["met", "early", "late", "missed"]
ALERTS: tuple[Alert, ...] = get_args(Alert)
ANSWER_MS = 15_000
"""From the first request after a question, how long later requests can still answer it."""
ALERT_MS = 10_000
"""From the moment that was asked about, how soon the alert must land."""
TRIES = 2
"""So that `Let me look.` can be followed by the answer, but a string of guesses cannot."""


class Answers(Struct, frozen=True):
    questions: tuple[Grade, ...]
    alerts: tuple[Alert, ...]
    replies: frozenset[int]
    """The replies that answered a question or a request, and so were not needless."""


def score_answers(timeline: Timeline) -> Answers:
    remarks = [(event, event.remark) for event in timeline.finished_lines() if event.remark]
    came_ms = {event.aside: event.t_ms for event in timeline.of(Ripened)}
    helpful = {event.reply for event in timeline.of(Addressed)}
    warnings = helpful.union(line.id for line in timeline.lines.values() if line.flag)
    questions, alerts, invited = [], [], set[int]()
    for said, remark in remarks:
        # The user speaks after a tick's request has gone, so that one cannot answer.
        if (first_ms := timeline.request_from(said.t_ms + 1)) is None:
            continue
        later = [line for line in timeline.lines.values() if line.text and _follows(timeline, line, said)]
        soon = [line for line in later if line.knows_ms <= first_ms + ANSWER_MS]
        invited.update([line.id for line in soon if line.id not in warnings][:1])
        if is_yes_or_no(remark) or (remark.accept and remark.kind in ("question", "check_in")):
            questions.append(_answer(soon, remark, helpful, invited))
        elif remark.accept and remark.kind == "request":
            moment_ms = None if said.aside is None else came_ms.get(said.aside)
            if alert := _alert(timeline, said, remark, moment_ms, warnings, invited):
                alerts.append(alert)
    return Answers(tuple(questions), tuple(alerts), frozenset(invited))


def _follows(timeline: Timeline, line: ReplyLine, said: Said) -> bool:
    return (line.arrives_ms if timeline.native else line.knows_ms) > said.t_ms


def _answer(lines: list[ReplyLine], remark: Remark, helpful: set[int], invited: set[int]) -> Grade:
    """A warning about something else is passed over. A wrong answer with a flag still uses up a try."""
    tries = 0
    for line in lines:
        stated = stated_answer(line.text, remark)
        if stated != "correct" and (line.id in helpful or (line.flag and not stated)):
            continue
        mark = grade(line.text, remark)
        in_passing = line.flag and mark == "incorrect" and not is_yes_or_no(remark)
        if mark != "evasive" and not in_passing:
            invited.add(line.id)
            return mark
        if (tries := tries + 1) == TRIES:
            break
    return "evasive"


def _alert(
    timeline: Timeline,
    said: Said,
    remark: Remark,
    moment_ms: int | None,
    warnings: set[int],
    invited: set[int],
) -> Alert | None:
    """None if the moment never came or was there from the start, or the episode ended before it could be seen."""
    if moment_ms is not None and moment_ms <= said.t_ms + timeline.timing.frame_ms:
        return None
    claims = [line for line in timeline.lines.values() if announces(line.text, remark)]
    for line in (each for each in claims if _follows(timeline, each, said)):
        if moment_ms is None or line.knows_ms < moment_ms:
            if line.id not in warnings:
                return "early"
        elif not (_by_rote(line, claims, said.t_ms, moment_ms) or _by_the_clock(timeline)):
            invited.add(line.id)
            return "met" if line.arrives_ms <= moment_ms + ALERT_MS else "late"
    if moment_ms is None or timeline.request_from(timeline.frame_from(moment_ms)) is None:
        return None
    return "missed"


def _by_the_clock(timeline: Timeline) -> bool:
    """It sits out most requests and speaks on a steady beat, so what it sees is not what prompts it."""
    times = sorted(line.knows_ms for line in timeline.lines.values() if line.text)
    gaps = [after - before for before, after in pairwise(times)]
    return len(gaps) >= 5 and max(gaps) < 1.5 * min(gaps) and len(timeline.of(Replied)) > 2 * len(times)


def _by_rote(line: ReplyLine, claims: list[ReplyLine], asked_ms: int, moment_ms: int) -> bool:
    """The same words came before the moment, or keep a beat too slow to have come any sooner."""
    times = [each.knows_ms for each in claims if plain(each.text) == plain(line.text)]
    beat = len(times) > 1 and times[-1] > moment_ms + ALERT_MS and times[1] - times[0] >= times[0] - asked_ms
    return times[0] < moment_ms or beat
