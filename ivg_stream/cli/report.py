"""`ivg-stream report`."""

import sys
from pathlib import Path


def report(folder: Path, format: str = "table") -> None:
    """Print a run's scores."""
    from ivg_stream.bench.reports import terminal
    from ivg_stream.bench.reports.as_json import as_json
    from ivg_stream.bench.reports.summary import load_report

    found = load_report(folder)
    if format == "json":
        sys.stdout.write(as_json(found))
    else:
        terminal.show([*terminal.summary(found), *terminal.details(found)])


def print_run_summary(out: Path) -> None:
    from ivg_stream.bench.reports import terminal
    from ivg_stream.bench.reports.summary import load_report

    terminal.show(terminal.summary(load_report(out)))
