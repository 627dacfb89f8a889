"""The network runs once per change of its inputs, and again only for a longer horizon."""

import threading
from dataclasses import replace
from functools import partial

import polars as pl

from shelfcast.chain_options import TransferChoice
from shelfcast.errors import InputError
from shelfcast.forecasting.forecast import Forecast
from shelfcast.forecasting.prediction import predict
from shelfcast.inference.triton import Triton
from shelfcast.periods import Calendar
from shelfcast.planning.transfers.network import TransferPolicy
from shelfcast.planning.transfers.policies import transfer_policy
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
        self._policy: tuple[pl.DataFrame, TransferPolicy | None] | None = None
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

    def policy(self, name: TransferChoice, tables: Tables) -> TransferPolicy | None:
        """One that learns from the sales lasts as long as the forecast does, and the lanes."""
        with self._lock:
            if not (self._policy and self._policy[0].equals(tables.lanes)):
                self._policy = tables.lanes, transfer_policy(name, tables, self.calendar)
            return self._policy[1]


def _shelves(tables: Tables) -> pl.DataFrame:
    """All that a forecast reads of the stock."""
    return tables.stock.select("store", "sku", pl.col("on_hand") <= 0)
