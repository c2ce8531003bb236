"""`openai-responses/NAME`: the Responses API."""

from collections.abc import Sequence
from typing import Any

from ivg_stream.adapters.api_errors import error_for
from ivg_stream.adapters.draft import Draft
from ivg_stream.adapters.http import HttpApi
from ivg_stream.adapters.json_text import items, pick
from ivg_stream.adapters.openai_chat import data_url, openai_url
from ivg_stream.adapters.prompt import TextOrImage

FEWEST_OUTPUT_TOKENS = 16


class OpenAiResponses(HttpApi):
    def url(self) -> str:
        return openai_url(self.endpoint, "responses")

    def warm_up_url(self) -> str:
        return openai_url(self.endpoint, "models")

    def body(self, system: str, parts: Sequence[TextOrImage]) -> dict[str, Any]:
        content = [
            {"type": "input_text", "text": part}
            if isinstance(part, str)
            else {"type": "input_image", "image_url": data_url(part), "detail": "auto"}
            for part in parts
        ]
        body = {
            "model": self.model,
            "input": [{"role": "user", "content": content}],
            "max_output_tokens": max(self.options.max_tokens, FEWEST_OUTPUT_TOKENS),
            "stream": self.options.stream,
            # Otherwise the provider keeps every frame for a month.
            "store": False,
        }
        return body | ({"instructions": system} if system else {})

    def read_event(self, event: Any, draft: Draft) -> None:
        match pick(event, "type"):
            case "response.output_text.delta":
                draft.add(pick(event, "delta"))
            case "response.refusal.delta":
                draft.refuse(pick(event, "delta"))
            case "response.reasoning_text.delta" | "response.reasoning_summary_text.delta":
                draft.think(pick(event, "delta"))
            case "response.completed" | "response.incomplete" | "response.failed" as kind:
                self._read(pick(event, "response"), kind.removeprefix("response."), draft)

    def read_whole(self, response: Any, draft: Draft) -> None:
        if (status := pick(response, "status")) not in ("queued", "in_progress"):
            self._read(response, status, draft)

    def _read(self, response: Any, status: object, draft: Draft) -> None:
        if pick(response, "error"):
            raise error_for(self.endpoint, None, response)
        for output in items(response, "output") if not draft.raw else ():
            for part in items(output, "content"):
                if pick(output, "type") == "reasoning":
                    draft.think(pick(part, "text"))
                elif pick(part, "type") == "refusal":
                    draft.refuse(pick(part, "refusal"))
                else:
                    draft.add(pick(part, "text"), may_open=False)
        draft.end_with(pick(response, "incomplete_details", "reason"))
        draft.end_with(pick(response, "status") or status)
        draft.count(pick(response, "usage"))
