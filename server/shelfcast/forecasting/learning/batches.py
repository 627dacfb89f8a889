"""Batches of tensors, on the device that trains."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from numpy.typing import ArrayLike
from torch import Tensor

from shelfcast.arrays import Tensors
from shelfcast.device import best_device

type Batch = dict[str, Tensor]
CHUNK_CELLS = 32_768  # samples times periods in one pass


class Outlook(NamedTuple):
    mean: Tensor  # (batch, horizon)
    spread: Tensor  # (batch, horizon)
    quantiles: Tensor  # (batch, leads, LEVELS)


def tensor(values: ArrayLike) -> Tensor:
    return torch.as_tensor(values, device=best_device())


def on_device(pools: Sequence[Tensors]) -> list[Batch]:
    return [{name: tensor(values) for name, values in pool.items()} for pool in pools]


def take(batch: Batch, rows: Tensor | slice) -> Batch:
    return {name: values[rows] for name, values in batch.items()}


def thinned(batch: Batch, most: int) -> Batch:
    return take(batch, slice(None, None, len(batch["open"]) // most + 1))


@torch.no_grad()
def in_chunks(compute: Callable[[Batch], Batch], batch: Batch) -> Batch:
    count, horizon = batch["open"].shape
    size = CHUNK_CELLS // horizon
    parts = [compute(take(batch, slice(first, first + size))) for first in range(0, count, size)]
    return {name: torch.cat([part[name] for part in parts]) for name in parts[0]}
