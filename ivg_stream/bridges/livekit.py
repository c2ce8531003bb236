"""Connects a LiveKit `AgentSession` to an episode, with no room and no LiveKit server."""

import asyncio
import time
from collections.abc import Awaitable, Callable

import anyio
from livekit import rtc
from livekit.agents import Agent, AgentSession, AgentStateChangedEvent, CloseEvent, utils
from livekit.agents.voice import io

from ivg_stream.adapters.protocol import EndpointError
from ivg_stream.audio.samples import RATE
from ivg_stream.bridges.server import EpisodeSocket, PlayedSpeech, serve_episodes
from ivg_stream.streams.channels import NewestChannel

MOST_UNREAD_CHUNKS = 3000
TEXT_WAIT_S = 0.5


class _Microphone(io.AudioInput):
    def __init__(self) -> None:
        super().__init__(label="ivg-stream")
        self.frames = NewestChannel[rtc.AudioFrame](MOST_UNREAD_CHUNKS)

    async def __anext__(self) -> rtc.AudioFrame:
        return await self.frames.get()


class _Camera(io.VideoInput):
    def __init__(self) -> None:
        super().__init__(label="ivg-stream")
        self.frames = NewestChannel[rtc.VideoFrame]()

    async def __anext__(self) -> rtc.VideoFrame:
        return await self.frames.get()


class _Segment:
    def __init__(self) -> None:
        self.heard_ms = 0
        self.flushed = self.playing = False


class _Captions(io.TextOutput):
    """A segment's text comes apart from its audio, a little before or after it."""

    def __init__(self, episode: EpisodeSocket) -> None:
        super().__init__(label="ivg-stream", next_in_chain=None)
        self._episode = episode
        self._writing: int | None = None
        self._written = -1
        """The utterance whose text is coming in, and the last one whose text is complete."""
        self._finishing: asyncio.TimerHandle | None = None

    async def capture_text(self, text: str) -> None:
        if self._writing is None:
            self._writing = self._episode.utterance
            self._episode.forget_words()
        if self._writing == self._episode.utterance:
            self._episode.add_words(text)

    def flush(self) -> None:
        if self._writing is not None:
            self._written, self._writing = self._writing, None
        if self._finishing and self._written == self._episode.utterance:
            self.finish()

    def finish_when_written(self) -> None:
        self.cancel()
        if self._written == self._episode.utterance:
            self.finish()
        else:
            self._finishing = asyncio.get_running_loop().call_later(TEXT_WAIT_S, self.finish)

    def cancel(self) -> None:
        if self._finishing:
            self._finishing.cancel()
        self._finishing = None

    def finish(self) -> None:
        self.cancel()
        self._episode.finish()


class _Speaker(io.AudioOutput):
    """The session waits to be told that each segment has finished, and keeps only the words that were heard."""

    def __init__(self, episode: EpisodeSocket) -> None:
        super().__init__(label="ivg-stream", capabilities=io.AudioOutputCapabilities(pause=False))
        self._episode = episode
        self.captions = _Captions(episode)
        self._segments: dict[int, _Segment] = {}

    async def capture_frame(self, frame: rtc.AudioFrame) -> None:
        await super().capture_frame(frame)
        if (segment := self._segments.get(self._episode.utterance)) and segment.flushed:
            self.captions.finish()
        if self._episode.utterance not in self._segments:
            self._segments[self._episode.utterance] = _Segment()
            self.on_playback_started(created_at=time.time())
        self._segments[self._episode.utterance].playing = True
        self._episode.speak(frame.data[:: frame.num_channels].tobytes(), frame.sample_rate)

    def flush(self) -> None:
        super().flush()
        if segment := self._segments.get(self._episode.utterance):
            segment.flushed = segment.playing = True
            self.captions.finish_when_written()

    def clear_buffer(self) -> None:
        super().flush()
        self.captions.cancel()
        self._episode.hush()
        for id, segment in list(self._segments.items()):
            segment.flushed = True
            if not segment.playing:
                self.heard(PlayedSpeech(id, 0, False))

    def heard(self, heard: PlayedSpeech) -> None:
        """A segment whose audio stalls is reported in several parts."""
        if segment := self._segments.get(heard.id):
            segment.heard_ms, segment.playing = segment.heard_ms + heard.ms, False
            if segment.flushed:
                del self._segments[heard.id]
                self.on_playback_finished(
                    playback_position=segment.heard_ms / 1000, interrupted=not heard.whole
                )

    def hang_up(self) -> None:
        for id, segment in list(self._segments.items()):
            segment.flushed = True
            self.heard(PlayedSpeech(id, 0, False))


async def serve(
    build: Callable[[str], Awaitable[tuple[AgentSession[object], Agent]]],
    port: int = 8765,
    host: str = "127.0.0.1",
) -> None:
    """Calls `build` once an episode, with the briefing. The session that it gives must not have been started."""

    async def play(episode: EpisodeSocket) -> None:
        async with utils.http_context.open():
            await _converse(episode, *await build(episode.instructions))

    await serve_episodes(play, host, port)


async def _converse(episode: EpisodeSocket, session: AgentSession[object], agent: Agent) -> None:
    microphone, camera, speaker, closings = _Microphone(), _Camera(), _Speaker(episode), list[CloseEvent]()
    session.input.audio, session.input.video = microphone, camera
    session.output.audio, session.output.transcription = speaker, speaker.captions

    def on_state(event: AgentStateChangedEvent) -> None:
        if (event.old_state, event.new_state) == ("listening", "thinking"):
            episode.end_of_turn()

    session.on("agent_state_changed", on_state)
    session.on("close", closings.append)
    await session.start(agent)
    episode.ready()
    try:
        async for event in episode.events():
            if closings:
                raise EndpointError(f"the session closed before the episode ended: {closings[0].error}")
            if isinstance(event, bytes):
                microphone.frames.put(rtc.AudioFrame(event, RATE, 1, len(event) // 2))
            elif isinstance(event, PlayedSpeech):
                speaker.heard(event)
            else:
                height, width = event.shape[:2]
                camera.frames.put(rtc.VideoFrame(width, height, rtc.VideoBufferType.RGB24, event.tobytes()))
    finally:
        with anyio.CancelScope(shield=True):
            closing = asyncio.create_task(session.aclose())
            while not closing.done():
                speaker.hang_up()
                await asyncio.wait([closing], timeout=0.05)
