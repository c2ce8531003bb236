"""Runs async code on anyio, with uvloop where it exists."""

import asyncio
import contextlib
import importlib.util
from collections.abc import Awaitable, Callable
from typing import TypeVar

import anyio
from anyio.from_thread import start_blocking_portal

from ivg_stream.common.errors import first_cause
from ivg_stream.common.logs import configure_logs_once

T = TypeVar("T")


def run_async(main: Callable[[], Awaitable[T]]) -> T:
    """A user's code may change the working folder as it runs. Afterwards, paths mean what they did before."""
    with contextlib.chdir("."):
        return _run(main)


def _run(main: Callable[[], Awaitable[T]]) -> T:
    configure_logs_once()
    options = {"use_uvloop": importlib.util.find_spec("uvloop") is not None}
    try:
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
