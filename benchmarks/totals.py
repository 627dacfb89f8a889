"""How often the 90% intervals of totals hold what then sold, on the last weeks of a folder.

Run: python -m benchmarks.totals FOLDER [--weeks N] [--every N] [--steps N]
The model is trained once, before those weeks. Public data names no suppliers, so where a folder has only
one, the items are dealt out at random to suppliers of about 20.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import polars as pl

from benchmarks.common import last_weeks
from shelfcast.analysis.comovement import PastErrors, group_sums
from shelfcast.analysis.spans import Spans, totals_horizon
from shelfcast.analysis.totals import forecast_totals, grouped_series
from shelfcast.backtest.contender import trained_before
from shelfcast.backtest.record import known_on, read_record
from shelfcast.forecasting.features.panel import chain_panel
from shelfcast.periods import Calendar
from shelfcast.tables.folder import read_folder

GROUPINGS = ("supplier", "category", "store")
ITEMS_A_SUPPLIER = 20


def with_many_suppliers(tables):
    if tables.suppliers["supplier"].n_unique() > 1:
        return tables
    dealt = (pl.int_range(pl.len()).shuffle(seed=0) // ITEMS_A_SUPPLIER).cast(pl.String)
    return replace(tables, suppliers=tables.suppliers.with_columns(supplier="dealt " + dealt))


def outcomes(tables, forecast, per):
    """In the order of the totals. Where a stock-out is recorded, the forecast stands in for what it hid."""
    calendar, horizon = forecast.calendar, forecast.demand.horizon
    record, series = read_record(tables, calendar, 0, horizon), grouped_series(tables, forecast.has_sold)
    demand = (record.sold + record.unseen * forecast.demand.mean)[series["series"]]
    amounts = Spans.covering(calendar, horizon, per).amounts(demand.cumsum(1))
    groups = (series[grouping].rank("dense").to_numpy() - 1 for grouping in GROUPINGS)
    return np.concatenate([group_sums(amounts, group).ravel() for group in groups]).round(4)


def cases_on(day, scope, forecaster):
    """One forecast and one panel serve the weeks and the months."""
    calendar = Calendar(scope.calendar.start(day))
    known = known_on(scope.tables, calendar.as_of)
    horizons = {per: min(totals_horizon(calendar, per, 0), scope.days - day) for per in ("week", "month")}
    forecast = forecaster(known, calendar, max(horizons.values()))
    with patch("shelfcast.analysis.totals.chain_panel", return_value=chain_panel(known, calendar)):
        return pl.concat(
            judged(scope, known, replace(forecast, demand=forecast.demand.take(slice(None), horizon)), per)
            for per, horizon in horizons.items()
        )


def judged(scope, known, forecast, per):
    totals = forecast_totals(known, forecast, per, GROUPINGS)
    with patch.object(PastErrors, "comovement", lambda _, lead, days, group: np.zeros((2, group.max() + 1))):
        apart = forecast_totals(known, forecast, per, GROUPINGS)
    sold = pl.lit(pl.Series(outcomes(scope.tables, forecast, per)))
    return totals.select(
        "by",
        per=pl.lit(per),
        covered=sold.is_between("q05", "q95"),
        below=sold < pl.col("q05"),
        above=sold > pl.col("q95"),
        if_independent=sold.is_between(apart["q05"], apart["q95"]),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--weeks", type=int, default=52)
    parser.add_argument("--every", type=int, default=4, help="weeks between two forecasts")
    parser.add_argument("--steps", type=int)
    args = parser.parse_args()
    tables = with_many_suppliers(read_folder(args.folder))
    scope = last_weeks(tables, args.weeks)
    forecaster = trained_before(scope, "tcn", args.steps)
    days = range(0, scope.days, 7 * args.every)
    cases = pl.concat(cases_on(day, scope, forecaster) for day in days)
    summary = cases.group_by("per", "by", maintain_order=True).agg(pl.len().alias("totals"), pl.all().mean())
    print(summary.write_csv(float_precision=3) + f"{time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    main()
