"""Keeping the snapshot in step with the database and the date. It is right, or there is none."""

import logging
import math
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from itertools import count

from shelfcast.calls import holding
from shelfcast.chain_options import ChainOptions
from shelfcast.errors import InputError, StateError, UnavailableError
from shelfcast.inference.triton import Triton
from shelfcast.periods import Calendar, Period
from shelfcast.service.answering.forecasters import Forecasters
from shelfcast.service.answering.forecasts import Forecasts
from shelfcast.service.answering.inputs import InputReader, Inputs
from shelfcast.service.answering.outlook import by_date
from shelfcast.service.answering.snapshot import Snapshot
from shelfcast.service.clock import Clock
from shelfcast.service.models.modelling import Models, ServedModel
from shelfcast.storage.database import Database
from shelfcast.storage.rows import RowStore
from shelfcast.tables.schema import Tables

log = logging.getLogger(__name__)

_WHOLE_CHAIN = ChainOptions()


@dataclass(frozen=True)
class Problem:
    message: str
    may_pass: bool  # without a change to the data
    expires: float = field(default=math.inf, compare=False)  # another date may bring another answer


class Answers:
    def __init__(
        self,
        database: Database,
        store: RowStore,
        models: Models,
        triton: Triton,
        clock: Clock,
        period: Period | None,
        chain: ChainOptions = _WHOLE_CHAIN,
    ) -> None:
        self._chain = chain
        self._models, self._triton, self._clock, self.period = models, triton, clock, period or Period.DAY
        self._reader = InputReader(database, store, clock, period, chain.region)
        self.state: Snapshot | Problem = Problem("the service is starting", may_pass=True)
        self.on_change: Callable[[], None] = lambda: None
        self._last: Snapshot | None = None
        self._forecasters = Forecasters()
        self._lock = threading.Lock()
        self._tickets, self._caught_up = count(), -1

    def current(self) -> Snapshot:
        state = self.up_to_date()
        if isinstance(state, Problem):
            raise (UnavailableError if state.may_pass else StateError)(state.message)
        return state

    def up_to_date(self) -> Snapshot | Problem:
        """The state, made afresh if a store's date has turned."""
        state = self.state
        return self.refresh() if self._clock.now() >= state.expires else state

    def refresh(self) -> Snapshot | Problem:
        """Catch up with the database, redoing only what has changed. Callers who wait share one go."""
        asked = next(self._tickets)
        with holding(self._lock):
            if asked < self._caught_up:
                return self.state
            begun = next(self._tickets)
            before, expires = self.state, math.inf
            try:
                expires = (inputs := self._reader.read()).expires
                self.state = self._last = self._build(inputs)
            except (InputError, StateError, UnavailableError) as error:
                self.state = Problem(str(error), isinstance(error, UnavailableError), expires)
            except Exception:
                log.exception("Forecasting failed")
                message = "forecasting failed; the service's log has the cause"
                self.state = Problem(message, may_pass=False, expires=expires)
            self._caught_up = begun
            if isinstance(self.state, Problem) and self.state != before:
                log.warning("No forecasts: %s", self.state.message)
            self.on_change()
            return self.state

    def inputs(self) -> tuple[Tables, Calendar]:
        """What a model would be trained on now. It takes no lock, and changes nothing."""
        inputs = self._reader.read()
        return inputs.tables, Calendar(min(inputs.days), self.period)

    def _build(self, inputs: Inputs) -> Snapshot:
        last, tables = self._last, inputs.tables
        calendar = Calendar(min(inputs.days), self.period)
        model = self._models.model_for(tables, calendar, last.model if last else None)
        version = repr((inputs.revisions, model.number, list(inputs.days), inputs.expires))
        if last and last.version == version:
            return last
        known = {outlook.calendar.as_of: outlook.forecasts for outlook in last.outlooks} if last else {}
        for day in known.keys() - inputs.days.keys():
            known[day].release()
        dates = [
            (stores, self._forecasts(inputs, day, model, known.get(day)))
            for day, stores in inputs.days.items()
        ]
        outlooks = by_date(tables, dates, self._chain.transfers, last.outlooks if last else ())
        snapshot = Snapshot(version, model, outlooks, inputs.expires, self._chain.region, last)
        alerts = snapshot.region_alerts
        if not (last and last.region_alerts.equals(alerts)):
            for store, message in alerts.unique("message", keep="first")["store", "message"].rows():
                log.warning("Store %r: %s", store, message)
        if last and last.model.bundle.name != model.bundle.name:
            self._triton.retire(last.model.bundle)
        return snapshot

    def _forecasts(
        self, inputs: Inputs, day: date, model: ServedModel, before: Forecasts | None
    ) -> Forecasts:
        if before and before.hold_for(inputs, model):
            return before
        return Forecasts(inputs, Calendar(day, self.period), model, self._triton, self._forecasters, before)
