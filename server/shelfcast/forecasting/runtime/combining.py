"""From what each network says to one calibrated forecast."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from shelfcast.arrays import Floats, Ints, Tensors


def combined(outlooks: Sequence[Sequence[Floats]], is_open: Floats, widths: Floats, days: int) -> Tensors:
    """The mean of the networks' `mean`, `spread` and `quantiles`. These last never cross or fall."""
    mean, spread, quantiles = (sum(parts[1:], parts[0]) / len(parts) for parts in zip(*outlooks, strict=True))
    quantiles.sort(2)
    quantiles = stretched(quantiles, remoteness(np.arange(is_open.shape[1]), days), widths)
    # Nothing sells on a closed day, so the total stands still there.
    quantiles[is_open == 0] = 0
    quantiles[:, 0] = quantiles[:, 0].clip(min=0)
    return {"mean": mean, "spread": spread, "quantiles": np.maximum.accumulate(quantiles, axis=1)}


def remoteness(leads: Ints, days: int) -> Floats:
    """From 0 at a day to 1 at four weeks, shape (leads, 1)."""
    return (np.log((leads[:, None] + 1) * days) / math.log(28)).clip(max=1).astype(np.float32)


def stretched(quantiles: Any, far: Any, widths: Any) -> Any:
    """Move quantiles of shape (batch, leads, LEVELS) away from their median, in NumPy or torch."""
    middle = quantiles.shape[2] // 2
    by_side = math.e ** (widths[0] * (1 - far) + widths[1] * far)
    median = quantiles[..., middle, None]
    return median + (quantiles - median) * by_side[:, [0] * middle + [1] * (middle + 1)]
