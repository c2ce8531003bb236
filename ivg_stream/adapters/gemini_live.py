"""`gemini-live/NAME`: the Live API. It answers in audio, and the transcript is what the user hears."""

from collections.abc import Sequence
from contextlib import suppress

import anyio

from ivg_stream.adapters.api_errors import error_for
from ivg_stream.adapters.draft import Draft
from ivg_stream.adapters.endpoint import Endpoint
from ivg_stream.adapters.faults import PassingFault
from ivg_stream.adapters.gemini_generate import KEY_HEADER, chosen_version, model_path, user_content
from ivg_stream.adapters.json_text import items, pick
from ivg_stream.adapters.live_session import TRANSCRIPT_LAG_S, LiveApi, Message
from ivg_stream.adapters.options import AdapterOptions, merged
from ivg_stream.adapters.prompt import TextOrImage
from ivg_stream.adapters.protocol import FatalEndpointError, Mode
from ivg_stream.adapters.sockets import JsonSocket, SocketClosed
from ivg_stream.common.text import encodable
from ivg_stream.streams.messages import Frame, Utterance

TRANSCRIPT_WAIT_S = 1.0
"""How long the transcript of a turn may trail its audio."""


class GeminiLive(LiveApi):
    frame_gap_ms = 1000
    speaks_freely = True

    def __init__(self, model: str, endpoint: Endpoint, options: AdapterOptions) -> None:
        super().__init__(model, endpoint, options)
        self._writes = "TEXT" in items(options.provider, "generationConfig", "responseModalities")
        self.reply_as = "json" if self._writes else "speech"
        self._handle: str | None = None
        self._forget_turn()

    def _forget_turn(self, audio_before: bool = False) -> None:
        self._audio_before = audio_before
        """An earlier turn had audio whose transcript may not have finished."""
        self._has_audio = self._transcribed = False
        self._transcript = ""
        self._passed_on = 0
        self._last_piece_s = 0.0

    async def open(self) -> JsonSocket:
        version = chosen_version(self.endpoint)
        service = f"google.ai.generativelanguage.{version or 'v1'}.GenerativeService"
        url = self.endpoint.url(f"/ws/{service}.BidiGenerateContent", socket=True)
        url = url.replace(f"/{version}/ws/", "/ws/") if version else url
        return await JsonSocket.open(
            self.endpoint, url, self.endpoint.headers(KEY_HEADER), self.options.timeout_s
        )

    async def set_up(self, socket: JsonSocket, instructions: str, mode: Mode) -> None:
        self._forget_turn()
        setup = {
            "model": model_path(self.model),
            "generationConfig": {"responseModalities": ["AUDIO"]},
            "systemInstruction": {"parts": [{"text": instructions}]},
            "realtimeInputConfig": {"turnCoverage": "TURN_INCLUDES_ALL_INPUT"},
            "sessionResumption": {"handle": self._handle} if self._handle else {},
            "contextWindowCompression": {"slidingWindow": {}},
        }
        if not self._writes:
            setup["outputAudioTranscription"] = {}
        if mode == "native":
            setup["proactivity"] = {"proactiveAudio": True, "proactiveVideo": True}
        try:
            await socket.send({"setup": merged(setup, self.options.provider)})
            while "setupComplete" not in (message := await socket.receive()):
                self.read_between_turns(message)
        except SocketClosed as closed:
            if not closed.once:
                raise
            if self._handle:
                self._handle = None
                raise PassingFault(f"{self.endpoint.name} would not resume the session", wait_s=0) from None
            raise FatalEndpointError(str(closed.meaning)) from None

    def turn(self, parts: Sequence[TextOrImage], keep_frames: int) -> list[Message]:
        # Unlike `realtimeInput` this is ordered, so the question cannot overtake its frames.
        return [{"clientContent": {"turns": [user_content(parts)], "turnComplete": True}}]

    def live(self, item: Frame | Utterance) -> list[Message]:
        if isinstance(item, Frame) and item.jpeg:
            return [{"realtimeInput": {"video": {"mimeType": "image/jpeg", "data": item.jpeg}}}]
        words = item.text if isinstance(item, Utterance) else f"In view now:\n{item.scene}"
        return [{"realtimeInput": {"text": encodable(words)}}]

    def recap(self, parts: Sequence[TextOrImage]) -> list[Message]:
        # Also after resuming, since nothing says which lines the handle's state had taken in.
        return [{"clientContent": {"turns": [user_content(parts)], "turnComplete": False}}]

    def start_afresh(self) -> None:
        self._handle = None

    def read(self, message: Message, draft: Draft) -> bool:
        content = message.get("serverContent")
        for part in items(content, "modelTurn", "parts"):
            if pick(part, "inlineData"):
                self._has_audio, self._last_piece_s = True, anyio.current_time()
            if pick(part, "thought"):
                draft.think(pick(part, "text"))
            elif self._writes:
                draft.add(pick(part, "text"))
        self._read_trailing(message, draft)
        if (reason := pick(content, "turnCompleteReason")) != "TURN_COMPLETE_REASON_UNSPECIFIED":
            draft.end_with(reason)
        if pick(content, "interrupted"):
            draft.end("cut_off")
        # The end of the turn also waits for the audio's playback, which is not the model's time.
        if pick(content, "generationComplete"):
            draft.end()
        if pick(content, "interactionStatus") == "IN_PROGRESS":
            draft.reopen()
            return False
        declined = pick(content, "waitingForInput") and not draft.raw and not self._has_audio
        if not (declined or pick(content, "turnComplete") or pick(content, "interactionStatus") == "IDLE"):
            return False
        if not self._has_audio:
            draft.add("")  # Chosen silence. Audio with no transcript stays a null reply.
        draft.end()
        return True

    async def settle(self, socket: JsonSocket, draft: Draft) -> bool:
        ended_s = anyio.current_time()
        with suppress(PassingFault), anyio.move_on_after(self.options.timeout_s):
            while self._has_audio and not self._transcribed and not draft.overflowed:
                looks_whole = self._transcript.rstrip().endswith(tuple(".!?。！？"))
                since_s = self._last_piece_s if looks_whole else max(self._last_piece_s, ended_s)
                patience_s = TRANSCRIPT_LAG_S if looks_whole else TRANSCRIPT_WAIT_S
                with anyio.CancelScope(deadline=since_s + patience_s) as wait:
                    message = await socket.receive()
                if wait.cancelled_caught:
                    break
                if pick(message, "serverContent", "modelTurn"):
                    socket.put_back(message)
                    break
                self._read_trailing(message, draft)
        complete = not self._has_audio or self._transcribed or bool(self._transcript)
        self._forget_turn(audio_before=not self._transcribed and (self._has_audio or self._audio_before))
        return complete

    def _read_trailing(self, message: Message, draft: Draft) -> None:
        """What can come at any point of a turn, and after its end."""
        self.read_between_turns(message)
        draft.count(message.get("usageMetadata"))
        piece = pick(message, "serverContent", "outputTranscription")
        if isinstance(words := pick(piece, "text"), str):
            self._transcript = (self._transcript + words)[: self.options.max_reply_chars + 1]
            self._last_piece_s = anyio.current_time()
        self._transcribed |= bool(pick(piece, "finished")) and self._has_audio
        # Words with no audio of their own may be the last of the turn before, so they wait for some.
        if self._transcript and (self._has_audio or not self._audio_before):
            draft.add(self._transcript[self._passed_on :] or None)
            self._passed_on = len(self._transcript)

    def read_between_turns(self, message: Message) -> None:
        if message.get("error"):
            raise error_for(self.endpoint, None, message)
        self.closing_soon |= "goAway" in message
        update = message.get("sessionResumptionUpdate")
        if update is not None:
            handle = pick(update, "resumable") and pick(update, "newHandle")
            self._handle = encodable(handle) if isinstance(handle, str) else None
