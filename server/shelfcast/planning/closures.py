"""The days on which a store, a supplier or an item is shut off. Days count from the as-of date."""

from typing import NamedTuple

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Ints
from shelfcast.periods import MAX_HORIZON_DAYS, Calendar
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import per_series


class Closed(NamedTuple):
    row: Ints  # (lines,): each line's row in `grid`; row 0 is for those that never close
    grid: Flags  # (rows, MAX_HORIZON_DAYS)

    def on(self, lines: Ints, day: Ints | int) -> Flags:
        closed: Flags = self.grid[self.row[lines], day]
        return closed


def closed_stores(lines: pl.DataFrame, tables: Tables, calendar: Calendar) -> Closed:
    return _closed(lines, _closed_days(tables, "store"), "store", calendar)


def closed_suppliers(lines: pl.DataFrame, tables: Tables, calendar: Calendar) -> Closed:
    """A warehouse is closed as a supplier on its closed days as a store, too."""
    spans = pl.concat([tables.supplier_closures, _closed_days(tables, "supplier")])
    return _closed(lines, spans, "supplier", calendar)


def blocked_series(lines: pl.DataFrame, tables: Tables, calendar: Calendar) -> Closed:
    return _closed(lines, per_series(tables.overrides.filter("blocked"), tables.stock), "series", calendar)


def _closed_days(tables: Tables, side: str) -> pl.DataFrame:
    return tables.store_days.filter("closed").select(pl.col("store").alias(side), start="date", end="date")


def _closed(lines: pl.DataFrame, spans: pl.DataFrame, side: str, calendar: Calendar) -> Closed:
    spans = spans.filter(pl.col("end") >= calendar.as_of)
    names = spans.select(side).unique().with_row_index("row", offset=1)
    first = calendar.day(pl.col("start")).clip(0, MAX_HORIZON_DAYS)
    stop = (calendar.day(pl.col("end")) + 1).clip(0, MAX_HORIZON_DAYS)
    days = (
        spans.join(names, on=side).select("row", day=pl.int_ranges(first, stop)).explode("day").drop_nulls()
    )
    grid = np.zeros((names.height + 1, MAX_HORIZON_DAYS), np.bool_)
    grid[days["row"].to_numpy(), days["day"].to_numpy()] = True
    rows = lines.select(side).join(names, on=side, how="left", maintain_order="left")["row"]
    return Closed(rows.fill_null(0).to_numpy(writable=True), grid)
