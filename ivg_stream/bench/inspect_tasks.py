"""Each suite as a task of Inspect AI, which imports this module through the package's entry point."""

from collections.abc import Sequence
from typing import Any

import msgspec
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.log import transcript
from inspect_ai.model import ChatMessageAssistant, ChatMessageUser, GenerateConfig, get_model
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, accuracy, metric, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from msgspec.structs import replace

from ivg_stream.adapters.inspect_model import InspectModel
from ivg_stream.bench.config import Arm, RunConfig
from ivg_stream.bench.jobs import Models, play_job
from ivg_stream.bench.plan import EpisodeKey
from ivg_stream.bench.runner import MOST_VOIDS, Runner
from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.bench.scores.metrics import SHARES
from ivg_stream.bench.story import tell
from ivg_stream.bench.suites import suite_paths
from ivg_stream.common.errors import InputError, IvgStreamError
from ivg_stream.common.files import in_kind
from ivg_stream.latency.stages import Measured
from ivg_stream.runtime.record import Record, as_record
from ivg_stream.users.events import Event

_OUTCOME = "ivg_stream:outcome"
_OF_THE_RUN = ("cases", "personas", "seed", "no_mistakes", "protocol")
_OF_THE_ARM = ("latency", "in_flight", "frames", "adapter")


def suite(name: str = "kitchen", **settings: Any) -> Task:
    """A built-in suite or a suite's file. The settings are fields of a config file."""
    if unknown := settings.keys() - {*_OF_THE_RUN, *_OF_THE_ARM}:
        raise InputError(f"unknown setting {min(unknown)!r}; use {', '.join(_OF_THE_RUN + _OF_THE_ARM)}")
    given = {key: value for key, value in settings.items() if key in _OF_THE_ARM}
    # Inspect splits an argument at its commas, and reads a number as one.
    latency = given.get("latency", "")
    given["latency"] = ",".join(map(str, latency)) if isinstance(latency, list) else str(latency)
    fields = {key: value for key, value in settings.items() if key in _OF_THE_RUN}
    runner = Runner(
        in_kind(fields | {"suites": name, "arms": given | {"model": "inspect/eval/model"}}, RunConfig)
    )
    arm, cases = runner.arms[0], runner.manifest.plan.cases()
    samples = [
        Sample(
            f"{cases[key.suite, key.case].task or key.case}, with the persona {key.persona}",
            id=f"{key.case}/{key.persona}",
            metadata={"suite": key.suite, "case": key.case, "persona": key.persona},
        )
        for key in runner.manifest.plan.episodes
    ]
    # Episodes that run at once would slow a model whose latency is measured.
    at_once = 1 if runner.latencies[arm.name].has(Measured) else None
    return Task(
        samples, solver=_closed_loop(runner, arm), scorer=outcome(), fail_on_error=float(MOST_VOIDS),
        config=GenerateConfig(max_tokens=arm.adapter.max_tokens, max_connections=at_once),
        version=runner.manifest.simulator,
    )  # fmt: skip


def _closed_loop(runner: Runner, arm: Arm) -> Solver:
    jobs = dict(runner.jobs(arm))

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        job = jobs[EpisodeKey(state.metadata["suite"], state.metadata["case"], state.metadata["persona"])]
        job = replace(job, setup=replace(job.setup, repeat=state.epoch - 1))
        models = Models({(arm.name, job.conditions.frames): InspectModel(get_model(), arm.adapter)})
        events: list[Event] = []
        await play_job(job, models, events.extend)
        _store_outcome(as_record(events), state)
        return state

    @solver(name="closed_loop")
    def closed_loop() -> Solver:
        return solve

    return closed_loop()


def _store_outcome(record: Record, state: TaskState) -> None:
    """A void episode is the sample's error, which Inspect leaves out of its scores."""
    if not record.closed or record.closed.status == "void":
        raise IvgStreamError(f"void: {record.closed.reason if record.closed else 'it did not end'}")
    score, story = score_record(record), tell(record)
    for entry in story:
        if entry.kind in ("spoke", "user"):
            message = ChatMessageUser if entry.kind == "user" else ChatMessageAssistant
            state.messages.append(message(content=f"[{entry.t_ms / 1000:.1f} s] {entry.text}"))
    transcript().info(
        [f"{entry.t_ms / 1000:.1f} s: {entry.sentence}" for entry in story], source="the episode"
    )
    shares = {name: [float(part) for part in share(score)] for name, share in SHARES.items()}
    verdicts = msgspec.to_builtins(score.all_verdicts)
    facts = {"ending": score.ending, "fingerprint": score.fingerprint, "shares": shares, "verdicts": verdicts}
    state.store.set(_OUTCOME, facts)


@metric(scores="unreduced")
def rates() -> Metric:
    """As a report has them: each pooled over whatever it counts."""

    def pooled(scores: list[SampleScore]) -> dict[str, float]:
        shares: Sequence[Any] = [(each.score.metadata or {})["shares"] for each in scores]
        sums = {name: [sum(each[name][at] for each in shares) for at in (0, 1)] for name in SHARES}
        return {name: count / of for name, (count, of) in sums.items() if of}

    return pooled


@scorer(metrics=[accuracy(), stderr(cluster="case"), rates()])
def outcome() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        facts = state.store.get(_OUTCOME)
        count, of = facts["shares"]["success"]
        if not of:  # A recording has no success.
            count, of = facts["shares"]["warned_in_time"]
        told = ", ".join(f"{each['kind']} {each['outcome']}" for each in facts["verdicts"])
        return Score(
            value=count / (of or 1), answer=facts["ending"], explanation=told or None, metadata=facts
        )

    return score


def _register(name: str) -> None:
    @task(name=name)
    def built_in(**settings: Any) -> Task:
        return suite(name, **settings)


task(suite)
for _name in suite_paths():
    _register(_name)
