"""`ws://…` and `wss://…`: the client of ivg-stream's own protocol."""

import statistics
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

import anyio
from msgspec.structs import replace

from ivg_stream.adapters.builds import named_build
from ivg_stream.adapters.declared import DECLARED_FIELDS, with_declared
from ivg_stream.adapters.duplex import Duplex, SpeechPiece
from ivg_stream.adapters.endpoint import Endpoint
from ivg_stream.adapters.faults import Attempts
from ivg_stream.adapters.json_text import pick, whole_number
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.prompt import Prompt
from ivg_stream.adapters.protocol import (
    Answer,
    Assistant,
    Call,
    CallTimeout,
    Connection,
    EndpointError,
    Mode,
    OnOpening,
)
from ivg_stream.adapters.replies import capped, read_fields
from ivg_stream.adapters.sockets import JsonSocket, SocketClosed
from ivg_stream.audio.samples import RATE
from ivg_stream.common.durations import now_ms
from ivg_stream.common.loop import background_tasks
from ivg_stream.common.text import encodable
from ivg_stream.streams.messages import Briefing, Frame, Observation, Utterance

PROTOCOL = 1
MOST_WAITING_REPLIES = 16
"""In native mode, reading pauses while this many replies wait for the clock."""
ERROR_WAIT_S = 0.5
_REPLY_FIELDS = ("text", "flag", "done")
_CALL_FIELDS = ("type", "poll", "frame", "form", "raw", *DECLARED_FIELDS)


class _Audio(Duplex):
    def __init__(
        self, name: str, options: AdapterOptions, send: Callable[[dict[str, Any]], Awaitable[int]]
    ) -> None:
        super().__init__(name, options)
        self._send = send

    async def send_audio(self, t_ms: int, pcm: bytes) -> None:
        await self._send({"type": "audio", "t_ms": t_ms, "pcm": pcm})

    async def _send_played(self, name: Hashable, ms: int, whole: bool) -> None:
        await self._send({"type": "played", "id": name, "ms": ms, "whole": whole})


