"""The network runs once per change of its inputs, and again only for a longer horizon."""

import threading
from dataclasses import replace
from functools import partial

import polars as pl

from shelfcast.errors import InputError
from shelfcast.forecasting.forecast import Forecast
from shelfcast.forecasting.prediction import predict
from shelfcast.inference.triton import Triton
from shelfcast.periods import Calendar
from shelfcast.service.modelling import ServedModel
from shelfcast.tables.schema import Tables

MAX_CELLS = 100_000_000  # series times periods in memory, at about 50 bytes each


class Forecasts:
    """For one as-of date and one model. `revisions` are those of its input tables and the stock history."""

    def __init__(
        self, tables: Tables, calendar: Calendar, revisions: list[str], model: ServedModel, triton: Triton
    ) -> None:
        self.calendar = calendar
        self._inputs = (revisions, model.number)
        self._shelves = _shelves(tables)
        self._predict = partial(
            predict, tables, calendar, card=model.card, run=partial(triton.run, model.bundle)
        )
        self._longest: Forecast | None = None
        self._lock = threading.Lock()

    def hold_for(self, tables: Tables, revisions: list[str], model: ServedModel) -> bool:
        return self._inputs == (revisions, model.number) and self._shelves.equals(_shelves(tables))

    def through(self, periods: int) -> Forecast:
        if periods * self._shelves.height > MAX_CELLS:
            raise InputError(f"horizon: all series times all periods may be at most {MAX_CELLS:,}")
        forecast = self._longest
        if not forecast or forecast.demand.horizon < periods:
            with self._lock:
                if not self._longest or self._longest.demand.horizon < periods:
                    self._longest = self._predict(periods)
                forecast = self._longest
        return replace(forecast, demand=forecast.demand.take(slice(None), periods))


def _shelves(tables: Tables) -> pl.DataFrame:
    """All that a forecast reads of the stock."""
    return tables.stock.select("store", "sku", pl.col("on_hand") <= 0)
