"""The metrics that can be paired and swept, each as what one episode adds to it."""

from collections.abc import Callable, Iterable
from math import inf
from typing import Literal

from ivg_stream.bench.plan import EpisodeKey
from ivg_stream.bench.scores.episodes import EpisodeScore
from ivg_stream.bench.scores.intervals import Sample, Scale

Metric = Literal["success", "in_time", "prevention", "warned_in_time"]
METRICS: tuple[Metric, ...] = ("success", "prevention", "warned_in_time")
"""Those that are shown unless others are asked for."""
Share = Callable[[EpisodeScore], tuple[float, float]]
"""An episode's numerator and denominator."""
SHARES: dict[Metric, Share] = {
    "success": lambda score: (score.success, not score.marks),
    "in_time": lambda score: (score.in_time, not score.marks),
    "prevention": lambda score: (sum(verdict.saved for verdict in score.verdicts), len(score.verdicts)),
    "warned_in_time": lambda score: (score.marks.warned if score.marks else 0, len(score.marked)),
}


def case_of(key: EpisodeKey) -> tuple[str, str]:
    return key.suite, key.case


def sample(scores: Iterable[EpisodeScore], share: Share, scale: Scale = (0, 1), most: float = inf) -> Sample:
    return Sample(((case_of(score.key), *share(score)) for score in scores), scale, most)
