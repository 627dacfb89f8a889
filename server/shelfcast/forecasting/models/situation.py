"""A series' situation on a forecast date, in figures that a buyer can read."""

from collections.abc import Callable

import torch
from torch import Tensor

from shelfcast.arrays import Floats
from shelfcast.forecasting.learning.batches import Batch

# Each undoes the scaling of one feature of features/behind.py or ahead.py.
SITUATION: dict[str, Callable[[Batch], Tensor]] = {
    "the usual demand per period": lambda batch: batch["scales"][:, 0],
    "the variance per unit sold": lambda batch: batch["scales"][:, 1],
    "the latest demand over the usual": lambda batch: (batch["context"][:, 1] / 2).exp(),
    "the long-run demand over the usual": lambda batch: (batch["context"][:, 5] / 2).exp(),
    "the share of the latest periods on promotion": lambda batch: batch["context"][:, 12],
    "the share of periods with no sale": lambda batch: batch["context"][:, 15],
    "the number of periods since the last sale": lambda batch: (2 * batch["context"][:, 30]).expm1(),
    "the share of the next 7 periods on promotion": lambda batch: batch["future"][:, 0, 8],
}


def situation_of(batch: Batch) -> Floats:
    """Shape (batch, SITUATION)."""
    return torch.stack([read(batch) for read in SITUATION.values()], 1).cpu().numpy()
