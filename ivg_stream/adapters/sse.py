"""Splits server-sent events, however the bytes were cut up on the way."""

import re

MAX_EVENT_BYTES = 8 * 2**20
_LINE_END = re.compile(rb"\r\n|\r|\n")


class EventSplitter:
    def __init__(self) -> None:
        self._line = bytearray()
        self._data: list[bytes] = []
        self._data_bytes = 0
        self._after_return = False

    @property
    def held_bytes(self) -> int:
        return len(self._line) + self._data_bytes

    def feed(self, chunk: bytes) -> list[bytes]:
        """The data of each event that this chunk completes."""
        if not chunk:
            return []
        whole = chunk.removeprefix(b"\n") if self._after_return else chunk
        self._after_return = chunk.endswith(b"\r")
        *ended, rest = _LINE_END.split(whole)
        events = []
        for piece in ended:
            line = bytes(self._line + piece).removeprefix(b"\xef\xbb\xbf")
            self._line.clear()
            if line.startswith((b"data:", b"error:")):
                # llama.cpp has sent errors in a field of their own.
                name, _, value = line.partition(b":")
                self._data.append(value.strip() if name == b"data" else b'{"error":%s}' % value)
                self._data_bytes += len(line)
            elif not line and self._data:
                events.append(b"\n".join(self._data))
                self._data, self._data_bytes = [], 0
        self._line += rest
        return [event for event in events if event]
