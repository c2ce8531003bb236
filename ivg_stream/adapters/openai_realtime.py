"""`openai-realtime/NAME`: the Realtime API, with text replies."""

from collections import deque
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from ivg_stream.adapters.api_errors import error_for
from ivg_stream.adapters.draft import Draft
from ivg_stream.adapters.json_text import items, pick
from ivg_stream.adapters.live_session import LiveApi, Message
from ivg_stream.adapters.openai_chat import data_url
from ivg_stream.adapters.options import merged
from ivg_stream.adapters.prompt import TextOrImage
from ivg_stream.adapters.protocol import FatalEndpointError, Mode
from ivg_stream.adapters.sockets import JsonSocket

MOST_OUTPUT_TOKENS = 4096
_HARMLESS = ("item_delete_invalid_item_id", "response_cancel_not_active")


class OpenAiRealtime(LiveApi):
    _frames: deque[str]
    """The ids of the frames in the server's context."""
    _items = 0
    overrides: Message | None = None
    """What a voice run changes in the session."""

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
        session |= self.overrides or {}
        while (message := await socket.receive()).get("type") != "session.created":
            self.read_between_turns(message)
        await socket.send({"type": "session.update", "session": merged(session, self.options.provider)})
        while (message := await socket.receive()).get("type") != "session.updated":
            if pick(message, "error", "type") == "invalid_request_error":
                raise FatalEndpointError(str(error_for(self.endpoint, None, message)))
            self.read_between_turns(message)

    def turn(self, parts: Sequence[TextOrImage], keep_frames: int) -> list[Message]:
        return [*self.add(parts, keep_frames), {"type": "response.create"}]

    def add(self, parts: Sequence[TextOrImage], keep_frames: int) -> list[Message]:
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
        return messages

    def read(self, message: Message, draft: Draft) -> bool:
        self.read_between_turns(message)
        if message.get("type") in ("response.output_text.delta", "response.output_audio_transcript.delta"):
            draft.add(message.get("delta"))
        if message.get("type") != "response.done":
            return False
        response = message.get("response")
        status, details = pick(response, "status"), pick(response, "status_details")
        if pick(details, "error") or not status:
            raise error_for(self.endpoint, None, details or "a reply with no status")
        if not draft.raw:
            for output in items(response, "output"):
                for part in items(output, "content"):
                    draft.add(pick(part, "text"), may_open=False)
        draft.end_with(status == "incomplete" and pick(details, "reason"))
        draft.end_with(status)
        draft.count(pick(response, "usage"))
        return True

    def read_between_turns(self, message: Any) -> None:
        if message.get("type") == "error" and pick(message, "error", "code") not in _HARMLESS:
            raise error_for(self.endpoint, None, message)
