"""Fitting the two kinds of weather network."""

from collections.abc import Callable
from copy import deepcopy

import torch
from torch import Tensor, nn
from torch.nn import functional

from shelfcast.vision.climate.classes import SIDE
from shelfcast.vision.climate.dense import CLIP, CLIP_SIDE
from shelfcast.vision.climate.examples import Examples, varied
from shelfcast.vision.climate.pooled import FEATURES, statistics
from shelfcast.vision.climate.reader import WeatherReader, mask_of

VIEWS, BATCH = 8, 32
HEAD_STEPS = 100


def describe(examples: Examples, seed: int, progress: Callable[[int, int], None]) -> Tensor:
    """The statistics of each frame and of varied views of it, shape (VIEWS, frames, FEATURES)."""
    dice, batches = torch.Generator().manual_seed(seed), torch.split(examples.frames, BATCH // 2)
    described = []
    for done, frames in enumerate(batches, 1):
        views = [frames, *(varied(frames, SIDE, dice) for _ in range(VIEWS - 1))]
        described.append(torch.stack([statistics(view) for view in views]))
        progress(done, len(batches))
    return torch.cat(described, 1)


def refitted(
    start: nn.Linear, described: Tensor, examples: Examples, pull: float, steps: int = HEAD_STEPS
) -> nn.Linear:
    """Logistic regression, which `pull` holds near the weights of `start`."""
    features, labels = described.flatten(0, 1), examples.labels.repeat(len(described))
    layer, unused = deepcopy(start), ~mask_of(examples.classes)
    centre, scale = features.mean(0), (features.std(0) + 0.01) * FEATURES**0.5
    standard, known = (features - centre) / scale, layer(features).detach().masked_fill(unused, -torch.inf)
    weight, bias = (torch.zeros_like(part, requires_grad=True) for part in (layer.weight, layer.bias))
    optimiser = torch.optim.LBFGS([weight, bias], max_iter=steps, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        total = functional.cross_entropy(known + functional.linear(standard, weight, bias), labels)
        total = total + pull * (weight.square().sum() + bias.square().sum())
        total.backward()  # type: ignore[no-untyped-call]
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    change = weight / scale
    layer.load_state_dict({"weight": layer.weight + change, "bias": layer.bias + bias - change @ centre})
    return layer


def fit_dense(
    network: nn.Module, taught: Examples, judged: Examples, epochs: int, seed: int
) -> WeatherReader:
    """Photos are no sequences, so three views of one photo stand in for a day. The best epoch is kept."""
    dice, reader = torch.Generator().manual_seed(seed), WeatherReader(network, taught.classes)
    small = functional.interpolate(
        taught.frames.movedim(-1, 1), 3 * CLIP_SIDE // 2, mode="bilinear", antialias=True
    )
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, foreach=True)
    batches = max(len(taught) // BATCH, 1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=epochs * batches)
    checkpoints = []
    for epoch in range(epochs):
        network.train()
        for rows in torch.randperm(len(taught), generator=dice).tensor_split(batches):
            frames = small.movedim(1, -1)[rows.repeat_interleave(CLIP)]
            scores = network(torch.unflatten(varied(frames, CLIP_SIDE, dice), 0, (-1, CLIP)))
            optimiser.zero_grad()
            functional.cross_entropy(scores, taught.labels[rows]).backward()  # type: ignore[no-untyped-call]
            optimiser.step()
            schedule.step()
        if epoch >= 0.8 * (epochs - 1):
            weights = {name: tensor.clone() for name, tensor in network.state_dict().items()}
            checkpoints.append((judged.accuracy(reader), epoch, weights))
    network.load_state_dict(max(checkpoints)[2])
    return reader
