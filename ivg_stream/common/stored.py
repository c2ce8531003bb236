"""Reads the JSON files that ivg-stream wrote itself, each of which carries a version."""

from typing import TypeVar

import msgspec

from ivg_stream.common.errors import InputError

T = TypeVar("T")


class NewerFormat(InputError):
    """A file that a later release wrote. It is not damaged, so it must not be replaced."""


def decode_stored(
    data: bytes | str, kind: type[T], name: object, newest: int = 1, field: str = "version"
) -> T:
    """Raises NewerFormat, or InputError if the file is damaged."""
    try:
        check_version(data, name, newest, field)
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{name} is damaged: {error}") from None


def check_version(data: bytes | str, name: object, newest: int = 1, field: str = "version") -> None:
    """It reads nothing else, since the rest may have changed shape. Raises msgspec's errors too."""
    fields = msgspec.json.decode(data, type=dict[str, msgspec.Raw])
    if field in fields and (version := msgspec.json.decode(fields[field], type=int)) > newest:
        raise NewerFormat(f"{name} has {field} {version}, from a newer ivg-stream: upgrade to read it")
