"""Progress and notes, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from ivg_stream.common.text import for_terminal

if TYPE_CHECKING:
    from ivg_stream.bench.runner import Progress, Runner


def tell(text: str) -> None:
    if text:
        print(for_terminal(text), file=sys.stderr)


@contextmanager
def counting(what: str, total: int | None) -> Iterator[Callable[[], None]]:
    """Gives the function that counts one step. It shows only on a terminal."""
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    columns = (bars.TextColumn(what), bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeElapsedColumn())
    hidden = not console.is_terminal
    with bars.Progress(
        *columns, console=console, disable=hidden, transient=True, refresh_per_second=2
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda: bar.advance(task)


def play_with_progress(runner: "Runner", out: Path) -> "Progress":
    """Shows a bar on a terminal, and an occasional line elsewhere. Ctrl-C exits with status 130."""
    from rich import progress as bars
    from rich.console import Console

    console, began, told = Console(stderr=True), time.monotonic(), set[str]()
    columns = (bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeElapsedColumn(), bars.TextColumn("left"),
               bars.TimeRemainingColumn(), bars.TextColumn("{task.description}"))  # fmt: skip
    bar = bars.Progress(*columns, console=console, disable=not console.is_terminal, refresh_per_second=2)
    task, last_line, announced = bar.add_task("", total=runner.progress.planned), began, False

    def show(progress: "Progress") -> None:
        nonlocal last_line, announced
        if not announced:
            announced, left = True, progress.planned - progress.resumed
            kept = f", which has {progress.resumed} already scored" * bool(progress.resumed)
            tell(f"Playing {left} episode{'s' * (left != 1)} into {out}{kept}")
        figures = {
            f"{progress.tokens:,} tokens": progress.tokens,
            f"cost {progress.cost:.2f}": progress.cost,
            f"{progress.void} void": progress.void,
        }
        status = ", ".join(words for words, amount in figures.items() if amount)
        bar.update(task, completed=progress.finished, description=status)
        for note in [note for note in progress.notes if note not in told][: max(0, 20 - len(told))]:
            told.add(note)
            tell(note)
        if not console.is_terminal and time.monotonic() - last_line > 15:
            last_line = time.monotonic()
            tell(f"{progress.finished}/{progress.planned} episodes after {last_line - began:.0f} s {status}")

    try:
        with bar:
            show(runner.run(out, show))
    except KeyboardInterrupt:
        tell(f"Stopped. Finished episodes are kept: resume with the same command and --out {out}")
        raise typer.Exit(130) from None
    return runner.progress
