"""A simulated year of a warehouse and ten stores, under shelfcast and under min/max at both levels.

Run: python -m benchmarks.warehouse_year [--seed N] [--items N] [--steps N] [--lanes]
"""

import argparse
import time
from dataclasses import replace

import polars as pl

from benchmarks.common import AS_OF, print_frame
from shelfcast.backtest.baselines import min_max_orders, moving_average
from shelfcast.backtest.contender import trained_before
from shelfcast.backtest.outcome import outcome_by_series, score_outcome
from shelfcast.backtest.replay import planned_from, replay
from shelfcast.backtest.scope import choose_scope
from shelfcast.periods import Calendar
from shelfcast.simulation import simulate_chain, with_lanes, with_warehouse
from shelfcast.simulation.links import WAREHOUSE

SOON = pl.duration(days=7)


def supplied_scope(chain, weeks):
    """The replay of the items that go through the warehouse, and their true demand."""
    tables = chain.tables
    stocked = tables.stock.join(
        tables.stock.filter(store=WAREHOUSE), on="sku", how="semi", maintain_order="left"
    )
    scope = choose_scope(replace(tables, stock=stocked), Calendar(chain.as_of), weeks)
    rows = tables.stock.with_row_index().join(scope.tables.stock, on=["store", "sku"], maintain_order="left")
    return scope, chain.demand_from(scope.calendar.as_of, scope.days)[rows["index"]]


def figures(scope, policy, demand):
    played = replay(scope, policy, demand)
    series = outcome_by_series(played, demand)
    total, warehouse = score_outcome(series), score_outcome(series.filter(store=WAREHOUSE))
    return {
        "fill_rate": total["fill_rate"],
        "in_stores": total["stock_held"] - warehouse["stock_held"],
        "in_warehouse": warehouse["stock_held"],
        "moved": total["moved"],
        "sent_back": sent_back(played.transfers),
        "cost": total["cost"],
    }


def sent_back(transfers):
    """The units that went back over the lane that had brought the item less than a week before."""
    earlier = transfers.select("sku", from_store="store", store="from_store", then="placed")
    pairs = transfers.with_row_index().join(earlier, on=["sku", "from_store", "store"])
    back = pairs.filter(pl.col("placed").is_between("then", pl.col("then") + SOON, "left"))
    return back.unique("index")["quantity"].sum()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--items", type=int, default=60)
    parser.add_argument("--weeks", type=int, default=52)
    parser.add_argument("--steps", type=int, help="training steps; 0 leaves the network out")
    parser.add_argument("--lanes", action="store_true", help="add lanes between neighbouring stores")
    args = parser.parse_args()
    chain = with_warehouse(simulate_chain(AS_OF, args.seed, 10, args.items, days=3 * 364))
    scope, demand = supplied_scope(with_lanes(chain) if args.lanes else chain, args.weeks)
    policies = {"min/max": min_max_orders, "shelfcast, moving average": planned_from(moving_average)}
    if args.steps != 0:
        policies["shelfcast"] = planned_from(trained_before(scope, "tcn", args.steps))
    rows = [{"method": name, **figures(scope, policy, demand)} for name, policy in policies.items()]
    print_frame(pl.DataFrame(rows))
    print(f"{scope.tables.stock.height} series, {time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    main()
