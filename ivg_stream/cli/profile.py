"""`ivg-stream profile`."""

from pathlib import Path
from typing import Annotated

import typer

from ivg_stream.cli import run_options
from ivg_stream.cli.model_options import AssistantOptions, FrameOptions, changed
from ivg_stream.cli.progress import counting
from ivg_stream.common.errors import InputError


def profile(
    *,
    model: Annotated[str | None, typer.Option(help="As for run.", metavar="SPEC")] = None,
    calls: Annotated[int, typer.Option(help="How many calls to time.", min=1, max=100_000, metavar="N")] = 50,
    out: Annotated[Path | None, typer.Option(help="The trace to write (trace.csv).", metavar="FILE")] = None,
    published: Annotated[bool, typer.Option("--list", help="Show the published profiles instead.")] = False,
    suite: run_options.Suites = None,
    world: run_options.Worlds = None,
    endpoint: AssistantOptions,
    frame_options: FrameOptions,
) -> None:
    """Time a model on the requests of real episodes, and write a trace for --latency trace:FILE."""
    import numpy as np

    from ivg_stream.bench.config import Arm, RunConfig
    from ivg_stream.bench.lab.profile import time_calls, trace_text
    from ivg_stream.bench.reports import terminal
    from ivg_stream.bench.reports.tables import Grid
    from ivg_stream.bench.runner import Runner
    from ivg_stream.bench.store import write_atomically
    from ivg_stream.common.loop import run_async
    from ivg_stream.latency.specs import PROFILES

    if published:
        known = [(f"profile:{name}", *(f"{ms / 1000:g} s" for ms in two)) for name, two in PROFILES.items()]
        terminal.show([Grid(("latency", "median", "p90"), known)])
        return
    if not model:
        raise InputError("name a model with --model, or see the published profiles with --list")
    if out is None and Path("trace.csv").exists():
        raise InputError("trace.csv exists: name the file to write with --out")
    out = out or Path("trace.csv")
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"cannot write {out}: --out takes a file in a folder that exists")
    arm = Arm(model, "measured", frames=frame_options.chosen(), adapter=endpoint.adapter())
    runner = Runner(changed(RunConfig((arm,), worlds=tuple(world or ())), suites=suite and tuple(suite)))
    with counting("Timing", calls) as count:
        replies = run_async(lambda: time_calls(runner, calls, count))
    write_atomically(out, trace_text(replies).encode())
    by_form = {"all": [each.call.elapsed_ms for each in replies]}
    for each in sorted(replies, key=lambda each: each.form):
        by_form.setdefault(each.form, []).append(each.call.elapsed_ms)
    times = {form: np.quantile(elapsed_ms, (0.5, 0.9, 1)) for form, elapsed_ms in by_form.items()}
    rows = [(form, str(len(by_form[form])), *(f"{ms:,.1f}" for ms in times[form])) for form in times]
    median_ms, p90_ms = (max(0.1, ms) for ms in times["all"][:2])
    terminal.show(
        [
            Grid(("replies", "calls", "median ms", "p90 ms", "longest ms"), rows),
            f"Wrote {out}. To give any model this timing: --latency trace:{out}",
            f"Or, as a distribution: --latency lognormal:{median_ms:.1f}ms,{p90_ms:.1f}ms",
        ]
    )
