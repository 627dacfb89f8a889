"""A simulated year in which shelfcast sees only the sales that its own orders made possible.

A forecaster that took empty shelves for low demand would order less, sell less and spiral down.
Run: python -m benchmarks.closed_loop [--seed N] [--steps N]
"""

import argparse
from dataclasses import replace

import numpy as np
import polars as pl

from benchmarks.common import AS_OF, print_frame
from shelfcast.backtest.baselines import min_max_orders
from shelfcast.backtest.contender import trained_before
from shelfcast.backtest.outcome import outcome_by_series, score_outcome
from shelfcast.backtest.replay import planned_from, replay
from shelfcast.backtest.scope import choose_scope
from shelfcast.periods import Calendar
from shelfcast.simulation import simulate_chain

QUARTER = 91


def closed_year(chain, forecaster_for, record_stockouts):
    """The chain's last year, by quarter. `forecaster_for(scope)` is the forecaster, or None for min/max."""
    tables = chain.tables
    if not record_stockouts:
        tables = replace(
            tables,
            sales=tables.sales.filter(pl.col("quantity") > 0).with_columns(stockout=pl.lit(None, pl.Float64)),
        )
    scope = choose_scope(tables, Calendar(chain.as_of), weeks=52)
    start, forecaster = scope.calendar.as_of, forecaster_for(scope)
    rows = chain.tables.stock.with_row_index().join(
        scope.tables.stock, on=["store", "sku"], maintain_order="left"
    )["index"]
    demand = chain.demand_from(start, scope.days + 7)[rows]
    foreseen, wanted = np.zeros((2, 4))

    def watched(tables, calendar, horizon):
        forecast, day = forecaster(tables, calendar, horizon), (calendar.as_of - start).days
        if day % 7 == 0:
            foreseen[day // QUARTER] += forecast.demand.mean[:, :7].sum()
            wanted[day // QUARTER] += demand[:, day : day + 7].sum()
        return forecast

    policy = planned_from(watched) if forecaster else min_max_orders
    year = demand[:, : scope.days]
    played = replay(scope, policy, year, record_stockouts=record_stockouts)
    quarters = []
    for quarter in range(4):
        inside = np.arange(scope.days) // QUARTER == quarter
        scores = score_outcome(outcome_by_series(replace(played, counted=played.counted & inside), year))
        ordered = played.orders.filter(scope.calendar.day(pl.col("placed")) // QUARTER == quarter)[
            "quantity"
        ].sum()
        quarters.append(
            {
                "quarter": quarter + 1,
                "forecast/demand": foreseen[quarter] / wanted[quarter] if forecaster else None,
                "ordered/demand": ordered / year[:, inside].sum(),
                **{name: scores[name] for name in ("fill_rate", "stock_held", "cost")},
            }
        )
    return pl.DataFrame(quarters)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, help="training steps")
    args = parser.parse_args()
    chain = simulate_chain(AS_OF, args.seed, days=3 * 364)
    methods = {
        "shelfcast": lambda scope: trained_before(scope, "tcn", args.steps),
        "min/max": lambda scope: None,
    }
    for recorded in (True, False):
        for name, forecaster_for in methods.items():
            print(f"\n{name}, stock-outs {'recorded' if recorded else 'unrecorded'}")
            print_frame(closed_year(chain, forecaster_for, recorded))


if __name__ == "__main__":
    main()
