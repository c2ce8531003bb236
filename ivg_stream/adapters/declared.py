"""What a Python assistant or a server says that a reply took: its delay, its tokens, and those of its parts."""

from collections.abc import Mapping
from functools import cache
from numbers import Real
from typing import Any

import structlog
from msgspec.structs import replace

from ivg_stream.adapters.json_text import whole_number
from ivg_stream.adapters.protocol import Call, EndpointError, Part, Usage
from ivg_stream.adapters.usage import read_usage
from ivg_stream.common.durations import LONGEST_MS
from ivg_stream.common.text import encodable, folded

DECLARED_FIELDS = ("delay_ms", "usage", "parts")
MOST_PARTS = 16
LONGEST_PART_NAME = 40
_USUAL_NAMES = {"input": "input_tokens", "output": "output_tokens", "cached": "cached_tokens"}
_COUNTS = ("input_tokens", "prompt_tokens", "output_tokens", "completion_tokens")


def with_declared(call: Call, reply: Mapping[Any, Any], who: str) -> Call:
    """Where the reply gives no figure of its own, it has the sum of its parts'."""
    fields = _folded(reply)
    given = _named_parts(fields.get("parts"), who)
    if len(given) > MOST_PARTS:
        raise EndpointError(f"{who} declared more than the limit of {MOST_PARTS} parts")
    parts = {}
    for name, part in given.items():
        if not isinstance(part, Mapping):
            raise EndpointError(f'{who} declared a part that is not like {{"delay_ms": 30, "usage": …}}')
        parts[encodable(str(name))[:LONGEST_PART_NAME]] = _part(_folded(part), who)
    if len(parts) < len(given):
        raise EndpointError(f"{who} declared parts whose first {LONGEST_PART_NAME} characters are the same")
    own = _part(fields, who)
    delays = [part.delay_ms for part in parts.values() if part.delay_ms is not None]
    usages = [part.usage for part in parts.values() if part.usage]
    return replace(
        call,
        declared_ms=sum(delays) if own.delay_ms is None and delays else own.delay_ms,
        usage=own.usage or (sum(usages, Usage()) if usages else None),
        parts=parts,
    )


def _named_parts(value: Any, who: str) -> Mapping[Any, Any]:
    """Some providers call a reply's content `parts` too, and that declares nothing."""
    listed = value if isinstance(value, list | tuple) else ()
    if any(isinstance(each, Mapping) and _folded(each).keys() & DECLARED_FIELDS for each in listed):
        raise EndpointError(
            f'{who} declared its parts as a list: name them, like {{"eyes": {{"delay_ms": 30}}}}'
        )
    return value if isinstance(value, Mapping) else {}


def _folded(fields: Mapping[Any, Any]) -> dict[str, Any]:
    return {folded(name): value for name, value in fields.items()}


def _part(fields: dict[str, Any], who: str) -> Part:
    return Part(_delay(fields.get("delay_ms"), who), _usage(fields.get("usage"), who))


def _delay(value: Any, who: str) -> float | None:
    """Charging nothing for a figure that cannot be read would flatter the assistant."""
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, Real) or value < 0 or not value <= LONGEST_MS:
        shown = encodable(repr(value))[:40]
        raise EndpointError(f"{who} declared a delay_ms of {shown}: give a number from 0 to {LONGEST_MS}")
    return round(float(value), 3)


def _usage(value: Any, who: str) -> Usage | None:
    """In our names, or as a provider gave it to the assistant."""
    counts = {}
    for name, each in _folded(value if isinstance(value, Mapping) else {}).items():
        is_numpy = isinstance(each, Real) and hasattr(each, "item")
        counts[_USUAL_NAMES.get(name, name)] = each.item() if is_numpy else each
    if any(whole_number(counts, name) is not None for name in _COUNTS):
        # From an assistant, a zero is a real count.
        return read_usage(counts) or Usage()
    if value is not None and (counts or not isinstance(value, Mapping)):
        _warn_of_usage(who)
    return None


@cache
def _warn_of_usage(who: str) -> None:
    structlog.get_logger().warning(
        f'{who}: its usage is not counted: write it like {{"input": 900, "output": 12}}'
    )
