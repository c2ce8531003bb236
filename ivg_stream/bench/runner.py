"""Plays every arm of a run over its episodes, and picks up where it last stopped."""

import errno
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

import anyio
import structlog
from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.adapters.protocol import EndpointError
from ivg_stream.adapters.registry import CONTROLS, is_provider
from ivg_stream.audio.models import download
from ivg_stream.bench.arms import addressed, complete_arms, latency_of, make_rules, recorded
from ivg_stream.bench.builds import check_build
from ivg_stream.bench.config import Arm, RunConfig, StandIn
from ivg_stream.bench.jobs import Job, Tally
from ivg_stream.bench.manifest import MANIFEST_VERSION, Manifest, RunStart, Variant, combine, merge
from ivg_stream.bench.plan import MOST_EPISODES, EpisodeKey, make_plan
from ivg_stream.bench.recorded import check_recordings
from ivg_stream.bench.scores.attempts import (
    UNREADABLE,
    damage,
    never_began,
    place_of,
    read_attempt,
    score_attempt,
)
from ivg_stream.bench.store import OWN_NAMES, RunFolder
from ivg_stream.bench.workers import (
    Player,
    WorkerLost,
    in_processes,
    in_this_process,
    on_cluster,
    usable_cores,
)
from ivg_stream.common.durations import now_ms
from ivg_stream.common.errors import InputError, IvgStreamError
from ivg_stream.common.limits import within_limits
from ivg_stream.common.logs import configure_logs_once
from ivg_stream.common.loop import run_async
from ivg_stream.latency.stages import Latency, Measured
from ivg_stream.runtime.events import SIMULATOR_VERSION
from ivg_stream.worlds.registry import register_worlds

log = structlog.get_logger()

WORTH_A_WORKER = 8
"""A worker takes about as long to start as this many of a control's episodes take to play."""
REAL_CLOCK_CONCURRENCY = 8
WORKER_DEATHS = 3
HOPELESS_VOIDS, HOPELESS_SLOW_VOIDS, HOPELESS_SECONDS = 20, 3, 60
"""An arm is set aside after this many voids in a row, or after fewer that together took this long."""
LOOP_LAG_MS = 10


class Progress(Struct):
    planned: int
    finished: int = 0
    resumed: int = 0
    """Of the finished, those that had been scored before."""
    void: int = 0
    tokens: int = 0
    cost: float = 0
    notes: list[str] = []
    """Why episodes are void or were left unplayed, and anything that distorts the figures."""

    @property
    def complete(self) -> bool:
        return self.finished == self.planned and not self.void


