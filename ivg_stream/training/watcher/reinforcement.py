"""Reinforcement of the mind on the environment's reward: rollouts of one case are ranked against each other."""

import copy

import numpy as np
import torch
from msgspec import Struct
from torch.nn.utils.rnn import pad_sequence

from ivg_stream.adapters.watcher.network import MEMORY, Weights, see, think
from ivg_stream.adapters.watcher.terms import FOODS, Array, Mouth, Ticket, read_ticket, shrink
from ivg_stream.common.chance import Dice
from ivg_stream.training.env import Env
from ivg_stream.training.watcher.demonstrations import FRAMES
from ivg_stream.training.watcher.imitation import Report, descend, score_episodes
from ivg_stream.training.watcher.nets import Eyes, Mind, as_arrays

CASES_A_ROUND, ROLLOUTS_A_CASE = 4, 4
DISCOUNT = 0.98
ANCHOR = 2.0
"""The weight that holds the mind near what it learnt by imitation."""


class Rollout(Struct):
    ticket: Ticket
    signs: list[Array] = []
    actions: list[int] = []
    mattered: list[bool] = []
    """Whether the mouth was free, so that the choice could have any effect."""
    rewards: list[float] = []


def reinforce(eyes: Eyes, mind: Mind, rounds: int, seed: int, report: Report) -> Mind:
    anchor, mind = mind, copy.deepcopy(mind)
    env, optimiser = Env(split="train", frames=FRAMES), torch.optim.Adam(mind.parameters(), 4e-4)
    chance = np.random.default_rng(seed)
    for number in range(rounds):
        weights, rollouts, advantages = as_arrays(eyes, mind), [], []
        for case in range(CASES_A_ROUND):
            episode = Dice("reinforcement", seed).integer(number, case) % 2**31
            group = [_roll_out(env, weights, episode, chance) for _ in range(ROLLOUTS_A_CASE)]
            returns = pad_sequence([_returns(each.rewards) for each in group], batch_first=True)
            advantages += [
                row[: len(each.rewards)] for row, each in zip(returns - returns.mean(0), group, strict=True)
            ]
            rollouts += group
        signs = [torch.from_numpy(np.stack(each.signs)) for each in rollouts]
        tickets = [each.ticket for each in rollouts]
        actions = pad_sequence([torch.tensor(each.actions) for each in rollouts], batch_first=True)
        mattered = pad_sequence([torch.tensor(each.mattered) for each in rollouts], batch_first=True)
        log_chances = score_episodes(mind, signs, tickets).log_softmax(2)
        with torch.no_grad():
            before = score_episodes(anchor, signs, tickets).log_softmax(2)
        gain = log_chances.gather(2, actions[..., None])[..., 0] * pad_sequence(advantages, batch_first=True)
        drift = (before.exp() * (before - log_chances)).sum(2)
        descend(optimiser, ANCHOR * drift[mattered].mean() - gain[mattered].sum() / len(rollouts))
        reward = np.mean([sum(each.rewards) for each in rollouts])
        report(f"reinforcement, round {number + 1} of {rounds}: reward {reward:.2f}")
    return mind


def _roll_out(env: Env, weights: Weights, seed: int, chance: np.random.Generator) -> Rollout:
    observation = env.reset(seed)
    rollout = Rollout(read_ticket(observation.briefing))
    mouth, memory = Mouth(rollout.ticket), np.zeros((len(FOODS), MEMORY), np.float32)
    while True:
        signs = see(weights, shrink(observation.frames[-1].jpeg))
        scores, memory = think(weights, rollout.ticket, signs, memory)
        action = int((scores + chance.gumbel(size=scores.shape)).argmax())
        rollout.signs.append(signs)
        rollout.actions.append(action)
        rollout.mattered.append(bool(mouth.allowed(observation.t_ms)[1:].any()))
        step = env.step(mouth.speak(observation.t_ms, action))
        rollout.rewards.append(step.reward)
        if step.terminated or step.truncated:
            return rollout
        observation = step.observation


def _returns(rewards: list[float]) -> torch.Tensor:
    total = 0.0
    return torch.tensor([total := reward + DISCOUNT * total for reward in reversed(rewards)]).flip(0)
