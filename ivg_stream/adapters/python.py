"""`FILE.py:NAME` and `MODULE:NAME`: a function, or a class made once an episode, sync or async."""

import asyncio
import inspect
import queue
import sysconfig
import threading
import traceback
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import anyio
import msgspec

from ivg_stream.adapters.builds import forget_if_edited, python_build
from ivg_stream.adapters.declared import DECLARED_FIELDS, with_declared
from ivg_stream.adapters.endpoint import without_keys
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.protocol import (
    Answer,
    Assistant,
    Call,
    CallTimeout,
    Completion,
    Connection,
    EndpointError,
    FatalEndpointError,
    Form,
    Mode,
    OnOpening,
    TextModel,
)
from ivg_stream.adapters.replies import capped, read_fields, read_reply, without_thinking
from ivg_stream.common.durations import now_ms
from ivg_stream.common.errors import InputError, first_cause
from ivg_stream.common.plugins import enter_chosen_folder, load_object
from ivg_stream.common.text import encodable, folded
from ivg_stream.streams.messages import Briefing, Observation, Reply

_LIBRARIES = (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"), "<")


def load_callable(spec: str) -> Callable[..., Any]:
    forget_if_edited(spec)
    target: Callable[..., Any] = load_object(spec)
    if inspect.isclass(target):
        if not any("reply" in vars(kind) or "__call__" in vars(kind) for kind in target.__mro__):
            raise InputError(f"{spec} needs a method `reply(self, observation)` or `__call__`")
    elif not callable(target):
        raise InputError(f"{spec} is a {type(target).__name__}, not a function or a class")
    return target


class Caller:
    """Calls a user's code under the timeout, and times it.

    Sync code runs on daemon threads of its own, since anyio's are waited for at exit and it may never return.
    An idle thread is used again, so code that keeps up stays on one thread.
    """

    def __init__(self, spec: str, options: AdapterOptions) -> None:
        self._spec = spec
        self._options = options
        self._idle: list[queue.SimpleQueue[Callable[[], None] | None]] = []
        self._all: list[queue.SimpleQueue[Callable[[], None] | None]] = []

    async def call(self, function: Callable[..., Any], *args: Any, **kwargs: Any) -> tuple[Any, float]:
        """The result, and the milliseconds that it took."""
        with anyio.move_on_after(self._options.timeout_s):
            try:
                if inspect.iscoroutinefunction(function):
                    result, elapsed_ms = function(*args, **kwargs), 0.0
                else:
                    result, elapsed_ms = await self._in_thread(lambda: function(*args, **kwargs))
                if inspect.isawaitable(result):
                    began_ms = now_ms()
                    result = await result
                    elapsed_ms += now_ms() - began_ms
            except (Exception, SystemExit) as error:
                if inspect.isclass(function) and isinstance(error, InputError):
                    raise FatalEndpointError(f"{self._spec}: {without_keys(str(error))}") from None
                raise EndpointError(self._describe(first_cause(error))) from None
            # Async code that blocks the loop cannot be cancelled, but is late all the same.
            if elapsed_ms <= self._options.timeout_ms:
                return result, round(elapsed_ms, 3)
        raise CallTimeout(self._options.timeout_ms)

    async def make(self, target: Callable[..., Any]) -> Callable[..., Any]:
        """A class is given the provider options as keyword arguments."""
        enter_chosen_folder(self._spec)
        if not inspect.isclass(target):
            return target
        try:
            instance, _ = await self.call(target, **self._options.provider)
        except CallTimeout:
            raise EndpointError(f"{self._spec} was not made within {self._options.timeout_s:g} s") from None
        method: Callable[..., Any] = getattr(instance, "reply", instance)
        return method

    def close(self) -> None:
        for jobs in self._all:
            jobs.put(None)

    async def _in_thread(self, function: Callable[[], Any]) -> tuple[Any, float]:
        loop, finished = asyncio.get_running_loop(), anyio.Event()
        results: list[tuple[Any, float]] = []
        errors: list[BaseException] = []
        jobs = self._idle.pop() if self._idle else self._start_thread()

        def job() -> None:
            began_ms = now_ms()
            try:
                results.append((function(), now_ms() - began_ms))
            except BaseException as error:
                errors.append(error)
            self._idle.append(jobs)
            with suppress(RuntimeError):  # The loop may have closed long ago.
                loop.call_soon_threadsafe(finished.set)

        jobs.put(job)
        await finished.wait()
        if errors:
            raise BaseExceptionGroup("", errors) if isinstance(errors[0], StopIteration) else errors[0]
        return results[0]

    def _start_thread(self) -> "queue.SimpleQueue[Callable[[], None] | None]":
        jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()

        def work() -> None:
            while job := jobs.get():
                job()

        self._all.append(jobs)
        threading.Thread(target=work, name="ivg-stream assistant", daemon=True).start()
        return jobs

    def _describe(self, error: BaseException) -> str:
        steps = [step for step in traceback.extract_tb(error.__traceback__) if step.filename != __file__]
        own = [step for step in steps if not step.filename.startswith(_LIBRARIES)] or steps
        where = f" at {own[-1].filename}, line {own[-1].lineno}" if own else ""
        return encodable(
            f"{self._spec} raised {type(error).__name__}{where}: {without_keys(str(error))[:400]}"
        )


class PythonConnection(Connection):
    def __init__(
        self, spec: str, caller: Caller, function: Callable[..., Any], options: AdapterOptions
    ) -> None:
        self._spec = spec
        self._caller = caller
        self._function = function
        self._most_chars = options.max_reply_chars
        self._newest_frame = -1

    async def ask(self, observation: Observation, on_opening: OnOpening | None = None) -> Answer:
        # Nothing travels, but an `uplink` stage charges for each new frame as if it had, in base64.
        fresh = [frame for frame in observation.frames if frame.id > self._newest_frame]
        self._newest_frame = max([self._newest_frame, *(frame.id for frame in fresh)])
        sent_bytes = sum(len(frame.jpeg) * 4 // 3 + len(frame.scene or "") for frame in fresh)
        result, elapsed_ms = await self._caller.call(self._function, observation)
        reply, form = capped(*self._read(result), self._most_chars)
        raw = None
        if form == "malformed" or (isinstance(result, str) and result != reply.text):
            raw = encodable(str(result)[: self._most_chars])
        text_ms = elapsed_ms if reply.text else None
        call = Call(elapsed_ms, text_ms, text_ms, raw, sent_bytes=sent_bytes)
        return Answer(
            reply, form, with_declared(call, result, self._spec) if isinstance(result, dict) else call
        )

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
            f"{self._spec} returned a {type(result).__name__}: return a Reply, a str, a dict or None"
        )


class PythonAssistant(Assistant):
    def __init__(self, spec: str, options: AdapterOptions) -> None:
        self._spec = spec
        self._target = load_callable(spec)
        self.build = python_build(spec, self._target, options)
        self._options = options

    @asynccontextmanager
    async def connect(self, briefing: Briefing, mode: Mode) -> AsyncIterator[Connection]:
        caller = Caller(self._spec, self._options)
        try:
            connection = PythonConnection(self._spec, caller, await caller.make(self._target), self._options)
            connection.build = self.build
            yield connection
        finally:
            caller.close()


class PythonTextModel(TextModel):
    """`function(system, prompt)`, with a third argument when there are pictures."""

    def __init__(self, spec: str, caller: Caller, function: Callable[..., Any]) -> None:
        self._spec = spec
        self._caller = caller
        self._function = function

    async def complete(self, system: str, prompt: str, jpegs: Sequence[bytes] = ()) -> Completion:
        text, _ = await self._caller.call(self._function, system, prompt, *([jpegs] if jpegs else []))
        if not isinstance(text, str):
            raise EndpointError(f"{self._spec} returned a {type(text).__name__}: return a str")
        return Completion(without_thinking(encodable(text)))


@asynccontextmanager
async def open_python_text_model(spec: str, options: AdapterOptions) -> AsyncIterator[TextModel]:
    caller = Caller(spec, options)
    try:
        yield PythonTextModel(spec, caller, await caller.make(load_callable(spec)))
    finally:
        caller.close()
