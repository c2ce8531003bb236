"""`FILE.py:NAME` and `MODULE:NAME`: a function, or a class made once an episode, sync or async."""

import inspect
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from typing import Any

import msgspec

from ivg_stream.adapters.backends import connect_backend, is_backend
from ivg_stream.adapters.builds import check_neighbours, forget_if_edited, python_build
from ivg_stream.adapters.declared import DECLARED_FIELDS, with_declared
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.protocol import (
    Answer,
    Assistant,
    Call,
    Completion,
    Connection,
    EndpointError,
    Form,
    Mode,
    OnOpening,
    TextModel,
)
from ivg_stream.adapters.python_runner import PythonRunner
from ivg_stream.adapters.replies import capped, read_fields, read_reply, without_thinking
from ivg_stream.common.errors import InputError
from ivg_stream.common.plugins import load_object
from ivg_stream.common.text import encodable, folded
from ivg_stream.streams.messages import Briefing, Observation, Reply


def load_callable(spec: str) -> Callable[..., Any]:
    check_neighbours(spec)
    forget_if_edited(spec)
    target: Callable[..., Any] = load_object(spec)
    if is_backend(target):
        return target
    if inspect.isclass(target):
        if not any("reply" in vars(kind) or "__call__" in vars(kind) for kind in target.__mro__):
            raise InputError(f"{spec} needs a method `reply(self, observation)` or `__call__`")
    elif not callable(target):
        raise InputError(f"{spec} is a {type(target).__name__}, not a function or a class")
    return target


class PythonConnection(Connection):
    def __init__(self, runner: PythonRunner, function: Callable[..., Any], options: AdapterOptions) -> None:
        self._runner = runner
        self._function = function
        self._most_chars = options.max_reply_chars
        self._newest_frame = -1

    async def ask(self, observation: Observation, on_opening: OnOpening | None = None) -> Answer:
        # Nothing travels, but an `uplink` stage charges for each new frame as if it had, in base64.
        fresh = [frame for frame in observation.frames if frame.id > self._newest_frame]
        self._newest_frame = max([self._newest_frame, *(frame.id for frame in fresh)])
        sent_bytes = sum(len(frame.jpeg) * 4 // 3 + len(frame.scene or "") for frame in fresh)
        result, elapsed_ms = await self._runner.call(self._function, observation)
        reply, form = capped(*self._read(result), self._most_chars)
        raw = None
        if form == "malformed" or (isinstance(result, str) and result != reply.text):
            raw = encodable(str(result)[: self._most_chars])
        text_ms = elapsed_ms if reply.text else None
        call = Call(elapsed_ms, text_ms, text_ms, raw, sent_bytes=sent_bytes)
        if isinstance(result, dict):
            call = with_declared(call, result, self._runner.spec)
        return Answer(reply, form, call)

    def _read(self, result: object) -> tuple[Reply, Form]:
        if result is None:
            return Reply(), "silent"
        if isinstance(result, str):
            reply, form = read_reply(result[: self._most_chars])
            return reply, "cut_off" if len(result) > self._most_chars else form
        if isinstance(result, Reply):
            return read_fields(msgspec.structs.asdict(result))
        if isinstance(result, dict):
            return read_fields({name: result[name] for name in result if folded(name) not in DECLARED_FIELDS})
        raise EndpointError(
            f"{self._runner.spec} returned a {type(result).__name__}: return a Reply, a str, a dict or None"
        )


class PythonAssistant(Assistant):
    def __init__(self, spec: str, options: AdapterOptions) -> None:
        self._spec = spec
        self._target = load_callable(spec)
        self.build = python_build(spec, self._target, options)
        self._options = options

    @asynccontextmanager
    async def connect(self, briefing: Briefing, mode: Mode) -> AsyncIterator[Connection]:
        target, options = self._target, self._options
        async with AsyncExitStack() as stack:
            runner = stack.enter_context(closing(PythonRunner(self._spec, options)))
            if is_backend(target):
                connection = await stack.enter_async_context(
                    connect_backend(runner, target, briefing, options)
                )
            else:
                connection = PythonConnection(runner, await runner.make(target), options)
            connection.build = self.build
            yield connection


class PythonTextModel(TextModel):
    """`function(system, prompt)`, with a third argument when there are pictures."""

    def __init__(self, runner: PythonRunner, function: Callable[..., Any]) -> None:
        self._runner = runner
        self._function = function

    async def complete(self, system: str, prompt: str, jpegs: Sequence[bytes] = ()) -> Completion:
        text, _ = await self._runner.call(self._function, system, prompt, *([jpegs] if jpegs else []))
        if not isinstance(text, str):
            raise EndpointError(f"{self._runner.spec} returned a {type(text).__name__}: return a str")
        return Completion(without_thinking(encodable(text)))


@asynccontextmanager
async def open_python_text_model(spec: str, options: AdapterOptions) -> AsyncIterator[TextModel]:
    with closing(PythonRunner(spec, options)) as runner:
        yield PythonTextModel(runner, await runner.make(load_callable(spec)))
