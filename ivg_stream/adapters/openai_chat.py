"""`openai/NAME`: chat completions, as OpenAI, vLLM, llama.cpp, Ollama and OpenRouter serve them."""

import base64
from collections.abc import Sequence
from typing import Any

from ivg_stream.adapters.draft import Draft
from ivg_stream.adapters.faults import refusal
from ivg_stream.adapters.http import HttpApi
from ivg_stream.adapters.json_text import count, pick
from ivg_stream.adapters.prompt import Part
from ivg_stream.adapters.protocol import Usage


def data_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


class OpenAiChat(HttpApi):
    def url(self) -> str:
        if self.endpoint.path.endswith("/chat/completions"):
            return self.endpoint.url()
        return self.endpoint.url("/chat/completions" if self.endpoint.path else "/v1/chat/completions")

    def warm_up_url(self) -> str:
        return self.url().replace("/chat/completions", "/models")

    def body(self, system: str, parts: Sequence[Part]) -> dict[str, Any]:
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
        newer = self.endpoint.host.endswith((".openai.com", ".openai.azure.com"))
        newer |= "max_completion_tokens" in self.options.provider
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
            draft.end()

    def _read(self, event: Any, message: Any, draft: Draft, streamed: bool) -> None:
        finish = pick(event, "choices", 0, "finish_reason")
        if finish in ("error", "abort"):
            raise refusal(
                self.endpoint, None, pick(event, "choices", 0, "error") or f"finish_reason {finish}"
            )
        content = pick(message, "content")
        for piece in content if isinstance(content, list) else [content]:
            draft.add(pick(piece, "text") if isinstance(piece, dict) else piece, may_open=streamed)
        if words := pick(message, "refusal"):
            draft.refuse(words)
        if finish == "content_filter":
            draft.end("refused")
        elif finish:
            draft.end("cut_off" if finish in ("length", "tool_calls", "function_call") else "finished")
        if usage := pick(event, "usage"):
            cached = count(usage, "prompt_tokens_details", "cached_tokens")
            draft.usage = Usage(count(usage, "prompt_tokens"), count(usage, "completion_tokens"), cached)
