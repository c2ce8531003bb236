"""Observations as chat messages, in the same prompt that the adapters use."""

import io
from collections.abc import Callable
from typing import Any

from PIL import Image

from ivg_stream.adapters.openai_chat import data_url
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.prompt import Prompt, ReplyAs, TextOrImage
from ivg_stream.streams.messages import Briefing


def training_prompt(briefing: Briefing, reply_as: ReplyAs = "json") -> Prompt:
    return Prompt(AdapterOptions(cache_guard=False), briefing, reply_as)


def content(parts: list[TextOrImage], image: Callable[[bytes], dict[str, Any]]) -> list[dict[str, Any]]:
    """Chat formats agree on text, and each has its own way to hold a picture."""
    return [{"type": "text", "text": part} if isinstance(part, str) else image(part) for part in parts]


def as_wire_content(parts: list[TextOrImage]) -> list[dict[str, Any]]:
    """The content as OpenAI's chat API takes it."""
    return content(parts, lambda jpeg: {"type": "image_url", "image_url": {"url": data_url(jpeg)}})


def as_content(parts: list[TextOrImage]) -> str | list[dict[str, Any]]:
    """Plain text where there is no picture, since that is all that a text model's template takes."""
    if all(isinstance(part, str) for part in parts):
        return "\n".join(map(str, parts))
    return content(
        parts, lambda jpeg: {"type": "image", "image": Image.open(io.BytesIO(jpeg)).convert("RGB")}
    )
