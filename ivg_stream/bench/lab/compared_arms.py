"""The arms of one or more runs, each with what is needed to compare it with the others."""

from collections import Counter
from collections.abc import Hashable, Sequence

import msgspec
from msgspec import Struct

from ivg_stream.bench.arms import latency_of
from ivg_stream.bench.config import Arm
from ivg_stream.bench.manifest import Manifest
from ivg_stream.bench.reports.notes import arm_notes, run_warnings
from ivg_stream.bench.scores.episodes import EpisodeScore
from ivg_stream.bench.scores.metrics import case_of
from ivg_stream.bench.scores.runs import ScoredArm, ScoredRun
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import unknown
from ivg_stream.latency.stages import Measured
from ivg_stream.worlds.cases import placeless


class ComparedArm(Struct, frozen=True, eq=False):
    id: str
    """The arm's id, after its run's folder if another run has that id too."""
    assistant: str
    """The model, with its prompt, frames and endpoint: the same for arms that differ only in setting."""
    setting: str
    """The latency, and whatever else differs among the arms: clock, mode, user, listener."""
    series: str
    """The assistant and the setting, less the latency: one line on a latency curve."""
    fixed_ms: float | None
    measured: bool
    run: ScoredRun
    scored: ScoredArm
    episodes: dict[Hashable, EpisodeScore]
    """Equal keys mean the same case, persona and random draws, in any run."""

    @property
    def model(self) -> str:
        return self.scored.arm.model

    @property
    def latency(self) -> str:
        return self.scored.arm.latency

    @property
    def manifest(self) -> Manifest:
        """With this arm's own rules and plan."""
        return self.run.manifest.of(self.scored.arm)


def arms_of(runs: Sequence[ScoredRun]) -> list[ComparedArm]:
    arms = [(run, scored) for run in runs for scored in run.arms]
    names = Counter(scored.arm.name for _, scored in arms)
    facts = [_facts(run, scored.arm) for run, scored in arms]
    varying = [at for at, values in enumerate(zip(*facts, strict=True)) if len(set(values)) > 1]
    assistants = _assistant_names([scored.arm for _, scored in arms])
    found = []
    for (run, scored), own_facts, assistant in zip(arms, facts, assistants, strict=True):
        arm, latency = scored.arm, latency_of(scored.arm, run.manifest.of(scored.arm).rules)
        if run.manifest.varied(arm):
            assistant = _name_without_latency(arm)
        rest = [own_facts[at] for at in varying]
        compared = ComparedArm(
            f"{run.path}:{arm.name}" if names[arm.name] > 1 else arm.name, assistant,
            ", ".join([arm.latency, *rest]), ", ".join([assistant, *rest]), latency.fixed_ms,
            latency.has(Measured), run, scored, _episodes(run, scored),
        )  # fmt: skip
        found.append(compared)
    return found


def find_arm(arms: Sequence[ComparedArm], id: str) -> ComparedArm:
    if found := next((arm for arm in arms if arm.id == id), None):
        return found
    raise InputError(unknown("arm", id, (arm.id for arm in arms)))


def notes_on(arms: Sequence[ComparedArm]) -> list[str]:
    notes = [f"{arm.id}: {note}" for arm in arms for note in arm_notes(arm.run.manifest, arm.scored)]
    return [*notes, *dict.fromkeys(warning for arm in arms for warning in run_warnings(arm.run.manifest))]


def _name_without_latency(arm: Arm) -> str:
    return arm.name.removesuffix(f"@{arm.latency}")


def _assistant_names(arms: Sequence[Arm]) -> list[str]:
    """Each arm's model, or where one model is set up in several ways, the name of the first arm set up like it."""
    firsts: dict[bytes, Arm] = {}
    for arm in arms:
        firsts.setdefault(_identity(arm), arm)
    ways = Counter(arm.model for arm in firsts.values())
    names = {
        key: _name_without_latency(arm) if ways[arm.model] > 1 else arm.model for key, arm in firsts.items()
    }
    # Two runs can give one name to different assistants.
    uses, numbers = Counter(names.values()), Counter[str]()
    for key, name in names.items():
        if uses[name] > 1:
            numbers[name] += 1
            names[key] = f"{name} #{numbers[name]}"
    return [names[_identity(arm)] for arm in arms]


def _identity(arm: Arm) -> bytes:
    """Keys, retries and timeouts do not make it another assistant."""
    adapter = msgspec.structs.replace(arm.adapter, key_env=None, retries=0, timeout_ms=1, backoff_ms=0)
    return msgspec.json.encode((arm.model, arm.frames, adapter), order="sorted")


def _facts(run: ScoredRun, arm: Arm) -> tuple[str, ...]:
    rules = run.manifest.of(arm).rules
    timing = rules.timing
    return (
        f"{arm.clock} clock",
        arm.mode,
        f"charged by {arm.charge}",
        f"{rules.in_flight(arm)} in flight",
        f"{rules.protocol} protocol",
        f"tick {timing.tick_ms} ms",
        f"a frame every {timing.frame_ms} ms",
        f"poll {timing.poll_ms} ms",
        rules.voice.in_words() if rules.voice else f"{timing.words_per_minute} words a minute",
        f"user {rules.user_name}",
        f"listener {rules.listener_name}",
    )


def _episodes(run: ScoredRun, scored: ScoredArm) -> dict[Hashable, EpisodeScore]:
    plan = run.manifest.of(scored.arm).plan
    cases = {
        name: msgspec.json.encode(placeless(case), order="sorted") for name, case in plan.cases().items()
    }
    return {
        (key, score.seed, cases.get(case_of(key)), plan.personas.get(key.persona)): score
        for key, score in scored.scores.items()
    }
