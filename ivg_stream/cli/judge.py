"""`ivg-stream judge`."""

from functools import partial
from typing import Annotated

import typer

from ivg_stream.cli import run_options
from ivg_stream.cli.model_options import EndpointOptions
from ivg_stream.cli.progress import counting, print_note
from ivg_stream.cli.report import RunDir, write_run_page

_MODEL = "openai/NAME, anthropic/NAME, gemini/NAME or FILE.py:NAME. Repeatable."


def judge(
    *,
    folder: RunDir,
    model: Annotated[list[str], typer.Option(help=_MODEL, metavar="SPEC")],
    concurrency: Annotated[int, typer.Option(help="Calls at once.", min=1, max=256, metavar="N")] = 4,
    endpoint: EndpointOptions,
    price: run_options.Price = None,
    world: run_options.Worlds = None,
) -> None:
    """Have models rate what the assistant said. Running it again asks only for what is missing."""
    from ivg_stream.adapters.registry import check_text_spec
    from ivg_stream.bench.config import StandIn
    from ivg_stream.bench.judging.judge import Judge
    from ivg_stream.bench.pages.analysis import analyse_run
    from ivg_stream.bench.reports import terminal
    from ivg_stream.bench.reports.tables import Grid, Row
    from ivg_stream.bench.reports.wording import decimal
    from ivg_stream.bench.scores.runs import score_run
    from ivg_stream.common.loop import run_async
    from ivg_stream.worlds.registry import register_worlds

    register_worlds(world or ())
    options = endpoint.adapter()
    for spec in model:
        check_text_spec(spec, options)
    run, complete = score_run(folder), True
    for spec in dict.fromkeys(model):
        judging = Judge(StandIn(spec, options, run_options.read_prices(price)))
        with counting("Judging", sum(len(arm.scores) for arm in run.arms)) as count:
            run_async(partial(judging.judge_run, run, concurrency, count))
        progress = judging.progress
        complete &= progress.complete == progress.episodes
        judged = f"{progress.complete} of {progress.episodes} episodes judged"
        print_note(f"{judging.name}: {judged}, with {progress.calls} new calls")
        for fault, times in progress.faults.most_common(5):
            print_note(f"  {times} missing: {fault}")
    analysis = analyse_run(score_run(folder))
    rows: list[Row] = [
        (
            arm.id,
            name,
            decimal(each.overall),
            f"{each.overall.of:.0f}",
            str(each.missing_lines),
            str(arm.void),
        )
        for arm in analysis.report.arms
        for name, each in arm.judges.items()
    ]
    terminal.show([Grid(("arm", "judge", "quality (1-5)", "lines", "missing", "void"), rows, names=2)])
    if page := write_run_page(analysis, folder):
        terminal.show([f"The full report: {page}"])
    if not complete:
        raise typer.Exit(1)
