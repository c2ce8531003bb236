"""`Env` as an OpenEnv server. Each WebSocket session plays its own episodes."""

import secrets
from typing import Any

from ivg_stream.common.errors import InputError
from ivg_stream.common.text import unknown
from ivg_stream.streams.messages import Observation
from ivg_stream.training.chat import as_wire_content, training_prompt
from ivg_stream.training.env import Env
from ivg_stream.users.personas import built_in_personas

try:
    from openenv.core import env_server
except ImportError:
    raise InputError("this needs OpenEnv: install ivg-stream with its `openenv` extra") from None

__all__ = ["make_app"]


class Turn(env_server.Action):
    text: str = ""
    elapsed_ms: float = 0
    tokens: int | None = None


class Seen(env_server.Observation):
    t_ms: int
    messages: list[dict[str, Any]]
    parts: dict[str, float] = {}  # noqa: RUF012
    truncated: bool = False
    success: bool | None = None


class Session(env_server.Environment):
    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self, settings: dict[str, Any]) -> None:
        super().__init__()
        self._env = Env(**settings)
        self._state = env_server.State()

    def reset(
        self,
        seed: int | None = None,
        episode_id: str | None = None,
        case: str | None = None,
        persona: str | None = None,
    ) -> Seen:
        # `Env` would take a file too, and a client must not choose what the server reads.
        if persona is not None and persona not in built_in_personas():
            raise InputError(unknown("persona", str(persona), built_in_personas()))
        seed = secrets.randbits(31) if seed is None else seed
        observation = self._env.reset(seed, case=case, persona=persona)
        self._state = env_server.State(episode_id=episode_id, seed=seed)
        return _seen(observation)

    def step(self, action: Turn, timeout_s: float | None = None) -> Seen:
        step = self._env.step(action.text, elapsed_ms=action.elapsed_ms, tokens=action.tokens)
        self._state.step_count += 1
        if done := step.terminated or step.truncated:
            self._state.fingerprint = self._env.fingerprint
        return _seen(
            step.observation, done=done, reward=step.reward, parts=step.parts, truncated=step.truncated,
            success=step.success,
        )  # fmt: skip

    @property
    def state(self) -> env_server.State:
        return self._state


def make_app(sessions: int = 16, **settings: Any) -> Any:
    """An ASGI app that holds up to `sessions` episodes at once. Other settings go to `Env`."""
    Env(**settings)  # A bad setting should stop the server, and not each client.
    return env_server.create_app(lambda: Session(settings), Turn, Seen, "ivg_stream", sessions)


def _seen(observation: Observation, **outcome: Any) -> Seen:
    prompt = training_prompt(observation.briefing)
    messages = [
        {"role": "system", "content": prompt.instructions},
        {"role": "user", "content": as_wire_content(prompt.turn(observation))},
    ]
    return Seen(t_ms=observation.t_ms, messages=messages, **outcome)
