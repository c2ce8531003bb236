"""Where jobs are played: in this process, in worker processes, or on a Dask cluster."""

import os
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from functools import cache
from itertools import islice
from typing import Any

import anyio
from anyio import to_process, to_thread

from ivg_stream.adapters.protocol import FatalEndpointError
from ivg_stream.bench.jobs import Job, JobResult, open_models, play_job, play_to_file, preload
from ivg_stream.bench.store import read_closing, write_atomically
from ivg_stream.common.errors import InputError, IvgStreamError
from ivg_stream.common.loop import run_async
from ivg_stream.runtime.record import encode_events
from ivg_stream.worlds.registry import register_worlds

Player = Callable[[Job], Awaitable[JobResult]]
CLUSTER_TIMEOUT_S = 15
PRELOADED_ROUNDS = 8


class WorkerLost(IvgStreamError):
    """The process that had a job died. The job can be played again."""


@asynccontextmanager
async def in_this_process(jobs: Collection[Job], concurrency: int) -> AsyncIterator[Player]:
    async with open_models(jobs) as models:
        # Loading takes the interpreter from every clock that is running, so it is done before any starts.
        for job in islice(jobs, concurrency, PRELOADED_ROUNDS * concurrency if concurrency > 1 else 0):
            if job.conditions.clock == "real":
                await to_thread.run_sync(preload, job, models)
        yield lambda job: play_to_file(job, models)


@asynccontextmanager
async def in_processes(workers: int) -> AsyncIterator[Player]:
    limiter = anyio.CapacityLimiter(workers)

    async def play(job: Job) -> JobResult:
        try:
            return await to_process.run_sync(_play_in_worker, job, cancellable=True, limiter=limiter)
        except anyio.BrokenWorkerProcess:
            if job.record.exists() and (closed := read_closing(job.record)):
                return JobResult(closed)
            raise WorkerLost("a worker process died") from None

    yield play


@asynccontextmanager
async def on_cluster(address: str) -> AsyncIterator[tuple[Player, int]]:
    """Also gives the number of workers. Records travel back with the result, so no disk is shared."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("--cluster needs Dask: install ivg-stream with its `cluster` extra") from None
    connect: Any = Client
    client: Any = None

    async def play(job: Job) -> JobResult:
        try:
            outcome, record = await client.submit(_play_remotely, job, pure=False)
        except KilledWorker:
            raise WorkerLost("a Dask worker died") from None
        job.record.parent.mkdir(parents=True, exist_ok=True)
        await to_thread.run_sync(write_atomically, job.record, record)
        if isinstance(outcome, FatalEndpointError):
            raise outcome
        assert isinstance(outcome, JobResult)
        return outcome.store_sound(job.record)

    try:
        try:
            client = await connect(address, asynchronous=True, timeout=CLUSTER_TIMEOUT_S)
            await client.wait_for_workers(1, timeout=CLUSTER_TIMEOUT_S)
        except (OSError, ValueError) as error:
            raise IvgStreamError(f"cannot use the Dask cluster at {address}: {error}") from None
        yield play, sum((await client.nthreads()).values())
    finally:
        if client:
            with anyio.CancelScope(shield=True):
                await client.close()


def _play_in_worker(job: Job) -> JobResult:
    async def main() -> JobResult:
        async with open_models([job]) as models:
            return await play_to_file(job, models)

    _leave_with_parent()
    register_worlds(job.worlds)
    return run_async(main)


def _play_remotely(job: Job) -> tuple[JobResult | FatalEndpointError, bytes]:
    """A fault that stops the run is returned, since the record of the calls before it must go back too."""
    record = bytearray()

    async def main() -> JobResult:
        async with open_models([job]) as models:
            return await play_job(job, models, lambda events: record.extend(encode_events(events)))

    register_worlds(job.worlds)
    try:
        return run_async(main), bytes(record)
    except FatalEndpointError as error:
        if not record:
            raise
        return error, bytes(record)


@cache
def _leave_with_parent() -> None:
    """A killed parent lets go of the folder's lock, so its workers must stop writing there."""
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.05)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
