"""Demand paths day by day, a chunk of series at a time."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from shelfcast.arrays import Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.forecasting.demand import PATHS

CHUNK_PERIODS = 4_096  # series times periods: 4 MB of paths
MEDIAN = PATHS // 2

Part = TypeVar("Part")

_GOLDEN_RATIO = 0.6180339887498949


def in_chunks(rows: Ints, periods: int, work: Callable[[Ints], None]) -> None:
    """Call `work` on each chunk of `rows`, on all cores where there are several chunks."""
    size = max(CHUNK_PERIODS // periods, 1)
    on_all_cores(work, [rows[start : start + size] for start in range(0, max(len(rows), 1), size)])


def on_all_cores(work: Callable[[Part], None], parts: Sequence[Part]) -> None:
    if len(parts) == 1:
        work(parts[0])
        return
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(work, parts))


@compiled
def daily_totals(paths: Floats, period_days: int, elapsed: float, whole: bool, at_once: bool) -> Floats:
    """One series' demand from its stock count to the end of each day: (periods, PATHS) to (days, PATHS).

    Demand is even within a period. Whole units stay whole: each path rounds at a point of its own,
    so that a single unit falls on any day of its week with the same chance. With `at_once` it all
    falls on the first day, as the orders that a warehouse ships do.
    """
    if period_days == 1 and elapsed == 0:
        return paths
    totals = np.empty((len(paths) * period_days, PATHS), np.float32)
    for path in range(PATHS):
        before = gone = 0.0
        for period in range(len(paths)):
            units = paths[period, path] - before
            offset = (path + 0.5 + 7 * period) * _GOLDEN_RATIO % 1
            if period == 0:
                gone = _part(units, elapsed / period_days, whole, offset)
            for day in range(period_days):
                sold = _part(units, 1.0 if at_once else (day + 1) / period_days, whole, offset)
                totals[period * period_days + day, path] = before + sold - gone
            before = float(paths[period, path])
    return totals


@compiled
def _part(units: float, share: float, whole: bool, offset: float) -> float:
    return np.floor(units * share + offset) if whole else units * share


@compiled
def rounding_error(units: float) -> float:
    """The gap to `units` that is no gap, as paths are float32."""
    return 1e-6 * abs(units) + 1e-5
