"""`openai/NAME`: chat completions, as OpenAI, vLLM, llama.cpp, Ollama and OpenRouter serve them."""

import base64
from collections.abc import Sequence
from typing import Any

from ivg_stream.adapters.api_errors import error_for
from ivg_stream.adapters.draft import Draft
from ivg_stream.adapters.endings import is_token_limit, stop_for
from ivg_stream.adapters.endpoint import Endpoint
from ivg_stream.adapters.http import HttpApi
from ivg_stream.adapters.json_text import pick
from ivg_stream.adapters.prompt import TextOrImage


def data_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


def openai_url(endpoint: Endpoint, name: str) -> str:
    """The address may be a bare host, a base, or the whole URL of a call."""
    base = endpoint.path.removesuffix("/chat/completions").removesuffix("/responses")
    if not endpoint.path:
        base = "/openai/v1" if endpoint.cloud in ("azure", "bedrock") else "/v1"
    return endpoint.url(f"/{name}", within=base)


class OpenAiChat(HttpApi):
    def url(self) -> str:
        return openai_url(self.endpoint, "chat/completions")

    def warm_up_url(self) -> str:
        return openai_url(self.endpoint, "models")

    def body(self, system: str, parts: Sequence[TextOrImage]) -> dict[str, Any]:
        content: Any = [
            {"type": "text", "text": part}
            if isinstance(part, str)
            else {"type": "image_url", "image_url": {"url": data_url(part)}}
            for part in parts
        ]
        if all(isinstance(part, str) for part in parts):
            # Servers of models without vision may take nothing but a string.
            content = "\n".join(map(str, parts))
        messages = [{"role": "system", "content": system}] if system else []
        # OpenAI's reasoning models refuse the older name, and Ollama knows no other.
        newer = self.endpoint.host.endswith(".openai.com") or self.endpoint.cloud == "azure"
        newer |= bool(self.options.provider.get("max_completion_tokens"))
        body = {
            "model": self.model,
            "messages": [*messages, {"role": "user", "content": content}],
            "max_completion_tokens" if newer else "max_tokens": self.options.max_tokens,
            "stream": self.options.stream,
        }
        return body | ({"stream_options": {"include_usage": True}} if self.options.stream else {})

    def read_event(self, event: Any, draft: Draft) -> None:
        self._read(event, pick(event, "choices", 0, "delta"), draft, streamed=True)

    def read_whole(self, response: Any, draft: Draft) -> None:
        if isinstance(message := pick(response, "choices", 0, "message"), dict):
            self._read(response, message, draft, streamed=False)
            draft.end_of_stream()

    def _read(self, event: Any, message: Any, draft: Draft, streamed: bool) -> None:
        choice = pick(event, "choices", 0)
        if pick(choice, "error"):
            raise error_for(self.endpoint, None, choice)
        draft.think(
            pick(message, "reasoning_content") or pick(message, "reasoning") or pick(message, "thinking")
        )
        content = pick(message, "content")
        for piece in content if isinstance(content, list) else [content]:
            if pick(piece, "type") in ("thinking", "reasoning"):
                draft.think(str(pick(piece, "thinking") or pick(piece, "text") or ""))
            else:
                draft.add(pick(piece, "text") if isinstance(piece, dict) else piece, may_open=streamed)
        if words := pick(message, "refusal"):
            draft.refuse(words)
        # A gateway may call an ending that it does not know `stop`, and pass the model's own on beside it.
        native = str(pick(choice, "native_finish_reason"))
        if stop_for(native) == "refused" or is_token_limit(native):
            draft.end_with(native)
        draft.end_with(pick(choice, "finish_reason"))
        draft.count(pick(event, "usage") or pick(choice, "usage") or pick(event, "x_groq", "usage"))
