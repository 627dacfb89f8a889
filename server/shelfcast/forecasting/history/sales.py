"""The sales rows before the as-of date, as arrays."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.forecasting.history.groups import Groups
from shelfcast.forecasting.history.succession import inherited_sales
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.forecasting.smoothing import latest, upcoming
from shelfcast.periods import Calendar
from shelfcast.tables.series import per_series
from shelfcast.tables.voids import without_voids
from shelfcast.tables.weeks import ended_rows


@dataclass(frozen=True)
class Sales:
    """Arrays of shape (series, past periods)."""

    sold: Floats  # voids and returns left out
    stockout: Floats  # the share of the period with a shelf recorded as empty, or before the launch
    listed: Flags  # the item was on offer, and the period shows more than a return


def past_rows(sales: pl.DataFrame, calendar: Calendar) -> pl.DataFrame:
    """The rows to learn from, with the `days` that each stands for."""
    return ended_rows(without_voids(sales), calendar)


def lay_out_sales(rows: pl.DataFrame, items: pl.DataFrame, groups: Groups, timeline: Timeline) -> Sales:
    """`rows` are from `past_rows`."""
    sold, stockout, returned = _grids(rows, groups, timeline)
    listed = latest(sold > 0) >= 0
    selling = rows
    handed_down = inherited_sales(rows, items, groups.series)
    if not handed_down.is_empty():
        old_sold, old_stockout, _ = _grids(handed_down, groups, timeline)
        # The gap between the old item's last sale and the new one's first says nothing about demand.
        old_listed = (latest(old_sold > 0) >= 0) & (upcoming(old_sold > 0) < timeline.past)
        sold, stockout = sold + old_sold, np.where(listed, stockout, old_stockout)
        listed |= old_listed
        selling = pl.concat([rows, handed_down])
    if not timeline.daily:
        series, column, share = _launches(selling, listed, groups, timeline)
        stockout[series, column] = np.minimum(stockout[series, column] + share, 1)
    return Sales(sold, stockout, listed & ~(returned & (sold == 0)))


def _launches(
    rows: pl.DataFrame, listed: Flags, groups: Groups, timeline: Timeline
) -> tuple[Ints, Ints, Floats]:
    """The series and column of each week in which selling began, and its share before the first sale.

    Days before the store's own first row are left out, as the store's opening allows for those.
    """
    day = timeline.day(pl.col("date"))
    rows = per_series(rows.with_columns(opened=day.min().over("store")), groups.series)
    weeks = rows.filter(pl.col("quantity") > 0).group_by("series", column=timeline.column(pl.col("date")))
    firsts = weeks.agg(day.min().alias("day"), pl.first("opened"))
    series, column, first, opened = (
        firsts[name].to_numpy().astype(np.int64) for name in ("series", "column", "day", "opened")
    )
    new = (column == 0) | ~listed[series, column - 1]
    start = np.maximum(column * timeline.days, opened)
    share = (first - start) / ((column + 1) * timeline.days - start)
    return series[new], column[new], share[new]


def _grids(rows: pl.DataFrame, groups: Groups, timeline: Timeline) -> tuple[Floats, Floats, Flags]:
    rows = per_series(rows, groups.series).select(
        "series", "quantity", "days", pl.col("stockout").fill_null(0), day=timeline.day(pl.col("date"))
    )
    shape = (groups.series.height, timeline.past)

    def add_up(rows: pl.DataFrame, value: pl.Expr) -> Floats:
        cell = pl.col("series").cast(pl.Int64) * timeline.past + pl.col("day") // timeline.days
        cells, values = rows.select(cell, value.cast(pl.Float64).alias("value"))
        return (
            np.bincount(cells.to_numpy(), values.to_numpy(), shape[0] * shape[1])
            .reshape(shape)
            .astype(np.float32)
        )

    # Till lines of one day may each repeat that day's stock-out.
    empty = rows.filter(pl.col("stockout") > 0).group_by("series", "day").agg(pl.max("stockout", "days"))
    return (
        add_up(rows, pl.col("quantity").clip(lower_bound=0)),
        add_up(empty, pl.col("stockout") / (timeline.days // pl.col("days"))).clip(max=1),
        add_up(rows.filter(pl.col("quantity") < 0), pl.col("quantity")) < 0,
    )
