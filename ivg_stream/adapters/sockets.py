"""A WebSocket of JSON messages, set up so that nothing in it distorts a measured time."""

import asyncio
import logging
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

import anyio
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import (
    ConnectionClosed,
    InvalidProxyStatus,
    InvalidStatus,
    ProxyError,
    WebSocketException,
)

from ivg_stream.adapters.api_errors import error_for, proxy_error
from ivg_stream.adapters.endpoint import Endpoint
from ivg_stream.adapters.faults import CONNECT_TIMEOUT_S, PassingFault
from ivg_stream.adapters.json_text import dumps, loads
from ivg_stream.adapters.protocol import EndpointError

MAX_MESSAGE_BYTES = 8 * 2**20
CLOSE_S = 1.0
_REJECTIONS = (1002, 1003, 1007, 1008, 1009)
"""Close codes that blame a message of ours."""

QUIET = logging.Logger("ivg_stream.websockets")
"""The library's own debug log would print every header, keys among them."""
QUIET.disabled = True


class SocketClosed(PassingFault):
    def __init__(self, endpoint: Endpoint, closed: ConnectionClosed) -> None:
        frame = closed.rcvd or closed.sent
        code, reason = (frame.code, frame.reason) if frame else (None, "")
        detail = f" (code {code}{': ' + endpoint.quote(reason) if reason else ''})" if frame else ""
        super().__init__(f"the connection to {endpoint.name} closed before the episode ended{detail}")
        self.meaning = error_for(endpoint, None, reason or code)
        """Gemini Live reports every error as the reason for a close."""
        self.wait_s = self.meaning.wait_s if isinstance(self.meaning, PassingFault) else None
        self.once = code in _REJECTIONS and self.wait_s is None


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception | str:
        # Following one would hand the key to whichever host it names.
        return exc


@lru_cache(maxsize=1)
def _tls() -> ssl.SSLContext:
    """Made once: loading the certificates would stall the loop at every reconnection."""
    return ssl.create_default_context()


class JsonSocket:
    def __init__(self, socket: ClientConnection, endpoint: Endpoint, timeout_s: float) -> None:
        self._socket = socket
        self._endpoint = endpoint
        self._timeout_s = timeout_s
        self._put_back: list[dict[str, Any]] = []

    @classmethod
    async def open(
        cls, endpoint: Endpoint, url: str, headers: dict[str, str], timeout_s: float
    ) -> "JsonSocket":
        limit_s = min(timeout_s, CONNECT_TIMEOUT_S)
        try:
            with anyio.fail_after(limit_s):
                socket = await _Connect(
                    url,
                    additional_headers=headers,
                    proxy=endpoint.proxy,
                    ssl=_tls() if url.startswith("wss") else None,
                    compression=None,
                    open_timeout=None,
                    # Pings keep the line open, but a server that is busy with a model may not answer them.
                    ping_timeout=None,
                    close_timeout=CLOSE_S,
                    max_size=MAX_MESSAGE_BYTES,
                    max_queue=64,
                    logger=QUIET,
                )
        except InvalidStatus as error:
            response = error.response
            raise error_for(
                endpoint, response.status_code, bytes(response.body), dict(response.headers.raw_items())
            ) from None
        except InvalidProxyStatus as error:
            raise proxy_error(endpoint, error.response.status_code) from None
        except TimeoutError:
            raise EndpointError(
                f"{endpoint.route} did not accept a connection within {limit_s:g} s"
            ) from None
        except (OSError, WebSocketException, EOFError, ValueError) as error:
            unreachable = isinstance(error, OSError | ProxyError) and not isinstance(error, ssl.SSLError)
            if endpoint.proxy and unreachable:
                raise proxy_error(endpoint) from None
            refused = isinstance(error, ConnectionRefusedError)
            why = "nothing is listening there" if refused else endpoint.quote(error)
            raise PassingFault(f"cannot connect to {endpoint.name}: {why}") from None
        return cls(socket, endpoint, timeout_s)

    @contextmanager
    def setting_up(self) -> Iterator[None]:
        """Holds a session's setup to the timeout, and drops the connection if it fails."""
        try:
            with anyio.fail_after(self._timeout_s):
                yield
        except BaseException as error:
            self.abort()
            if isinstance(error, TimeoutError):
                name = self._endpoint.name
                raise EndpointError(f"{name} did not set up a session within {self._timeout_s:g} s") from None
            raise

    async def send(self, message: dict[str, Any] | bytes) -> int:
        """Returns the size in bytes."""
        data = message if isinstance(message, bytes) else dumps(message)
        try:
            # Several times cheaper than anyio's, and this is paid for every frame.
            async with asyncio.timeout(self._timeout_s):
                await self._socket.send(data, text=True)
        except ConnectionClosed as closed:
            raise SocketClosed(self._endpoint, closed) from None
        except TimeoutError:
            raise EndpointError(f"{self._endpoint.name} has read nothing for {self._timeout_s:g} s") from None
        return len(data)

    async def receive(self) -> dict[str, Any]:
        """Safe to cancel."""
        # The library does not yield while messages are queued, so a flood would starve the clock.
        await anyio.lowlevel.checkpoint()
        return await self._receive()

    async def unread(self) -> list[dict[str, Any]]:
        """The messages that have already arrived, with no wait for more."""
        messages = []
        with anyio.move_on_after(0):
            while True:
                messages.append(await self._receive())
        return messages

    def put_back(self, message: dict[str, Any]) -> None:
        self._put_back.append(message)

    async def _receive(self) -> dict[str, Any]:
        if self._put_back:
            return self._put_back.pop()
        try:
            data = await self._socket.recv(decode=False)
        except ConnectionClosed as closed:
            raise SocketClosed(self._endpoint, closed) from None
        if not isinstance(message := loads(data), dict):
            words = self._endpoint.quote(data.decode(errors="replace"))
            raise EndpointError(f"{self._endpoint.name} sent a message that is not a JSON object: {words}")
        return message

    async def close(self, last_message: dict[str, Any] | None = None) -> None:
        """Takes a second at most, and never fails."""
        with anyio.move_on_after(CLOSE_S, shield=True), suppress(EndpointError):
            if last_message:
                await self.send(last_message)
            await self._socket.close()
        self.abort()

    def abort(self) -> None:
        self._socket.transport.abort()
