"""The eyes learn what each frame shows."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ivg_stream.streams.jpeg import decode_jpeg
from ivg_stream.training.watcher.demonstrations import Demonstration
from ivg_stream.training.watcher.nets import Eyes, descend

FRAMES_A_BATCH = 64

Progress = Callable[[str], None]


def train_eyes(demonstrations: Sequence[Demonstration], epochs: int, progress: Progress) -> Eyes:
    pixels = as_pixels([jpeg for each in demonstrations for jpeg in each.jpegs])
    signs = as_rows([row for each in demonstrations for row in each.signs]).float()
    eyes = Eyes()
    eyes.to(memory_format=torch.channels_last)
    batches = math.ceil(len(pixels) / FRAMES_A_BATCH)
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
            with _mixed_precision():
                scores = eyes(shifted * torch.empty(len(batch), 1, 1, 1).uniform_(0.93, 1.07))
            loss = functional.binary_cross_entropy_with_logits(
                scores.float(), signs[batch], pos_weight=emphasis
            )
            descend(optimiser, loss)
            schedule.step()
            total += loss.item()
        progress(f"eyes, epoch {epoch + 1} of {epochs}: loss {total / batches:.4f}")
    eyes.eval()
    return eyes


def look(eyes: Eyes, pixels: Tensor) -> Tensor:
    """The score of each sign in each frame."""
    with torch.no_grad(), _mixed_precision():
        return eyes(pixels).float()


def as_pixels(jpegs: Sequence[bytes]) -> Tensor:
    return torch.from_numpy(np.stack([decode_jpeg(jpeg) for jpeg in jpegs]))


def as_rows(rows: Sequence[bytes]) -> Tensor:
    return torch.from_numpy(np.stack([np.frombuffer(row, np.float16) for row in rows]))


def _mixed_precision() -> torch.autocast:
    return torch.autocast("cpu", enabled=torch.backends.cpu.get_cpu_capability() == "AVX512")
