"""What people say that misheard lines really meant, kept as a hearing test set."""

import threading
from pathlib import Path

import msgspec
from msgspec import Struct

from ivg_stream.bench.store import write_atomically
from ivg_stream.common.errors import InputError
from ivg_stream.common.stored import decode_stored
from ivg_stream.common.text import unknown
from ivg_stream.users.events import Heard
from ivg_stream.users.hearing.labels import LabelledLine, read_lines
from ivg_stream.viewer.library import Library, NotFound
from ivg_stream.viewer.pictures import growing_record
from ivg_stream.worlds.language import Act
from ivg_stream.worlds.registry import world_kind

FILE = "hearing-corrections.jsonl"
_writing = threading.Lock()


class Correction(Struct, frozen=True):
    run: str
    record: str
    reply: int
    text: str
    act: Act
    thing: str = ""


def corrections_file(library: Library) -> Path:
    if not (path := library.root / FILE).is_file():
        raise NotFound("no line has been corrected yet")
    return path


def correct(library: Library, body: bytes) -> dict[str, int]:
    """A later correction of the same words takes the place of an earlier one."""
    asked = decode_stored(body, Correction, "the correction")
    record = growing_record(library.record(asked.run, asked.record)).record()
    heard = next(
        (each for each in record.of(Heard) if (each.reply, each.text) == (asked.reply, asked.text)), None
    )
    if heard is None:
        raise NotFound("the user heard no such words in that reply")
    world = record.started.setup.case.world
    if asked.thing and asked.thing not in (things := things_of(world)):
        raise InputError(unknown("thing", asked.thing, things))
    # Only an act that moves the user is ruled out; a stray `inform` does no harm.
    never = ({each.act for each in heard.intents} & {"do", "avoid", "warn", "stop"}) - {asked.act}
    need = f"{asked.act}:{asked.thing}".removesuffix(":")
    line = LabelledLine(asked.text, "corrected", (need,), tuple(sorted(never)), world)
    with _writing:
        path = library.root / FILE
        earlier = read_lines(path) if path.is_file() else ()
        lines = [*(each for each in earlier if (each.text, each.world) != (line.text, world)), line]
        write_atomically(path, msgspec.json.Encoder().encode_lines(lines))
    return {"lines": len(lines)}


def things_of(world: str) -> list[str]:
    lexicon = world_kind(world).lexicon
    return sorted([*lexicon.things, *lexicon.places])
