"""Speaks with Piper's voices, run directly on ONNX Runtime."""

import json

import numpy as np

from ivg_stream.audio.downloads import fetch, open_model
from ivg_stream.audio.phonemes import phonemes
from ivg_stream.audio.samples import SPEECH_LEVEL, Samples, resampled, trimmed
from ivg_stream.audio.settings import VoiceName

REPOSITORY = "rhasspy/piper-voices"
FILES: dict[VoiceName, str] = {
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "linda": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}
MOST_PHONEMES = 600
STEADY = np.array([0, 1, 0], np.float32)
"""Noise, length and the noise of lengths. With no noise, the same words always give the same samples."""


class Synthesiser:
    def __init__(self, voice: VoiceName) -> None:
        self._model = open_model(REPOSITORY, FILES[voice])
        config = json.loads(fetch(REPOSITORY, f"{FILES[voice]}.json").read_bytes())
        self._ids, self._rate = config["phoneme_id_map"], config["audio"]["sample_rate"]

    def say(self, text: str) -> Samples:
        if not (sounds := phonemes(text)[:MOST_PHONEMES]):
            return np.zeros(0, np.float32)
        # Piper's marks: a start, an end, and padding between any two sounds.
        marked = "_".join(f"^{sounds}$")
        ids = np.array([[id for sound in marked for id in self._ids.get(sound, ())]], np.int64)
        inputs = {"input": ids, "input_lengths": np.array([ids.size], np.int64), "scales": STEADY}
        speech = trimmed(resampled(self._model.run(None, inputs)[0].reshape(-1), self._rate))
        return speech * np.float32(SPEECH_LEVEL / speech.std()) if len(speech) else speech
