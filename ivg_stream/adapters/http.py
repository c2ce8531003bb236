"""What the HTTP APIs share: a warm connection, one timed attempt, and retries."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace
from typing import Any

import aiohttp
import anyio

from ivg_stream.adapters.api_errors import error_for, proxy_error
from ivg_stream.adapters.draft import Draft, Habits, Opening
from ivg_stream.adapters.endpoint import Endpoint
from ivg_stream.adapters.faults import CONNECT_TIMEOUT_S, Attempts, Blocked, PassingFault
from ivg_stream.adapters.json_text import dumps, loads, pick
from ivg_stream.adapters.options import AdapterOptions, merged
from ivg_stream.adapters.prompt import Prompt, TextOrImage
from ivg_stream.adapters.protocol import (
    Answer,
    Assistant,
    CallTimeout,
    Completion,
    Connection,
    EndpointError,
    Mode,
    OnOpening,
    TextModel,
)
from ivg_stream.adapters.replies import without_thinking
from ivg_stream.adapters.sse import MAX_EVENT_BYTES, EventSplitter
from ivg_stream.streams.messages import Briefing, Observation

WARM_UP_S = 3.0
USAGE_LAG_S = 1.0
"""How long usage may trail the end of a reply."""
LAST_BYTES_S = 0.05
"""A response must be read to its end for its connection to be used again."""


class HttpApi(ABC):
    """One provider's requests and replies."""

    def __init__(self, model: str, endpoint: Endpoint, options: AdapterOptions) -> None:
        self.model = model
        self.endpoint = endpoint
        self.options = options

    @abstractmethod
    def url(self) -> str: ...

    @abstractmethod
    def warm_up_url(self) -> str:
        """Something free to ask for."""

    def headers(self) -> dict[str, str]:
        return self.endpoint.headers()

    @abstractmethod
    def body(self, system: str, parts: Sequence[TextOrImage]) -> dict[str, Any]: ...

    @abstractmethod
    def read_event(self, event: Any, draft: Draft) -> None: ...

    @abstractmethod
    def read_whole(self, response: Any, draft: Draft) -> None:
        """Read a reply that was not streamed."""


@asynccontextmanager
async def _open_session() -> AsyncIterator[aiohttp.ClientSession]:
    async def connected(_session: object, context: SimpleNamespace, _details: object) -> None:
        if context.trace_request_ctx:
            context.trace_request_ctx["on_connected"]()

    trace = aiohttp.TraceConfig()
    trace.on_connection_create_end.append(connected)
    trace.on_connection_reuseconn.append(connected)
    session = aiohttp.ClientSession(
        # aiohttp's defaults would queue the 101st call unseen, and let a connection go cold in 15 s.
        connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=600),
        timeout=aiohttp.ClientTimeout(total=None, connect=CONNECT_TIMEOUT_S),
        cookie_jar=aiohttp.DummyCookieJar(),
        trace_configs=[trace],
    )
    try:
        yield session
    finally:
        with anyio.move_on_after(1, shield=True):
            await session.close()


