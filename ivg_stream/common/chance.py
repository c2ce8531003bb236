"""Keyed random draws: each depends on its key alone, never on how many draws came before it."""

import hashlib
import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """A source of draws for one seed and purpose."""

    def __init__(self, *key: str | int) -> None:
        self._key = key

    def fork(self, *key: str | int) -> "Dice":
        return Dice(*self._key, *key)

    def integer(self, *key: str | int) -> int:
        text = "\x1f".join(str(part) for part in (*self._key, *key))
        return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest())

    def unit(self, *key: str | int) -> float:
        """Uniform, strictly between 0 and 1."""
        return ((self.integer(*key) >> 12) + 0.5) / 2**52

    def between(self, low: float, high: float, *key: str | int) -> float:
        return low + (high - low) * self.unit(*key)

    def pick(self, options: Sequence[T], *key: str | int) -> T:
        return options[self.integer(*key) % len(options)]

    def shuffled(self, options: Sequence[T], *key: str | int) -> list[T]:
        order = sorted(range(len(options)), key=lambda index: self.integer(*key, index))
        return [options[index] for index in order]

    def stream(self, *key: str | int) -> random.Random:
        """Many draws for one purpose, such as laying out a room."""
        return random.Random(self.integer(*key))
