"""Sums a run's scored episodes up into its report."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from statistics import fmean

import numpy as np
from msgspec.structs import asdict, astuple

from ivg_stream.bench.manifest import Manifest
from ivg_stream.bench.plan import EpisodeKey
from ivg_stream.bench.reports import shapes
from ivg_stream.bench.reports.groups import by_mistake, count_verdicts, group_scores, judge_quality
from ivg_stream.bench.reports.shapes import (
    REPORT_VERSION,
    ArmReport,
    EpisodeReport,
    Report,
    RunReport,
    Scores,
)
from ivg_stream.bench.scores.answers import ALERTS, GRADES
from ivg_stream.bench.scores.episodes import (
    FIRST_ERRORS,
    LENGTHS,
    LONGEST,
    EpisodeScore,
    FirstError,
    add_usage,
)
from ivg_stream.bench.scores.intervals import Rate, mean_of_samples
from ivg_stream.bench.scores.metrics import SHARES, sample
from ivg_stream.bench.scores.runs import ScoredArm, ScoredRun, score_run
from ivg_stream.bench.scores.verdicts import TimeSpent, Verdict
from ivg_stream.runtime.events import SIMULATOR_VERSION

REASONS_SHOWN = 3
_LOOKS = {
    "text": "text mode: the model read the scene in words, and saw no pixels",
    "blurred": "its frames were blurred",
    "blank": "its frames were blank",
}


def load_report(path: str | os.PathLike[str]) -> Report:
    """The scores of the run in a folder, finished or not. Raises InputError if it holds no run."""
    return summarise(score_run(Path(path)))


def summarise(run: ScoredRun) -> Report:
    manifest, rules = run.manifest, run.manifest.rules
    warnings = [warning for sitting in manifest.sittings for warning in sitting.warnings]
    if manifest.simulator != SIMULATOR_VERSION:
        warnings.append(
            f"made by simulator {manifest.simulator}: do not compare it with runs of {SIMULATOR_VERSION}"
        )
    if rules.no_mistakes:
        warnings.append("no mistakes were scheduled")
    about = RunReport(
        manifest.simulator, rules.seed, rules.protocol, manifest.plan.suite_hashes,
        rules.user.model if rules.user else "simulated",
        rules.listener.model if rules.listener else "built-in",
        tuple(dict.fromkeys(warnings)), tuple(fault for arm in run.arms for fault in arm.damaged),
    )  # fmt: skip
    episodes = tuple(episode for arm in run.arms for episode in _episodes(manifest, arm))
    return Report(REPORT_VERSION, tuple(_arm(manifest, arm) for arm in run.arms), episodes, about)


def _arm(manifest: Manifest, scored: ScoredArm) -> ArmReport:
    arm, scores, cases = scored.arm, list(scored.scores.values()), manifest.plan.cases()
    verdicts = [verdict for score in scores for verdict in score.verdicts]
    replies = Counter[str]()
    for score in scores:
        replies.update(score.replies, stray=score.pacing.stray_replies)

    def split(names: Callable[[EpisodeKey], Iterable[str]]) -> dict[str, Scores]:
        groups: dict[str, tuple[list[EpisodeScore], list[EpisodeKey]]] = defaultdict(lambda: ([], []))
        for score in scores:
            for name in filter(None, names(score.key)):
                groups[name][0].append(score)
        for key in scored.voids:
            for name in filter(None, names(key)):
                groups[name][1].append(key)
        return {name: group_scores(*groups[name], scored.judgements.values()) for name in sorted(groups)}

    by_world = split(lambda key: [cases[key.suite, key.case].world])
    by_length = split(lambda key: [scored.scores[key].length if key in scored.scores else ""])
    errors = Counter(first_error(scored, score) for score in scores if score.category and not score.success)
    stand_ins = [role for role in ("user", "listener") if getattr(manifest.rules, role)]
    return ArmReport(
        arm.name, arm.model, arm.latency, arm.clock, arm.mode,
        **asdict(group_scores(scores, list(scored.voids), scored.judgements.values())),
        look=arm.frames.look,
        in_flight=arm.in_flight or manifest.rules.timing.in_flight,
        planned=len(manifest.plan.episodes),
        degraded=sum(bool(score.pacing.degraded) for score in scores),
        attempts=scored.attempts,
        interrupted=scored.interrupted,
        mistakes=shapes.Mistakes(sum(score.scheduled for score in scores), len(verdicts)),
        replies=shapes.Replies(**replies),
        delay_ms=_delays(ms for each in scores for ms in each.spoken_delays_ms + each.other_delays_ms),
        spoken_delay_ms=_delays(chain.from_iterable(score.spoken_delays_ms for score in scores)),
        tick_lag_ms=_tick_lag(scores),
        world_seconds=sum(score.world_ms for score in scores) / 1000,
        wall_seconds=round(sum(score.wall_seconds for score in scores), 4),
        frames_skipped=sum(score.pacing.frames_skipped for score in scores),
        verdicts=count_verdicts(verdicts),
        missed_unseen=sum(verdict.outcome == "missed" and not verdict.looked for verdict in verdicts),
        lateness=_lateness(verdicts),
        questions={grade: sum(score.questions.count(grade) for score in scores) for grade in GRADES},
        alerts={alert: sum(score.alerts.count(alert) for score in scores) for alert in ALERTS},
        endings=dict(Counter(score.ending for score in scores).most_common()),
        first_errors={kind or "untold": errors[kind] for kind in (*FIRST_ERRORS, None) if errors},
        unusable={role: _unusable(scores, role) for role in stand_ins},
        spending=_spending(manifest, scored),
        judges={judge: judge_quality(scores, judged) for judge, judged in scored.judgements.items()},
        world_mean={
            metric: mean_of_samples(
                [sample((score for score in scores if score.world == world), share) for world in by_world]
            )
            for metric, share in SHARES.items()
        },
        by_world=by_world,
        by_persona=split(lambda key: [key.persona]),
        by_length={name: by_length[name] for name in (*dict(LENGTHS).values(), LONGEST) if name in by_length},
        by_category=split(lambda key: [cases[key.suite, key.case].category]),
        by_capability=split(lambda key: set(cases[key.suite, key.case].capabilities)),
        by_mistake=by_mistake(scores),
        notes=tuple(arm_notes(manifest, scored)),
    )  # fmt: skip


def first_error(scored: ScoredArm, score: EpisodeScore) -> FirstError | None:
    """From the record, or else the kind that most judges name."""
    votes = Counter(
        kind
        for judged in scored.judgements.values()
        if score.key in judged and (kind := judged[score.key].first_error)
    )
    return score.first_error or (votes.most_common(1)[0][0] if votes else None)


def arm_notes(manifest: Manifest, scored: ScoredArm) -> Iterator[str]:
    scores, planned = scored.scores.values(), len(manifest.plan.episodes)
    if scored.voids:
        reasons = _commonest(closed.reason for closed in scored.voids.values())
        won, played = sum(score.success for score in scores), len(scores) + len(scored.voids)
        yield f"{len(scored.voids)} void ({reasons}); with voids as failures, success is {won} of {played}"
    if degraded := [score.pacing.degraded for score in scores if score.pacing.degraded]:
        yield f"{len(degraded)} degraded ({_commonest(chain.from_iterable(degraded))})"
    if unplayed := planned - len(scores) - len(scored.voids):
        yield f"{unplayed} of {planned} episodes have no result yet"
    if scored.arm.frames.look in _LOOKS:
        yield _LOOKS[scored.arm.frames.look]
    for name in ("timeouts", "overdue", "malformed", "cut_off", "refused"):
        if count := sum(score.replies.get(name, 0) for score in scores):
            what = "timed out" if name == "timeouts" else name.replace("_", " ")
            yield f"{count} {'reply' if count == 1 else 'replies'} {what}"
    for role in ("user", "listener"):
        if count := sum(score.consulted.get(role, (0, 0))[0] for score in scores):
            yield f"the {role} model gave {count} unusable answers"
    frame_times = [score.pacing.frame_ms for score in scores if score.pacing.frame_ms]
    if frame_times and (frame_ms := float(np.median(frame_times))) > manifest.rules.timing.frame_ms:
        yield f"the model needs {frame_ms:.0f} ms a frame, and cannot keep up with the camera"


def _commonest(reasons: Iterable[str]) -> str:
    """Reasons that differ only in their figures are one reason."""
    alike = defaultdict(list)
    for reason in reasons:
        alike[re.sub(r"\d+(?= ms)", "", reason)].append(reason)
    groups = sorted(alike.values(), key=len, reverse=True)
    shown = [max(group, key=lambda reason: (len(reason), reason))[:200] for group in groups[:REASONS_SHOWN]]
    return "; ".join(shown + ["and other reasons"] * (len(groups) > REASONS_SHOWN))


def _unusable(scores: Sequence[EpisodeScore], role: str) -> Rate:
    return sample(scores, lambda score: score.consulted.get(role, (0, 0))).rate()


def _delays(delays_ms: Iterable[float]) -> shapes.Delays | None:
    if not len(values := np.fromiter(delays_ms, float)):
        return None
    return shapes.Delays(*(round(float(value), 3) for value in np.quantile(values, (0.5, 0.9))))


def _tick_lag(scores: Sequence[EpisodeScore]) -> shapes.TickLag | None:
    pooled = Counter[int]()
    for score in scores:
        pooled.update(score.pacing.tick_lag)
    if not pooled:
        return None
    lags = sorted(pooled)
    ticks = np.cumsum([pooled[lag] for lag in lags])
    return shapes.TickLag(*(lags[np.searchsorted(ticks, share * ticks[-1])] / 10 for share in (0.5, 0.99, 1)))


def _lateness(verdicts: Sequence[Verdict]) -> shapes.Lateness | None:
    if not (spent := [astuple(verdict.spent) for verdict in verdicts if verdict.spent]):
        return None
    misses = [verdict.missed_by_ms for verdict in verdicts if verdict.missed_by_ms is not None]
    means = TimeSpent(*(round(fmean(part), 1) for part in zip(*spent, strict=True)))
    return shapes.Lateness(len(spent), means, _delays(misses), len(spent) - len(misses))


def _spending(manifest: Manifest, scored: ScoredArm) -> dict[str, shapes.Spending]:
    payers = {"assistant": scored.arm, "user": manifest.rules.user, "listener": manifest.rules.listener}
    spending = {}
    for role, usage in scored.usage.items():
        prices = payer.prices if (payer := payers[role]) else None
        cost = prices.cost(usage) if prices else None
        spending[role] = shapes.Spending(**asdict(usage), cost=cost)
    for judge, judged in scored.judgements.items():
        costs = [each.cost for each in judged.values() if each.cost is not None]
        usage = add_usage(each.usage for each in judged.values())
        spending[f"judge {judge}"] = shapes.Spending(**asdict(usage), cost=sum(costs) if costs else None)
    return spending


def _episodes(manifest: Manifest, scored: ScoredArm) -> Iterator[EpisodeReport]:
    for key in manifest.plan.episodes:
        named = (scored.arm.name, key.suite, key.case, key.persona, manifest.rules.seed, key.repeat)
        if score := scored.scores.get(key):
            yield EpisodeReport(
                *named, "scored", score.success, score.world_ms / 1000, score.fingerprint,
                scored.records[key], score.ending, score.in_time, score.completion, score.pacing.degraded,
                first_error(scored, score) if score.category else None, score.verdicts,
            )  # fmt: skip
        elif void := scored.voids.get(key):
            yield EpisodeReport(
                *named, "void", None, void.t_ms / 1000, void.fingerprint, scored.records[key], void.reason
            )
