"""`ivg-stream hear`: what the simulated user understands."""

import sys
from typing import Annotated

import typer

from ivg_stream.common.errors import InputError


def hear(
    jsonl: Annotated[
        bool, typer.Option("--jsonl", help="Each line is a JSON object with a `text` field.")
    ] = False,
    world: Annotated[
        str, typer.Option(help="Whose words the user knows: a world, or FILE.py:NAME.", metavar="NAME")
    ] = "kitchen",
    listener: Annotated[
        str | None, typer.Option(metavar="SPEC", help="Have this language model do the hearing.")
    ] = None,
    base_url: Annotated[str | None, typer.Option(metavar="URL", help="The server for --listener.")] = None,
) -> None:
    """Read one utterance a line from standard input, and print what the user understands of each."""
    from ivg_stream.users.hearing.parser import RuleListener
    from ivg_stream.users.hearing.protocol import Listener
    from ivg_stream.users.hearing.transcript import heard_as_json, read_utterances
    from ivg_stream.worlds.registry import find_world

    if base_url and not listener:
        raise InputError("--base-url needs --listener")
    lexicon = find_world(world).lexicon

    def transcribe(hearing: Listener) -> None:
        for text in read_utterances(sys.stdin.buffer, jsonl):
            print(heard_as_json(text, hearing), flush=True)

    if listener is None:
        transcribe(RuleListener(lexicon))
        return

    from anyio.from_thread import start_blocking_portal

    from ivg_stream.adapters.options import AdapterOptions
    from ivg_stream.adapters.registry import open_text_model
    from ivg_stream.users.consultant import Consultant
    from ivg_stream.users.events import Consulted, Event
    from ivg_stream.users.hearing.model_listener import ModelListener

    log: list[Event] = []
    opening = open_text_model(listener, AdapterOptions(base_url=base_url))
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(opening) as model:
        consultant = Consultant(
            "listener", lambda _, system, prompt: portal.call(model.complete, system, prompt), log, lambda: 0
        )
        transcribe(ModelListener(lexicon, consultant))
    if unusable := sum(isinstance(event, Consulted) and not event.usable for event in log):
        print(f"{unusable} of the listener's {len(log)} answers were unusable.", file=sys.stderr)
