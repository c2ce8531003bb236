"""Speech takes time, clause by clause, and newer speech cuts in between clauses."""

import re
from collections import deque
from collections.abc import Iterator, Sequence

from msgspec import Struct

from ivg_stream.runtime.events import SpeechBegan, SpeechEnded
from ivg_stream.users.events import Event
from ivg_stream.users.hearing.protocol import Clause

# A long unbroken run counts as several words, so leaving out spaces buys no speed.
WORD = re.compile(r"[^\W_](?:[^\W_]|['’]){0,13}")


class Spoken(Struct, frozen=True):
    reply: int
    clause: Clause
    end_ms: int


class _Turn(Struct):
    reply: int
    words: list[str]
    clauses: deque[Clause]


class Speech:
    def __init__(self, words_per_minute: int, log: list[Event]) -> None:
        self._word_ms = 60_000 / words_per_minute if words_per_minute else 0
        self._log = log
        self._turn: _Turn | None = None
        self._waiting: _Turn | None = None
        self._clause: Spoken | None = None

    @property
    def active(self) -> bool:
        return self._turn is not None

    def say(self, t_ms: int, reply: int, text: str, clauses: Sequence[Clause]) -> None:
        """Call `until(t_ms)` first, so that a boundary which has already passed is not used."""
        turn = _Turn(reply, WORD.findall(text.lower()), deque(clauses))
        newest = self._waiting or self._turn
        if newest and newest.reply == reply:
            newest.words = turn.words
            newest.clauses.extend(clauses)
        elif newest and newest.words == turn.words:
            self._log.append(SpeechEnded(t_ms, reply, "repeat", " ".join(clause.text for clause in clauses)))
        elif self._turn is None:
            self._begin(turn, t_ms, t_ms)
        else:
            if self._waiting:
                self._end(self._waiting, t_ms)
            self._waiting = turn

    def until(self, t_ms: int) -> Iterator[Spoken]:
        """The clauses whose last word has been spoken by now."""
        while self._turn and self._clause and (spoken := self._clause).end_ms <= t_ms:
            if self._waiting or not self._turn.clauses:
                self._end(self._turn, t_ms)
                waiting, self._turn, self._waiting = self._waiting, None, None
                if waiting:
                    self._begin(waiting, spoken.end_ms, t_ms)
            else:
                self._next_clause(self._turn, spoken.end_ms)
            yield spoken

    def _begin(self, turn: _Turn, start_ms: int, t_ms: int) -> None:
        self._turn = turn
        self._log.append(SpeechBegan(t_ms, turn.reply))
        self._next_clause(turn, start_ms)

    def _next_clause(self, turn: _Turn, start_ms: int) -> None:
        clause = turn.clauses.popleft()
        words = max(1, len(WORD.findall(clause.text)))
        self._clause = Spoken(turn.reply, clause, start_ms + round(words * self._word_ms))

    def _end(self, turn: _Turn, t_ms: int) -> None:
        unspoken = " ".join(clause.text for clause in turn.clauses)
        self._log.append(SpeechEnded(t_ms, turn.reply, "cut_off" if turn.clauses else "finished", unspoken))
