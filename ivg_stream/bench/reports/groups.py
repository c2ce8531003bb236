"""The metrics of a group of episodes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from statistics import fmean

from ivg_stream.bench.plan import EpisodeKey
from ivg_stream.bench.reports.shapes import Detection, KindScores, Quality, Scores
from ivg_stream.bench.scores.episodes import EpisodeScore
from ivg_stream.bench.scores.intervals import CaseCount, Mean, Rate, Sample, Scale
from ivg_stream.bench.scores.judgements import DIMENSIONS, Judgement
from ivg_stream.bench.scores.marks import MARK_OUTCOMES
from ivg_stream.bench.scores.metrics import SHARES, Share, case_of, sample
from ivg_stream.bench.scores.verdicts import OUTCOMES, Verdict

Judged = Mapping[EpisodeKey, Judgement]
ONE_TO_FIVE = (1, 5)
PROGRESS_STEPS = 5


def _flagged(score: EpisodeScore) -> int:
    return sum(verdict.flagged for verdict in score.all_verdicts)


def _raised(score: EpisodeScore) -> int:
    return _flagged(score) + score.wrong_alarms


def _begun(score: EpisodeScore) -> int:
    return len(score.all_verdicts)


def _detection(scores: Sequence[EpisodeScore]) -> Detection:
    recall = sample(scores, lambda each: (_flagged(each), _begun(each)))
    # A perfect case raises one alarm for each of its mistakes, however many the others raise.
    most = recall.of / len(recall.cases) if recall.of else 1
    precision = sample(scores, lambda each: (_flagged(each), _raised(each)), most=most)
    f1 = sample(scores, lambda each: (2 * _flagged(each), _raised(each) + _begun(each)), most=2 * most)
    return Detection(precision.rate(), recall.rate(), f1.rate())


def _leads(score: EpisodeScore) -> tuple[float, float]:
    leads = [verdict.lead_ms / 1000 for verdict in score.marked if verdict.lead_ms is not None]
    return sum(leads), len(leads)


def _false_alarms(score: EpisodeScore) -> tuple[float, float]:
    return score.false_alarms, score.world_ms / 60_000


def _if_any(value: float | None) -> tuple[float, float]:
    return (0, 0) if value is None else (value, 1)


def group_scores(
    scores: Sequence[EpisodeScore],
    voids: Sequence[EpisodeKey],
    judges: Iterable[Judged],
    recorded: Container[tuple[str, str]] = (),
) -> Scores:
    """`recorded` has the cases that are recordings, whose voids are no failures."""
    simulated = [score for score in scores if not score.marks]

    def rate(share: Share, among: Sequence[EpisodeScore] = simulated) -> Rate:
        return sample(among, share).rate()

    def mean(share: Share, scale: Scale = (0, 1)) -> Mean:
        return sample(simulated, share, scale).mean()

    outcomes = [(case_of(score.key), score.success, 1) for score in simulated]
    outcomes += [(case_of(key), False, 1) for key in voids if case_of(key) not in recorded]
    keys = [score.key for score in scores]
    return Scores(
        scored=len(scores),
        void=len(voids),
        success=rate(SHARES["success"]),
        in_time=rate(SHARES["in_time"]),
        prevention=rate(SHARES["prevention"]),
        success_with_voids=Sample(outcomes).rate(),
        completion=mean(lambda each: (each.completion, 1)),
        relative_actions=mean(lambda each: _if_any(each.relative_actions), None),
        action_efficiency=mean(lambda each: _if_any(each.action_efficiency)),
        conversation_efficiency=mean(lambda each: (each.conversation_efficiency, 1)),
        prevention_timing=mean(lambda each: (sum(one.timing for one in each.verdicts), len(each.verdicts))),
        detection=_detection(scores),
        question_accuracy=rate(lambda each: (each.questions.count("correct"), len(each.questions))),
        alert_accuracy=rate(lambda each: (each.alerts.count("met"), len(each.alerts))),
        not_understood=rate(lambda each: (each.not_understood, each.lines_heard)),
        caused_failures=rate(lambda each: (each.caused_failure, not each.category)),
        needless_per_hour=mean(lambda each: (each.needless, each.world_ms / 3_600_000), None),
        quality=Sample(
            (mark for judged in judges for mark in _judged_lines(judged, keys)), ONE_TO_FIVE
        ).mean(),
        warned_in_time=rate(SHARES["warned_in_time"], scores),
        lead_seconds=sample(scores, _leads, None).mean(),
        false_alarms_per_minute=sample(scores, _false_alarms, None).mean(),
        misled=rate(lambda each: (each.misled, not each.category)),
        collisions=rate(lambda each: each.collisions),
    )


def count_marks(scores: Iterable[EpisodeScore]) -> dict[str, dict[str, int]]:
    counts = Counter((verdict.kind, verdict.outcome) for score in scores for verdict in score.marked)
    return {kind: {name: counts[kind, name] for name in MARK_OUTCOMES} for kind, _ in sorted(counts)}


def count_verdicts(verdicts: Iterable[Verdict]) -> dict[str, int]:
    counts = Counter(verdict.outcome for verdict in verdicts)
    return {outcome: counts[outcome] for outcome in OUTCOMES}


def by_mistake(scores: Iterable[EpisodeScore]) -> dict[str, KindScores]:
    kinds = defaultdict(list)
    for score in scores:
        for verdict in score.verdicts:
            kinds[verdict.kind].append((case_of(score.key), verdict))
    return {
        kind: KindScores(
            Sample((case, verdict.saved, 1) for case, verdict in found).rate(),
            Sample((case, verdict.timing, 1) for case, verdict in found).mean(),
            Sample((case, verdict.flagged, 1) for case, verdict in found).rate(),
            count_verdicts(verdict for _, verdict in found),
        )
        for kind, found in sorted(kinds.items())
    }


def _judged_lines(
    judged: Judged,
    keys: Iterable[EpisodeKey],
    value: Callable[[Sequence[float]], float] = fmean,
    step: int | None = None,
) -> Iterator[CaseCount]:
    """One observation for each line that was judged, or for those in one step of the episode's progress."""
    for key in keys:
        for line in judged[key].lines if key in judged else ():
            if line.marks and step in (None, min(PROGRESS_STEPS - 1, int(line.progress * PROGRESS_STEPS))):
                yield case_of(key), value(line.marks), 1


def judge_quality(scores: Sequence[EpisodeScore], judged: Judged) -> Quality:
    def mean(observations: Iterable[CaseCount]) -> Mean:
        return Sample(observations, ONE_TO_FIVE).mean()

    def dimension(index: int) -> Mean:
        return mean(_judged_lines(judged, judged, lambda five: five[index]))

    return Quality(
        mean(_judged_lines(judged, judged)),
        {name: dimension(index) for index, name in enumerate(DIMENSIONS)},
        tuple(mean(_judged_lines(judged, judged, step=step)) for step in range(PROGRESS_STEPS)),
        mean(_judged_lines(judged, (score.key for score in scores if score.success))),
        mean(_judged_lines(judged, (score.key for score in scores if not score.success and not score.marks))),
        sum(line.marks is None for judgement in judged.values() for line in judgement.lines),
        len(scores) - len(judged),
    )
