"""The server's side of a voice episode, which both bridges share."""

import asyncio
import base64
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

import anyio
from anyio import to_thread
from msgspec import Struct
from websockets.asyncio.server import ServerConnection

from ivg_stream.adapters.json_text import count, dumps
from ivg_stream.adapters.protocol import EndpointError
from ivg_stream.adapters.server import listening, receive
from ivg_stream.common.loop import background_tasks
from ivg_stream.streams.jpeg import Pixels, decode_jpeg


class PlayedSpeech(Struct, frozen=True):
    """How much of an utterance the user heard."""

    id: int
    ms: int
    whole: bool


class EpisodeSocket:
    """Its methods never wait, since a framework calls some of them from plain callbacks."""

    def __init__(self, socket: ServerConnection, instructions: str) -> None:
        self.instructions = instructions
        self.utterance = 0
        """The id of the one that is being spoken, or will be next."""
        self._socket, self._ready = socket, anyio.Event()
        self._outbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._words, self._speaking = "", False

    def ready(self) -> None:
        self._ready.set()

    def add_words(self, text: str) -> None:
        """They go with the audio that comes next."""
        self._words += text

    def forget_words(self) -> None:
        self._words = ""

    def speak(self, pcm: bytes, rate: int) -> None:
        # The protocol puts a space between pieces, so half a word waits for its other half.
        if self._words.rstrip().endswith(tuple(".!?")):
            self._words += " "
        text, _, self._words = self._words.rpartition(" ")
        self._speaking = True
        self._outbox.put_nowait(
            {"type": "speech", "id": self.utterance, "rate": rate, "pcm": pcm, "text": text}
        )

    def finish(self) -> None:
        if self._speaking:
            self._outbox.put_nowait(
                {"type": "speech", "id": self.utterance, "text": self._words, "last": True}
            )
            self._next_utterance()

    def hush(self) -> None:
        self._outbox.put_nowait({"type": "hush"})
        self._next_utterance()

    def end_of_turn(self) -> None:
        self._outbox.put_nowait({"type": "end_of_turn"})

    async def events(self) -> AsyncIterator[bytes | Pixels | PlayedSpeech]:
        """The microphone, the frames and what was heard, until the episode ends."""
        while (message := await receive(self._socket)).get("type") != "end":
            if message.get("type") == "audio":
                yield base64.b64decode(message["pcm"])
            elif message.get("type") == "frame" and message.get("jpeg"):
                yield await to_thread.run_sync(decode_jpeg, base64.b64decode(message["jpeg"]))
            elif message.get("type") == "played":
                yield PlayedSpeech(count(message, "id"), count(message, "ms"), message.get("whole") is True)

    async def send_all(self) -> None:
        """A greeting that was ready before the agent was is held until the clock starts."""
        await self._ready.wait()
        await self._socket.send(dumps({"type": "ready", "hears": True}), text=True)
        while True:
            await self._socket.send(dumps(await self._outbox.get()), text=True)

    def _next_utterance(self) -> None:
        self.utterance += 1
        self._words, self._speaking = "", False


async def serve_episodes(play: Callable[[EpisodeSocket], Awaitable[None]], host: str, port: int) -> None:
    async def handle(socket: ServerConnection) -> None:
        start = await receive(socket)
        if start.get("mode") != "native" or "audio" not in start:
            raise EndpointError("this agent talks in real time: use --voice --mode native --clock real")
        episode = EpisodeSocket(socket, str(start.get("instructions", "")))
        async with background_tasks() as tasks:
            tasks.start_soon(episode.send_all)
            await play(episode)

    async with listening(handle, host, port) as url:
        print(url, flush=True)
        await anyio.sleep_forever()
