"""Scores what was heard against labelled lines."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from ivg_stream.common.files import read_text
from ivg_stream.common.stored import decode_stored
from ivg_stream.worlds.language import Intent


class LabelledLine(msgspec.Struct, frozen=True):
    """A label is `act`, `act:object` or `act|act:object`."""

    text: str
    kind: str = ""
    need: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    world: str = "kitchen"
    version: int = 1

    def missed(self, intents: Sequence[Intent]) -> list[str]:
        return [label for label in self.need if not _matches(label, intents)]

    def forbidden(self, intents: Sequence[Intent]) -> list[str]:
        return [label for label in self.never if _matches(label, intents)]


def _matches(label: str, intents: Sequence[Intent]) -> bool:
    acts, _, name = label.partition(":")
    return any(intent.act in acts.split("|") and (not name or name in intent.objects) for intent in intents)


def read_lines(path: Path) -> Iterator[LabelledLine]:
    for number, row in enumerate(read_text(path).split("\n"), 1):
        if row.strip():
            yield decode_stored(row, LabelledLine, f"{path}, line {number}")
