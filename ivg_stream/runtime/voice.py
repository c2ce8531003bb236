"""Drives a voice run on either clock: it does the work on sound, and gives the core lengths and words.

On the virtual clock the work is done at once. On the real clock it is done on other threads, and what it finds
is dated back to when the sound played. A tick waits only for a result that the user could be reacting to.
"""

import math
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.adapters.duplex import Duplex, EndOfTurn, Hush, Signal, SpeechPiece
from ivg_stream.adapters.protocol import EndpointError
from ivg_stream.audio.microphone import Microphone
from ivg_stream.audio.models import ASSISTANT_VOICE, SpeechModels
from ivg_stream.audio.samples import PER_MS, Samples, joined, to_pcm
from ivg_stream.audio.soundtrack import Soundtrack
from ivg_stream.recordings.footage import recorded_sound
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.events import Hushed, Input, Played, Sound, TurnEnded, Uttered
from ivg_stream.runtime.floor import Charged, TextReply, UserLine
from ivg_stream.runtime.model_speech import ModelSpeech
from ivg_stream.users.hearing.cleaning import spoken_text

UNPOLLED = 1_000_000
"""Speech that answers no poll is numbered from here."""
MOST_WORDS = 200
"""A text reply is spoken only up to this length."""
PHRASE_WORDS = 40
PAUSE_MS = 150
"""The gap between the phrases of a text reply."""
SHORTEST_CLAUSE_MS = 400
SHORTEST_WORD_MS = 250
_USER = -1
_WORKERS = ThreadPoolExecutor(2, "speech")


class _Work(Struct):
    """Results are given to the core in order for each `speaker`: the user, or one reply."""

    speaker: int
    needed_ms: float
    inputs: Future[Sequence[Input]]


