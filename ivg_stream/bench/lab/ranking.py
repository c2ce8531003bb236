"""Ranks the models within each setting, and finds those that change places between two settings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.bench.lab.entrants import Entrant
from ivg_stream.bench.lab.pairing import Values, gap, in_common, marks_of, values_of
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


class _Field(Struct, frozen=True):
    """The models that met one setting, on what all of them have. Rankings and swaps both come from this."""

    metric: str
    setting: str
    models: dict[str, Values]
    arms: dict[str, str]


def rank(
    entrants: Sequence[Entrant], metrics: Sequence[Metric]
) -> tuple[tuple[Ranking, ...], tuple[Swap, ...]]:
    fields = []
    for contest in _contests(entrants, metrics):
        models = contest.models
        if len(models) > 1 and all(shared := in_common(list(models.values()))):
            fields.append(replace(contest, models=dict(zip(models, shared, strict=True))))
    alike = ((one, other) for one, other in combinations(fields, 2) if one.metric == other.metric)
    return tuple(map(_ranking, fields)), tuple(swap for two in alike for swap in _swaps(*two))


def _contests(entrants: Sequence[Entrant], metrics: Sequence[Metric]) -> Iterator[_Field]:
    settings: dict[str, dict[str, Entrant]] = defaultdict(dict)
    for entrant in entrants:
        if entrant.episodes:
            settings[entrant.setting].setdefault(entrant.who, entrant)
    arms = {setting: {who: each.id for who, each in models.items()} for setting, models in settings.items()}
    for metric in metrics:
        for setting, models in settings.items():
            yield _Field(
                metric, setting, {who: values_of(each, metric) for who, each in models.items()}, arms[setting]
            )
    for setting, models in settings.items():
        for judge in sorted({judge for each in models.values() for judge in each.scored.judgements}):
            # A model that never spoke has no marks, and would leave the rest nothing in common.
            marked = {who: marks for who, each in models.items() if (marks := marks_of(each, judge))}
            yield _Field(QUALITY, f"{setting}, judge {judge}", marked, arms[setting])


def _ranking(field: _Field) -> Ranking:
    order = [(who, fmean(values.values())) for who, values in field.models.items()]
    order.sort(key=lambda place: -place[1])
    return Ranking(field.metric, field.setting, len(field.models[order[0][0]]), tuple(order), field.arms)


def _swaps(one: _Field, other: _Field) -> Iterator[Swap]:
    spread = _QUALITY_SPREAD if one.metric == QUALITY else 1
    for a, b in combinations([who for who in one.models if who in other.models], 2):
        first, second = (gap(field.models[a], field.models[b], spread) for field in (one, other))
        if first.total * second.total < -1e-9:
            leaders = (b, a) if first.total > 0 else (a, b)
            leads = abs(first.total) / first.of, abs(second.total) / second.of
            clear = all((ci := each.interval()) and ci[0] * ci[1] > 0 for each in (first, second))
            yield Swap(one.metric, (one.setting, other.setting), leaders, leads, clear)
