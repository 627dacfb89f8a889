"""Which stores depend on each other, and so which can be planned apart."""

import numpy as np
import polars as pl

from shelfcast.tables.links import supplier_rows, warehouses
from shelfcast.tables.schema import Tables


def store_groups(tables: Tables) -> pl.DataFrame:
    """store, group: each store of `stock`, in its order. Groups are numbered from 0, by their first store.

    A lane, a warehouse, or an open order on another store puts two stores in one group. With the forecast
    that the whole chain needs, any set of groups gets the same plan alone as it does in the chain.
    """
    stores = tables.stock.select(pl.col("store").unique(maintain_order=True)).with_row_index("group")
    number = pl.all().replace_strict(stores["store"], stores["group"], default=None)
    ends = _links(tables).select(number).drop_nulls().to_numpy().astype(np.int64)
    first = np.arange(stores.height)
    while (first[ends[:, 0]] != first[ends[:, 1]]).any():
        np.minimum.at(first, first[ends], first[ends[:, ::-1]])
        while (first[first] != first).any():
            first = first[first]
    return stores.select("store", group=np.unique(first, return_inverse=True)[1])


def _links(tables: Tables) -> pl.DataFrame:
    """store, other. A name need not be that of a store."""
    names = warehouses(tables)
    links = [
        tables.lanes.select(store="to_store", other="from_store"),
        *(tables.open_orders.select("store", other=column) for column in ("from_store", "supplier")),
    ]
    if len(names):
        supplied = supplier_rows(tables).filter(pl.col("supplier").is_in(names.implode()))
        links.append(supplied.select("store", other="supplier"))
        # A row that matches no series still makes its supplier a warehouse.
        links.append(tables.suppliers.select("store", other="supplier"))
    return pl.concat(links).drop_nulls().unique()
