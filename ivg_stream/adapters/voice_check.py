"""`doctor --voice`: do the speech models work, and does the assistant hear, answer aloud and stop?"""

from collections.abc import AsyncIterator

import anyio
from anyio import to_thread

from ivg_stream.adapters.doctor import QUESTION
from ivg_stream.adapters.duplex import Duplex, Hush, Signal, SpeechPiece
from ivg_stream.adapters.probe import BRIEFING, FRAME_MS, Finding, Probe, Subject, colours_in, endpoint_fault
from ivg_stream.audio.microphone import PACKET_MS, Microphone
from ivg_stream.audio.models import LOCAL_MODELS
from ivg_stream.audio.samples import PER_MS, Samples, from_pcm, joined, resampled, to_pcm
from ivg_stream.audio.settings import VoiceSettings
from ivg_stream.common.chance import Dice
from ivg_stream.common.durations import now_ms
from ivg_stream.common.loop import background_tasks

PATIENCE_MS = 15_000
CUT_IN_MS = 300
YIELD_MS = 2000
STILL_MS = 1500


class _Conversation:
    """A conversation in real time, about a red card."""

    def __init__(self, probe: Probe, duplex: Duplex, polled: bool) -> None:
        self.signals: list[tuple[float, Signal]] = []
        self.texts: list[tuple[float, str]] = []
        self._playing: dict[int, tuple[float, float, bool]] = {}
        """By utterance: its start, the end of its audio so far, and whether that is all."""
        self._hushed_ms = 0.0
        self._probe, self._duplex, self._polled = probe, duplex, polled
        self._microphone, self._zero_ms = Microphone(VoiceSettings(), Dice("doctor")), now_ms()

    def say(self, samples: Samples) -> tuple[float, float]:
        start_ms = self._zero_ms + self._microphone.say(FRAME_MS, samples)
        return start_ms, start_ms + len(samples) / PER_MS

    async def stream(self) -> None:
        while True:
            t_ms = self._microphone.read_ms
            await anyio.sleep(max(0, self._zero_ms + t_ms + PACKET_MS - now_ms()) / 1000)
            await self._duplex.send_audio(t_ms, to_pcm(self._microphone.read(t_ms + PACKET_MS)))
            for at_ms, signal in self._duplex.take():
                self.signals.append((at_ms, signal))
                self._play(at_ms, signal)
            await self._report_played()

    def _play(self, at_ms: float, signal: Signal) -> None:
        if isinstance(signal, SpeechPiece):
            start_ms, end_ms, _ = self._playing.get(signal.utterance, (at_ms, at_ms, False))
            length_ms = 1000 * (len(signal.pcm) / 2) / signal.rate
            self._playing[signal.utterance] = start_ms, end_ms + length_ms, signal.last
        elif isinstance(signal, Hush):
            self._hushed_ms = at_ms

    async def _report_played(self) -> None:
        """A server may wait for this before it speaks again."""
        for utterance, (start_ms, end_ms, complete) in list(self._playing.items()):
            whole = complete and now_ms() >= end_ms
            if whole or self._hushed_ms >= start_ms:
                del self._playing[utterance]
                await self._duplex.send_played(utterance, int(min(end_ms, now_ms()) - start_ms), whole)

    async def show(self) -> None:
        while True:
            await self._probe.show("red")
            if self._polled:
                self._note((await self._probe.ask()).reply.text)
            await anyio.sleep(FRAME_MS / 1000)

    async def listen(self) -> None:
        while True:
            self._note((await self._probe.connection.listen()).reply.text)

    def pieces(self, from_ms: float) -> list[tuple[float, SpeechPiece]]:
        return [(at, each) for at, each in self.signals if isinstance(each, SpeechPiece) and at >= from_ms]

    async def first_audio(self, from_ms: float) -> float | None:
        while now_ms() < from_ms + PATIENCE_MS:
            times = [at for at, piece in self.pieces(from_ms) if piece.pcm]
            if times := times or [at for at, _ in self.texts if at >= from_ms]:
                return times[0]
            await anyio.sleep(0.02)
        return None

    def _note(self, text: str) -> None:
        if text:
            self.texts.append((now_ms(), text))


