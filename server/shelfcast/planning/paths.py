"""Reading one series' demand paths: day by day, and across the paths."""

from typing import Any

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.compiled import compiled, vectorised
from shelfcast.forecasting.paths import PATHS

MEDIAN = PATHS // 2

_GOLDEN_RATIO = 0.6180339887498949


@compiled
def daily_totals(paths: Floats, period_days: int, elapsed: float, whole: bool, at_once: bool) -> Floats:
    """One series' demand from its stock count to the end of each day: (periods, PATHS) to (days, PATHS).

    Demand is even within a period. Whole units stay whole: each path rounds at a point of its own,
    so that a single unit falls on any day of its week with the same chance. With `at_once` it all
    falls on the first day, as the orders that a warehouse ships do.
    """
    if period_days == 1 and elapsed == 0:
        return paths
    totals, gone = np.empty((len(paths) * period_days, PATHS), np.float32), np.empty(PATHS)
    for path in range(PATHS):
        gone[path] = _part(np.float64(paths[0, path]), elapsed / period_days, whole, path)
    for day in range(len(totals)):
        period = day // period_days
        share = 1.0 if at_once else (day % period_days + 1) / period_days
        for path in range(PATHS):
            before = np.float64(paths[period - 1, path]) if period else 0.0
            sold = _part(paths[period, path] - before, share, whole, path + 7 * period)
            totals[day, path] = before + sold - gone[path]
    return totals


@compiled
def _part(units: float, share: float, whole: bool, turn: int) -> float:
    turns = (turn + 0.5) * _GOLDEN_RATIO
    return float(np.floor(units * share + (turns - np.floor(turns)))) if whole else units * share


@compiled
def rounding_error(units: float) -> float:
    """The gap to `units` that is no gap, as paths are float32."""
    return 1e-6 * abs(units) + 1e-5


@compiled
def nth_lowest(values: Floats, rank: int) -> float:
    """Of PATHS values. Halving their range by counting vectorises, which partitioning them does not."""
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
    return nth_lowest(values, np.int64(MEDIAN))
