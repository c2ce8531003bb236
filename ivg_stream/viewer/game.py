"""One episode that a person plays over a WebSocket, from its opening to its closed record."""

from collections import deque
from collections.abc import Sequence
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path
from typing import Annotated

import anyio
import msgspec
from aiohttp import WSMsgType, web
from anyio import to_thread
from msgspec import Meta, Struct

from ivg_stream.adapters.protocol import Assistant, FatalEndpointError
from ivg_stream.adapters.registry import CONTROLS, open_assistant
from ivg_stream.bench.arms import latency_of
from ivg_stream.bench.controls import make_control
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.events import Closed, Landed, Replied, Requested, SpeechBegan
from ivg_stream.runtime.metered_episode import ControlAssistant, MeteredEpisode
from ivg_stream.runtime.play import play
from ivg_stream.runtime.setup import Setup
from ivg_stream.streams.jpeg import encode_jpeg
from ivg_stream.streams.messages import Frame, Reply
from ivg_stream.users.events import Declined, Directed, Event, Said
from ivg_stream.viewer.people import Assignment, open_episode
from ivg_stream.viewer.pictures import QUALITY
from ivg_stream.viewer.seats import AssistantSeat, UserSeat, is_blind
from ivg_stream.worlds.protocol import Command, View
from ivg_stream.worlds.registry import world_kind

LEFT = "the person left before the end"
BROKE = "the viewer stopped on an error"
NEVER_REPLIED = "the assistant never replied"
SEND_EVERY_S = 0.03
HUNG_MS = 10_000
LAST_REPLY_S = 2
"""After the end, how long a person is kept waiting for a reply that can no longer reach them."""
Fraction = Annotated[float, Meta(ge=0, lt=1)]


class Say(Struct, tag="say"):
    text: Annotated[str, Meta(max_length=500)] = ""
    done: bool = False


class Click(Struct, tag="point"):
    x: Fraction
    y: Fraction


class Touch(Struct, tag="touch"):
    thing: Annotated[str, Meta(max_length=200)]


class Do(Struct, tag="do"):
    command: Command | None = None
    """None stops what the user is doing."""
    give_up: bool = False


_MESSAGES: msgspec.json.Decoder[Say | Click | Touch | Do] = msgspec.json.Decoder(Say | Click | Touch | Do)


async def send(socket: web.WebSocketResponse, message: object) -> None:
    with suppress(ConnectionError):
        if isinstance(message, bytes):
            await socket.send_bytes(message)
        else:
            await socket.send_str(msgspec.json.encode(message).decode())


