"""Laying rows with a start and an end out along a timeline."""

import numpy as np
import polars as pl

from shelfcast.arrays import Floats
from shelfcast.forecasting.history.timeline import Timeline


def span_days(rows: pl.DataFrame, timeline: Timeline) -> pl.DataFrame:
    """Repeat each row for every `day` of the timeline from its `start` to its `end`."""
    first = timeline.day(pl.col("start")).clip(lower_bound=0)
    stop = (timeline.day(pl.col("end")) + 1).clip(upper_bound=timeline.length * timeline.days)
    return rows.filter(first < stop).with_columns(day=pl.int_ranges(first, stop)).explode("day")


def period_means(days: pl.DataFrame, value: pl.Expr, series: int, timeline: Timeline) -> Floats:
    """Each period's mean over its days, shape (series, periods). Of a day's rows the largest counts."""
    grid = np.zeros((series, timeline.length * timeline.days), np.float32)
    cells = days.select("series", "day", value.cast(pl.Float32).alias("value")).sort("value")
    grid[cells["series"].to_numpy(), cells["day"].to_numpy()] = cells["value"].to_numpy()
    return by_period(grid, timeline)


def by_period(daily: Floats, timeline: Timeline) -> Floats:
    return daily if timeline.daily else daily.reshape(len(daily), -1, timeline.days).mean(2)
