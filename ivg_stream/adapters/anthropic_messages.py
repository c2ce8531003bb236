"""`anthropic/NAME`: the Messages API."""

from collections.abc import Sequence
from typing import Any

from ivg_stream.adapters.draft import Draft, Stop
from ivg_stream.adapters.http import HttpApi
from ivg_stream.adapters.json_text import count, items, pick
from ivg_stream.adapters.prompt import Part
from ivg_stream.adapters.protocol import Usage

API_VERSION = "2026-10-21"
_STOPS: dict[str, Stop] = {"end_turn": "finished", "stop_sequence": "finished", "refusal": "refused"}


class AnthropicMessages(HttpApi):
    def url(self) -> str:
        return self._url("messages")

    def warm_up_url(self) -> str:
        return self._url("models")

    def _url(self, name: str) -> str:
        return self.endpoint.url(f"/{name}" if self.endpoint.path.endswith("/v1") else f"/v1/{name}")

    def headers(self) -> dict[str, str]:
        return self.endpoint.headers("x-api-key") | {"anthropic-version": API_VERSION}

    def body(self, system: str, parts: Sequence[Part]) -> dict[str, Any]:
        content = [
            {"type": "text", "text": part}
            if isinstance(part, str)
            else {"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": part}}
            for part in parts
        ]
        body = {
            "model": self.model,
            "max_tokens": self.options.max_tokens,
            "messages": [{"role": "user", "content": content}],
            "stream": self.options.stream,
        }
        return body | ({"system": system} if system else {})

    def read_event(self, event: Any, draft: Draft) -> None:
        match pick(event, "type"):
            case "message_start":
                _read_usage(pick(event, "message", "usage"), draft)
            case "content_block_start":
                draft.add(pick(event, "content_block", "text"))
            case "content_block_delta":
                draft.add(pick(event, "delta", "text"))
            case "message_delta":
                if reason := pick(event, "delta", "stop_reason"):
                    draft.end(_STOPS.get(str(reason), "cut_off"))
                _read_usage(pick(event, "usage"), draft)
            case "message_stop":
                draft.end()

    def read_whole(self, response: Any, draft: Draft) -> None:
        for block in items(response, "content"):
            draft.add(pick(block, "text"), may_open=False)
        if reason := pick(response, "stop_reason"):
            draft.end(_STOPS.get(str(reason), "cut_off"))
        _read_usage(pick(response, "usage"), draft)


def _read_usage(usage: Any, draft: Draft) -> None:
    """Counts are running totals, and a later event may leave some out. Input excludes the cache's share."""
    if usage:
        known, cached = draft.usage or Usage(), count(usage, "cache_read_input_tokens")
        total = count(usage, "input_tokens") + count(usage, "cache_creation_input_tokens") + cached
        output = count(usage, "output_tokens")
        draft.usage = Usage(max(known.input, total), max(known.output, output), max(known.cached, cached))