class Game:
    def __init__(self, socket: web.WebSocketResponse, assignment: Assignment, root: Path) -> None:
        self._socket = socket
        self._assignment = assignment
        self._root = root
        self._outbox: deque[object] = deque(maxlen=1000)
        self._words: dict[int, str] = {}
        self._unanswered: dict[int, int] = {}
        self._answered = False
        self._closed: Closed | None = None
        self._shown: View | Frame | None = None

    async def play(self) -> Closed | None:
        """None if the person left while reading the task: then nothing is recorded."""
        await send(self._socket, await to_thread.run_sync(self._introduce))
        if (await self._socket.receive()).data != "begin":
            return None
        self.opened = await to_thread.run_sync(open_episode, self._root, self._assignment)
        self._assistant = AssistantSeat()
        with closing(self.opened.writer), closing(self._assistant):
            self._metered = metered = await to_thread.run_sync(self._prepare)
            self.episode = metered.episode
            reason = BROKE
            try:
                async with anyio.create_task_group() as tasks:
                    tasks.start_soon(self._drive, tasks.cancel_scope)
                    tasks.start_soon(self._show, tasks.cancel_scope)
                    await self._listen()
                    reason = LEFT
                    tasks.cancel_scope.cancel()
            finally:
                if not self._closed:
                    hung = NEVER_REPLIED if self._unanswered and not self._answered else ""
                    metered.close(hung if metered.episode.ended else reason)
        return self._closed

    async def flush(self) -> None:
        while self._outbox:
            await send(self._socket, self._outbox.popleft())

    def _introduce(self) -> dict[str, object]:
        case = self._assignment.case
        kind = world_kind(case.world)
        world = kind.build(case, Setup(case, self._assignment.persona).dice("world"))
        world.view().warm_up()
        world.view().draw(*kind.frame_size)
        return {
            "type": "ready",
            "briefing": world.briefing,
            "size": kind.frame_size,
            "blind": self._assignment.part != "assistant" and is_blind(world),
            "guided": bool(case.category),
        }

    def _prepare(self) -> MeteredEpisode:
        assignment, opened = self._assignment, self.opened
        latency = latency_of(assignment.arm, assignment.rules)
        parts = Episode(opened.setup), opened.conditions, latency, self._write
        metered = MeteredEpisode(*parts) if assignment.part == "assistant" else UserSeat(*parts, self._outbox)
        metered.warm_up()
        return metered

    async def _drive(self, scope: anyio.CancelScope) -> None:
        metered, arm = self._metered, self._assignment.arm
        episode = metered.episode
        self._outbox.append(
            {"type": "begun", "briefing": episode.world.briefing, "limit_ms": episode.limit_ms}
        )
        async with AsyncExitStack() as stack:
            player: Assistant | ControlAssistant = self._assistant
            if arm.model in CONTROLS:
                player = make_control(arm.model, episode)
            elif isinstance(metered, UserSeat):
                opening = open_assistant(arm.model, arm.adapter, metered.conditions.frames)
                player = await stack.enter_async_context(opening)
            with suppress(FatalEndpointError):
                await play(metered, player)
        scope.cancel()

    def _write(self, events: Sequence[Event]) -> None:
        """The page is told only what that person could hear, and never of mistakes or what is out of sight."""
        self.opened.writer.write(events)
        for event in events:
            if isinstance(event, Closed):
                self._closed = event
            elif isinstance(event, Requested):
                self._unanswered[event.request] = event.t_ms
            elif isinstance(event, Replied):
                self._unanswered.pop(event.id, None)
                self._answered |= event.form != "timeout"
            elif isinstance(event, Said):
                self._tell(event.t_ms, "user", event.text)
            elif isinstance(event, Landed) and event.reply.text:
                self._words[event.id] = event.reply.text
            elif isinstance(event, SpeechBegan):
                self._tell(event.t_ms, "assistant", self._words.pop(event.reply, ""))
            elif isinstance(event, Declined) and self._assignment.part != "assistant":
                self._tell(event.t_ms, "world", event.reason)

    def _tell(self, t_ms: int, kind: str, text: str) -> None:
        self._outbox.append({"type": "line", "t_ms": t_ms, "kind": kind, "text": text})

    async def _show(self, scope: anyio.CancelScope) -> None:
        """A browser that is slow misses pictures, and holds up only this task."""
        metered, told_ms = self._metered, 0
        while True:
            await self.flush()
            if metered.episode.t_ms != told_ms:
                told_ms, doing = metered.episode.t_ms, metered.doing if isinstance(metered, UserSeat) else ""
                hung = told_ms - min(self._unanswered.copy().values(), default=told_ms) > HUNG_MS
                await send(self._socket, {"type": "tick", "t_ms": told_ms, "doing": doing, "hung": hung})
            if metered.episode.ended and self._unanswered:
                scope.deadline = min(scope.deadline, anyio.current_time() + LAST_REPLY_S)
            newest = metered.view if isinstance(metered, UserSeat) else self._assistant.frame
            if newest is not None and newest is not self._shown:
                await send(self._socket, await to_thread.run_sync(self._jpeg, newest))
                self._shown = newest
            await anyio.sleep(SEND_EVERY_S)

    def _jpeg(self, shown: View | Frame) -> bytes:
        if isinstance(shown, Frame):
            return shown.jpeg
        return encode_jpeg(shown.draw(*self._metered.episode.kind.frame_size), QUALITY)

    async def _listen(self) -> None:
        async for message in self._socket:
            if message.type != WSMsgType.TEXT:
                continue
            try:
                await self._carry_out(_MESSAGES.decode(message.data))
            except (msgspec.DecodeError, RecursionError) as error:
                self._tell(0, "world", f"Not sent: {error}")

    async def _carry_out(self, order: Say | Click | Touch | Do) -> None:
        metered = self._metered
        if not isinstance(metered, UserSeat):
            if isinstance(order, Say) and (order.text.strip() or order.done):
                self._assistant.say(Reply(order.text.strip(), done=order.done))
        elif isinstance(order, Say):
            if text := order.text.strip():
                metered.orders.append(Directed(0, say=text))
        elif isinstance(order, Do):
            metered.orders.append(
                Directed(0, order.command, interrupt=order.command is None, give_up=order.give_up)
            )
        elif isinstance(order, Touch):
            metered.touched.append(order.thing)
        elif isinstance(self._shown, View):
            thing = await to_thread.run_sync(self._shown.pick, order.x, order.y)
            if thing:
                metered.touched.append(thing)
