"""Buffers that are kept from frame to frame, since fresh memory costs more to touch than to draw on."""

import math
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Workspace:
    def __init__(self) -> None:
        self._buffers: dict[str, NDArray[Any]] = {}

    def empty(self, name: str, shape: tuple[int, ...], kind: type[np.generic]) -> NDArray[Any]:
        """It holds whatever the last array of this name left in it."""
        size = math.prod(shape)
        if name not in self._buffers or len(self._buffers[name]) < size:
            self._buffers[name] = np.empty(size * 5 // 4, kind)
        return self._buffers[name][:size].reshape(shape)

    def zeros(self, name: str, shape: tuple[int, ...], kind: type[np.generic]) -> NDArray[Any]:
        array = self.empty(name, shape, kind)
        array.view(np.uint8).fill(0)  # Bytes are cleared several times as fast as words.
        return array


_SPARE: deque[Workspace] = deque(maxlen=8)


@contextmanager
def borrowed() -> Iterator[Workspace]:
    """One that no other thread has. Nothing made in it may be used afterwards."""
    try:
        workspace = _SPARE.pop()
    except IndexError:
        workspace = Workspace()
    yield workspace
    _SPARE.append(workspace)
