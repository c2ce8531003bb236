"""The live APIs as connections, polled and native."""

import math
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress

import anyio
import msgspec

from ivg_stream.adapters.draft import Draft
from ivg_stream.adapters.faults import Attempts, PassingFault
from ivg_stream.adapters.frames import FramePolicy
from ivg_stream.adapters.history import CONVERSATION_LINES, History
from ivg_stream.adapters.live_session import TRANSCRIPT_LAG_S, LiveApi, LiveSession, Message
from ivg_stream.adapters.protocol import Answer, Assistant, Call, Connection, Mode, OnOpening, Usage
from ivg_stream.adapters.sockets import SocketClosed
from ivg_stream.adapters.spoken.session import SpokenSession
from ivg_stream.common.durations import now_ms
from ivg_stream.streams.messages import Briefing, Frame, Observation, Reply, Utterance

HEALTHY_MS = 30_000
"""A connection that lasted this long was no failed attempt, however it ended."""


class PolledConnection(Connection):
    """Frames go with the question that needs them, so a reply can never miss the newest."""

    def __init__(self, session: LiveSession) -> None:
        self._session = session

    async def ask(self, observation: Observation, on_opening: OnOpening | None = None) -> Answer:
        return await self._session.ask(observation, on_opening)


class PromptedConnection(PolledConnection):
    """Native mode for a model that speaks only when asked."""

    streams = True

    def __init__(self, session: LiveSession, policy: FramePolicy) -> None:
        super().__init__(session)
        self._history = History(session.briefing, policy)
        self._newest: Frame | None = None

    async def push(self, item: Frame | Utterance) -> None:
        if isinstance(item, Utterance):
            self._history.add(item)
        elif self._session.is_due(item, self._newest):
            self._history.add(item)
            self._newest = item

    async def listen(self) -> Answer:
        observation = await self._history.observe_news()
        answer = await self.ask(observation)
        self._history.add_reply(answer.reply)
        frame = observation.frames[-1].id if observation.frames else None
        return Answer(answer.reply, answer.form, msgspec.structs.replace(answer.call, frame=frame))


class FreeConnection(PolledConnection):
    """Native mode for a model that chooses when to speak."""

    streams = True

    def __init__(self, session: LiveSession) -> None:
        super().__init__(session)
        self._conversation: deque[Utterance] = deque(maxlen=CONVERSATION_LINES)
        self._unsent: list[Utterance] = []
        self._newest: Frame | None = None
        self._t_ms = 0
        self._sent_bytes = 0
        self._late_usage = Usage()
        self._turn_is_open = False
        """Its words have landed, and its last messages are still to come."""
        self._attempts = Attempts(session.options)
        self._connected_ms = now_ms()

    async def push(self, item: Frame | Utterance) -> None:
        self._t_ms = max(self._t_ms, item.t_ms)
        if isinstance(item, Utterance):
            self._unsent.append(item)
            await self._send_lines()
        elif self._session.is_due(item, self._newest) and await self._send(self._session.api.live(item)):
            self._newest = item

    async def listen(self) -> Answer:
        while True:
            continues_turn = self._turn_is_open
            try:
                draft, frame = await self._next_turn()
            except PassingFault as fault:
                return await self._reconnect(fault)
            answer = draft.answer()
            # Usage comes at the very end of a turn, which may be after its words have landed.
            usage = self._late_usage + (draft.usage or Usage())
            if not draft.raw and draft.stop != "refused" and (continues_turn or answer.form == "silent"):
                self._late_usage = usage
                continue
            if answer.reply.text:
                self._conversation.append(Utterance(self._t_ms, answer.reply.text, "assistant"))
            spent = usage if usage != Usage() else None
            call = Call(
                raw=answer.call.raw,
                usage=spent,
                sent_bytes=self._sent_bytes,
                frame=frame,
                ending=answer.call.ending,
            )
            self._sent_bytes, self._late_usage, self._attempts = 0, Usage(), Attempts(self._session.options)
            return Answer(answer.reply, answer.form, call)

    async def _next_turn(self) -> tuple[Draft, int | None]:
        session, api = self._session, self._session.api
        draft, frame, over = session.draft(), None, False
        socket, finish_by = session.socket, math.inf
        while not over and not draft.overflowed:
            if socket is None or (api.closing_soon and not draft.raw and not draft.stop):
                raise PassingFault(f"{api.endpoint.name} keeps ending its connections", wait_s=0)
            if draft.raw:
                finish_by = min(finish_by, anyio.current_time() + session.options.timeout_s)
            else:
                frame = self._newest.id if self._newest else None
            deadline = anyio.current_time() + TRANSCRIPT_LAG_S if draft.raw and draft.stop else finish_by
            with anyio.CancelScope(deadline=deadline) as wait:
                over = await session.read(socket, draft)
            if wait.cancelled_caught:
                if draft.stop:
                    break
                raise PassingFault(f"{api.endpoint.name} began a reply and never finished it")
        if draft.overflowed:
            session.drop()
        elif over and socket:
            await api.settle(socket, draft)
        self._turn_is_open = not over
        return draft, frame

    async def _reconnect(self, fault: PassingFault) -> Answer:
        """Gives a silence that carries the time lost, since the model may not speak again."""
        session, began_ms = self._session, now_ms()
        session.drop()
        self._turn_is_open = False
        if began_ms - self._connected_ms > HEALTHY_MS:
            self._attempts = Attempts(session.options)
        before = self._attempts.retries
        await self._attempts.back_off(fault)
        await self._attempts.run(session.connect)
        self._connected_ms = now_ms()
        if self._conversation:
            past = Observation(self._t_ms, session.briefing, (), tuple(self._conversation))
            await self._send(session.api.recap(session.prompt.turn(past)))
        await self._send_lines()
        call = Call(retries=self._attempts.retries - before, retry_ms=round(now_ms() - began_ms, 3))
        return Answer(Reply(), "silent", call)

    async def _send_lines(self) -> None:
        lines, self._unsent = self._unsent, []
        for line in lines:
            sent = await self._send(self._session.api.live(line))
            (self._conversation if sent else self._unsent).append(line)

    async def _send(self, messages: list[Message]) -> bool:
        """False if the connection is down. `listen` finds that out too, and reconnects."""
        if socket := self._session.socket:
            with suppress(SocketClosed):
                for message in messages:
                    size = await socket.send(message)
                    self._sent_bytes += size
                return True
        return False


class LiveAssistant(Assistant):
    def __init__(
        self, make_api: Callable[[], LiveApi], make_spoken: Callable[[], SpokenSession], policy: FramePolicy
    ) -> None:
        self._make_api, self._make_spoken = make_api, make_spoken
        self._policy = policy

    def connect_aloud(self, briefing: Briefing, mode: Mode) -> AbstractAsyncContextManager[Connection]:
        return self._make_spoken().connected(briefing)

    @asynccontextmanager
    async def connect(self, briefing: Briefing, mode: Mode) -> AsyncIterator[Connection]:
        session = LiveSession(self._make_api(), briefing, mode, self._policy)
        await Attempts(session.options).run(session.connect)
        try:
            if mode == "polled":
                yield PolledConnection(session)
            elif session.api.speaks_freely:
                yield FreeConnection(session)
            else:
                yield PromptedConnection(session, self._policy)
        finally:
            if session.socket:
                await session.socket.close()
