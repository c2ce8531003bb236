"""Transcribes with Moonshine, whose time grows with the length of the speech, so that a short warning is quick."""

import json

import numpy as np

from ivg_stream.audio.downloads import fetch, open_model
from ivg_stream.audio.samples import PER_MS, RATE, SPEECH_LEVEL, Samples, trimmed

REPOSITORY = "onnx-community/moonshine-base-ONNX"
ENCODER = "onnx/encoder_model.onnx"
DECODER = "onnx/decoder_model_merged_quantized.onnx"
TOKENS = "tokenizer.json"
START, END = 1, 2
TOKENS_PER_SECOND = 8
"""More than anyone says. It stops a decoder that has begun to repeat itself."""
MARGIN_MS = 300
SILENCE = 1e-3


class Recogniser:
    def __init__(self) -> None:
        self._encoder, self._decoder = open_model(REPOSITORY, ENCODER), open_model(REPOSITORY, DECODER)
        pieces = json.loads(fetch(REPOSITORY, TOKENS).read_bytes())["model"]["vocab"]
        # Those in angle brackets are markers, and bytes that English does not need.
        self._pieces = {
            id: piece.replace("▁", " ") for piece, id in pieces.items() if not piece.startswith("<")
        }
        self._no_past = {
            each.name: np.zeros((1, each.shape[1], 0, each.shape[3]), np.float32)
            for each in self._decoder.get_inputs()
            if each.name.startswith("past")
        }

    def transcribe(self, samples: Samples) -> str:
        speech = trimmed(samples)
        if not len(speech) or speech.std() < SILENCE:
            return ""
        padded = np.pad(speech * np.float32(SPEECH_LEVEL / speech.std()), MARGIN_MS * PER_MS)
        encoded = self._encoder.run(None, {"input_values": padded[None]})[0]
        tokens, past = [START], dict(self._no_past)
        while tokens[-1] != END and len(tokens) < 2 + TOKENS_PER_SECOND * len(padded) / RATE:
            first = len(tokens) == 1
            inputs = {
                "input_ids": [tokens[-1:]],
                "encoder_hidden_states": encoded,
                "use_cache_branch": [not first],
            }
            logits, *present = self._decoder.run(None, inputs | past)
            # The encoder's keys and values come only with the first step.
            past |= {
                name: new for name, new in zip(past, present, strict=True) if first or ".decoder." in name
            }
            tokens.append(int(logits[0, -1].argmax()))
        return "".join(self._pieces.get(token, "") for token in tokens).strip()
