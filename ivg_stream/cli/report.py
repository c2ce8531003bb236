"""`ivg-stream report`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ivg_stream.cli.progress import print_note

if TYPE_CHECKING:
    from ivg_stream.bench.pages.analysis import Analysis


RunDir = Annotated[Path, typer.Argument(metavar="DIR", help="A run's folder.")]
_FORMAT = typer.Option("--format", case_sensitive=False, help="What to print.")
TableOrJson = Annotated[Literal["table", "json"], _FORMAT]


def report(
    folder: RunDir,
    form: Annotated[Literal["table", "json", "csv", "html"], _FORMAT] = "table",
    rows: Annotated[
        Literal["arms", "episodes", "mistakes", "replies", "metrics"],
        typer.Option(case_sensitive=False, help="What a CSV row is."),
    ] = "arms",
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
            print_note(f"Damaged, and left out: {fault}")
        if analysis and form == "html":
            if path := write_run_page(analysis, folder, also_print=not sys.stdout.isatty()):
                print_note(f"Wrote {path}")
        else:
            _print_utf8(as_json(found) if form == "json" else as_csv(found, rows, folder))
    if analysis and plots:
        from ivg_stream.bench.pages.page import write_plots

        for path in write_plots(analysis, plots):
            print_note(f"Wrote {path}")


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
        print_note(f"Cannot write {folder / PAGE}: {error.strerror}")
        return None
    return folder / PAGE


def _print_utf8(text: str) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()
