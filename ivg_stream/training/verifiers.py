"""`Env` for `verifiers`, which finds it through the package `ivg_stream_verifiers`."""

import asyncio
import itertools
from collections.abc import Iterator
from typing import Any

import aiohttp

from ivg_stream.adapters.frames import Frames
from ivg_stream.common.errors import InputError
from ivg_stream.streams.messages import Observation
from ivg_stream.training.chat import as_wire_content, training_prompt
from ivg_stream.training.rollout import LATENCY, Rollout

try:
    import verifiers.v1 as vf
    from verifiers.v1.dialects.chat import message_to_wire
except ImportError:
    raise InputError("this needs verifiers: install ivg-stream with its `verifiers` extra") from None


class Seeded(vf.TaskData):
    seed: int


class AssistTask(vf.Task[Seeded, vf.State, vf.TaskConfig]):
    pass


class AssistTaskset(vf.Taskset[AssistTask, vf.TasksetConfig]):
    INFINITE = True

    def load(self) -> Iterator[AssistTask]:
        for seed in itertools.count():
            yield AssistTask(Seeded(idx=seed, name=f"seed {seed}", prompt=None, seed=seed), self.config.task)


class AssistHarness(vf.Harness[vf.HarnessConfig]):
    """Sends each turn alone, as `run` does. A turn holds the talk so far, and old frames would fill the context."""

    EXECUTES_CODE = NEEDS_CONTAINER = False
    SUPPORTS_RESUME = True

    async def launch(self, *args: Any, **options: Any) -> vf.ProgramResult:
        raise InputError("this harness plays only ivg-stream's episodes")

    async def resume(
        self,
        ctx: Any,
        trace: Any,
        runtime: Any,
        endpoint: str,
        secret: str,
        mcp_urls: Any,
        data: Any,
        messages: Any,
        *_: Any,
        **__: Any,
    ) -> vf.ProgramResult:
        body = {"model": ctx.model, "messages": [message_to_wire(message) for message in messages]}
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout()) as session,
            session.post(
                f"{endpoint}/chat/completions", json=body, headers={"Authorization": f"Bearer {secret}"}
            ) as response,
        ):
            return vf.ProgramResult(int(not response.ok), await response.text(), "")


class AssistConfig(vf.EnvConfig):
    assistant: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())
    suite: str = "kitchen"
    split: str | None = "train"
    latency: str = LATENCY
    turns: int | None = 4
    frames: int | None = None
    frame_size: tuple[int, int] | None = None


class AssistEnv(vf.Env[AssistConfig]):
    async def start(self) -> None:
        self._rollout()  # A bad setting should stop the run, and not each episode.

    async def run(self, task: AssistTask, agents: Any) -> None:
        rollout = self._rollout()
        observation: Observation | None = await asyncio.to_thread(rollout.begin, task.data.seed)
        async with agents.assistant.interaction(task) as interaction:
            while observation:
                prompt = training_prompt(observation.briefing)
                turn = vf.UserMessage(content=as_wire_content(prompt.turn(observation)))
                segment = await interaction.turn([vf.SystemMessage(content=prompt.instructions), turn])
                if segment.terminated:
                    break
                usage = interaction.trace.calls[-1].usage
                tokens = usage.completion_tokens if usage else None
                observation = await asyncio.to_thread(rollout.play, segment.last_reply, tokens)
        # A fault of the endpoint is not the model's silence, and earns nothing.
        if not interaction.trace.has_error:
            for name, part in (await asyncio.to_thread(rollout.finish)).items():
                interaction.trace.record_reward(name, part)

    def _rollout(self) -> Rollout:
        config = self.config
        frames = Frames(config.frames, size=config.frame_size)
        return Rollout(
            config.turns, suite=config.suite, split=config.split, latency=config.latency, frames=frames
        )
