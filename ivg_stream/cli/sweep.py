"""`ivg-stream sweep`."""

from pathlib import Path
from typing import Annotated

import typer

from ivg_stream.cli.option_groups import flag_values, usual_values
from ivg_stream.cli.progress import print_note
from ivg_stream.cli.report import TableOrJson, write_run_page
from ivg_stream.cli.run import play_and_write_videos, print_estimate
from ivg_stream.cli.run_options import RunOptions, new_run_folder
from ivg_stream.common.errors import InputError
from ivg_stream.common.shares import parse_share

_VARY = "Play each of these values of a flag, as in fps=1,2,4. Repeatable: every combination is played."
_TARGET = "Find the longest delay, or with --vary the cheapest setting, that scores this, as in 80%."


def sweep(
    *,
    folder: Annotated[
        Path | None, typer.Argument(metavar="DIR", help="Read this finished sweep, and play nothing.")
    ] = None,
    vary: Annotated[list[str] | None, typer.Option(help=_VARY, metavar="FLAG=A,B")] = None,
    target: Annotated[str | None, typer.Option(help=_TARGET, metavar="SCORE")] = None,
    form: TableOrJson = "table",
    options: RunOptions,
) -> None:
    """Find a model's latency budget, or with --vary its best settings.

    Without --vary, --latency takes fixed delays (0s,1s,2s,3s,5s,8s,12s), and 0s and `silent` are always played.
    """
    from ivg_stream.bench.lab.terminal import describe_sweep
    from ivg_stream.bench.pages.analysis import analyse_run
    from ivg_stream.bench.reports import terminal
    from ivg_stream.bench.reports.as_json import as_json
    from ivg_stream.bench.scores.runs import score_run
    from ivg_stream.cli.varying import read_vary, sweep_runner

    bar, complete = read_target(target), True
    if bool(folder) == bool(options.model or options.config or vary):
        raise InputError("give either --model SPEC (try --model oracle) or --config FILE, or a finished DIR")
    if not folder:
        runner = sweep_runner(options, read_vary(vary or ()))
        if options.dry_run:
            return print_estimate(runner)
        folder = options.out or new_run_folder()
        complete = play_and_write_videos(runner, folder)
    elif unused := _given_flags(options):
        print_note(f"Ignoring {', '.join(unused)}: a finished sweep is read whole, and nothing is played.")
    analysis = analyse_run(score_run(folder), bar)
    if not analysis.sweep.models and not analysis.sweep.settings and complete:
        raise InputError(
            f"{folder} is no sweep: that needs --vary, or `silent` and a model at 0s and another fixed delay"
        )
    page = write_run_page(analysis, folder)
    if form == "json":
        print(as_json(analysis.sweep), end="")
    else:
        terminal.show(describe_sweep(analysis.sweep))
    if page:
        print_note(f"The full report: {page}")
    if not complete:
        raise typer.Exit(1)


def _given_flags(options: RunOptions) -> list[str]:
    usual = usual_values(RunOptions)
    return [f"--{name}" for name, value in flag_values(options).items() if value != usual[name]]


def read_target(text: str | None) -> float | None:
    if text is None:
        return None
    if not 0 < (share := parse_share(text)) <= 1:
        raise InputError(f"--target {text[:40]!r}: write it like 80% or 0.8")
    return share
