"""A bounded channel from a producer that must never wait to a consumer that may be slow."""

from collections.abc import Iterator
from typing import Generic, TypeVar

import anyio

T = TypeVar("T")


class NewestChannel(Generic[T]):
    """Holds the newest `size` items. When it is full, the oldest is skipped and counted."""

    def __init__(self, size: int = 1) -> None:
        self._send, self._receive = anyio.create_memory_object_stream[T](size)
        self.skipped = 0

    def __len__(self) -> int:
        return self._receive.statistics().current_buffer_used

    def put(self, item: T) -> None:
        try:
            self._send.send_nowait(item)
        except anyio.WouldBlock:
            self._receive.receive_nowait()
            self.skipped += 1
            self._send.send_nowait(item)

    async def get(self) -> T:
        return await self._receive.receive()

    def take_all(self) -> Iterator[T]:
        while len(self):
            yield self._receive.receive_nowait()

    def close(self) -> None:
        self._send.close()
        self._receive.close()