class _Client:
    def __init__(self, api: HttpApi, session: aiohttp.ClientSession, habits: Habits) -> None:
        self._api = api
        self._endpoint = api.endpoint
        self._session = session
        self._habits = habits
        self._request_options: dict[str, Any] = {
            "headers": api.headers() | {"Content-Type": "application/json", "Accept-Encoding": "identity"},
            "proxy": api.endpoint.proxy,
            "allow_redirects": False,
        }

    async def warm_up(self) -> None:
        """Whatever is wrong here, the first call will meet it too, and report it."""
        limit_s = min(WARM_UP_S, self._api.options.timeout_s)
        with anyio.move_on_after(limit_s), suppress(aiohttp.ClientError, OSError, ValueError):
            async with self._session.get(self._api.warm_up_url(), **self._request_options) as response:
                await _read_some(response)

    async def call(
        self,
        system: str,
        parts: Sequence[TextOrImage],
        attempts: Attempts,
        on_opening: OnOpening | None = None,
    ) -> Draft:
        body = dumps(merged(self._api.body(system, parts), self._api.options.provider))
        return await attempts.run(lambda: self._attempt(body, on_opening))

    async def _attempt(self, body: bytes, on_opening: OnOpening | None) -> Draft:
        options, name = self._api.options, self._endpoint.route.rstrip(",")
        draft = Draft(options.max_reply_chars, self._endpoint.scrub, self._habits, on_opening)
        limit = anyio.move_on_after(options.timeout_s)

        def on_connected() -> None:
            draft.start_clock()
            draft.sent_bytes = len(body)
            limit.deadline = anyio.current_time() + options.timeout_s

        with limit:
            try:
                async with self._session.post(
                    self._api.url(),
                    data=body,
                    trace_request_ctx={"on_connected": on_connected},
                    **self._request_options,
                ) as response:
                    if response.status != 200:
                        raise error_for(
                            self._endpoint, response.status, await _read_some(response), response.headers
                        )
                    await self._read(response, draft, limit)
            except Blocked as blocked:
                draft.block(blocked.words)
            except aiohttp.ClientHttpProxyError as error:
                raise proxy_error(self._endpoint, error.status) from None
            except aiohttp.ClientProxyConnectionError:
                raise proxy_error(self._endpoint) from None
            except (aiohttp.ClientError, OSError, ValueError) as error:
                if not draft.stop:
                    what = "lost the connection to" if draft.sent_bytes else "cannot connect to"
                    raise PassingFault(f"{what} {name}: {self._endpoint.quote(error)}") from None
        if draft.stop:
            return draft
        if not limit.cancelled_caught:
            raise PassingFault(f"{name} ended its response before the reply was complete")
        if not draft.sent_bytes:
            raise EndpointError(f"cannot connect to {name} within {options.timeout_s:g} s")
        raise CallTimeout(options.timeout_ms)

    async def _read(self, response: aiohttp.ClientResponse, draft: Draft, limit: anyio.CancelScope) -> None:
        # Servers mislabel their responses, and some ignore `stream`: the first byte says which this is.
        chunk = b""
        while not chunk.strip() and not response.content.at_eof():
            chunk = await response.content.readany()
        if chunk.lstrip().startswith((b"{", b"[", b"<")):
            whole = self._parse(chunk + await _read_some(response))
            self._api.read_whole(whole, draft)
            if not draft.stop:
                raise PassingFault(f"{self._endpoint.name} sent no reply, but {self._endpoint.quote(whole)}")
            return
        splitter = EventSplitter()
        while chunk:
            self._read_events(splitter.feed(chunk), draft, limit)
            if draft.overflowed:
                return
            if splitter.held_bytes > MAX_EVENT_BYTES:
                raise EndpointError(f"{self._endpoint.name} sent an event past the limit of 8 MiB")
            chunk = await response.content.readany()
        with suppress(PassingFault):
            self._read_events(splitter.feed(b"\n\n"), draft, limit)

    def _read_events(self, events: list[bytes], draft: Draft, limit: anyio.CancelScope) -> None:
        for data in events:
            if data == b"[DONE]":
                draft.end_of_stream()
            else:
                self._api.read_event(self._parse(data), draft)
            if draft.stop:
                wait_s = LAST_BYTES_S if data == b"[DONE]" else USAGE_LAG_S
                limit.deadline = min(limit.deadline, anyio.current_time() + wait_s)

    def _parse(self, data: bytes) -> Any:
        message = loads(data)
        if message is None:
            words = self._endpoint.quote(data.decode(errors="replace"))
            raise PassingFault(f"{self._endpoint.name} sent something that is not JSON: {words}")
        if pick(message, "error") or "error" in (pick(message, "type"), pick(message, "object")):
            raise error_for(self._endpoint, None, message)
        return message


async def _read_some(response: aiohttp.ClientResponse) -> bytes:
    data = bytearray()
    while len(data) <= MAX_EVENT_BYTES and (chunk := await response.content.readany()):
        data += chunk
    return bytes(data)


class HttpConnection(Connection):
    def __init__(self, client: _Client, prompt: Prompt, options: AdapterOptions) -> None:
        self._client = client
        self._prompt = prompt
        self._options = options

    async def ask(self, observation: Observation, on_opening: OnOpening | None = None) -> Answer:
        attempts, opening = Attempts(self._options), Opening(on_opening)
        parts = self._prompt.turn(observation)
        draft = await self._client.call(self._prompt.instructions, parts, attempts, opening.callback)
        return opening.check(attempts.stamp(draft.answer()))


class HttpAssistant(Assistant):
    def __init__(self, api: HttpApi) -> None:
        self._api = api
        self._habits = Habits()

    @asynccontextmanager
    async def connect(self, briefing: Briefing, mode: Mode) -> AsyncIterator[Connection]:
        options = self._api.options
        async with _open_session() as session:
            client = _Client(self._api, session, self._habits)
            await client.warm_up()
            yield HttpConnection(client, Prompt(options, briefing), options)


class HttpTextModel(TextModel):
    def __init__(self, client: _Client, api: HttpApi) -> None:
        self._client = client
        self._api = api

    async def complete(self, system: str, prompt: str, jpegs: Sequence[bytes] = ()) -> Completion:
        scrub = self._api.endpoint.scrub
        draft = await self._client.call(scrub(system), [*jpegs, scrub(prompt)], Attempts(self._api.options))
        return Completion("" if draft.stop == "refused" else without_thinking(scrub(draft.raw)), draft.usage)


@asynccontextmanager
async def open_http_text_model(api: HttpApi) -> AsyncIterator[TextModel]:
    async with _open_session() as session:
        yield HttpTextModel(_Client(api, session, Habits()), api)
