"""Matching the rows of a table to the series they speak of."""

import polars as pl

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
