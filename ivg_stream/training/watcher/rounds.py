"""Practice under one latency. Two copies of a mind learn from the same episodes, and only one sees the reward."""

import copy
from collections.abc import Sequence

import numpy as np
import torch

from ivg_stream.common.chance import Dice
from ivg_stream.training.watcher.lessons import Lesson, imitation_loss, reinforcement_loss
from ivg_stream.training.watcher.nets import Eyes, Mind, as_arrays, descend
from ivg_stream.training.watcher.practice import Practice
from ivg_stream.training.watcher.seeing import Progress
from ivg_stream.training.watcher.trials import play, try_others

EPISODES_A_ROUND, STEPS_A_ROUND = 16, 30
PLAYED_A_BATCH, SHOWN_A_BATCH = 5, 2
FIRST_RATE = 4e-3


def practise(
    eyes: Eyes, start: Mind, shown: Sequence[Lesson], latency: str, rounds: int, seed: int, progress: Progress
) -> tuple[Mind, Mind]:
    """Gives the mind that only imitates, and the one that is reinforced. Each plays half of the episodes."""
    minds = imitating, reinforced = copy.deepcopy(start), copy.deepcopy(start)
    reinforced.unlearn_length()
    optimisers = [torch.optim.AdamW(mind.parameters(), weight_decay=0.01) for mind in minds]
    env, played = Practice(latency), list[Lesson]()
    for number in range(rounds):
        weights, rewards = [as_arrays(eyes, mind) for mind in minds], []
        for episode in range(EPISODES_A_ROUND):
            lesson, moments, reward = play(
                env, Dice("practice", seed, number, episode), eyes, weights[episode % 2]
            )
            try_others(env, weights[1], lesson, moments)
            played.append(lesson)
            rewards.append(reward)
        for _ in range(STEPS_A_ROUND):
            batch = _sample(played, PLAYED_A_BATCH) + _sample(shown, SHOWN_A_BATCH)
            for mind, optimiser, loss in zip(
                minds, optimisers, (imitation_loss, reinforcement_loss), strict=True
            ):
                optimiser.param_groups[0]["lr"] = FIRST_RATE * (1 - number / rounds)
                descend(optimiser, loss(mind, batch))
        means = np.reshape(rewards, (-1, 2)).mean(0)
        progress(
            f"round {number + 1} of {rounds}: reward {means[0]:.2f} imitating, {means[1]:.2f} reinforced"
        )
    return imitating, reinforced


def _sample(lessons: Sequence[Lesson], count: int) -> list[Lesson]:
    return [lessons[at] for at in torch.randperm(len(lessons))[:count]]
