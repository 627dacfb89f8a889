"""Stock-outs told from the stock figures, for stores that record none."""

from dataclasses import replace

import polars as pl

from shelfcast.tables.schema import Tables

_DAY = ["date", "store", "sku"]


def with_stockouts(tables: Tables, empty_days: pl.DataFrame) -> Tables:
    """Add `empty_days` (date, store, sku, stockout) to the sales, as rows that sold nothing.

    A store that records stock-outs itself is left alone. So are the days after a store's last row,
    which must stay unknown, and days on which a shelf that was empty throughout sold something:
    there the books are wrong.
    """
    sales = tables.sales
    stores = sales.group_by("store").agg(last=pl.col("date").max(), records=(pl.col("stockout") > 0).any())
    seen = (
        empty_days.join(stores.filter(~pl.col("records")), on="store", maintain_order="left")
        .filter(pl.col("date") <= pl.col("last"), pl.col("stockout") > 0)
        .select(*_DAY, quantity=pl.lit(0.0), stockout=pl.col("stockout").cast(pl.Float64))
    )
    if seen.is_empty():
        return tables
    sold = sales.filter(pl.col("quantity") > 0).select(*_DAY, stockout=pl.lit(1.0))
    believed = seen.join(sold, on=[*_DAY, "stockout"], how="anti", maintain_order="left")
    return replace(tables, sales=pl.concat([sales, believed]))
