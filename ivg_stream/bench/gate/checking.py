"""Holds each arm of a run to a gate's conditions."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

from ivg_stream.bench.gate.conditions import Allowance, Requirement, read_allowance, read_requirement
from ivg_stream.bench.lab.compared_arms import ComparedArm, arms_of, find_arm
from ivg_stream.bench.reports.shapes import ArmReport
from ivg_stream.bench.reports.summary import summarise_arm
from ivg_stream.bench.reports.wording import counted
from ivg_stream.bench.scores.episodes import add_usage
from ivg_stream.bench.scores.intervals import ALPHA, Sample, holm
from ivg_stream.bench.scores.runs import ScoredArm, score_run
from ivg_stream.common.errors import InputError

Status = Literal["passed", "failed", "unsure"]


class Check(Struct, frozen=True):
    arm: str
    name: str
    status: Status
    message: str


class Gate(Struct, frozen=True):
    checks: tuple[Check, ...]

    @property
    def passed(self) -> bool:
        return not self.having("failed")

    def having(self, status: Status) -> list[Check]:
        return [check for check in self.checks if check.status == status]


class _Change(Struct, frozen=True):
    """Of one figure, between an arm and its baseline."""

    arm: str
    allowance: Allowance
    before: float | None
    after: float | None
    pairs: int
    p: float
    whole_baseline: bool


def check_run(
    folder: Path,
    require: Sequence[str] = (),
    baseline: Path | None = None,
    max_drop: Sequence[str] = (),
    max_rise: Sequence[str] = (),
    arms: Sequence[str] = (),
) -> Gate:
    requirements = [read_requirement(text) for text in require]
    allowances = [read_allowance(text, False) for text in max_drop]
    allowances += [read_allowance(text, True) for text in max_rise]
    if bool(baseline) != bool(allowances):
        raise InputError("--baseline DIR goes with --max-drop or --max-rise, as in --max-drop success=5%")
    if not requirements and not allowances:
        raise InputError("there is nothing to check: give --require 'success>=80%', or --baseline DIR")
    every_arm = arms_of([score_run(folder)])
    chosen = [find_arm(every_arm, name) for name in dict.fromkeys(arms)] or every_arm
    reports = [summarise_arm(each.run.manifest, each.scored) for each in chosen]
    for figure in [*(each.figure for each in requirements), *(each.figure for each in allowances)]:
        figure.check_names(reports)
    checks = [_check_complete(report) for report in reports]
    checks += [
        Check(each.id, "one build", "failed", "its episodes were played by more than one build")
        for each in chosen
        if len({score.build for score in each.episodes.values()}) > 1
    ]
    checks += [_check_requirement(report, each) for report in reports for each in requirements]
    if baseline:
        earlier = arms_of([score_run(baseline)])
        pairs = [(_baseline_arm(each, earlier, chosen), each) for each in chosen]
        changes = [change for pair in pairs for change in _changes(*pair, allowances)]
        adjusted = holm([change.p for change in changes])
        checks += [
            _check_change(change, p, len(changes)) for change, p in zip(changes, adjusted, strict=True)
        ]
    return Gate(tuple(checks))


def _check_complete(arm: ArmReport) -> Check:
    """The episodes that are missing may be just those that it would have failed."""
    name = "every episode is scored"
    if arm.scored == arm.planned:
        return Check(arm.id, name, "passed", f"{arm.scored} of {arm.planned} are scored")
    missing = {"void": arm.void, "unplayed or damaged": arm.planned - arm.scored - arm.void}
    counts = " and ".join(f"{count} {what}" for what, count in missing.items() if count)
    return Check(arm.id, name, "failed", f"{counts} of {counted(arm.planned, 'episode')}: resume the run")


def _check_requirement(arm: ArmReport, requirement: Requirement) -> Check:
    figure = requirement.figure
    if (value := figure.of(arm)) is None:
        return Check(arm.id, requirement.text, "failed", f"{figure.name} has nothing to count")
    message = f"{figure.name} is {figure.show(value)}, and must be {requirement.sign} {figure.show(requirement.bar)}"
    return Check(arm.id, requirement.text, "passed" if requirement.holds(value) else "failed", message)


def _baseline_arm(
    arm: ComparedArm, earlier: Sequence[ComparedArm], chosen: Sequence[ComparedArm]
) -> ComparedArm:
    """The baseline's arm of the same id; or else the only one that could be meant."""
    ids = {each.id for each in chosen}
    spare = [each for each in earlier if each.id not in ids]
    for found in (
        [each for each in earlier if each.id == arm.id],
        [each for each in spare if each.model == arm.model],
        [each for each in spare if each.latency == arm.latency],
        spare if len(chosen) == 1 else [],
    ):
        if len(found) == 1:
            return found[0]
    raise InputError(
        f"no one arm of the baseline matches {arm.id!r}: choose with --arm, or give both the same `name`"
    )


