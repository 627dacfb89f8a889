"""A model that has seen nothing of the replayed weeks."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.backtest.record import known_on
from shelfcast.backtest.scope import Scope
from shelfcast.forecasting.blocks import blocks_of
from shelfcast.forecasting.forecast import Forecast
from shelfcast.forecasting.model import Model
from shelfcast.forecasting.prediction import Forecaster, batches, predict
from shelfcast.forecasting.training import train
from shelfcast.periods import Calendar
from shelfcast.tables.schema import Tables

type Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Contender:
    model: Model
    training_seconds: float

    def __call__(self, tables: Tables, calendar: Calendar, horizon: int) -> Forecast:
        return predict(tables, calendar, horizon, self.model.card, self.model.run)

    def classify(self, tables: Tables, calendar: Calendar, horizon: int, stock: Floats) -> Floats:
        """The chance of a stock-out by each period, from the model's own classifier: (series, horizon)."""
        chances = np.empty((len(stock), horizon), np.float32)
        for block in blocks_of(tables, calendar):
            inputs = Forecaster(block.with_kin(), calendar, horizon, self.model.card, self.model.run).inputs
            for part in batches(len(block.rows), horizon):
                rows = block.rows[part]
                chances[rows] = self.model.stockout_chance(inputs(part), stock[rows])
        return chances


def trained_before(
    scope: Scope, name: str, steps: int | None = None, progress: Progress | None = None
) -> Contender:
    past, started = known_on(scope.tables, scope.calendar.as_of), time.perf_counter()
    model = train(past, scope.calendar, name=name, steps=steps, progress=progress)
    return Contender(model, time.perf_counter() - started)
