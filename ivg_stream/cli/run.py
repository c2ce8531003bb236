"""`ivg-stream run`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ivg_stream.cli.model_options import changed
from ivg_stream.cli.progress import play_with_progress, tell
from ivg_stream.cli.report import print_run_summary
from ivg_stream.cli.run_options import Clock, Mode, RunOptions, Video, new_run_folder
from ivg_stream.common.errors import InputError

if TYPE_CHECKING:
    from ivg_stream.bench.runner import Runner

_MODEL = (
    "silent, oracle, nag, reciter, watcher, ws://HOST:PORT, openai/NAME, FILE.py:NAME and more. Repeatable."
)
_LATENCY = "measured, 2.4s, lognormal:3.4s,6.9s and more. Repeatable: every model meets every latency."


def run(
    *,
    model: Annotated[list[str] | None, typer.Option(help=_MODEL, metavar="SPEC")] = None,
    latency: Annotated[list[str] | None, typer.Option(help=_LATENCY, metavar="SPEC")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Estimate calls and cost, and play nothing.")
    ] = False,
    no_mistakes: Annotated[
        bool, typer.Option("--no-mistakes", help="Schedule none, to show the harm that an assistant does.")
    ] = False,
    clock: Clock = None,
    mode: Mode = None,
    options: RunOptions,
    video: Video = None,
) -> None:
    """Play episodes with one or more models, and print their scores."""
    from ivg_stream.bench.runner import Runner

    if not model and not options.config:
        raise InputError("name a model with --model (try --model oracle), or give --config FILE")
    if latency and not all(spec.strip() for spec in latency):
        raise InputError("--latency is empty: write it like 2.4s or measured")
    config = options.run_config(model)
    latencies: list[str | None] = [*latency] if latency else [None]
    arms = tuple(
        changed(arm, latency=spec, name=arm.name and spec and f"{arm.name}@{spec}", clock=clock, mode=mode)
        for arm in config.arms
        for spec in latencies
    )
    runner = Runner(changed(config, arms=arms, no_mistakes=no_mistakes or None, video=video))
    if dry_run:
        _print_estimate(runner)
    else:
        _play_and_report(runner, options.out or new_run_folder())


def _play_and_report(runner: "Runner", out: Path) -> None:
    from ivg_stream.bench.filming import film_run

    progress = play_with_progress(runner, out)
    for video in film_run(out, runner.config.video):
        tell(f"Wrote {video}")
    print_run_summary(out)
    if not progress.complete:
        raise typer.Exit(1)


def _print_estimate(runner: "Runner") -> None:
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
