"""A record is one JSON event a line, appended as the episode goes."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from ivg_stream.common.errors import InputError
from ivg_stream.common.stored import NewerFormat, check_version
from ivg_stream.runtime.events import FORMAT_VERSION, AnyEvent, Closed, Ended, Started
from ivg_stream.users.events import Event

E = TypeVar("E", bound=Event)

MAX_RECORD_BYTES = 256 * 2**20
_ENCODER = msgspec.json.Encoder()
_DECODER: msgspec.json.Decoder[Event] = msgspec.json.Decoder(AnyEvent)


class DamagedRecord(InputError):
    """A record that cannot be read."""


class Record(Struct, frozen=True):
    started: Started
    events: list[Event]
    """All that lies between the first line and the closing one."""
    closed: Closed | None
    """None if the episode is still going, or was killed."""

    def of(self, kind: type[E]) -> Iterator[E]:
        return (event for event in self.events if isinstance(event, kind))

    @property
    def ended(self) -> Ended | None:
        return next((event for event in reversed(self.events) if isinstance(event, Ended)), None)

    @property
    def last_ms(self) -> int:
        """When the episode ended, or how far it has got."""
        return (self.ended or self.closed or (self.events[-1] if self.events else self.started)).t_ms


class RecordWriter:
    def __init__(self, path: Path) -> None:
        self._file = path.open("xb")

    def write(self, events: Iterable[Event]) -> None:
        self._file.write(encode_events(events))
        self._file.flush()

    def close(self) -> None:
        with self._file:
            os.fsync(self._file.fileno())


def encode_events(events: Iterable[Event]) -> bytes:
    return _ENCODER.encode_lines(events)


def as_record(events: list[Event], name: str = "the record") -> Record:
    if not events or not isinstance(started := events[0], Started):
        raise DamagedRecord(f"{name} does not begin with a `started` event")
    closed = events[-1] if isinstance(events[-1], Closed) else None
    return Record(started, events[1 : -1 if closed else None], closed)


def read_record(path: Path) -> Record:
    if path.stat().st_size > MAX_RECORD_BYTES:
        raise DamagedRecord(f"{path} is larger than the limit of {MAX_RECORD_BYTES // 2**20} MiB")
    return parse_record(path.read_bytes(), str(path))


def parse_record(data: bytes, name: str) -> Record:
    """A torn last line is left out, as if the writer had stopped just before it."""
    lines = data.removeprefix(b"\xef\xbb\xbf").split(b"\n")
    events = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            if number == 1:
                check_version(line, name, FORMAT_VERSION, "format")
            events.append(_DECODER.decode(line))
        except NewerFormat as error:
            raise DamagedRecord(str(error)) from None
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            if number < len(lines):
                raise DamagedRecord(f"{name}, line {number}: {error}") from None
    return as_record(events, name)
