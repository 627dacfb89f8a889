"""The series that an analysis looks at."""

from collections.abc import Sequence

import polars as pl

from shelfcast.arrays import Flags
from shelfcast.tables.links import warehouses
from shelfcast.tables.schema import Tables


def selling_series(tables: Tables, has_sold: Flags, stores: Sequence[str] = ()) -> pl.DataFrame:
    """series, region, store, sku, name, category: those of `stores` that sell to customers. Empty means all.

    A warehouse counts only for what it has sold itself: its stores' orders are their demand over again.
    What is not stated is empty text.
    """
    return (
        tables.stock.with_row_index("series")
        .filter(
            pl.col("store").is_in(list(stores)) if stores else True,
            ~pl.col("store").is_in(warehouses(tables).implode()) | pl.lit(pl.Series(has_sold)),
        )
        .join(tables.stores.select("store", "region"), on="store", how="left", maintain_order="left")
        .join(tables.items.select("sku", "name", "category"), on="sku", how="left", maintain_order="left")
        .select("series", "region", "store", "sku", "name", "category")
        .fill_null("")
    )
