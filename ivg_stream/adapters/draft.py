"""A reply as it streams in: when its words came, and when its first sentence may be spoken."""

import re
from bisect import bisect_left
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from ivg_stream.adapters.endings import Stop, stop_for
from ivg_stream.adapters.faults import PassingFault
from ivg_stream.adapters.protocol import Answer, Call, EndpointError, Form, OnOpening, Usage
from ivg_stream.adapters.replies import first_sentence, is_plain, read_reply, thinking_span, thinks_untagged
from ivg_stream.adapters.usage import read_usage, thinking_tokens
from ivg_stream.common.durations import now_ms
from ivg_stream.common.text import for_terminal
from ivg_stream.streams.messages import Reply

LONGEST_OPENING = 2000
_STOP_MARK = re.compile("[.!?。！？]")


class Habits(Struct):
    """What a model's replies have shown so far.

    Until it ends, plain text cannot be told from a preface or from thinking that has no opening tag.
    So it is spoken early only for a model that has written plain replies, and nothing else before JSON.
    """

    writes_plain_text: bool = False
    writes_before_json: bool = False
    thinks_untagged: bool = False
    speaks: bool = False
    """It answers in audio, where to think and then say nothing is how silence is chosen."""


class Draft:
    def __init__(
        self,
        most_chars: int,
        scrub: Callable[[str], str],
        habits: Habits,
        on_opening: OnOpening | None = None,
    ) -> None:
        self._most_chars = most_chars
        self._scrub = scrub
        self._habits = habits
        self._on_opening = on_opening
        self._arrivals: list[tuple[int, float]] = []
        """For each piece: the length of `raw` with it, and when it came."""
        self._began_ms = now_ms()
        self._ended_ms = 0.0
        self._has_content = False
        self._refusing = False
        self._too_long_to_open = False
        self._thought = False
        self._thinking_chars = 0
        self._ending: str | None = None
        self.raw = ""
        self._opening = ""
        self.stop: Stop | None = None
        self.usage: Usage | None = None
        self.sent_bytes = 0
        self._holds_ms: float | None = None

    def start_clock(self) -> None:
        """The request leaves now: what came before was connecting."""
        self._began_ms = now_ms()

    @property
    def overflowed(self) -> bool:
        return len(self.raw) > self._most_chars

    def add(self, text: object, may_open: bool = True) -> None:
        """Take a piece of the model's output. Anything but a string is a null."""
        if not isinstance(text, str) or self.overflowed:
            return
        self._has_content = True
        if not text:
            return
        self.raw += text[: self._most_chars + 1]
        self._arrivals.append((len(self.raw), self._elapsed_ms()))
        if self.overflowed:
            self.end("cut_off")
        elif self._on_opening and may_open and _STOP_MARK.search(self.raw[-len(text) - 2 :]):
            self._open_early()

    def refuse(self, words: object) -> None:
        """Take a piece of a refusal, which is recorded and never spoken."""
        self._refusing = True
        self.add(words, may_open=False)

    def think(self, text: object) -> None:
        """Take a piece of thinking that the server has set apart."""
        if isinstance(text, str):
            self._thinking_chars += len(text)
            self._thought |= bool(text.strip())

    def count(self, usage: Any) -> None:
        """Take usage in any provider's spelling. Counts are running totals, and a later one may lack some."""
        if new := read_usage(usage):
            known = self.usage or new
            self.usage = Usage(*map(max, zip(astuple(known), astuple(new), strict=True)))
            self._thought |= thinking_tokens(usage) > 0

    def end_with(self, ending: object) -> None:
        """Take the ending that the server states, if it states one. Raises if that is a failure."""
        if not ending or ending == "null":
            return
        word = for_terminal(self._scrub(str(ending))[:60])
        if (stop := stop_for(word)) is None:
            raise PassingFault(f"the server ended a reply with {word!r}")
        if stop != "finished":
            self._ending = self._ending or word
        self.end(stop)

    def end_of_stream(self) -> None:
        """The server has no more to send. With neither words nor an ending, that is no chosen silence."""
        if not self.stop and not self.raw.strip() and not self._refusing:
            raise PassingFault("the server ended its response with no text and no finish reason")
        self.end()

    def block(self, words: str) -> None:
        """A content filter took the place of the reply, or of the rest of it."""
        self.refuse(f"\n{words}" if self.raw else words)
        self._ending, self.stop = "content_filter", None
        self.end()

    def end(self, stop: Stop = "finished") -> None:
        """The first call stops the clock. A worse ending replaces a clean one."""
        self._ended_ms = self._ended_ms or self._elapsed_ms()
        if self.stop in (None, "finished"):
            self.stop = "refused" if self._refusing else stop

    def release(self) -> None:
        """A session that takes one turn at a time is free from now, which can be after the reply's end."""
        self._holds_ms = self._elapsed_ms()

    def reopen(self) -> None:
        """Undo `end`, for a server that turns out to have more to say."""
        self._ended_ms, self.stop, self._ending = 0.0, None, None

    def answer(self) -> Answer:
        self.end()
        # Joins surrogate pairs that a server split between two chunks.
        joined = self.raw.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        raw = self._scrub(joined)[: self._most_chars]
        reply, form = self._read(raw)
        start, end = thinking_span(self.raw)
        body = self.raw[start:end]
        first_text_ms = first_sentence_ms = None
        if body.strip() and (reply.text or self.stop == "finished"):
            first_text_ms = self._time_of(end - len(body.lstrip()) + 1)
        if reply.text:
            sentence, first_sentence_ms = self._find_opening(start, is_plain(body))
            if sentence and not self._opening and reply.text.startswith(sentence):
                self._open(sentence, first_sentence_ms, first_text_ms)
        self._learn(raw, body, reply)
        call = Call(
            self._ended_ms, first_text_ms, first_sentence_ms, None if raw == reply.text else raw,
            self.usage, self.sent_bytes, ending=self._ending, thinking_chars=self._thinking_chars,
            holds_ms=self._holds_ms,
        )  # fmt: skip
        return Answer(reply, form, call)

    def _read(self, raw: str) -> tuple[Reply, Form]:
        if self.stop == "refused":
            return Reply(), "refused"
        still_thinking = self.stop == "cut_off" and self._habits.thinks_untagged and not thinking_span(raw)[0]
        if not self._has_content or still_thinking:
            return Reply(), "cut_off"
        reply, form = read_reply(raw)
        if self._thought and not raw.strip() and not self._habits.speaks:
            form = "malformed"
        return reply, "cut_off" if self.stop == "cut_off" else form

    def _learn(self, raw: str, body: str, reply: Reply) -> None:
        self._habits.thinks_untagged |= thinks_untagged(raw)
        if is_plain(body):
            self._habits.writes_plain_text |= bool(reply.text) and self.stop == "finished"
        else:
            self._habits.writes_before_json |= not _begins_as_json(body)

    def _open_early(self) -> None:
        if self._opening or self.stop or self._too_long_to_open:
            return
        start, end = thinking_span(self.raw)
        body = self.raw[start:end]
        if self._habits.thinks_untagged and not start:
            return
        if len(body) > LONGEST_OPENING:
            self._too_long_to_open = True
            return
        plain = not _begins_as_json(body)
        plain_is_safe = self._habits.writes_plain_text and not self._habits.writes_before_json
        if plain and not (plain_is_safe and is_plain(body)):
            return
        if sentence := first_sentence(body, plain):
            first_text_ms = self._time_of(start + len(body) - len(body.lstrip()) + 1)
            self._open(self._scrub(sentence), self._arrivals[-1][1], first_text_ms)

    def _open(self, sentence: str, at_ms: float, first_text_ms: float | None) -> None:
        if self._on_opening:
            self._opening = sentence
            self._on_opening(sentence, Call(at_ms, first_text_ms, at_ms, sent_bytes=self.sent_bytes))

    def _find_opening(self, start: int, plain: bool) -> tuple[str | None, float]:
        """The first sentence and when it was whole, now that it is known where the answer began."""

        def sentence_at(arrival: tuple[int, float]) -> str | None:
            return first_sentence(self.raw[start : min(arrival[0], start + LONGEST_OPENING)], plain)

        at = bisect_left(self._arrivals, True, key=lambda arrival: sentence_at(arrival) is not None)
        if at == len(self._arrivals):
            return None, self._ended_ms
        return self._scrub(sentence_at(self._arrivals[at]) or ""), min(self._arrivals[at][1], self._ended_ms)

    def _time_of(self, length: int) -> float:
        at = bisect_left(self._arrivals, length, key=lambda arrival: arrival[0])
        return min(self._arrivals[min(at, len(self._arrivals) - 1)][1], self._ended_ms or float("inf"))

    def _elapsed_ms(self) -> float:
        return round(now_ms() - self._began_ms, 3)


def _begins_as_json(body: str) -> bool:
    return body.lstrip().removeprefix("```").removeprefix("json").lstrip().startswith("{")


class Opening:
    """Passes on a call's first sentence once, across retries, and checks that the reply begins with it."""

    def __init__(self, on_opening: OnOpening | None) -> None:
        self._on_opening = on_opening
        self._spoken = ""
        self.callback: OnOpening | None = self._speak if on_opening else None

    def _speak(self, sentence: str, call: Call) -> None:
        if self._on_opening and not self._spoken:
            self._spoken = sentence
            self._on_opening(sentence, call)

    def check(self, answer: Answer) -> Answer:
        if answer.form != "refused" and not answer.reply.text.startswith(self._spoken):
            raise EndpointError(
                f"the user heard {self._spoken[:80]!r}, which the finished reply does not begin with; "
                "if this recurs, use --charge reply"
            )
        return answer
