"""Progress and notes, on standard error."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from ivg_stream.common.text import for_terminal

if TYPE_CHECKING:
    from ivg_stream.bench.progress import Progress
    from ivg_stream.bench.runner import Runner

LINE_EVERY_S = 15
MOST_NOTES = 20


def print_note(text: str) -> None:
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

    from ivg_stream.bench.reports.wording import counted

    console = Console(stderr=True)
    columns = (bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeElapsedColumn(), "{task.description}")
    bar = bars.Progress(*columns, console=console, disable=not console.is_terminal, refresh_per_second=2)
    task = bar.add_task("", total=runner.progress.planned)
    began = last_line = time.monotonic()
    announced, notes_shown = False, 0

    def show(progress: "Progress") -> None:
        nonlocal last_line, announced, notes_shown
        if not announced:
            announced, left = True, counted(progress.planned - progress.resumed, "episode")
            kept = f", which has {progress.resumed} already scored" if progress.resumed else ""
            print_note(f"Playing {left} into {out}{kept}")
        figures = _figures(progress)
        bar.update(task, completed=progress.finished, description=", ".join(figures))
        for note in progress.notes[notes_shown:MOST_NOTES]:
            print_note(note)
        notes_shown = len(progress.notes)
        if not console.is_terminal and time.monotonic() - last_line > LINE_EVERY_S:
            last_line = time.monotonic()
            done = f"{progress.finished}/{progress.planned} episodes after {_rough_time(last_line - began)}"
            print_note(", ".join([done, *figures]))

    try:
        with bar:
            show(runner.run(out, show))
    except KeyboardInterrupt:
        print_note(f"Stopped. Finished episodes are kept: resume with the same command and --out {out}")
        raise typer.Exit(130) from None
    return runner.progress


def _figures(progress: "Progress") -> list[str]:
    figures = {
        f"about {_rough_time(progress.seconds_left or 0)} left": progress.seconds_left,
        f"{progress.tokens:,} tokens": progress.tokens,
        f"cost {progress.cost:.2f}": progress.cost,
        f"{progress.void} void": progress.void,
    }
    return [words for words, amount in figures.items() if amount]


def _rough_time(seconds: float) -> str:
    if seconds < 100:
        return f"{math.ceil(seconds)} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"
