"""The whole of the watcher's training. Each stage is kept, so that a stopped one resumes."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec
import torch

from ivg_stream.bench.store import write_atomically
from ivg_stream.training.watcher.demonstrations import Demonstration, demonstrate
from ivg_stream.training.watcher.imitation import Report, train_eyes, train_mind
from ivg_stream.training.watcher.nets import Eyes, Mind, save_weights
from ivg_stream.training.watcher.reinforcement import reinforce

Net = TypeVar("Net", Eyes, Mind)
EYES_SHARE = 0.85
"""The rest of the episodes show the mind how the eyes do in kitchens that they have never seen."""


def train_watcher(out: Path, episodes: int, epochs: int, rounds: int, seed: int, report: Report) -> Path:
    """Writes `imitation.npz` and `weights.npz`, and gives the path of the second."""
    (cache := out / "cache").mkdir(parents=True, exist_ok=True)
    # Fading gradients otherwise sink into numbers that a CPU handles several times more slowly.
    torch.set_flush_denormal(True)
    demonstrations = []
    for number in range(episodes):
        if not (path := cache / f"{seed}-{number}.msgpack").exists():
            write_atomically(path, msgspec.msgpack.encode(demonstrate(seed, number)))
        demonstrations.append(msgspec.msgpack.decode(path.read_bytes(), type=Demonstration))
        if (number + 1) % 40 == 0:
            report(f"{number + 1} of {episodes} demonstrations")

    def kept(empty: Net, train: Callable[[], Net]) -> Net:
        if not (path := cache / f"{seed}-{episodes}-{epochs}-{type(empty).__name__}.pt").exists():
            torch.manual_seed(seed)
            torch.save(train().state_dict(), saved := io.BytesIO())
            write_atomically(path, saved.getvalue())
        empty.load_state_dict(torch.load(path, weights_only=True))
        empty.eval()
        return empty

    eyes = kept(Eyes(), lambda: train_eyes(demonstrations[: round(episodes * EYES_SHARE)], epochs, report))
    mind = kept(Mind(), lambda: train_mind(eyes, demonstrations, report))
    save_weights(eyes, mind, out / "imitation.npz")
    save_weights(eyes, reinforce(eyes, mind, rounds, seed, report), out / "weights.npz")
    return out / "weights.npz"
