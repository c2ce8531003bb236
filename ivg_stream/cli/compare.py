"""`ivg-stream compare`."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ivg_stream.cli import run_options as how
from ivg_stream.cli.progress import play_with_progress, tell
from ivg_stream.cli.report import PlainFormat, PlainFormatChoice

if TYPE_CHECKING:
    from rich.console import RenderableType

    from ivg_stream.bench.lab.compare import Comparison
    from ivg_stream.bench.lab.crossed import Cell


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
    form: PlainFormat = PlainFormatChoice.table,
    crossed: Annotated[
        bool, typer.Option("--crossed", help="Call the models again, each under each one's measured timing.")
    ] = False,
    out: how.Out = None,
    world: how.Worlds = None,
) -> None:
    """Compare arms or runs, paired on the episodes that they share."""
    from msgspec.structs import asdict

    from ivg_stream.bench.lab import compare as pairing
    from ivg_stream.bench.lab.crossed import crossed_runner, crossed_table, measured_entrants
    from ivg_stream.bench.lab.entrants import entrants_of, find_entrant
    from ivg_stream.bench.reports import terminal
    from ivg_stream.bench.reports.as_json import as_json
    from ivg_stream.bench.scores.metrics import SHARES
    from ivg_stream.bench.scores.runs import score_run
    from ivg_stream.worlds.registry import register_worlds

    register_worlds(world or ())
    everyone = entrants_of([score_run(folder) for folder in dict.fromkeys(folders)])
    named = dict.fromkeys([*filter(None, [baseline]), *(arm or ())])
    entrants = [find_entrant(everyone, name) for name in named] if arm else everyone
    metrics = [name for name in SHARES if name in metric] if metric else pairing.METRICS
    found = pairing.compare(entrants, metrics, find_entrant(everyone, baseline) if baseline else None)
    cells, complete = [], True
    if crossed:
        measured, out = measured_entrants(entrants), out or folders[0] / "crossed"
        tell(f"Calling {', '.join(each.scored.arm.model for each in measured)} again")
        complete = play_with_progress(crossed_runner(measured, out, tuple(world or ())), out).complete
        cells = crossed_table(measured, out)
    if form == "json":
        print(as_json(asdict(found) | {"crossed": cells}), end="")
    else:
        terminal.show([*_describe(found), *_describe_crossed(cells)])
    if not complete:
        raise typer.Exit(1)


def _describe(found: "Comparison") -> Iterator["RenderableType"]:
    from ivg_stream.bench.lab.tables import difference_table, ranking_table, swap_sentence
    from ivg_stream.bench.reports.terminal import table

    for (first, second), rows in groupby(found.differences, lambda each: (each.first, each.second)):
        grid = difference_table(list(rows))
        yield from (f"first: {first}   second: {second}", table(grid.head, grid.rows), "")
    yield "Points are the second less the first, on the episodes scored in both; for"
    yield "prevention, on the mistakes that began in both."
    if found.rankings:
        grid = ranking_table(found.rankings)
        yield from ("", table(grid.head, grid.rows, names=3))
        yield from map(swap_sentence, found.swaps)
        if not found.swaps and len(found.rankings) > len({each.metric for each in found.rankings}):
            yield "No two models change places."
    yield from (f"{note}." for note in found.notes)


def _describe_crossed(cells: Sequence["Cell"]) -> Iterator["RenderableType"]:
    from ivg_stream.bench.reports.terminal import table
    from ivg_stream.bench.reports.wording import with_interval

    if cells:
        heads = {"success": "success", "prevention": "prevented", "warned_in_time": "warned in time"}
        shown = {
            metric: head for metric, head in heads.items() if any(getattr(each, metric).of for each in cells)
        }
        rows = (
            (
                each.model,
                each.timing_of,
                *(with_interval(getattr(each, metric)) for metric in shown),
                str(each.void),
            )
            for each in cells
        )
        yield from ("", table(("model", "with the timing of", *shown.values(), "void"), rows, names=2))
