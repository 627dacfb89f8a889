"""Matching the rows of a table to the series they speak of."""

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats
from shelfcast.tables.schema import Tables

SERIES_KEY = ["store", "sku"]


def per_series(rows: pl.DataFrame, series: pl.DataFrame) -> pl.DataFrame:
    """Give each row the position of its series in `series`, as the column `series`.

    A row with no store is repeated for every store that has the item, and marked `chain_wide`.
    Rows that match no series are left out.
    """
    keys = series.select(SERIES_KEY).with_row_index("series")
    own = rows.join(keys, on=SERIES_KEY, maintain_order="left").with_columns(chain_wide=False)
    shared = rows.filter(pl.col("store").is_null()).drop("store").join(keys, on="sku", maintain_order="left")
    return pl.concat([shared.with_columns(chain_wide=True).select(own.columns), own])


def sold_whole(tables: Tables, sold: Floats) -> Flags:
    """Which series sell in whole units, from sales of shape (series, periods)."""
    by_weight = tables.stock["sku"].is_in(tables.items.filter("fractional")["sku"].implode()).to_numpy()
    whole: Flags = (sold == np.rint(sold)).all(axis=1) & ~by_weight
    return whole
