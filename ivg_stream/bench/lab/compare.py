"""Compares arms on the episodes that they share."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import combinations
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.bench.lab.entrants import Entrant
from ivg_stream.bench.reports.summary import arm_notes
from ivg_stream.bench.scores.episodes import EpisodeScore
from ivg_stream.bench.scores.intervals import Interval, Sample, holm
from ivg_stream.bench.scores.metrics import SHARES, Metric, case_of
from ivg_stream.common.errors import InputError

METRICS: tuple[Metric, ...] = ("success", "prevention")
ALPHA = 0.05
MOST_PAIRS = 2000

Pair = tuple[Entrant, Entrant]
_Paired = list[tuple[Hashable, float, float]]
"""The case, and the two arms' values for one episode or mistake."""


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


class Ranking(Struct, frozen=True):
    metric: str
    setting: str
    of: int
    """The episodes that every model here has a score for."""
    order: tuple[tuple[str, float], ...]


class Swap(Struct, frozen=True):
    """Two models change places between two settings."""

    metric: str
    settings: tuple[str, str]
    leaders: tuple[str, str]
    """Which of the two is ahead in each."""
    leads: tuple[float, float]
    clear: bool
    """Each lead's interval leaves out zero."""


class Comparison(Struct, frozen=True):
    version: int
    differences: tuple[Difference, ...]
    rankings: tuple[Ranking, ...]
    swaps: tuple[Swap, ...]
    notes: tuple[str, ...]


class _Field(Struct, frozen=True):
    """The models that met one setting, and how to pair any two of them."""

    setting: str
    entrants: dict[str, Entrant]
    paired: Callable[[Entrant, Entrant], _Paired]
    shares: Callable[[Entrant], dict[Hashable, tuple[float, float]]]
    spread: float = 1


def compare(
    entrants: Sequence[Entrant], metrics: Sequence[Metric] = METRICS, baseline: Entrant | None = None
) -> Comparison:
    if len(entrants) < 2:
        raise InputError("there is only one arm, and a comparison needs two: add another run's folder")
    if len({entrant.run.manifest.simulator for entrant in entrants}) > 1:
        raise InputError("these runs were made by different simulators, so their episodes are not the same")
    pairs = (
        [(baseline, other) for other in entrants if other is not baseline] if baseline else _pairs(entrants)
    )
    if not (found := differences(pairs, metrics)):
        raise InputError("no two arms share a scored episode: they need the same cases, personas and --seed")
    notes = [f"{each.id}: {note}" for each in entrants for note in arm_notes(each.run.manifest, each.scored)]
    compared = {(each.first, each.second) for each in found}
    notes += [f"{a.id} and {b.id} share no scored episode" for a, b in pairs if (a.id, b.id) not in compared]
    notes += [
        said for each in entrants for sitting in each.run.manifest.sittings for said in sitting.warnings
    ]
    rankings, swaps = rank(entrants, metrics)
    return Comparison(1, found, rankings, swaps, tuple(dict.fromkeys(notes)))


def differences(pairs: Sequence[Pair], metrics: Sequence[Metric] = METRICS) -> tuple[Difference, ...]:
    """Holm's correction covers all of them."""
    if len(pairs) > MOST_PAIRS:
        raise InputError(f"that is more than {MOST_PAIRS} pairs: choose with --arm or --baseline")
    found = []
    for first, second in pairs:
        for metric in metrics:
            if paired := _paired(metric, first, second):
                gap = _gap(paired)
                rates = fmean(row[1] for row in paired), fmean(row[2] for row in paired)
                found.append(
                    Difference(
                        metric, first.id, second.id, *rates, len(paired), len(gap.cases), gap.total / gap.of,
                        gap.interval(), gap.p_value(),
                    )
                )  # fmt: skip
    adjusted = holm([each.p for each in found])
    return tuple(replace(each, p_holm=p) for each, p in zip(found, adjusted, strict=True))


def rank(
    entrants: Sequence[Entrant], metrics: Sequence[Metric]
) -> tuple[tuple[Ranking, ...], tuple[Swap, ...]]:
    settings: dict[str, dict[str, Entrant]] = defaultdict(dict)
    for entrant in entrants:
        if entrant.episodes:
            settings[entrant.setting].setdefault(entrant.who, entrant)
    fields = {str(metric): [_scored(metric, *each) for each in settings.items()] for metric in metrics}
    fields["quality"] = [field for each in settings.items() for field in _judged(*each)]
    rankings = (_ranking(metric, field) for metric, found in fields.items() for field in found)
    swaps = (
        swap
        for name, found in fields.items()
        for two in combinations(found, 2)
        for swap in _swaps(name, *two)
    )
    return tuple(filter(None, rankings)), tuple(swaps)


