"""The watcher's network in torch: eyes that name what is in a frame, and a mind that remembers and decides."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from ivg_stream.adapters.watcher.network import CONVOLUTIONS, MEMORY, WEIGHTS_VERSION
from ivg_stream.adapters.watcher.notes import NOTES
from ivg_stream.adapters.watcher.terms import AIMS, FOOD_SIGNS, FOODS, LINES, SCENE_SIGNS, SIGNS, TICKET_FACTS

GRID = (6, 10)
PLACED, SHARED, WEIGHED = 192, 24, 64


class Eyes(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        inputs = (3, *(channels for _, _, channels in CONVOLUTIONS))
        self.convolutions = nn.ModuleList(
            nn.Conv2d(before, channels, kernel, stride, kernel % 2, bias=False)
            for before, (kernel, stride, channels) in zip(inputs, CONVOLUTIONS, strict=False)
        )
        self.norms = nn.ModuleList(nn.BatchNorm2d(channels) for channels in inputs[1:])
        self.place = nn.Linear(inputs[-1], PLACED)
        # Where a thing is in the frame says whether it is in the hand.
        self.position = nn.Parameter(torch.randn(*GRID, PLACED) * 0.3)
        self.signs = nn.Linear(2 * PLACED, SIGNS)
        nn.init.constant_(self.signs.bias, -3)

    def forward(self, pixels: Tensor) -> Tensor:
        x = (pixels / 128 - 1).permute(0, 3, 1, 2)
        for convolution, norm in zip(self.convolutions, self.norms, strict=True):
            x = norm(convolution(x)).relu()
        placed = (self.place(x.permute(0, 2, 3, 1)) + self.position).relu().flatten(1, 2)
        return self.signs(torch.cat([placed.max(1).values, placed.mean(1)], 1))


class Mind(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.notice = nn.Linear(len(FOOD_SIGNS) + len(SCENE_SIGNS) + NOTES + len(AIMS), MEMORY)
        self.memory = nn.GRU(MEMORY, MEMORY)
        self.share = nn.Linear(MEMORY, SHARED)
        self.weigh = nn.Linear(2 * MEMORY + 3 * SHARED, WEIGHED)
        self.lines = nn.Linear(WEIGHED, len(LINES))
        self.brevity = nn.Linear(WEIGHED, len(LINES))
        self.again = nn.Parameter(torch.full((len(LINES),), -8.0))
        nn.init.constant_(self.lines.bias, -6)
        self.unlearn_length()
        # Half of the memory starts out slow to forget: what went on the plate matters minutes later.
        self.memory.bias_ih_l0.data[MEMORY : MEMORY + MEMORY // 2] = 4

    def unlearn_length(self) -> None:
        """Forgets what it has learnt of brevity, and leaves a slight preference for full lines."""
        nn.init.zeros_(self.brevity.weight)
        nn.init.constant_(self.brevity.bias, -1)

    def forward(self, signs: Tensor, notes: Tensor, choices: Tensor) -> Tensor:
        """Each input is indexed by frame and then by episode. Gives the actions' scores wherever `choices` is true."""
        shape, foods = notes.shape[:3], len(FOODS)
        own, scene, reached, aims = signs.split(
            [foods * len(FOOD_SIGNS), len(SCENE_SIGNS), foods, len(AIMS)], 2
        )
        facts, places, rest = notes.tensor_split([TICKET_FACTS, TICKET_FACTS + 1], 3)
        parts = [
            own.unflatten(2, (foods, -1)),
            scene[:, :, None],
            facts,
            rest,
            reached[..., None],
            aims[:, :, None],
        ]
        x = self.notice(torch.cat([part.expand(*shape, -1) for part in parts], 3)).relu()
        memory = self.memory(x.flatten(1, 2))[0].unflatten(1, shape[1:])[choices]
        shared, places = self.share(memory).relu(), places[choices]
        earlier = ((places.mT > 0) & (places.mT < places)).float()
        everything = shared.amax(1, keepdim=True).expand_as(shared)
        weighed = self.weigh(
            torch.cat([x[choices], memory, earlier @ shared, earlier.mT @ shared, everything], 2)
        ).relu()
        full = self.lines(weighed) + rest[choices][..., : len(LINES)] * self.again
        return nn.functional.pad(torch.stack([full, full + self.brevity(weighed)], 1).flatten(1), (1, 0))


def descend(optimiser: torch.optim.Optimizer, loss: Tensor) -> None:
    optimiser.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(optimiser.param_groups[0]["params"], 1)
    optimiser.step()


def as_arrays(eyes: Eyes, mind: Mind) -> dict[str, np.ndarray]:
    """The weights that the numpy network takes, with each normalisation folded into its convolution."""
    eyes.eval()
    tensors = {f"mind.{name}": value for name, value in mind.state_dict().items()}
    kept = ("place", "position", "signs")
    tensors |= {f"eyes.{name}": value for name, value in eyes.state_dict().items() if name.startswith(kept)}
    for layer, pair in enumerate(zip(eyes.convolutions, eyes.norms, strict=True)):
        fused = fuse_conv_bn_eval(*pair).state_dict()
        tensors |= {f"eyes.convolutions.{layer}.{name}": value for name, value in fused.items()}
    return {name: value.contiguous().numpy().copy() for name, value in tensors.items()}


def save_weights(eyes: Eyes, mind: Mind, path: Path) -> None:
    halves = {name: array.astype(np.float16) for name, array in as_arrays(eyes, mind).items()}
    np.savez_compressed(path, allow_pickle=False, version=WEIGHTS_VERSION, **halves)
