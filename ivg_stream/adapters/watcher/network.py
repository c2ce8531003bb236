"""The watcher's forward pass in numpy. `training.watcher.nets` is the same network in torch."""

from functools import lru_cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ivg_stream.adapters.watcher.terms import FOOD_SIGNS, FOODS, LINES, STATE_SIGNS, TICKET_FACTS, Array
from ivg_stream.common.errors import InputError

WEIGHTS_VERSION = 2
CONVOLUTIONS = ((4, 4, 32), (3, 2, 48), (3, 1, 64), (3, 2, 96), (3, 1, 96))
"""Kernel, stride and channels."""
MEMORY = 48

Weights = dict[str, Array]


@lru_cache(maxsize=4)
def load_weights(path: Path) -> Weights:
    try:
        with np.load(path) as file:
            if (version := int(file["version"])) not in range(1, WEIGHTS_VERSION + 1):
                raise InputError(f"{path} holds weights of version {version}, not 1 to {WEIGHTS_VERSION}")
            return {name: file[name].astype(np.float32) for name in file.files}
    except (OSError, EOFError, KeyError, ValueError, TypeError, BadZipFile) as error:
        raise InputError(f"cannot read the watcher's weights from {path}: {error}") from None


def see(weights: Weights, pixels: NDArray[np.uint8]) -> Array:
    """The chance of each sign in one frame."""
    x: Array = (pixels / 128 - 1).astype(np.float32)
    for layer, (kernel, stride, _) in enumerate(CONVOLUTIONS):
        margin = kernel % 2
        padded = np.pad(x, ((margin, margin), (margin, margin), (0, 0)))
        patches = sliding_window_view(padded, (kernel, kernel), (0, 1))[::stride, ::stride]
        x = np.maximum(
            0, _linear(weights, f"eyes.convolutions.{layer}", patches.reshape(*patches.shape[:2], -1))
        )
    placed = np.maximum(0, _linear(weights, "eyes.place", x) + weights["eyes.position"])
    return _sigmoid(_linear(weights, "eyes.signs", np.concatenate([placed.max((0, 1)), placed.mean((0, 1))])))


def blank_memory() -> Array:
    return np.zeros((len(FOODS), MEMORY), np.float32)


def think(weights: Weights, signs: Array, notes: Array, memory: Array) -> tuple[Array, Array]:
    """The score of each action, and the new memory. Every food goes through the same small network.

    Version 1 has no signs of aim, no notes but the ticket's, and no brief lines.
    """
    foods, places = len(FOODS), notes[:, TICKET_FACTS]
    own, scene, reached, aims = np.split(signs, [foods * len(FOOD_SIGNS), STATE_SIGNS, STATE_SIGNS + foods])
    shown = [own.reshape(foods, -1), np.tile(scene, (foods, 1)), notes[:, :TICKET_FACTS]]
    if aims.size:
        shown += [notes[:, TICKET_FACTS + 1 :], reached[:, None], np.tile(aims, (foods, 1))]
    x = np.maximum(0, _linear(weights, "mind.notice", np.hstack(shown)))
    # One step of torch's GRU.
    new = np.split(x @ weights["mind.memory.weight_ih_l0"].T + weights["mind.memory.bias_ih_l0"], 3, axis=1)
    old = np.split(
        memory @ weights["mind.memory.weight_hh_l0"].T + weights["mind.memory.bias_hh_l0"], 3, axis=1
    )
    reset, keep = _sigmoid(new[0] + old[0]), _sigmoid(new[1] + old[1])
    memory = (1 - keep) * np.tanh(new[2] + reset * old[2]) + keep * memory
    shared = np.maximum(0, _linear(weights, "mind.share", memory))
    everything = np.broadcast_to(shared.max(0), shared.shape)
    earlier = ((places > 0) & (places < places[:, None])).astype(np.float32)
    context = np.hstack([x, memory, earlier @ shared, earlier.T @ shared, everything])
    weighed = np.maximum(0, _linear(weights, "mind.weigh", context))
    scores = _linear(weights, "mind.lines", weighed)
    if aims.size:
        scores += notes[:, TICKET_FACTS + 1 :][:, : len(LINES)] * weights["mind.again"]
        scores = np.stack([scores, scores + _linear(weights, "mind.brevity", weighed)])
    return np.concatenate([np.zeros(1, np.float32), scores.ravel()]), memory


def _linear(weights: Weights, name: str, x: Array) -> Array:
    bias = weights[f"{name}.bias"]
    flat = x.reshape(-1, x.shape[-1]) @ weights[f"{name}.weight"].reshape(len(bias), -1).T + bias
    return np.asarray(flat, np.float32).reshape(*x.shape[:-1], -1)


def _sigmoid(x: Array) -> Array:
    return np.asarray((np.tanh(x / 2) + 1) / 2, np.float32)
