"""One attempt at one episode, playable in any process."""

from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, nullcontext
from pathlib import Path

from anyio import to_thread
from msgspec import Struct, field
from msgspec.structs import replace

from ivg_stream.adapters.frames import FramePolicy
from ivg_stream.adapters.protocol import Assistant, TextModel, Usage
from ivg_stream.adapters.registry import CONTROLS, open_assistant, open_text_model, public_spec
from ivg_stream.audio.soundtrack import soundtrack_path
from ivg_stream.bench.config import Arm, StandIn
from ivg_stream.bench.controls import make_control
from ivg_stream.bench.near_misses import near_misses
from ivg_stream.bench.scores.calls import CallCounts
from ivg_stream.bench.store import write_atomically
from ivg_stream.latency.stages import Latency
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.events import Closed, Replied
from ivg_stream.runtime.headroom import HEADROOM
from ivg_stream.runtime.metered_episode import MeteredEpisode, Sink
from ivg_stream.runtime.play import play
from ivg_stream.runtime.record import RecordWriter, as_record
from ivg_stream.runtime.setup import Conditions, Setup
from ivg_stream.runtime.stand_ins import consult_through
from ivg_stream.users.events import Consulted, Event


class Job(Struct, frozen=True):
    arm: Arm
    setup: Setup
    conditions: Conditions
    latency: Latency
    stand_ins: dict[str, StandIn]
    worlds: tuple[str, ...]
    record: Path = Path()
    """Where its record goes, if it is played to a file."""
    build: str | None = None
    """The build that its arm has been scored with so far."""


class JobResult(Struct):
    """What the runner needs to know of an attempt, gathered from its events as they pass."""

    closed: Closed | None = None
    tokens: int = 0
    cost: float = 0
    calls: CallCounts = field(default_factory=CallCounts)
    counted: dict[str, bool] = {}
    """For each stand-in that answered, whether it ever said how many tokens that took."""
    sound: bytes = b""
    """A voice episode's soundtrack, until it is stored."""

    def store_sound(self, record: Path) -> "JobResult":
        if self.sound:
            write_atomically(soundtrack_path(record), self.sound)
        return replace(self, sound=b"")

    def add(self, events: Iterable[Event], arm: Arm, stand_ins: dict[str, StandIn]) -> None:
        for event in events:
            if isinstance(event, Replied):
                self._spend(event.call.usage, arm)
                self.calls.add(event)
            elif isinstance(event, Consulted):
                self._spend(event.usage, stand_ins[event.role])
                self.counted[event.role] = self.counted.get(event.role) or event.usage is not None
            elif isinstance(event, Closed):
                self.closed = event

    def uncounted_payer(self, job: Job) -> str:
        """A model that costs money, and gave no count of tokens in the whole episode."""
        payers: list[Arm | StandIn] = [job.stand_ins[role] for role, seen in self.counted.items() if not seen]
        if self.calls.uncounted and not self.calls.counted and job.arm.model not in CONTROLS:
            payers.append(job.arm)
        paid = (each for each in payers if each.prices and each.prices.cost(Usage(1, 1)))
        return next((public_spec(each.model) for each in paid), "")

    def _spend(self, usage: Usage | None, payer: Arm | StandIn) -> None:
        if usage:
            self.tokens += usage.input + usage.output
            self.cost += payer.prices.cost(usage) if payer.prices else 0


class Models(Struct):
    assistants: dict[tuple[str, FramePolicy], Assistant] = {}
    stand_ins: dict[str, TextModel] = {}


@asynccontextmanager
async def open_models(jobs: Iterable[Job]) -> AsyncIterator[Models]:
    models, stand_ins = Models(), dict[str, StandIn]()
    async with AsyncExitStack() as stack:
        for job in jobs:
            stand_ins |= job.stand_ins
            arm, policy = job.arm, job.conditions.frames
            if arm.model not in CONTROLS and (arm.name, policy) not in models.assistants:
                opening = open_assistant(arm.model, arm.adapter, policy)
                models.assistants[arm.name, policy] = await stack.enter_async_context(opening)
        for role, stand_in in stand_ins.items():
            text_model = open_text_model(stand_in.model, stand_in.adapter)
            models.stand_ins[role] = await stack.enter_async_context(text_model)
        yield models


def _metered(job: Job, models: Models, sink: Sink) -> MeteredEpisode:
    episode = Episode(job.setup, consult_through(models.stand_ins))
    return MeteredEpisode(episode, job.conditions, job.latency, sink)


def preload(job: Job, models: Models) -> None:
    """Fills the caches that the job will use: its world's code, its rooms and its clean run."""
    _metered(job, models, lambda _: None).warm_up()


async def play_job(job: Job, models: Models, sink: Sink) -> JobResult:
    result, written = JobResult(), list[Event]()

    def write(events: Sequence[Event]) -> None:
        written.extend(events)
        if isinstance(closed := events[-1], Closed) and closed.status == "scored":
            # It is found now, while the world is at hand, so that a report needs only the record.
            events = [*events[:-1], replace(closed, near_misses=near_misses(as_record(written)))]
        sink(events)
        result.add(events, job.arm, job.stand_ins)

    with HEADROOM.loading() if job.conditions.clock == "real" else nullcontext():
        metered = await to_thread.run_sync(_metered, job, models, write)
    if job.arm.model in CONTROLS:
        await play(metered, make_control(job.arm.model, metered.episode))
    else:
        await play(metered, models.assistants[job.arm.name, job.conditions.frames], job.build)
    if metered.voice:
        result.sound = await to_thread.run_sync(metered.voice.soundtrack.encoded, metered.episode.t_ms)
    return result


async def play_to_file(job: Job, models: Models) -> JobResult:
    job.record.parent.mkdir(parents=True, exist_ok=True)
    with closing(RecordWriter(job.record)) as writer:
        return (await play_job(job, models, writer.write)).store_sound(job.record)
