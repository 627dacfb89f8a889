"""The sales rows before the as-of date, as arrays."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats
from shelfcast.forecasting.history.groups import Groups
from shelfcast.forecasting.history.succession import inherited
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.forecasting.smoothing import latest, upcoming
from shelfcast.tables.series import per_series


@dataclass(frozen=True)
class Sales:
    """Arrays of shape (series, past periods)."""

    sold: Floats  # returns left out
    stockout: Floats  # the recorded share of the period with an empty shelf
    listed: Flags  # the item was on offer, and the period shows more than a return


def lay_out_sales(rows: pl.DataFrame, items: pl.DataFrame, groups: Groups, timeline: Timeline) -> Sales:
    by_day = holds_days(rows, timeline)
    sold, stockout, returned = _grids(rows, groups, timeline, by_day)
    listed = latest(sold > 0) >= 0
    handed_down = inherited(rows, items)
    if not handed_down.is_empty():
        old_sold, old_stockout, _ = _grids(handed_down, groups, timeline, by_day)
        # The gap between the old item's last sale and the new one's first says nothing about demand.
        old_listed = (latest(old_sold > 0) >= 0) & (upcoming(old_sold > 0) < timeline.past)
        sold, stockout = sold + old_sold, np.where(listed, stockout, old_stockout)
        listed |= old_listed
    return Sales(sold, stockout, listed & ~(returned & (sold == 0)))


def holds_days(rows: pl.DataFrame, timeline: Timeline) -> bool:
    """Whether a row stands for one day. Weekly plans take daily rows too."""
    return timeline.daily or rows["date"].dt.weekday().n_unique() > 1


def _grids(
    rows: pl.DataFrame, groups: Groups, timeline: Timeline, by_day: bool
) -> tuple[Floats, Floats, Flags]:
    rows = per_series(rows, groups.series).select(
        "series", "quantity", pl.col("stockout").fill_null(0), day=timeline.day(pl.col("date"))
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
    empty = rows.filter(pl.col("stockout") > 0).group_by("series", "day").agg(pl.col("stockout").max())
    return (
        add_up(rows, pl.col("quantity").clip(lower_bound=0)),
        add_up(empty, pl.col("stockout") / (timeline.days if by_day else 1)).clip(max=1),
        add_up(rows.filter(pl.col("quantity") < 0), pl.col("quantity")) < 0,
    )
