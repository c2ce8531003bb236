"""The Gymnasium environment. Importing this registers `ivg_stream/Assist-v0`."""

import string
from typing import Any, NoReturn

import numpy as np

from ivg_stream.common.errors import InputError
from ivg_stream.streams.jpeg import decode_jpeg
from ivg_stream.streams.messages import Observation
from ivg_stream.training.chat import training_prompt
from ivg_stream.training.env import Env

try:
    import gymnasium
    from gymnasium import spaces
    from gymnasium.vector.utils import create_shared_memory
except ImportError:
    raise InputError("this needs Gymnasium: install ivg-stream with its `gym` extra") from None

__all__ = ["ENV_ID", "GymEnv", "make_vector"]

ENV_ID = "ivg_stream/Assist-v0"
LONGEST_TEXT = 1_000_000
LONGEST_DELAY_MS = 60_000


class AnyText(spaces.Text):
    """Holds any string, and samples short plain ones."""

    def __init__(self) -> None:
        super().__init__(40, min_length=0, charset=string.ascii_lowercase + " ")

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= LONGEST_TEXT


@create_shared_memory.register(AnyText)
def _refuse_shared_memory(space: AnyText, *_: Any, **__: Any) -> NoReturn:
    raise InputError(
        "Gymnasium's shared memory cannot hold free text: use ivg_stream.training.gym.make_vector(N, processes=True)"
    )


class GymEnv(gymnasium.Env[dict[str, Any], Any]):
    """An action is a reply's text, or with `timed` a dict of `text` and `elapsed_ms`. The rest go to `Env`."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, timed: bool = False, **settings: Any) -> None:
        self.render_mode = render_mode
        self._env = Env(**settings)
        policy = self._env.frames.policy()
        if policy.look == "text":
            raise InputError("the Gymnasium environment has pixels: use Env itself for the scene as text")
        first = self._env.reset()
        self._pixels = np.zeros(
            (policy.newest + policy.past, *decode_jpeg(first.frames[0].jpeg).shape), np.uint8
        )
        self.observation_space = spaces.Dict(
            frames=spaces.Box(0, 255, self._pixels.shape, np.uint8),
            t_ms=spaces.Box(0, 2**31 - 1, (), np.int64),
            instructions=AnyText(),
            conversation=AnyText(),
        )
        elapsed = spaces.Box(0, LONGEST_DELAY_MS, (), np.float32)
        self.action_space = spaces.Dict(text=AnyText(), elapsed_ms=elapsed) if timed else AnyText()
        self._instructions = ""

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """`options` can name a `case` and a `persona`."""
        super().reset(seed=seed)
        named = {key: value for key, value in (options or {}).items() if key in ("case", "persona")}
        observation = self._env.reset(int(self.np_random.integers(2**31)) if seed is None else seed, **named)
        self._instructions = training_prompt(observation.briefing).instructions
        return self._observe(observation), {}

    def step(self, action: Any) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        text, elapsed_ms = (action["text"], action["elapsed_ms"]) if isinstance(action, dict) else (action, 0)
        step = self._env.step(str(text), elapsed_ms=float(elapsed_ms))
        info = {**step.parts, "success": bool(step.success)}
        return self._observe(step.observation), step.reward, step.terminated, step.truncated, info

    def render(self) -> Any:
        return self._pixels[-1].copy() if self.render_mode else None

    def _observe(self, observation: Observation) -> dict[str, Any]:
        """Until there are enough frames, the first is repeated."""
        pictures = [decode_jpeg(frame.jpeg) for frame in observation.frames]
        self._pixels = np.stack([pictures[0]] * (len(self._pixels) - len(pictures)) + pictures)
        return {
            "frames": self._pixels,
            "t_ms": np.array(observation.t_ms, np.int64),
            "instructions": self._instructions,
            "conversation": "\n".join(f"{line.speaker}: {line.text}" for line in observation.conversation),
        }


def make_vector(
    count: int, processes: bool = False, **settings: Any
) -> gymnasium.vector.VectorEnv[Any, Any, Any]:
    """With `processes`, each environment has its own."""
    # Shared memory holds only text of a fixed alphabet and length; and forking a process with threads can hang.
    extra = {"shared_memory": False, "context": "spawn"} if processes else {}
    return gymnasium.make_vec(ENV_ID, count, "async" if processes else "sync", extra, **settings)


gymnasium.register(ENV_ID, entry_point="ivg_stream.training.gym:GymEnv")
