"""From tables and their forecast to the plan, in parts that any `map` can run: Python's own, or a cluster's.

The parts depend on the tables alone, so the plan is the same wherever they run.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import polars as pl

from shelfcast.chain_options import TransferChoice
from shelfcast.cores import Map
from shelfcast.forecasting import blocks
from shelfcast.forecasting.forecast import Forecast
from shelfcast.planning.groups import store_groups
from shelfcast.planning.plan import Plan, make_plan
from shelfcast.planning.transfers.policies import transfer_policy
from shelfcast.tables.schema import Tables

# Each frame of a plan is in the order of these stores.
_ORDER = {
    "forecast": "store",
    "orders": "store",
    "transfers": "to_store",
    "alerts": "store",
    "lines": "store",
}


def plan_chain(
    tables: Tables, forecast: Forecast, horizon: int, transfers: TransferChoice, spread: Map = map
) -> Plan:
    """`forecast` must cover the whole chain's `lookahead`."""
    work = partial(_plan, horizon, transfers)
    # The SARSA agent learns from all the stores together.
    whole = transfers is TransferChoice.SARSA or tables.stock.height <= blocks.MOST_SERIES
    if whole or len(parts := independent_parts(tables)) == 1:
        return work((tables, forecast))
    return _joined(list(spread(work, ((part.tables(), forecast.take(part.rows)) for part in parts))))


def independent_parts(tables: Tables) -> list[blocks.Block]:
    """Whole groups of linked stores, about as many series in each part as in a forecast's block."""
    sizes = tables.stock.group_by("store").len().join(store_groups(tables), on="store")
    groups = sizes.group_by("group").agg("store", pl.sum("len")).sort("group")
    before = pl.col("len").cum_sum() - pl.col("len")
    parts = groups.select("store", part=(before // blocks.MOST_SERIES).rank("dense") - 1).explode("store")
    return blocks.dealt(tables, dict(parts.rows()), with_strangers=True)


def _plan(horizon: int, transfers: TransferChoice, part: tuple[Tables, Forecast]) -> Plan:
    tables, forecast = part
    return make_plan(tables, forecast, horizon, transfer_policy(transfers, tables, forecast.calendar))


def _joined(plans: Sequence[Plan]) -> Plan:
    frames = {}
    for name, store in _ORDER.items():
        rows = pl.concat([getattr(plan, name) for plan in plans], rechunk=False)
        frames[name] = rows if rows[store].is_sorted() else rows.sort(store, maintain_order=True)
    return replace(plans[0], **frames)
