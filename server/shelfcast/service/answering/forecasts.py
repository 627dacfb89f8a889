"""The network runs for a block of stores once per change of its inputs, and again for a longer horizon."""

import threading
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Ints
from shelfcast.calls import holding
from shelfcast.chain_options import TransferChoice
from shelfcast.errors import InputError
from shelfcast.forecasting.blocks import blocks_of
from shelfcast.forecasting.demand import Demand
from shelfcast.forecasting.forecast import Forecast
from shelfcast.forecasting.prediction import FORECAST_TABLES, Forecaster
from shelfcast.forecasting.what_if import NoPriceError, OfferChange
from shelfcast.inference.triton import Triton
from shelfcast.periods import DEFAULT_HORIZON, Calendar
from shelfcast.planning.plan import lookahead
from shelfcast.planning.transfers.network import TransferPolicy
from shelfcast.planning.transfers.policies import transfer_policy
from shelfcast.service.answering.fingerprints import Fingerprints
from shelfcast.service.answering.forecasters import Forecasters
from shelfcast.service.answering.inputs import Inputs
from shelfcast.service.models.modelling import ServedModel
from shelfcast.tables.schema import Tables

MAX_CELLS = 100_000_000  # series times periods in memory, at about 50 bytes each
WHAT_IFS_AT_ONCE = 1024  # each copies its series' whole history, up to 200 kB
_TERMS = ("suppliers", "supplier_closures", "items", "lanes")


class Forecasts:
    """For one as-of date and one model. Blocks whose inputs are as they were `before` keep their forecast."""

    def __init__(
        self,
        inputs: Inputs,
        calendar: Calendar,
        model: ServedModel,
        triton: Triton,
        forecasters: Forecasters,
        before: Forecasts | None = None,
    ) -> None:
        tables, self.calendar, self._forecasters = inputs.tables, calendar, forecasters
        self._model, self._run = model, partial(triton.run, model.bundle)
        self._prints: Fingerprints = Fingerprints(inputs, FORECAST_TABLES, before._prints if before else None)
        self._blocks = blocks_of(tables, calendar)
        parts = self._prints.of_blocks(self._blocks)
        self._keys: list[Hashable] = [(calendar, model.number, part) for part in parts]
        forecasters.forget(set(before._keys if before else ()).difference(self._keys))
        self._block_of = np.empty(tables.stock.height, np.int64)
        for number, block in enumerate(self._blocks):
            self._block_of[block.rows] = number
        self._empty = _empty_shelves(tables)
        self._policy: tuple[pl.DataFrame, TransferPolicy | None] | None = None
        self._lock = threading.Lock()
        # Reaching as far as the orders will spares them a second run. They ask for more if they need it.
        self._terms: object = [tables.stock.height, *(inputs.revisions[name] for name in _TERMS)]
        same_terms = before and before._terms == self._terms
        self._reach: int = (
            before._reach if before and same_terms else lookahead(tables, calendar, DEFAULT_HORIZON)
        )
        self._longest: Forecast = self._forecast(self._reach, before)
        # The stock tells the model one thing: whether a series that has fallen silent has an empty shelf.
        self.reads_stock: Flags = (self._longest.silence > 0) & ~self._longest.stopped

    def hold_for(self, inputs: Inputs, model: ServedModel) -> bool:
        if self._model.number != model.number or not self._prints.hold_for(inputs):
            return False
        return not (self._empty != _empty_shelves(inputs.tables))[self.reads_stock].any()

    def through(self, periods: int) -> Forecast:
        if self._longest.demand.horizon < periods:
            with holding(self._lock):
                if self._longest.demand.horizon < periods:
                    self._longest = self._forecast(periods)
        forecast = self._longest
        return replace(forecast, demand=forecast.demand.take(slice(None), periods))

    def what_if(
        self, rows: Ints, changes: Sequence[OfferChange], horizon: int
    ) -> Iterator[tuple[Ints, Demand]]:
        """Some of `rows` of `stock` at a time: their places, and their demand under their changes."""
        periods, blocks = max(horizon, self._reach), self._block_of[rows]
        for number in set(blocks.tolist()):
            in_block = (blocks == number).nonzero()[0]
            for first in range(0, len(in_block), WHAT_IFS_AT_ONCE):
                places = in_block[first : first + WHAT_IFS_AT_ONCE]
                theirs = [changes[place] for place in places]
                try:
                    yield places, self._changed(number, rows[places], theirs, periods, horizon)
                except NoPriceError as error:
                    raise NoPriceError(int(places[error.place])) from None

    def release(self) -> None:
        """Free its panels, once its date is over."""
        self._forecasters.forget(self._keys)

    def policy(self, name: TransferChoice, tables: Tables) -> TransferPolicy | None:
        """One that learns from the sales lasts as long as the forecast does, and the lanes."""
        with holding(self._lock):
            if not (self._policy and self._policy[0].equals(tables.lanes)):
                self._policy = tables.lanes, transfer_policy(name, tables, self.calendar)
            return self._policy[1]

    def _forecast(self, periods: int, before: Forecasts | None = None) -> Forecast:
        if periods * len(self._block_of) > MAX_CELLS:
            raise InputError(f"horizon: all series times all periods may be at most {MAX_CELLS:,}")

        def part(number: int, key: Hashable) -> Forecast:
            is_known = before and key in before._keys and before._longest.demand.horizon >= periods
            if before and is_known and (carried := self._carried(number, before, periods)):
                return carried
            return self._forecasters.new(key, partial(self._forecaster, number, periods)).forecast()

        return Forecast.joined(self._blocks, (part(number, key) for number, key in enumerate(self._keys)))

    def _carried(self, number: int, before: Forecasts, periods: int) -> Forecast | None:
        """A block's forecast from `before`, but for silent series whose shelf has been filled or emptied."""
        rows, old = self._blocks[number].rows, before._blocks[before._keys.index(self._keys[number])].rows
        forecast = before._longest.take(old, periods)
        if (turned := (self._empty[rows] != before._empty[old]) & before.reads_stock[old]).any():
            if len(self._model.card.makers) > 1:  # another of them may take those series over
                return None
            new = self._changed(number, rows[turned], [OfferChange()] * int(turned.sum()), periods, periods)
            for name, values in vars(new).items():
                getattr(forecast.demand, name)[turned] = values
        return forecast

    def _changed(
        self, number: int, rows: Ints, changes: Sequence[OfferChange], periods: int, horizon: int
    ) -> Demand:
        """A kept panel may be from before the last stock push, so it is told which shelves are empty."""
        changes = [
            replace(change, empty=empty) if change.empty is None else change
            for change, empty in zip(changes, self._empty[rows].tolist(), strict=True)
        ]
        build = partial(self._forecaster, number, periods)
        forecaster = self._forecasters.get(self._keys[number], periods, build)
        return forecaster.what_if(self._blocks[number].rows.searchsorted(rows), changes, horizon)

    def _forecaster(self, number: int, periods: int) -> Forecaster:
        tables = self._blocks[number].with_kin()
        return Forecaster(tables, self.calendar, periods, self._model.card, self._run)


def _empty_shelves(tables: Tables) -> Flags:
    return tables.stock["on_hand"].to_numpy() <= 0
