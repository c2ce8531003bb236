"""`gemini/NAME`: generateContent."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from ivg_stream.adapters.clouds import vertex_model
from ivg_stream.adapters.draft import Draft
from ivg_stream.adapters.endpoint import Endpoint
from ivg_stream.adapters.http import HttpApi
from ivg_stream.adapters.json_text import items, pick
from ivg_stream.adapters.prompt import TextOrImage

KEY_HEADER = "x-goog-api-key"


def model_path(model: str) -> str:
    return model if "/" in model else f"models/{model}"


def chosen_version(endpoint: Endpoint) -> str:
    """A base URL that ends in a version, such as /v1beta, chooses that version."""
    ending = re.search(r"/(v\d\w*)$", endpoint.path)
    return ending[1] if ending else ""


def user_content(parts: Sequence[TextOrImage]) -> dict[str, Any]:
    return {
        "role": "user",
        "parts": [
            {"text": part}
            if isinstance(part, str)
            else {"inlineData": {"mimeType": "image/jpeg", "data": part}}
            for part in parts
        ],
    }


class GeminiGenerate(HttpApi):
    def url(self) -> str:
        if self.options.stream:
            return self._url(":streamGenerateContent", "alt=sse")
        return self._url(":generateContent")

    def warm_up_url(self) -> str:
        return self._url("")

    def _url(self, method: str, query: str = "") -> str:
        if model := vertex_model(self.endpoint.path, "google", self.model):
            return self.endpoint.url(model + method, query, within="")
        version = "" if chosen_version(self.endpoint) else "/v1"
        return self.endpoint.url(f"{version}/{quote(model_path(self.model))}{method}", query)

    def headers(self) -> dict[str, str]:
        return self.endpoint.headers(KEY_HEADER)

    def body(self, system: str, parts: Sequence[TextOrImage]) -> dict[str, Any]:
        body = {
            "contents": [user_content(parts)],
            "generationConfig": {"maxOutputTokens": self.options.max_tokens},
        }
        return body | ({"systemInstruction": {"parts": [{"text": system}]}} if system else {})

    def read_event(self, event: Any, draft: Draft) -> None:
        reason = pick(event, "candidates", 0, "finishReason")
        for part in items(event, "candidates", 0, "content", "parts"):
            if pick(part, "thought"):
                draft.think(pick(part, "text"))
            else:
                draft.add(pick(part, "text"), may_open=not reason)
        if blocked := pick(event, "promptFeedback", "blockReason"):
            draft.block(str(blocked))
        draft.end_with(reason)
        draft.count(pick(event, "usageMetadata"))

    def read_whole(self, response: Any, draft: Draft) -> None:
        for event in response if isinstance(response, list) else [response]:
            self.read_event(event, draft)
