"""From Odoo's ids and moments, which are in UTC, to the tables' ids and each store's own clock."""

import polars as pl

SERIES = ["warehouse", "product"]


def on_local_clock(rows: pl.DataFrame, warehouses: pl.DataFrame, *moments: str) -> pl.DataFrame:
    """The rows of `warehouses`, with the columns `moments` moved to each one's time zone."""
    parts = [
        rows.filter(pl.col("warehouse").is_in(zone["warehouse"].implode())).with_columns(
            pl.col(moments).dt.replace_time_zone("UTC").dt.convert_time_zone(name).dt.replace_time_zone(None)
        )
        for (name,), zone in warehouses.group_by("timezone", maintain_order=True)
    ]
    return pl.concat([rows.clear(), *parts])


def with_ids(rows: pl.DataFrame, warehouses: pl.DataFrame) -> pl.DataFrame:
    """Adds `store` and `sku`, the tables' ids for `warehouse` and `product`."""
    return rows.with_columns(store=store_of("warehouse", warehouses), sku=pl.col("product").cast(pl.String))


def store_of(column: str | pl.Expr, warehouses: pl.DataFrame) -> pl.Expr:
    known = warehouses["warehouse"], warehouses["store"]
    return pl.coalesce(column).replace_strict(*known, default=None, return_dtype=pl.String)


VENDOR = pl.format("vendor {}", "vendor")
