"""The series that an analysis looks at."""

from collections.abc import Sequence

import polars as pl

from shelfcast.errors import InputError
from shelfcast.tables.links import warehouses
from shelfcast.tables.problems import shown
from shelfcast.tables.schema import Tables


def selling_series(tables: Tables, stores: Sequence[str] = ()) -> pl.DataFrame:
    """series, region, store, sku, name, category: those of `stores` that sell to customers. Empty means all.

    A warehouse's demand is its stores' over again, so it is left out. What is not stated is empty text.
    """
    if unknown := set(stores).difference(tables.stock["store"].unique()):
        raise InputError(f"stores: {shown(min(unknown))} is not a store in stock")
    return (
        tables.stock.with_row_index("series")
        .filter(
            pl.col("store").is_in(list(stores)) if stores else True,
            ~pl.col("store").is_in(warehouses(tables).implode()),
        )
        .join(tables.stores.select("store", "region"), on="store", how="left", maintain_order="left")
        .join(tables.items.select("sku", "name", "category"), on="sku", how="left", maintain_order="left")
        .select("series", "region", "store", "sku", "name", "category")
        .fill_null("")
    )
