"""Loopback fakes of the HTTP providers. Each checks what it is sent against the official SDK's types."""

import asyncio
import base64
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import ClassVar

import pydantic
from aiohttp import web

from tests.adapters.support import KEY, advise


@dataclass
class Turn:
    """What a fake does with one request."""

    pieces: list | None = None
    """Text, a number of seconds to pause, or an event to wait for. None: look at the frame and advise."""
    stop: str = "stop"
    """stop, length or refusal; or a fault: error, early, drop or hang."""
    thinking: str = ""
    status: int = 200
    message: str = "Try later."
    headers: dict = field(default_factory=dict)
    byte_by_byte: bool = False


@cache
def _adapter(kind):
    return pydantic.TypeAdapter(kind)


def validate(kind, message, extra="forbid"):
    def exhaust(value):
        """The SDKs' nested lists are checked only as they are read."""
        if isinstance(value, dict | list | Iterator):
            for inner in value.values() if isinstance(value, dict) else value:
                exhaust(inner)

    exhaust(_adapter(kind).validate_python(message, extra=extra))


def jpegs_in(message):
    if isinstance(message, str):
        data = message.removeprefix("data:image/jpeg;base64,").replace("_", "/").replace("-", "+")
        return [base64.b64decode(data)] if data.startswith("/9j/") else []
    inner = message.values() if isinstance(message, dict) else message if isinstance(message, list) else ()
    return [jpeg for value in inner for jpeg in jpegs_in(value)]


async def texts(pieces):
    for piece in pieces:
        if isinstance(piece, str):
            yield piece
        else:
            await (piece.wait() if isinstance(piece, asyncio.Event) else asyncio.sleep(piece))


class Fake:
    """Plays its turns in order, then repeats `then`."""

    def __init__(self, *turns, then=None, look=advise, tls=None):
        self.turns, self.then, self.look, self.tls = list(turns), then or Turn(), look, tls
        self.requests, self.rejected, self.peers = [], [], []

    async def __aenter__(self):
        app = web.Application(client_max_size=2**26)
        app.router.add_route("*", "/{path:.*}", self.handle)
        self.runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.01, access_log=None)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0, backlog=1024, ssl_context=self.tls).start()
        self.port = self.runner.addresses[0][1]
        self.url = f"http{'s' * bool(self.tls)}://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        await self.runner.cleanup()
        assert not self.rejected, self.rejected

    def next_turn(self):
        return self.turns.pop(0) if self.turns else self.then

    def admits(self, request):
        return any(KEY in request.headers.get(name, "") for name in self.key_headers)

    def pieces(self, turn, jpegs, as_json=True):
        if turn.pieces is not None:
            return turn.pieces
        words = self.look(jpegs[-1]) if jpegs else ""
        text = json.dumps({"text": words}) if as_json else words
        return [text[at : at + 7] for at in range(0, len(text), 7)]


class Canned(Fake):
    """Answers every request with the same bytes."""

    def __init__(self, body, status=200, **headers):
        super().__init__()
        self.answer = {"body": body, "status": status, "headers": headers}

    async def handle(self, request):
        if request.method == "POST":
            self.requests.append(await request.json())
        return web.Response(**self.answer)


class HttpFake(Fake):
    def path(self, request):
        return request.path

    async def handle(self, request):
        self.peers.append(request.transport.get_extra_info("peername"))
        if request.method == "GET":
            return web.json_response({"data": []})
        body = await request.json()
        self.requests.append(body)
        try:
            streamed = self.check(request, body)
        except (ValueError, AssertionError) as error:
            self.rejected.append(error)
            return web.json_response(self.error(str(error)), status=400)
        turn = self.next_turn() if self.admits(request) else Turn(status=401, message="Bad key.")
        if turn.status != 200:
            return web.json_response(self.error(turn.message), status=turn.status, headers=turn.headers)
        pieces = self.pieces(turn, jpegs_in(body))
        if not streamed:
            return web.json_response(
                self.whole("".join([text async for text in texts(pieces)]) or None, turn)
            )
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)

        async def send(*events):
            for event in events:
                name = f"event: {event['type']}\r\n" if "type" in event else ""
                text = event if isinstance(event, str) else json.dumps(event, ensure_ascii=False)
                data = f"{name}data: {text}\r\n\r\n".encode()
                for chunk in [data[at : at + 1] for at in range(len(data))] if turn.byte_by_byte else [data]:
                    await response.write(chunk)
                    await asyncio.sleep(0)

        await send(*self.opening(turn))
        async for text in texts(pieces):
            await send(self.delta(text))
        if turn.stop == "hang":
            await asyncio.Event().wait()
        elif turn.stop == "drop":
            request.transport.abort()
        elif turn.stop == "error":
            await send(self.error(turn.message))
        elif turn.stop != "early":
            await send(*self.closing(turn))
        return response


