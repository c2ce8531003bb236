"""Runs async code on anyio, with uvloop where it exists."""

import importlib.util
from collections.abc import Awaitable, Callable
from typing import TypeVar

import anyio

from ivg_stream.common.errors import first_cause

T = TypeVar("T")


def run_async(main: Callable[[], Awaitable[T]]) -> T:
    try:
        return anyio.run(main, backend_options={"use_uvloop": importlib.util.find_spec("uvloop") is not None})
    except BaseExceptionGroup as group:
        raise first_cause(group) from None
