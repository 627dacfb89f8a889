"""The sales rows before the as-of date, as arrays."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.compiled import compiled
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
    sold, stockout, returned = sales_grids(rows, groups.series, timeline)
    listed = latest(sold > 0) >= 0
    selling = rows
    handed_down = inherited_sales(rows, items, groups.series)
    if not handed_down.is_empty():
        old_sold, old_stockout, _ = sales_grids(handed_down, groups.series, timeline)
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


def sales_grids(rows: pl.DataFrame, series: pl.DataFrame, timeline: Timeline) -> tuple[Floats, Floats, Flags]:
    """What sold, the share with an empty shelf, and where goods came back: (series, past periods)."""
    rows = per_series(rows, series).select(
        pl.col("series").cast(pl.Int32),
        timeline.day(pl.col("date")).cast(pl.Int32),
        "quantity",
        pl.col("stockout").fill_null(0) / (timeline.days // pl.col("days")),
    )
    sold, returned = (np.zeros((series.height, timeline.past), kind) for kind in (np.float64, bool))
    empty = np.zeros((series.height, timeline.past * timeline.days), np.float32)
    row, day, quantity, share = (column.to_numpy(writable=True) for column in rows)
    _add_rows(row, day, quantity, share, timeline.days, sold, empty, returned)
    stockout = empty if timeline.daily else empty.reshape(*sold.shape, -1).sum(2).clip(max=1)
    return sold.astype(np.float32), stockout, returned


@compiled
def _add_rows(
    series: Ints,
    day: Ints,
    quantity: Floats,
    stockout: Floats,
    days: int,
    sold: Floats,
    empty: Floats,
    returned: Flags,
) -> None:
    for n in range(len(series)):
        if 0 <= day[n] < empty.shape[1]:
            sold[series[n], day[n] // days] += max(quantity[n], 0)
            returned[series[n], day[n] // days] |= quantity[n] < 0
            # Till lines of one day may each repeat that day's stock-out.
            empty[series[n], day[n]] = max(empty[series[n], day[n]], stockout[n])