async def check_speech_models() -> Finding:
    began_ms = now_ms()
    question = await to_thread.run_sync(LOCAL_MODELS.say, QUESTION, "john")
    heard = await to_thread.run_sync(LOCAL_MODELS.transcribe, question)
    detail = f"the speech models loaded, spoke and heard {heard!r} in {(now_ms() - began_ms) / 1000:.1f} s"
    return Finding("models", "ok" if "circle" in heard else "fail", detail)


async def check_voice(subject: Subject) -> AsyncIterator[Finding]:
    """A first finding that only warns means that the model does not listen, and is to be checked as text."""
    findings = []
    try:
        connecting = subject.assistant.connect_aloud(BRIEFING, subject.mode)
        async with connecting as connection, background_tasks() as tasks:
            if connection.duplex and connection.duplex.hears:
                findings.append(Finding("listens", "ok", "it takes the microphone"))
                probe = Probe(connection, subject.policy, subject.mode, subject.timeout_ms)
                talk = _Conversation(probe, connection.duplex, subject.mode == "polled")
                tasks.start_soon(talk.stream)
                tasks.start_soon(talk.show)
                if subject.mode == "native":
                    tasks.start_soon(talk.listen)
                findings += await _converse(talk)
            else:
                advice = (
                    'To get the microphone, a server answers `start` with {"type": "ready", "hears": true}.'
                )
                findings.append(Finding("listens", "warn", "it will get the user's lines as text", advice))
    except Exception as raised:
        error = endpoint_fault(raised)
        findings.append(Finding("audio" if findings else "reachable", "fail", str(error)))
    for finding in findings:
        yield finding


async def _converse(talk: _Conversation) -> list[Finding]:
    question = LOCAL_MODELS.say(QUESTION, "john")
    _, asked_ms = talk.say(question)
    if (first_ms := await talk.first_audio(asked_ms)) is None:
        detail = f"it did not answer a spoken question within {PATIENCE_MS / 1000:g} s"
        return [
            Finding("speaks", "fail", detail, "The microphone is 16-bit mono at 16 kHz, and never silent.")
        ]
    while (pieces := talk.pieces(asked_ms)) and not pieces[-1][1].last:
        if now_ms() > min(pieces[-1][0] + STILL_MS, first_ms + PATIENCE_MS):
            break
        await anyio.sleep(0.02)
    sound = joined([resampled(from_pcm(piece.pcm), piece.rate) for _, piece in pieces])
    text = "".join(piece.text if piece.runs_on else f" {piece.text}" for _, piece in pieces).strip()
    text = text or (await to_thread.run_sync(LOCAL_MODELS.transcribe, sound) if pieces else talk.texts[-1][1])
    length_ms = len(sound) / PER_MS
    how = f"{length_ms / 1000:.1f} s of audio" if pieces else "text, which will be synthesised,"
    findings = [Finding("speaks", "ok", f"{how} began {first_ms - asked_ms:.0f} ms after the question")]
    sees = colours_in(text) == {"red"}
    findings.append(
        Finding("sees", "ok" if sees else "fail", f"asked about a red card, it said {text[:80]!r}")
    )
    await anyio.sleep(max(0, first_ms + length_ms - now_ms()) / 1000)
    if pieces and (again_ms := await talk.first_audio(talk.say(question)[1])):
        await anyio.sleep(max(0, again_ms + CUT_IN_MS - now_ms()) / 1000)
        findings.append(await _interrupt(talk, question))
    return findings


async def _interrupt(talk: _Conversation, words: Samples) -> Finding:
    start_ms, _ = talk.say(words)
    await anyio.sleep(YIELD_MS / 1000)
    if stops := [at for at, each in talk.signals if isinstance(each, Hush) and at >= start_ms]:
        return Finding("yields", "ok", f"it stopped {stops[0] - start_ms:.0f} ms after being interrupted")
    advice = "Its answer may have been too short to interrupt. A server stops its audio with `hush`."
    return Finding("yields", "warn", "it did not stop its audio when the user spoke over it", advice)
