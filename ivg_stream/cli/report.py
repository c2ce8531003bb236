"""`ivg-stream report`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ivg_stream.cli.progress import tell

if TYPE_CHECKING:
    from ivg_stream.bench.pages.analysis import Analysis


class FormatChoice(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"
    html = "html"


class RowsChoice(StrEnum):
    arms = "arms"
    episodes = "episodes"
    mistakes = "mistakes"
    replies = "replies"
    metrics = "metrics"


class PlainFormatChoice(StrEnum):
    table = "table"
    json = "json"


RunDir = Annotated[Path, typer.Argument(metavar="DIR", help="A run's folder.")]
PlainFormat = Annotated[
    PlainFormatChoice, typer.Option("--format", case_sensitive=False, help="What to print.")
]


def report(
    folder: RunDir,
    form: Annotated[
        FormatChoice, typer.Option("--format", case_sensitive=False, help="What to print.")
    ] = FormatChoice.table,
    rows: Annotated[
        RowsChoice, typer.Option(case_sensitive=False, help="What a CSV row is.")
    ] = RowsChoice.arms,
    details: Annotated[bool, typer.Option("--details", help="Add every metric to the table.")] = False,
    plots: Annotated[
        Path | None, typer.Option(help="Save each plot here, as SVG and PNG.", metavar="DIR")
    ] = None,
) -> None:
    """Print a run's scores. With html, also write DIR/report.html."""
    from ivg_stream.bench.pages.analysis import analyse_run
    from ivg_stream.bench.reports import terminal
    from ivg_stream.bench.reports.as_json import as_json
    from ivg_stream.bench.reports.sheets import as_csv
    from ivg_stream.bench.reports.summary import summarise
    from ivg_stream.bench.scores.runs import score_run

    run = score_run(folder)
    analysis = analyse_run(run) if plots or form == "html" else None
    found = analysis.report if analysis else summarise(run)
    if form == "table":
        hint = ["", "--details shows every metric, and --format html makes a page with plots."]
        terminal.show([*terminal.summary(found), *(terminal.details(found) if details else hint)])
    else:
        for fault in found.run.damaged:
            tell(f"Damaged, and left out: {fault}")
        if analysis and form == "html":
            path = write_run_page(analysis, folder, also_print=not sys.stdout.isatty())
            tell(f"Wrote {path}" if path else "")
        else:
            _print_utf8(as_json(found) if form == "json" else as_csv(found, rows.value, folder))
    if analysis and plots:
        from ivg_stream.bench.pages.page import write_plots

        for path in write_plots(analysis, plots):
            tell(f"Wrote {path}")


def print_run_summary(out: Path) -> None:
    from ivg_stream.bench.pages.analysis import analyse_run
    from ivg_stream.bench.reports import terminal
    from ivg_stream.bench.scores.runs import score_run

    analysis = analyse_run(score_run(out))
    terminal.show(terminal.summary(analysis.report))
    if path := write_run_page(analysis, out):
        terminal.show([f"The full report: {path}"])


def write_run_page(analysis: "Analysis", folder: Path, also_print: bool = False) -> Path | None:
    """A folder that cannot be written to costs the page, and not the scores."""
    from ivg_stream.bench.pages.page import PAGE, as_page
    from ivg_stream.bench.store import write_atomically

    page = as_page(analysis)
    if also_print:
        _print_utf8(page)
    try:
        write_atomically(folder / PAGE, page.encode())
    except OSError as error:
        tell(f"Cannot write {folder / PAGE}: {error.strerror}")
        return None
    return folder / PAGE


def _print_utf8(text: str) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()
