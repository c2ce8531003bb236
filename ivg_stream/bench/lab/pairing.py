"""What arms are compared on: the episodes, or the mistakes, that all of them have."""

from collections.abc import Hashable, Sequence

from ivg_stream.bench.lab.compared_arms import ComparedArm
from ivg_stream.bench.scores.intervals import Sample
from ivg_stream.bench.scores.metrics import SHARES, Metric, case_of

Values = dict[tuple[Hashable, Hashable], float]
"""One arm's value for each episode or mistake, under its case and its own identity."""


def values_of(arm: ComparedArm, metric: Metric) -> Values:
    episodes = arm.episodes.items()
    if metric not in ("prevention", "warned_in_time"):
        shares = ((case_of(score.key), episode, *SHARES[metric](score)) for episode, score in episodes)
        return {(case, episode): value for case, episode, value, counts in shares if counts}
    return {
        (case_of(score.key), (episode, verdict.mistake)): verdict.saved
        for episode, score in episodes
        for verdict in (score.verdicts if metric == "prevention" else score.marked)
    }


def quality_of(arm: ComparedArm, judge: str) -> Values:
    judged = arm.scored.judgements.get(judge, {})
    return {
        (case_of(score.key), episode): mark
        for episode, score in arm.episodes.items()
        if score.key in judged and (mark := judged[score.key].mean_mark) is not None
    }


def in_common(arms: Sequence[Values]) -> list[Values]:
    shared = [item for item in arms[0] if all(item in values for values in arms)]
    return [{item: values[item] for item in shared} for values in arms]


def gap(first: Values, second: Values, spread: float = 1) -> Sample:
    """The second less the first. `spread` is the width of the values' scale."""
    gaps = ((item[0], second[item] - value, 1) for item, value in first.items())
    return Sample(gaps, (-spread, spread))
