"""A model that has seen nothing of the replayed weeks."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.backtest.record import known_on
from shelfcast.backtest.scope import Scope
from shelfcast.forecasting.forecast import Forecast
from shelfcast.forecasting.model import Model
from shelfcast.forecasting.prediction import Forecaster, batches, predict
from shelfcast.forecasting.training import train
from shelfcast.periods import Calendar
from shelfcast.tables.schema import Tables

Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Contender:
    model: Model
    training_seconds: float

    def __call__(self, tables: Tables, calendar: Calendar, horizon: int) -> Forecast:
        return predict(tables, calendar, horizon, self.model.card, self.model.run)

    def classify(self, tables: Tables, calendar: Calendar, horizon: int, stock: Floats) -> Floats:
        """The chance of a stock-out by each period, from the model's own classifier: (series, horizon)."""
        inputs = Forecaster(tables, calendar, horizon, self.model.card, self.model.run).inputs
        parts = batches(len(stock), horizon)
        return np.concatenate([self.model.stockout_chance(inputs(rows), stock[rows]) for rows in parts])


def trained_before(
    scope: Scope, name: str, steps: int | None = None, progress: Progress | None = None
) -> Contender:
    past, started = known_on(scope.tables, scope.calendar.as_of), time.perf_counter()
    model = train(past, scope.calendar, name=name, steps=steps, progress=progress)
    return Contender(model, time.perf_counter() - started)
