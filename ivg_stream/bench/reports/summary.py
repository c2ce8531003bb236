"""Sums a run's scored episodes up into its report."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from statistics import fmean

import numpy as np
from msgspec.structs import asdict, astuple

from ivg_stream.bench.config import Prices
from ivg_stream.bench.manifest import Manifest
from ivg_stream.bench.plan import EpisodeKey
from ivg_stream.bench.reports import groups, shapes
from ivg_stream.bench.reports.notes import arm_notes, run_warnings
from ivg_stream.bench.reports.running_costs import cost_per_hour, uplink_kbps
from ivg_stream.bench.reports.shapes import ArmReport, EpisodeReport, Report, Scores, delays_of
from ivg_stream.bench.reports.voice import voice_report
from ivg_stream.bench.scores.answers import ALERTS
from ivg_stream.bench.scores.episodes import FIRST_ERRORS, LENGTHS, EpisodeScore, FirstError, add_usage
from ivg_stream.bench.scores.grading import GRADES
from ivg_stream.bench.scores.intervals import Rate, mean_of_samples
from ivg_stream.bench.scores.metrics import SHARES, case_of, sample
from ivg_stream.bench.scores.runs import ScoredArm, ScoredRun, score_run
from ivg_stream.bench.scores.verdicts import TimeSpent, Verdict


def load_report(path: str | os.PathLike[str]) -> Report:
    """The scores of the run in a folder, finished or not. Raises InputError if it holds no run."""
    return summarise(score_run(Path(path)))


def summarise(run: ScoredRun) -> Report:
    manifest, rules = run.manifest, run.manifest.rules
    about = shapes.RunReport(
        manifest.simulator, rules.seed, rules.protocol, manifest.plan.suite_hashes,
        rules.user_name, rules.listener_name, run_warnings(manifest),
        tuple(fault for arm in run.arms for fault in arm.damaged),
        tuple(sorted({"open" if case.recording else "closed" for case in manifest.plan.cases().values()})),
    )  # fmt: skip
    episodes = tuple(episode for arm in run.arms for episode in _episodes(manifest.of(arm.arm), arm))
    return Report(
        shapes.REPORT_VERSION, tuple(summarise_arm(manifest, arm) for arm in run.arms), episodes, about
    )


def summarise_arm(manifest: Manifest, scored: ScoredArm) -> ArmReport:
    manifest = manifest.of(scored.arm)
    arm, scores, cases = scored.arm, list(scored.scores.values()), manifest.plan.cases()
    verdicts = [verdict for score in scores for verdict in score.verdicts]
    recorded, replies = manifest.plan.recorded(), Counter[str]()
    for score in scores:
        replies.update(score.replies, stray=score.pacing.stray_replies)

    def split(names: Callable[[EpisodeKey], Iterable[str]]) -> dict[str, Scores]:
        members: dict[str, tuple[list[EpisodeScore], list[EpisodeKey]]] = defaultdict(lambda: ([], []))
        for score in scores:
            for name in filter(None, names(score.key)):
                members[name][0].append(score)
        for key in scored.voids:
            for name in filter(None, names(key)):
                members[name][1].append(key)
        judges = scored.judgements.values()
        return {name: groups.group_scores(*members[name], judges, recorded) for name in sorted(members)}

    by_world = split(lambda key: [cases[case_of(key)].world])
    by_length = split(lambda key: [] if case_of(key) in recorded else [scored.lengths[key]])
    errors = Counter(_first_error(scored, score) for score in scores if score.category and not score.success)
    stand_ins = [role for role in ("user", "listener") if getattr(manifest.rules, role)]
    return ArmReport(
        arm.name, arm.model, arm.latency, arm.clock, arm.mode,
        **asdict(groups.group_scores(scores, list(scored.voids), scored.judgements.values(), recorded)),
        look=arm.frames.look,
        in_flight=manifest.rules.in_flight(arm),
        planned=len(manifest.plan.episodes),
        degraded=sum(bool(score.pacing.degraded) for score in scores),
        attempts=scored.attempts,
        interrupted=len(scored.interrupted),
        mistakes=shapes.Mistakes(sum(score.scheduled for score in scores), len(verdicts)),
        replies=shapes.Replies(**replies),
        retries=shapes.Retries(
            sum(score.calls.retries for score in scores),
            round(sum(score.calls.retry_ms for score in scores) / 1000, 3),
        ),
        delay_ms=delays_of(chain.from_iterable(score.delays_ms for score in scores)),
        spoken_delay_ms=delays_of(chain.from_iterable(score.spoken_delays_ms for score in scores)),
        tick_lag_ms=_tick_lag(scores),
        world_seconds=sum(score.world_ms for score in scores) / 1000,
        wall_seconds=round(sum(score.wall_seconds for score in scores), 4),
        frames_skipped=sum(score.pacing.frames_skipped for score in scores),
        verdicts=groups.count_verdicts(verdicts),
        missed_unseen=sum(verdict.outcome == "missed" and not verdict.looked for verdict in verdicts),
        lateness=_lateness(verdicts),
        questions={grade: sum(score.questions.count(grade) for score in scores) for grade in GRADES},
        alerts={alert: sum(score.alerts.count(alert) for score in scores) for alert in ALERTS},
        endings=dict(Counter(score.ending for score in scores).most_common()),
        first_errors={kind or "untold": errors[kind] for kind in (*FIRST_ERRORS, None) if errors},
        unusable={role: _unusable(scores, role) for role in stand_ins},
        spending=_spending(manifest, scored),
        judges={judge: groups.judge_quality(scores, judged) for judge, judged in scored.judgements.items()},
        world_mean={
            metric: mean_of_samples(
                [sample((score for score in scores if score.world == world), share) for world in by_world]
            )
            for metric, share in SHARES.items()
            if metric != "warned_in_time"
        },
        by_world=by_world,
        by_suite=split(lambda key: [key.suite]),
        by_persona=split(lambda key: [key.persona]),
        by_length={name: by_length[name] for name in LENGTHS if name in by_length},
        by_category=split(lambda key: [cases[case_of(key)].category]),
        by_capability=split(lambda key: set(cases[case_of(key)].capabilities)),
        by_mistake=groups.by_mistake(scores),
        notes=tuple(arm_notes(manifest, scored)),
        build=", ".join(sorted({score.build for score in scores} - {""})),
        varied=manifest.varied(arm),
        uplink_kbps=uplink_kbps(scores),
        queue_ms=delays_of(chain.from_iterable(score.traffic.queue_ms for score in scores)),
        frames_dropped=sum(score.pacing.frames_dropped for score in scores),
        cost_per_hour=cost_per_hour(scores, arm.prices),
        parts=_parts(scores, arm.prices),
        marks=groups.count_marks(scores),
        voice=voice_report(scores) if manifest.rules.voice else None,
    )  # fmt: skip


def _first_error(scored: ScoredArm, score: EpisodeScore) -> FirstError | None:
    """From the record, or else the kind that most judges name."""
    votes = Counter(
        kind
        for judged in scored.judgements.values()
        if score.key in judged and (kind := judged[score.key].first_error)
    )
    return score.first_error or (votes.most_common(1)[0][0] if votes else None)


def _unusable(scores: Sequence[EpisodeScore], role: str) -> Rate:
    return sample(scores, lambda score: score.consulted.get(role, (0, 0))).rate()


def _parts(scores: Sequence[EpisodeScore], prices: Prices | None) -> dict[str, shapes.PartReport]:
    # A call that timed out declared nothing, so it cannot count for or against a part.
    replies = sum(score.replies.get(kind, 0) for score in scores for kind in ("spoken", "silent", "lost"))
    found = {}
    for name in dict.fromkeys(name for score in scores for name in score.traffic.parts):
        calls = [part for score in scores for part in score.traffic.parts.get(name, ())]
        usage = add_usage(part.usage for part in calls)
        delays = delays_of(part.delay_ms for part in calls if part.delay_ms is not None)
        cost = cost_per_hour(scores, prices, usage)
        found[name] = shapes.PartReport(
            len(calls), len(calls) / replies, delays, usage.input, usage.output, cost
        )
    return found


def _tick_lag(scores: Sequence[EpisodeScore]) -> shapes.TickLag | None:
    pooled = Counter[int]()
    for score in scores:
        pooled.update(score.pacing.tick_lag)
    if not pooled:
        return None
    lags = sorted(pooled)  # In tenths of a millisecond.
    ticks = np.cumsum([pooled[lag] for lag in lags])
    return shapes.TickLag(*(lags[np.searchsorted(ticks, share * ticks[-1])] / 10 for share in (0.5, 0.99, 1)))


def _lateness(verdicts: Sequence[Verdict]) -> shapes.Lateness | None:
    if not (spent := [astuple(verdict.spent) for verdict in verdicts if verdict.spent]):
        return None
    misses = [verdict.missed_by_ms for verdict in verdicts if verdict.missed_by_ms is not None]
    means = TimeSpent(*(round(fmean(part), 1) for part in zip(*spent, strict=True)))
    heard_in_time = sum(bool(each.spent and each.spent.acting_ms) for each in verdicts)
    return shapes.Lateness(len(spent), means, delays_of(misses), heard_in_time)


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
        if (score := scored.scores.get(key)) and score.marks:
            yield EpisodeReport(
                *named, "scored", None, score.world_ms / 1000, score.fingerprint, scored.records[key],
                score.ending, degraded=score.pacing.degraded, verdicts=score.marked,
            )  # fmt: skip
        elif score:
            yield EpisodeReport(
                *named, "scored", score.success, score.world_ms / 1000, score.fingerprint,
                scored.records[key], score.ending, score.in_time, score.completion, score.pacing.degraded,
                _first_error(scored, score), score.verdicts,
            )  # fmt: skip
        elif void := scored.voids.get(key):
            yield EpisodeReport(
                *named, "void", None, void.t_ms / 1000, void.fingerprint, scored.records[key], void.reason
            )
