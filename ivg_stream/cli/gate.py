"""`ivg-stream gate`."""

from pathlib import Path
from typing import Annotated

import typer

from ivg_stream.cli.progress import print_note
from ivg_stream.cli.report import RunDir
from ivg_stream.common.errors import InputError

_REQUIRE = "A measured value, as in 'success>=80%' or 'delay_ms.p90<=1500'. Repeatable."
_DROP = "Fail on a clear drop of more than this, as in success=5%. Repeatable."
_RISE = "Fail on a clear rise of more than this, as in delay_ms.p90=200ms or =10%. Repeatable."


def gate(
    folder: RunDir,
    require: Annotated[list[str] | None, typer.Option(help=_REQUIRE, metavar="TEST")] = None,
    baseline: Annotated[Path | None, typer.Option(help="An earlier run's folder.", metavar="DIR")] = None,
    max_drop: Annotated[list[str] | None, typer.Option(help=_DROP, metavar="METRIC=N")] = None,
    max_rise: Annotated[list[str] | None, typer.Option(help=_RISE, metavar="METRIC=N")] = None,
    arm: Annotated[
        list[str] | None, typer.Option(help="Check only this arm. Repeatable.", metavar="ID")
    ] = None,
    junit: Annotated[Path | None, typer.Option(help="Write JUnit XML here.", metavar="FILE")] = None,
    markdown: Annotated[
        Path | None, typer.Option(help="Write a Markdown summary here.", metavar="FILE")
    ] = None,
) -> None:
    """Hold a run to thresholds or to an earlier run. Exits 0 if it passes, 1 if it fails, 2 on bad input."""
    from ivg_stream.bench.gate.checking import check_run
    from ivg_stream.bench.gate.results import as_junit, as_markdown, last_line
    from ivg_stream.bench.reports import terminal

    found = check_run(folder, require or (), baseline, max_drop or (), max_rise or (), arm or ())
    for check in found.having("unsure"):
        print_note(f"warning: {check.arm}: {check.message}")
    terminal.show([*(f"ok  {each.arm}: {each.message}" for each in found.having("passed")), last_line(found)])
    if junit:
        _write(junit, as_junit(found))
    if markdown:
        _write(markdown, as_markdown(found).encode())
    if not found.passed:
        raise typer.Exit(1)


def _write(path: Path, data: bytes) -> None:
    """A fault here must not exit 1, which would read as a failed check."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
