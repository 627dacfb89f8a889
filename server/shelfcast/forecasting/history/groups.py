"""The groups that series learn from."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from shelfcast.arrays import Ints
from shelfcast.tables.schema import Tables


@dataclass(frozen=True)
class Groups:
    """Each array gives every series its group's number."""

    series: pl.DataFrame  # store, sku, category
    stores: pl.DataFrame  # store, and its number as `row`
    chain: Ints
    store: Ints
    category: Ints
    shelf: Ints  # a category in one store
    item: Ints

    @classmethod
    def of(cls, tables: Tables) -> Groups:
        categories = tables.items.select("sku", "category")
        series = tables.stock.select("store", "sku").join(
            categories, on="sku", how="left", maintain_order="left"
        )
        series = series.with_columns(pl.col("category").fill_null(""))
        store, category, item = (
            series[name].rank("dense").to_numpy().astype(np.int64) - 1
            for name in ("store", "category", "sku")
        )
        shelf = np.unique(store * (category.max() + 1) + category, return_inverse=True)[1]
        stores = series.select(pl.col("store").unique().sort()).with_row_index("row")
        return cls(series, stores, np.zeros_like(store), store, category, shelf, item)

    def per_store(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Give each row its store's number as `row`; a row with no store goes to every store."""
        shared = rows.filter(pl.col("store").is_null()).drop("store").join(self.stores, how="cross")
        own = rows.join(self.stores, on="store")
        return pl.concat([own, shared.select(own.columns)])
