"""The speech models of a process, loaded when first needed and shared by its episodes."""

import threading
from functools import lru_cache
from typing import Protocol

from ivg_stream.audio import recognition, synthesis
from ivg_stream.audio.downloads import fetch, require_extra
from ivg_stream.audio.samples import Samples, from_pcm, to_pcm
from ivg_stream.audio.settings import VoiceName, VoiceSettings

ASSISTANT_VOICE: VoiceName = "linda"


class SpeechModels(Protocol):
    def say(self, text: str, voice: VoiceName) -> Samples: ...

    def transcribe(self, samples: Samples) -> str: ...


class LocalModels:
    def __init__(self) -> None:
        self._synthesisers: dict[VoiceName, synthesis.Synthesiser] = {}
        self._recogniser: recognition.Recogniser | None = None
        self._loading = threading.Lock()
        # Users and controls say the same few hundred things again and again.
        self._say = lru_cache(maxsize=512)(self._synthesise)
        self._transcribe = lru_cache(maxsize=256)(self._recognise)

    def say(self, text: str, voice: VoiceName) -> Samples:
        return self._say(text, voice)

    def transcribe(self, samples: Samples) -> str:
        return self._transcribe(to_pcm(samples))

    def _synthesise(self, text: str, voice: VoiceName) -> Samples:
        with self._loading:
            if voice not in self._synthesisers:
                self._synthesisers[voice] = synthesis.Synthesiser(voice)
        return self._synthesisers[voice].say(text)

    def _recognise(self, pcm: bytes) -> str:
        with self._loading:
            self._recogniser = self._recogniser or recognition.Recogniser()
        return self._recogniser.transcribe(from_pcm(pcm))


LOCAL_MODELS = LocalModels()


def download(settings: VoiceSettings) -> None:
    """Before any episode starts, so that a run stops at once if it cannot have them."""
    require_extra()
    for voice in dict.fromkeys((*settings.voices, ASSISTANT_VOICE)):
        for suffix in ("", ".json"):
            fetch(synthesis.REPOSITORY, synthesis.FILES[voice] + suffix)
    for name in (recognition.ENCODER, recognition.DECODER, recognition.TOKENS):
        fetch(recognition.REPOSITORY, name)
