"""How a model is reached. These sit in config files and records, so a key is named by its variable."""

from typing import Annotated, Any

from msgspec import Meta, Struct


class AdapterOptions(Struct, frozen=True, forbid_unknown_fields=True):
    base_url: str | None = None
    key_env: str | None = None
    """The name of the variable that holds the key. None is the provider's usual one."""
    timeout_ms: Annotated[int, Meta(ge=1, le=3_600_000)] = 60_000
    """For each attempt."""
    retries: Annotated[int, Meta(ge=0, le=20)] = 4
    backoff_ms: Annotated[int, Meta(ge=0, le=60_000)] = 250
    """The wait before the first retry, unless the server names one. It doubles each time."""
    prompt: str | None = None
    """The text of a template. None is the built-in one."""
    memory: bool = False
    stream: bool = True
    max_tokens: Annotated[int, Meta(ge=1, le=1_000_000)] = 2048
    max_reply_chars: Annotated[int, Meta(ge=1, le=1_000_000)] = 32_000
    cache_guard: bool = True
    """Start each episode's prompt with a random tag, so that no other episode's cache can serve it."""
    frame_gap_ms: Annotated[int, Meta(ge=0, le=60_000)] | None = None
    """The least time between frames sent to a live API. None is the provider's limit."""
    provider: dict[str, Any] = {}
    """Merged into each request, or into a live session's setup. A null removes a field."""
    headers: dict[str, str] = {}
    query: dict[str, str] = {}
    """In these two, `${NAME}` stands for a variable. Their values are never recorded."""

    @property
    def timeout_s(self) -> float:
        return self.timeout_ms / 1000


def merged(base: dict[str, Any], patch: dict[str, Any]) -> dict[str, Any]:
    """A JSON merge patch (RFC 7396)."""
    result = dict(base)
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        elif isinstance(value, dict):
            result[key] = merged(old if isinstance(old := result.get(key), dict) else {}, value)
        else:
            result[key] = value
    return result
