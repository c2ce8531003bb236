"""A report as tables for a terminal."""

import os
from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

from ivg_stream.bench.reports import wording
from ivg_stream.bench.reports.shapes import ArmReport, Report
from ivg_stream.bench.reports.tables import arm_tables, recording_table, telling_splits, voice_table
from ivg_stream.common.text import for_terminal


def plain(text: str) -> Text:
    """Neither markup nor escapes in it are obeyed."""
    return Text(for_terminal(text))


def table(head: Sequence[str], rows: Iterable[Sequence[str]], names: int = 1) -> Table:
    """The first `names` columns are words, and the rest figures."""
    columns = (
        Column(plain(title), overflow="fold", justify="left" if at < names else "right", no_wrap=at >= names)
        for at, title in enumerate(head)
    )
    made = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        made.add_row(*map(plain, row))
    return made


def show(parts: Iterable[RenderableType]) -> None:
    console = Console(highlight=False, emoji=False, markup=False)
    if not console.is_terminal and "COLUMNS" not in os.environ:
        # A file or a pipe has no edge, and a name that is folded there cannot be searched for.
        console.width = 400
    for part in parts:
        # A line is left whole, so that a path in it can be copied.
        console.print(plain(part) if isinstance(part, str) else part, soft_wrap=isinstance(part, str))


def summary(report: Report) -> Iterator[RenderableType]:
    """Fits 80 columns."""
    if "closed" in report.run.loops:
        yield table(("arm", "scored", "void", "success", "prevented", "delay"), map(_row, report.arms))
    if "open" in report.run.loops:
        yield table((grid := recording_table(report.arms)).head, grid.rows)
    yield "Brackets hold 95% intervals. The delay is the median charged."
    if (grid := voice_table(report.arms)).rows:
        yield table(grid.head, grid.rows)
    for arm in report.arms:
        names = [name for name in ("world", "suite") if name in telling_splits(arm) and arm.success.of]
        yield from (_success_by(arm, name) for name in names)
        if arm.success.of and (harm := wording.harms(arm)):
            yield f"{arm.id} {harm}."
        if arm.cost_per_hour is not None or arm.parts:
            yield _running_cost(arm)
        if arm.notes:
            yield f"{arm.id}: {'; '.join(arm.notes)}."
    yield from (f"Warning: {warning}." for warning in report.run.warnings)
    yield from (f"Damaged, and left out: {fault}" for fault in report.run.damaged)


def details(report: Report) -> Iterator[RenderableType]:
    for arm in report.arms:
        if arm.scored:
            yield from ("", f"== {arm.id} ==")
            for grid in arm_tables(arm):
                yield from ("", table(grid.head, grid.rows))


def _running_cost(arm: ArmReport) -> str:
    said = [f"costs {wording.money(arm.cost_per_hour)} an hour"] if arm.cost_per_hour is not None else []
    for name, part in arm.parts.items():
        figures = [f"{wording.percent(part.share)} of replies"]
        figures += [wording.seconds(part.delay_ms.median)] if part.delay_ms else []
        figures += [f"{wording.money(part.cost_per_hour)} an hour"] if part.cost_per_hour else []
        said.append(f"{name}: {', '.join(figures)}")
    return f"{arm.id}: {'; '.join(said)}."


def _success_by(arm: ArmReport, split: str) -> str:
    rates = {name: scores.success.rate for name, scores in telling_splits(arm)[split].items()}
    if split == "world":
        rates["their mean"] = arm.world_mean["success"].mean
    shown = (f"{name} {wording.percent(rate)}" for name, rate in rates.items() if rate is not None)
    return f"{arm.id}, success by {split}: {', '.join(shown)}."


def _row(arm: ArmReport) -> tuple[str, ...]:
    return (
        arm.id + "*" * bool(arm.degraded or arm.look != "clear"),
        f"{arm.scored}/{arm.planned}",
        str(arm.void),
        wording.with_interval(arm.success),
        wording.with_interval(arm.prevention),
        wording.seconds(arm.delay_ms.median if arm.delay_ms else None),
    )
