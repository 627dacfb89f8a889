"""A warehouse and lanes for a simulated chain."""

from dataclasses import replace
from datetime import timedelta

import numpy as np
import polars as pl

from shelfcast.simulation.chain import Chain
from shelfcast.tables.series import SERIES_KEY
from shelfcast.tables.validation import conform

WAREHOUSE = "Depot"
_LEAD_DAYS, _PACKS_IN_A_CASE = 2, 4
_LANE_DAYS, _LANE_COST = 1, 0.15


def with_warehouse(chain: Chain) -> Chain:
    """Goods that keep now go through a warehouse, which buys them by the case and holds up to a month's."""
    tables = chain.tables
    keeping = tables.suppliers.join(
        tables.items.filter(pl.col("shelf_life_days").is_null()), on="sku", how="semi"
    )
    to_stores = keeping.join(tables.stock.select("sku", at="store"), on="sku", maintain_order="left_right")
    to_stores = to_stores.with_columns(store="at", supplier=pl.lit(WAREHOUSE), lead_time_days=_LEAD_DAYS)
    by_the_case = keeping.with_columns(pl.col("pack_size") * _PACKS_IN_A_CASE, store=pl.lit(WAREHOUSE))
    suppliers = pl.concat([tables.suppliers, by_the_case, to_stores.drop("at")], how="vertical_relaxed")

    month = tables.stock.with_columns(
        sold=chain.demand_from(chain.as_of - timedelta(days=28), 28).sum(axis=1)
    )
    held = month.join(keeping, on="sku", how="semi").group_by("sku").agg(pl.sum("sold")).sort("sku")
    cover = np.random.default_rng(0).uniform(0.1, 1, held.height)
    held = held.select("sku", store=pl.lit(WAREHOUSE), on_hand=(pl.col("sold") * cover).ceil())
    stock = pl.concat([tables.stock, conform("stock", held, source=WAREHOUSE, timezones={})])
    order = stock.select(pl.arg_sort_by(SERIES_KEY)).to_series().to_numpy()
    demand = np.pad(chain.demand, ((0, held.height), (0, 0)))[order]
    return replace(chain, tables=replace(tables, stock=stock[order], suppliers=suppliers), demand=demand)


def with_lanes(chain: Chain) -> Chain:
    """The stores stand in a ring, with a lane each way between neighbours."""
    stores = chain.tables.stock["store"].unique().sort().to_list()
    stores = [store for store in stores if store != WAREHOUSE]
    pairs = list(zip(stores, [*stores[1:], stores[0]], strict=True))
    ends = sorted({pair for a, b in pairs for pair in ((a, b), (b, a)) if a != b})
    lanes = pl.DataFrame(ends, {"from_store": pl.String, "to_store": pl.String}, orient="row")
    lanes = conform(
        "lanes", lanes.with_columns(days=_LANE_DAYS, unit_cost=_LANE_COST), source="lanes", timezones={}
    )
    return replace(chain, tables=replace(chain.tables, lanes=lanes))
