"""Rates and means with 95% intervals, bootstrapped over cases, since a case's episodes are alike.

The bootstrap is Rubin's: each draw gives every case a random weight. Half an imaginary case stands at each
end of the scale, so that a few cases that all agree still get an honest interval. With one yes-or-no
outcome a case, this is exactly the Jeffreys interval.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from math import inf

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

ALPHA = 0.05
"""A p-value under this is taken as more than chance."""
DRAWS = 4000
FLIPS = 20_000
EXACT_FLIPS_UP_TO = 14
_SEED = 2026
_BATCH = 256

Floats = NDArray[np.float64]
CaseCount = tuple[Hashable, float, float]
"""The case, what it adds to the numerator, and what it adds to the denominator."""
Scale = tuple[float, float] | None
"""The least and most that a value can be. None is a scale with no top."""
Interval = tuple[float, float]


class Rate(Struct, frozen=True):
    rate: float | None = None
    count: int = 0
    of: int = 0
    ci: Interval | None = None


class Mean(Struct, frozen=True):
    mean: float | None = None
    total: float = 0
    of: float = 0
    ci: Interval | None = None


class Sample:
    """Observations summed by case."""

    def __init__(self, observations: Iterable[CaseCount], scale: Scale = (0, 1), most: float = inf) -> None:
        """`most` caps the denominator of the imaginary perfect case, which raises only one alarm a mistake."""
        sums: dict[Hashable, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for case, top, bottom in observations:
            if bottom:
                pair = sums[case]
                pair[0] += top
                pair[1] += bottom
        self.cases = sorted((round(top, 9), round(bottom, 9)) for top, bottom in sums.values())
        self.total = sum(top for top, _ in self.cases)
        self.of = sum(bottom for _, bottom in self.cases)
        self._scale, self._most = scale, most

    def draws(self, stream: int = 0) -> Floats:
        cases, size = self.cases, self.of / len(self.cases)
        ratios = [top / bottom for top, bottom in cases]
        low, high = self._scale or (min(ratios), max(*ratios, 1 / size))
        low_size, high_size = size, min(size, self._most)
        # A score in the upper half is drawn as its mirror image, so that 90% and 10% get mirrored intervals.
        mirrored = self._scale is not None and 2 * self.total > (low + high) * self.of
        if mirrored:
            cases = sorted((round((low + high) * bottom - top, 9), bottom) for top, bottom in cases)
            low_size, high_size = high_size, low_size
        extremes = [((low * low_size, low_size), 0.5), ((high * high_size, high_size), 0.5)]
        draws = _ratios((*Counter(cases).items(), *extremes), stream)
        return low + high - draws if mirrored else draws

    def interval(self) -> Interval | None:
        if len(self.cases) < (1 if self._scale else 2):
            return None
        return interval_of(self.draws(), self.total / self.of)

    def rate(self) -> Rate:
        if not self.of:
            return Rate()
        return Rate(self.total / self.of, round(self.total), round(self.of), self.interval())

    def mean(self) -> Mean:
        if not self.of:
            return Mean()
        return Mean(self.total / self.of, round(self.total, 6), round(self.of, 6), self.interval())

    def p_value(self) -> float:
        """Two-sided, for paired differences: how often flipping cases' signs gives a total this large."""
        sizes = np.array([abs(top) for top, _ in self.cases if top])
        bar = abs(self.total) - 1e-9
        if len(sizes) <= EXACT_FLIPS_UP_TO:
            # Row n holds the bits of n as -1 and 1, which gives every way to flip.
            signs = (np.arange(2 ** len(sizes))[:, None] >> np.arange(len(sizes)) & 1) * 2 - 1
            return float(np.mean(np.abs(signs @ sizes) >= bar))
        random, totals = np.random.default_rng(_SEED), np.zeros(FLIPS)
        for size, count in zip(*np.unique(sizes, return_counts=True), strict=True):
            totals += size * (2 * random.binomial(count, 0.5, FLIPS) - count)
        return float((np.sum(np.abs(totals) >= bar) + 1) / (FLIPS + 1))


@lru_cache(maxsize=128)
def _ratios(cases: tuple[tuple[tuple[float, float], float], ...], stream: int) -> Floats:
    """Cached, since small groups of episodes often have the same counts."""
    sums = weighted_sums(cases, stream)
    return sums[:, 0] / sums[:, 1]


def weighted_sums(cases: Sequence[tuple[Sequence[float], float]], stream: int = 0) -> Floats:
    """One row a draw. Cases that are alike come as one with their count, and share one gamma weight."""
    figures, counts = np.array([case for case, _ in cases], float), np.array([count for _, count in cases])
    random, sums = np.random.default_rng([_SEED, stream]), np.zeros((DRAWS, figures.shape[1]))
    for start in range(0, len(cases), _BATCH):
        batch = slice(start, start + _BATCH)
        sums += random.standard_gamma(counts[batch], (DRAWS, len(counts[batch]))) @ figures[batch]
    return sums


def interval_of(draws: Floats, estimate: float) -> Interval:
    low, high = np.quantile(draws, (0.025, 0.975))
    return min(estimate, round(float(low), 4)), max(estimate, round(float(high), 4))


def mean_of_samples(samples: Sequence[Sample]) -> Mean:
    """Each sample that has anything to count weighs the same."""
    if not (counted := [sample for sample in samples if sample.of]):
        return Mean()
    total = sum(sample.total / sample.of for sample in counted)
    draws = np.mean([sample.draws(stream) for stream, sample in enumerate(counted)], axis=0)
    return Mean(total / len(counted), round(total, 6), len(counted), interval_of(draws, total / len(counted)))


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values corrected for their number, in the order given."""
    adjusted, highest = list(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
    return adjusted
