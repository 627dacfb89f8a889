"""What the cameras' footfall and weather add to the forecast, on simulated chains.

Run: python -m benchmarks.camera_worth [--items N]... [--seeds N] [--weeks N] [--steps N]
Each week's next seven days are scored against the true demand. No public data has footfall beside sales.
"""

import argparse
from dataclasses import replace
from datetime import timedelta

import numpy as np
import polars as pl

from benchmarks.common import AS_OF
from shelfcast.backtest.metrics import wape
from shelfcast.backtest.record import known_on
from shelfcast.forecasting.prediction import predict
from shelfcast.forecasting.training import train
from shelfcast.periods import Calendar
from shelfcast.simulation import simulate_chain

MEASURED = {"footfall", "good_weather", "temperature", "precipitation"}
INPUTS = {
    "nothing": set(),
    "footfall": {"footfall"},
    "weather": {"good_weather"},
    "both": {"footfall", "good_weather"},
}
COUNT_ERROR, WRONG_WEATHER, LOST_DAYS = 0.05, 0.05, 0.05


def as_cameras_see(store_days, rng):
    seen, wrong = (
        pl.Series(rng.random(store_days.height) < share) for share in (1 - LOST_DAYS, WRONG_WEATHER)
    )
    error = pl.Series(rng.lognormal(0, COUNT_ERROR, store_days.height))
    return store_days.with_columns(
        footfall=pl.when(seen).then(pl.col("footfall") * error),
        good_weather=pl.when(seen).then((pl.col("good_weather") - wrong.cast(pl.Float64)).abs()),
    )


def weekly_error(chain, store_days, weeks, steps):
    tables = replace(chain.tables, store_days=store_days, stock=chain.tables.stock.with_columns(on_hand=1.0))
    mondays = [AS_OF - timedelta(weeks=back) for back in range(weeks, 0, -1)]
    model = train(known_on(tables, mondays[0]), Calendar(mondays[0]), steps=steps)
    forecasts = [predict(known_on(tables, day), Calendar(day), 7, model.card, model.run) for day in mondays]
    expected = np.concatenate([forecast.demand.mean.sum(1) for forecast in forecasts])
    return wape(expected, np.concatenate([chain.demand_from(day, 7).sum(1) for day in mondays]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, action="append")
    parser.add_argument("--seeds", type=int, default=4)
    parser.add_argument("--weeks", type=int, default=26)
    parser.add_argument("--steps", type=int, default=50)
    args = parser.parse_args()
    for items in args.items or (6, 40):
        errors = np.empty((args.seeds, len(INPUTS)))
        for seed in range(args.seeds):
            chain = simulate_chain(AS_OF, seed, items=items)
            seen = as_cameras_see(chain.tables.store_days, np.random.default_rng(seed))
            for column, given in enumerate(INPUTS.values()):
                store_days = seen.with_columns(pl.when(False).then(pl.col(MEASURED - given)).name.keep())
                errors[seed, column] = weekly_error(chain, store_days, args.weeks, args.steps)
        for name, own in zip(INPUTS, errors.T, strict=True):
            change = own / errors[:, 0] - 1
            print(
                f"Simulated, {items} items, with {name}: weekly WAPE {own.mean():.4f},",
                f"{change.mean():+.1%} (from {change.min():+.1%} to {change.max():+.1%})",
                flush=True,
            )


if __name__ == "__main__":
    main()
