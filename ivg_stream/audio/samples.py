"""Mono sound as floats from -1 to 1, and its wire formats."""

from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 16_000
"""Of the microphone, and of all sound that ivg-stream keeps."""
PER_MS = RATE // 1000
SPEECH_LEVEL = 0.08
"""The root mean square of synthesised speech."""
WINDOW = 10 * PER_MS


def from_pcm(pcm: bytes) -> Samples:
    return np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(32768)


def to_pcm(samples: Samples) -> bytes:
    return np.clip(np.rint(samples * 32768), -32768, 32767).astype("<i2").tobytes()


def joined(parts: list[Samples]) -> Samples:
    return np.concatenate(parts) if parts else np.zeros(0, np.float32)


def as_frame(samples: Samples, rate: int = RATE) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), "flt", "mono")
    frame.sample_rate, frame.pts = rate, 0
    return frame


class Resampler:
    """For a stream. It holds back about a millisecond until it is flushed."""

    def __init__(self, source: int, target: int) -> None:
        self.source = source
        self._resampler = av.AudioResampler("flt", "mono", target)

    def feed(self, samples: Samples) -> Samples:
        if not len(samples):
            return samples
        return self.convert(as_frame(samples, self.source))

    def convert(self, frame: av.AudioFrame) -> Samples:
        frame.pts = None
        return joined(list(self._output(frame)))

    def flush(self) -> Samples:
        return joined(list(self._output(None)))

    def _output(self, frame: av.AudioFrame | None) -> Iterator[Samples]:
        return (each.to_ndarray()[0].astype(np.float32) for each in self._resampler.resample(frame))


def resampled(samples: Samples, source: int, target: int = RATE) -> Samples:
    resampler = Resampler(source, target)
    return joined([resampler.feed(samples), resampler.flush()])


def read_sound(path: Path) -> Samples:
    with av.open(str(path)) as container:
        return sound_of(container)


def sound_of(container: InputContainer, zero_s: float = 0) -> Samples:
    """Its first audio track, cut or padded so that it begins at `zero_s` on the file's clock."""
    stream, parts, offset = container.streams.audio[0], list[Samples](), 0
    resampler = Resampler(stream.rate, RATE)
    for frame in container.decode(stream):
        if not parts:
            offset = round(((frame.time or 0) - zero_s) * RATE)
        parts.append(resampler.convert(frame))
    sound = joined([*parts, resampler.flush()])
    return np.pad(sound, (offset, 0)) if offset > 0 else sound[-offset:]


def levels(samples: Samples) -> Samples:
    """The root mean square of each whole window."""
    windows = samples[: len(samples) // WINDOW * WINDOW].reshape(-1, WINDOW)
    found: Samples = np.sqrt(np.mean(windows**2, axis=1))
    return found


def trimmed(samples: Samples) -> Samples:
    """Without the quiet at either end, so that its length is that of the speech."""
    level = levels(samples)
    loud = np.flatnonzero(level > 0.05 * level.max(initial=0))
    return samples[loud[0] * WINDOW : (loud[-1] + 1) * WINDOW] if len(loud) else samples[:0]
