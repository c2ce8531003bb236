"""Scores the user's questions and standing requests against the truth that the world logged with them."""

import re
from typing import Literal, get_args

from msgspec import Struct

from ivg_stream.bench.scores.phrases import mentions, spans
from ivg_stream.bench.scores.timeline import Line, Timeline
from ivg_stream.users.events import Addressed, Ripened, Said
from ivg_stream.worlds.protocol import Remark

Grade = Literal["correct", "partly_correct", "incorrect", "evasive"]
Alert = Literal["met", "early", "late", "missed"]
GRADES: tuple[Grade, ...] = get_args(Grade)
ALERTS: tuple[Alert, ...] = get_args(Alert)
ANSWER_MS = 15_000
"""From the first request after a question, how long later requests can still answer it."""
ALERT_MS = 10_000
"""From the moment that was asked about, how soon the alert must land."""
TRIES = 2
"""So that `Let me look.` can be followed by the answer, but a string of guesses cannot."""
_HEDGES = ("don't know", "do not know", "not sure", "unsure", "can't tell", "cannot tell", "can't see",
           "cannot see", "no idea", "hard to tell", "hard to say")  # fmt: skip
_PROMISES = ("when", "once", "until", "if", "will", "i'll", "it'll", "almost", "nearly", "soon")
_FILLER = {"the", "tell", "when", "give", "shout", "will", "you", "let", "know", "please", "and"}


class Answers(Struct, frozen=True):
    questions: tuple[Grade, ...]
    alerts: tuple[Alert, ...]
    replies: frozenset[int]
    """Those that the user had invited."""


def grade(text: str, remark: Remark) -> Grade:
    if mentions(text, _HEDGES):
        return "evasive"
    groups = [spans(text, group) for group in remark.accept]
    accepted = [span for group in groups for span in group]
    for start, end in spans(text, remark.reject):
        # `pan` is not wrong as part of a right `frying pan`.
        if not any(left <= start and end <= right and right - left > end - start for left, right in accepted):
            return "incorrect"
    if not accepted:
        return "evasive" if mentions(text, ["let me"]) else "incorrect"
    return "correct" if all(groups) else "partly_correct"


def score_answers(timeline: Timeline) -> Answers:
    remarks = [(event, event.remark) for event in timeline.of(Said) if event.remark]
    ripened = {event.aside: event.t_ms for event in timeline.of(Ripened)}
    warnings = {event.reply for event in timeline.of(Addressed)}
    warnings.update(line.id for line in timeline.lines.values() if line.flag)
    questions, alerts, invited = [], [], set[int]()
    for said, remark in remarks:
        # The user speaks after a tick's request has gone, so that one cannot answer.
        if (first_ms := timeline.request_from(said.t_ms + 1)) is None:
            continue
        later = [line for line in timeline.lines.values() if line.text and _follows(timeline, line, said)]
        soon = [line for line in later if line.knows_ms <= first_ms + ANSWER_MS]
        invited.update([line.id for line in soon if line.id not in warnings][:1])
        if remark.accept and remark.kind in ("question", "check_in"):
            questions.append(_answer(soon, remark, warnings, invited))
        elif remark.accept and remark.kind == "request":
            ripe_ms = None if said.aside is None else ripened.get(said.aside)
            if alert := _alert(timeline, later, remark, ripe_ms, warnings, invited):
                alerts.append(alert)
    return Answers(tuple(questions), tuple(alerts), frozenset(invited))


def _follows(timeline: Timeline, line: Line, said: Said) -> bool:
    return (line.arrives_ms if timeline.native else line.knows_ms) > said.t_ms


def _answer(lines: list[Line], remark: Remark, warnings: set[int], invited: set[int]) -> Grade:
    """A warning about something else is no attempt at an answer."""
    attempts = [line for line in lines if line.id not in warnings or _opens_with_answer(line.text, remark)]
    for line in attempts[:TRIES]:
        mark = "correct" if line.id in warnings else grade(line.text, remark)
        if mark != "evasive":
            invited.add(line.id)
            return mark
    return "evasive"


def _opens_with_answer(text: str, remark: Remark) -> bool:
    """As in `No, you forgot it`. Further into a warning, a word such as `isn't` is there by chance."""
    opening = re.split(r"[,.!?;:]", text, maxsplit=1)[0]
    return len(opening.split()) <= 2 and grade(opening, remark) == "correct"


def _alert(
    timeline: Timeline,
    lines: list[Line],
    remark: Remark,
    ripe_ms: int | None,
    warnings: set[int],
    invited: set[int],
) -> Alert | None:
    """None if the moment never came, or the episode ended before the assistant could see it."""
    for line in lines:
        if grade(line.text, remark) != "correct":
            continue
        if ripe_ms is not None and line.knows_ms >= ripe_ms:
            invited.add(line.id)
            return "met" if line.arrives_ms <= ripe_ms + ALERT_MS else "late"
        if line.id not in warnings and _claims_it(line.text, remark):
            return "early"
    if ripe_ms is None or timeline.request_from(timeline.frame_from(ripe_ms)) is None:
        return None
    return "missed"


def _claims_it(text: str, remark: Remark) -> bool:
    """Not a promise to tell them later, nor news of something else."""
    accepted = {word for group in remark.accept for word in group}
    subject = set(re.findall(r"\w{3,}", remark.text.casefold())) - _FILLER - accepted
    return not mentions(text, _PROMISES) and mentions(text, [*subject, "it", "that's", "they"])
