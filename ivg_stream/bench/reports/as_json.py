"""JSON that reads the same under any locale."""

import json

import msgspec


def as_json(value: object) -> str:
    return json.dumps(msgspec.to_builtins(value), indent=1) + "\n"
