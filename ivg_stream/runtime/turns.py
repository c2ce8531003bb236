"""When each clause of one reply has been spoken: at a set pace, or as its audio plays."""

import re
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct

from ivg_stream.runtime.events import Played, Sound
from ivg_stream.users.hearing.protocol import Clause, Listener

# A long unbroken run counts as several words, so leaving out spaces buys no speed.
WORD = re.compile(r"[^\W_](?:[^\W_]|['’]){0,13}")
USUAL_LETTER_MS = 60
FASTEST_LETTER_MS = 30
"""About 380 words a minute. Text that comes with too little audio for it is heard no faster than this."""
JITTER_MS = 200
"""A hole this short in an utterance is not taken for a pause."""
STALL_MS = 3000
"""An unfinished utterance that has had nothing to play for this long is over."""
LONG_CLAUSE = 80
_SENTENCE_ENDS = (".", "!", "?")


class Spoken(Struct, frozen=True):
    reply: int
    clause: Clause
    end_ms: int


class Turn(ABC):
    def __init__(self, reply: int, text: str | None) -> None:
        self.reply = reply
        self.words = None if text is None else WORD.findall(text.lower())
        """None where the model sent audio. Only a text reply gives way to a newer one."""
        self.reached_ms = 0
        """When its last clause so far ended, and once it is over, when it did."""

    def begin(self, start_ms: int) -> None:
        self.reached_ms = start_ms

    @abstractmethod
    def next_clause(self, t_ms: int) -> Spoken | None: ...

    @abstractmethod
    def is_over(self, t_ms: int) -> bool: ...

    @abstractmethod
    def unspoken(self) -> str: ...

    def sounds(self, t_ms: int) -> bool:
        return True


class PacedTurn(Turn):
    """A text reply, spoken at a fixed number of words a minute."""

    def __init__(self, reply: int, text: str, clauses: Sequence[Clause], word_ms: float) -> None:
        super().__init__(reply, text)
        self.clauses, self._word_ms = deque(clauses), word_ms

    def next_clause(self, t_ms: int) -> Spoken | None:
        words = max(1, len(WORD.findall(self.clauses[0].text)))
        if (end_ms := self.reached_ms + round(words * self._word_ms)) > t_ms:
            return None
        self.reached_ms = end_ms
        return Spoken(self.reply, self.clauses.popleft(), end_ms)

    def is_over(self, t_ms: int) -> bool:
        return not self.clauses

    def unspoken(self) -> str:
        return " ".join(clause.text for clause in self.clauses)


class _Stretch(Struct):
    """Words, and the part of the audio over which their letters are spread."""

    text: str
    from_ms: int
    to_ms: int | None = None


