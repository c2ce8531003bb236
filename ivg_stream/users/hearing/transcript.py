"""The input and output of `ivg-stream hear`."""

import codecs
import json
from collections.abc import Iterator
from typing import Any, BinaryIO

import msgspec

from ivg_stream.common.errors import InputError
from ivg_stream.common.files import MAX_BYTES, decode_text
from ivg_stream.users.hearing.protocol import Listener
from ivg_stream.users.hearing.understanding import LINES
from ivg_stream.worlds.language import Intent, Situation


def read_utterances(stream: BinaryIO, jsonl: bool) -> Iterator[str]:
    """One for each line, as soon as it arrives. A blank line is an empty utterance."""
    for number, line in enumerate(_lines(stream), 1):
        yield _text_field(line, number) if jsonl and line.strip() else line


def _lines(stream: BinaryIO) -> Iterator[str]:
    while data := stream.readline(MAX_BYTES + 1):
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data += stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError(f"a line is longer than the limit of {MAX_BYTES // 2**20} MiB")
        yield from decode_text(data).removesuffix("\n").split("\n")


def _text_field(line: str, number: int) -> str:
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        raise InputError(f"line {number} is not JSON; leave out --jsonl for plain text") from None
    text = (
        {key.strip().lower(): value for key, value in data.items()}.get("text")
        if isinstance(data, dict)
        else None
    )
    if not isinstance(text, str):
        raise InputError(f'line {number} needs to be an object with a "text" string')
    return text


def heard_as_json(text: str, listener: Listener) -> str:
    clauses = listener.hear(text)
    situations = [
        Situation(lines=tuple(each.text for each in clauses[:at][-LINES:])) for at in range(len(clauses))
    ]
    intents = [_shown(intent) for each in map(listener.read, clauses, situations) for intent in each]
    return json.dumps({"text": text, "intents": intents})


def _shown(intent: Intent) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(intent)
    if all(m.name and not (m.relation or m.qualities or m.side or m.ordinal) for m in intent.mentions):
        fields.pop("mentions", None)
    shown = {"act": intent.act, "verb": intent.verb or None, "objects": list(intent.objects)}
    return shown | {key: value for key, value in fields.items() if value and key not in shown}
