"""An environment for TRL's `GRPOTrainer(environment_factory=...)`. Its public methods are the model's tools."""

from typing import Any

from ivg_stream.common.errors import InputError
from ivg_stream.runtime.meter import CHARACTERS_PER_TOKEN
from ivg_stream.streams.messages import Reply
from ivg_stream.training.chat import as_content, training_prompt
from ivg_stream.training.rollout import Rollout

__all__ = ["TrlEnvironment"]

HOW_TO_ANSWER = "On every turn, call one tool: say, or stay_silent."
OVER = "Your part is over."
_NEEDS_SEEDS = "each row's `seed` chooses its episode: give the data set a `seed` column, such as range(rows)"


class TrlEnvironment:
    """A rollout is `turns` turns from a moment that matters, or with None the whole episode. The rest go to `Env`."""

    def __init__(self, turns: int | None = 4, **settings: Any) -> None:
        if "seed" in settings:
            raise InputError(_NEEDS_SEEDS)
        self._rollout = Rollout(turns, **settings)

    def reset(self, seed: int | None = None, **row: Any) -> Any:
        """Rollouts with the same `seed`, a column of the data set, branch from the same moment."""
        if seed is None:
            raise InputError(_NEEDS_SEEDS)
        observation = self._rollout.begin(seed)
        self._prompt = training_prompt(observation.briefing, "message")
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
        return sum(self._rollout.finish().values())

    def _play(self, text: str, thinking: str) -> Any:
        observation = self._rollout.play(Reply(text), len(text + thinking) // CHARACTERS_PER_TOKEN)
        return as_content(self._prompt.turn(observation)) if observation else OVER
