"""Fitting the counting network to crops, and keeping the checkpoint that does best on held-out frames."""

import copy
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from shelfcast.vision.counting.crops import Crops
from shelfcast.vision.counting.grid import CONFIDENCE, DENSITY, HEAD_SIZE, by_part, cell_centres
from shelfcast.vision.counting.labels import Labelled
from shelfcast.vision.counting.network import CountingNetwork, maps_from
from shelfcast.vision.counting.optimiser import Optimiser, half_precision

BATCH = 8
WINDOWS = (4, 8, 16, 32)  # sides, in cells, of the squares whose counts must be right
CHECKS = 12


@dataclass(frozen=True)
class Budget:
    """Training ends at whichever comes first, and the learning rate falls towards it."""

    steps: float = float("inf")
    minutes: float = float("inf")
    pace: float = 1.0  # times the learning rate of training from ImageNet's weights


@dataclass(frozen=True)
class Checkpoint:
    network: CountingNetwork
    steps: int
    error: float  # mean absolute, in people a frame
    local_error: float  # the same, summed over a frame's 4 x 4 parts, so that mistakes do not cancel


def loss(scores: Tensor, wanted: Tensor) -> Tensor:
    """Poisson likelihood places people quickly; absolute errors over windows make their sums right."""
    maps = maps_from(scores)
    density, people = maps[:, DENSITY], wanted[:, DENSITY]
    placing = (density - people * (density + 1e-8).log()).sum()
    sums = [functional.avg_pool2d(density - people, side, side // 2) for side in WINDOWS]
    counting = sum(errors.abs().mean() for errors in sums) * people.numel() / len(WINDOWS)
    heads = functional.binary_cross_entropy_with_logits(
        scores[:, CONFIDENCE], wanted[:, CONFIDENCE], reduction="sum"
    )
    sizes = ((maps[:, HEAD_SIZE] / wanted[:, HEAD_SIZE]).log().abs() * wanted[:, CONFIDENCE]).sum()
    total: Tensor = (placing + counting + 0.25 * heads + 0.05 * sizes) / len(scores)
    return total


def check(network: CountingNetwork, frames: Sequence[Labelled], steps: int) -> Checkpoint:
    device, errors = network.readout.weight.device, []
    for frame in frames:
        with torch.inference_mode(), half_precision(device):
            density = network(torch.tensor(frame.pixels[None], device=device))[0, DENSITY].cpu().numpy()
        found = by_part(cell_centres(*density.shape), frame.size, density.ravel())
        errors.append(found - by_part(frame.heads, frame.size))
    whole, local = np.abs(np.sum(errors, (1, 2))).mean(), np.abs(errors).sum((1, 2)).mean()
    return Checkpoint(copy.deepcopy(network), steps, float(whole), float(local))


def checkpoints(
    network: CountingNetwork,
    crops: Crops,
    held_out: Sequence[Labelled],
    budget: Budget,
    progress: Callable[[int, int], None] = lambda done, total: None,
    checks: int = CHECKS,
) -> Iterator[Checkpoint]:
    """Trains `network`, and yields the running average of its weights at even intervals."""
    device = network.readout.weight.device
    for weights in network.parameters():
        if weights.ndim == 4:
            weights.data = weights.data.contiguous(memory_format=torch.channels_last)
    network.backbone.stem.requires_grad_(False)
    network.backbone.stages[0].requires_grad_(False)
    optimiser, average = Optimiser(network), copy.deepcopy(network)
    started, step, done = time.monotonic(), 0, 0.0
    for number in range(1, checks + 1):
        while done < number / checks:
            step += 1
            pixels, wanted = (torch.from_numpy(values).to(device) for values in crops.batch(BATCH))
            with half_precision(device):
                scores = network.scores(pixels)
            network.zero_grad()
            torch.autograd.backward(loss(scores, wanted))
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step(budget.pace * min(step / 20, 1, (1 - done) / 0.5))
            for mean, latest in zip(average.parameters(), network.parameters(), strict=True):
                mean.data.lerp_(latest.data, max(12 / (step + 12), 0.002))
            done = max(step / budget.steps, (time.monotonic() - started) / 60 / budget.minutes)
            progress(min(round(1000 * done), 1000), 1000)
        yield check(average, held_out, step)
