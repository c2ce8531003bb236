"""All that a run's page shows, worked out once."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.adapters.registry import CONTROLS
from ivg_stream.bench.lab.compare import Difference, differences
from ivg_stream.bench.lab.compared_arms import ComparedArm, arms_of
from ivg_stream.bench.lab.ranking import Ranking, Swap, rank
from ivg_stream.bench.lab.settings import analyse_settings
from ivg_stream.bench.lab.sweep import Sweep, analyse_sweep
from ivg_stream.bench.reports.shapes import ArmReport, Report
from ivg_stream.bench.reports.summary import summarise
from ivg_stream.bench.scores.metrics import METRICS
from ivg_stream.bench.scores.runs import ScoredRun

MOST_CONTRASTS = 24
MOST_RANKED_ARMS = 60


class Contrast(Struct, frozen=True):
    """One model under a fixed delay and under a measured one."""

    fixed: ComparedArm
    measured: ComparedArm
    differences: tuple[Difference, ...]


class Analysis(Struct, frozen=True):
    report: Report
    arms: dict[ComparedArm, ArmReport]
    """Those with a scored episode."""
    contrasts: tuple[Contrast, ...]
    sweep: Sweep
    rankings: tuple[Ranking, ...]
    swaps: tuple[Swap, ...]
    ranked: tuple[ComparedArm, ...]
    """Every scored arm, at any latency, the most helpful first."""
    lead: Difference | None
    """Of the best candidate over the next."""


def candidates(ranked: Sequence[ComparedArm]) -> list[ComparedArm]:
    """The arms that may be named best. Controls may be only if the run has no other model."""
    return [each for each in ranked if each.model not in CONTROLS] or list(ranked)


def _rank_key(arm: ArmReport) -> tuple[float, ...]:
    """Help first, then harm. Recordings rank by F1, since false alarms do not lower `warned_in_time`."""
    main = arm.success if arm.success.of else arm.detection.f1
    harm = arm.misled.rate or 0, arm.false_alarms_per_minute.mean or 0
    return -(main.rate or 0), *harm, arm.model != "silent", -(arm.prevention.rate or 0)


def _lead(ranked: Sequence[ComparedArm], closed: bool) -> Difference | None:
    """The best was picked after the fact, so its p allows for every arm that it might have been."""
    if not ranked:
        return None
    best, *rivals = candidates(ranked)
    rivals = rivals or [arm for arm in ranked if arm.model == "silent" and arm is not best]
    pairs = [(rival, best) for rival in rivals[:MOST_CONTRASTS]]
    return next(iter(differences(pairs, ["success" if closed else "warned_in_time"])), None)


def analyse_run(run: ScoredRun, target: float | None = None) -> Analysis:
    report, compared = summarise(run), arms_of([run])
    pairs = [
        (fixed, measured)
        for measured in compared
        if measured.measured
        for fixed in compared
        if fixed.fixed_ms is not None and fixed.assistant == measured.assistant
    ][:MOST_CONTRASTS]
    found = differences(pairs)
    contrasts = tuple(
        Contrast(a, b, own)
        for a, b in pairs
        if (own := tuple(each for each in found if (each.first, each.second) == (a.id, b.id)))
    )
    arms = {arm: own for arm, own in zip(compared, report.arms, strict=True) if own.scored}
    sweep = replace(analyse_sweep(compared, target), settings=analyse_settings(arms, target))
    worth_ranking = len(compared) <= MOST_RANKED_ARMS and not sweep.settings
    rankings, swaps = rank(compared, METRICS) if worth_ranking else ((), ())
    ranked = tuple(sorted(arms, key=lambda arm: _rank_key(arms[arm])))
    lead = _lead(ranked, "closed" in report.run.loops)
    return Analysis(report, arms, contrasts, sweep, rankings, swaps, ranked, lead)
