"""A report as tables for a terminal."""

import os
from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from ivg_stream.bench.reports import tables, wording
from ivg_stream.bench.reports.shapes import ArmReport, Report
from ivg_stream.bench.reports.tables import Grid, informative_splits
from ivg_stream.common.text import for_terminal

TABLE_KEY = "Brackets hold 95% intervals. The delay is the median charged."


def show(parts: Iterable[str | Grid]) -> None:
    """Prints lines and tables. Neither markup nor escapes in them are obeyed."""
    console = Console(highlight=False, emoji=False, markup=False)
    if not console.is_terminal and "COLUMNS" not in os.environ:
        # A file or a pipe has no edge, and a name that is folded there cannot be searched for.
        console.width = 400
    for part in parts:
        if isinstance(part, Grid):
            console.print(_table(part))
        else:
            # A line is left whole, so that a path in it can be copied.
            console.print(_text(part), soft_wrap=True)


def _text(text: str) -> Text:
    return Text(for_terminal(text))


def _table(grid: Grid) -> Table:
    words, figures = grid.head[: grid.names], grid.head[grid.names :]
    columns = [Column(_text(title), overflow="fold") for title in words]
    columns += [Column(_text(title), overflow="fold", justify="right", no_wrap=True) for title in figures]
    table = Table(*columns, box=None, pad_edge=False)
    for row in grid.rows:
        table.add_row(*map(_text, row))
    return table


def summary(report: Report) -> Iterator[str | Grid]:
    """Fits 80 columns."""
    if "closed" in report.run.loops:
        yield tables.summary_table(report.arms)
    if "open" in report.run.loops:
        yield tables.recording_table(report.arms)
    yield TABLE_KEY
    if (grid := tables.voice_table(report.arms)).rows:
        yield grid
    for arm in report.arms:
        names = [name for name in ("world", "suite") if name in informative_splits(arm) and arm.success.of]
        yield from (_success_by(arm, name) for name in names)
        if arm.success.of and (harm := wording.harms(arm)):
            yield f"{arm.id} {harm}."
        if arm.cost_per_hour is not None or arm.parts:
            yield _running_cost(arm)
        if arm.notes:
            yield f"{arm.id}: {'; '.join(arm.notes)}."
    yield from (f"Warning: {warning}." for warning in report.run.warnings)
    yield from (f"Damaged, and left out: {fault}" for fault in report.run.damaged)


def details(report: Report) -> Iterator[str | Grid]:
    for arm in report.arms:
        if arm.scored:
            yield from ("", f"== {arm.id} ==")
            for grid in tables.arm_tables(arm):
                yield from ("", grid)


def _running_cost(arm: ArmReport) -> str:
    said = [f"costs {wording.money(arm.cost_per_hour)} an hour"] if arm.cost_per_hour is not None else []
    for name, part in arm.parts.items():
        figures = [f"{wording.percent(part.share)} of replies"]
        figures += [wording.seconds(part.delay_ms.median)] if part.delay_ms else []
        figures += [f"{wording.money(part.cost_per_hour)} an hour"] if part.cost_per_hour else []
        said.append(f"{name}: {', '.join(figures)}")
    return f"{arm.id}: {'; '.join(said)}."


def _success_by(arm: ArmReport, split: str) -> str:
    rates = {name: scores.success.rate for name, scores in informative_splits(arm)[split].items()}
    if split == "world":
        rates["their mean"] = arm.world_mean["success"].mean
    shown = (f"{name} {wording.percent(rate)}" for name, rate in rates.items() if rate is not None)
    return f"{arm.id}, success by {split}: {', '.join(shown)}."
