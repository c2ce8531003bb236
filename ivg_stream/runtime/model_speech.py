"""Turns the assistant's audio into inputs for the core: its lengths, its words and where it stops."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ivg_stream.adapters.duplex import SpeechPiece
from ivg_stream.adapters.protocol import Call
from ivg_stream.audio.samples import PER_MS, RATE, WINDOW, Resampler, Samples, from_pcm, joined, levels
from ivg_stream.runtime.events import Replied, Sound
from ivg_stream.streams.messages import Reply

PAUSE_WINDOWS = 25
"""A quarter of a second. Speech that is still arriving is transcribed up to its last pause."""
LONGEST_STRETCH_MS = 8000


class ModelSpeech:
    """One utterance that the model sent as audio."""

    def __init__(self, id: int, first: SpeechPiece, at_ms: int, shift_ms: float) -> None:
        self.id, self.number, self.polled = id, first.utterance, first.poll is not None
        self.first_ms, self.shift_ms = at_ms, shift_ms
        self.ended_ms: int | None = None
        self.has_text = False
        self.transcribed_ms = 0
        self._resampler = Resampler(first.rate, RATE)
        self._parts: list[Samples] = []
        self._exact_ms = 0.0
        self._text, self._call = "", Call()
        self._flag: str | None = None

    def add(self, piece: SpeechPiece, at_ms: int, trusted: bool) -> Sound:
        """Text is ignored once any audio has been transcribed, since it would say the same again."""
        if piece.pcm and piece.rate != self._resampler.source:
            self._parts.append(self._resampler.flush())
            self._resampler = Resampler(piece.rate, RATE)
        self._parts.append(self._resampler.feed(from_pcm(piece.pcm)))
        before_ms = round(self._exact_ms)
        self._exact_ms += 500 * len(piece.pcm) / piece.rate  # Two bytes a sample.
        self._flag, self._call = self._flag or piece.flag, piece.call or self._call
        usable = trusted and not self.transcribed_ms and (self.has_text or piece.text.strip())
        text = piece.text if usable else ""
        self.has_text |= bool(text)
        self._text += text if piece.runs_on or not text else f" {text}"
        if piece.last:
            self.ended_ms = at_ms
        ms = round(self._exact_ms) - before_ms
        return Sound(0, self.id, at_ms, ms, text, runs_on=piece.runs_on and bool(text), flag=piece.flag)

    def samples(self) -> Samples:
        self._parts = [joined(self._parts)]
        return self._parts[0]

    def stretches(
        self, transcribe: Callable[[Samples], str]
    ) -> Iterator[tuple[int, Callable[[], list[Sound]]]]:
        """The transcribing that can be done now, each with the place where its stretch begins."""
        while True:
            rest = self.samples()[self.transcribed_ms * PER_MS :]
            if not (size_ms := _stretch_ms(rest, self.ended_ms is not None)):
                return
            from_ms, self.transcribed_ms = self.transcribed_ms, self.transcribed_ms + size_ms
            yield from_ms, partial(self._transcript, transcribe, rest[: size_ms * PER_MS], from_ms)

    def note(self, transcript: Sound) -> None:
        self._text += f" {transcript.text}"

    def as_reply(self) -> Replied:
        return Replied(
            0, self.id, None, "spoken", Reply(self._text.strip(), self._flag), self._call, aloud=True
        )

    def _transcript(
        self, transcribe: Callable[[Samples], str], samples: Samples, from_ms: int
    ) -> list[Sound]:
        level = levels(samples)
        loud = np.flatnonzero(level > 0.05 * level.max(initial=0))
        if not len(loud) or not (text := transcribe(samples)):
            return []
        covers = (from_ms + 10 * int(loud[0]), from_ms + 10 * int(loud[-1] + 1))
        return [Sound(0, self.id, self.first_ms, 0, text, covers=covers)]


def _stretch_ms(rest: Samples, ended: bool) -> int:
    """How much to transcribe at once: all that is left if that is short, or else up to a pause."""
    if ended and len(rest) <= LONGEST_STRETCH_MS * PER_MS:
        return len(rest) // PER_MS
    level = levels(rest[: LONGEST_STRETCH_MS * PER_MS])
    if len(level) < 2 * PAUSE_WINDOWS:
        return 0
    loudest = np.lib.stride_tricks.sliding_window_view(level, PAUSE_WINDOWS).max(axis=1)
    bar = 0.05 * level.max()
    pauses = np.flatnonzero((loudest < bar) & (np.maximum.accumulate(loudest) >= bar))
    if len(pauses):
        return int(pauses[-1] + PAUSE_WINDOWS // 2) * WINDOW // PER_MS
    if len(rest) < LONGEST_STRETCH_MS * PER_MS:
        return 0
    half = len(level) // 2
    return (half + int(level[half:].argmin())) * WINDOW // PER_MS
