"""`ivg-stream sweep`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ivg_stream.cli.progress import play_with_progress, tell
from ivg_stream.cli.report import PlainFormat, PlainFormatChoice, write_run_page
from ivg_stream.cli.run_options import RunOptions, new_run_folder
from ivg_stream.common.errors import InputError

if TYPE_CHECKING:
    from rich.console import RenderableType

    from ivg_stream.bench.config import RunConfig
    from ivg_stream.bench.lab.sweep import Sweep

_LATENCY = "Fixed delays, repeated or with commas (0s,1s,2s,3s,5s,8s,12s). 0s is always played."
_TARGET = "Find the longest delay that still scores this, as in 80%."


def sweep(
    *,
    folder: Annotated[
        Path | None, typer.Argument(metavar="DIR", help="Read this finished sweep, and play nothing.")
    ] = None,
    model: Annotated[list[str] | None, typer.Option(help="As for run. Repeatable.", metavar="SPEC")] = None,
    latency: Annotated[list[str] | None, typer.Option(help=_LATENCY, metavar="TIME")] = None,
    target: Annotated[str | None, typer.Option(help=_TARGET, metavar="SCORE")] = None,
    form: PlainFormat = PlainFormatChoice.table,
    options: RunOptions,
) -> None:
    """Score a model at a series of delays, and find its latency budget."""
    from ivg_stream.bench.pages.analysis import analyse_run
    from ivg_stream.bench.reports import terminal
    from ivg_stream.bench.reports.as_json import as_json
    from ivg_stream.bench.runner import Runner
    from ivg_stream.bench.scores.runs import score_run

    bar, complete = _read_target(target), True
    if bool(folder) == bool(model or options.config):
        raise InputError("give either --model SPEC (try --model oracle) or --config FILE, or a finished DIR")
    if not folder:
        runner = Runner(_swept(options.run_config(model), latency or []))
        folder = options.out or new_run_folder()
        complete = play_with_progress(runner, folder).complete
    analysis = analyse_run(score_run(folder), bar)
    if not analysis.sweep.models and complete:
        raise InputError(
            f"{folder} is no sweep: that needs `silent`, and a model at 0s and another fixed delay"
        )
    page = write_run_page(analysis, folder)
    if form == "json":
        print(as_json(analysis.sweep), end="")
    else:
        terminal.show(_describe(analysis.sweep))
    tell(f"The full report: {page}" if page else "")
    if not complete:
        raise typer.Exit(1)


def _read_target(text: str | None) -> float | None:
    if text is None:
        return None
    try:
        number = float(text.strip().removesuffix("%"))
    except ValueError:
        number = 0
    share = number / 100 if "%" in text or number > 1 else number
    if not 0 < share <= 1:
        raise InputError(f"--target {text[:40]!r}: write it like 80% or 0.8")
    return share


def _swept(config: "RunConfig", given: list[str]) -> "RunConfig":
    """Each arm at each delay, and `silent`."""
    from msgspec.structs import replace

    from ivg_stream.bench.config import Arm
    from ivg_stream.bench.lab.sweep import DEFAULT_LATENCIES
    from ivg_stream.latency.specs import parse_latency

    specs = [part.strip() for each in given for part in ([each] if ":" in each else each.split(","))]
    delays: dict[float, str] = {}
    for spec in (*(specs or DEFAULT_LATENCIES), "0s"):
        delay_ms = parse_latency(spec, config.timing_in_force().tick_ms, config.protocol == "ivg").fixed_ms
        if delay_ms is None:
            raise InputError(
                f"a sweep takes fixed delays such as 2s, not {spec[:60]!r}: play that with `run`"
            )
        delays.setdefault(delay_ms, spec)
    if len(delays) < 2:
        raise InputError("a sweep needs a delay above 0s")
    arms = [
        replace(arm, latency=delays[ms], name=arm.name and f"{arm.name}@{delays[ms]}")
        for arm in config.arms
        if arm.model != "silent"
        for ms in sorted(delays)
    ]
    if not arms:
        raise InputError("`silent` is what a sweep measures against, and has no budget: name another model")
    return replace(config, arms=(*arms, Arm("silent")))


def _describe(found: "Sweep") -> Iterator["RenderableType"]:
    from ivg_stream.bench.lab.tables import budget_sentence, budget_table, curve_table
    from ivg_stream.bench.reports.terminal import table

    for model in found.models:
        yield f"{model.model}, on {model.episodes} episode{'s' * (model.episodes != 1)}"
        budgets = budget_table("mistake", model.by_mistake), budget_table("window length", model.by_window)
        for grid in (curve_table(model), *budgets):
            yield from (table(grid.head, grid.rows), "") if grid.rows else ()
        yield from (budget_sentence(model, metric, found.target) for metric in model.metrics)
        yield ""
    yield "Brackets hold 95% intervals. A window runs from a mistake's cue to its commit."
    yield from (f"{note}." for note in found.notes)