class FakeOpenAi(HttpFake):
    spec, key_headers = "openai/test-model", ("Authorization",)
    usage: ClassVar = {
        "prompt_tokens": 100, "completion_tokens": 12, "total_tokens": 112,
        "prompt_tokens_details": {"cached_tokens": 30},
    }  # fmt: skip
    stops: ClassVar = {"stop": "stop", "length": "length", "refusal": "content_filter"}

    def check(self, request, body):
        from openai.types.chat import completion_create_params as params

        assert self.path(request) == "/v1/chat/completions"
        streamed = body.get("stream")
        validate(
            params.CompletionCreateParamsStreaming if streamed else params.CompletionCreateParamsNonStreaming,
            body,
        )
        return streamed

    def error(self, message):
        return {"error": {"message": message, "type": "server_error", "param": None, "code": None}}

    def chunk(self, delta=None, finish=None, **more):
        choices = [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish}]
        return {
            "id": "c",
            "object": "chat.completion.chunk",
            "created": 1,
            "model": "m",
            "choices": choices,
        } | more

    def opening(self, turn):
        thinking = [self.chunk({"reasoning_content": turn.thinking})] if turn.thinking else []
        return [self.chunk({"role": "assistant", "content": None}), *thinking]

    def delta(self, text):
        return self.chunk({"content": text})

    def closing(self, turn):
        return [self.chunk({}, self.stops[turn.stop]), self.chunk(usage=self.usage), "[DONE]"]

    def whole(self, text, turn):
        choice = {
            "index": 0,
            "message": {"role": "assistant", "content": text},
            "finish_reason": self.stops[turn.stop],
        }
        return self.chunk(object="chat.completion", choices=[choice], usage=self.usage)


class FakeResponses(FakeOpenAi):
    spec = "openai-responses/test-model"
    usage: ClassVar = {
        "input_tokens": 100, "output_tokens": 12, "total_tokens": 112,
        "input_tokens_details": {"cached_tokens": 30, "cache_write_tokens": 0},
        "output_tokens_details": {"reasoning_tokens": 0},
    }  # fmt: skip
    place: ClassVar = {"item_id": "i", "output_index": 0, "content_index": 0, "sequence_number": 1}

    def check(self, request, body):
        from openai.types.responses import response_create_params as params

        assert self.path(request) == "/v1/responses"
        streamed = body.get("stream")
        validate(
            params.ResponseCreateParamsStreaming if streamed else params.ResponseCreateParamsNonStreaming,
            body,
        )
        return streamed

    def error(self, message):
        return {
            "type": "error",
            "code": "server_error",
            "message": message,
            "param": None,
            "sequence_number": 1,
        }

    def opening(self, turn):
        begun = self.whole(None, Turn()) | {"status": "in_progress", "usage": None}
        thinking = {"type": "response.reasoning_text.delta", "delta": turn.thinking} | self.place
        return [{"type": "response.created", "response": begun, "sequence_number": 0}, thinking]

    def delta(self, text):
        return {"type": "response.output_text.delta", "delta": text, "logprobs": []} | self.place

    def closing(self, turn):
        response = self.whole(None, turn)
        return [{"type": f"response.{response['status']}", "response": response, "sequence_number": 2}]

    def whole(self, text, turn):
        reason = {"length": "max_output_tokens", "refusal": "content_filter"}.get(turn.stop)
        content = [{"type": "output_text", "text": text, "annotations": []}]
        message = {
            "type": "message",
            "id": "i",
            "role": "assistant",
            "status": "completed",
            "content": content,
        }
        return {
            "id": "r", "object": "response", "created_at": 1, "model": "m", "error": None, "usage": self.usage,
            "status": "incomplete" if reason else "completed", "incomplete_details": reason and {"reason": reason},
            "output": [message] if text else [], "parallel_tool_calls": False, "tool_choice": "auto", "tools": [],
        }  # fmt: skip


