"""The part of the chain that one gateway answers for, and the part that it must read to do so."""

from collections.abc import Collection
from dataclasses import dataclass

import polars as pl

from shelfcast.errors import InputError
from shelfcast.planning.outputs import ALERTS
from shelfcast.tables.links import supplier_rows, warehouses
from shelfcast.tables.problems import shown
from shelfcast.tables.schema import TABLES, Tables

_KEPT_WHOLE = ("stores", "suppliers", "lanes")  # they say what the region is


@dataclass(frozen=True)
class Region:
    name: str
    own: frozenset[str]
    read: frozenset[str]  # `own` among them

    @classmethod
    def of(cls, name: str, tables: Tables) -> Region:
        """It reads the other ends of its lanes, its warehouses, and every store that shares those.

        A short warehouse is divided among all its stores, so a region's share depends on them.
        """
        own = frozenset(tables.stores.filter(region=name)["store"])
        if own.isdisjoint(tables.stock["store"].unique()):
            regions = ", ".join(map(shown, tables.stores["region"].drop_nulls().unique().sort().head(30)))
            hint = f"its regions are {regions}" if regions else "it names no regions"
            raise InputError(f"stores gives the region {shown(name)} to no store that is in stock: {hint}")
        lanes = tables.lanes.select("from_store", "to_store").rows()
        neighbours = {end for lane in lanes if not own.isdisjoint(lane) for end in lane}
        upwards = _upwards(tables).rows()
        # A warehouse that a lane reaches can spare only what its own stores do not need.
        above = _followed(own, upwards) | neighbours
        return cls(name, own, _followed(above, [(supplier, store) for store, supplier in upwards]))

    def holds(self, table: str) -> pl.Expr:
        """Which rows of `table` the region stores."""
        if table in _KEPT_WHOLE or "store" not in TABLES[table].dtypes:
            return pl.lit(True)
        # Another region's draft may promise away the stock of a store that is read here.
        columns = ["store", "from_store", "supplier"] if table == "open_orders" else ["store"]
        read = pl.any_horizontal(pl.col(columns).is_in(sorted(self.read)))
        return pl.col("store").is_null() | read.fill_null(False)

    def narrow(self, tables: Tables) -> Tables:
        return Tables(**{name: getattr(tables, name).filter(self.holds(name)) for name in TABLES})


def warehouses_without_region(tables: Tables, own: Collection[str]) -> pl.DataFrame:
    """An alert for each of a region's `own` stores that orders from a warehouse that no gateway buys for."""
    placed = tables.stores.drop_nulls("region")["store"].implode()
    links = _upwards(tables).filter(pl.col("store").is_in(list(own)), ~pl.col("supplier").is_in(placed))
    text = (
        "It orders from {}, which has no region, so no region's gateway buys for it: give it one in stores."
    )
    names = links.group_by("store").agg(pl.col("supplier").sort().str.join(" and ")).sort("store")
    return names.select(
        "store", sku=None, kind=pl.lit("warehouse_region"), message=pl.format(text, "supplier")
    ).cast(ALERTS)


def _upwards(tables: Tables) -> pl.DataFrame:
    """store, supplier: each store with each of its warehouses."""
    supplies = supplier_rows(tables).filter(pl.col("supplier").is_in(warehouses(tables).implode()))
    return supplies.select("store", "supplier").unique()


def _followed(stores: frozenset[str], links: list[tuple[str, str]]) -> frozenset[str]:
    while further := {end for start, end in links if start in stores} - stores:
        stores |= further
    return stores
