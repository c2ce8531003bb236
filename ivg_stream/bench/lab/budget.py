"""The latency budget: where a curve of score against delay falls through a bar."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Literal

import numpy as np
from msgspec import Struct

from ivg_stream.bench.scores.intervals import CaseCount, Floats, weighted_sums

KEPT = 0.9
"""The share of the zero-delay gain that the budget keeps."""

Status = Literal["found", "beyond_sweep", "no_gain", "under_target", "no_data"]


class Budget(Struct, frozen=True):
    status: Status
    ms: float | None = None
    """With `beyond_sweep`, the longest delay that was tried."""
    ci: tuple[float, float | None] | None = None
    """An upper end of None lies beyond the longest delay that was tried."""
    bar: float | None = None
    """The score that has to be kept."""


def find_budget(
    delays_ms: Sequence[float],
    arms: Sequence[Iterable[CaseCount]],
    silent: Iterable[CaseCount],
    target: float | None = None,
) -> Budget:
    """`delays_ms` rises from zero, with one arm for each. An arm with nothing to count is left out."""
    cases: dict[Hashable, Floats] = defaultdict(lambda: np.zeros((len(arms) + 1, 2)))
    for at, arm in enumerate((silent, *arms)):
        for case, top, bottom in arm:
            cases[case][at] += top, bottom
    for counts in cases.values():
        # A mistake that `silent` never reached would not have been prevented by it.
        counts[0, 1] = counts[0, 1] or counts[1, 1]
    totals = sum(cases.values(), np.zeros((len(arms) + 1, 2)))
    kept = [at for at in range(1, len(totals)) if totals[at, 1]]
    if len(kept) < 2 or kept[0] != 1:
        return Budget("no_data")
    delays, kept = np.array([delays_ms[at - 1] for at in kept]), [0, *kept]
    alike = Counter(tuple(each[kept].ravel()) for each in cases.values() if each[:, 1].any())
    size = totals[kept, 1] / alike.total()

    def draws(*imagined: Sequence[float]) -> Floats:
        """As in every interval here, half an imaginary case stands at each extreme."""
        extremes = [
            (tuple(np.stack([rates * size, size], 1).ravel()), 0.5) for rates in map(np.array, imagined)
        ]
        return _rates(weighted_sums([*sorted(alike.items()), *extremes]).reshape(-1, len(kept), 2))

    slower = len(delays) - 1
    gains = draws([1, 0, *[0] * slower], [0, 1, *[1] * slower])
    if np.quantile(gains[:, 1] - gains[:, 0], 0.025) <= 0:
        return Budget("no_gain")
    (crossing,), (bar,) = _crossings(delays, _rates(totals[None, kept]), target)
    if np.isnan(crossing):
        return Budget("under_target", bar=float(bar))
    spread = np.nan_to_num(
        _crossings(delays, draws([0, 1, *[0] * slower], [0, 1, *[1] * slower]), target)[0], posinf=np.inf
    )
    low, high = np.quantile(spread, (0.025, 0.975), method="inverted_cdf")
    low, high = min(low, crossing, delays[-1]), max(high, crossing)
    interval = float(round(low)), None if np.isinf(high) else float(round(high))
    status: Status = "beyond_sweep" if np.isinf(crossing) else "found"
    return Budget(status, float(round(min(crossing, delays[-1]))), interval, float(bar))


def _rates(sums: Floats) -> Floats:
    return np.divide(sums[..., 0], sums[..., 1], out=np.zeros(sums.shape[:-1]), where=sums[..., 1] > 0)


def _crossings(delays: Floats, rates: Floats, target: float | None) -> tuple[Floats, Floats]:
    """For each row of silent's rate and the curve: infinite if it stays over the bar, NaN if it starts under."""
    silent, curve = rates[:, 0], _never_rising(rates[:, 1:])
    bar = silent + KEPT * (curve[:, 0] - silent) if target is None else np.full(len(rates), target)
    under = curve < bar[:, None] - 1e-12
    after, rows = np.maximum(under.argmax(1), 1), np.arange(len(rates))
    high, low = curve[rows, after - 1], curve[rows, after]
    share = np.clip((high - bar) / np.maximum(high - low, 1e-12), 0, 1)
    between = delays[after - 1] + share * (delays[after] - delays[after - 1])
    return np.where(under[:, 0], np.nan, np.where(under.any(1), between, np.inf)), bar


def _never_rising(curves: Floats) -> Floats:
    """Isotonic regression by its min-max formula, so that one unlucky point does not set the budget."""
    sums, count = np.pad(curves.cumsum(1), ((0, 0), (1, 0))), curves.shape[1]
    fitted = np.full(curves.shape, np.inf)
    for start in range(count):
        means = (sums[:, start + 1 :] - sums[:, start, None]) / np.arange(1, count - start + 1)
        fitted[:, start:] = np.minimum(fitted[:, start:], np.maximum.accumulate(means[:, ::-1], 1)[:, ::-1])
    return fitted
