"""Matching the rows of a table to the series they speak of."""

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats
from shelfcast.tables.schema import Tables

SERIES_KEY = ["store", "sku"]


def series_of(rows: pl.DataFrame, series: pl.DataFrame) -> pl.Series:
    """Each row's position in `series`, which lists none twice. Null where it has none."""
    keys = series.lazy().select(SERIES_KEY).with_row_index("series")
    found = rows.lazy().select(SERIES_KEY).join(keys, on=SERIES_KEY, how="left", maintain_order="left")
    return found.select("series").collect(engine="streaming").to_series()


def per_series(rows: pl.DataFrame, series: pl.DataFrame) -> pl.DataFrame:
    """Give each row the position of its series in `series`, as the column `series`.

    A row with no store is repeated for every store that has the item, and marked `chain_wide`.
    Rows that match no series are left out.
    """
    positions = series_of(rows, series)
    own = rows.with_columns(positions, chain_wide=False)
    if not positions.has_nulls():
        return own
    keys = series.select(SERIES_KEY).with_row_index("series")
    shared = rows.filter(pl.col("store").is_null()).drop("store").join(keys, on="sku", maintain_order="left")
    return pl.concat([shared.with_columns(chain_wide=True).select(own.columns), own.drop_nulls("series")])


def sold_whole(tables: Tables, sold: Floats) -> Flags:
    """Which series sell in whole units, from sales of shape (series, periods)."""
    by_weight = tables.stock["sku"].is_in(tables.items.filter("fractional")["sku"].implode()).to_numpy()
    whole: Flags = (sold == np.rint(sold)).all(axis=1) & ~by_weight
    return whole
