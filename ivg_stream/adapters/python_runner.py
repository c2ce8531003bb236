"""Runs a user's Python code."""

import asyncio
import inspect
import queue
import sysconfig
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import anyio

from ivg_stream.adapters.endpoint import without_keys
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.protocol import CallTimeout, EndpointError, FatalEndpointError
from ivg_stream.common.durations import now_ms
from ivg_stream.common.errors import InputError, first_cause
from ivg_stream.common.plugins import enter_chosen_folder
from ivg_stream.common.text import encodable

_LIBRARIES = (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"), "<")
_Jobs = queue.SimpleQueue[Callable[[], None] | None]
"""One thread's work. None ends the thread."""


class PythonRunner:
    """Calls a user's code under the timeout, and times it.

    Sync code runs on daemon threads of its own, since anyio's are waited for at exit and it may never return.
    An idle thread is used again, so code that keeps up stays on one thread.
    """

    def __init__(self, spec: str, options: AdapterOptions) -> None:
        self.spec = spec
        self._options = options
        self._idle: list[_Jobs] = []
        self._all: list[_Jobs] = []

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
                    raise FatalEndpointError(f"{self.spec}: {without_keys(str(error))}") from None
                raise EndpointError(self._describe(first_cause(error))) from None
            # Async code that blocks the loop cannot be cancelled, but is late all the same.
            if elapsed_ms <= self._options.timeout_ms:
                return result, round(elapsed_ms, 3)
        raise CallTimeout(self._options.timeout_ms)

    async def make(self, target: Callable[..., Any]) -> Any:
        """The function itself, or for a class the `reply` method of a new instance, or that instance."""
        instance = await self.instance_of(target)
        return getattr(instance, "reply", instance) if inspect.isclass(target) else instance

    async def instance_of(self, target: Any) -> Any:
        """A class is given the provider options as keyword arguments."""
        enter_chosen_folder(self.spec)
        if not inspect.isclass(target):
            return target
        try:
            instance, _ = await self.call(target, **self._options.provider)
        except CallTimeout:
            raise EndpointError(f"{self.spec} was not made within {self._options.timeout_s:g} s") from None
        return instance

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
            # A bare StopIteration cannot leave a coroutine.
            raise BaseExceptionGroup("", errors) if isinstance(errors[0], StopIteration) else errors[0]
        return results[0]

    def _start_thread(self) -> _Jobs:
        jobs: _Jobs = queue.SimpleQueue()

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
            f"{self.spec} raised {type(error).__name__}{where}: {without_keys(str(error))[:400]}"
        )
