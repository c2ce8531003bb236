"""`ivg-stream profile`."""

from pathlib import Path
from typing import Annotated

import typer

from ivg_stream.cli import run_options as how
from ivg_stream.cli.model_options import AssistantReach, FrameOptions, changed
from ivg_stream.cli.progress import counting
from ivg_stream.common.errors import InputError


def profile(
    *,
    model: Annotated[str | None, typer.Option(help="As for run.", metavar="SPEC")] = None,
    calls: Annotated[int, typer.Option(help="How many calls to time.", min=1, max=100_000, metavar="N")] = 50,
    out: Annotated[Path | None, typer.Option(help="The trace to write (trace.csv).", metavar="FILE")] = None,
    published: Annotated[bool, typer.Option("--list", help="Show the published profiles instead.")] = False,
    suite: how.Suites = None,
    world: how.Worlds = None,
    reach: AssistantReach,
    pictures: FrameOptions,
) -> None:
    """Time a model on the requests of real episodes, and write a trace for --latency trace:FILE."""
    import numpy as np

    from ivg_stream.bench.config import Arm, RunConfig
    from ivg_stream.bench.lab.profile import time_calls, trace_text
    from ivg_stream.bench.reports import terminal
    from ivg_stream.bench.runner import Runner
    from ivg_stream.bench.store import write_atomically
    from ivg_stream.common.loop import run_async
    from ivg_stream.latency.specs import PROFILES

    if published:
        known = (
            (f"profile:{name}", *(f"{ms / 1000:g} s" for ms in times)) for name, times in PROFILES.items()
        )
        terminal.show([terminal.table(("latency", "median", "p90"), known)])
        return
    if not model:
        raise InputError("name a model with --model, or see the published profiles with --list")
    if out is None and Path("trace.csv").exists():
        raise InputError("trace.csv exists: name the file to write with --out")
    out = out or Path("trace.csv")
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"cannot write {out}: --out takes a file in a folder that exists")
    options = reach.adapter()
    sent = pictures.chosen()
    config = RunConfig((Arm(model, "measured", frames=sent, adapter=options),), worlds=tuple(world or ()))
    runner = Runner(changed(config, suites=suite and tuple(suite)))
    with counting("Timing", calls) as count:
        replies = run_async(lambda: time_calls(runner, calls, count))
    write_atomically(out, trace_text(replies).encode())
    groups = {"all": replies} | {
        form: [each for each in replies if each.form == form]
        for form in sorted({each.form for each in replies})
    }
    times = {
        name: np.quantile([each.call.elapsed_ms for each in group], (0.5, 0.9, 1))
        for name, group in groups.items()
    }
    rows = ((name, str(len(groups[name])), *(f"{ms:,.1f}" for ms in each)) for name, each in times.items())
    median_ms, p90_ms = (max(0.1, ms) for ms in times["all"][:2])
    terminal.show(
        [
            terminal.table(("replies", "calls", "median ms", "p90 ms", "longest ms"), rows),
            f"Wrote {out}. To give any model this timing: --latency trace:{out}",
            f"Or, as a distribution: --latency lognormal:{median_ms:.1f}ms,{p90_ms:.1f}ms",
        ]
    )
