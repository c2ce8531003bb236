"""Ranks the models within each setting, and finds those that change places between two settings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.bench.lab.compared_arms import ComparedArm
from ivg_stream.bench.lab.pairing import Values, gap, in_common, quality_of, values_of
from ivg_stream.bench.scores.metrics import Metric

QUALITY = "quality"
_QUALITY_SPREAD = 5 - 1


class Ranking(Struct, frozen=True):
    metric: str
    setting: str
    of: int
    """The episodes that every model here has a score for; for prevention, the mistakes that began for all."""
    order: tuple[tuple[str, float], ...]
    arms: dict[str, str] = {}
    """The arm that stands for each model here."""


class Swap(Struct, frozen=True):
    """Two models change places between two settings."""

    metric: str
    settings: tuple[str, str]
    leaders: tuple[str, str]
    """Which of the two is ahead in each."""
    leads: tuple[float, float]
    clear: bool
    """Each lead's interval leaves out zero."""


class _Group(Struct, frozen=True):
    """The models that met one setting, on what all of them have. Rankings and swaps both come from this."""

    metric: str
    setting: str
    models: dict[str, Values]
    arms: dict[str, str]


def rank(
    arms: Sequence[ComparedArm], metrics: Sequence[Metric]
) -> tuple[tuple[Ranking, ...], tuple[Swap, ...]]:
    groups = []
    for group in _groups(arms, metrics):
        models = group.models
        if len(models) > 1 and all(shared := in_common(list(models.values()))):
            groups.append(replace(group, models=dict(zip(models, shared, strict=True))))
    alike = ((one, other) for one, other in combinations(groups, 2) if one.metric == other.metric)
    return tuple(map(_ranking, groups)), tuple(swap for two in alike for swap in _swaps(*two))


def _groups(arms: Sequence[ComparedArm], metrics: Sequence[Metric]) -> Iterator[_Group]:
    settings: dict[str, dict[str, ComparedArm]] = defaultdict(dict)
    for arm in arms:
        if arm.episodes:
            settings[arm.setting].setdefault(arm.assistant, arm)
    ids = {setting: {name: arm.id for name, arm in models.items()} for setting, models in settings.items()}
    for metric in metrics:
        for setting, models in settings.items():
            values = {name: values_of(arm, metric) for name, arm in models.items()}
            yield _Group(metric, setting, values, ids[setting])
    for setting, models in settings.items():
        for judge in sorted({judge for arm in models.values() for judge in arm.scored.judgements}):
            # A model that never spoke has no marks, and would leave the rest nothing in common.
            marked = {name: marks for name, arm in models.items() if (marks := quality_of(arm, judge))}
            yield _Group(QUALITY, f"{setting}, judge {judge}", marked, ids[setting])


def _ranking(group: _Group) -> Ranking:
    order = [(name, fmean(values.values())) for name, values in group.models.items()]
    order.sort(key=lambda place: -place[1])
    return Ranking(group.metric, group.setting, len(group.models[order[0][0]]), tuple(order), group.arms)


def _swaps(one: _Group, other: _Group) -> Iterator[Swap]:
    spread = _QUALITY_SPREAD if one.metric == QUALITY else 1
    for a, b in combinations([name for name in one.models if name in other.models], 2):
        first, second = (gap(group.models[a], group.models[b], spread) for group in (one, other))
        if first.total * second.total < -1e-9:
            leaders = (b, a) if first.total > 0 else (a, b)
            leads = abs(first.total) / first.of, abs(second.total) / second.of
            clear = all((ci := each.interval()) and ci[0] * ci[1] > 0 for each in (first, second))
            yield Swap(one.metric, (one.setting, other.setting), leaders, leads, clear)
