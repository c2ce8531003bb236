"""`openai-realtime/NAME`: the Realtime API, with text replies."""

from collections import deque
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from ivg_stream.adapters.draft import Draft
from ivg_stream.adapters.faults import refusal
from ivg_stream.adapters.json_text import count, items, pick
from ivg_stream.adapters.live_session import LiveApi, Message
from ivg_stream.adapters.openai_chat import data_url
from ivg_stream.adapters.options import merged
from ivg_stream.adapters.prompt import Part
from ivg_stream.adapters.protocol import FatalEndpointError, Mode, Usage
from ivg_stream.adapters.sockets import JsonSocket

MOST_OUTPUT_TOKENS = 4096
_HARMLESS = ("item_delete_invalid_item_id", "response_cancel_not_active")


class OpenAiRealtime(LiveApi):
    _frames: deque[str]
    """The ids of the frames in the server's context."""
    _items = 0

    async def open(self) -> JsonSocket:
        path = "/realtime" if self.endpoint.path else "/v1/realtime"
        url = self.endpoint.url(path, urlencode({"model": self.model}), socket=True)
        return await JsonSocket.open(self.endpoint, url, self.endpoint.headers(), self.options.timeout_s)

    async def set_up(self, socket: JsonSocket, instructions: str, mode: Mode) -> None:
        self._frames = deque()
        session = {
            "type": "realtime",
            "instructions": instructions,
            "output_modalities": ["text"],
            "audio": {"input": {"turn_detection": None}},
            "max_output_tokens": min(self.options.max_tokens, MOST_OUTPUT_TOKENS),
            "truncation": {"type": "retention_ratio", "retention_ratio": 0.8},
        }
        while (message := await socket.receive()).get("type") != "session.created":
            self._check(message)
        await socket.send({"type": "session.update", "session": merged(session, self.options.provider)})
        while (message := await socket.receive()).get("type") != "session.updated":
            if pick(message, "error", "type") == "invalid_request_error":
                raise FatalEndpointError(str(refusal(self.endpoint, None, message)))
            self._check(message)

    def turn(self, parts: Sequence[Part], keep_frames: int) -> list[Message]:
        """Each frame is an item of its own, with its caption, so that it can be deleted and the talk kept."""
        messages: list[Message] = []
        content: list[Message] = []
        for at, part in enumerate(parts, 1):
            if isinstance(part, str):
                content.append({"type": "input_text", "text": part})
            else:
                content.append({"type": "input_image", "image_url": data_url(part)})
            if isinstance(part, bytes) or at == len(parts):
                self._items += 1
                item = {"id": f"ivg_{self._items}", "type": "message", "role": "user", "content": content}
                messages.append({"type": "conversation.item.create", "item": item})
                if isinstance(part, bytes):
                    self._frames.append(f"ivg_{self._items}")
                content = []
        # In batches, since every deletion spoils the cache from that item on.
        if len(self._frames) >= 2 * keep_frames:
            while len(self._frames) > keep_frames:
                messages.append({"type": "conversation.item.delete", "item_id": self._frames.popleft()})
        return [*messages, {"type": "response.create"}]

    def read(self, message: Message, draft: Draft) -> bool:
        self._check(message)
        if message.get("type") in ("response.output_text.delta", "response.output_audio_transcript.delta"):
            draft.add(message.get("delta"))
        if message.get("type") != "response.done":
            return False
        response = message.get("response")
        status, details = pick(response, "status"), pick(response, "status_details")
        if status in ("failed", "cancelled"):
            raise refusal(
                self.endpoint, None, details if pick(details, "error") else f"the reply was {status}"
            )
        if not draft.raw:
            for output in items(response, "output"):
                for part in items(output, "content"):
                    draft.add(pick(part, "text"), may_open=False)
        if pick(details, "reason") == "content_filter":
            draft.end("refused")
        draft.end("cut_off" if status == "incomplete" else "finished")
        if usage := pick(response, "usage"):
            cached = count(usage, "input_token_details", "cached_tokens")
            draft.usage = Usage(count(usage, "input_tokens"), count(usage, "output_tokens"), cached)
        return True

    def _check(self, message: Any) -> None:
        if message.get("type") == "error" and pick(message, "error", "code") not in _HARMLESS:
            raise refusal(self.endpoint, None, message)
