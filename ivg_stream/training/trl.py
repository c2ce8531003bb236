"""An environment for TRL's `GRPOTrainer(environment_factory=...)`. Its public methods are the model's tools."""

from collections import deque
from typing import Any

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.runtime.meter import CHARACTERS_PER_TOKEN
from ivg_stream.streams.messages import Observation, Reply
from ivg_stream.training.chat import as_content, training_prompt
from ivg_stream.training.env import Env, Snapshot, Step

__all__ = ["TrlEnvironment"]

HOW_TO_ANSWER = "On every turn, call one tool: say, or stay_silent."
OVER = "Your part is over."
AFTERMATH_TURNS = 12
"""How long a stretch runs on in silence, for what was said to have its effect."""
_NEEDS_SEEDS = "each row's `seed` chooses its episode: give the data set a `seed` column, such as range(rows)"
_ENDLESS = 2**31


class TrlEnvironment:
    """With `turns`, a rollout is that many turns, from just before a moment at which the oracle would speak.

    The oracle plays up to there, and nobody afterwards. With `turns=None` it is the whole episode.
    Other settings go to `Env`.
    """

    def __init__(self, turns: int | None = 4, **settings: Any) -> None:
        if turns is not None and turns < 1:
            raise InputError("turns must be 1 or more, or None for whole episodes")
        if "seed" in settings:
            raise InputError(_NEEDS_SEEDS)
        self._env = Env(
            **{"split": "train", "latency": "tokens:400ms,60", **settings}, oracle=turns is not None
        )
        self._turns = turns
        self._turns_left = 0
        self._reward = 0.0
        self._over = False

    def reset(self, seed: int | None = None, **row: Any) -> Any:
        """Rollouts with the same `seed`, a column of the data set, branch from the same moment."""
        if seed is None:
            raise InputError(_NEEDS_SEEDS)
        observation = self._env.reset(seed)
        if self._turns is not None:
            observation = self._go_to_moment(observation, Dice("moment", seed), self._turns)
        self._prompt = training_prompt(observation.briefing, "message")
        self._turns_left, self._reward, self._over = self._turns or _ENDLESS, 0.0, False
        return as_content([self._prompt.instructions, HOW_TO_ANSWER, *self._prompt.turn(observation)])

    def say(self, text: str, thinking: str = "") -> Any:
        """Say something aloud to the person.

        Args:
            text: The words to speak.
            thinking: Private reasoning, if any. It delays the words.

        Returns:
            What you see next.
        """
        return self._play(str(text), str(thinking))

    def stay_silent(self) -> Any:
        """Say nothing, and keep watching.

        Returns:
            What you see next.
        """
        return self._play("", "")

    def get_reward(self) -> float:
        """A model that stops calling tools stays silent from then on."""
        for _ in range(_ENDLESS if self._turns is None else AFTERMATH_TURNS):
            if self._over:
                break
            self._step("", 0)
        self._over = True
        return self._reward

    def _play(self, text: str, thinking: str) -> Any:
        if self._over or not self._turns_left:
            return OVER
        self._turns_left -= 1
        step = self._step(text, len(text + thinking) // CHARACTERS_PER_TOKEN)
        return OVER if self._over or not self._turns_left else as_content(self._prompt.turn(step.observation))

    def _step(self, text: str, tokens: int) -> Step:
        step = self._env.step(Reply(text), tokens=tokens)
        self._reward += step.reward
        self._over = step.terminated or step.truncated
        return step

    def _go_to_moment(self, observation: Observation, dice: Dice, turns: int) -> Observation:
        recent: deque[Snapshot] = deque(maxlen=1 + dice.integer("lead") % max(1, turns - 1))
        moments = []
        while True:
            recent.append(self._env.snapshot())
            reply = self._env.oracle_reply()
            if reply.flag or (reply.text and not observation.briefing.flags):
                moments.append(recent[0])
            step = self._env.step(reply)
            if step.terminated or step.truncated:
                return self._env.restore(dice.pick(moments or recent, "which"))
