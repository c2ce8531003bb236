"""Retries passing faults a bounded number of times."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import anyio
import msgspec
import structlog

from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.protocol import Answer, EndpointError
from ivg_stream.common.durations import now_ms

T = TypeVar("T")
log = structlog.get_logger()

CONNECT_TIMEOUT_S = 10.0
LONGEST_WAIT_S = 60.0


class PassingFault(EndpointError):
    """A fault that another attempt may not meet.

    With `once`, the server found fault with the request. A fresh session may cure that, but no second one will.
    """

    def __init__(self, message: str, wait_s: float | None = None, once: bool = False) -> None:
        super().__init__(message)
        self.wait_s = wait_s
        self.once = once


class Blocked(EndpointError):
    """A content filter's block, sent as an error. In answer to a request, it is a refusal and no fault."""

    def __init__(self, message: str, words: str = "") -> None:
        super().__init__(message)
        self.words = words


class Attempts:
    """The attempts at one call, and the time that the failed ones cost."""

    def __init__(self, options: AdapterOptions) -> None:
        self._options = options
        self.retries = 0
        self.lost_ms = 0.0
        self._rejected = False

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
        if self.retries >= self._options.retries or (fault.once and self._rejected):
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
        self._rejected |= fault.once
        log.info("retrying", reason=str(fault), wait_s=wait_s)
        await anyio.sleep(wait_s)

    def stamp(self, answer: Answer) -> Answer:
        call = msgspec.structs.replace(answer.call, retries=self.retries, retry_ms=round(self.lost_ms, 3))
        return Answer(answer.reply, answer.form, call)
