"""`anthropic/NAME`: the Messages API."""

from collections.abc import Sequence
from typing import Any

from ivg_stream.adapters.clouds import vertex_model
from ivg_stream.adapters.draft import Draft
from ivg_stream.adapters.http import HttpApi
from ivg_stream.adapters.json_text import items, pick
from ivg_stream.adapters.prompt import TextOrImage

API_VERSION = "2026-10-21"


class AnthropicMessages(HttpApi):
    def url(self) -> str:
        return self._url("messages", ":streamRawPredict" if self.options.stream else ":rawPredict")

    def warm_up_url(self) -> str:
        return self._url("models")

    def _url(self, name: str, vertex_method: str = "") -> str:
        if model := self._on_vertex():
            return self.endpoint.url(model + vertex_method, within="")
        base = self.endpoint.path.removesuffix("/messages").removesuffix("/v1")
        if not base and self.endpoint.cloud == "bedrock":
            base = "/anthropic"
        return self.endpoint.url(f"/v1/{name}", within=base)

    def _on_vertex(self) -> str | None:
        return vertex_model(self.endpoint.path, "anthropic", self.model)

    def headers(self) -> dict[str, str]:
        return self.endpoint.headers(
            "x-api-key", {} if self._on_vertex() else {"anthropic-version": API_VERSION}
        )

    def body(self, system: str, parts: Sequence[TextOrImage]) -> dict[str, Any]:
        content = [
            {"type": "text", "text": part}
            if isinstance(part, str)
            else {"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": part}}
            for part in parts
        ]
        body = {
            **({"anthropic_version": API_VERSION} if self._on_vertex() else {"model": self.model}),
            "max_tokens": self.options.max_tokens,
            "messages": [{"role": "user", "content": content}],
            "stream": self.options.stream,
        }
        return body | ({"system": system} if system else {})

    def read_event(self, event: Any, draft: Draft) -> None:
        match pick(event, "type"):
            case "message_start":
                draft.count(pick(event, "message", "usage"))
            case "content_block_start" | "content_block_delta":
                block = pick(event, "content_block") or pick(event, "delta")
                draft.think(pick(block, "thinking"))
                draft.add(pick(block, "text"))
            case "message_delta":
                draft.end_with(pick(event, "delta", "stop_reason"))
                draft.count(pick(event, "usage"))
            case "message_stop":
                draft.end_of_stream()

    def read_whole(self, response: Any, draft: Draft) -> None:
        for block in items(response, "content"):
            draft.think(pick(block, "thinking"))
            draft.add(pick(block, "text"), may_open=False)
        draft.end_with(pick(response, "stop_reason"))
        draft.count(pick(response, "usage"))
