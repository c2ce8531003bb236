"""The arms of a sweep with `--vary`: which is best, which is cheapest, and where sending more does harm."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import Literal

from msgspec import Struct

from ivg_stream.bench.lab.compare import MOST_PAIRS, Difference, Pair, differences
from ivg_stream.bench.lab.compared_arms import ComparedArm
from ivg_stream.bench.reports.shapes import ArmReport, VoiceReport
from ivg_stream.bench.scores.intervals import ALPHA, Rate
from ivg_stream.bench.scores.metrics import METRICS, Metric

CostMeasure = Literal["cost_per_hour", "uplink_kbps", "calls_per_hour"]
COST_MEASURES: tuple[CostMeasure, ...] = ("cost_per_hour", "uplink_kbps", "calls_per_hour")
_SEND_MORE = ("fps", "frame-size", "frames", "past-frames", "quality", "in-flight")


class Setting(Struct, frozen=True):
    arm: str
    values: dict[str, str]
    scores: dict[Metric, Rate]
    delay_ms: float | None
    """The median."""
    cost_per_hour: float | None
    uplink_kbps: float | None
    calls_per_hour: float
    whole: bool
    """Every episode was scored. No other setting is ever recommended."""
    voice: VoiceReport | None = None


class CheapestSetting(Struct, frozen=True):
    """Each is an arm's id."""

    cheapest: str | None
    """Of those whose measured score meets the target."""
    sure: str | None
    """The cheapest whose whole interval does."""
    cheaper: tuple[str, ...]
    """Those that cost less than `cheapest` and miss the target, but whose interval reaches it."""


class Settings(Struct, frozen=True):
    flags: dict[str, tuple[str, ...]]
    """With the values that each took."""
    metric: Metric
    """What the target is for."""
    price: CostMeasure
    """What cheapest means: the first that is known for every arm."""
    arms: tuple[Setting, ...]
    best: str | None
    as_good: tuple[str, ...]
    """Those that are not clearly worse than the best."""
    choice: CheapestSetting | None
    more_is_worse: dict[str, Difference]
    """By flag, the clearest case of two arms that differ in it alone, where the second sends more and scores less."""

    def setting(self, arm: str) -> Setting:
        return next(each for each in self.arms if each.arm == arm)


def analyse_settings(reports: Mapping[ComparedArm, ArmReport], target: float | None) -> Settings | None:
    if not (played := {arm: report for arm, report in reports.items() if report.varied}):
        return None
    counted = [name for name in METRICS if any(getattr(report, name).of for report in played.values())]
    metrics = counted or [METRICS[0]]
    arms = {arm: _setting(report, metrics) for arm, report in played.items()}
    flags = {
        name: tuple(dict.fromkeys(arm.values.get(name, "") for arm in arms.values()))
        for each in arms.values()
        for name in each.values
    }
    price = next(
        name for name in COST_MEASURES if all(getattr(arm, name) is not None for arm in arms.values())
    )
    # Of two that cost the same, the slower asks less of the hardware.
    by_price = sorted(
        (arm for arm, setting in arms.items() if setting.whole),
        key=lambda each: (getattr(arms[each], price), -(arms[each].delay_ms or 0)),
    )
    best = max(
        by_price, key=lambda each: [rate.rate or 0 for rate in arms[each].scores.values()], default=None
    )
    behind = differences([(best, each) for each in by_price if best and each is not best], metrics[:1])
    return Settings(
        flags, metrics[0], price, tuple(arms.values()), best.id if best else None,
        tuple(each.second for each in behind if not each.ci or each.ci[1] >= 0),
        None if target is None else _choose([arms[each] for each in by_price], metrics[0], target),
        _more_is_worse(arms, metrics),
    )  # fmt: skip


def _setting(arm: ArmReport, metrics: Sequence[Metric]) -> Setting:
    calls = arm.replies.spoken + arm.replies.silent + arm.replies.timeouts + arm.replies.lost
    return Setting(
        arm.id, arm.varied, {name: getattr(arm, name) for name in metrics},
        arm.delay_ms.median if arm.delay_ms else None, arm.cost_per_hour, arm.uplink_kbps,
        round(3600 * calls / max(arm.world_seconds, 0.001), 1), arm.scored == arm.planned, arm.voice,
    )  # fmt: skip


def _choose(by_price: Sequence[Setting], metric: Metric, target: float) -> CheapestSetting:
    cheapest, sure, cheaper = None, None, []
    for each in by_price:
        rate = each.scores[metric]
        if rate.rate is None or rate.ci is None:
            continue
        if rate.rate >= target - 1e-9:
            cheapest = cheapest or each.arm
        elif not cheapest and rate.ci[1] >= target:
            cheaper.append(each.arm)
        if rate.ci[0] >= target:
            sure = sure or each.arm
    return CheapestSetting(cheapest, sure, tuple(cheaper))


def _more_is_worse(arms: Mapping[ComparedArm, Setting], metrics: Sequence[Metric]) -> dict[str, Difference]:
    pairs = dict(islice(_less_and_more(arms), MOST_PAIRS))
    flags = {(less.id, more.id): flag for (less, more), flag in pairs.items()}
    worse: dict[str, Difference] = {}
    for each in sorted(differences(list(pairs), metrics), key=lambda each: each.p):
        if each.difference < 0 and (each.p_holm < ALPHA or (each.ci and each.ci[1] < 0)):
            worse.setdefault(flags[each.first, each.second], each)
    return {flag: worse[flag] for flag in _SEND_MORE if flag in worse}


def _less_and_more(arms: Mapping[ComparedArm, Setting]) -> Iterator[tuple[Pair, str]]:
    for one, other in combinations(arms, 2):
        unlike = [name for name, value in arms[one].values.items() if arms[other].values.get(name) != value]
        if len(unlike) == 1 and (flag := unlike[0]) in _SEND_MORE and flag in arms[other].values:
            less = _amount(arms[one].values[flag]) < _amount(arms[other].values[flag])
            yield (one, other) if less else (other, one), flag


def _amount(value: str) -> float:
    """A number, or a size's pixels."""
    return math.prod(map(float, re.findall(r"\d*\.?\d+", value)))
