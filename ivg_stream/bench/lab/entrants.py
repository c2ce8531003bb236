"""Tells, for each arm of one or more runs, who played and under what setting."""

from collections import Counter
from collections.abc import Hashable, Sequence

import msgspec
from msgspec import Struct

from ivg_stream.bench.arms import latency_of
from ivg_stream.bench.config import Arm
from ivg_stream.bench.scores.episodes import EpisodeScore
from ivg_stream.bench.scores.runs import ScoredArm, ScoredRun
from ivg_stream.latency.stages import Measured


class Entrant(Struct, frozen=True, eq=False):
    id: str
    """The arm's id, after its run's folder if another run has that id too."""
    who: str
    """The model, with its prompt, frames and endpoint: the same for arms that differ only in setting."""
    setting: str
    """The latency, and whatever else differs among the entrants: clock, mode, user, listener."""
    series: str
    """`who` and the setting, less the latency: one line on a latency curve."""
    fixed_ms: float | None
    measured: bool
    run: ScoredRun
    scored: ScoredArm
    episodes: dict[Hashable, EpisodeScore]
    """Equal keys mean the same case, persona and random draws, in any run."""


def entrants_of(runs: Sequence[ScoredRun]) -> list[Entrant]:
    arms = [(run, scored) for run in runs for scored in run.arms]
    names = Counter(scored.arm.name for _, scored in arms)
    ids = [f"{run.path}:" * (names[scored.arm.name] > 1) + scored.arm.name for run, scored in arms]
    facts = [_facts(run, scored.arm) for run, scored in arms]
    varying = [at for at, values in enumerate(zip(*facts, strict=True)) if len(set(values)) > 1]
    builds = [_build(scored.arm) for _, scored in arms]
    entrants = []
    for (run, scored), name, known, build in zip(arms, ids, facts, builds, strict=True):
        arm, latency = scored.arm, latency_of(scored.arm, run.manifest.rules)
        variants = list(dict.fromkeys(other for other in builds if other[0] == arm.model))
        who = arm.model
        if len(variants) > 1:
            first = arms[builds.index(build)][1].arm
            who = first.name.removesuffix(f"@{first.latency}")
            who += f" #{variants.index(build) + 1}" * (who == arm.model)
        rest = [known[at] for at in varying]
        entrants.append(
            Entrant(
                name, who, ", ".join([arm.latency, *rest]), ", ".join([who, *rest]), latency.fixed_ms,
                latency.has(Measured), run, scored, _episodes(run, scored),
            )
        )  # fmt: skip
    return entrants


def _build(arm: Arm) -> tuple[str, bytes]:
    reach = msgspec.structs.replace(arm.adapter, key_env=None, retries=0, timeout_ms=1, backoff_ms=0)
    return arm.model, msgspec.json.encode((arm.frames, reach), order="sorted")


def _facts(run: ScoredRun, arm: Arm) -> tuple[str, ...]:
    rules = run.manifest.rules
    timing = rules.timing
    return (
        f"{arm.clock} clock",
        arm.mode,
        f"charged by {arm.charge}",
        f"{arm.in_flight or timing.in_flight} in flight",
        f"{rules.protocol} protocol",
        f"tick {timing.tick_ms} ms",
        f"a frame every {timing.frame_ms} ms",
        f"poll {timing.poll_ms} ms",
        f"{timing.words_per_minute} words a minute",
        f"user {rules.user.model if rules.user else 'simulated'}",
        f"listener {rules.listener.model if rules.listener else 'built-in'}",
    )


def _episodes(run: ScoredRun, scored: ScoredArm) -> dict[Hashable, EpisodeScore]:
    plan = run.manifest.plan
    cases = {name: msgspec.json.encode(case, order="sorted") for name, case in plan.cases().items()}
    return {
        (key, score.seed, cases.get((key.suite, key.case)), plan.personas.get(key.persona)): score
        for key, score in scored.scores.items()
    }