def _pairs(entrants: Sequence[Entrant]) -> list[Pair]:
    """Each model against its own first arm, and the models against each other within a setting."""
    firsts = {entrant.who: entrant for entrant in reversed(entrants)}
    everyone = list(combinations(entrants, 2))
    pairs = [
        (a, b) for a, b in everyone if (a is firsts[a.who] if a.who == b.who else a.setting == b.setting)
    ]
    left_out = set(entrants).difference(*pairs)
    return pairs + [(a, b) for a, b in everyone if a in left_out or b in left_out]


def _paired(metric: Metric, first: Entrant, second: Entrant) -> _Paired:
    both = [(score, second.episodes[key]) for key, score in first.episodes.items() if key in second.episodes]
    if metric != "prevention":
        return [(case_of(a.key), SHARES[metric](a)[0], SHARES[metric](b)[0]) for a, b in both]
    return [
        (case_of(a.key), one.outcome == "prevented", other.outcome == "prevented")
        for a, b in both
        for one in a.verdicts
        for other in b.verdicts
        if one.mistake == other.mistake
    ]


def _gap(paired: _Paired, spread: float = 1) -> Sample:
    return Sample(((case, second - first, 1) for case, first, second in paired), (-spread, spread))


def _scored(metric: Metric, setting: str, entrants: dict[str, Entrant]) -> _Field:
    return _Field(
        setting,
        entrants,
        lambda a, b: _paired(metric, a, b),
        lambda entrant: {key: SHARES[metric](score) for key, score in entrant.episodes.items()},
    )


def _judged(setting: str, entrants: dict[str, Entrant]) -> Iterator[_Field]:
    for judge in sorted({judge for entrant in entrants.values() for judge in entrant.scored.judgements}):
        marks = {each: _episode_marks(each, judge) for each in entrants.values()}
        yield _judge_field(
            f"{setting}, judge {judge}", {each: found for each, found in marks.items() if found}
        )


def _judge_field(setting: str, marks: dict[Entrant, dict[Hashable, float]]) -> _Field:
    def paired(a: Entrant, b: Entrant) -> _Paired:
        return [
            (case_of(a.episodes[key].key), mark, marks[b][key])
            for key, mark in marks[a].items()
            if key in marks[b]
        ]

    entrants = {entrant.who: entrant for entrant in marks}
    return _Field(
        setting, entrants, paired, lambda each: {key: (mark, 1) for key, mark in marks[each].items()}, 4
    )


def _episode_marks(entrant: Entrant, judge: str) -> dict[Hashable, float]:
    judged = entrant.scored.judgements.get(judge, {})

    def lines(score: EpisodeScore) -> list[float]:
        return (
            [fmean(line.marks) for line in judged[score.key].lines if line.marks]
            if score.key in judged
            else []
        )

    return {key: fmean(found) for key, score in entrant.episodes.items() if (found := lines(score))}


def _ranking(metric: str, field: _Field) -> Ranking | None:
    if len(field.entrants) < 2:
        return None
    shares = {who: field.shares(entrant) for who, entrant in field.entrants.items()}
    shared = [key for key in next(iter(shares.values())) if all(key in each for each in shares.values())]
    order = [
        (who, sum(each[key][0] for key in shared) / total)
        for who, each in shares.items()
        if (total := sum(each[key][1] for key in shared))
    ]
    order.sort(key=lambda place: -place[1])
    return Ranking(metric, field.setting, len(shared), tuple(order)) if len(order) > 1 else None


def _swaps(metric: str, one: _Field, other: _Field) -> Iterator[Swap]:
    for a, b in combinations([who for who in one.entrants if who in other.entrants], 2):
        gaps = [_gap(each.paired(each.entrants[a], each.entrants[b]), each.spread) for each in (one, other)]
        if gaps[0].total * gaps[1].total < -1e-9:
            leads = [abs(gap.total) / gap.of for gap in gaps]
            clear = all((ci := gap.interval()) and ci[0] * ci[1] > 0 for gap in gaps)
            leaders = (b, a) if gaps[0].total > 0 else (a, b)
            yield Swap(metric, (one.setting, other.setting), leaders, (leads[0], leads[1]), clear)
