"""A link that carries no more than its rate, so that what it cannot carry yet must wait."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate


class Rates:
    """A link's rate over time, from the start of each episode, and round again when it runs out."""

    def __init__(self, spans_ms: Sequence[float], bits_per_second: Sequence[float]) -> None:
        self._per_ms = [rate / 1000 for rate in bits_per_second]
        self._times = [0.0, *accumulate(spans_ms)]
        self._bits = [0.0, *accumulate(ms * rate for ms, rate in zip(spans_ms, self._per_ms, strict=True))]

    def __deepcopy__(self, memo: dict[int, object]) -> "Rates":
        # It never changes, and a trace can be long.
        return self

    def bits_by(self, t_ms: float) -> float:
        """How much the link could have carried since time zero."""
        laps, rest = divmod(t_ms, self._times[-1])
        at = bisect_right(self._times, rest) - 1
        return laps * self._bits[-1] + self._bits[at] + (rest - self._times[at]) * self._per_ms[at]

    def time_of(self, bits: float) -> float:
        """The earliest time by which it could have carried this much, which must be above zero."""
        # Rounding must not carry the last bit before an outage over to its far side.
        laps, rest = divmod(bits - 0.01, self._bits[-1])
        at = bisect_right(self._bits, rest) - 1
        return laps * self._times[-1] + self._times[at] + (rest + 0.01 - self._bits[at]) / self._per_ms[at]


class Link:
    """One episode's use of a link.

    A message takes the first capacity that is free once it is ready, so messages that are sent in order go
    first come, first served. They may be sent out of order, since a later call can end before an earlier one.
    """

    def __init__(self, rates: Rates) -> None:
        self._rates = rates
        # The stretches of capacity that are taken, in bits since time zero.
        self._starts: list[float] = []
        self._ends: list[float] = []

    def send(self, ready_ms: float, size: int) -> tuple[float, float]:
        """When the first of these bytes leaves, and when the last is through."""
        first, last, taken = self._fit(ready_ms, size)
        self._starts[taken] = [min([first, *self._starts[taken]])]
        self._ends[taken] = [last]
        return self._times(ready_ms, first, last)

    def would_send(self, ready_ms: float, size: int) -> tuple[float, float]:
        return self._times(ready_ms, *self._fit(ready_ms, size)[:2])

    def _times(self, ready_ms: float, first: float, last: float) -> tuple[float, float]:
        return max(ready_ms, self._rates.time_of(first + 0.02)), max(ready_ms, self._rates.time_of(last))

    def _fit(self, ready_ms: float, size: int) -> tuple[float, float, slice]:
        """The message's first and last bit, and the stretches that it joins up."""
        first, bits = self._rates.bits_by(ready_ms), 8.0 * max(1, size)
        begin = end = bisect_left(self._ends, first)
        while end < len(self._starts) and self._starts[end] <= first:
            first, end = self._ends[end], end + 1
        last = first + bits
        while end < len(self._starts) and self._starts[end] < last:
            last, end = last + self._ends[end] - self._starts[end], end + 1
        return first, last, slice(begin, end)
