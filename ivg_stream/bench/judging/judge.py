"""Has a model judge a run's episodes, asking only for what it has not judged before."""

import hashlib
import json
from collections import Counter, deque
from collections.abc import Callable
from pathlib import Path

import anyio
import msgspec
from anyio import to_thread
from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.adapters.protocol import EndpointError, FatalEndpointError, TextModel
from ivg_stream.adapters.registry import open_text_model
from ivg_stream.bench.arms import as_stored
from ivg_stream.bench.config import StandIn
from ivg_stream.bench.judging import rubric
from ivg_stream.bench.judging.moments import briefing_of, moments, story_of
from ivg_stream.bench.scores.episodes import EpisodeScore, add_usage
from ivg_stream.bench.scores.judgements import JudgedLine, Judgement, judgement_path, read_judgement
from ivg_stream.bench.scores.runs import ScoredRun
from ivg_stream.bench.store import RunFolder, write_atomically
from ivg_stream.common.errors import IvgStreamError
from ivg_stream.runtime.record import read_record
from ivg_stream.runtime.redraw import CannotRedraw

LINES_PER_CALL = 8
MOST_FAULTS_IN_A_ROW = 10


class JudgingProgress(Struct):
    episodes: int = 0
    complete: int = 0
    calls: int = 0
    faults: Counter[str] = msgspec.field(default_factory=Counter)


class Judge:
    def __init__(self, config: StandIn) -> None:
        self._config = config
        public = as_stored(config)
        self.name = public.model
        told = (rubric.QUALITY, rubric.FIRST_ERROR, public.adapter.base_url, public.adapter.provider)
        self._rubric = hashlib.sha256(msgspec.json.encode(told, order="sorted")).hexdigest()[:16]
        self._faults_in_a_row = 0
        self._replaying = anyio.CapacityLimiter(1)
        self.progress = JudgingProgress()

    async def judge_run(self, run: ScoredRun, concurrency: int, on_episode: Callable[[], None]) -> None:
        folder = RunFolder(run.path)
        jobs = deque(
            (score, run.path / arm.records[key], judgement_path(folder, self.name, arm.arm.name, key))
            for arm in run.arms
            for key, score in arm.scores.items()
        )
        self.progress.episodes = len(jobs)

        async def work(model: TextModel) -> None:
            while jobs:
                try:
                    complete = await self._judge_episode(model, *jobs.popleft())
                    self.progress.complete += complete
                except CannotRedraw as error:
                    self.progress.faults[f"the true state is not known, since {error}"] += 1
                on_episode()

        async with (
            open_text_model(self._config.model, self._config.adapter) as model,
            anyio.create_task_group() as slots,
        ):
            for _ in range(concurrency):
                slots.start_soon(work, model)

    async def _judge_episode(self, model: TextModel, score: EpisodeScore, source: Path, path: Path) -> bool:
        saved = read_judgement(path, score.fingerprint)
        if saved and saved.rubric == self._rubric and _is_complete(saved, score):
            return True
        record = read_record(source)
        spoken = await to_thread.run_sync(moments, record, limiter=self._replaying)
        if not saved or saved.rubric != self._rubric or len(saved.lines) != len(spoken):
            blank = tuple(JudgedLine(moment.reply, round(moment.progress, 4), None) for moment in spoken)
            saved = Judgement(self.name, score.fingerprint, self._rubric, blank)
        lines = list(saved.lines)
        missing = [at for at, line in enumerate(lines) if line.marks is None]
        for start in range(0, len(missing), LINES_PER_CALL):
            batch = missing[start : start + LINES_PER_CALL]
            prompt = rubric.quality_prompt(briefing_of(record), [spoken[at] for at in batch])
            answer, saved = await self._ask(model, rubric.QUALITY, prompt, saved)
            marks = rubric.read_marks(answer or "", len(batch))
            for at, five in zip(batch, marks, strict=True):
                lines[at] = replace(lines[at], marks=five)
            _save(path, saved := replace(saved, lines=tuple(lines)))
            self._count_faults(answer, usable=any(marks), whole=all(marks))
        if _needs_first_error(saved, score):
            prompt = json.dumps(briefing_of(record) | story_of(record), ensure_ascii=False)
            answer, saved = await self._ask(model, rubric.FIRST_ERROR, prompt, saved)
            kind = rubric.read_first_error(answer or "")
            saved = replace(saved, first_error=kind)
            self._count_faults(answer, usable=bool(kind), whole=bool(kind))
        _save(path, saved)
        return _is_complete(saved, score)

    async def _ask(
        self, model: TextModel, system: str, prompt: str, saved: Judgement
    ) -> tuple[str | None, Judgement]:
        self.progress.calls += 1
        try:
            completion = await model.complete(system, prompt)
        except FatalEndpointError:
            raise
        except EndpointError as error:
            self.progress.faults[str(error)[:200]] += 1
            return None, saved
        usage, prices = add_usage((saved.usage, completion.usage)), self._config.prices
        return completion.text, replace(saved, usage=usage, cost=prices.cost(usage) if prices else None)

    def _count_faults(self, answer: str | None, usable: bool, whole: bool) -> None:
        if answer is not None and not whole:
            self.progress.faults["its answer was not in the form asked for"] += 1
        self._faults_in_a_row = 0 if usable else self._faults_in_a_row + 1
        if self._faults_in_a_row >= MOST_FAULTS_IN_A_ROW:
            cause = self.progress.faults.most_common(1)[0][0]
            raise IvgStreamError(
                f"judge {self.name} failed {MOST_FAULTS_IN_A_ROW} times in a row ({cause}). What it has judged is kept"
            )


def _needs_first_error(saved: Judgement, score: EpisodeScore) -> bool:
    return bool(score.category) and not (score.success or score.first_error or saved.first_error)


def _is_complete(saved: Judgement, score: EpisodeScore) -> bool:
    return all(line.marks for line in saved.lines) and not _needs_first_error(saved, score)


def _save(path: Path, judgement: Judgement) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, msgspec.json.encode(judgement))
