"""`ivg-stream run`."""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from ivg_stream.cli.progress import play_with_progress, print_note
from ivg_stream.cli.report import write_run_page
from ivg_stream.cli.run_options import RunOptions, new_run_folder

if TYPE_CHECKING:
    from ivg_stream.bench.runner import Runner


def run(options: RunOptions) -> None:
    """Play episodes with one or more models, and print their scores."""
    config = options.run_config()  # First, so that a bad one is refused before the rest is loaded.
    from ivg_stream.bench.runner import Runner

    runner = Runner(config)
    if options.dry_run:
        return print_estimate(runner)
    out = options.out or new_run_folder()
    complete = play_and_write_videos(runner, out)
    print_run_summary(out)
    if not complete:
        raise typer.Exit(1)


def print_run_summary(out: Path) -> None:
    from ivg_stream.bench.pages.analysis import analyse_run
    from ivg_stream.bench.reports import terminal
    from ivg_stream.bench.scores.runs import score_run

    analysis = analyse_run(score_run(out))
    terminal.show(terminal.summary(analysis.report))
    if path := write_run_page(analysis, out):
        terminal.show([f"The full report: {path}"])


def play_and_write_videos(runner: "Runner", out: Path) -> bool:
    """Whether every episode was scored."""
    from ivg_stream.bench.videos import write_videos

    progress = play_with_progress(runner, out)
    for video in write_videos(out, runner.config.video):
        print_note(f"Wrote {video}")
    return progress.complete


def print_estimate(runner: "Runner") -> None:
    from ivg_stream.bench.estimate import ASSUMPTIONS, estimate
    from ivg_stream.bench.reports import terminal
    from ivg_stream.bench.reports.tables import Grid
    from ivg_stream.bench.reports.wording import money

    grid = Grid(("arm", "episodes", "world minutes", "calls", "tokens", "cost"), [])
    for each in estimate(runner):
        counts = (each.episodes, round(each.world_seconds / 60), each.calls, each.tokens)
        grid.rows.append((each.arm, *(f"{count:,}" for count in counts), money(each.cost)))
    terminal.show([grid, "", ASSUMPTIONS])
