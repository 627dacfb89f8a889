"""Figures across one series' paths. `values` have the shape (PATHS,)."""

from typing import Any

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.compiled import compiled, vectorised
from shelfcast.forecasting.paths import PATHS

MEDIAN = PATHS // 2


@compiled
def rounding_error(units: float) -> float:
    """The gap to `units` that is no gap, as paths are float32."""
    return 1e-6 * abs(units) + 1e-5


@compiled
def nth_lowest(values: Floats, rank: int) -> float:
    """Halving the range by counting vectorises, which partitioning the values does not."""
    keys = np.empty(PATHS, np.int64)
    low = high = _sortable(np.float64(values[0]).view(np.int64))
    for path in range(PATHS):
        keys[path] = key = _sortable(np.float64(values[path]).view(np.int64))
        low, high = min(low, key), max(high, key)
    while low < high:
        middle = (low & high) + ((low ^ high) >> 1)  # their sum might overflow
        count, below, above = 0, low, high
        for path in range(PATHS):
            key = keys[path]
            count += key <= middle
            below = max(below, key if key <= middle else low)
            above = min(above, high if key <= middle else key)
        low, high = (low, below) if count > rank else (above, high)
    return float(np.int64(_sortable(low)).view(np.float64))


@compiled
def _sortable(bits: Any) -> Any:
    """A float's bits as an integer in the floats' order, and back. Only integers' extremes vectorise."""
    return bits ^ ((bits >> 63) & 0x7FFFFFFFFFFFFFFF)


@vectorised
def path_mean(values: Floats) -> float:
    total = 0.0
    for path in range(PATHS):
        total += values[path]
    return total / PATHS


@compiled
def path_max(values: Floats) -> float:
    high = values[0]
    for path in range(PATHS):
        high = values[path] if values[path] > high else high
    return float(high)


@compiled
def path_median(values: Floats) -> float:
    return nth_lowest(values, len(values) // 2)
