"""`gemini-live/NAME`: the Live API. It answers in audio, and the transcript is what the user hears."""

from collections.abc import Sequence

from ivg_stream.adapters.draft import Draft
from ivg_stream.adapters.endpoint import Endpoint
from ivg_stream.adapters.faults import PassingFault, refusal
from ivg_stream.adapters.gemini_generate import (
    KEY_HEADER,
    REFUSALS,
    chosen_version,
    model_path,
    read_usage,
    user_content,
)
from ivg_stream.adapters.json_text import items, pick
from ivg_stream.adapters.live_session import LiveApi, Message
from ivg_stream.adapters.options import AdapterOptions, merged
from ivg_stream.adapters.prompt import Part
from ivg_stream.adapters.protocol import FatalEndpointError, Mode
from ivg_stream.adapters.sockets import JsonSocket, SocketClosed
from ivg_stream.common.text import encodable
from ivg_stream.streams.messages import Frame, Utterance

_REJECTED = (1007, 1008)


class GeminiLive(LiveApi):
    frame_gap_ms = 1000
    speaks_freely = True

    def __init__(self, model: str, endpoint: Endpoint, options: AdapterOptions) -> None:
        super().__init__(model, endpoint, options)
        self._writes = "TEXT" in items(options.provider, "generationConfig", "responseModalities")
        self.reply_as = "json" if self._writes else "speech"
        self._handle: str | None = None
        self._has_audio = False

    async def open(self) -> JsonSocket:
        version = chosen_version(self.endpoint)
        service = f"google.ai.generativelanguage.{version or 'v1'}.GenerativeService"
        url = self.endpoint.url(f"/ws/{service}.BidiGenerateContent", socket=True)
        url = url.replace(f"/{version}/ws/", "/ws/") if version else url
        return await JsonSocket.open(
            self.endpoint, url, self.endpoint.headers(KEY_HEADER), self.options.timeout_s
        )

    async def set_up(self, socket: JsonSocket, instructions: str, mode: Mode) -> None:
        self._has_audio = False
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
                self._note(message)
        except SocketClosed as closed:
            if closed.code not in _REJECTED:
                raise
            if self._handle:
                self._handle = None
                raise PassingFault(f"{self.endpoint.name} would not resume the session", wait_s=0) from None
            raise FatalEndpointError(
                str(refusal(self.endpoint, None, closed.reason or closed.code))
            ) from None

    def turn(self, parts: Sequence[Part], keep_frames: int) -> list[Message]:
        # Unlike `realtimeInput` this is ordered, so the question cannot overtake its frames.
        return [{"clientContent": {"turns": [user_content(parts)], "turnComplete": True}}]

    def live(self, item: Frame | Utterance) -> list[Message]:
        if isinstance(item, Frame) and item.jpeg:
            return [{"realtimeInput": {"video": {"mimeType": "image/jpeg", "data": item.jpeg}}}]
        words = item.text if isinstance(item, Utterance) else f"In view now:\n{item.scene}"
        return [{"realtimeInput": {"text": encodable(words)}}]

    def recap(self, parts: Sequence[Part]) -> list[Message]:
        if self._handle:
            return []
        return [{"clientContent": {"turns": [user_content(parts)], "turnComplete": False}}]

    def read(self, message: Message, draft: Draft) -> bool:
        self._note(message)
        content = message.get("serverContent")
        for part in items(content, "modelTurn", "parts"):
            self._has_audio |= bool(pick(part, "inlineData"))
            if self._writes and not pick(part, "thought"):
                draft.add(pick(part, "text"))
        draft.add(pick(content, "outputTranscription", "text"))
        if usage := message.get("usageMetadata"):
            draft.usage = read_usage(usage)
        if REFUSALS.search(str(pick(content, "turnCompleteReason"))):
            draft.end("refused")
        if pick(content, "interrupted"):
            draft.end("cut_off")
        # The end of the turn also waits for the audio's playback, which is not the model's time.
        if pick(content, "generationComplete"):
            draft.end()
        if pick(content, "interactionStatus") == "IN_PROGRESS":
            draft.go_on()
            return False
        declined = pick(content, "waitingForInput") and not draft.raw and not self._has_audio
        if not (declined or pick(content, "turnComplete") or pick(content, "interactionStatus") == "IDLE"):
            return False
        if not self._has_audio:
            draft.add("")  # Chosen silence. Audio with no transcript stays a null reply.
        draft.end()
        self._has_audio = False
        return True

    def _note(self, message: Message) -> None:
        if message.get("error"):
            raise refusal(self.endpoint, None, message)
        self.leaving |= "goAway" in message
        update = message.get("sessionResumptionUpdate")
        if pick(update, "resumable") and isinstance(handle := pick(update, "newHandle"), str):
            self._handle = encodable(handle)
