"""All that was said aloud in an episode, as one Opus file that keeps the world's time."""

import io
from pathlib import Path

import av
import numpy as np

from ivg_stream.audio.samples import PER_MS, RATE, Samples, as_frame

BITS_PER_SECOND = 24_000


class Soundtrack:
    def __init__(self) -> None:
        self._clips: list[tuple[int, Samples]] = []

    def add(self, start_ms: int, samples: Samples) -> None:
        self._clips.append((start_ms * PER_MS, samples))

    def encoded(self, end_ms: int) -> bytes:
        sound = np.zeros(max(end_ms, 20) * PER_MS, np.float32)
        for at, clip in self._clips:
            sound[at : at + len(clip)] += clip[: len(sound[at:])]
        frame = as_frame(np.clip(sound, -1, 1))
        with av.open(file := io.BytesIO(), "w", format="ogg") as container:
            stream = container.add_stream("libopus", RATE, {"compression_level": "2"}, layout="mono")
            assert isinstance(stream, av.AudioStream)
            stream.bit_rate = BITS_PER_SECOND
            container.mux([*stream.encode(frame), *stream.encode(None)])
        return file.getvalue()


def soundtrack_path(record: Path) -> Path:
    return record.with_suffix(".ogg")
