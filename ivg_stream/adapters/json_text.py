"""Reads JSON from servers that may send anything."""

import json
from typing import Any

import msgspec


def loads(data: bytes | str) -> Any:
    """None if it is not JSON. The standard library's reader, since it alone lets half a surrogate pair by."""
    try:
        return json.loads(data.decode(errors="replace") if isinstance(data, bytes) else data, strict=False)
    except (ValueError, RecursionError):
        return None


def dumps(message: Any) -> bytes:
    """Bytes inside the message become base64."""
    return msgspec.json.encode(message)


def pick(data: Any, *path: str | int) -> Any:
    """The value at a path, or None."""
    for step in path:
        if isinstance(step, str) and isinstance(data, dict):
            data = data.get(step)
        elif isinstance(step, int) and isinstance(data, list) and step < len(data):
            data = data[step]
        else:
            return None
    return data


def items(data: Any, *path: str | int) -> list[Any]:
    value = pick(data, *path)
    return value if isinstance(value, list) else []


def whole_number(data: Any, *path: str | int) -> int | None:
    """A count or an id, also if it is written as 3.0 or "3"."""
    value = pick(data, *path)
    try:
        number = msgspec.convert(value, int, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        return None
    return number if 0 <= number < 2**53 else None


def count(data: Any, *path: str | int) -> int:
    return whole_number(data, *path) or 0
