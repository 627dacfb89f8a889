"""Shops made from arrays, and forecasts of them."""

import numpy as np
import polars as pl

from shelfcast.forecasting.features.panel import build_panel
from shelfcast.forecasting.prediction import predict
from shelfcast.forecasting.training import train
from shelfcast.tables.validation import build_tables
from tests.shops import AS_OF, CALENDAR


def sku(number):
    return f"{number:04}"


def tables_of(sold, stockout=None, on_hand=50.0, step=1, **others):
    """One store whose series are the rows of `sold`, which ends yesterday. Other tables are lists of rows."""
    sold = np.asarray(sold, float)
    stockout = np.zeros_like(sold) if stockout is None else np.asarray(stockout, float)
    series, column = np.nonzero((sold != 0) | (stockout > 0))
    skus = np.array([sku(number) for number in range(len(sold))])
    sales = {
        "date": np.datetime64(AS_OF) + (column - sold.shape[1]) * step,
        "store": "S",
        "sku": skus[series],
        "quantity": sold[series, column],
        "stockout": stockout[series, column],
    }
    frames = {name: pl.DataFrame(rows, infer_schema_length=None) for name, rows in others.items()}
    stock = pl.DataFrame({"sku": skus, "store": "S", "on_hand": on_hand})
    return build_tables({"sales": pl.DataFrame(sales), "stock": stock} | frames)


def panel_of(*args, **options):
    return build_panel(tables_of(*args, **options), CALENDAR, 28)


def forecast_of(tables, horizon=28, calendar=CALENDAR, steps=40):
    model = train(tables, calendar, steps=steps)
    return predict(tables, calendar, horizon, model.card, model.run)


def poisson(rate, seed=0):
    return np.random.default_rng(seed).poisson(rate)
