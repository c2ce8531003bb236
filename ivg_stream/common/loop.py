"""Runs async code on anyio, with uvloop where it exists."""

import asyncio
import contextlib
import importlib.util
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TypeVar

import anyio
from anyio.abc import TaskGroup
from anyio.from_thread import start_blocking_portal

from ivg_stream.common.errors import first_cause
from ivg_stream.common.logs import configure_logs_once

T = TypeVar("T")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_async(main: Callable[[], Awaitable[T]]) -> T:
    """A user's code may change the working folder as it runs. Afterwards, paths mean what they did before."""
    configure_logs_once()
    options = {"use_uvloop": importlib.util.find_spec("uvloop") is not None}
    try:
        with contextlib.chdir("."):
            if not _loop_is_running():
                return anyio.run(main, backend_options=options)
            # As in a notebook, whose own loop cannot be entered a second time.
            with start_blocking_portal(backend_options=options) as portal:
                return portal.call(main)
    except BaseExceptionGroup as group:
        raise first_cause(group) from None


def _loop_is_running() -> bool:
    try:
        return asyncio.get_running_loop().is_running()
    except RuntimeError:
        return False


@contextlib.asynccontextmanager
async def background_tasks() -> AsyncIterator[TaskGroup]:
    """A task group whose tasks end with the block, and which lets a lone error out unwrapped."""
    try:
        async with anyio.create_task_group() as group:
            yield group
            group.cancel_scope.cancel()
    except BaseExceptionGroup as errors:
        if len(errors.exceptions) == 1:
            raise errors.exceptions[0] from None
        raise
