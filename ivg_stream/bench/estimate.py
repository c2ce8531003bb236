"""What a run would take, worked out without calling any model."""

from itertools import islice
from statistics import mean
from typing import NoReturn

from msgspec import Struct

from ivg_stream.adapters.protocol import Usage
from ivg_stream.adapters.registry import CONTROLS
from ivg_stream.bench.runner import Runner
from ivg_stream.common.chance import Dice
from ivg_stream.latency.stages import Load, Route
from ivg_stream.runtime.episode import Episode
from ivg_stream.worlds.cases import drawn_size

SAMPLE = 12
PIXELS_PER_TOKEN = 750
PROMPT_TOKENS, REPLY_TOKENS, SCENE_TOKENS = 700, 30, 150
ASSUMPTIONS = (
    "A rough guide. It takes an episode to last as long as a clean run plus its allowance, a measured reply "
    f"to take no time (the most calls there can be), a frame to cost a token per {PIXELS_PER_TOKEN} pixels, "
    f"a prompt {PROMPT_TOKENS} tokens and a reply {REPLY_TOKENS}. Thinking, --user and --listener cost extra."
)


class Estimate(Struct, frozen=True):
    arm: str
    episodes: int
    world_seconds: int
    calls: int
    tokens: int
    cost: float | None


def estimate(runner: Runner) -> list[Estimate]:
    estimates = []
    for arm in runner.manifest.arms:
        episodes = len(runner.manifest.of(arm).plan.episodes)
        sample = [job for _, job in islice(runner.jobs(arm), SAMPLE)]
        loads = (Load(index, output_tokens=REPLY_TOKENS) for index in range(200))
        delays = [Route(runner.latencies[arm.name], Dice(0)).charge(load).delay_ms for load in loads]
        world_ms = calls = tokens_in = 0.0
        for job in sample:
            episode, timing, frames = (
                Episode(job.setup, consult=_never),
                job.setup.timing,
                job.conditions.frames,
            )
            width, height = drawn_size(job.setup.case, frames.size or episode.kind.frame_size)
            frame_tokens = SCENE_TOKENS if frames.look == "text" else width * height / PIXELS_PER_TOKEN
            gap_ms = mean(max(timing.tick_ms, timing.poll_ms, delay / timing.in_flight) for delay in delays)
            # The cap is twice a clean run and its allowance. Each sampled episode stands for several.
            length_ms = episodes / len(sample) * episode.cap_ms / 2
            world_ms += length_ms
            calls += length_ms / gap_ms
            tokens_in += length_ms / gap_ms * (PROMPT_TOKENS + (frames.newest + frames.past) * frame_tokens)
        usage = Usage() if arm.model in CONTROLS else Usage(round(tokens_in), round(calls * REPLY_TOKENS))
        cost = arm.prices.cost(usage) if arm.prices else None
        tokens = usage.input + usage.output
        estimates.append(Estimate(arm.name, episodes, round(world_ms / 1000), round(calls), tokens, cost))
    return estimates


def _never(role: str, system: str, prompt: str) -> NoReturn:
    raise AssertionError("an estimate plays no episode")
