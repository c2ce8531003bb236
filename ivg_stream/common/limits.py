"""Validates a struct that a program built. msgspec checks limits only when it decodes or converts."""

from typing import TypeVar

import msgspec

from ivg_stream.common.errors import InputError

T = TypeVar("T")


def within_limits(value: object, kind: type[T], prefix: str = "") -> T:
    """`prefix` goes before the name of a field that is out of bounds."""
    try:
        return msgspec.convert(msgspec.to_builtins(value), kind)
    except (msgspec.ValidationError, TypeError) as error:
        raise InputError(f"bad setting: {str(error).replace('$.', prefix)}") from None
