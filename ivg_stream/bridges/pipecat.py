"""A Pipecat transport whose other end is an episode."""

import asyncio
import time
from collections.abc import Awaitable, Callable

import anyio
from pipecat.frames import frames
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.transports.base_input import BaseInputTransport
from pipecat.transports.base_output import BaseOutputTransport
from pipecat.transports.base_transport import BaseTransport, TransportParams

from ivg_stream.adapters.protocol import EndpointError
from ivg_stream.audio.samples import RATE, Resampler, from_pcm, to_pcm
from ivg_stream.bridges.server import EpisodeSocket, PlayedSpeech, serve_episodes
from ivg_stream.common.loop import background_tasks

AHEAD_S = 0.15
"""Pipecat takes the bot to be speaking while audio is being written, so that is paced. This much covers jitter."""
STOP_S = 5


class _Input(BaseInputTransport):
    def __init__(self, params: TransportParams) -> None:
        super().__init__(params)
        self.started = asyncio.Event()

    async def start(self, frame: frames.StartFrame) -> None:
        await super().start(frame)
        await self.set_transport_ready(frame)
        self.started.set()


class _Output(BaseOutputTransport):
    def __init__(self, params: TransportParams, episode: EpisodeSocket) -> None:
        super().__init__(params)
        self.started = asyncio.Event()
        self._episode = episode
        self._played_at_s = 0.0
        self._announces = False
        self._stale_below = 0
        """Frames are numbered as they are made. One that was being written can outlive an interruption."""

    async def start(self, frame: frames.StartFrame) -> None:
        await super().start(frame)
        await self.set_transport_ready(frame)
        self.started.set()

    async def process_frame(self, frame: frames.Frame, direction: FrameDirection) -> None:
        if isinstance(frame, frames.InterruptionFrame):
            self._episode.hush()
            self._played_at_s, self._stale_below = 0, frames.DataFrame().id
        elif isinstance(frame, frames.UserStoppedSpeakingFrame):
            self._episode.end_of_turn()
        await super().process_frame(frame, direction)

    async def push_frame(
        self, frame: frames.Frame, direction: FrameDirection = FrameDirection.DOWNSTREAM
    ) -> None:
        if isinstance(frame, frames.BotStoppedSpeakingFrame):
            self._episode.finish()
        await super().push_frame(frame, direction)

    async def write_transport_frame(self, frame: frames.Frame) -> None:
        """A speech service announces each sentence before its audio. A speech-to-speech model only captions it."""
        if isinstance(frame, frames.TTSTextFrame):
            if not self._announces:
                self._episode.add_words(frame.text if frame.includes_inter_frame_spaces else f"{frame.text} ")
        elif isinstance(frame, frames.AggregatedTextFrame) and frame.will_be_spoken:
            self._announces = True
            self._episode.add_words(f"{frame.text} ")

    async def write_audio_frame(self, frame: frames.OutputAudioRawFrame) -> bool:
        if frame.id < self._stale_below and frame.interruptible:
            return False
        self._episode.speak(frame.audio, frame.sample_rate)
        self._played_at_s = (
            max(self._played_at_s, time.monotonic()) + len(frame.audio) / 2 / frame.sample_rate
        )
        await asyncio.sleep(max(0, self._played_at_s - AHEAD_S - time.monotonic()))
        return True


class EpisodeTransport(BaseTransport):
    """Fires `on_client_connected` when the clock starts, and `on_client_disconnected` when the episode ends."""

    def __init__(self, episode: EpisodeSocket) -> None:
        super().__init__()
        self.instructions = episode.instructions
        """The briefing, ready to use as a system prompt."""
        params = TransportParams(
            audio_in_enabled=True, video_in_enabled=True, audio_out_enabled=True, audio_out_end_silence_secs=0
        )
        self._episode, self._input, self._output = episode, _Input(params), _Output(params, episode)
        for event in ("on_client_connected", "on_client_disconnected"):
            self._register_event_handler(event)

    def input(self) -> FrameProcessor:
        return self._input

    def output(self) -> FrameProcessor:
        return self._output

    async def relay(self) -> None:
        await self._input.started.wait()
        await self._output.started.wait()
        self._episode.ready()
        await self._call_event_handler("on_client_connected", self._episode)
        resampler = Resampler(RATE, rate := self._input.sample_rate)
        async for event in self._episode.events():
            if isinstance(event, bytes):
                pcm = to_pcm(resampler.feed(from_pcm(event)))
                await self._input.push_audio_frame(frames.InputAudioRawFrame(pcm, rate, 1))
            elif not isinstance(event, PlayedSpeech):
                size = (event.shape[1], event.shape[0])
                await self._input.push_video_frame(frames.InputImageRawFrame(event.tobytes(), size, "RGB"))

    async def hang_up(self) -> None:
        await self._call_event_handler("on_client_disconnected", self._episode)
        await self._input.push_frame(frames.CancelWorkerFrame(), FrameDirection.UPSTREAM)


async def serve(
    bot: Callable[[EpisodeTransport], Awaitable[None]], port: int = 8765, host: str = "127.0.0.1"
) -> None:
    """Calls `bot` once an episode. It builds a pipeline around the transport and runs it."""

    async def play(episode: EpisodeSocket) -> None:
        transport, over, stopped = EpisodeTransport(episode), anyio.Event(), anyio.Event()

        async def run() -> None:
            await bot(transport)
            stopped.set()
            if not over.is_set():
                raise EndpointError("the pipeline stopped before the episode ended")

        async with background_tasks() as tasks:
            tasks.start_soon(run)
            await transport.relay()
            over.set()
            await transport.hang_up()
            with anyio.move_on_after(STOP_S):
                await stopped.wait()

    await serve_episodes(play, host, port)
