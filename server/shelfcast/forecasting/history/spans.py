"""Laying rows with a start and an end out along a timeline."""

import numpy as np
import polars as pl

from shelfcast.arrays import Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.forecasting.history.timeline import Timeline


def span_days(rows: pl.DataFrame, timeline: Timeline) -> pl.DataFrame:
    """Repeat each row for every `day` of the timeline from its `start` to its `end`."""
    first = timeline.day(pl.col("start")).clip(lower_bound=0)
    stop = (timeline.day(pl.col("end")) + 1).clip(upper_bound=timeline.length * timeline.days)
    return rows.filter(first < stop).with_columns(day=pl.int_ranges(first, stop)).explode("day")


def span_means(spans: Ints, values: Floats, series: int, timeline: Timeline) -> Floats:
    """Each period's mean over its days, shape (series, periods). Of a day's values the largest counts.

    `spans` has the series, first day and last day of each of `values`, which are not negative.
    """
    grid = np.zeros((series, timeline.length * timeline.days), np.float32)
    _paint(grid, np.array(spans, np.int64, order="C").reshape(-1, 3), np.array(values, np.float32))
    return by_period(grid, timeline)


@compiled
def _paint(grid: Floats, spans: Ints, values: Floats) -> None:
    for n in range(len(spans)):
        series, first, last = spans[n]
        for day in range(max(first, 0), min(last + 1, grid.shape[1])):
            grid[series, day] = max(grid[series, day], values[n])


def by_period(daily: Floats, timeline: Timeline) -> Floats:
    return daily if timeline.daily else daily.reshape(len(daily), -1, timeline.days).mean(2)
