"""`run.json`: what a run set out to do, and with what. It holds no credentials."""

import platform
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import version

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.audio.settings import VoiceSettings
from ivg_stream.bench.config import Arm, StandIn
from ivg_stream.bench.plan import EpisodeKey, Plan, union
from ivg_stream.runtime.setup import Conditions, Setup, Timing
from ivg_stream.worlds.cases import Case

MANIFEST_VERSION = 1
IVG_MOST_TICKS = {"home": 15}
IVG_MOST_TICKS_ELSEWHERE = 30
"""The longest delay that the published protocol charges."""


class Rules(Struct, frozen=True):
    """What every arm of a run shares."""

    seed: int
    timing: Timing
    protocol: str = "stream"
    no_mistakes: bool = False
    user: StandIn | None = None
    listener: StandIn | None = None
    traces: dict[str, tuple[float, ...]] = {}
    """The figures in each `trace:` file, so that a changed one is noticed and a lost one is not missed."""
    voice: VoiceSettings | None = None

    @property
    def user_name(self) -> str:
        return self.user.model if self.user else "simulated"

    @property
    def listener_name(self) -> str:
        return self.listener.model if self.listener else "built-in"

    def in_flight(self, arm: Arm) -> int:
        return arm.in_flight or self.timing.in_flight


class RunStart(Struct, frozen=True):
    """One start of the run: the first, or a resumption."""

    concurrency: int
    workers: int
    began: str = msgspec.field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    versions: dict[str, str] = msgspec.field(
        default_factory=lambda: {
            "python": platform.python_version(),
            **{package: version(package) for package in ("ivg-stream", "numpy", "numba", "pillow")},
        }
    )
    warnings: tuple[str, ...] = ()


class Variant(Struct, frozen=True, omit_defaults=True):
    """How one arm of a sweep differs from the rest of its run."""

    values: dict[str, str]
    """Of the flags that were varied."""
    rules: Rules | None = None
    """Without the traces, which the run holds once."""
    plan: Plan | None = None


class Manifest(Struct, frozen=True):
    version: int
    simulator: int
    rules: Rules
    arms: tuple[Arm, ...]
    """Each with its name, latency and prompt filled in. The name is the arm's id."""
    plan: Plan
    starts: tuple[RunStart, ...] = msgspec.field(default=(), name="sittings")
    variants: dict[str, Variant] = {}
    """By arm. Where there are any, `rules` are the first arm's, and `plan` holds every arm's episodes."""

    def of(self, arm: Arm) -> "Manifest":
        """The run as it is for this arm: with its own rules and plan."""
        if not (variant := self.variants.get(arm.name)):
            return self
        rules = replace(variant.rules, traces=self.rules.traces) if variant.rules else self.rules
        own = {arm.name: Variant(variant.values)}
        return replace(self, rules=rules, arms=(arm,), plan=variant.plan or self.plan, variants=own)

    def varied(self, arm: Arm) -> dict[str, str]:
        return self.variants[arm.name].values if arm.name in self.variants else {}

    def setup(self, arm: Arm, key: EpisodeKey, case: Case) -> Setup:
        rules = self.rules
        persona, timing = (
            self.plan.personas[key.persona],
            replace(rules.timing, in_flight=rules.in_flight(arm)),
        )
        listener = rules.listener.model if rules.listener else ""
        return Setup(
            case, persona, rules.seed, key.repeat, timing, arm.mode, rules.user_name, listener, rules.voice
        )

    def conditions(self, arm: Arm, key: EpisodeKey, case: Case) -> Conditions:
        suite = self.plan.suites[key.suite]
        most_ms = None
        if self.rules.protocol == "ivg":
            most_ms = self.rules.timing.tick_ms * IVG_MOST_TICKS.get(case.world, IVG_MOST_TICKS_ELSEWHERE)
        frames = arm.frames.policy(suite.newest_frames, suite.past_frames)
        return Conditions(arm.name, arm.model, arm.latency, key.suite, arm.clock, frames, arm.charge, most_ms)


def combine(runs: Sequence[Manifest]) -> Manifest:
    """One run in which each arm keeps the rules and plan that it has in the last of these to hold it."""
    views = {arm.name: (arm, run.of(arm)) for run in runs for arm in run.arms}
    shared = replace(next(iter(views.values()))[1].rules, traces={})
    plan = union([view.plan for _, view in views.values()])
    variants = {}
    for name, (arm, view) in views.items():
        own = replace(view.rules, traces={})
        variants[name] = Variant(
            view.varied(arm), None if own == shared else own, None if view.plan == plan else view.plan
        )
    traces = {name: figures for run in runs for name, figures in run.rules.traces.items()}
    return replace(
        runs[-1], rules=replace(shared, traces=traces), arms=tuple(arm for arm, _ in views.values()), plan=plan,
        starts=tuple(each for run in runs for each in run.starts), variants=variants,
    )  # fmt: skip
