"""A few turns of an episode, or all of it, for trainers that give one reward to a whole conversation."""

from collections import deque
from typing import Any

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.streams.messages import Observation, Reply
from ivg_stream.training.env import Env, Snapshot, Step

AFTERMATH_TURNS = 12
"""How long a rollout runs on in silence, for what was said to have its effect."""
LATENCY = "tokens:400ms,60"
_ENDLESS = 2**31


class Rollout:
    """A rollout lasts `turns` turns, from just before a moment at which the oracle would speak.

    The oracle plays up to there, and nobody afterwards. With `turns=None` it is the whole episode.
    """

    def __init__(self, turns: int | None, **settings: Any) -> None:
        if turns is not None and turns < 1:
            raise InputError("turns must be 1 or more, or None for whole episodes")
        self._env = Env(**{"split": "train", "latency": LATENCY, **settings}, oracle=turns is not None)
        self._turns = turns
        self._turns_left = 0
        self._parts: dict[str, float] = {}
        self._ended = False

    def begin(self, seed: int) -> Observation:
        """Rollouts with the same seed branch from the same moment."""
        observation = self._env.reset(seed)
        if self._turns is not None:
            observation = self._go_to_moment(Dice("moment", seed), self._turns)
        self._turns_left, self._parts, self._ended = self._turns or _ENDLESS, {}, False
        return observation

    def play(self, reply: Reply | str, tokens: int | None) -> Observation | None:
        """Returns the next observation, or None once the model's part is over."""
        if self._ended or not self._turns_left:
            return None
        self._turns_left -= 1
        step = self._step(reply, tokens)
        return None if self._ended or not self._turns_left else step.observation

    def finish(self) -> dict[str, float]:
        """The parts of the reward. A model that stops early stays silent from then on."""
        for _ in range(_ENDLESS if self._turns is None else AFTERMATH_TURNS):
            if self._ended:
                break
            self._step(Reply(), 0)
        self._ended = True
        return self._parts

    def _step(self, reply: Reply | str, tokens: int | None) -> Step:
        step = self._env.step(reply, tokens=tokens)
        self._parts = {name: self._parts.get(name, 0) + part for name, part in step.parts.items()}
        self._ended = step.terminated or step.truncated
        return step

    def _go_to_moment(self, dice: Dice, turns: int) -> Observation:
        recent: deque[Snapshot] = deque(maxlen=1 + dice.integer("lead") % max(1, turns - 1))
        moments = []
        while True:
            recent.append(self._env.snapshot())
            reply = self._env.oracle_reply()
            step = self._env.step(reply)
            if reply.flag or (reply.text and not step.observation.briefing.flags):
                moments.append(recent[0])
            if step.terminated or step.truncated:
                return self._env.restore(dice.pick(moments or recent, "which"))
