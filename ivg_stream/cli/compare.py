"""`ivg-stream compare`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ivg_stream.cli import run_options
from ivg_stream.cli.progress import play_with_progress, print_note
from ivg_stream.cli.report import TableOrJson


class MetricChoice(StrEnum):
    success = "success"
    in_time = "in_time"
    prevention = "prevention"
    warned_in_time = "warned_in_time"


def compare(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR", help="One or more runs' folders.")],
    arm: Annotated[
        list[str] | None, typer.Option(help="Compare only this arm. Repeatable.", metavar="ID")
    ] = None,
    baseline: Annotated[
        str | None, typer.Option(help="Compare every other arm with this.", metavar="ID")
    ] = None,
    metric: Annotated[
        list[MetricChoice] | None,
        typer.Option(
            help="success, prevention, warned_in_time (the three by default) or in_time. Repeatable.",
            case_sensitive=False,
            metavar="NAME",
        ),
    ] = None,
    form: TableOrJson = "table",
    crossed: Annotated[
        bool, typer.Option("--crossed", help="Call the models again, each under each one's measured timing.")
    ] = False,
    out: run_options.Out = None,
    world: run_options.Worlds = None,
) -> None:
    """Compare arms or runs, paired on the episodes that they share."""
    from msgspec.structs import asdict

    from ivg_stream.bench.lab import compare as comparing
    from ivg_stream.bench.lab.compared_arms import arms_of, find_arm
    from ivg_stream.bench.lab.crossed import crossed_cells, crossed_runner, measured_arms
    from ivg_stream.bench.lab.terminal import describe_comparison
    from ivg_stream.bench.reports import terminal
    from ivg_stream.bench.reports.as_json import as_json
    from ivg_stream.bench.scores.metrics import METRICS, SHARES
    from ivg_stream.bench.scores.runs import score_run
    from ivg_stream.worlds.registry import register_worlds

    register_worlds(world or ())
    every_arm = arms_of([score_run(folder) for folder in dict.fromkeys(folders)])
    named = dict.fromkeys([*filter(None, [baseline]), *(arm or ())])
    chosen = [find_arm(every_arm, name) for name in named] if arm else every_arm
    metrics = [name for name in SHARES if name in metric] if metric else METRICS
    found = comparing.compare(chosen, metrics, find_arm(every_arm, baseline) if baseline else None)
    cells, complete = [], True
    if crossed:
        measured, out = measured_arms(chosen), out or folders[0] / "crossed"
        print_note(f"Calling {', '.join(each.model for each in measured)} again")
        complete = play_with_progress(crossed_runner(measured, out, tuple(world or ())), out).complete
        cells = crossed_cells(measured, out)
    if form == "json":
        print(as_json(asdict(found) | {"crossed": cells}), end="")
    else:
        terminal.show(describe_comparison(found, cells))
    if not complete:
        raise typer.Exit(1)
