"""The default policy: the transfers that gain most, a few items at a time."""

from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from shelfcast.arrays import Floats, Ints
from shelfcast.cores import on_all_cores
from shelfcast.planning.position import units_by_day
from shelfcast.planning.transfers.flow import Arcs, Steps, best_flow
from shelfcast.planning.transfers.network import Network
from shelfcast.planning.transfers.worth import worth_steps

ROUTES_AT_ONCE = 4_000  # items are independent; this many balances a call's overhead against its growth
_EFFORT = 1e-5  # of an item's costs, on top of every lane's: a move that gains nothing is not made


def solve(network: Network) -> Floats:
    lines, routes, period_days = network.lines, network.routes, network.forecast.calendar.period.days
    sender, receiver, day, cost = (routes[name].to_numpy() for name in routes.columns)
    records = _records(lines, sender, receiver, period_days)
    arriving = units_by_day(network.coming, lines.height, int(records["known_days"].max()))
    quantiles = network.forecast.demand.quantiles[:, : lines["reach"].to_numpy().max()]
    quantity = np.zeros(routes.height)

    def work(part: slice) -> None:
        series, ends = np.unique([sender[part], receiver[part]], return_inverse=True)
        start, end = ends.reshape(2, -1)
        days = int(day[part].max()) + 1
        docks, dock = np.unique(end * days + day[part], return_inverse=True)
        owner, own = docks // days, records[series]
        first = np.searchsorted(owner, np.arange(len(series) + 1))
        sent, wanted = worth_steps(own, quantiles[series], arriving[series], period_days, first, docks % days)
        # In each item's own units and costs, so that the solver's tolerances fit cheap and dear ones alike.
        unit, scale = own["unit"], own["shortage_cost"] + own["holding_cost"]
        flow = best_flow(
            _scaled(sent, unit, scale),
            _scaled(wanted, unit[owner], scale[owner]),
            Arcs(start, dock, cost[part] / scale[start] + _EFFORT),
            np.append(owner[1:] == owner[:-1], False),
        )
        quantity[part] = np.rint(flow) * unit[start]

    on_all_cores(work, _batches(lines, sender))
    return quantity


def _batches(lines: pl.DataFrame, sender: Ints) -> list[slice]:
    """Whole items of one group. Which of two equal optima is found then depends on no other group."""
    routes = lines.select("group", item=pl.col("sku").rank("dense"))[sender].with_row_index("first")
    items = routes.filter(pl.any_horizontal(pl.col("group", "item").diff().ne_missing(0)))
    batch = (pl.col("first") - pl.col("first").min().over("group")) // ROUTES_AT_ONCE
    starts = items.with_columns(batch=batch).unique(["group", "batch"], keep="first", maintain_order=True)
    edges = [*starts["first"], len(sender)]
    return [slice(*pair) for pair in pairwise(edges)]


def _scaled(steps: Floats, unit: Floats, scale: Floats) -> Steps:
    owner = steps[:, 0].astype(np.int64)
    return Steps(owner, np.rint(steps[:, 1] / unit[owner]), steps[:, 2] / scale[owner])


def _records(lines: pl.DataFrame, sender: Ints, receiver: Ints, period_days: int) -> NDArray[Any]:
    """What `worth_steps` reads of each line."""
    source = lines["source"].cast(pl.Int64).fill_null(-1).to_numpy()
    series = pl.col("series")
    return lines.select(
        pl.col("stock", "min_stock", "movable", "unit", "elapsed", "supplies", "stopped", "orderable"),
        pl.col("restocked", "gap_end", "cycle_end", "level", "holding_cost", "shortage_cost", "unit_cost"),
        pl.col("shelf_life_days").fill_null(0),
        known_days=pl.col("reach") * period_days,
        soonest_purchase=pl.col("gap_end").min().over("group", "sku"),
        sends_to_own=series.is_in(pl.Series(sender[source[receiver] == sender]).implode()),
        takes_from_own=series.is_in(pl.Series(receiver[source[sender] == receiver]).implode()),
    ).to_numpy(structured=True)
