"""Tells passing faults from lasting ones, and retries the passing ones a bounded number of times."""

import email.utils
import math
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import anyio
import msgspec
import structlog
from anyio.abc import TaskGroup

from ivg_stream.adapters.endpoint import Endpoint
from ivg_stream.adapters.json_text import loads, pick
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.protocol import Answer, EndpointError, FatalEndpointError
from ivg_stream.common.durations import now_ms

T = TypeVar("T")
log = structlog.get_logger()

CONNECT_TIMEOUT_S = 10.0
LONGEST_WAIT_S = 60.0
_BAD_KEY = re.compile(
    r"(invalid|incorrect|missing)[ _](x-)?api[ _-]key|api[ _]key[ _](is )?(not valid|invalid|expired)"
    r"|authentication_error|unauthenticated",
    re.IGNORECASE,
)
_BAD_MODEL = re.compile(
    r"model_not_found|(invalid|unknown)[ _]model|not a valid model"
    r"|model.{0,120}(not found|does not exist|is not supported for)",
    re.IGNORECASE,
)
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance", re.IGNORECASE)
_NO_VISION = re.compile(r"image input is not supported|not (a )?multimodal|not support image", re.IGNORECASE)


class PassingFault(EndpointError):
    """A fault that another attempt may not meet."""

    def __init__(self, message: str, wait_s: float | None = None) -> None:
        super().__init__(message)
        self.wait_s = wait_s


def refusal(
    endpoint: Endpoint, status: int | None, body: Any, headers: Mapping[str, str] | None = None
) -> EndpointError:
    """The error for an HTTP status, or with None for an error inside a stream."""
    if isinstance(body, bytes):
        body = loads(body) or body.decode(errors="replace")
    whole = str(body)[:4000]
    words = pick(body, "error", "message") or pick(body, "message") or pick(body, "error") or body
    what = f"answered HTTP {status}" if status else "reported an error"
    message = f"{endpoint.name} {what}" + (f": {endpoint.quote(words)}" if words else "")
    passing = status is None or status in (408, 409, 425, 429) or status >= 500
    if status == 402 or _NO_CREDIT.search(whole):
        return FatalEndpointError(f"{message} (add credit to the account)")
    if _NO_VISION.search(whole):
        return FatalEndpointError(f"{message} (serve the model with its vision part, or use --look text)")
    if status is None or not passing:
        if status in (401, 403, 407) or _BAD_KEY.search(whole):
            where = f"in {endpoint.key_variable}" if endpoint.key_variable else "that --key-env names"
            return FatalEndpointError(f"{message} (check the key {where})")
        if status in (404, 405) or _BAD_MODEL.search(whole):
            return FatalEndpointError(f"{message} (check the model's name and the URL)")
    if status and status < 400:
        return FatalEndpointError(f"{message} (check the URL: redirects are not followed)")
    if passing:
        return PassingFault(message, _asked_wait_s(headers or {}, whole))
    return EndpointError(message)


def _asked_wait_s(headers: Mapping[str, str], body: str) -> float | None:
    named = {name.lower(): value for name, value in headers.items()}
    in_body = re.search(r"retryDelay\W+([\d.]+)s", body)
    readings: tuple[Callable[[], float], ...] = (
        lambda: float(named["retry-after-ms"]) / 1000,
        lambda: float(named["retry-after"]),
        lambda: email.utils.parsedate_to_datetime(named["retry-after"]).timestamp() - time.time(),
        lambda: float(in_body[1] if in_body else ""),
    )
    for reading in readings:
        with suppress(KeyError, ValueError, OverflowError):
            if math.isfinite(seconds := reading()):
                return max(0, seconds)
    return None


class Attempts:
    """The attempts at one call, and the time that the failed ones cost."""

    def __init__(self, options: AdapterOptions) -> None:
        self._options = options
        self.retries = 0
        self.lost_ms = 0.0

    async def run(self, attempt: Callable[[], Awaitable[T]]) -> T:
        while True:
            began_ms = now_ms()
            try:
                return await attempt()
            except PassingFault as fault:
                await self.back_off(fault)
                self.lost_ms += now_ms() - began_ms

    async def back_off(self, fault: PassingFault) -> None:
        """Raises once the retries are spent."""
        if self.retries >= self._options.retries:
            tries = f" (tried {self.retries + 1} times)" if self.retries else ""
            raise EndpointError(f"{fault}{tries}") from None
        wait_s = fault.wait_s
        if wait_s is None:
            wait_s = min(self._options.backoff_ms * 2**self.retries / 1000, LONGEST_WAIT_S)
        if wait_s > LONGEST_WAIT_S:
            raise EndpointError(
                f"{fault} (it asks for a wait of {wait_s:.0f} s, past the limit of {LONGEST_WAIT_S:g} s)"
            ) from None
        self.retries += 1
        log.info("retrying", reason=str(fault), wait_s=wait_s)
        await anyio.sleep(wait_s)

    def stamp(self, answer: Answer) -> Answer:
        call = msgspec.structs.replace(answer.call, retries=self.retries, retry_ms=round(self.lost_ms, 3))
        return Answer(answer.reply, answer.form, call)


@asynccontextmanager
async def helpers() -> AsyncIterator[TaskGroup]:
    """A task group whose tasks end with the block, and which lets a lone error out unwrapped."""
    try:
        async with anyio.create_task_group() as group:
            yield group
            group.cancel_scope.cancel()
    except BaseExceptionGroup as errors:
        if len(errors.exceptions) == 1:
            raise errors.exceptions[0] from None
        raise
