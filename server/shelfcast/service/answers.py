"""Keeping the snapshot in step with the database and the date. It is right, or there is none."""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

import polars as pl

from shelfcast.errors import InputError, StateError, UnavailableError
from shelfcast.forecasting.prediction import FORECAST_TABLES
from shelfcast.inference.triton import Triton
from shelfcast.periods import Calendar, Period
from shelfcast.service.clock import Clock
from shelfcast.service.forecasts import Forecasts
from shelfcast.service.modelling import Models
from shelfcast.service.outlook import Outlook
from shelfcast.service.snapshot import Snapshot
from shelfcast.storage.database import Database
from shelfcast.storage.drafts import without_our_drafts
from shelfcast.storage.rows import RowStore
from shelfcast.storage.shelves import empty_days
from shelfcast.tables.schema import Tables
from shelfcast.tables.stock_history import with_stockouts
from shelfcast.tables.validation import assemble

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Problem:
    message: str
    may_pass: bool  # without a change to the data


@dataclass(frozen=True)
class _Inputs:
    revisions: dict[str, str]
    days: dict[date, tuple[list[str], Tables]]  # the stores on each as-of date, and the tables as known then
    expires: float


class Answers:
    def __init__(
        self,
        database: Database,
        store: RowStore,
        models: Models,
        triton: Triton,
        clock: Clock,
        period: Period,
    ) -> None:
        self._database, self._store, self._models, self._triton = database, store, models, triton
        self._clock, self.period = clock, period
        self.state: Snapshot | Problem = Problem("the service is starting", may_pass=True)
        self.on_change: Callable[[], None] = lambda: None
        self._last: Snapshot | None = None
        self._history: dict[date, pl.DataFrame] = {}  # looks are only ever added to today
        self._lock = threading.Lock()

    def current(self) -> Snapshot:
        state = self.state
        if isinstance(state, Snapshot) and self._clock.now() >= state.expires:
            state = self.refresh()
        if isinstance(state, Problem):
            raise (UnavailableError if state.may_pass else StateError)(state.message)
        return state

    def refresh(self) -> Snapshot | Problem:
        """Catch up with the database, redoing only what has changed."""
        with self._lock:
            before = self.state
            try:
                self.state = self._last = self._build(self._read())
            except (InputError, StateError, UnavailableError) as error:
                self.state = Problem(str(error), may_pass=isinstance(error, UnavailableError))
            except Exception:
                log.exception("Forecasting failed")
                self.state = Problem("forecasting failed; the service's log has the cause", may_pass=False)
            if isinstance(self.state, Problem) and self.state != before:
                log.warning("No forecasts: %s", self.state.message)
            self.on_change()
            return self.state

    def retrain(self) -> Snapshot:
        """The old model answers until the new one is ready."""
        with self._lock:
            as_of, (_, tables) = next(iter(self._read().days.items()))
        self._models.retrain(tables, Calendar(as_of, self.period))
        self.refresh()
        return self.current()

    def _read(self) -> _Inputs:
        with self._database.reading() as connection:
            stored = self._store.read(connection)
            if missing := [name for name in ("sales", "stock") if stored[name].records.is_empty()]:
                raise StateError(f"there are no rows in {' or '.join(missing)} yet")
            tables = assemble({name: table.rows for name, table in stored.items()})
            tables = replace(tables, open_orders=without_our_drafts(connection, tables.open_orders))
            times, stores = self._clock.local_times(tables.stock, tables.stores), defaultdict(list)
            for store, now in times.items():
                stores[now.date()].append(store)
            self._history = {
                day: self._history[day] if day in self._history else empty_days(connection, day)
                for day in stores
            }
        days = {day: (stores[day], with_stockouts(tables, self._history[day])) for day in sorted(stores)}
        revisions = {name: table.revision for name, table in stored.items()}
        return _Inputs(revisions, days, self._clock.next_midnight(times))

    def _build(self, inputs: _Inputs) -> Snapshot:
        last, first_day = self._last, min(inputs.days)
        calendar = Calendar(first_day, self.period)
        model = self._models.model_for(inputs.days[first_day][1], calendar, last.model if last else None)
        version = repr((inputs.revisions, model.number, list(inputs.days), inputs.expires))
        if last and last.version == version:
            return last
        known = {outlook.calendar.as_of: outlook.forecasts for outlook in last.outlooks} if last else {}
        revisions = [inputs.revisions[name] for name in sorted(FORECAST_TABLES)]
        outlooks = []
        for day, (stores, tables) in inputs.days.items():
            if day not in known or not known[day].hold_for(tables, revisions, model):
                known[day] = Forecasts(tables, Calendar(day, self.period), revisions, model, self._triton)
            outlooks.append(Outlook(tables, stores, known[day]))
        snapshot = Snapshot(version, model, outlooks, inputs.expires)
        if last and last.model.bundle.name != model.bundle.name:
            self._triton.retire(last.model.bundle)
        return snapshot
