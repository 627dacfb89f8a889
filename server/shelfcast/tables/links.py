"""How stores are linked: by lanes, and by one supplying another."""

import polars as pl

from shelfcast.errors import InputError
from shelfcast.tables.problems import shown
from shelfcast.tables.rules import circles
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import per_series

OFFER = ["series", "supplier"]
NO_TRANSFERS = "no_transfers"  # a column that the service adds to `stock`: a buyer turned a transfer down


def supplier_rows(tables: Tables) -> pl.DataFrame:
    """The rows of `suppliers` that hold for each series: a store's own hide that supplier's general ones."""
    rows = per_series(tables.suppliers.with_row_index("row"), tables.stock)
    return rows.filter(
        pl.col("supplier") != pl.col("store"),
        pl.col("chain_wide") == pl.col("chain_wide").min().over(OFFER),
    )


def by_preference(rows: pl.DataFrame) -> pl.DataFrame:
    """Of `supplier_rows`, each offer's smallest quantity, with each series' preferred supplier first."""
    return (
        rows.with_columns(pl.col("priority", "row").min().over(OFFER))
        .filter(pl.col("from_quantity") == pl.col("from_quantity").min().over(OFFER))
        .sort("series", "chain_wide", "priority", "row", nulls_last=True)
    )


def warehouses(tables: Tables) -> pl.Series:
    """The stores that are named as a supplier."""
    suppliers = tables.suppliers["supplier"].unique()
    return suppliers.filter(suppliers.is_in(tables.stock["store"].implode()))


def check_lanes(tables: Tables, source: str = "lanes") -> None:
    known = pl.concat([tables.stock["store"].unique(), tables.stores["store"]]).implode()
    strange = tables.lanes.filter(~pl.all_horizontal(pl.col("from_store", "to_store").is_in(known)))
    if strange.height:
        start, end = strange.select("from_store", "to_store").row(0)
        others = f" ({strange.height:,} such lanes in all)" if strange.height > 1 else ""
        raise InputError(
            f"{source}: the lane from {shown(start)} to {shown(end)} names an unknown store: "
            f"{shown(end if start in known[0] else start)} is in neither stock nor stores{others}"
        )


def check_supply(tables: Tables, source: str = "suppliers") -> None:
    """No item may come back to a warehouse by way of its preferred suppliers."""
    names = warehouses(tables).implode()
    if len(names[0]) < 2:
        return
    offers = by_preference(supplier_rows(tables).filter(pl.col("store").is_in(names)))
    preferred = offers.unique("series", keep="first", maintain_order=True)
    links = {
        (sku, store): (sku, to) for sku, store, to in preferred.select("sku", "store", "supplier").rows()
    }
    for circle in circles(links):
        stores = " from ".join(shown(store) for _, store in [*circle, circle[0]])
        raise InputError(
            f"{source}: warehouses supply each other in a circle, as sku {shown(circle[0][0])} is ordered by "
            f"{stores}. Give one of them a row with its store and an outside supplier"
        )
