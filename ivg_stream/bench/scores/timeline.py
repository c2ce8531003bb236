"""A record's events by kind, and each reply with the times at which it was asked for and arrived."""

import math
from collections import defaultdict
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.runtime.events import Landed, Opened, Replied, Requested, Sound, Uttered
from ivg_stream.runtime.record import Record
from ivg_stream.users.events import Event, Heard, Interjected, Said
from ivg_stream.worlds.language import Intent

E = TypeVar("E", bound=Event)


class ReplyLine(Struct, frozen=True):
    """A reply with words, a flag or `done`, which landed or was on its way when the episode ended."""

    id: int
    text: str
    flag: str | None
    done: bool
    asked_ms: int | None
    """In native mode, the time of the newest frame that the model had seen, if it said."""
    arrives_ms: int
    heard: tuple[Heard, ...]
    queue_ms: float = 0
    sending_ms: float = 0

    @property
    def knows_ms(self) -> int:
        """The model can have seen and heard nothing later than this."""
        return self.arrives_ms if self.asked_ms is None else self.asked_ms

    @property
    def intents(self) -> list[Intent]:
        return [intent for clause in self.heard for intent in clause.intents]

    @property
    def responses(self) -> set[str]:
        """What the user did about its clauses."""
        return {response for clause in self.heard for response in clause.responses}


class Timeline:
    def __init__(self, record: Record) -> None:
        self.started = record.started
        self.timing = record.started.setup.timing
        self.near_misses = record.closed.near_misses if record.closed else ()
        self.native = record.started.setup.mode == "native"
        self.end_ms = (
            ended.t_ms if (ended := record.ended) else max((e.t_ms for e in record.events), default=0)
        )
        self._events: dict[type[Event], list[Any]] = defaultdict(list)
        for event in record.events:
            self._events[type(event)].append(event)
        self._user_speech = [event for event in record.events if isinstance(event, Said | Interjected)]
        self.asked_ms = {event.request: event.t_ms for event in self.of(Requested)}
        self.lines = {line.id: line for line in sorted(self._lines(), key=lambda line: line.arrives_ms)}

    def of(self, kind: type[E]) -> list[E]:
        return self._events[kind]

    def finished_lines(self) -> list[Said]:
        """The user's lines, each at the time that the assistant had all of it."""
        if not self.started.setup.voice:
            return self.of(Said)
        ends = {each.line: each.end_ms for each in self.of(Uttered)}
        lines = ((at, line) for at, line in enumerate(self._user_speech) if isinstance(line, Said))
        # A request on that very tick already holds the line.
        return [replace(line, t_ms=ends[at] - 1) for at, line in lines if at in ends]

    def on_tick(self, t_ms: float) -> int:
        return math.ceil(t_ms / self.timing.tick_ms) * self.timing.tick_ms

    def frame_from(self, t_ms: int) -> int:
        """When the camera first takes a frame at or after a tick."""
        tick_ms, frame_ms = self.timing.tick_ms, self.timing.frame_ms
        return self.on_tick(max(0, ((t_ms - tick_ms) // frame_ms + 1) * frame_ms))

    def request_from(self, t_ms: int) -> int | None:
        """When the assistant is first asked at or after a time. In native mode it never has to wait."""
        if self.native:
            return t_ms if t_ms < self.end_ms else None
        return next((event.t_ms for event in self.of(Requested) if event.t_ms >= t_ms), None)

    def _lines(self) -> list[ReplyLine]:
        landed = {event.id: event.t_ms for event in self.of(Landed)}
        openings = {event.id: event for event in self.of(Opened)}
        heard = defaultdict(list)
        for clause in self.of(Heard):
            heard[clause.reply].append(clause)
        sounds = defaultdict(list)
        for sound in self.of(Sound):
            sounds[sound.id].append(sound)
        lines = []
        for event in self.of(Replied):
            reply, opening = event.reply, openings.get(event.id)
            text = reply.text.strip() or (opening.text if opening else "")
            if audio := sounds[event.id] if event.aloud else []:
                text = _words_of(audio)
                reply = replace(reply, flag=next((each.flag for each in audio if each.flag), None))
            if event.lost or not (text or reply.flag or reply.done):
                continue
            first = opening or event
            asked_ms = self.asked_ms.get(event.id)
            due_ms = max(first.t_ms, self.on_tick((asked_ms or 0) + (first.delay_ms or 0)))
            if audio:
                due_ms = self.on_tick(next((each for each in audio if each.ms), audio[0]).at_ms)
            if asked_ms is None and event.call.frame is not None:
                frame_ms = max(self.timing.frame_ms, self.timing.tick_ms)
                asked_ms = min(due_ms, self.on_tick(event.call.frame * frame_ms))
            arrives_ms = due_ms if opening or audio else landed.get(event.id, due_ms)
            line = ReplyLine(
                event.id, text, reply.flag, reply.done, asked_ms, arrives_ms, tuple(heard[event.id]),
                event.queue_ms, event.sending_ms,
            )  # fmt: skip
            lines.append(line)
        return lines


def _words_of(audio: list[Sound]) -> str:
    return "".join(each.text if each.runs_on else f" {each.text}" for each in audio if each.text).strip()
