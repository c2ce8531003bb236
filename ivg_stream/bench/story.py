"""A record told as a timeline in words, for captions, the terminal and the demo page."""

from typing import Literal

from msgspec import Struct

from ivg_stream.runtime.events import Ended, Landed, Requested
from ivg_stream.runtime.record import Record
from ivg_stream.users.events import Addressed, Began, Cued, Happened, Said, Settled

Kind = Literal["did", "world", "user", "saw", "spoke", "heard", "cue", "saved", "ruined"]


class Beat(Struct, frozen=True):
    t_ms: int
    kind: Kind
    text: str

    @property
    def sentence(self) -> str:
        speaker = {"spoke": "Assistant", "user": "User"}.get(self.kind)
        if speaker:
            return f'{speaker}: "{self.text}"'
        return (
            f"The user goes to {self.text}."
            if self.kind == "did"
            else f"{self.text[:1].upper()}{self.text[1:]}."
        )


def tell(record: Record) -> list[Beat]:
    asked_ms = {event.request: event.t_ms for event in record.of(Requested)}
    kinds = {event.mistake: event.kind.replace("_", " ") for event in record.of(Cued)}
    beats = []
    for event in record.events:
        t_ms = event.t_ms
        match event:
            case Began() if event.command.verb != "wait":
                beats.append(Beat(t_ms, "did", event.label))
            case Happened():
                beats.append(Beat(t_ms, "world", event.text))
            case Said():
                beats.append(Beat(t_ms, "user", event.text))
            case Landed() if event.reply.text:
                if event.id in asked_ms:
                    wait = f"its reply will take {(t_ms - asked_ms[event.id]) / 1000:.1f} s"
                    beats.append(Beat(asked_ms[event.id], "saw", f"the assistant sees this; {wait}"))
                beats.append(Beat(t_ms, "spoke", event.reply.text))
            case Cued():
                beats.append(Beat(t_ms, "cue", f"a mistake begins to show: {kinds[event.mistake]}"))
            case Addressed() if event.heeded:
                beats.append(Beat(t_ms, "heard", "the user takes in the warning"))
            case Settled() if event.prevented:
                beats.append(Beat(t_ms, "saved", f"prevented: {kinds[event.mistake]}"))
            case Settled():
                beats.append(Beat(t_ms, "ruined", f"too late to prevent: {kinds[event.mistake]}"))
            case Ended():
                beats.append(
                    Beat(t_ms, "saved" if event.success else "ruined", f"the episode ends: {event.reason}")
                )
    return sorted(beats, key=lambda beat: beat.t_ms)
