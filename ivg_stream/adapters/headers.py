"""The headers and query parameters that a user adds. Any of their values may be a secret."""

import os
import re
from collections.abc import Mapping

from ivg_stream.common.errors import InputError

HIDDEN = "[hidden]"
KEY_HEADERS = ("authorization", "api-key", "x-api-key", "x-goog-api-key")
_PUBLIC = ("api-version",)
_RESERVED = re.compile("content-(length|type)|(transfer|accept)-encoding|connection|upgrade|sec-websocket.*")
_NAME = re.compile(r"[\w!#$%&'*+.^`|~\[\]-]{1,100}", re.ASCII)
_VARIABLE = re.compile(r"\$\{([A-Za-z_]\w{0,63})\}|\$([A-Z_][A-Z0-9_]{1,63})$", re.ASCII)


def filled_in(given: Mapping[str, str], what: str) -> dict[str, str]:
    """With each `${NAME}` replaced by that variable. No message shows a value."""

    def value_of(variable: re.Match[str]) -> str:
        if not (value := os.environ.get(name := variable[1] or variable[2], "").strip()):
            raise InputError(f"a {what} names the variable {name}, which is not set")
        return value

    filled = {}
    for name, template in given.items():
        if not _NAME.fullmatch(name):
            raise InputError(f"a {what} has a name that no {what} can have")
        if what == "header" and _RESERVED.fullmatch(name.lower()):
            raise InputError(f"the header {name} cannot be changed")
        filled[name] = value = _VARIABLE.sub(value_of, template).strip()
        if not value.isprintable() or (what == "header" and not value.isascii()):
            raise InputError(f"the {what} {name} holds characters that cannot be sent")
    return filled


def secrets_in(given: Mapping[str, str]) -> set[str]:
    """A server may echo a whole value, or only the token in it."""
    values = {value for name, value in given.items() if name not in _PUBLIC}
    return values | {token for value in values for token in re.findall(r"[^\s=;,\"]{8,}", value)}


def for_record(given: Mapping[str, str]) -> dict[str, str]:
    return {name: value if name in _PUBLIC else HIDDEN for name, value in given.items()}
