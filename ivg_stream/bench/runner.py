"""Plays every arm of a run over its episodes, and picks up where it last stopped."""

import errno
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

import anyio
import structlog
from msgspec.structs import replace

from ivg_stream.adapters.protocol import EndpointError
from ivg_stream.adapters.registry import CONTROLS
from ivg_stream.audio.models import download
from ivg_stream.bench import workers
from ivg_stream.bench.arms import as_stored, complete_arms, latency_of, make_rules, with_current_address
from ivg_stream.bench.config import Arm, RunConfig, StandIn
from ivg_stream.bench.cost_cap import CostCap
from ivg_stream.bench.jobs import Job, JobResult
from ivg_stream.bench.manifest import MANIFEST_VERSION, Manifest, RunStart, Variant, combine
from ivg_stream.bench.plan import MOST_EPISODES, EpisodeKey, Plan, make_plan
from ivg_stream.bench.progress import Progress, TimeLeft
from ivg_stream.bench.recording_check import check_recordings
from ivg_stream.bench.resuming import check_build, resumed_manifest
from ivg_stream.bench.scores import attempts
from ivg_stream.bench.store import OWN_NAMES, RunFolder
from ivg_stream.bench.workers import Player
from ivg_stream.common.durations import now_ms
from ivg_stream.common.errors import InputError, IvgStreamError
from ivg_stream.common.limits import within_limits
from ivg_stream.common.logs import configure_logs_once
from ivg_stream.common.loop import run_async, usable_cores
from ivg_stream.latency.stages import Latency, Measured
from ivg_stream.runtime.events import SIMULATOR_VERSION
from ivg_stream.worlds.registry import register_worlds

log = structlog.get_logger()

EPISODES_PER_WORKER = 8
"""The fewest that are worth a worker, which takes about as long to start as a control takes to play these."""
REAL_CLOCK_CONCURRENCY = 8
WORKER_DEATHS = 3
MOST_VOIDS, MOST_SLOW_VOIDS, MOST_VOID_SECONDS = 20, 3, 60
"""An arm is set aside after this many voids in a row, or after fewer that together took this long."""
LOOP_LAG_MS = 10


