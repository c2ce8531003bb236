"""An episode as the replay page shows it: a conversation, the lanes of a timeline, and verdicts."""

from typing import Literal

from msgspec import Struct

from ivg_stream.bench.reports.wording import STEP_NAMES, VERDICT_NAMES, seconds, spaced
from ivg_stream.bench.scores.marks import score_marks
from ivg_stream.bench.scores.timeline import Timeline
from ivg_stream.bench.scores.verdicts import Verdict, give_verdicts
from ivg_stream.bench.story import tell
from ivg_stream.runtime.events import (
    Ended,
    Landed,
    Opened,
    Played,
    Replied,
    Requested,
    SpeechBegan,
    SpeechEnded,
)
from ivg_stream.runtime.record import Record
from ivg_stream.users.events import Began, Cued, Declined, Settled, Stopped


class ConversationEntry(Struct, frozen=True, omit_defaults=True):
    t_ms: int
    kind: str
    text: str
    reply: int | None = None
    note: str = ""
    unspoken: str = ""
    """The end of a reply, which the user never heard. `text` is the rest."""


class Span(Struct, omit_defaults=True):
    start_ms: int
    end_ms: int
    text: str
    tone: str = ""
    reply: int | None = None


class Finding(Struct, frozen=True):
    t_ms: int
    outcome: str
    text: str
    spent: list[tuple[str, float]]


class ReplayData(Struct, frozen=True):
    end_ms: int
    conversation: list[ConversationEntry]
    lanes: dict[Literal["actions", "mistakes", "requests", "speech"], list[Span]]
    findings: list[Finding]


def replay_data(record: Record) -> ReplayData:
    timeline, end_ms = Timeline(record), record.last_ms
    scored = record.ended and record.closed and record.closed.status == "scored"
    if recording := record.started.setup.case.recording:
        marked = score_marks(timeline, recording).verdicts
        verdicts = marked if scored else ()
        mistakes = [_mark(each, end_ms, bool(scored)) for each in marked if each.cue_ms <= end_ms]
    else:
        verdicts = give_verdicts(timeline)[0] if scored else ()
        mistakes = _mistakes(timeline, verdicts, end_ms)
    return ReplayData(
        end_ms,
        _conversation(record, timeline),
        {
            "actions": _actions(record, end_ms),
            "mistakes": mistakes,
            "requests": _requests(timeline, end_ms),
            "speech": _speech(timeline, end_ms),
        },
        [_finding(verdict) for verdict in verdicts],
    )


def _conversation(record: Record, timeline: Timeline) -> list[ConversationEntry]:
    entries = [
        ConversationEntry(entry.t_ms, entry.kind, entry.text if entry.kind == "user" else entry.sentence)
        for entry in tell(record)
        if entry.kind not in ("did", "saw", "spoke")
    ]
    if record.started.setup.user == "person":
        entries += [ConversationEntry(event.t_ms, "world", event.reason) for event in timeline.of(Declined)]
    ended, endings = timeline.of(Ended), {event.reply: event for event in timeline.of(SpeechEnded)}
    hushed = {event.reply for event in timeline.of(Played) if event.hushed}
    for line in timeline.lines.values():
        # While the episode goes on, the record can hold a reply that has yet to arrive.
        if line.text and (ended or line.arrives_ms <= record.last_ms):
            notes = []
            if line.asked_ms is not None:
                notes.append(f"{seconds(line.arrives_ms - line.asked_ms)} on its way")
            text, unspoken = line.text, ""
            if ended and line.arrives_ms >= ended[0].t_ms:
                notes.append("arrived after the end")
            elif (ending := endings.get(line.id)) and ending.how != "finished":
                cut = "stopped by the assistant" if line.id in hushed else "cut off by a newer reply"
                notes.append(cut if ending.how == "cut_off" else "not said again")
                text, unspoken = _split_at_unspoken(text, ending.unspoken)
            elif ended and not ending and not record.started.setup.case.recording:
                notes.append("cut off by the end")
            entries.append(
                ConversationEntry(line.arrives_ms, "assistant", text, line.id, ", ".join(notes), unspoken)
            )
    return sorted(entries, key=lambda entry: entry.t_ms)


def _split_at_unspoken(text: str, unspoken: str) -> tuple[str, str]:
    words = text.split()
    spoken = max(0, len(words) - len(unspoken.split()))
    return " ".join(words[:spoken]), " ".join(words[spoken:])


def _actions(record: Record, end_ms: int) -> list[Span]:
    spans: list[Span] = []
    for event in record.events:
        if isinstance(event, Began):
            tone = "idle" if event.command.verb == "wait" else "" if event.advised_by is None else "advised"
            spans.append(Span(event.t_ms, end_ms, event.label, tone))
        elif isinstance(event, Stopped) and spans:
            spans[-1].end_ms = event.t_ms
    return spans


def _mistakes(timeline: Timeline, verdicts: tuple[Verdict, ...], end_ms: int) -> list[Span]:
    closes = {event.mistake: event.t_ms for event in timeline.of(Settled)}
    outcomes = {verdict.mistake: verdict.outcome for verdict in verdicts}
    return [
        Span(cue.t_ms, closes.get(cue.mistake, end_ms), spaced(cue.kind), outcomes.get(cue.mistake, "open"))
        for cue in timeline.of(Cued)
    ]


def _mark(verdict: Verdict, end_ms: int, scored: bool) -> Span:
    tone = verdict.outcome if scored else "open"
    return Span(verdict.cue_ms, min(end_ms, verdict.commit_ms or 0), spaced(verdict.kind), tone)


def _requests(timeline: Timeline, end_ms: int) -> list[Span]:
    replies = {event.id: event for event in timeline.of(Replied)}
    spans = []
    for event in timeline.of(Requested):
        if (replied := replies.get(event.request)) is None:
            spans.append(Span(event.t_ms, end_ms, "no reply yet", "silent"))
            continue
        line = timeline.lines.get(replied.id)
        due_ms = line.arrives_ms if line else timeline.on_tick(event.t_ms + (replied.delay_ms or 0))
        tone = "lost" if replied.lost else replied.form
        text = line.text if line and line.text else spaced(tone)
        spans.append(Span(event.t_ms, due_ms, text, tone, replied.id))
    return spans


def _speech(timeline: Timeline, end_ms: int) -> list[Span]:
    ends = {event.reply: event for event in timeline.of(SpeechEnded)}
    words = {event.id: event.text for event in timeline.of(Opened)}
    words |= {event.id: event.reply.text for event in timeline.of(Landed)}
    words |= {line.id: line.text for line in timeline.lines.values()}
    spans = []
    for event in timeline.of(SpeechBegan):
        end = ends.get(event.reply)
        until_ms, how = (end.t_ms, end.how) if end else (end_ms, "")
        spans.append(Span(event.t_ms, until_ms, words.get(event.reply, ""), how, event.reply))
    return spans


def _finding(verdict: Verdict) -> Finding:
    text = f"{spaced(verdict.kind).capitalize()}: {VERDICT_NAMES[verdict.outcome]}"
    if verdict.missed_by_ms is not None:
        about = "about " if verdict.spent and not verdict.replayed else ""
        text += f", by {about}{seconds(verdict.missed_by_ms)}"
    if verdict.lead_ms is not None:
        text += f", with {seconds(verdict.lead_ms)} to spare"
    spent = [(name, ms) for step, name in STEP_NAMES.items() if (ms := getattr(verdict.spent, step, 0))]
    return Finding(verdict.cue_ms, verdict.outcome, text, spent)
