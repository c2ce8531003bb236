"""Imitation: the eyes learn what the oracle sees, and then the mind learns what it says."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from ivg_stream.adapters.watcher.terms import Ticket, read_ticket
from ivg_stream.streams.jpeg import decode_jpeg
from ivg_stream.training.watcher.demonstrations import Demonstration
from ivg_stream.training.watcher.nets import Eyes, Mind

FRAMES_A_BATCH, EPISODES_A_BATCH, MIND_EPOCHS = 64, 6, 30
LONGEST_STEPS = 260
PADDING = -100

Report = Callable[[str], None]


def train_eyes(demonstrations: Sequence[Demonstration], epochs: int, report: Report) -> Eyes:
    pixels = _pixels([jpeg for each in demonstrations for jpeg in each.jpegs])
    signs = torch.tensor([row for each in demonstrations for row in each.signs], dtype=torch.float32)
    eyes = Eyes()
    eyes.to(memory_format=torch.channels_last)
    batches = -(-len(pixels) // FRAMES_A_BATCH)
    optimiser = torch.optim.AdamW(eyes.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 6e-3, total_steps=epochs * batches, pct_start=0.12
    )
    # Most signs are rare, and would otherwise be learnt last.
    emphasis = (0.1 / signs.mean(0).clamp(min=1e-3)).sqrt().clamp(1, 6)
    for epoch in range(epochs):
        total = 0.0
        for batch in torch.randperm(len(pixels)).tensor_split(batches):
            shifted = pixels[batch].roll(torch.randint(-2, 3, (2,)).tolist(), (1, 2))
            with torch.autocast("cpu", enabled=torch.backends.cpu.get_cpu_capability() == "AVX512"):
                scores = eyes(shifted * torch.empty(len(batch), 1, 1, 1).uniform_(0.93, 1.07))
            loss = functional.binary_cross_entropy_with_logits(
                scores.float(), signs[batch], pos_weight=emphasis
            )
            descend(optimiser, loss)
            schedule.step()
            total += loss.item()
        report(f"eyes, epoch {epoch + 1} of {epochs}: loss {total / batches:.4f}")
    eyes.eval()
    return eyes


def train_mind(eyes: Eyes, demonstrations: Sequence[Demonstration], report: Report) -> Mind:
    with torch.no_grad():
        seen = [eyes(_pixels(each.jpegs[:LONGEST_STEPS])) for each in demonstrations]
    tickets = [read_ticket(each.briefing) for each in demonstrations]
    actions = [torch.tensor(each.actions[:LONGEST_STEPS]) for each in demonstrations]
    mind, batches = Mind(), -(-len(seen) // EPISODES_A_BATCH)
    optimiser = torch.optim.AdamW(mind.parameters(), weight_decay=0.01)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 8e-3, total_steps=MIND_EPOCHS * batches, pct_start=0.1
    )
    for epoch in range(MIND_EPOCHS):
        total = 0.0
        for batch in (batch.tolist() for batch in torch.randperm(len(seen)).tensor_split(batches)):
            # The eyes are surer of the frames that they trained on than they will be of new ones.
            signs = [(seen[at] + torch.randn_like(seen[at]) * 1.5).sigmoid() for at in batch]
            scores = score_episodes(mind, signs, [tickets[at] for at in batch])
            wanted = pad_sequence([actions[at] for at in batch], batch_first=True, padding_value=PADDING)
            loss = functional.cross_entropy(scores.flatten(0, 1), wanted.flatten(), ignore_index=PADDING)
            descend(optimiser, loss)
            schedule.step()
            total += loss.item()
        if (epoch + 1) % 5 == 0:
            report(f"mind, epoch {epoch + 1} of {MIND_EPOCHS}: loss {total / batches:.4f}")
    return mind


def score_episodes(mind: Mind, signs: list[Tensor], tickets: Sequence[Ticket]) -> Tensor:
    facts = torch.from_numpy(np.stack([ticket.facts for ticket in tickets]))
    earlier = torch.from_numpy(np.stack([ticket.earlier for ticket in tickets]))
    return mind(pad_sequence(signs, batch_first=True), facts, earlier)


def descend(optimiser: torch.optim.Optimizer, loss: Tensor) -> None:
    optimiser.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(optimiser.param_groups[0]["params"], 1)
    optimiser.step()


def _pixels(jpegs: Sequence[bytes]) -> Tensor:
    return torch.from_numpy(np.stack([decode_jpeg(jpeg) for jpeg in jpegs]))
