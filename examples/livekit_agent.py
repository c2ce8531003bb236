"""A LiveKit agent with local parts. Start it, then:

ivg-stream run --voice --model ws://127.0.0.1:8765 --mode native --clock real
"""

import argparse
import asyncio

from livekit import rtc
from livekit.agents import Agent, AgentSession, llm, stt

from ivg_stream.bridges import synthesise, transcribe
from ivg_stream.bridges.livekit import serve


class LocalStt(stt.STT):
    def __init__(self):
        super().__init__(capabilities=stt.STTCapabilities(streaming=False, interim_results=False))

    async def _recognize_impl(self, buffer, **options):
        text = await asyncio.to_thread(transcribe, rtc.combine_audio_frames(buffer).data.tobytes())
        return stt.SpeechEvent(
            stt.SpeechEventType.FINAL_TRANSCRIPT, alternatives=[stt.SpeechData("en", text)]
        )


class NoModel(llm.LLM):
    """A session answers only if it has a model. Put yours in its place, and drop `llm_node`."""

    def chat(self, **request):
        raise NotImplementedError


class Parrot(Agent):
    async def llm_node(self, chat_ctx, tools, model_settings):
        yield f"I heard you say this, loud and clear: {chat_ctx.items[-1].text_content}"

    async def tts_node(self, text, model_settings):
        pcm = await asyncio.to_thread(synthesise, "".join([piece async for piece in text]))
        yield rtc.AudioFrame(pcm, 16_000, 1, len(pcm) // 2)


async def build(instructions):
    # LiveKit's usual detectors of turns and interruptions can call its cloud. These two are local.
    turns = {"turn_detection": "vad", "interruption": {"mode": "vad", "resume_false_interruption": False}}
    session = AgentSession(stt=LocalStt(), llm=NoModel(), turn_handling=turns, aec_warmup_duration=None)
    return session, Parrot(instructions=instructions)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--port", type=int, default=8765)
transcribe(synthesise("Load the models now."))
asyncio.run(serve(build, parser.parse_args().port))
