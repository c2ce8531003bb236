"""The whole of the watcher's training. The long stages are kept, so that a stopped one resumes."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec
import torch

from ivg_stream.adapters.watcher.network import WEIGHTS_VERSION
from ivg_stream.bench.store import write_atomically
from ivg_stream.training.watcher.demonstrations import Demonstration, demonstrate
from ivg_stream.training.watcher.lessons import as_lesson, train_mind
from ivg_stream.training.watcher.nets import Eyes, Mind, save_weights
from ivg_stream.training.watcher.rounds import practise
from ivg_stream.training.watcher.seeing import Progress, train_eyes

Net = TypeVar("Net", Eyes, Mind)
EYES_SHARE = 0.9
"""The rest of the episodes show the mind how the eyes do in kitchens that they have never seen."""


def train_watcher(
    out: Path,
    episodes: int,
    epochs: int,
    rounds: int,
    latency: str,
    seed: int,
    start_seed: int,
    progress: Progress,
) -> Path:
    """Writes `imitation.npz` and `weights.npz`, and gives the path of the second."""
    (cache := out / f"cache-{WEIGHTS_VERSION}").mkdir(parents=True, exist_ok=True)
    # Fading gradients otherwise sink into numbers that a CPU handles several times more slowly.
    torch.set_flush_denormal(True)
    demonstrations = []
    for number in range(episodes):
        if not (path := cache / f"{start_seed}-{number}.msgpack").exists():
            write_atomically(path, msgspec.msgpack.encode(demonstrate(start_seed, number)))
        demonstrations.append(msgspec.msgpack.decode(path.read_bytes(), type=Demonstration))
        if (number + 1) % 40 == 0:
            progress(f"{number + 1} of {episodes} demonstrations")
    seen, key = round(episodes * EYES_SHARE), f"{start_seed}-{episodes}-{epochs}"
    eyes = _cached(
        cache / f"eyes-{key}.pt",
        Eyes(),
        start_seed,
        lambda: train_eyes(demonstrations[:seen], epochs, progress),
    )
    eyes.to(memory_format=torch.channels_last)
    shown = [as_lesson(eyes, each, number < seen) for number, each in enumerate(demonstrations)]
    mind = _cached(cache / f"mind-{key}.pt", Mind(), start_seed, lambda: train_mind(shown, progress))
    torch.manual_seed(seed)
    imitating, reinforced = practise(eyes, mind, shown, latency, rounds, seed, progress)
    save_weights(eyes, imitating, out / "imitation.npz")
    save_weights(eyes, reinforced, out / "weights.npz")
    return out / "weights.npz"


def _cached(path: Path, empty: Net, seed: int, train: Callable[[], Net]) -> Net:
    if not path.exists():
        torch.manual_seed(seed)
        torch.save(train().state_dict(), saved := io.BytesIO())
        write_atomically(path, saved.getvalue())
    empty.load_state_dict(torch.load(path, weights_only=True))
    empty.eval()
    return empty
