"""The user's microphone: their lines over the room's noise, through a codec and a lossy line."""

import math
import threading

import numpy as np

from ivg_stream.audio.samples import PER_MS, RATE, SPEECH_LEVEL, Resampler, Samples, joined
from ivg_stream.audio.settings import VoiceSettings
from ivg_stream.common.chance import Dice

PAUSE_MS = 250
"""The least time between two lines."""
PACKET_MS = 20
TELEPHONE_RATE = 8000
NOISE_SAMPLES = 2**17
"""The noise loops after about eight seconds."""


class Microphone:
    """One thread may add lines while another reads. How it is cut into reads changes no sample."""

    def __init__(self, settings: VoiceSettings, dice: Dice) -> None:
        self.read_ms = 0
        self._settings, self._dice = settings, dice
        self._noise = _pink_noise(dice.integer("noise")) * np.float32(
            SPEECH_LEVEL / 10 ** (settings.snr_db / 20)
        )
        self._telephone = _Telephone() if settings.codec == "telephone" else None
        self._lines: list[tuple[int, Samples]] = []
        self._free_ms = 0
        self._lock = threading.Lock()

    def add_background(self, samples: Samples) -> None:
        self._lines.append((0, samples))

    def say(self, t_ms: int, samples: Samples) -> int:
        """When the line begins: at `t_ms`, unless that has been read or the user is still speaking."""
        with self._lock:
            start_ms = max(t_ms, self.read_ms, self._free_ms)
            self._lines.append((start_ms * PER_MS, samples))
            self._free_ms = start_ms + len(samples) // PER_MS + PAUSE_MS
            return start_ms

    def read(self, until_ms: int) -> Samples:
        """All from the last read up to then."""
        with self._lock:
            first, last = self.read_ms * PER_MS, until_ms * PER_MS
            self.read_ms = until_ms
            lines = self._lines = [(at, line) for at, line in self._lines if at + len(line) > first]
        sound = self._noise.take(np.arange(first, last) % NOISE_SAMPLES)
        for at, line in lines:
            if (low := max(at, first)) < (high := min(at + len(line), last)):
                sound[low - first : high - first] += line[low - at : high - at]
        if self._telephone:
            sound = self._telephone.carry(sound)
        size, loss = PACKET_MS * PER_MS, self._settings.packet_loss
        for packet in range(first // size, math.ceil(last / size)):
            if loss and self._dice.unit("loss", packet) < loss:
                sound[max(0, packet * size - first) : (packet + 1) * size - first] = 0
        return sound


def _pink_noise(seed: int) -> Samples:
    """Of unit power. It is built from whole cycles, so it loops with no click."""
    hertz = np.fft.rfftfreq(NOISE_SAMPLES, 1 / RATE)
    phases = np.random.default_rng(seed).uniform(0, 2 * np.pi, len(hertz))
    noise = np.fft.irfft((hertz > 60) * np.exp(1j * phases) / np.sqrt(hertz + 1))
    scaled: Samples = (noise / noise.std()).astype(np.float32)
    return scaled


class _Telephone:
    """8 kHz and 8-bit μ-law, and back again."""

    DELAY_MS = 6
    """What its filters hold back is made up with silence at the start, so that every read is whole."""

    def __init__(self) -> None:
        self._down, self._up = Resampler(RATE, TELEPHONE_RATE), Resampler(TELEPHONE_RATE, RATE)
        self._ready = np.zeros(self.DELAY_MS * PER_MS, np.float32)

    def carry(self, sound: Samples) -> Samples:
        narrow = np.clip(self._down.feed(sound), -1, 1)
        steps = np.rint(127 * np.log1p(255 * np.abs(narrow)) / np.log(256))
        decoded = (np.sign(narrow) * (256 ** (steps / 127) - 1) / 255).astype(np.float32)
        ready = joined([self._ready, self._up.feed(decoded)])
        self._ready = ready[len(sound) :]
        return ready[: len(sound)]
