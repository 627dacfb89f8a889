"""The tensors that go into a model and come out of it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from shelfcast.forecasting.demand import LEVELS
from shelfcast.periods import Period

MAX_BATCH = 1024
TRAINED_HORIZONS = {Period.DAY: (28, 168), Period.WEEK: (8, 48)}  # in most steps, and in some
WINDOW = 32  # periods of history that the convolutions read


@dataclass(frozen=True)
class TensorSpec:
    dtype: np.dtype[Any]
    dims: tuple[int, ...]  # without the batch axis; -1 is the horizon


def _floats(*dims: int) -> TensorSpec:
    return TensorSpec(np.dtype(np.float32), dims)


INPUTS = {
    "history": _floats(WINDOW, 9),
    "context": _floats(36),
    "future": _floats(-1, 38),
    "ids": TensorSpec(np.dtype(np.int64), (3,)),  # store, category and item, as numbered in the model's card
    "baseline": _floats(-1),  # the demand that the level and the estimated effects give
    "open": _floats(-1),
    "scales": _floats(3),  # the level; the variance per unit sold; the variance of the level's log
}
# The features that all series of a store share: its sales against those expected, and its calendar.
STORE_HISTORY, STORE_CONTEXT, STORE_FUTURE = 6, [24, 25], [13, 21, 22, 23, *range(32, 38)]
OUTPUTS = {
    "mean": _floats(-1),
    "spread": _floats(-1),
    "quantiles": _floats(-1, len(LEVELS)),
    "maker": TensorSpec(np.dtype(np.int64), (1,)),  # a place among the card's `makers`
}