class FakeAnthropic(HttpFake):
    spec, key_headers = "anthropic/test-model", ("Authorization", "x-api-key")
    usage: ClassVar = {"input_tokens": 70, "cache_read_input_tokens": 30, "output_tokens": 12}
    stops: ClassVar = {"stop": "end_turn", "length": "max_tokens", "refusal": "refusal"}

    def check(self, request, body):
        from anthropic.types import message_create_params as params

        assert self.path(request) == "/v1/messages"
        assert ("anthropic-version" in request.headers) != ("/publishers/" in request.path)
        streamed = body.get("stream")
        validate(
            params.MessageCreateParamsStreaming if streamed else params.MessageCreateParamsNonStreaming, body
        )
        return streamed

    def error(self, message):
        return {"type": "error", "error": {"type": "overloaded_error", "message": message}}

    def opening(self, turn):
        begun = self.whole(None, turn) | {"usage": self.usage | {"output_tokens": 1}}
        thinking = {"type": "thinking_delta", "thinking": turn.thinking}
        thought = {"type": "thinking", "thinking": "", "signature": ""}
        return [
            {"type": "message_start", "message": begun | {"stop_reason": None}},
            {"type": "content_block_start", "index": 0, "content_block": thought},
            {"type": "content_block_delta", "index": 0, "delta": thinking},
            {"type": "content_block_stop", "index": 0},
            {"type": "ping"},
            *([] if turn.pieces == [] else [
                {"type": "content_block_start", "index": 1, "content_block": {"type": "text", "text": ""}}
            ]),
        ]  # fmt: skip

    def delta(self, text):
        return {"type": "content_block_delta", "index": 1, "delta": {"type": "text_delta", "text": text}}

    def closing(self, turn):
        return [
            {"type": "content_block_stop", "index": 1},
            {
                "type": "message_delta",
                "delta": {"stop_reason": self.stops[turn.stop]},
                "usage": {"output_tokens": 12},
            },
            {"type": "message_stop"},
        ]

    def whole(self, text, turn):
        return {
            "id": "m", "type": "message", "role": "assistant", "model": "m", "usage": self.usage,
            "content": [{"type": "text", "text": text}] if text else [],
            "stop_reason": self.stops.get(turn.stop),
        }  # fmt: skip


class FakeGemini(HttpFake):
    spec, key_headers = "gemini/test-model", ("x-goog-api-key",)
    usage: ClassVar = {
        "promptTokenCount": 100,
        "candidatesTokenCount": 12,
        "cachedContentTokenCount": 30,
    }
    stops: ClassVar = {"stop": "STOP", "length": "MAX_TOKENS", "refusal": "SAFETY"}

    def check(self, request, body):
        from google.genai import types

        streamed = request.query.get("alt") == "sse"
        method = "streamGenerateContent" if streamed else "generateContent"
        assert self.path(request) == f"/v1/models/test-model:{method}", request.path_qs
        assert body.keys() <= {"contents", "systemInstruction", "generationConfig"}
        for content in [*body["contents"], body.get("systemInstruction", {})]:
            types.Content.model_validate_json(json.dumps(content))
        types.GenerationConfig.model_validate_json(json.dumps(body.get("generationConfig", {})))
        return streamed

    def error(self, message):
        return {"error": {"code": 503, "message": message, "status": "UNAVAILABLE"}}

    def opening(self, turn):
        return [self.delta(turn.thinking, thought=True)] if turn.thinking else []

    def delta(self, text, **more):
        return {"candidates": [{"content": {"role": "model", "parts": [{"text": text} | more]}}]}

    def closing(self, turn):
        return [self.whole(None, turn)]

    def whole(self, text, turn):
        candidate = self.delta(text)["candidates"][0] if text else {}
        return {
            "candidates": [candidate | {"finishReason": self.stops[turn.stop]}],
            "usageMetadata": self.usage
            | ({"candidatesTokenCount": 8, "thoughtsTokenCount": 4} if turn.thinking else {}),
        }


HTTP_FAKES = (FakeOpenAi, FakeResponses, FakeAnthropic, FakeGemini)