class Runner:
    """Making one checks the whole config, and neither writes to the disk nor touches the network."""

    def __init__(
        self,
        *configs: RunConfig,
        varied: Mapping[str, dict[str, str]] | None = None,
        plan: Plan | None = None,
    ) -> None:
        """A sweep has a config for each combination, and for each arm the values of the flags that it `varied`.

        A `plan` takes the place of the episodes that the configs choose.
        """
        configure_logs_once()
        self.arms: list[Arm] = []
        self._configs: dict[str, RunConfig] = {}
        manifests = [self._add(config, varied, plan) for config in configs]
        self.config = next(iter(self._configs.values()))
        self.manifest = combine(manifests) if varied else manifests[0]
        self.latencies: dict[str, Latency] = {
            arm.name: latency_of(arm, self.manifest.of(arm).rules) for arm in self.arms
        }
        self.progress = Progress(sum(len(each.arms) * len(each.plan.episodes) for each in manifests))
        if self.progress.planned > MOST_EPISODES:
            raise InputError(f"a run is limited to {MOST_EPISODES:,} episodes")
        self._measures = any(latency.has(Measured) for latency in self.latencies.values())
        self._real = any(arm.clock == "real" for arm in self.arms)
        self._cap = CostCap(self.config.max_cost, self.progress)
        self._time_left = TimeLeft(())
        self._on_progress: Callable[[Progress], None] = lambda _: None
        self._builds: dict[str, set[str]] = defaultdict(set)
        self._void_seconds: dict[str, list[float]] = defaultdict(list)
        self._playing = 0

    def _add(
        self, config: RunConfig, varied: Mapping[str, dict[str, str]] | None, plan: Plan | None
    ) -> Manifest:
        register_worlds(config.worlds)
        config = within_limits(config, RunConfig)
        rules = make_rules(config)
        arms, plan = complete_arms(config, rules), plan or make_plan(config)
        check_recordings(plan, arms, rules)
        prices = [arm.prices for arm in arms if arm.model not in CONTROLS]
        prices += [stand_in.prices for stand_in in _stand_ins(config).values()]
        if config.max_cost is not None and not all(prices):
            raise InputError("--max-cost needs prices for every model: give --price INPUT,OUTPUT")
        if taken := next((arm.name for arm in arms if arm.name in self._configs), None):
            raise InputError(f"two different arms are named {taken!r}: give each its own `name`")
        self.arms += arms
        self._configs |= {arm.name: config for arm in arms}
        variants = {arm.name: Variant(varied[arm.name]) for arm in arms} if varied else {}
        return Manifest(
            MANIFEST_VERSION, SIMULATOR_VERSION, rules, tuple(map(as_stored, arms)), plan, (), variants
        )

    def jobs(self, arm: Arm) -> Iterator[tuple[EpisodeKey, Job]]:
        """One for each episode of one of its `arms`, whether or not it has been played."""
        manifest, config = self.manifest.of(arm), self._configs[arm.name]
        stored = next(each for each in manifest.arms if each.name == arm.name)
        cases, addressed, stand_ins = manifest.plan.cases(), with_current_address(arm), _stand_ins(config)
        for key in manifest.plan.episodes:
            case = cases[key.suite, key.case]
            setup, conditions = manifest.setup(stored, key, case), manifest.conditions(stored, key, case)
            yield key, Job(addressed, setup, conditions, self.latencies[arm.name], stand_ins, config.worlds)

    def run(self, out: Path, on_progress: Callable[[Progress], None] = lambda _: None) -> Progress:
        folder, self._on_progress = RunFolder(out), on_progress
        for voice in {config.voice_in_force() for config in self._configs.values()}:
            if voice:
                download(voice)
        try:
            with folder.locked():
                run_async(lambda: self._run(folder))
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            raise IvgStreamError(
                f"cannot write to {out}: {error.strerror}. Finished episodes are safe: "
                "make room, and run the same command again"
            ) from None
        return self.progress

    async def _run(self, folder: RunFolder) -> None:
        manifest = self.manifest
        if folder.manifest_path.exists():
            manifest = resumed_manifest(folder.read_manifest(), manifest, folder.name)
        elif in_the_way := [path.name for path in folder.path.iterdir() if path.name.lower() in OWN_NAMES]:
            raise InputError(f"{folder.name} has {in_the_way[0]} but no run.json: use another --out")
        jobs = await self._unplayed_jobs(folder)
        self._time_left = TimeLeft(job.arm.name for job in jobs)
        self.progress.resumed = self.progress.finished
        self._on_progress(self.progress)
        while jobs:
            pool = self._pool_of(jobs[0])
            batch = deque(job for job in jobs if self._pool_of(job) == pool)
            jobs = [job for job in jobs if self._pool_of(job) != pool]
            manifest = await self._play_batch(batch, manifest, folder)

    def _pool_of(self, job: Job) -> object:
        """Jobs can be played together unless a sweep varies one of these."""
        config = self._configs[job.arm.name]
        return config.concurrency, config.workers, config.cluster, config.user, config.listener

    async def _unplayed_jobs(self, folder: RunFolder) -> list[Job]:
        """Arms take turns, so that a slow hour at a provider falls on all of them alike."""
        unplayed: list[tuple[int, Job]] = []
        for arm in self.arms:
            paths = folder.attempts(arm.name)
            for turn, (key, job) in enumerate(self.jobs(arm)):
                earlier = paths.get(folder.stem(key), [])
                if self._read_earlier(earlier, key, job):
                    self.progress.finished += 1
                else:
                    unplayed.append((turn, replace(job, record=folder.next_attempt(arm.name, key, earlier))))
            try:
                await check_build(job, self._builds[arm.name], folder.name)
            except* EndpointError:
                self.progress.note(f"{arm.name} cannot be reached to tell whether its build has changed")
        return [job for _, job in sorted(unplayed, key=lambda each: each[0])]

    def _read_earlier(self, earlier: list[Path], key: EpisodeKey, job: Job) -> bool:
        """Whether one of an episode's earlier attempts was scored. What they cost counts either way."""
        scored, fault = False, ""
        for path in earlier:
            unfinished = f"{attempts.place_of(path)} is unfinished"
            try:
                record = attempts.read_attempt(path, self.manifest, job.arm.name, key)
                score = attempts.score_attempt(record)
            except attempts.UNREADABLE as error:
                fault = unfinished if attempts.never_began(path) else attempts.damage(path, error)
                continue
            fault = "" if record.closed else unfinished
            if self._cap.most is not None:
                result = JobResult()
                result.add(record.events, job.arm, job.stand_ins)
                self._cap.spend(result, job.arm)
            if score:
                scored = True
                self._builds[job.arm.name].add(score.build)
        if fault and not scored:
            self.progress.note(f"playing an episode again: {fault}")
        return scored

    async def _play_batch(self, jobs: deque[Job], manifest: Manifest, folder: RunFolder) -> Manifest:
        """Gives the manifest with this start added."""
        async with self._player(jobs) as (player, start):
            if self._measures and start.concurrency > 1:
                warning = f"{start.concurrency} episodes ran at once, which can slow a model whose latency is measured"
                self.progress.note(warning)
                start = replace(start, warnings=(warning,))
            folder.write_manifest(replace(manifest, starts=(*manifest.starts, start)))
            lags: deque[float] = deque(maxlen=100_000)
            async with anyio.create_task_group() as monitor:
                if self._measures and start.workers == 1:
                    monitor.start_soon(_watch_loop, lags)
                async with anyio.create_task_group() as slots:
                    for _ in range(min(start.concurrency, len(jobs))):
                        slots.start_soon(self._work, jobs, player, start.concurrency)
                monitor.cancel_scope.cancel()
        if len(lags) >= 100 and (p99 := sorted(lags)[len(lags) * 99 // 100]) > LOOP_LAG_MS:
            warning = (
                f"this machine was too busy to time replies exactly: up to {p99:.0f} ms (p99) may be its own"
            )
            start = replace(start, warnings=(*start.warnings, warning))
            folder.write_manifest(replace(manifest, starts=(*manifest.starts, start)))
        return replace(manifest, starts=(*manifest.starts, start))

    @asynccontextmanager
    async def _player(self, jobs: deque[Job]) -> AsyncIterator[tuple[Player, RunStart]]:
        """With how many episodes to play at once, and on how many workers."""
        config = self._configs[jobs[0].arm.name]
        asked, count = config.concurrency or (1 if self._measures else None), config.workers
        if config.cluster:
            async with workers.on_cluster(config.cluster) as (player, count):
                yield player, RunStart(asked or count, count)
            return
        if count is None:
            count = min(usable_cores(), len(jobs) // EPISODES_PER_WORKER)
            # More episodes than cores means that they wait on an endpoint, which one loop does best.
            waits = any(arm.model not in CONTROLS for arm in self.arms) and (asked or 0) > count
            count = 1 if self._measures or self._real or waits else count
        count = max(1, min(count, asked or count, len(jobs)))
        if count > 1:
            async with workers.in_processes(count) as player:
                yield player, RunStart(count, count)
        else:
            at_once = asked or (REAL_CLOCK_CONCURRENCY if self._real else 1)
            async with workers.in_this_process(jobs, at_once) as player:
                yield player, RunStart(at_once, 1)

    async def _work(self, jobs: deque[Job], player: Player, concurrency: int) -> None:
        while jobs and self._cap.allows_another(self._playing):
            job = jobs.popleft()
            if self._is_set_aside(arm := job.arm.name):
                self._time_left.drop(arm)
                continue
            self._playing += 1
            began_ms, build = now_ms(), min(self._builds[arm], default=None)
            result = await _play_surviving_workers(replace(job, build=build), player)
            self._playing -= 1
            seconds = (now_ms() - began_ms) / 1000
            self._count(job, result, seconds)
            self._time_left.count(arm, seconds)
            self.progress.seconds_left = self._time_left.seconds(concurrency)
            self._on_progress(self.progress)

    def _count(self, job: Job, result: JobResult, seconds: float) -> None:
        arm, closed, progress = job.arm.name, result.closed, self.progress
        assert closed
        self._cap.spend(result, job.arm)
        self._cap.uncounted_payer = self._cap.uncounted_payer or result.uncounted_payer(job)
        progress.finished += 1
        if closed.status == "void":
            progress.void += 1
            self._void_seconds[arm].append(seconds)
            progress.note(f"void in {arm}: {closed.reason}")
        else:
            self._void_seconds.pop(arm, None)
            self._builds[arm].add(closed.build)
        if closed.pacing.held_ms:
            progress.note("the real clock is near its limit, so new episodes are being held back")
        if closed.pacing.degraded:
            progress.note(f"{arm} has degraded episodes; if the clock fell behind, lower --concurrency")
        log.debug("episode", arm=arm, case=job.setup.case.id, status=closed.status)

    def _is_set_aside(self, arm: str) -> bool:
        voids = self._void_seconds[arm]
        if len(voids) >= MOST_VOIDS or (len(voids) >= MOST_SLOW_VOIDS and sum(voids) >= MOST_VOID_SECONDS):
            self.progress.note(
                f"{arm} was set aside after a string of voids: run the same command again to resume it"
            )
            return True
        return False


def _stand_ins(config: RunConfig) -> dict[str, StandIn]:
    return {
        role: with_current_address(each) for role in ("user", "listener") if (each := getattr(config, role))
    }


async def _play_surviving_workers(job: Job, player: Player) -> JobResult:
    for _ in range(WORKER_DEATHS - 1):
        try:
            return await player(job)
        except workers.WorkerLost as lost:
            log.warning(f"{lost}; playing its episode again", case=job.setup.case.id)
            job = replace(job, record=RunFolder.attempt_after(job.record))
    return await player(job)


async def _watch_loop(lags: deque[float]) -> None:
    """A reply is stamped as late as this loop is in waking."""
    while True:
        began_ms = now_ms()
        await anyio.sleep(0.02)
        lags.append(now_ms() - began_ms - 20)