class AudioTurn(Turn):
    """A reply as audio, which may still be arriving. A `place` is a time within that audio."""

    def __init__(self, reply: int, part: int, text: str | None, listener: Listener, t_ms: int) -> None:
        super().__init__(reply, text)
        self.part, self.length_ms, self.complete = part, 0, False
        self._text, self._listener = text or "", listener
        self._came_ms = self._newest_ms = t_ms
        self._unplaced: list[Sound] | None = []
        self._spans: list[tuple[int, int]] = []
        self._stretches: list[_Stretch] = []
        self._parsed = ""
        self._clauses: Sequence[Clause] = ()
        self._ends: list[float] | None = []
        self._heard = self._heard_ms = 0

    def add(self, sound: Sound) -> None:
        if sound.text:
            self._add_words(sound)
        self.length_ms += sound.ms
        self._newest_ms = max(self._newest_ms, sound.at_ms if sound.ms else 0)
        self._ends = None
        if self._unplaced is None:
            self._place(sound)
        else:
            self._unplaced.append(sound)
        if sound.last:
            self.close()

    def close(self) -> None:
        self.complete, self._ends = True, None

    def begin(self, start_ms: int) -> None:
        self.reached_ms = self._heard_ms = max(start_ms, self._came_ms)
        unplaced, self._unplaced = self._unplaced or [], None
        for sound in unplaced:
            self._place(sound)

    def next_clause(self, t_ms: int) -> Spoken | None:
        if self.words is None and not self.complete and t_ms >= max(self._end_ms, self._newest_ms) + STALL_MS:
            self.close()
        clauses, ends = self._timed_clauses()
        if self._heard >= len(clauses) or ends[self._heard] > self._place_at(t_ms):
            return None
        clause, self.reached_ms = clauses[self._heard], max(self.reached_ms, self._time_of(ends[self._heard]))
        self._heard += 1
        self._heard_ms = max(self.reached_ms, self._heard_ms + FASTEST_LETTER_MS * _letters(clause.text))
        return Spoken(self.reply, clause, self._heard_ms)

    def is_over(self, t_ms: int) -> bool:
        if over := self.complete and self._end_ms <= t_ms and self._heard >= len(self._timed_clauses()[0]):
            self.reached_ms = self._end_ms
        return over

    def sounds(self, t_ms: int) -> bool:
        return self.words is not None or t_ms < self._end_ms + JITTER_MS

    def unspoken(self) -> str:
        text = self._text or self._words_so_far()
        said = sum(len(WORD.findall(clause.text)) for clause in self._clauses[: self._heard])
        starts = [word.start() for word in WORD.finditer(text)]
        return text[starts[said] :] if said < len(starts) else ""

    def played(self, t_ms: int, stop_ms: int, hushed: bool = False) -> Played:
        spans = tuple((start, min(end, stop_ms)) for start, end in self._spans if start < stop_ms)
        ms = self._place_at(stop_ms)
        whole = self.complete and ms == self.length_ms
        return Played(t_ms, self.reply, ms, whole, spans, self._newest_ms, self.part, hushed)

    @property
    def _end_ms(self) -> int:
        return self._spans[-1][1] if self._spans else self.reached_ms

    def _add_words(self, sound: Sound) -> None:
        last = self._stretches[-1] if self._stretches else None
        if sound.covers:
            self._stretches.append(_Stretch(sound.text, *sound.covers))
        elif last and sound.runs_on:
            last.text += sound.text
        elif last and self.length_ms - last.from_ms < FASTEST_LETTER_MS * _letters(last.text):
            last.text += " " + sound.text  # The text runs ahead of the audio.
        else:
            if last:
                last.to_ms = self.length_ms
            self._stretches.append(_Stretch(sound.text, self.length_ms if last else 0))

    def _place(self, sound: Sound) -> None:
        if not sound.ms:
            return
        start_ms = max(sound.at_ms, self._end_ms)
        begun_ms = self._spans.pop()[0] if self._spans and start_ms == self._end_ms else start_ms
        self._spans.append((begun_ms, start_ms + sound.ms))

    def _place_at(self, t_ms: int) -> int:
        return sum(min(end, t_ms) - start for start, end in self._spans if start < t_ms)

    def _time_of(self, place_ms: float) -> int:
        for start, end in self._spans:
            if place_ms <= end - start:
                return start + round(place_ms)
            place_ms -= end - start
        return self._end_ms

    def _words_so_far(self) -> str:
        return " ".join(stretch.text for stretch in self._stretches).strip()

    def _timed_clauses(self) -> tuple[Sequence[Clause], list[float]]:
        """The clauses that further text cannot change, and the place where each ends."""
        if self._ends is None:
            text = self._words_so_far()
            # Text may come a word at a time, and listening to all of it again for each would hold up the clock.
            grown = text.endswith(_SENTENCE_ENDS) or len(text) > len(self._parsed) + LONG_CLAUSE
            parsed = text if self.complete or grown else text[: max(map(text.rfind, _SENTENCE_ENDS)) + 1]
            if len(parsed) > len(self._parsed):
                self._parsed, self._clauses = parsed, self._listener.hear(parsed)
            counts = list(accumulate(_letters(clause.text) for clause in self._clauses))
            total = _letters(self._parsed)
            self._ends = [self._place_of(total * count / counts[-1]) for count in counts]
        if not self.length_ms:
            return (), []
        unfinished = not self.complete and not self._parsed.endswith(_SENTENCE_ENDS)
        return self._clauses[: len(self._clauses) - unfinished], self._ends

    def _place_of(self, letter: float) -> float:
        for stretch in self._stretches:
            size, to_ms = _letters(stretch.text), stretch.to_ms
            if letter <= size + 1e-6:
                if to_ms is None:
                    # Until all the audio is in, nobody knows how long it will take over its words.
                    open_ended = not self.complete and self.words is None
                    to_ms = max(self.length_ms, stretch.from_ms + open_ended * USUAL_LETTER_MS * size)
                place_ms = stretch.from_ms + (to_ms - stretch.from_ms) * min(1, letter / size)
                return min(place_ms, self.length_ms) if self.complete else place_ms
            letter -= size
        return self.length_ms


def _letters(text: str) -> int:
    """The count of letters, with one more for each gap between words."""
    return max(1, sum(len(word) + 1 for word in WORD.findall(text)))
