"""MiniCPM-o's full-duplex wire. It takes a second of sound at a time, and chooses to listen or to speak."""

from collections.abc import Sequence

import numpy as np

from ivg_stream.adapters.api_errors import error_for
from ivg_stream.adapters.duplex import SpeechPiece
from ivg_stream.adapters.endpoint import Endpoint
from ivg_stream.adapters.live_session import Message
from ivg_stream.adapters.options import AdapterOptions, merged
from ivg_stream.adapters.protocol import EndpointError
from ivg_stream.adapters.sockets import JsonSocket
from ivg_stream.adapters.spoken.session import SpokenSession
from ivg_stream.audio.samples import RATE, from_pcm, to_pcm
from ivg_stream.streams.messages import Frame

SERVER_RATE = 24_000
CHUNK_BYTES = 2 * RATE


class SpokenMiniCpm(SpokenSession):
    def __init__(self, model: str, endpoint: Endpoint, options: AdapterOptions) -> None:
        super().__init__(model, endpoint, options)
        self.last_message = {"type": "session.close", "reason": "user_stop"}
        self._heard = b""
        self._unsent: list[bytes] = []
        self._turn = 0

    async def open(self) -> JsonSocket:
        path = "/realtime" if self.endpoint.path else "/v1/realtime"
        url = self.endpoint.url(path, "mode=video", socket=True)
        return await JsonSocket.open(self.endpoint, url, self.endpoint.headers(), self.options.timeout_s)

    async def set_up(self, instructions: str) -> None:
        await self._wait_for("session.queue_done")
        payload = merged({"system_prompt": instructions}, self.options.provider)
        await self.send({"type": "session.init", "payload": payload})
        await self._wait_for("session.created")

    def is_due(self, frame: Frame) -> bool:
        return True

    def show(self, frame: Frame) -> Sequence[Message]:
        """The newest goes with the next second of sound."""
        self._unsent = [frame.jpeg] if frame.jpeg else []
        return ()

    async def send_audio(self, t_ms: int, pcm: bytes) -> None:
        self._heard += pcm
        while len(self._heard) >= CHUNK_BYTES:
            chunk, self._heard = self._heard[:CHUNK_BYTES], self._heard[CHUNK_BYTES:]
            frames, self._unsent = self._unsent, []
            audio = from_pcm(chunk).astype("<f4").tobytes()
            await self.send({"type": "input.append", "input": {"audio": audio, "video_frames": frames}})

    def read(self, message: Message) -> None:
        self._check(message)
        if message.get("type") != "response.output.delta":
            return
        match message.get("kind"):
            case "text":
                self.add(self._turn, SpeechPiece(text=self.words(message.get("text")), runs_on=True))
            case "audio":
                data = self.decode(message.get("audio"))
                samples = np.clip(np.nan_to_num(np.frombuffer(data, "<f4", len(data) // 4)), -1, 1)
                call = None if self.is_open(self._turn) else self.call()
                self.add(self._turn, SpeechPiece(to_pcm(samples), SERVER_RATE, call=call))
            case "listen" if self.is_open(self._turn):
                self.add(self._turn, SpeechPiece(last=True))
                self._turn += 1

    async def _wait_for(self, kind: str) -> None:
        while (message := await self.socket.receive()).get("type") != kind:
            self._check(message)

    def _check(self, message: Message) -> None:
        if message.get("type") == "error":
            raise error_for(self.endpoint, None, message)
        if message.get("type") == "session.closed":
            reason = self.endpoint.quote(message.get("reason") or "it gave no reason")
            raise EndpointError(f"{self.endpoint.name} ended the session: {reason}")
