"""What the clocks need from a way of reaching a model."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, Literal

import anyio
from msgspec import Struct

from ivg_stream.common.errors import IvgStreamError
from ivg_stream.streams.messages import Briefing, Frame, Observation, Reply, Utterance

if TYPE_CHECKING:
    from ivg_stream.adapters.duplex import Duplex

Mode = Literal["polled", "native"]
Form = Literal["spoken", "silent", "malformed", "cut_off", "refused"]


class EndpointError(IvgStreamError):
    """A fault that retries did not cure. The episode is void."""


class FatalEndpointError(EndpointError):
    """A fault that every episode would meet, such as a wrong key or model name. The run stops."""


class CallTimeout(EndpointError):
    """The model took longer than the timeout over one reply. The connection can still be asked again."""

    def __init__(self, timeout_ms: float) -> None:
        super().__init__(f"no reply within the timeout of {timeout_ms / 1000:g} s")
        self.timeout_ms = timeout_ms


class Usage(Struct, frozen=True, omit_defaults=True):
    """Tokens, as the provider counted them. `input` includes `cached`; `output` includes thinking."""

    input: int = 0
    output: int = 0
    cached: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(self.input + other.input, self.output + other.output, self.cached + other.cached)


class Part(Struct, frozen=True, omit_defaults=True):
    """What one part of an assistant, such as a gate or the model behind it, says that it spent on a reply."""

    delay_ms: float | None = None
    usage: Usage | None = None


class Call(Struct, frozen=True, omit_defaults=True, gc=False):
    """The facts of one call. Times run from sending the request, on `time.perf_counter_ns`."""

    elapsed_ms: float = 0
    first_text_ms: float | None = None
    first_sentence_ms: float | None = None
    raw: str | None = None
    """The model's whole output, where that differs from the spoken words."""
    usage: Usage | None = None
    sent_bytes: int = 0
    """What had to travel for this reply: the request, and frames pushed since the last one."""
    retries: int = 0
    retry_ms: float = 0
    """Time lost to failed attempts, backing off and reconnecting. Never part of `elapsed_ms`."""
    frame: int | None = None
    """In native mode, the newest frame that the model had seen."""
    ending: str | None = None
    """Why a reply was cut off or refused, in the provider's own word."""
    thinking_chars: int = 0
    """Thinking that came apart from the output, and so is not in `raw`."""
    holds_ms: float | None = None
    """For a session that answers one poll at a time: how long this one kept it from the next."""
    declared_ms: float | None = None
    """The delay that the assistant gave for this reply."""
    parts: dict[str, Part] = {}


class Answer(Struct, frozen=True):
    reply: Reply
    form: Form
    call: Call
    aloud: bool = False
    """It is the first piece of an utterance, whose audio comes through the connection's `duplex`."""


OnOpening = Callable[[str, Call], None]
"""Takes the first spoken sentence while the rest still streams, with the call as it stands so far."""


class Connection(ABC):
    """One episode's line to a model. Its methods raise only EndpointError."""

    streams: bool = False
    """True: every frame and user line is pushed, and an observation holds no frames.
    False: nothing is pushed, and an observation holds the frames that the policy chose."""
    backlog: int = 0
    """Frames pushed and not yet acknowledged. Always 0 for a model that does not acknowledge."""
    stray: int = 0
    """Replies to polls that were unknown or already answered."""
    frame_ms: float | None = None
    """The median time that a model which acknowledges spends on a frame."""
    build: str = ""
    """Which version of the assistant this is, where that can be known."""
    duplex: "Duplex | None" = None
    """In a voice run, the audio of a model that has any."""

    @property
    def takes_lines(self) -> bool:
        return self.streams and not (self.duplex and self.duplex.hears)

    async def push(self, item: Frame | Utterance) -> None:
        return None

    async def drain(self, backlog: int = 0) -> None:
        """Wait until no more than `backlog` frames are unacknowledged. Safe to cancel."""
        return None

    @abstractmethod
    async def ask(self, observation: Observation, on_opening: OnOpening | None = None) -> Answer:
        """Polled mode: get one reply. Calls may overlap."""

    async def listen(self) -> Answer:
        """Native mode: wait for the next thing that the model chooses to say."""
        await anyio.sleep_forever()
        raise AssertionError


class Assistant(ABC):
    """A model, for all the episodes of an arm."""

    build: str = ""
    """Which version it is, where that can be known without connecting."""

    @abstractmethod
    def connect(self, briefing: Briefing, mode: Mode) -> AbstractAsyncContextManager[Connection]:
        """Warm and ready on entry: the clock starts right after."""

    def connect_aloud(self, briefing: Briefing, mode: Mode) -> AbstractAsyncContextManager[Connection]:
        """For a voice run. A model that knows only text is reached as it always is."""
        return self.connect(briefing, mode)


class Completion(Struct, frozen=True):
    text: str
    usage: Usage | None = None


class TextModel(ABC):
    """A language model asked plain questions, untimed: a judge, a listener or a user."""

    @abstractmethod
    async def complete(self, system: str, prompt: str, jpegs: Sequence[bytes] = ()) -> Completion:
        """The answer with any thinking removed. Raises EndpointError once retries are spent."""
