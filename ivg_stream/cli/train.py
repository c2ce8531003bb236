"""`ivg-stream train`."""

import importlib.util
import shlex
from pathlib import Path
from typing import Annotated

import typer

from ivg_stream.cli.progress import print_note
from ivg_stream.common.errors import InputError
from ivg_stream.latency.specs import parse_latency

_START_SEED = "In place of --seed for all that comes before practice, so as to reuse it."


def train(
    out: Annotated[Path, typer.Option(metavar="DIR", help="For the weights. The same one again resumes.")],
    episodes: Annotated[
        int, typer.Option(min=2, help="The oracle's episodes to imitate.", metavar="N")
    ] = 360,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over their frames.", metavar="N")] = 6,
    rounds: Annotated[
        int, typer.Option(min=0, help="Rounds of practice, of 16 episodes each.", metavar="N")
    ] = 14,
    latency: Annotated[str, typer.Option(metavar="SPEC", help="The delay to practise under.")] = "2.4s",
    seed: Annotated[
        int, typer.Option(min=0, help="Keys the cases and the network's start.", metavar="N")
    ] = 0,
    start_seed: Annotated[int | None, typer.Option(min=0, help=_START_SEED, metavar="N")] = None,
) -> None:
    """Train `watcher` again, on a CPU: imitation of the oracle, then reinforcement."""
    parse_latency(latency, 100)  # Now, and not a quarter of an hour in.
    if importlib.util.find_spec("torch") is None:
        raise InputError("training needs torch: install ivg-stream with its `train` extra")
    from ivg_stream.training.watcher.recipe import train_watcher

    start_seed = seed if start_seed is None else start_seed
    weights = train_watcher(out, episodes, epochs, rounds, latency, seed, start_seed, print_note)
    options = ["--option", f"weights={weights}", "--latency", latency, "--limit", "30"]
    print(f"Try it: ivg-stream run --model watcher {shlex.join(options)}")
