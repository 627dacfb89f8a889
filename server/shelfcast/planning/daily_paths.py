"""Demand paths day by day, from the stock count on."""

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.compiled import compiled
from shelfcast.forecasting.paths import PATHS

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
        gone[path] = _part(paths[0, path], elapsed / period_days, whole, path)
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
