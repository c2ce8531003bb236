"""OpenAI's Realtime API, whose server detects turns. It is told how much of a reply was heard."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from ivg_stream.adapters.api_errors import error_for
from ivg_stream.adapters.duplex import SpeechPiece
from ivg_stream.adapters.endpoint import Endpoint
from ivg_stream.adapters.json_text import pick
from ivg_stream.adapters.live_session import Message
from ivg_stream.adapters.openai_realtime import OpenAiRealtime
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.sockets import JsonSocket
from ivg_stream.adapters.spoken.session import SpokenSession
from ivg_stream.adapters.usage import read_usage
from ivg_stream.audio.samples import RATE, Resampler, from_pcm, to_pcm
from ivg_stream.streams.messages import Frame

SERVER_RATE = 24_000
KEEP_FRAMES = 8
_TRUNCATION = "ivg_truncate"


class SpokenRealtime(SpokenSession):
    def __init__(self, model: str, endpoint: Endpoint, options: AdapterOptions) -> None:
        super().__init__(model, endpoint, options)
        self._api = OpenAiRealtime(model, endpoint, options)
        self._resampler = Resampler(RATE, SERVER_RATE)
        self._item: str | None = None
        self._call = self.call()
        self._yields = (
            pick(options.provider, "audio", "input", "turn_detection", "interrupt_response") is not False
        )

    async def open(self) -> JsonSocket:
        return await self._api.open()

    async def set_up(self, instructions: str) -> None:
        pcm = {"type": "audio/pcm", "rate": SERVER_RATE}
        audio = {
            "input": {"format": pcm, "turn_detection": {"type": "server_vad"}},
            "output": {"format": pcm},
        }
        self._api.overrides = {"output_modalities": ["audio"], "audio": audio}
        await self._api.set_up(self.socket, instructions, "native")

    def show(self, frame: Frame) -> Sequence[Message]:
        return self._api.add([frame.jpeg or f"In view now:\n{frame.scene}"], KEEP_FRAMES)

    async def send_audio(self, t_ms: int, pcm: bytes) -> None:
        await self.send(
            {"type": "input_audio_buffer.append", "audio": to_pcm(self._resampler.feed(from_pcm(pcm)))}
        )

    async def _send_played(self, name: Hashable, ms: int, whole: bool) -> None:
        if not whole:
            place = {"item_id": name, "content_index": 0, "audio_end_ms": ms}
            await self.send({"type": "conversation.item.truncate", "event_id": _TRUNCATION} | place)

    def read(self, message: Message) -> None:
        # It refuses to truncate at a time that rounding has put past the end, which loses nothing.
        if pick(message, "error", "event_id") != _TRUNCATION:
            self._api.read_between_turns(message)
        match message.get("type"):
            case "input_audio_buffer.speech_started" if self._yields:
                self.hush()
            case "input_audio_buffer.speech_stopped":
                self.end_of_turn()
            case "response.output_audio.delta":
                self._add(message, SpeechPiece(self.decode(message.get("delta")), SERVER_RATE))
            case "response.output_audio_transcript.delta":
                self._add(message, SpeechPiece(text=self.words(message.get("delta")), runs_on=True))
            case "response.done":
                if pick(details := pick(message, "response", "status_details"), "error"):
                    raise error_for(self.endpoint, None, details)
                usage = read_usage(pick(message, "response", "usage"))
                if self.is_open(self._item):
                    self.add(self._item, SpeechPiece(last=True, call=replace(self._call, usage=usage)))
                else:
                    self.spend(usage)

    def _add(self, message: Message, piece: SpeechPiece) -> None:
        if (item := str(message.get("item_id"))) != self._item:
            self._item, self._call = item, self.call()
        self.add(item, replace(piece, call=self._call))