class VoiceDriver:
    def __init__(self, episode: Episode, models: SpeechModels, real: bool, measures: bool) -> None:
        assert episode.setup.voice and episode.floor
        self._episode, self._floor, self._settings = episode, episode.floor, episode.setup.voice
        self._models, self._real, self._measures = models, real, measures
        dice = episode.setup.dice("voice")
        self._voice = dice.pick(self._settings.voices)
        self.microphone, self.soundtrack = Microphone(self._settings, dice), Soundtrack()
        self.duplex: Duplex | None = None
        self.zero_ms = 0.0
        """On the real clock, when the world began."""
        self._work: list[_Work] = []
        self._signals: deque[tuple[float, Signal]] = deque()
        self._charges: dict[int, Charged] = {}
        self._utterances: dict[int, ModelSpeech] = {}
        self._finished: set[int] = set()
        self._unreported: dict[int, ModelSpeech] = {}
        self._phrases: defaultdict[tuple[int, int], dict[int, Samples]] = defaultdict(dict)
        self._lines: dict[int, Samples] = {}
        self._played: deque[tuple[int, int, bool]] = deque()

    def warm_up(self) -> None:
        if self._settings.soundtrack and (recording := self._episode.setup.case.recording):
            self.microphone.add_background(sound := recorded_sound(recording))
            self.soundtrack.add(0, sound)
        self._models.say("Ready.", self._voice)
        speech = self._models.say("Ready.", ASSISTANT_VOICE)
        if self._real:
            self._models.transcribe(speech)

    def before_tick(self) -> None:
        self._episode.collect()
        charged = None
        while self._floor.for_driver:
            match task := self._floor.for_driver.popleft():
                case UserLine():
                    self._start(_USER, math.inf, partial(self._user_line, task))
                case TextReply():
                    self._synthesise(task)
                case Charged():
                    self._charges[task.id] = charged = task
                case Played():
                    self._note_played(task)
        if self.duplex and (self._real or charged):
            self._signals += self.duplex.take()
            self._take_signals(charged)
        self._give(self._episode.t_ms)

    async def send(self, until_ms: int, chunk_ms: int) -> None:
        """Tells the model how much of its speech was played, and sends it the microphone up to `until_ms`."""
        while self.duplex and self._played:
            await self.duplex.send_played(*self._played.popleft())
        while self.duplex and self.duplex.hears and (t_ms := self.microphone.read_ms) < until_ms:
            await self.duplex.send_audio(t_ms, to_pcm(self.microphone.read(min(until_ms, t_ms + chunk_ms))))

    async def finish(self) -> None:
        """The episode has ended, so a model that has already disconnected does not make it void."""
        self.close()
        with suppress(EndpointError):
            await self.send(self._episode.t_ms, self._episode.setup.timing.tick_ms)

    def close(self) -> None:
        """Whatever the model had begun to say is still a reply, and is scored as one."""
        self._episode.collect()
        for task in self._floor.for_driver:
            if isinstance(task, Played):
                self._note_played(task)
        self._floor.for_driver.clear()
        for work in self._work:
            work.inputs.cancel()
        for utterance in self._unreported.values():
            self._episode.deliver(utterance.as_reply())
        self._unreported.clear()

    def _start(
        self, speaker: int, needed_ms: float, work: Callable[[], Sequence[Input]], heavy: bool = True
    ) -> None:
        if self._real and heavy:
            inputs = _WORKERS.submit(work)
        else:
            inputs = Future()
            inputs.set_result(work())
        self._work.append(_Work(speaker, needed_ms, inputs))

    def _give(self, t_ms: float) -> None:
        waiting: list[_Work] = []
        for work in self._work:
            behind = any(each.speaker == work.speaker for each in waiting)
            if behind or not (work.inputs.done() or work.needed_ms <= t_ms):
                waiting.append(work)
                continue
            for each in work.inputs.result():
                self._deliver(each)
        self._work = waiting

    def _deliver(self, event: Input) -> None:
        if isinstance(event, Uttered):
            samples = self._lines.pop(event.line)
            start_ms = self.microphone.say(self._episode.t_ms if self._real else event.start_ms, samples)
            self.soundtrack.add(start_ms, samples)
            event = replace(event, start_ms=start_ms, end_ms=start_ms + len(samples) // PER_MS)
        self._episode.deliver(event)
        if isinstance(event, Sound) and (utterance := self._unreported.get(event.id)):
            if event.covers:
                utterance.note(event)
            if event.last:
                self._episode.deliver(self._unreported.pop(event.id).as_reply())

    def _user_line(self, line: UserLine) -> list[Uttered]:
        self._lines[line.line] = self._models.say(line.text, self._voice)
        return [Uttered(0, line.line, line.kind, line.t_ms, line.t_ms)]

    def _synthesise(self, reply: TextReply) -> None:
        # Recognition needs a whole sentence to go by.
        phrases = list(_phrases(reply.text, ".!?" if self._settings.transcribe else ".!?,;:")) or [""]
        needed_ms = reply.t_ms + SHORTEST_CLAUSE_MS + self._episode.user.reaction_ms
        for at, phrase in enumerate(phrases):
            self._start(reply.id, needed_ms, partial(self._phrase, reply, phrase, at, at == len(phrases) - 1))
            needed_ms += SHORTEST_WORD_MS * len(phrase.split())

    def _phrase(self, reply: TextReply, text: str, at: int, last: bool) -> list[Sound]:
        samples = self._models.say(text, ASSISTANT_VOICE)
        text = self._models.transcribe(samples) if self._settings.transcribe else text
        samples = self._phrases[reply.id, reply.part][at] = np.pad(samples, (PAUSE_MS * PER_MS * (at > 0), 0))
        return [Sound(0, reply.id, reply.t_ms, len(samples) // PER_MS, text, last, reply.part)]

    def _take_signals(self, charged: Charged | None) -> None:
        """On the virtual clock, all that came with a poll's answer counts from when that is due."""
        touched: dict[int, ModelSpeech] = {}
        origin_ms = next((stamp for stamp, each in self._signals if isinstance(each, SpeechPiece)), math.inf)
        while self._signals:
            stamp_ms, signal = self._signals[0]
            poll = signal.poll if isinstance(signal, SpeechPiece) else None
            if poll is not None and poll not in self._charges:
                break  # It waits until its reply has been charged.
            self._signals.popleft()
            at_ms = stamp_ms - self.zero_ms
            if charged and not self._real:
                timed = self._measures or isinstance(signal, Hush)
                at_ms = charged.due_ms + (max(0, stamp_ms - origin_ms) if timed else 0)
            match signal:
                case SpeechPiece():
                    if utterance := self._take_piece(signal, max(0, at_ms)):
                        touched[utterance.id] = utterance
                case Hush():
                    self._hush(round(at_ms), touched)
                case EndOfTurn():
                    self._episode.deliver(TurnEnded(0, round(at_ms)))
        for utterance in touched.values():
            self._find_words(utterance)

    def _take_piece(self, piece: SpeechPiece, at_ms: float) -> ModelSpeech | None:
        charge = None if piece.poll is None else self._charges[piece.poll]
        if charge and charge.lost:
            self._finished.add(piece.utterance)
            self._played.append((piece.utterance, 0, False))
        if piece.utterance in self._finished:
            return None
        if new := piece.utterance not in self._utterances:
            shift_ms = charge.due_ms - at_ms if charge and self._real else 0
            id = charge.id if charge else UNPOLLED + piece.utterance
            self._utterances[piece.utterance] = ModelSpeech(id, piece, round(at_ms + shift_ms), shift_ms)
        utterance = self._utterances[piece.utterance]
        if new and not charge:
            self._unreported[utterance.id] = utterance
        sound = utterance.add(piece, round(at_ms + utterance.shift_ms), not self._settings.transcribe)
        if new or sound.ms or sound.text or sound.flag:
            self._episode.deliver(sound)
        return utterance

    def _find_words(self, utterance: ModelSpeech) -> None:
        ended_ms = utterance.ended_ms
        captioned = self.duplex and self.duplex.captions and not self._settings.transcribe
        text_may_come = captioned and ended_ms is None
        if not (utterance.has_text or text_may_come):
            for from_ms, work in utterance.stretches(self._models.transcribe):
                spoken_ms = max(self._episode.t_ms, utterance.first_ms + from_ms + SHORTEST_CLAUSE_MS)
                self._start(utterance.id, spoken_ms + self._episode.user.reaction_ms, work)
        if ended_ms is not None:
            self._start(utterance.id, 0, lambda: [Sound(0, utterance.id, ended_ms, last=True)], heavy=False)

    def _hush(self, at_ms: int, touched: dict[int, ModelSpeech]) -> None:
        live = list(self._utterances.values())
        for utterance in live:
            if utterance.id in touched:
                self._find_words(touched.pop(utterance.id))
            if utterance.ended_ms is None and not utterance.has_text:
                utterance.ended_ms = at_ms
                for _, work in utterance.stretches(self._models.transcribe):
                    self._start(utterance.id, 0, work)
        # The words that were played before it must reach the core first.
        self._give(self._episode.t_ms + SHORTEST_CLAUSE_MS + self._episode.user.reaction_ms)
        self._episode.deliver(Hushed(0, at_ms, tuple(each.id for each in live)))

    def _note_played(self, played: Played) -> None:
        phrases = self._phrases.pop((played.reply, played.part), {})
        samples = joined([phrases[at] for at in sorted(phrases)])
        if utterance := next((each for each in self._utterances.values() if each.id == played.reply), None):
            samples = self._utterances.pop(utterance.number).samples()
            self._finished.add(utterance.number)
            self._played.append((utterance.number, played.ms, played.whole))
            if self._unreported.pop(utterance.id, None):
                self._episode.deliver(utterance.as_reply())
            for work in [each for each in self._work if each.speaker == utterance.id]:
                work.inputs.cancel()
                self._work.remove(work)
        for start_ms, end_ms in played.spans:
            self.soundtrack.add(start_ms, samples[: (end_ms - start_ms) * PER_MS])
            samples = samples[(end_ms - start_ms) * PER_MS :]


def _phrases(text: str, marks: str) -> Iterator[str]:
    """Splits text after any of `marks`. A line break is kept, since it can end a sentence."""
    words: list[str] = []
    for word in re.findall(r"\S+\s*", spoken_text(text))[:MOST_WORDS]:
        words.append(word)
        if word.rstrip()[-1] in marks or "\n" in word or len(words) == PHRASE_WORDS:
            yield "".join(words).rstrip(" ")
            words = []
    if words:
        yield "".join(words)
