"""Keeps a changed assistant from resuming into the results of the one before."""

from collections.abc import Collection

from anyio import to_thread

from ivg_stream.adapters.registry import CONTROLS, open_assistant, spec_kind
from ivg_stream.bench.jobs import Job
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import listed
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.stand_ins import consult_through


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
