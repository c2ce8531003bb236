from pathlib import Path

import numpy as np
import pytest

from ivg_stream import Arm, Env, Frames, RunConfig, run
from ivg_stream.adapters.watcher import assistant, terms
from ivg_stream.adapters.watcher.network import MEMORY, see, think
from ivg_stream.worlds.kitchen.catalogue import SPICES
from ivg_stream.worlds.kitchen.recipes import INGREDIENTS
from tests.bench.running import toy_config


def test_the_shipped_weights_are_small_and_know_every_ingredient_but_the_spices():
    assert Path(assistant.__file__).with_name("weights.npz").stat().st_size < 5_000_000
    assert (*terms.FOODS, *SPICES) == INGREDIENTS


def test_the_watcher_prevents_mistakes_by_looking(tmp_path):
    arms = tuple(
        Arm("watcher", "0s", look, frames=Frames(newest=1, look=look)) for look in ("clear", "blank")
    )
    seeing, blind = run(RunConfig(arms, limit=4), tmp_path).arms
    assert seeing.prevention.rate > 0.6 > blind.prevention.rate
    assert seeing.success.count > blind.success.count


def test_outside_the_kitchen_it_stays_silent(tmp_path):
    (arm,) = run(toy_config(tmp_path, Arm("watcher", "0s"), limit=1), tmp_path / "run").arms
    assert (arm.scored, arm.replies.spoken) == (1, 0)


def test_numpy_and_torch_compute_the_same_network():
    torch = pytest.importorskip("torch", reason="training needs the `train` extra")
    from ivg_stream.training.watcher.imitation import score_episodes
    from ivg_stream.training.watcher.nets import Eyes, Mind, as_arrays

    torch.manual_seed(0)
    eyes, mind, env = Eyes(), Mind(), Env(frames=Frames(newest=1))
    ticket, weights = terms.read_ticket(env.reset().briefing), as_arrays(eyes, mind)
    pixels = np.stack([terms.shrink(env.step().observation.frames[-1].jpeg) for _ in range(4)])
    with torch.no_grad():
        expected = score_episodes(mind, [eyes(torch.from_numpy(pixels)).sigmoid()], [ticket])[0]
    memory = np.zeros((len(terms.FOODS), MEMORY), np.float32)
    for frame, wanted in zip(pixels, expected, strict=True):
        scores, memory = think(weights, ticket, see(weights, frame), memory)
        assert scores == pytest.approx(wanted.numpy(), abs=1e-4)
