"""Forecasting on each past week's first morning, and scoring it against what then sold."""

import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import polars as pl

from shelfcast.arrays import Flags
from shelfcast.backtest import metrics
from shelfcast.backtest.baselines import moving_average
from shelfcast.backtest.contender import Contender
from shelfcast.backtest.record import known_on, read_record
from shelfcast.backtest.replay import Forecaster
from shelfcast.backtest.scope import Scope
from shelfcast.periods import Calendar
from shelfcast.planning.outputs import QUANTILE_COLUMNS
from shelfcast.planning.plan import forecast_table
from shelfcast.tables.links import warehouses
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import SERIES_KEY, per_series

HORIZON_WEEKS = 4


def forecast_weekly(scope: Scope, forecaster: Forecaster, week_done: Callable[[], None]) -> pl.DataFrame:
    """The rows of each week's `forecast.csv`, beside `sold`, its running `total` and whether it `ran_out`.

    `seen` marks periods whose demand is known, and `all_seen` those where all before them are too.
    `seconds` is the time that the week's forecast took, and `classified` a model's own chance of a stock-out.
    The books hold no past stock, so each series is given between none and all of its demand to come,
    as the moving average sees it: the same draw for every forecaster.
    """
    period = scope.calendar.period
    week = 7 // period.days
    record = read_record(scope.tables, scope.calendar, 0, scope.weeks * week)
    for_customers, runs = _for_customers(scope.tables), []
    for first in range(0, scope.weeks * week, week):
        today = Calendar(scope.calendar.start(first), period)
        ahead = slice(first, first + HORIZON_WEEKS * week)
        sold, seen = record.sold[:, ahead], (record.unseen[:, ahead] == 0) & for_customers[:, None]
        series, horizon = sold.shape
        known = known_on(scope.tables, today.as_of)
        usual = moving_average(known, today, horizon).demand.mean.sum(axis=1)
        stock = np.ceil(usual * np.random.default_rng(first).random(series))
        stocked = replace(known, stock=known.stock.with_columns(on_hand=stock))
        started = time.perf_counter()
        forecast = forecaster(known, today, horizon)
        seconds = time.perf_counter() - started
        run = forecast_table(stocked, forecast, horizon).with_columns(
            seconds=seconds,
            first_week=np.tile(np.arange(horizon) < week, series),
            sold=sold.ravel(),
            total=sold.cumsum(axis=1).ravel(),
            ran_out=(sold.cumsum(axis=1).round(6) > stock[:, None]).ravel(),
            seen=seen.ravel(),
            all_seen=np.logical_and.accumulate(seen, axis=1).ravel(),
        )
        if isinstance(forecaster, Contender) and forecaster.model.learner.classifies:
            run = run.with_columns(classified=forecaster.classify(known, today, horizon, stock).ravel())
        runs.append(
            run.filter(pl.col("all_seen") | (pl.col("seen") & pl.col("first_week"))).drop("store", "sku")
        )
        week_done()
    return pl.concat(runs)


def _for_customers(tables: Tables) -> Flags:
    """A warehouse's series with no sales of its own only supplies stores, so it has no demand to score."""
    selling = per_series(
        tables.sales.filter(pl.col("quantity") > 0).select(SERIES_KEY).unique(), tables.stock
    )
    in_warehouse: Flags = tables.stock["store"].is_in(warehouses(tables).implode()).to_numpy()
    sells: Flags = np.isin(np.arange(tables.stock.height), selling["series"].to_numpy())
    return ~in_warehouse | sells


def score_forecasts(rows: pl.DataFrame) -> tuple[dict[str, float | None], pl.DataFrame]:
    """The scores of `forecast_weekly`'s rows, and their calibration table."""
    near, far = rows.filter("first_week"), rows.filter("all_seen")
    forecast, sold = near["demand"].to_numpy(), near["sold"].to_numpy()
    risk, ran_out = far["stockout_risk"].to_numpy(), far["ran_out"].to_numpy()
    quantiles, levels = far.select(list(QUANTILE_COLUMNS)).to_numpy(), list(QUANTILE_COLUMNS.values())
    scores = {
        "wape": metrics.wape(forecast, sold),
        "bias": metrics.bias(forecast, sold),
        "quantile_loss": metrics.quantile_loss(quantiles, levels, far["total"].to_numpy()),
        "brier": metrics.brier(risk, ran_out),
        "calibration_error": metrics.calibration_error(risk, ran_out),
    }
    return scores, metrics.calibration_table(risk, ran_out)


def score_stockouts(rows: pl.DataFrame, method: str) -> list[dict[str, str | float | None]]:
    """The risk that follows from demand as a classifier, and the model's own classifier if it has one."""
    far = rows.filter("all_seen")
    sources = {"stockout_risk": method, "classified": f"{method} classifier"}
    return [
        {"method": label, **metrics.classification(far[column].to_numpy(), far["ran_out"].to_numpy())}
        for column, label in sources.items()
        if column in far.columns
    ]
