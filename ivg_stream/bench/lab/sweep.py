"""Scores against latency, and the budgets that follow from them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from statistics import median

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.bench.lab.budget import Budget, find_budget
from ivg_stream.bench.lab.compared_arms import ComparedArm, notes_on
from ivg_stream.bench.lab.settings import Settings
from ivg_stream.bench.scores.intervals import CaseCount, Rate, Sample
from ivg_stream.bench.scores.metrics import METRICS, SHARES, Metric, case_of
from ivg_stream.bench.scores.verdicts import Verdict

SWEEP_VERSION = 1
WINDOWS = ((3000, "under 3 s"), (6000, "3 to 6 s"), (10_000, "6 to 10 s"), (20_000, "10 to 20 s"))
LONG_WINDOW, NO_WINDOW = "20 s or more", "never committed"
DEFAULT_LATENCIES = ("0s", "1s", "2s", "3s", "5s", "8s", "12s")


class Curve(Struct, frozen=True):
    rates: tuple[Rate, ...]
    """One for each delay."""
    silent: Rate
    budget: Budget
    window_ms: float | None = None
    """For a group of mistakes, the median time from cue to commit."""


class ModelSweep(Struct, frozen=True):
    model: str
    arms: tuple[str, ...]
    delays_ms: tuple[float, ...]
    episodes: int
    """Those scored at every delay and by `silent`. No others are counted."""
    success: Curve
    prevention: Curve
    by_mistake: dict[str, Curve]
    by_window: dict[str, Curve]
    warned_in_time: Curve | None = None
    """Of recordings. If there is nothing else, `by_mistake` and `by_window` count this in place of prevention."""

    @property
    def metrics(self) -> list[Metric]:
        """Those that have anything to count."""
        return [name for name in METRICS if (curve := getattr(self, name)) and curve.rates[0].of] or [
            "success"
        ]


class Sweep(Struct, frozen=True):
    version: int
    target: float | None
    models: tuple[ModelSweep, ...]
    notes: tuple[str, ...]
    settings: Settings | None = None
    """Of a sweep with `--vary`."""


def fixed_series(arms: Iterable[ComparedArm]) -> dict[str, dict[float, ComparedArm]]:
    """Each model's arms with a fixed delay, shortest first."""
    series: dict[str, dict[float, ComparedArm]] = defaultdict(dict)
    for arm in arms:
        if arm.fixed_ms is not None and arm.episodes and arm.model != "silent":
            series[arm.series].setdefault(arm.fixed_ms, arm)
    return {name: {ms: by_delay[ms] for ms in sorted(by_delay)} for name, by_delay in series.items()}


def analyse_sweep(arms: Sequence[ComparedArm], target: float | None = None) -> Sweep:
    """Covers each model that has `0s` and another fixed delay, in a run that has `silent`."""
    models = []
    if silent := next((arm for arm in arms if arm.model == "silent"), None):
        windows = _windows(silent, arms)
        for name, by_delay in fixed_series(arms).items():
            if 0 in by_delay and len(by_delay) > 1:
                models.append(_sweep(name, by_delay, silent, windows, target))
    return Sweep(SWEEP_VERSION, target, tuple(models), tuple(notes_on(arms)))


def _windows(silent: ComparedArm, every_arm: Iterable[ComparedArm]) -> dict[tuple[Hashable, int], float]:
    """Each mistake's time from cue to commit: under `silent`, or else wherever it committed."""

    def lengths(arms: Iterable[ComparedArm]) -> dict[tuple[Hashable, int], float]:
        found = defaultdict(list)
        for arm in arms:
            for key, score in arm.episodes.items():
                for verdict in score.all_verdicts:
                    if verdict.commit_ms is not None:
                        found[key, verdict.mistake].append(verdict.commit_ms - verdict.cue_ms)
        return {mistake: median(each) for mistake, each in found.items()}

    return lengths(every_arm) | lengths([silent])


def _sweep(
    name: str,
    arms: dict[float, ComparedArm],
    silent: ComparedArm,
    windows: dict[tuple[Hashable, int], float],
    target: float | None,
) -> ModelSweep:
    with_silent = [silent, *arms.values()]
    shared = [key for key in silent.episodes if all(key in arm.episodes for arm in with_silent)]
    recorded = [bool(silent.episodes[key].marks) for key in shared]

    def curve(observed: list[list[CaseCount]], window_ms: float | None = None) -> Curve:
        quiet, *rates = (Sample(each).rate() for each in observed)
        return Curve(
            tuple(rates), quiet, find_budget(list(arms), observed[1:], observed[0], target), window_ms
        )

    def overall(metric: Metric) -> Curve:
        scores = [[arm.episodes[key] for key in shared] for arm in with_silent]
        return curve([[(case_of(each.key), *SHARES[metric](each)) for each in arm] for arm in scores])

    def grouped(group_of: Callable[[Verdict, float | None], str]) -> dict[str, Curve]:
        observed: dict[str, list[list[CaseCount]]] = defaultdict(lambda: [[] for _ in with_silent])
        lengths: dict[str, dict[Hashable, float]] = defaultdict(dict)
        for at, arm in enumerate(with_silent):
            for key in shared:
                score = arm.episodes[key]
                for verdict in score.marked if all(recorded) else score.verdicts:
                    group = group_of(verdict, window_ms := windows.get((key, verdict.mistake)))
                    observed[group][at].append((case_of(score.key), verdict.saved, 1))
                    if window_ms is not None:
                        lengths[group][key, verdict.mistake] = window_ms
        middles = {group: median(each.values()) for group, each in lengths.items()}
        order = sorted(observed, key=lambda group: (middles.get(group, float("inf")), group))
        curves = {group: curve(observed[group], middles.get(group)) for group in order}
        if NO_WINDOW in curves:
            # These are in the group because nothing let them commit, so their curve says nothing of delay.
            curves[NO_WINDOW] = replace(curves[NO_WINDOW], budget=Budget("no_data"))
        return curves

    return ModelSweep(
        name, tuple(arm.id for arm in arms.values()), tuple(arms), len(shared), overall("success"),
        overall("prevention"), grouped(lambda verdict, _: verdict.kind), grouped(lambda _, ms: _window_name(ms)),
        overall("warned_in_time") if any(recorded) else None,
    )  # fmt: skip


def _window_name(window_ms: float | None) -> str:
    if window_ms is None:
        return NO_WINDOW
    return next((name for limit_ms, name in WINDOWS if window_ms < limit_ms), LONG_WINDOW)
