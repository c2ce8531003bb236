"""Offers a Pipecat pipeline or a LiveKit agent over the WebSocket protocol."""

from ivg_stream.audio.models import ASSISTANT_VOICE, LOCAL_MODELS
from ivg_stream.audio.samples import from_pcm, to_pcm

__all__ = ["synthesise", "transcribe"]


def synthesise(text: str) -> bytes:
    """One sentence as 16-bit mono at 16 kHz, for trying an agent with no key."""
    return to_pcm(LOCAL_MODELS.say(text, ASSISTANT_VOICE))


def transcribe(pcm: bytes) -> str:
    """The words in 16-bit mono at 16 kHz."""
    return LOCAL_MODELS.transcribe(from_pcm(pcm))
