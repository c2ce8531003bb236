"""`ivg-stream train`."""

import importlib.util
import sys
from pathlib import Path
from typing import Annotated

import typer

from ivg_stream.common.errors import InputError


def train(
    out: Annotated[Path, typer.Option(metavar="DIR", help="For the weights. The same one again resumes.")],
    episodes: Annotated[
        int, typer.Option(min=2, help="The oracle's episodes to imitate.", metavar="N")
    ] = 360,
    epochs: Annotated[
        int, typer.Option(min=1, help="Passes of the eyes over their frames.", metavar="N")
    ] = 6,
    rounds: Annotated[
        int, typer.Option(min=0, help="Rounds of reinforcement, of 16 episodes each.", metavar="N")
    ] = 20,
    seed: Annotated[
        int, typer.Option(min=0, help="Keys the cases and the network's start.", metavar="N")
    ] = 0,
) -> None:
    """Train `watcher` again, on a CPU: imitation of the oracle, then reinforcement."""
    if importlib.util.find_spec("torch") is None:
        raise InputError("training needs torch: install ivg-stream with its `train` extra")
    from ivg_stream.training.watcher.recipe import train_watcher

    weights = train_watcher(
        out, episodes, epochs, rounds, seed, lambda line: print(line, file=sys.stderr, flush=True)
    )
    print(f"Try it: ivg-stream run --model watcher --option weights={weights}")
