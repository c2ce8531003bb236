"""All that a run's page shows, worked out once."""

from msgspec import Struct

from ivg_stream.bench.lab.compare import METRICS, Difference, differences
from ivg_stream.bench.lab.entrants import Entrant, entrants_of
from ivg_stream.bench.lab.ranking import Ranking, Swap, rank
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


class Study(Struct, frozen=True):
    report: Report
    arms: dict[Entrant, ArmReport]
    """Those with a scored episode."""
    contrasts: tuple[Contrast, ...]
    sweep: Sweep
    rankings: tuple[Ranking, ...]
    swaps: tuple[Swap, ...]


def study_run(run: ScoredRun, target: float | None = None) -> Study:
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
    ranked = rank(entrants if len(entrants) <= MOST_RANKED_ARMS else (), METRICS)
    return Study(report, arms, contrasts, analyse_sweep(entrants, target), *ranked)