class Runner:
    """Making one checks the whole config, and neither writes to the disk nor touches the network."""

    def __init__(self, *configs: RunConfig, varied: Mapping[str, dict[str, str]] | None = None) -> None:
        """A sweep has a config for each combination, and for each arm the values of the flags that it `varied`."""
        configure_logs_once()
        self.arms: list[Arm] = []
        self._configs: dict[str, RunConfig] = {}
        manifests = [self._take(config, varied) for config in configs]
        self.config = next(iter(self._configs.values()))
        self.manifest = combine(manifests) if varied else manifests[0]
        self.latencies: dict[str, Latency] = {
            arm.name: latency_of(arm, self.manifest.of(arm).rules) for arm in self.arms
        }
        self.progress = Progress(sum(len(each.arms) * len(each.plan.episodes) for each in manifests))
        if self.progress.planned > MOST_EPISODES:
            raise InputError(f"a run is limited to {MOST_EPISODES:,} episodes")
        self._builds: dict[str, set[str]] = defaultdict(set)
        self._measures = any(latency.has(Measured) for latency in self.latencies.values())
        self._real = any(arm.clock == "real" for arm in self.arms)
        self._voids: dict[str, list[float]] = defaultdict(list)
        self._playing = 0
        self._costliest = 0.0
        self._uncounted = ""
        self._left_out: dict[Path, str] = {}

    def _take(self, config: RunConfig, varied: Mapping[str, dict[str, str]] | None) -> Manifest:
        register_worlds(config.worlds)
        config = within_limits(config, RunConfig)
        rules = make_rules(config)
        arms, plan = complete_arms(config, rules), make_plan(config)
        check_recordings(plan, arms, rules)
        payers: list[Arm | StandIn] = [
            *(arm for arm in arms if arm.model not in CONTROLS),
            *_stand_ins(config).values(),
        ]
        if config.max_cost is not None and not all(payer.prices for payer in payers):
            raise InputError("--max-cost needs prices for every model: give --price INPUT,OUTPUT")
        if taken := next((arm.name for arm in arms if arm.name in self._configs), None):
            raise InputError(f"two different arms are named {taken!r}: give each its own `name`")
        self.arms += arms
        self._configs |= {arm.name: config for arm in arms}
        variants = {arm.name: Variant(varied[arm.name]) for arm in arms} if varied else {}
        return Manifest(
            MANIFEST_VERSION, SIMULATOR_VERSION, rules, tuple(map(recorded, arms)), plan, (), variants
        )

    def run(self, out: Path, on_progress: Callable[[Progress], None] = lambda _: None) -> Progress:
        folder = RunFolder(out)
        for voice in {config.voice_in_force() for config in self._configs.values()}:
            if voice:
                download(voice)
        try:
            with folder.locked():
                run_async(lambda: self._run(folder, on_progress))
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            raise IvgStreamError(
                f"cannot write to {out}: {error.strerror}. Finished episodes are safe: "
                "make room, and run the same command again"
            ) from None
        return self.progress

    async def _run(self, folder: RunFolder, on_progress: Callable[[Progress], None]) -> None:
        manifest = self.manifest
        if folder.manifest_path.exists():
            manifest = merge(folder.read_manifest(), manifest, folder.name)
        elif strangers := [path.name for path in folder.path.iterdir() if path.name.lower() in OWN_NAMES]:
            raise InputError(f"{folder.name} has {strangers[0]} but no run.json: use another --out")
        batches: list[deque[Job]] = []
        for job in await self._jobs(folder):
            if batch := next(
                (each for each in batches if self._pool_of(each[0]) == self._pool_of(job)), None
            ):
                batch.append(job)
            else:
                batches.append(deque([job]))
        self.progress.resumed = self.progress.finished
        on_progress(self.progress)
        for jobs in batches:
            manifest = await self._sit(jobs, manifest, folder, on_progress)

    def _pool_of(self, job: Job) -> object:
        """Jobs can be played together unless a sweep varies one of these."""
        config = self._configs[job.arm.name]
        return config.concurrency, config.workers, config.cluster, config.user, config.listener

    async def _sit(
        self, jobs: deque[Job], manifest: Manifest, folder: RunFolder, on_progress: Callable[[Progress], None]
    ) -> Manifest:
        async with self._player(jobs) as (player, concurrency, workers):
            start = RunStart(concurrency, workers)
            if self._measures and concurrency > 1:
                warning = (
                    f"{concurrency} episodes ran at once, which can slow a model whose latency is measured"
                )
                self._note(warning)
                start = replace(start, warnings=(warning,))
            folder.write_manifest(replace(manifest, starts=(*manifest.starts, start)))
            lags: deque[float] = deque(maxlen=100_000)
            async with anyio.create_task_group() as monitor:
                if self._measures and workers == 1:
                    monitor.start_soon(_watch_loop, lags)
                async with anyio.create_task_group() as slots:
                    for _ in range(min(concurrency, len(jobs))):
                        slots.start_soon(self._work, jobs, player, on_progress)
                monitor.cancel_scope.cancel()
        if len(lags) >= 100 and (p99 := sorted(lags)[len(lags) * 99 // 100]) > LOOP_LAG_MS:
            warning = (
                f"this machine was too busy to time replies exactly: up to {p99:.0f} ms (p99) may be its own"
            )
            start = replace(start, warnings=(*start.warnings, warning))
            folder.write_manifest(replace(manifest, starts=(*manifest.starts, start)))
        return replace(manifest, starts=(*manifest.starts, start))

    def _note(self, note: str) -> None:
        if note not in self.progress.notes:
            self.progress.notes.append(note)

    async def _jobs(self, folder: RunFolder) -> list[Job]:
        """Arms take turns, so that a slow hour at a provider falls on all of them alike."""
        jobs: list[tuple[int, Job]] = []
        for arm, public in zip(self.arms, self.manifest.arms, strict=True):
            manifest, config, attempts = (
                self.manifest.of(arm),
                self._configs[arm.name],
                folder.attempts(arm.name),
            )
            cases, seat, stand_ins = manifest.plan.cases(), addressed(arm), _stand_ins(config)
            for turn, key in enumerate(manifest.plan.episodes):
                case, earlier = cases[key.suite, key.case], attempts.get(folder.stem(key), [])
                job = Job(
                    seat, manifest.setup(public, key, case), manifest.conditions(public, key, case),
                    self.latencies[arm.name], stand_ins, config.worlds, folder.next_attempt(arm.name, key, earlier),
                )  # fmt: skip
                if sum(self._counts(path, arm, key) for path in earlier):
                    self.progress.finished += 1
                    continue
                if earlier and (why := self._left_out.get(earlier[-1])):
                    self._note(f"playing an episode again: {why}")
                jobs.append((turn, job))
            try:
                await check_build(job, self._builds[arm.name], folder.name)
            except* EndpointError:
                self._note(f"{arm.name} cannot be reached to tell whether its build has changed")
        return [job for _, job in sorted(jobs, key=lambda each: each[0])]

    def _counts(self, path: Path, arm: Arm, key: EpisodeKey) -> bool:
        """Whether an earlier attempt gives its episode a score. What it cost counts either way."""
        try:
            record = read_attempt(path, self.manifest, arm.name, key)
            score = score_attempt(record)
        except UNREADABLE as error:
            self._left_out[path] = (
                f"{place_of(path)} is unfinished" if never_began(path) else damage(path, error)
            )
            return False
        if not record.closed:
            self._left_out[path] = f"{place_of(path)} is unfinished"
        if self.config.max_cost is not None:
            tally = Tally()
            tally.add(record.events, arm, _stand_ins(self._configs[arm.name]))
            self._spend(tally, arm)
        if score:
            self._builds[arm.name].add(score.build)
        return score is not None

    def _spend(self, tally: Tally, arm: Arm) -> None:
        cost = tally.cost
        if arm.prices and is_provider(arm.model) and tally.calls.counted and tally.calls.uncounted:
            cost *= 1 + tally.calls.uncounted / tally.calls.counted
            self._note(
                f"the cost so far is an estimate, since {arm.name} counts tokens for only some replies"
            )
        self.progress.tokens += tally.tokens
        self.progress.cost += cost
        self._costliest = max(self._costliest, cost)

    @asynccontextmanager
    async def _player(self, jobs: deque[Job]) -> AsyncIterator[tuple[Player, int, int]]:
        """With how many episodes to play at once, and on how many workers."""
        config = self._configs[jobs[0].arm.name]
        asked, workers = config.concurrency or (1 if self._measures else None), config.workers
        if config.cluster:
            async with on_cluster(config.cluster) as (player, workers):
                yield player, asked or workers, workers
            return
        if workers is None:
            workers = min(usable_cores(), len(jobs) // WORTH_A_WORKER)
            # More episodes than cores means that they wait on an endpoint, which one loop does best.
            waits = any(arm.model not in CONTROLS for arm in self.arms) and (asked or 0) > workers
            workers = 1 if self._measures or self._real or waits else workers
        workers = max(1, min(workers, asked or workers, len(jobs)))
        if workers > 1:
            async with in_processes(workers) as player:
                yield player, workers, workers
        else:
            async with in_this_process(jobs) as player:
                yield player, asked or (REAL_CLOCK_CONCURRENCY if self._real else 1), 1

    async def _work(self, jobs: deque[Job], player: Player, on_progress: Callable[[Progress], None]) -> None:
        while jobs and self._can_afford_another():
            job = jobs.popleft()
            if self._is_hopeless(job.arm.name):
                continue
            self._playing += 1
            began_ms = now_ms()
            builds = self._builds[job.arm.name]
            tally = await _play_surviving_workers(replace(job, build=min(builds, default=None)), player)
            self._playing -= 1
            self._spend(tally, job.arm)
            self._uncounted = self._uncounted or tally.uncounted_payer(job)
            assert tally.closed
            self.progress.finished += 1
            if tally.closed.status == "void":
                self.progress.void += 1
                self._voids[job.arm.name].append((now_ms() - began_ms) / 1000)
                self._note(f"void in {job.arm.name}: {tally.closed.reason}")
            else:
                self._voids.pop(job.arm.name, None)
                builds.add(tally.closed.build)
            if tally.closed.pacing.held_ms:
                self._note("the real clock is near its limit, so new episodes are being held back")
            if tally.closed.pacing.degraded:
                self._note(
                    f"{job.arm.name} has degraded episodes; if the clock fell behind, lower --concurrency"
                )
            log.debug("episode", arm=job.arm.name, case=job.setup.case.id, status=tally.closed.status)
            on_progress(self.progress)

    def _can_afford_another(self) -> bool:
        most = self.config.max_cost
        if most is not None and self._uncounted:
            self._note(
                f"stopped, since {self._uncounted} reports no token counts, without which --max-cost cannot hold: "
                "have it report usage, or leave out --max-cost to resume"
            )
            return False
        if most is None or self.progress.cost + (self._playing + 1) * self._costliest <= most:
            return True
        if not self._playing:
            self._note(f"stopped, since another episode could pass --max-cost {most:g}: raise it to resume")
        return False

    def _is_hopeless(self, arm: str) -> bool:
        voids = self._voids[arm]
        if len(voids) < HOPELESS_VOIDS and (
            len(voids) < HOPELESS_SLOW_VOIDS or sum(voids) < HOPELESS_SECONDS
        ):
            return False
        self._note(f"{arm} was set aside after a string of voids: run the same command again to resume it")
        return True


def _stand_ins(config: RunConfig) -> dict[str, StandIn]:
    return {role: addressed(each) for role in ("user", "listener") if (each := getattr(config, role))}


async def _play_surviving_workers(job: Job, player: Player) -> Tally:
    for _ in range(WORKER_DEATHS - 1):
        try:
            return await player(job)
        except WorkerLost as lost:
            log.warning(f"{lost}; playing its episode again", case=job.setup.case.id)
            job = replace(job, record=RunFolder.attempt_after(job.record))
    return await player(job)


async def _watch_loop(lags: deque[float]) -> None:
    """A reply is stamped as late as this loop is in waking."""
    while True:
        began_ms = now_ms()
        await anyio.sleep(0.02)
        lags.append(now_ms() - began_ms - 20)
