"""What the books say about past periods, and what could be known on a past morning."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np
import polars as pl

from shelfcast.arrays import Floats
from shelfcast.forecasting.history.sales import sales_grids
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.forecasting.smoothing import ratio, trailing
from shelfcast.periods import Calendar
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import sold_whole
from shelfcast.tables.voids import without_voids
from shelfcast.tables.weeks import row_period

MEMORY_DAYS = 182  # how far back a rate of sale is looked for
_RATE_SPAN_DAYS = 28


def known_on(tables: Tables, day: date) -> Tables:
    """Without the sales, footfall and weather of `day` and after. What is planned ahead stays."""
    measured = pl.exclude("date", "store", "closed")
    return replace(
        tables,
        sales=tables.sales.filter(pl.col("date") < day),
        store_days=tables.store_days.with_columns(pl.when(pl.col("date") < day).then(measured)),
    )


@dataclass(frozen=True)
class Record:
    """Arrays of shape (series, periods)."""

    sold: Floats  # voids and returns left out
    on_sale: Floats  # the share of the period that was open, stocked and reported
    unseen: Floats  # the share that was open, but with an empty shelf or after the store's last row


def read_record(tables: Tables, calendar: Calendar, first: int, stop: int) -> Record:
    """The periods `first` to `stop` - 1. Before a series' first sale nothing is on sale, or unseen."""
    shape = (tables.stock.height, stop - first)
    column = (calendar.index(pl.col("date")) - first).alias("column")
    sales = without_voids(tables.sales)
    inside = sales.filter(column.is_between(0, shape[1] - 1))
    rows = inside.with_columns(days=row_period(sales, calendar.period).days)
    timeline = Timeline(Calendar(calendar.start(stop), calendar.period), shape[1], shape[1])
    sold, empty, _ = sales_grids(rows, tables.stock, timeline)

    starts = sales.filter(pl.col("quantity") > 0).group_by("store", "sku").agg(start=column.min())
    ends = tables.sales.group_by("store").agg(end=column.max())
    spans = tables.stock.join(starts, on=["store", "sku"], how="left", maintain_order="left").join(
        ends, on="store", how="left", maintain_order="left"
    )
    listed = np.arange(shape[1]) >= spans["start"].fill_null(shape[1]).to_numpy()[:, None]
    reported = np.arange(shape[1]) <= spans["end"].fill_null(-1).to_numpy()[:, None]
    trading = open_share(tables, calendar, first, stop) * listed
    unseen = np.minimum(np.where(reported, empty, 1.0), trading)
    return Record(sold.astype(np.float64), trading - unseen, unseen)


def open_share(tables: Tables, calendar: Calendar, first: int, stop: int) -> Floats:
    """The share of each period in which each series' store is open, shape (series, periods)."""
    stores = tables.stock.select("store").unique(maintain_order=True).with_row_index("row")
    closed = tables.store_days.filter("closed").join(stores, on="store")
    cells = closed.select("row", column=calendar.index(pl.col("date")) - first)
    cells = cells.filter(pl.col("column").is_between(0, stop - first - 1))
    days = np.zeros((stores.height, stop - first))
    np.add.at(days, (cells["row"].to_numpy(), cells["column"].to_numpy()), 1)
    rows = tables.stock.join(stores, on="store", maintain_order="left")["row"].to_numpy()
    share: Floats = 1 - days[rows] / calendar.period.days
    return share


def past_demand(tables: Tables, calendar: Calendar, days: int) -> tuple[Floats, float]:
    """Demand on the `days` from the as-of date, shape (series, days), and the share that is estimated.

    What an empty shelf hid is estimated from the series' own rate until then, and by no model that
    is being judged. A weekly row is spread evenly over its days.
    """
    rows = Calendar(calendar.as_of, row_period(tables.sales, calendar.period))
    span, before = rows.period.days, MEMORY_DAYS // rows.period.days
    record = read_record(tables, rows, -before, days // span)
    units, exposure = (trailing(each, _RATE_SPAN_DAYS / span) for each in (record.sold, record.on_sale))
    hidden = (record.unseen * ratio(units, exposure))[:, before:]
    daily = np.repeat((record.sold[:, before:] + hidden) / span, span, axis=1)
    in_units = np.diff(np.floor(daily.cumsum(axis=1).round(6) + 0.5), prepend=0)
    demand = np.where(sold_whole(tables, record.sold)[:, None], in_units, daily)
    return demand, float(hidden.sum() / daily.sum()) if hidden.any() else 0.0
