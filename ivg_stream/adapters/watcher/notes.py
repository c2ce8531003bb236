"""What the watcher keeps track of besides its network's memory: the order, the talk and the time."""

import re
from collections.abc import Sequence
from typing import Protocol, TypeVar

import numpy as np

from ivg_stream.adapters.watcher.terms import (
    FOODS,
    LINES,
    SEASONINGS,
    TICKET_FACTS,
    Array,
    in_words,
    read_ticket,
    subject_of,
    ticket_facts,
)
from ivg_stream.streams.messages import Briefing, Reply, Utterance

FRAME_GAP_MS = 900
"""Frames that are closer together than this tell it little more."""
MOST_FRAMES = 4
PAUSE_MS, RECENT_MS = 2000, 9000
NOTES = TICKET_FACTS + 1 + len(LINES) + 2
"""For each food: the ticket's facts, which lines it has just said, the user's doubt, and the time between frames."""

_FOOD = rf"\b({'|'.join(FOODS)})\b"
_DROPPED = re.compile(rf"\b(?:no|hold the|without(?: the)?) {_FOOD}")
_ADDED = re.compile(rf"\b(?:wants|would like|'d like)(?: some)?(?: cut)? {_FOOD}")


class Timed(Protocol):
    @property
    def t_ms(self) -> int: ...


T = TypeVar("T", bound=Timed)


class Notes:
    def __init__(self, briefing: Briefing) -> None:
        self.ticket = read_ticket(briefing)
        self._facts = ticket_facts(self.ticket)
        self._said_ms = np.full((len(FOODS), len(LINES)), -RECENT_MS)
        self._heard_ms = self._seen_ms = -FRAME_GAP_MS
        self._doubted = False

    def hear(self, conversation: Sequence[Utterance]) -> None:
        """A change of order changes the ticket. A user who asks why has not taken in the last line."""
        self._doubted = False
        for line in [each for each in conversation if each.speaker == "user" and each.t_ms > self._heard_ms]:
            self._heard_ms, text = line.t_ms, line.text.lower()
            if dropped := _DROPPED.search(text):
                self.ticket.pop(dropped[1], None)
            elif added := _ADDED.search(text):
                lines = (self.ticket | {added[1]: "cut"}).items()
                self.ticket = dict(sorted(lines, key=lambda each: each[0] in SEASONINGS))
            elif re.search(r"\?$|reason", text) and not re.search(_FOOD, text):
                self._doubted = True
                self._said_ms[self._said_ms == self._said_ms.max()] = -RECENT_MS
            self._facts = ticket_facts(self.ticket)

    def worth_seeing(self, frames: Sequence[T]) -> list[T]:
        """The newest, if it is new, and those before it at intervals."""
        chosen = [frame for frame in frames[-1:] if frame.t_ms > self._seen_ms]
        for frame in reversed(frames):
            if chosen and self._seen_ms + FRAME_GAP_MS <= frame.t_ms <= chosen[0].t_ms - FRAME_GAP_MS:
                chosen.insert(0, frame)
        return chosen[-MOST_FRAMES:]

    def for_frame(self, t_ms: int) -> Array:
        gap_s, self._seen_ms = min(5, (t_ms - self._seen_ms) / 1000), t_ms
        shared = np.broadcast_to((self._doubted, gap_s - 1), (len(FOODS), 2))
        return np.hstack([self._facts, self.just_said(t_ms), shared], dtype=np.float32)

    def just_said(self, t_ms: int) -> Array:
        return np.asarray(t_ms - self._said_ms < RECENT_MS, np.float32)

    def can_speak(self, t_ms: int) -> bool:
        return bool(t_ms - self._said_ms.max() >= PAUSE_MS)

    def say(self, t_ms: int, action: int) -> Reply:
        if not action or not self.can_speak(t_ms):
            return Reply()
        self._said_ms[subject_of(action)] = t_ms
        return in_words(action, self.ticket)
