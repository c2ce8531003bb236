"""Refuses to resume a run with other settings, or with an assistant that has changed."""

from collections.abc import Collection
from itertools import starmap

from anyio import to_thread
from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.adapters.registry import CONTROLS, open_assistant, spec_kind
from ivg_stream.bench.jobs import Job
from ivg_stream.bench.manifest import Manifest, combine
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import listed
from ivg_stream.latency.specs import LINK_PREFIX
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.events import SIMULATOR_VERSION
from ivg_stream.runtime.stand_ins import consult_through

_MAY_CHANGE = ("prices", "key_env", "retries", "headers")
"""These say how to reach a model or what it costs, and change no episode."""


async def check_build(job: Job, earlier: Collection[str], folder: str) -> None:
    """`earlier` has the builds that this job's arm was scored with. Raises EndpointError if it cannot ask."""
    if not any(earlier) or job.arm.model in CONTROLS:
        return
    async with open_assistant(job.arm.model, job.arm.adapter, job.conditions.frames) as assistant:
        build = assistant.build
        if spec_kind(job.arm.model) == "websocket":
            episode = await to_thread.run_sync(Episode, job.setup, consult_through({}))
            async with assistant.connect(episode.world.briefing, job.setup.mode) as connection:
                build = connection.build
    if set(earlier) != {build}:
        raise InputError(
            f"{folder} holds results of another build of {job.conditions.model}: it was "
            f"{listed(map(repr, sorted(earlier)))}, and has changed to {build!r}. Give another --out for a new run"
        )


def resumed_manifest(old: Manifest, new: Manifest, folder: str) -> Manifest:
    """A run can gain arms and episodes, but nothing that it has played may change its meaning."""
    known = {arm.name: arm for arm in old.arms}
    pairs = [(old.of(known[arm.name]), new.of(arm)) for arm in new.arms if arm.name in known]
    sweeps = bool(old.variants or new.variants)
    if not (sweeps and pairs):
        pairs = [(old, new)]
    if conflict := next(filter(None, starmap(_conflict, pairs)), None):
        raise InputError(
            f"{folder} holds a run with other settings: {conflict}. Give another --out for a new run"
        )
    if sweeps:
        return combine([old, new])
    arms = {arm.name: arm for arm in (*old.arms, *new.arms)}
    rules = replace(new.rules, traces=old.rules.traces | new.rules.traces)
    starts = old.starts + new.starts
    return replace(new, rules=rules, arms=tuple(arms.values()), starts=starts)


def _conflict(old: Manifest, new: Manifest) -> str | None:
    if old.simulator != SIMULATOR_VERSION:
        return f"it was made by simulator {old.simulator}, and this is {SIMULATOR_VERSION}"
    for name, delays in old.rules.traces.items():
        if new.rules.traces.get(name, delays) != delays:
            return f"the figures in trace:{name.removeprefix(LINK_PREFIX)} have changed"
    if difference := _difference(old.rules, replace(new.rules, traces=old.rules.traces)):
        return difference
    for name, digest in old.plan.suite_hashes.items():
        if new.plan.suite_hashes.get(name) != digest:
            return f"suite {name!r} has changed or is left out"
    for name, persona in old.plan.personas.items():
        if new.plan.personas.get(name) != persona:
            return f"persona {name!r} has changed or is left out"
    if left_out := set(old.plan.episodes) - set(new.plan.episodes):
        return f"{len(left_out)} of its {len(old.plan.episodes)} episodes an arm are left out"
    before = {arm.name: arm for arm in old.arms}
    for arm in new.arms:
        if arm.name in before and (difference := _difference(before[arm.name], arm)):
            return f"in arm {arm.name!r}, {difference}"
    if not before.keys() & {arm.name for arm in new.arms}:
        others = ", ".join(list(before)[:4])
        return f"it has other arms ({others}), and a new arm must be run beside one of them"
    return None


def _difference(old: object, new: object, path: str = "") -> str | None:
    if isinstance(old, Struct) and type(old) is type(new):
        fields = (name for name in old.__struct_fields__ if name not in _MAY_CHANGE)
        found = (_difference(getattr(old, name), getattr(new, name), f"{path}.{name}") for name in fields)
        return next(filter(None, found), None)
    return None if old == new else f"{path[1:]} was {str(old)[:60]!r} and is now {str(new)[:60]!r}"
