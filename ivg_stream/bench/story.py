"""A record told as a timeline in words, for captions, the terminal and the demo page."""

from collections.abc import Iterator
from itertools import count
from typing import Literal

from msgspec import Struct

from ivg_stream.bench.scores.marks import score_marks
from ivg_stream.bench.scores.timeline import Timeline
from ivg_stream.runtime.events import Ended, Landed, Replied, Requested, SpeechBegan, Uttered
from ivg_stream.runtime.record import Record
from ivg_stream.users.events import Addressed, Began, Cued, Happened, Interjected, Said, Settled
from ivg_stream.worlds.recorded import Recording

EntryKind = Literal["did", "world", "user", "saw", "spoke", "heard", "cue", "saved", "ruined"]


class StoryEntry(Struct, frozen=True):
    t_ms: int
    kind: EntryKind
    text: str

    @property
    def sentence(self) -> str:
        speaker = {"spoke": "Assistant", "user": "User"}.get(self.kind)
        if speaker:
            return f'{speaker}: "{self.text}"'
        if self.kind == "did":
            return f"The user goes to {self.text}."
        return f"{self.text[:1].upper()}{self.text[1:]}."


def _marks(record: Record, recording: Recording) -> Iterator[StoryEntry]:
    timeline = Timeline(record)
    for mark, verdict in zip(recording.marks, score_marks(timeline, recording).verdicts, strict=True):
        kind, deadline_ms = verdict.kind.replace("_", " "), verdict.commit_ms or 0
        if verdict.cue_ms <= timeline.end_ms:
            what = f"{kind} ({mark.text})" if mark.text else kind
            yield StoryEntry(verdict.cue_ms, "cue", f"a marked mistake begins: {what}")
        if verdict.lead_ms is not None:
            yield StoryEntry(deadline_ms - verdict.lead_ms, "saved", f"warned in time: {kind}")
        elif deadline_ms <= timeline.end_ms:
            yield StoryEntry(deadline_ms, "ruined", f"the deadline passes with no warning: {kind}")


def tell(record: Record) -> list[StoryEntry]:
    asked_ms = {event.request: event.t_ms for event in record.of(Requested)}
    kinds = {event.mistake: event.kind.replace("_", " ") for event in record.of(Cued)}
    recording = record.started.setup.case.recording
    story = list(_marks(record, recording)) if recording else []
    starts, lines = {event.line: event.start_ms for event in record.of(Uttered)}, count()
    aloud = {}
    if audio := {event.id for event in record.of(Replied) if event.aloud}:
        aloud = {id: line.text for id, line in Timeline(record).lines.items() if id in audio and line.text}
    for event in record.events:
        t_ms = event.t_ms
        match event:
            case Began() if event.command.verb != "wait":
                story.append(StoryEntry(t_ms, "did", event.label))
            case Happened():
                story.append(StoryEntry(t_ms, "world", event.text))
            case Said() | Interjected():
                story.append(StoryEntry(starts.get(next(lines), t_ms), "user", event.text))
            case SpeechBegan() if event.reply in aloud:
                story.append(StoryEntry(t_ms, "spoke", aloud[event.reply]))
            case Landed() if event.reply.text and event.id not in aloud:
                if event.id in asked_ms:
                    wait = f"its reply will take {(t_ms - asked_ms[event.id]) / 1000:.1f} s"
                    story.append(StoryEntry(asked_ms[event.id], "saw", f"the assistant sees this; {wait}"))
                story.append(StoryEntry(t_ms, "spoke", event.reply.text))
            case Cued():
                story.append(StoryEntry(t_ms, "cue", f"a mistake begins to show: {kinds[event.mistake]}"))
            case Addressed() if event.heeded:
                story.append(StoryEntry(t_ms, "heard", "the user takes in the warning"))
            case Settled() if event.prevented:
                story.append(StoryEntry(t_ms, "saved", f"prevented: {kinds[event.mistake]}"))
            case Settled():
                story.append(StoryEntry(t_ms, "ruined", f"too late to prevent: {kinds[event.mistake]}"))
            case Ended() if recording:
                story.append(StoryEntry(t_ms, "world", "the video ends"))
            case Ended():
                kind: EntryKind = "saved" if event.success else "ruined"
                story.append(StoryEntry(t_ms, kind, f"the episode ends: {event.reason}"))
    return sorted(story, key=lambda entry: entry.t_ms)
