"""`ivg-stream export`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ivg_stream.cli.run_options import Worlds
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import for_terminal


def export(
    run: Annotated[Path, typer.Argument(metavar="DIR", help="A run of the oracle or of a model.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder to write in.")],
    format: Annotated[
        Literal["chat", "qualcomm", "videos"],
        typer.Option(
            help="A data set to imitate; a benchmark's predictions; or videos with their mistakes marked."
        ),
    ] = "chat",
    silent_share: Annotated[
        float, typer.Option(min=0, max=1, help="The share of silent replies to keep.", metavar="N")
    ] = 0.1,
    successes_only: Annotated[
        bool, typer.Option("--successes-only", help="Leave out failed episodes.")
    ] = False,
    world: Worlds = None,
) -> None:
    """Write a run as a data set that Hugging Face `datasets` loads, as predictions, or as recordings."""
    from ivg_stream.bench.exports.predictions import export_predictions
    from ivg_stream.bench.exports.videos import export_videos
    from ivg_stream.bench.scores.runs import score_run
    from ivg_stream.training.export import export_run
    from ivg_stream.worlds.registry import register_worlds

    register_worlds(world or ())
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} is not empty: give a new folder")
    if format != "chat":
        if successes_only:
            raise InputError("--successes-only is for --format chat")
        for line in (export_predictions if format == "qualcomm" else export_videos)(score_run(run), out):
            print(for_terminal(line), flush=True)
        return
    count = export_run(run, out, silent_share, successes_only)
    print(
        f'Wrote {count} examples. Load them with datasets.load_dataset("imagefolder", data_dir={str(out)!r}).'
    )
