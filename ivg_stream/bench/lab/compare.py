"""Compares arms on the episodes that they share."""

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.bench.lab.compared_arms import ComparedArm, notes_on
from ivg_stream.bench.lab.pairing import gap, in_common, values_of
from ivg_stream.bench.lab.ranking import Ranking, Swap, rank
from ivg_stream.bench.scores.intervals import Interval, holm
from ivg_stream.bench.scores.metrics import METRICS, Metric
from ivg_stream.common.errors import InputError

COMPARISON_VERSION = 1
MOST_PAIRS = 2000

Pair = tuple[ComparedArm, ComparedArm]


class Difference(Struct, frozen=True):
    metric: Metric
    first: str
    second: str
    first_rate: float
    second_rate: float
    of: int
    """The episodes scored in both arms; for prevention, the mistakes that began in both."""
    cases: int
    difference: float
    """The second less the first."""
    ci: Interval | None
    p: float
    p_holm: float = 1


class Comparison(Struct, frozen=True):
    version: int
    differences: tuple[Difference, ...]
    rankings: tuple[Ranking, ...]
    swaps: tuple[Swap, ...]
    notes: tuple[str, ...]


def compare(
    arms: Sequence[ComparedArm], metrics: Sequence[Metric] = METRICS, baseline: ComparedArm | None = None
) -> Comparison:
    if len(arms) < 2:
        raise InputError("there is only one arm, and a comparison needs two: add another run's folder")
    if len({arm.run.manifest.simulator for arm in arms}) > 1:
        raise InputError("these runs were made by different simulators, so their episodes are not the same")
    pairs = [(baseline, other) for other in arms if other is not baseline] if baseline else _pairs(arms)
    if not (found := differences(pairs, metrics)):
        raise InputError("no two arms share a scored episode: they need the same cases, personas and --seed")
    compared = {(each.first, each.second) for each in found}
    apart = [f"{a.id} and {b.id} share no scored episode" for a, b in pairs if (a.id, b.id) not in compared]
    return Comparison(COMPARISON_VERSION, found, *rank(arms, metrics), (*notes_on(arms), *apart))


def differences(pairs: Sequence[Pair], metrics: Sequence[Metric] = METRICS) -> tuple[Difference, ...]:
    """Holm's correction covers all of them."""
    if len(pairs) > MOST_PAIRS:
        raise InputError(f"that is more than {MOST_PAIRS} pairs: choose with --arm or --baseline")
    found = [each for pair in pairs for metric in metrics if (each := _difference(metric, *pair))]
    adjusted = holm([each.p for each in found])
    return tuple(replace(each, p_holm=p) for each, p in zip(found, adjusted, strict=True))


def _difference(metric: Metric, first: ComparedArm, second: ComparedArm) -> Difference | None:
    one, other = in_common([values_of(first, metric), values_of(second, metric)])
    if not one:
        return None
    gaps = gap(one, other)
    return Difference(
        metric, first.id, second.id, fmean(one.values()), fmean(other.values()), len(one), len(gaps.cases),
        gaps.total / gaps.of, gaps.interval(), gaps.p_value(),
    )  # fmt: skip


def _pairs(arms: Sequence[ComparedArm]) -> list[Pair]:
    """Each model against its own first arm, and the models against each other within a setting."""
    firsts = {arm.assistant: arm for arm in reversed(arms)}
    possible = list(combinations(arms, 2))

    def is_wanted(a: ComparedArm, b: ComparedArm) -> bool:
        return a is firsts[a.assistant] if a.assistant == b.assistant else a.setting == b.setting

    pairs = [pair for pair in possible if is_wanted(*pair)]
    left_out = set(arms).difference(*pairs)
    return pairs + [(a, b) for a, b in possible if a in left_out or b in left_out]
