"""Telling one-off bulk sales from demand."""

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.forecasting.smoothing import delayed, sum_by

FEWEST_SALES = 6
TIMES_THE_PEAK = 3
TIMES_THE_PEAK_WITH_A_REASON = 12


def bulk_sales(sold: Floats, has_reason: Flags, store: Ints) -> Flags:
    """Lone periods far above the series' other peaks, shape (series, past periods).

    A promotion, an event, or the same jump in much of the store raises the bar.
    """
    sales = (sold > 0).sum(1, keepdims=True)
    peak = np.take_along_axis(
        -np.sort(-sold, axis=1), np.minimum(2 + sales // 100, sold.shape[1] - 1), axis=1
    )
    neighbours = np.maximum(delayed(sold, 1), delayed(sold[:, ::-1], 1)[:, ::-1])
    bar = np.where(sales >= FEWEST_SALES, np.maximum(peak, neighbours), np.inf)
    high = sum_by((sold > 1.5 * bar).astype(np.float32), store)
    shared = (high >= np.maximum(3, 0.05 * np.bincount(store))[:, None])[store]
    return sold > bar * np.where(
        has_reason | shared, np.float32(TIMES_THE_PEAK_WITH_A_REASON), TIMES_THE_PEAK
    )
