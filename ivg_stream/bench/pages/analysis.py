"""All that a run's page shows, worked out once."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.adapters.registry import CONTROLS
from ivg_stream.bench.lab.compare import METRICS, Difference, differences
from ivg_stream.bench.lab.entrants import Entrant, entrants_of
from ivg_stream.bench.lab.ranking import Ranking, Swap, rank
from ivg_stream.bench.lab.settings import analyse_settings
from ivg_stream.bench.lab.sweep import Sweep, analyse_sweep
from ivg_stream.bench.reports.shapes import ArmReport, Report
from ivg_stream.bench.reports.summary import summarise
from ivg_stream.bench.scores.runs import ScoredRun

MOST_CONTRASTS = 24
MOST_RANKED_ARMS = 60


class Contrast(Struct, frozen=True):
    """One model under a fixed delay and under a measured one."""

    fixed: Entrant
    measured: Entrant
    differences: tuple[Difference, ...]


class Analysis(Struct, frozen=True):
    report: Report
    arms: dict[Entrant, ArmReport]
    """Those with a scored episode."""
    contrasts: tuple[Contrast, ...]
    sweep: Sweep
    rankings: tuple[Ranking, ...]
    swaps: tuple[Swap, ...]
    ranked: tuple[Entrant, ...]
    """Every scored arm, at any latency, the most helpful first."""
    lead: Difference | None
    """Of the best contender over the next."""


def contenders(ranked: Sequence[Entrant]) -> list[Entrant]:
    """A control is a yardstick, and competes only where there is nothing else."""
    return [each for each in ranked if each.scored.arm.model not in CONTROLS] or list(ranked)


def _merit(arm: ArmReport) -> tuple[float, ...]:
    """In a recording a false alarm costs nothing, so F1 ranks there."""
    main = arm.success if arm.success.of else arm.detection.f1
    harm = arm.misled.rate or 0, arm.false_alarms_per_minute.mean or 0
    return -(main.rate or 0), *harm, arm.model != "silent", -(arm.prevention.rate or 0)


def _lead(ranked: Sequence[Entrant], closed: bool) -> Difference | None:
    """The best was picked after the fact, so its p allows for every arm that it might have been."""
    field = contenders(ranked)
    rivals = field[1:] or [each for each in ranked if each.scored.arm.model == "silent" and each not in field]
    pairs = [(rival, field[0]) for rival in rivals[:MOST_CONTRASTS]]
    return next(iter(differences(pairs, ["success" if closed else "warned_in_time"])), None)


def analyse_run(run: ScoredRun, target: float | None = None) -> Analysis:
    report, entrants = summarise(run), entrants_of([run])
    pairs = [
        (fixed, measured)
        for measured in entrants
        if measured.measured
        for fixed in entrants
        if fixed.fixed_ms is not None and fixed.who == measured.who
    ][:MOST_CONTRASTS]
    found = differences(pairs)
    contrasts = tuple(
        Contrast(a, b, own)
        for a, b in pairs
        if (own := tuple(each for each in found if (each.first, each.second) == (a.id, b.id)))
    )
    arms = {entrant: arm for entrant, arm in zip(entrants, report.arms, strict=True) if arm.scored}
    sweep = replace(analyse_sweep(entrants, target), settings=analyse_settings(arms, target))
    rankings, swaps = rank(
        entrants if len(entrants) <= MOST_RANKED_ARMS and not sweep.settings else (), METRICS
    )
    ranked = tuple(sorted(arms, key=lambda entrant: _merit(arms[entrant])))
    lead = _lead(ranked, "closed" in report.run.loops)
    return Analysis(report, arms, contrasts, sweep, rankings, swaps, ranked, lead)
