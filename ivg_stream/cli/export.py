"""`ivg-stream export`."""

from pathlib import Path
from typing import Annotated

import typer

from ivg_stream.cli.run_options import Worlds


def export(
    run: Annotated[Path, typer.Argument(metavar="DIR", help="A run of the oracle or of a model.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder for the data set.")],
    silent_share: Annotated[
        float, typer.Option(min=0, max=1, help="The share of silent replies to keep.", metavar="N")
    ] = 0.1,
    successes_only: Annotated[
        bool, typer.Option("--successes-only", help="Leave out failed episodes.")
    ] = False,
    world: Worlds = None,
) -> None:
    """Write a run as a chat-with-images data set that Hugging Face `datasets` loads."""
    from ivg_stream.training.export import export_run
    from ivg_stream.worlds.registry import register_worlds

    register_worlds(world or ())
    count = export_run(run, out, silent_share, successes_only)
    print(
        f'Wrote {count} examples. Load them with datasets.load_dataset("imagefolder", data_dir={str(out)!r}).'
    )