def _changes(old: ComparedArm, new: ComparedArm, allowances: Sequence[Allowance]) -> Iterator[_Change]:
    if old.manifest.simulator != new.manifest.simulator:
        raise InputError("the baseline was made by another simulator, so its episodes differ: play it again")
    shared = [key for key in new.episodes if key in old.episodes]
    if not shared and new.episodes:
        raise InputError(
            f"{new.id} shares no scored episode with the baseline: they need the same cases, personas and --seed"
        )

    @cache
    def reports(*keys: Hashable) -> tuple[ArmReport, ArmReport]:
        return _report_on(old, keys), _report_on(new, keys)

    whole = len(old.episodes) == len(old.manifest.plan.episodes)
    for allowance in allowances:
        figure = allowance.figure
        values = (map(figure.of, reports(key)) for key in shared)
        gaps = [b - a for a, b in values if a is not None and b is not None]
        # The cases are fixed, and the question is only whether the build differs on them, so each episode counts.
        p = Sample(((at, gap, 1) for at, gap in enumerate(gaps)), None).p_value()
        before, after = map(figure.of, reports(*shared))
        # A pooled figure can move against its episodes, and their p then says nothing about it.
        agrees = before is not None and after is not None and sum(gaps) * (after - before) > 0
        yield _Change(new.id, allowance, before, after, len(gaps), p if agrees else 1, whole)


def _report_on(arm: ComparedArm, keys: Iterable[Hashable]) -> ArmReport:
    scores = {score.key: score for score in map(arm.episodes.__getitem__, keys)}
    judged = {
        judge: {key: each[key] for key in scores if key in each}
        for judge, each in arm.scored.judgements.items()
    }
    usage = {"assistant": add_usage(score.traffic.usage for score in scores.values())}
    part = ScoredArm(arm.scored.arm, scores, lengths=arm.scored.lengths, usage=usage, judgements=judged)
    return summarise_arm(arm.run.manifest, part)


def _check_change(change: _Change, p: float, tests: int) -> Check:
    allowance, figure = change.allowance, change.allowance.figure

    def check(status: Status, message: str) -> Check:
        if status == "unsure" and not change.whole_baseline:
            status, message = "failed", f"{message}, and the baseline has void or unplayed episodes"
        return Check(change.arm, allowance.text, status, message)

    if change.before is None or change.after is None:
        where = "this run" if change.after is None else "the baseline"
        return check("failed", f"{figure.name} has nothing to count in {where}")
    allowed = allowance.amount * (abs(change.before) if allowance.relative else 1)
    worsening = (change.after - change.before) * (1 if allowance.rising else -1)
    moved = (
        f"{figure.name} went from {figure.show(change.before)} to {figure.show(change.after)} on "
        f"{counted(change.pairs, 'paired episode')}, and is allowed to {'rise' if allowance.rising else 'drop'} by "
        f"{figure.show(allowed, change=True)}"
    )
    if round(worsening - allowed, 9) > 0:
        if p < ALPHA:
            return check("failed", moved)
        return check("unsure", f"{moved}: too few episodes to tell that from chance (p = {p:.2f})")
    # Even if every one of these episodes had got worse, it could have been chance.
    if tests * 2.0 ** (1 - change.pairs) >= ALPHA:
        return check("unsure", f"{moved}: too few episodes to tell any change from chance")
    return check("passed", moved)
