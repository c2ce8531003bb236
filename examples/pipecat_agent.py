"""A Pipecat pipeline with local parts. Start it, then:

ivg-stream run --voice --model ws://127.0.0.1:8765 --mode native --clock real
"""

import argparse
import asyncio

from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames.frames import (
    TranscriptionFrame,
    TTSAudioRawFrame,
    TTSSpeakFrame,
    UserStoppedSpeakingFrame,
)
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.audio.vad_processor import VADProcessor
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.services.settings import STTSettings, TTSSettings
from pipecat.services.stt_service import SegmentedSTTService
from pipecat.services.tts_service import TTSService
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
from pipecat.turns.user_turn_processor import UserTurnProcessor
from pipecat.turns.user_turn_strategies import UserTurnStrategies
from pipecat.workers.runner import WorkerRunner

from ivg_stream.bridges import synthesise, transcribe
from ivg_stream.bridges.pipecat import serve


class LocalStt(SegmentedSTTService):
    wants_wav_segments = False

    async def run_stt(self, audio):
        yield TranscriptionFrame(await asyncio.to_thread(transcribe, audio), "user", "")


class LocalTts(TTSService):
    async def run_tts(self, text, context_id):
        yield TTSAudioRawFrame(await asyncio.to_thread(synthesise, text), 16_000, 1, context_id=context_id)


class Parrot(FrameProcessor):
    """Your model goes here. It gets the camera as InputImageRawFrame, and its prompt is transport.instructions."""

    heard = ""

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        await self.push_frame(frame, direction)
        if isinstance(frame, TranscriptionFrame):
            self.heard = frame.text
        elif isinstance(frame, UserStoppedSpeakingFrame):
            await self.push_frame(TTSSpeakFrame(f"I heard you say this, loud and clear: {self.heard}"))


async def bot(transport):
    parts = [
        VADProcessor(vad_analyzer=SileroVADAnalyzer()),
        LocalStt(settings=STTSettings(model=None, language=None)),
        Parrot(),
        UserTurnProcessor(
            user_turn_strategies=UserTurnStrategies(stop=[SpeechTimeoutUserTurnStopStrategy()])
        ),
        LocalTts(
            push_start_frame=True,
            push_stop_frames=True,
            stop_frame_timeout_s=15,
            settings=TTSSettings(model=None, voice=None, language=None),
        ),
    ]
    runner = WorkerRunner(handle_sigint=False)
    await runner.add_workers(PipelineWorker(Pipeline([transport.input(), *parts, transport.output()])))
    await runner.run()


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--port", type=int, default=8765)
transcribe(synthesise("Load the models now."))
asyncio.run(serve(bot, parser.parse_args().port))
