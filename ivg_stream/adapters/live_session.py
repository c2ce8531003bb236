"""What the live APIs share: a session that keeps its context, and is rebuilt when its connection ends."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import anyio
import msgspec

from ivg_stream.adapters.draft import Draft, Habits, Opening
from ivg_stream.adapters.endpoint import Endpoint
from ivg_stream.adapters.faults import Attempts, Blocked
from ivg_stream.adapters.frames import FramePolicy
from ivg_stream.adapters.json_text import dumps
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.prompt import Prompt, ReplyAs, TextOrImage
from ivg_stream.adapters.protocol import Answer, CallTimeout, Mode, OnOpening
from ivg_stream.adapters.sockets import JsonSocket, SocketClosed
from ivg_stream.common.durations import now_ms
from ivg_stream.streams.messages import Briefing, Frame, Observation, Utterance

Message = dict[str, Any]
TRANSCRIPT_LAG_S = 0.3
"""A finished reply's transcript is taken as whole once it has been still for this long."""


class LiveApi(ABC):
    """One provider's messages, for one episode."""

    frame_gap_ms = 0
    reply_as: ReplyAs = "json"
    speaks_freely = False
    """False: in native mode it is asked again whenever it has finished and there is something new."""
    closing_soon = False
    """The server has warned that it will close this connection."""

    def __init__(self, model: str, endpoint: Endpoint, options: AdapterOptions) -> None:
        self.model = model
        self.endpoint = endpoint
        self.options = options

    @abstractmethod
    async def open(self) -> JsonSocket: ...

    @abstractmethod
    async def set_up(self, socket: JsonSocket, instructions: str, mode: Mode) -> None: ...

    @abstractmethod
    def turn(self, parts: Sequence[TextOrImage], keep_frames: int) -> list[Message]:
        """The messages that add these parts and ask for a reply."""

    @abstractmethod
    def read(self, message: Message, draft: Draft) -> bool:
        """True once the turn is over."""

    @abstractmethod
    def read_between_turns(self, message: Message) -> None:
        """Take only an error or a warning from a message that belongs to no turn."""

    async def settle(self, socket: JsonSocket, draft: Draft) -> bool:
        """Take whatever trails a turn that is over. False if some of it may be still to come."""
        return True

    def start_afresh(self) -> None:
        """The server has rejected a message, so the next connection must not resume this session."""
        return None

    def live(self, item: Frame | Utterance) -> list[Message]:
        """For a model that speaks freely: the messages that show it a frame or a line."""
        return []

    def recap(self, parts: Sequence[TextOrImage]) -> list[Message]:
        """For a model that speaks freely: what a new connection needs to be told of the past."""
        return []


class LiveSession:
    def __init__(self, api: LiveApi, briefing: Briefing, mode: Mode, policy: FramePolicy) -> None:
        self.api = api
        self.options = api.options
        self.briefing = briefing
        self.prompt = Prompt(api.options, briefing, api.reply_as)
        self.socket: JsonSocket | None = None
        self._gap_ms = api.frame_gap_ms if api.options.frame_gap_ms is None else api.options.frame_gap_ms
        self._mode = mode
        self._keep_frames = policy.newest + policy.past
        self._habits = Habits(writes_plain_text=api.reply_as == "speech", speaks=api.reply_as == "speech")
        self._one_turn = anyio.Lock()
        self._newest_sent: Frame | None = None
        self._lines_sent: set[Utterance] | None = None

    async def connect(self) -> JsonSocket:
        self.drop()
        socket = await self.api.open()
        with socket.setting_up():
            await self.api.set_up(socket, self.prompt.instructions, self._mode)
        self.socket, self.api.closing_soon = socket, False
        self._newest_sent = self._lines_sent = None
        return socket

    def drop(self) -> None:
        if self.socket:
            self.socket.abort()
        self.socket = None

    def is_due(self, frame: Frame, before: Frame | None) -> bool:
        """Whether a frame keeps to the provider's frame rate."""
        return before is None or frame.t_ms - before.t_ms >= max(1, self._gap_ms)

    def draft(self, on_opening: OnOpening | None = None) -> Draft:
        return Draft(self.options.max_reply_chars, self.api.endpoint.scrub, self._habits, on_opening)

    async def read(self, socket: JsonSocket, draft: Draft) -> bool:
        """Read one message of a turn. True once the turn is over."""
        try:
            return self.api.read(await socket.receive(), draft)
        except (SocketClosed, Blocked) as error:
            if isinstance(error, SocketClosed) and error.once:
                self.api.start_afresh()
            meaning = error.meaning if isinstance(error, SocketClosed) else error
            if not isinstance(meaning, Blocked):
                raise
            draft.block(meaning.words)
            # A new session, or the content that was blocked would be in every later request.
            self.api.start_afresh()
            self.api.closing_soon = True
            return True

    async def ask(self, observation: Observation, on_opening: OnOpening | None = None) -> Answer:
        attempts, opening = Attempts(self.options), Opening(on_opening)
        reconnecting_ms = 0.0

        async def attempt() -> Draft:
            nonlocal reconnecting_ms
            began_ms, socket, reconnecting_ms = now_ms(), self.socket, 0.0
            if socket is None or self.api.closing_soon:
                socket = await self.connect()
                reconnecting_ms = now_ms() - began_ms
            return await self._take_turn(socket, observation, opening.callback)

        async with self._one_turn:
            draft = await attempts.run(attempt)
        attempts.lost_ms += reconnecting_ms
        return opening.check(attempts.stamp(draft.answer()))

    async def _take_turn(
        self, socket: JsonSocket, observation: Observation, on_opening: OnOpening | None
    ) -> Draft:
        parts = self.prompt.turn(self._news(observation))
        messages = [dumps(message) for message in self.api.turn(parts, self._keep_frames)]
        draft, over = self.draft(on_opening), False
        draft.sent_bytes = sum(map(len, messages))
        try:
            # Whatever trailed the last turn would otherwise pass for a very quick reply to this one.
            for leftover in await socket.unread():
                self.api.read_between_turns(leftover)
            draft.start_clock()
            with anyio.move_on_after(self.options.timeout_s):
                for message in messages:
                    await socket.send(message)
                while not over and not draft.overflowed:
                    over = await self.read(socket, draft)
            draft.release()
            over = over and await self.api.settle(socket, draft)
        finally:
            # The rest of an unfinished turn must never be read as the next one.
            if not over:
                self.drop()
        if not draft.stop:
            raise CallTimeout(self.options.timeout_ms)
        return draft

    def _news(self, observation: Observation) -> Observation:
        """What this connection has not been sent yet, thinned from the newest frame backwards."""
        frames: list[Frame] = []
        for frame in reversed(observation.frames):
            if self.is_due(frame, self._newest_sent) and (not frames or self.is_due(frames[0], frame)):
                frames.insert(0, frame)
        if frames:
            self._newest_sent = frames[-1]
        lines = observation.conversation
        if self._lines_sent is not None:
            lines = tuple(line for line in lines if line.speaker == "user" and line not in self._lines_sent)
        self._lines_sent = set(observation.conversation)
        return msgspec.structs.replace(observation, frames=tuple(frames), conversation=lines)
