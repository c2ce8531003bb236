"""Scores against latency, and the budgets that follow from them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from statistics import median

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.bench.lab.budget import Budget, find_budget
from ivg_stream.bench.lab.entrants import Entrant, notes_on
from ivg_stream.bench.lab.settings import Settings
from ivg_stream.bench.scores.intervals import CaseCount, Rate, Sample
from ivg_stream.bench.scores.metrics import SHARES, Metric, case_of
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
        names: tuple[Metric, ...] = ("success", "prevention", "warned_in_time")
        return [name for name in names if (curve := getattr(self, name)) and curve.rates[0].of] or ["success"]


class Sweep(Struct, frozen=True):
    version: int
    target: float | None
    models: tuple[ModelSweep, ...]
    notes: tuple[str, ...]
    settings: Settings | None = None
    """Of a sweep with `--vary`."""


def fixed_series(entrants: Iterable[Entrant]) -> dict[str, dict[float, Entrant]]:
    """Each model's arms with a fixed delay, shortest first."""
    series: dict[str, dict[float, Entrant]] = defaultdict(dict)
    for entrant in entrants:
        if entrant.fixed_ms is not None and entrant.episodes and entrant.scored.arm.model != "silent":
            series[entrant.series].setdefault(entrant.fixed_ms, entrant)
    return {name: dict(sorted(arms.items(), key=lambda arm: arm[0])) for name, arms in series.items()}


def analyse_sweep(entrants: Sequence[Entrant], target: float | None = None) -> Sweep:
    """Covers each model that has `0s` and another fixed delay, in a run that has `silent`."""
    silent = next((each for each in entrants if each.scored.arm.model == "silent"), None)
    models = []
    if silent:
        windows = _windows(silent, entrants)
        series = fixed_series(entrants).items()
        models = [
            _sweep(name, arms, silent, windows, target)
            for name, arms in series
            if 0 in arms and len(arms) > 1
        ]
    return Sweep(SWEEP_VERSION, target, tuple(models), tuple(notes_on(entrants)))


def _windows(silent: Entrant, entrants: Iterable[Entrant]) -> dict[tuple[Hashable, int], float]:
    """Each mistake's time from cue to commit: under `silent`, or else wherever it committed."""

    def lengths(arms: Iterable[Entrant]) -> dict[tuple[Hashable, int], float]:
        found = defaultdict(list)
        for arm in arms:
            for key, score in arm.episodes.items():
                for verdict in score.verdicts or score.marked:
                    if verdict.commit_ms is not None:
                        found[key, verdict.mistake].append(verdict.commit_ms - verdict.cue_ms)
        return {mistake: median(each) for mistake, each in found.items()}

    return lengths(entrants) | lengths([silent])


def _sweep(
    name: str,
    arms: dict[float, Entrant],
    silent: Entrant,
    windows: dict[tuple[Hashable, int], float],
    target: float | None,
) -> ModelSweep:
    everyone = [silent, *arms.values()]
    shared = [key for key in silent.episodes if all(key in arm.episodes for arm in everyone)]

    recorded = [bool(silent.episodes[key].marks) for key in shared]

    def curve(observed: list[list[CaseCount]], window_ms: float | None = None) -> Curve:
        quiet, *rates = (Sample(each).rate() for each in observed)
        return Curve(
            tuple(rates), quiet, find_budget(list(arms), observed[1:], observed[0], target), window_ms
        )

    def overall(metric: Metric) -> Curve:
        scores = [[arm.episodes[key] for key in shared] for arm in everyone]
        return curve([[(case_of(each.key), *SHARES[metric](each)) for each in arm] for arm in scores])

    def grouped(group_of: Callable[[Verdict, float | None], str]) -> dict[str, Curve]:
        observed: dict[str, list[list[CaseCount]]] = defaultdict(lambda: [[] for _ in everyone])
        lengths: dict[str, dict[Hashable, float]] = defaultdict(dict)
        for at, arm in enumerate(everyone):
            for key in shared:
                score = arm.episodes[key]
                for verdict in score.marked if all(recorded) else score.verdicts:
                    group = group_of(verdict, window_ms := windows.get((key, verdict.mistake)))
                    saved = verdict.outcome in ("prevented", "warned")
                    observed[group][at].append((case_of(score.key), saved, 1))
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
