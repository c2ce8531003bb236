"""Gemini's Live API. It says when it has been interrupted, and cannot be told how much was heard."""

import math
import re
from collections.abc import Sequence

import anyio

from ivg_stream.adapters.duplex import SpeechPiece
from ivg_stream.adapters.endpoint import Endpoint
from ivg_stream.adapters.gemini_live import TRANSCRIPT_WAIT_S, GeminiLive
from ivg_stream.adapters.json_text import items, pick
from ivg_stream.adapters.live_session import Message
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.sockets import JsonSocket
from ivg_stream.adapters.spoken.session import SpokenSession
from ivg_stream.adapters.usage import read_usage
from ivg_stream.audio.samples import RATE
from ivg_stream.streams.messages import Frame

SERVER_RATE = 24_000


class SpokenGemini(SpokenSession):
    """A transcript has no turn's id, and may come before its audio or after the turn's end."""

    def __init__(self, model: str, endpoint: Endpoint, options: AdapterOptions) -> None:
        super().__init__(model, endpoint, options)
        self._api = GeminiLive(model, endpoint, options)
        self._turn = 0
        self._generated = self._transcribed = self._interrupted = False
        self._early, self._early_until_s = "", 0.0

    async def open(self) -> JsonSocket:
        return await self._api.open()

    async def set_up(self, instructions: str) -> None:
        await self._api.set_up(self.socket, instructions, "native")

    def show(self, frame: Frame) -> Sequence[Message]:
        return self._api.live(frame)

    async def send_audio(self, t_ms: int, pcm: bytes) -> None:
        await self.send({"realtimeInput": {"audio": {"mimeType": f"audio/pcm;rate={RATE}", "data": pcm}}})

    def read(self, message: Message) -> None:
        self._api.read_between_turns(message)
        content = message.get("serverContent")
        for part in items(content, "modelTurn", "parts"):
            if (data := pick(part, "inlineData", "data")) and not self._interrupted:
                rate = re.search(r"rate=(\d{1,9})", str(pick(part, "inlineData", "mimeType")))
                self._take_audio(self.decode(data), int(rate[1]) if rate else SERVER_RATE)
        if not self._interrupted:
            self._take_words(pick(content, "outputTranscription"))
        if pick(content, "interrupted"):
            self.hush()
            self._next_turn()
            self._interrupted = True
        self._interrupted &= not pick(content, "turnComplete")
        complete = pick(content, "generationComplete") or pick(content, "turnComplete")
        if complete and self.is_open(self._turn):
            self._generated = True
            self.quiet_at_s = min(self.quiet_at_s, anyio.current_time() + TRANSCRIPT_WAIT_S)
        if self._generated and self._transcribed:
            self.fell_quiet()
        self.spend(read_usage(message.get("usageMetadata")))

    def fell_quiet(self) -> None:
        if self.is_open(self._turn):
            self.add(self._turn, SpeechPiece(last=True))
        self._next_turn()

    def _next_turn(self) -> None:
        self._turn += 1
        self._generated = self._transcribed = False
        self._early, self.quiet_at_s = "", math.inf

    def _take_audio(self, pcm: bytes, rate: int) -> None:
        if self._generated:
            self.fell_quiet()
        early, self._early = self._early_words(), ""
        call = None if self.is_open(self._turn) else self.call()
        self.add(self._turn, SpeechPiece(pcm, rate, early, runs_on=True, call=call))

    def _take_words(self, transcription: object) -> None:
        words = self.words(pick(transcription, "text"))
        if self.is_open(self._turn):
            self._transcribed |= bool(pick(transcription, "finished"))
            if words:
                self.add(self._turn, SpeechPiece(text=words, runs_on=True))
                self.quiet_at_s = anyio.current_time() + TRANSCRIPT_WAIT_S if self._generated else math.inf
        elif words:
            self._early = (self._early_words() + words)[: self.options.max_reply_chars]
            self._early_until_s = anyio.current_time() + TRANSCRIPT_WAIT_S

    def _early_words(self) -> str:
        """Words that come between turns are the next turn's only if its audio follows soon."""
        return self._early if anyio.current_time() < self._early_until_s else ""
