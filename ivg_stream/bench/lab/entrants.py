"""Tells, for each arm of one or more runs, who played and under what setting."""

from collections import Counter
from collections.abc import Hashable, Sequence

import msgspec
from msgspec import Struct

from ivg_stream.bench.arms import latency_of
from ivg_stream.bench.config import Arm
from ivg_stream.bench.reports.notes import arm_notes, run_warnings
from ivg_stream.bench.scores.episodes import EpisodeScore
from ivg_stream.bench.scores.runs import ScoredArm, ScoredRun
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import unknown
from ivg_stream.latency.stages import Measured
from ivg_stream.worlds.cases import placeless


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
    players = _players([scored.arm for _, scored in arms])
    for at, (run, scored) in enumerate(arms):
        if run.manifest.varied(scored.arm):
            players[at] = scored.arm.name.removesuffix(f"@{scored.arm.latency}")
    entrants = []
    for (run, scored), name, known, who in zip(arms, ids, facts, players, strict=True):
        arm, latency = scored.arm, latency_of(scored.arm, run.manifest.of(scored.arm).rules)
        rest = [known[at] for at in varying]
        entrants.append(
            Entrant(
                name, who, ", ".join([arm.latency, *rest]), ", ".join([who, *rest]), latency.fixed_ms,
                latency.has(Measured), run, scored, _episodes(run, scored),
            )
        )  # fmt: skip
    return entrants


def find_entrant(entrants: Sequence[Entrant], name: str) -> Entrant:
    if found := next((entrant for entrant in entrants if entrant.id == name), None):
        return found
    raise InputError(unknown("arm", name, (entrant.id for entrant in entrants)))


def notes_on(entrants: Sequence[Entrant]) -> list[str]:
    notes = [f"{each.id}: {note}" for each in entrants for note in arm_notes(each.run.manifest, each.scored)]
    return [*notes, *dict.fromkeys(said for each in entrants for said in run_warnings(each.run.manifest))]


def _players(arms: Sequence[Arm]) -> list[str]:
    """Each arm's `who`: its model, or if that model comes in several builds, the name of its build's first arm."""
    firsts: dict[bytes, Arm] = {}
    for arm in arms:
        firsts.setdefault(_build(arm), arm)
    builds_of = Counter(arm.model for arm in firsts.values())
    names = {
        build: arm.name.removesuffix(f"@{arm.latency}") if builds_of[arm.model] > 1 else arm.model
        for build, arm in firsts.items()
    }
    # Two runs can give one name to different builds.
    takers, numbers = Counter(names.values()), Counter[str]()
    for build, name in names.items():
        if takers[name] > 1:
            numbers[name] += 1
            names[build] = f"{name} #{numbers[name]}"
    return [names[_build(arm)] for arm in arms]


def _build(arm: Arm) -> bytes:
    reach = msgspec.structs.replace(arm.adapter, key_env=None, retries=0, timeout_ms=1, backoff_ms=0)
    return msgspec.json.encode((arm.model, arm.frames, reach), order="sorted")


def _facts(run: ScoredRun, arm: Arm) -> tuple[str, ...]:
    rules = run.manifest.of(arm).rules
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
        rules.voice.in_words() if rules.voice else f"{timing.words_per_minute} words a minute",
        f"user {rules.user.model if rules.user else 'simulated'}",
        f"listener {rules.listener.model if rules.listener else 'built-in'}",
    )


def _episodes(run: ScoredRun, scored: ScoredArm) -> dict[Hashable, EpisodeScore]:
    plan = run.manifest.of(scored.arm).plan
    cases = {
        name: msgspec.json.encode(placeless(case), order="sorted") for name, case in plan.cases().items()
    }
    return {
        (key, score.seed, cases.get((key.suite, key.case)), plan.personas.get(key.persona)): score
        for key, score in scored.scores.items()
    }
