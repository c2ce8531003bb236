"""Plays each model under each model's measured timing, to tell a better model from a faster one."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.bench.config import RunConfig
from ivg_stream.bench.lab.compared_arms import ComparedArm, arms_of
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.scores.intervals import Rate
from ivg_stream.bench.scores.metrics import METRICS, SHARES, sample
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


def measured_arms(arms: Sequence[ComparedArm]) -> list[ComparedArm]:
    chosen: dict[str, ComparedArm] = {}
    for arm in arms:
        if arm.measured and _delays(arm):
            chosen.setdefault(arm.assistant, arm)
    if len(chosen) < 2:
        raise InputError("--crossed needs two or more polled models that were run with --latency measured")
    return list(chosen.values())


def crossed_runner(measured: Sequence[ComparedArm], out: Path, worlds: tuple[str, ...] = ()) -> Runner:
    """On the episodes and under the rules of the first model's run. Writes the traces under `out`."""
    source = measured[0].manifest
    traces = {each.assistant: _write_trace(each, out / "traces") for each in measured}
    arms = tuple(
        replace(each.scored.arm, name=_name(each, timing_of), latency=f"trace:{trace}", clock="virtual")
        for each in measured
        for timing_of, trace in traces.items()
    )
    rules = source.rules
    config = RunConfig(
        arms, seed=rules.seed, no_mistakes=rules.no_mistakes, timing=rules.timing, user=rules.user,
        protocol="ivg" if rules.protocol == "ivg" else "stream", listener=rules.listener, worlds=worlds,
        voice=rules.voice or False,
    )  # fmt: skip
    # The run's own plan holds its cases as they were played, so no suite file has to be found again.
    return Runner(config, plan=source.plan)


def crossed_cells(measured: Sequence[ComparedArm], out: Path) -> list[Cell]:
    by_id = {arm.id: arm for arm in arms_of([score_run(out)])}
    played = {
        (model.assistant, other.assistant): by_id[_name(model, other.assistant)]
        for model, other in product(measured, measured)
    }
    shared = set.intersection(*(set(arm.episodes) for arm in played.values()))
    cells = []
    for (model, timing_of), arm in played.items():
        scores = [arm.episodes[key] for key in shared]
        success, prevention, warned = (sample(scores, SHARES[metric]).rate() for metric in METRICS)
        cells.append(Cell(model, timing_of, success, prevention, len(arm.scored.voids), warned))
    return cells


def _name(arm: ComparedArm, timing_of: str) -> str:
    return f"{arm.assistant[:80]} timed as {timing_of[:80]} {safe_name(arm.assistant, timing_of)[-4:]}"


def _delays(arm: ComparedArm) -> list[float]:
    return [ms for score in arm.episodes.values() for ms in score.delays_ms]


def _write_trace(arm: ComparedArm, folder: Path) -> Path:
    if "+" in str(folder):
        raise InputError(f"{folder} has a + in its name, which a latency spec cannot hold: use another --out")
    shares = ((np.arange(TRACE_LENGTH) * _STRIDE + TRACE_LENGTH // 2) % TRACE_LENGTH + 0.5) / TRACE_LENGTH
    # With three decimals, the dot could be taken to mark thousands.
    lines = [f"{delay:.3f}0" for delay in np.quantile(_delays(arm), shares)]
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{safe_name(arm.assistant)}.csv"
    write_atomically(path, "\n".join(["latency_ms", *lines, ""]).encode())
    return path
