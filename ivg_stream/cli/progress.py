"""A progress bar for work other than a run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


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
