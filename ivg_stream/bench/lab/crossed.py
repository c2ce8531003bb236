"""Plays each model under each model's measured timing, to tell a better model from a faster one."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.bench.config import RunConfig
from ivg_stream.bench.lab.compare import METRICS
from ivg_stream.bench.lab.entrants import Entrant, entrants_of
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.scores.intervals import Rate
from ivg_stream.bench.scores.metrics import SHARES, sample
from ivg_stream.bench.scores.runs import score_run
from ivg_stream.bench.store import safe_name, write_atomically
from ivg_stream.common.errors import InputError

TRACE_LENGTH = 610
_STRIDE = 377
"""With the length, two Fibonacci numbers: every stretch of the trace is then spread over all its delays."""


class Cell(Struct, frozen=True):
    model: str
    timing_of: str
    success: Rate
    prevention: Rate
    void: int
    warned_in_time: Rate = Rate()


def measured_entrants(entrants: Sequence[Entrant]) -> list[Entrant]:
    chosen: dict[str, Entrant] = {}
    for entrant in entrants:
        if entrant.measured and _delays(entrant):
            chosen.setdefault(entrant.who, entrant)
    if len(chosen) < 2:
        raise InputError("--crossed needs two or more polled models that were run with --latency measured")
    return list(chosen.values())


def crossed_runner(measured: Sequence[Entrant], out: Path, worlds: tuple[str, ...] = ()) -> Runner:
    """On the episodes and under the rules of the first model's run. Writes the traces under `out`."""
    source = measured[0].run.manifest.of(measured[0].scored.arm)
    traces = {entrant.who: _write_trace(entrant, out / "traces") for entrant in measured}
    arms = tuple(
        replace(entrant.scored.arm, name=_name(entrant, owner), latency=f"trace:{trace}", clock="virtual")
        for entrant in measured
        for owner, trace in traces.items()
    )
    rules = source.rules
    runner = Runner(
        RunConfig(
            arms, seed=rules.seed, no_mistakes=rules.no_mistakes, timing=rules.timing, user=rules.user,
            protocol="ivg" if rules.protocol == "ivg" else "stream", listener=rules.listener, worlds=worlds,
        )
    )  # fmt: skip
    # The run's own plan holds its cases as they were played, so no suite file has to be found again.
    runner.manifest = replace(runner.manifest, plan=source.plan)
    runner.progress.planned = len(arms) * len(source.plan.episodes)
    return runner


def crossed_table(measured: Sequence[Entrant], out: Path) -> list[Cell]:
    played = {entrant.id: entrant for entrant in entrants_of([score_run(out)])}
    arms = [(model, owner.who, played[_name(model, owner.who)]) for model in measured for owner in measured]
    shared = set.intersection(*(set(arm.episodes) for _, _, arm in arms))
    cells = []
    for model, owner, arm in arms:
        scores = [arm.episodes[key] for key in shared]
        success, prevention, warned = (sample(scores, SHARES[metric]).rate() for metric in METRICS)
        cells.append(Cell(model.who, owner, success, prevention, len(arm.scored.voids), warned))
    return cells


def _name(entrant: Entrant, owner: str) -> str:
    return f"{entrant.who[:80]} timed as {owner[:80]} {safe_name(entrant.who, owner)[-4:]}"


def _delays(entrant: Entrant) -> list[float]:
    return [ms for score in entrant.episodes.values() for ms in score.delays_ms]


def _write_trace(entrant: Entrant, folder: Path) -> Path:
    if "+" in str(folder):
        raise InputError(f"{folder} has a + in its name, which a latency spec cannot hold: use another --out")
    shares = ((np.arange(TRACE_LENGTH) * _STRIDE + TRACE_LENGTH // 2) % TRACE_LENGTH + 0.5) / TRACE_LENGTH
    # With three decimals, the dot could be taken to mark thousands.
    lines = [f"{delay:.3f}0" for delay in np.quantile(_delays(entrant), shares)]
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(
        path := folder / f"{safe_name(entrant.who)}.csv", "\n".join(["latency_ms", *lines, ""]).encode()
    )
    return path
