"""`ivg-stream run`."""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from ivg_stream.cli.progress import play_with_progress, tell
from ivg_stream.cli.report import print_run_summary
from ivg_stream.cli.run_options import RunOptions, new_run_folder

if TYPE_CHECKING:
    from ivg_stream.bench.runner import Runner


def run(options: RunOptions) -> None:
    """Play episodes with one or more models, and print their scores."""
    config = options.run_config()  # First, so that a bad one is refused before the rest is loaded.
    from ivg_stream.bench.runner import Runner

    runner = Runner(config)
    if options.dry_run:
        print_estimate(runner)
    else:
        _play_and_report(runner, options.out or new_run_folder())


def _play_and_report(runner: "Runner", out: Path) -> None:
    complete = play_and_film(runner, out)
    print_run_summary(out)
    if not complete:
        raise typer.Exit(1)


def play_and_film(runner: "Runner", out: Path) -> bool:
    """Whether every episode was scored."""
    from ivg_stream.bench.videos import write_videos

    progress = play_with_progress(runner, out)
    for video in write_videos(out, runner.config.video):
        tell(f"Wrote {video}")
    return progress.complete


def print_estimate(runner: "Runner") -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from ivg_stream.bench.estimate import ASSUMPTIONS, estimate
    from ivg_stream.common.text import for_terminal

    figures = (
        Column(name, justify="right") for name in ("episodes", "world minutes", "calls", "tokens", "cost")
    )
    table = Table(Column("arm", overflow="fold"), *figures, box=None)
    for arm in estimate(runner):
        counts = (
            f"{count:,}" for count in (arm.episodes, round(arm.world_seconds / 60), arm.calls, arm.tokens)
        )
        table.add_row(Text(for_terminal(arm.arm)), *counts, "-" if arm.cost is None else f"{arm.cost:,.2f}")
    Console(highlight=False).print(table, "", ASSUMPTIONS, sep="\n")