class WebSocketConnection(Connection):
    streams = True

    def __init__(self, socket: JsonSocket, endpoint: Endpoint, options: AdapterOptions, mode: Mode) -> None:
        self._socket = socket
        self._endpoint = endpoint
        self._options = options
        self._mode = mode
        self._acks = False
        self._ready = False
        self._failure = ""
        self._changed = anyio.Event()
        self._pushed: deque[tuple[int, int]] = deque(maxlen=256)
        self._unacknowledged: deque[tuple[int, float]] = deque()
        self._last_ack_ms = 0.0
        self._frame_times: deque[float] = deque(maxlen=2000)
        self._pushed_bytes = 0
        """Since the last reply was charged for them."""
        self._polls: dict[int, tuple[dict[str, Any], float] | None] = {}
        """Each open poll, with its `say` and the time of that once it has come."""
        self._said: deque[dict[str, Any]] = deque()

    async def start(self, briefing: Briefing, aloud: bool = False) -> None:
        instructions = Prompt(self._options, briefing, "message").instructions
        message = {"type": "start", "protocol": PROTOCOL, "mode": self._mode, "instructions": instructions}
        message["briefing"] = briefing
        if aloud:
            message["audio"] = {"rate": RATE}
            self.duplex = _Audio(self._endpoint.name, self._options, self.send)
        await self.send(message | ({"options": self._options.provider} if self._options.provider else {}))
        if not await self._wait(lambda: self._ready):
            raise EndpointError(
                f'{self._endpoint.name} did not answer "start" with "ready" '
                f"within {self._options.timeout_s:g} s"
            )

    async def push(self, item: Frame | Utterance) -> None:
        message: dict[str, Any]
        if isinstance(item, Utterance):
            message = {"type": "user", "t_ms": item.t_ms, "text": encodable(item.text)}
        else:
            message = {"type": "frame", "id": item.id, "t_ms": item.t_ms, "jpeg": item.jpeg}
            message |= {} if item.scene is None else {"scene": item.scene}
            self._pushed.append((item.id, item.t_ms))
            if self._acks:
                self._unacknowledged.append((item.id, now_ms()))
                self.backlog += 1
        # Apart from the sum, which a reply may reset during the wait.
        size = await self.send(message)
        self._pushed_bytes += size

    async def drain(self, backlog: int = 0) -> None:
        while self.backlog > backlog:
            oldest = self._unacknowledged[0]
            if not await self._wait(lambda: oldest not in self._unacknowledged):  # noqa: B023
                raise EndpointError(
                    f"{self._endpoint.name} asked for acks, but did not acknowledge frame {oldest[0]} "
                    f"within {self._options.timeout_s:g} s"
                )

    async def ask(self, observation: Observation, on_opening: OnOpening | None = None) -> Answer:
        poll, t_ms = observation.poll, observation.t_ms
        frame = next((id for id, taken_ms in reversed(self._pushed) if taken_ms <= t_ms), None)
        sent_bytes, self._pushed_bytes = self._pushed_bytes, 0
        self._polls[poll] = None
        try:
            began_ms = now_ms()
            sent_bytes += await self.send({"type": "poll", "id": poll, "t_ms": t_ms, "frame": frame})
            await self._wait(lambda: self._polls[poll] is not None)
        finally:
            arrival = self._polls.pop(poll)
        if arrival is None:
            raise CallTimeout(self._options.timeout_ms)
        return self._answer(arrival[0], round(arrival[1] - began_ms, 3), sent_bytes)

    async def listen(self) -> Answer:
        while not await self._wait(lambda: bool(self._said)):
            pass
        message = self._said.popleft()
        self._notify()
        sent_bytes, self._pushed_bytes = self._pushed_bytes, 0
        return self._answer(message, 0, sent_bytes)

    async def read(self) -> None:
        """Runs as its own task, so that each message is stamped as it arrives."""
        try:
            while True:
                message = await self._socket.receive()
                self._take(message, now_ms())
                self._notify()
                while len(self._said) >= MOST_WAITING_REPLIES:
                    await self._changed.wait()
        except EndpointError as error:
            self._failure = str(error)
            self._notify()

    def _take(self, message: dict[str, Any], at_ms: float) -> None:
        match message.get("type"):
            case "ready" if not self._ready:
                self._ready, self._acks = True, message.get("acks") is True
                self.build = self._endpoint.scrub(named_build(message.get("build")))
                if self.duplex:
                    self.duplex.hears = message.get("hears") is True
            case "speech" if self.duplex and self._ready:
                self._take_speech(self.duplex, message, at_ms)
            case "hush" if self.duplex:
                self.duplex.hush()
            case "end_of_turn" if self.duplex:
                self.duplex.end_of_turn()
            case "ack" if (frame := whole_number(message, "frame")) is not None:
                self._acknowledge(frame, at_ms)
            case "say":
                poll = whole_number(message, "poll")
                if self._mode == "native" and self._ready and message.get("poll") is None:
                    self._said.append(message)
                elif poll is not None and self._is_unanswered(poll):
                    self._polls[poll] = message, at_ms
                else:
                    self.stray += 1
            case "error":
                words = self._endpoint.quote(message.get("message") or "it gave no reason")
                raise EndpointError(f"{self._endpoint.name} reported an error: {words}")

    def _take_speech(self, duplex: Duplex, message: dict[str, Any], at_ms: float) -> None:
        name = message.get("id") if isinstance(message.get("id"), int | str) else None
        fields = {key: message[key] for key in _REPLY_FIELDS if message.get(key) is not None}
        say = {key: message[key] for key in _CALL_FIELDS if key in message} | {"text": ""} | fields
        answer, poll = self._answer(say, 0, 0), whole_number(message, "poll")
        continues = duplex.continues(name)
        if poll is not None and self._is_unanswered(poll):
            # An utterance that is already playing only gets longer, and is no new reply.
            self._polls[poll] = {"text": ""} if continues else say, at_ms
        elif poll is not None and not continues:
            self.stray += message.get("last") is True
            return
        piece = SpeechPiece(
            duplex.decode(message.get("pcm")), whole_number(message, "rate") or 0, answer.reply.text,
            message.get("last") is True, flag=answer.reply.flag, poll=None if continues else poll,
            call=None if continues and not answer.call.usage else answer.call,
        )  # fmt: skip
        duplex.add(name, piece if piece.pcm or piece.rate else replace(piece, rate=RATE))

    def _is_unanswered(self, poll: int) -> bool:
        return poll in self._polls and self._polls[poll] is None

    def _acknowledge(self, frame: int, at_ms: float) -> None:
        """An ack covers every earlier frame too."""
        sent = []
        while self._unacknowledged and self._unacknowledged[0][0] <= frame:
            sent.append(self._unacknowledged.popleft()[1])
        if sent:
            self._frame_times.append((at_ms - max(sent[0], self._last_ack_ms)) / len(sent))
            self._last_ack_ms = at_ms
            self.backlog = len(self._unacknowledged)
            self.frame_ms = round(statistics.median(self._frame_times), 3)

    def _answer(self, message: dict[str, Any], elapsed_ms: float, sent_bytes: int) -> Answer:
        # Words under another name than `text` are bad form, and must not pass for silence.
        names = _REPLY_FIELDS if "text" in message else [name for name in message if name not in _CALL_FIELDS]
        fields = {name: message[name] for name in names if name in message}
        for name, value in fields.items():
            fields[name] = self._endpoint.scrub(value) if isinstance(value, str) else value
        reply, form = capped(*read_fields(fields), self._options.max_reply_chars)
        if message.get("form") in ("malformed", "cut_off", "refused"):
            form = message["form"]
        raw = pick(message, "raw") or (str(fields) if form == "malformed" else None)
        raw = self._endpoint.scrub(raw)[: self._options.max_reply_chars] if isinstance(raw, str) else None
        text_ms = elapsed_ms if reply.text and self._mode == "polled" else None
        frame = self._frame_seen(message) if self._mode == "native" else None
        call = Call(elapsed_ms, text_ms, text_ms, raw, sent_bytes=sent_bytes, frame=frame)
        call = with_declared(call, message, self._endpoint.name)
        aloud = message.get("type") == "speech"
        return Answer(reply, "spoken" if aloud and form == "silent" else form, call, aloud)

    def _frame_seen(self, message: dict[str, Any]) -> int | None:
        """A frame that has not been sent would make the model look instant."""
        frame = whole_number(message, "frame")
        return frame if frame is not None and self._pushed and frame <= self._pushed[-1][0] else None

    async def send(self, message: dict[str, Any]) -> int:
        if self._failure:
            raise EndpointError(self._failure)
        try:
            return await self._socket.send(message)
        except SocketClosed as closed:
            # An `error` that came just before the close says more than the close does.
            with anyio.move_on_after(ERROR_WAIT_S):
                await self._wait(lambda: False)
            raise EndpointError(str(closed)) from None

    async def _wait(self, condition: Callable[[], bool]) -> bool:
        """False if the timeout passes first."""
        with anyio.move_on_after(self._options.timeout_s):
            while not condition():
                if self._failure:
                    raise EndpointError(self._failure)
                await self._changed.wait()
        return condition()

    def _notify(self) -> None:
        self._changed.set()
        self._changed = anyio.Event()


class WebSocketAssistant(Assistant):
    def __init__(self, endpoint: Endpoint, options: AdapterOptions) -> None:
        self._endpoint = endpoint
        self._options = options

    def connect_aloud(self, briefing: Briefing, mode: Mode) -> AbstractAsyncContextManager[Connection]:
        return self.connect(briefing, mode, aloud=True)

    @asynccontextmanager
    async def connect(
        self, briefing: Briefing, mode: Mode, aloud: bool = False
    ) -> AsyncIterator[WebSocketConnection]:
        endpoint, options = self._endpoint, self._options
        socket = await Attempts(options).run(
            lambda: JsonSocket.open(
                endpoint, endpoint.url(socket=True), endpoint.headers(), options.timeout_s
            )
        )
        connection = WebSocketConnection(socket, endpoint, options, mode)
        try:
            async with background_tasks() as tasks:
                tasks.start_soon(connection.read)
                await connection.start(briefing, aloud)
                yield connection
        finally:
            await socket.close({"type": "end"})
