"""A connection's audio, both ways: what every adapter that carries speech shares."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Hashable

import anyio
import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.protocol import Call, EndpointError
from ivg_stream.common.durations import now_ms

SAMPLE_RATES = range(4000, 192_001)
LONGEST_UTTERANCE_S = 120
MOST_UTTERANCES = 5000
MOST_UNREAD_BYTES = 64 * 2**20
MOST_SIGNALS = 200_000
"""An hour of speech in pieces of 20 ms."""
NEXT_PIECE_S = 1.0
"""The virtual clock waits this long for an unfinished utterance's next piece."""


class SpeechPiece(Struct, frozen=True):
    """Some of an utterance. Its text is spoken from here on, until the next piece that has text."""

    pcm: bytes = b""
    rate: int = 24_000
    text: str = ""
    last: bool = False
    runs_on: bool = False
    """Its text only continues the text before, and tells nothing about when it is spoken."""
    flag: str | None = None
    poll: int | None = None
    call: Call | None = None
    utterance: int = 0
    """Counted by the connection, whatever the server calls it."""


class Hush(Struct, frozen=True):
    pass


class EndOfTurn(Struct, frozen=True):
    """The model has decided that the user has finished speaking."""


Signal = SpeechPiece | Hush | EndOfTurn


class _Unfinished(Struct):
    name: Hashable
    utterance: int
    seconds: float = 0
    characters: int = 0
    odd_byte: bytes = b""


class Duplex(ABC):
    hears = False
    """It is sent the microphone, and none of the user's lines as text."""
    captions = False
    """Its speech always has text, though that may trail the sound."""

    def __init__(self, name: str, options: AdapterOptions) -> None:
        self._name, self._options = name, options
        self._unread: deque[tuple[float, Signal]] = deque()
        self._signals = self._bytes_in = self._bytes_out = 0
        self._unfinished: _Unfinished | None = None
        self._hushed: list[Hashable] = []
        """The name of the utterance that was cut short, if any. A list, since None can be a name."""
        self._names: list[Hashable] = []
        """The server's name for each utterance, by our number for it."""
        self._last_piece_ms = 0.0

    @abstractmethod
    async def send_audio(self, t_ms: int, pcm: bytes) -> None:
        """The microphone from `t_ms` on, at 16 kHz."""

    async def _send_played(self, name: Hashable, ms: int, whole: bool) -> None:
        return None

    async def send_played(self, utterance: int, ms: int, whole: bool) -> None:
        if self._unfinished and self._unfinished.utterance == utterance:
            self._unfinished = None
        await self._send_played(self._names[utterance], ms, whole)

    def take(self) -> list[tuple[float, Signal]]:
        """What has come in, each with the time of its arrival. Safe from another thread."""
        signals = [self._unread.popleft() for _ in range(len(self._unread))]
        self._bytes_out += sum(len(each.pcm) for _, each in signals if isinstance(each, SpeechPiece))
        return signals

    async def settle(self) -> None:
        """Wait for the rest of an utterance that is on its way."""
        with anyio.move_on_after(self._options.timeout_s):
            while self._unfinished and now_ms() - self._last_piece_ms < 1000 * NEXT_PIECE_S:
                await anyio.sleep(0.002)
            return
        raise EndpointError(f"{self._name} did not finish an utterance within {self._options.timeout_s:g} s")

    def decode(self, data: object) -> bytes:
        try:
            return msgspec.convert(b"" if data is None else data, bytes)
        except (msgspec.ValidationError, UnicodeError):
            raise EndpointError(f"{self._name} sent audio that is not base64") from None

    def is_open(self, name: Hashable) -> bool:
        return self._unfinished is not None and self._unfinished.name == name

    def continues(self, name: Hashable) -> bool:
        return name in self._hushed or self.is_open(name)

    def add(self, name: Hashable, piece: SpeechPiece) -> None:
        """A piece under another name ends the utterance before it."""
        if piece.rate not in SAMPLE_RATES:
            raise EndpointError(f"{self._name} sent speech whose rate is not from 4,000 to 192,000")
        if name in self._hushed:
            self._hushed = [] if piece.last else self._hushed
            return
        if self._unfinished and self._unfinished.name != name:
            self._put(SpeechPiece(last=True, utterance=self._unfinished.utterance))
            self._unfinished = None
        if (state := self._unfinished) is None:
            state, self._hushed = _Unfinished(name, len(self._names)), []
            self._names.append(name)
        pcm = state.odd_byte + piece.pcm
        even = len(pcm) // 2 * 2
        pcm, state.odd_byte = pcm[:even], pcm[even:]
        text = piece.text[: self._options.max_reply_chars - state.characters]
        state.seconds += len(pcm) / 2 / piece.rate
        state.characters += len(text)
        if state.seconds > LONGEST_UTTERANCE_S:
            raise EndpointError(
                f"{self._name} sent an utterance longer than the limit of {LONGEST_UTTERANCE_S} s"
            )
        if len(self._names) > MOST_UTTERANCES:
            raise EndpointError(f"{self._name} sent more than the limit of {MOST_UTTERANCES:,} utterances")
        self._unfinished, self._last_piece_ms = None if piece.last else state, now_ms()
        self._bytes_in += len(pcm)
        self._put(replace(piece, pcm=pcm, text=text, utterance=state.utterance))

    def hush(self) -> None:
        """Pieces that were already on their way are dropped."""
        if self._unfinished:
            self._hushed, self._unfinished = [self._unfinished.name], None
        self._put(Hush())

    def end_of_turn(self) -> None:
        self._put(EndOfTurn())

    def _put(self, signal: Signal) -> None:
        self._signals += 1
        if self._signals > MOST_SIGNALS or self._bytes_in - self._bytes_out > MOST_UNREAD_BYTES:
            raise EndpointError(f"{self._name} sent speech far faster than it can be played")
        self._unread.append((now_ms(), signal))
