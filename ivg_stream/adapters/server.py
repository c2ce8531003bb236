"""Offers a polled assistant over the WebSocket protocol, in both modes."""

import base64
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Any

import anyio
import msgspec
import structlog
from anyio.abc import TaskGroup
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from ivg_stream.adapters.frames import FramePolicy
from ivg_stream.adapters.history import History
from ivg_stream.adapters.json_text import count, dumps, loads
from ivg_stream.adapters.protocol import Assistant, CallTimeout, Connection, EndpointError
from ivg_stream.adapters.sockets import CLOSE_S, QUIET
from ivg_stream.adapters.websocket import PROTOCOL
from ivg_stream.common.errors import InputError, IvgStreamError, first_cause
from ivg_stream.common.loop import background_tasks
from ivg_stream.common.text import encodable
from ivg_stream.streams.messages import Briefing, Frame, Observation, Utterance

log = structlog.get_logger()

MAX_FRAME_BYTES = 32 * 2**20
MOST_OPEN_POLLS = 64


class _Episode:
    def __init__(
        self, socket: ServerConnection, connection: Connection, briefing: Briefing, policy: FramePolicy
    ) -> None:
        self._socket = socket
        self._connection = connection
        self._history = History(briefing, policy)
        self._open_polls = anyio.Semaphore(MOST_OPEN_POLLS)

    async def read(self, tasks: TaskGroup) -> None:
        while (message := await receive(self._socket)).get("type") != "end":
            kind, t_ms = message.get("type"), count(message, "t_ms")
            if kind == "frame":
                self._history.add(_read_frame(message))
            elif kind == "user":
                self._history.add(Utterance(t_ms, encodable(str(message.get("text", "")))))
            elif kind == "poll":
                await self._open_polls.acquire()
                tasks.start_soon(self._answer_poll, self._history.observe(t_ms, count(message, "id")))

    async def speak_freely(self) -> None:
        """Native mode: look again as soon as the last reply is out and there is something new."""
        turn = 0
        while True:
            observation = await self._history.observe_news(turn)
            if observation.frames:
                turn += 1
                await self._say(observation, {"frame": observation.frames[-1].id})

    async def _answer_poll(self, observation: Observation) -> None:
        # The client keeps its own timeout, and charges it as the model's.
        with suppress(CallTimeout):
            await self._say(observation, {"poll": observation.poll})
        self._open_polls.release()

    async def _say(self, observation: Observation, address: dict[str, Any]) -> None:
        answer = await self._connection.ask(observation)
        reply = answer.reply
        self._history.add_reply(reply)
        # A silence that nobody asked for is still sent if it cost tokens.
        if "poll" in address or answer.form != "silent" or reply.flag or reply.done or answer.call.usage:
            message = {"type": "say", **address, "text": reply.text, "flag": reply.flag, "done": reply.done}
            extras: dict[str, Any] = {"form": answer.form, "usage": answer.call.usage, "raw": answer.call.raw}
            extras |= {"delay_ms": answer.call.declared_ms, "parts": answer.call.parts or None}
            message |= {name: value for name, value in extras.items() if value is not None}
            await self._socket.send(dumps(message), text=True)


async def receive(socket: ServerConnection) -> dict[str, Any]:
    if not isinstance(message := loads(await socket.recv()), dict):
        raise EndpointError("every message must be a JSON object")
    return message


def _read_frame(message: dict[str, Any]) -> Frame:
    try:
        jpeg = base64.b64decode(message.get("jpeg", ""), validate=True)
    except (ValueError, TypeError):
        raise EndpointError("a frame's jpeg must be base64") from None
    scene = encodable(str(message["scene"])) if message.get("scene") is not None else None
    return Frame(count(message, "id"), count(message, "t_ms"), jpeg, scene)


async def _play(socket: ServerConnection, assistant: Assistant, policy: FramePolicy) -> None:
    while (start := await receive(socket)).get("type") != "start":
        if start.get("type") in ("frame", "user", "poll"):
            raise EndpointError('the first message must be "start"')
    if start.get("protocol", PROTOCOL) != PROTOCOL:
        raise EndpointError(f"this server speaks protocol {PROTOCOL} only")
    try:
        briefing = msgspec.json.decode(
            encodable(json.dumps(start.get("briefing"), ensure_ascii=False)), type=Briefing
        )
    except msgspec.DecodeError:
        briefing = Briefing(encodable(str(start.get("instructions", ""))))
    async with assistant.connect(briefing, "polled") as connection, background_tasks() as tasks:
        episode = _Episode(socket, connection, briefing, policy)
        build = {"build": connection.build} if connection.build else {}
        await socket.send(dumps({"type": "ready", "acks": False, **build}), text=True)
        if start.get("mode") == "native":
            tasks.start_soon(episode.speak_freely)
        await episode.read(tasks)


def serving(
    assistant: Assistant, policy: FramePolicy, host: str, port: int
) -> AbstractAsyncContextManager[str]:
    return listening(lambda socket: _play(socket, assistant, policy), host, port)


@asynccontextmanager
async def listening(
    play: Callable[[ServerConnection], Awaitable[None]], host: str, port: int
) -> AsyncIterator[str]:
    """Listens for the length of the block, and gives its URL."""

    async def handle(socket: ServerConnection) -> None:
        try:
            await play(socket)
        except Exception as raised:
            if not isinstance(error := first_cause(raised), ConnectionClosed):
                reason = encodable(str(error) if isinstance(error, IvgStreamError) else repr(error))
                log.warning("episode failed", reason=reason)
                with suppress(ConnectionClosed):
                    await socket.send(dumps({"type": "error", "message": reason}), text=True)

    try:
        server = await serve(
            handle, host, port, compression=None, ping_timeout=None, close_timeout=CLOSE_S,
            max_size=MAX_FRAME_BYTES, backlog=1024, logger=QUIET,
            # Browsers always send an origin. Without this, any web page could spend the model's key.
            origins=[None],
        )  # fmt: skip
    except (OSError, UnicodeError) as error:
        raise InputError(
            f"cannot listen on {host}:{port}: {error}; choose another --host or --port"
        ) from None
    try:
        bound = next(iter(server.sockets)).getsockname()[1]
        yield f"ws://[{host}]:{bound}" if ":" in host else f"ws://{host}:{bound}"
    finally:
        server.close()
        with anyio.move_on_after(2 * CLOSE_S, shield=True):
            await server.wait_closed()
