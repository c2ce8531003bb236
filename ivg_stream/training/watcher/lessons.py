"""What the mind learns from, and the two ways in which it learns: by the oracle's word, or by the reward too."""

import math
from collections.abc import Sequence

import torch
from msgspec import Struct
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from ivg_stream.adapters.watcher.terms import FOODS, FULL_ACTIONS
from ivg_stream.training.watcher.demonstrations import NO_CHOICE, Demonstration
from ivg_stream.training.watcher.nets import Eyes, Mind, descend
from ivg_stream.training.watcher.practice import NEEDLESS
from ivg_stream.training.watcher.seeing import Progress, as_pixels, as_rows, look

EPISODES_A_BATCH, EPOCHS = 6, 20
MOST_FRAMES = 300
SEEN_NOISE, UNSEEN_NOISE = 1.5, 0.7
"""The eyes are surer of the frames that they trained on than they will be of new ones."""
TIE = 0.03
"""The oracle's choice stands unless another did better by this much."""


class Lesson(Struct):
    """One episode, with a row for each frame."""

    seen: Tensor
    """The eyes' score for each sign."""
    notes: Tensor
    actions: Tensor
    """The action that the oracle chose."""
    noise: float = UNSEEN_NOISE
    trials: dict[int, dict[int, float]] = {}
    """For some frames, the return of each action that was tried there."""


def as_lesson(eyes: Eyes, shown: Demonstration, trained_on: bool) -> Lesson:
    notes = as_rows(shown.notes[:MOST_FRAMES]).unflatten(1, (len(FOODS), -1))
    seen = look(eyes, as_pixels(shown.jpegs[:MOST_FRAMES]))
    actions = torch.tensor(shown.actions[:MOST_FRAMES])
    return Lesson(seen, notes, actions, SEEN_NOISE if trained_on else UNSEEN_NOISE)


def train_mind(lessons: Sequence[Lesson], progress: Progress) -> Mind:
    mind, batches = Mind(), math.ceil(len(lessons) / EPISODES_A_BATCH)
    optimiser = torch.optim.AdamW(mind.parameters(), weight_decay=0.01)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 1e-2, total_steps=EPOCHS * batches, pct_start=0.1
    )
    for epoch in range(EPOCHS):
        total = 0.0
        # Episodes of a like length go together, so that little of a batch is padding.
        lengths = torch.tensor([len(each.actions) for each in lessons]) + 20 * torch.randn(len(lessons))
        groups = lengths.argsort().tensor_split(batches)
        for group in torch.randperm(batches):
            descend(optimiser, loss := imitation_loss(mind, [lessons[at] for at in groups[group]]))
            schedule.step()
            total += loss.item()
        if (epoch + 1) % 5 == 0:
            progress(f"mind, epoch {epoch + 1} of {EPOCHS}: loss {total / batches:.4f}")
    return mind


def imitation_loss(mind: Mind, lessons: Sequence[Lesson]) -> Tensor:
    scores, wanted, _ = _score(mind, lessons)
    return functional.cross_entropy(scores, wanted)


def reinforcement_loss(mind: Mind, lessons: Sequence[Lesson]) -> Tensor:
    """Of two actions that were tried, the better should score higher, and it matters as much as their returns differ.

    So where the mind cannot tell two moments apart, it leans to the action with the higher mean return.
    Where nothing was tried it still follows the oracle, but not in how briefly it speaks.
    """
    scores, wanted, rows = _score(mind, lessons)
    pairs = [(0, 0, 0, 0.0)]  # This one weighs nothing, and keeps the tensors from being empty.
    for episode, lesson in enumerate(lessons):
        for frame, returns in lesson.trials.items():
            row, best = int(rows[frame, episode]), max(returns, key=returns.__getitem__)
            pairs += [
                (row, a, b, returns[a] - returns[b])
                for a in returns
                for b in returns
                if returns[a] > returns[b]
            ]
            if returns[best] > returns[int(wanted[row])] + TIE:
                wanted[row] = best - FULL_ACTIONS if best > FULL_ACTIONS else best
    at, better, worse, gains = map(torch.tensor, zip(*pairs, strict=True))
    ranking = (gains / -NEEDLESS * functional.softplus(scores[at, worse] - scores[at, better])).sum()
    silence, full, brief = scores.split([1, FULL_ACTIONS, FULL_ACTIONS], 1)
    either = torch.cat([silence, torch.logaddexp(full, brief)], 1)
    return functional.cross_entropy(either, wanted) + ranking / len(wanted)


def _score(mind: Mind, lessons: Sequence[Lesson]) -> tuple[Tensor, Tensor, Tensor]:
    """The scores and the oracle's action at each choice, and which of those rows each frame of each episode has."""
    signs = pad_sequence(
        [(each.seen + each.noise * torch.randn_like(each.seen)).sigmoid() for each in lessons]
    )
    notes = pad_sequence([each.notes for each in lessons]).float()
    actions = pad_sequence([each.actions for each in lessons], padding_value=NO_CHOICE)
    choices = actions != NO_CHOICE
    return mind(signs, notes, choices), actions[choices], choices.flatten().cumsum(0).view_as(choices) - 1
