"""What the live APIs share when they listen and speak. A lost connection is void, since its audio went with it."""

import math
from abc import abstractmethod
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import anyio

from ivg_stream.adapters.duplex import Duplex
from ivg_stream.adapters.endpoint import Endpoint
from ivg_stream.adapters.faults import Attempts
from ivg_stream.adapters.live_session import Message
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.prompt import Prompt
from ivg_stream.adapters.protocol import (
    Answer,
    Call,
    Connection,
    EndpointError,
    FatalEndpointError,
    OnOpening,
    Usage,
)
from ivg_stream.adapters.sockets import JsonSocket
from ivg_stream.common.loop import background_tasks
from ivg_stream.streams.messages import Briefing, Frame, Observation, Reply, Utterance

FRAME_GAP_MS = 1000


class SpokenSession(Duplex, Connection):
    streams = hears = captions = True
    socket: JsonSocket
    last_message: Message | None = None

    def __init__(self, model: str, endpoint: Endpoint, options: AdapterOptions) -> None:
        super().__init__(endpoint.name, options)
        self.model, self.endpoint, self.options = model, endpoint, options
        self.duplex = self
        self.newest: Frame | None = None
        self.quiet_at_s = math.inf
        """When to call `fell_quiet`, unless a message moves it."""
        self._spent: deque[Usage] = deque()
        self._failure: EndpointError | None = None
        self._changed = anyio.Event()

    @abstractmethod
    async def open(self) -> JsonSocket: ...

    @abstractmethod
    async def set_up(self, instructions: str) -> None: ...

    @abstractmethod
    def show(self, frame: Frame) -> Sequence[Message]: ...

    @abstractmethod
    def read(self, message: Message) -> None: ...

    def fell_quiet(self) -> None:
        return None

    def is_due(self, frame: Frame) -> bool:
        gap_ms = FRAME_GAP_MS if self.options.frame_gap_ms is None else self.options.frame_gap_ms
        return self.newest is None or frame.t_ms - self.newest.t_ms >= gap_ms

    def call(self) -> Call:
        return Call(frame=self.newest.id if self.newest else None)

    def spend(self, usage: Usage | None) -> None:
        """Tokens that belong to no utterance that is still open."""
        if usage:
            self._spent.append(usage)
            self._changed.set()

    def words(self, text: object) -> str:
        return self.endpoint.scrub(text) if isinstance(text, str) else ""

    async def send(self, *messages: Message) -> None:
        for message in messages:
            if self._failure:
                raise self._failure
            await self.socket.send(message)

    async def push(self, item: Frame | Utterance) -> None:
        if isinstance(item, Frame) and self.is_due(item):
            self.newest = item
            await self.send(*self.show(item))

    async def ask(self, observation: Observation, on_opening: OnOpening | None = None) -> Answer:
        raise FatalEndpointError(f"{self.endpoint.name} speaks aloud only with --mode native")

    async def listen(self) -> Answer:
        while not self._spent:
            if self._failure:
                raise self._failure
            await self._changed.wait()
            self._changed = anyio.Event()
        return Answer(Reply(), "silent", Call(usage=self._spent.popleft()))

    @asynccontextmanager
    async def connected(self, briefing: Briefing) -> AsyncIterator[Connection]:
        instructions = Prompt(self.options, briefing, "speech", aloud=True).instructions
        await Attempts(self.options).run(lambda: self._connect(instructions))
        try:
            async with background_tasks() as tasks:
                tasks.start_soon(self._read_all)
                yield self
        finally:
            await self.socket.close(self.last_message)

    async def _connect(self, instructions: str) -> None:
        self.socket = await self.open()
        with self.socket.setting_up():
            await self.set_up(instructions)

    async def _read_all(self) -> None:
        try:
            while True:
                with anyio.CancelScope(deadline=self.quiet_at_s) as wait:
                    self.read(await self.socket.receive())
                if wait.cancelled_caught:
                    self.quiet_at_s = math.inf
                    self.fell_quiet()
        except EndpointError as error:
            self._failure = error
            self._changed.set()
