"""The solver, the SARSA agent and no transfers, on the same replay with the same forecaster.

Run: python -m benchmarks.transfer_policies FOLDER [--weeks N] [--stores N] [--steps N]
A chain with no lanes gets one between every two stores, of a day and 0.1 a unit.
The agent is also tried with more freedom than it ships with.
"""

import argparse
import itertools
import time
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import polars as pl

from benchmarks.common import last_weeks
from shelfcast.backtest.contender import trained_before
from shelfcast.backtest.outcome import outcome_by_series, score_outcome
from shelfcast.backtest.record import known_on, past_demand
from shelfcast.backtest.replay import planned_from, replay
from shelfcast.classes.clustering import HIGH, LOW, MEDIUM
from shelfcast.planning.sarsa import policy as sarsa
from shelfcast.planning.transfers.policies import transfer_policy
from shelfcast.tables.folder import read_folder
from shelfcast.tables.validation import conform

CLASSES = (LOW, MEDIUM, HIGH)
POLICIES = {
    "none": ("none", ()),
    "solver": ("solver", ()),
    "sarsa": ("sarsa", sarsa.STEPS),
    "sarsa to any higher class": ("sarsa", list(itertools.combinations(CLASSES, 2))),
    "sarsa between any classes": ("sarsa", list(itertools.product(CLASSES, CLASSES))),
}


def linked(tables, count):
    """The first `count` stores, with lanes."""
    stores = tables.stock["store"].unique().sort()[:count]
    own = pl.col("store").is_in(stores.implode())
    pairs = pl.DataFrame(list(itertools.permutations(stores, 2)), ["from_store", "to_store"], orient="row")
    lanes = conform("lanes", pairs.with_columns(days=1, unit_cost=0.1), source="lanes", timezones={})
    return replace(
        tables,
        stock=tables.stock.filter(own),
        sales=tables.sales.filter(own),
        lanes=tables.lanes if tables.lanes.height else lanes,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--weeks", type=int, default=4)
    parser.add_argument("--stores", type=int, default=10)
    parser.add_argument("--steps", type=int)
    args = parser.parse_args()
    tables = linked(read_folder(args.folder), args.stores)
    scope = last_weeks(tables, args.weeks)
    forecaster = trained_before(scope, "tcn", args.steps)
    demand, _ = past_demand(scope.tables, scope.calendar, scope.days)
    print(f"{scope.tables.stock.height} series, {scope.days} days from {scope.calendar.as_of}")
    for label, (name, steps) in POLICIES.items():
        with patch.object(sarsa, "STEPS", steps):
            started = time.process_time()
            policy = transfer_policy(name, known_on(scope.tables, scope.calendar.as_of), scope.calendar)
            learning = time.process_time() - started
            played = replay(scope, planned_from(forecaster, policy), demand)
        found = score_outcome(outcome_by_series(played, demand))
        print(
            f"{label}: cost {found['cost']:,.0f}, fill rate {found['fill_rate']:.2%}, "
            f"{found['moved']:,.0f} units moved, {learning:.1f} CPU seconds of learning",
            flush=True,
        )
    print(f"{time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    main()
