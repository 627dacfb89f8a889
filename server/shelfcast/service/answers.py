"""Keeping the snapshot in step with the database and the date. It is right, or there is none."""

import hashlib
import logging
import math
import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

import polars as pl
import sqlalchemy as sa

from shelfcast.calls import holding
from shelfcast.chain_options import ChainOptions
from shelfcast.errors import InputError, StateError, UnavailableError
from shelfcast.forecasting.prediction import FORECAST_TABLES
from shelfcast.inference.triton import Triton
from shelfcast.periods import Calendar, Period
from shelfcast.service.cameras.store_days import CameraFigures
from shelfcast.service.clock import Clock
from shelfcast.service.forecasts import Forecasts
from shelfcast.service.modelling import Models
from shelfcast.service.outlook import by_date
from shelfcast.service.region import Region
from shelfcast.service.snapshot import Snapshot
from shelfcast.storage.database import Database
from shelfcast.storage.drafting.fates import as_planned
from shelfcast.storage.rows import RowStore
from shelfcast.storage.shelves import empty_days
from shelfcast.tables.schema import REQUIRED_TABLES, Tables
from shelfcast.tables.stock_history import with_stockouts
from shelfcast.tables.validation import assemble
from shelfcast.tables.weeks import period_for

log = logging.getLogger(__name__)

_HISTORY = "stock history"  # among the revisions
_WHOLE_CHAIN = ChainOptions()


@dataclass(frozen=True)
class Problem:
    message: str
    may_pass: bool  # without a change to the data
    expires: float = field(default=math.inf, compare=False)  # another date may bring another answer


@dataclass(frozen=True)
class _History:
    """Looks are only ever added to a store's today, so this holds until one of `todays` changes."""

    todays: dict[str, date]
    empty_days: pl.DataFrame
    revision: str

    @classmethod
    def read(cls, connection: sa.Connection, todays: dict[str, date]) -> "_History":
        today = pl.col("store").replace_strict(todays, default=None, return_dtype=pl.Date)
        rows = empty_days(connection, max(todays.values())).filter(pl.col("date") < today)
        return cls(todays, rows, hashlib.sha256(rows.write_csv().encode()).hexdigest())


@dataclass(frozen=True)
class _Inputs:
    revisions: dict[str, str]
    tables: Tables
    days: dict[date, list[str]]  # the stores that are answered for on each as-of date
    history: _History
    expires: float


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
        self._database, self._store, self._models, self._triton = database, store, models, triton
        self._clock, self._stated_period, self.period = clock, period, period or Period.DAY
        self.state: Snapshot | Problem = Problem("the service is starting", may_pass=True)
        self.on_change: Callable[[], None] = lambda: None
        self._last: Snapshot | None = None
        self._cameras = CameraFigures()
        self._history: _History | None = None
        self._lock = threading.Lock()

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
        """Catch up with the database, redoing only what has changed."""
        with holding(self._lock):
            before, expires = self.state, math.inf
            try:
                inputs = self._read()
                self._history, expires = inputs.history, inputs.expires
                self.state = self._last = self._build(inputs)
            except (InputError, StateError, UnavailableError) as error:
                self.state = Problem(str(error), isinstance(error, UnavailableError), expires)
            except Exception:
                log.exception("Forecasting failed")
                message = "forecasting failed; the service's log has the cause"
                self.state = Problem(message, may_pass=False, expires=expires)
            if isinstance(self.state, Problem) and self.state != before:
                log.warning("No forecasts: %s", self.state.message)
            self.on_change()
            return self.state

    def inputs(self) -> tuple[Tables, Calendar]:
        """What a model would be trained on now. It takes no lock, and changes nothing."""
        inputs = self._read()
        return inputs.tables, Calendar(min(inputs.days), self.period)

    def _read(self) -> _Inputs:
        with self._database.reading() as connection:
            stored = self._store.read(connection)
            if missing := [name for name in REQUIRED_TABLES if stored[name].records.is_empty()]:
                raise StateError(f"there are no rows in {' or '.join(missing)} yet")
            tables = assemble({name: table.rows for name, table in stored.items()})
            tables, seen = self._cameras.fill(connection, tables)
            region = Region.of(self._chain.region, tables) if self._chain.region else None
            tables = region.narrow(tables) if region else tables
            times, history = self._clock.local_times(tables.stock, tables.stores), self._history
            todays = {store: now.date() for store, now in times.items()}
            tables, drafts = as_planned(connection, tables, todays, region.own if region else None)
            if not history or history.todays != todays:
                history = _History.read(connection, todays)
        stores = defaultdict(list)
        for store, day in todays.items():
            if not region or store in region.own:
                stores[day].append(store)
        tables = with_stockouts(tables, history.empty_days, period_for(tables, self._stated_period))
        revisions = {name: table.revision for name, table in stored.items()} | {_HISTORY: history.revision}
        revisions["drafts"] = drafts
        days = dict(sorted(stores.items()))
        revisions["store_days"] += seen
        return _Inputs(revisions, tables, days, history, self._clock.next_midnight(times))

    def _build(self, inputs: _Inputs) -> Snapshot:
        last, tables = self._last, inputs.tables
        calendar = Calendar(min(inputs.days), self.period)
        model = self._models.model_for(tables, calendar, last.model if last else None)
        version = repr((inputs.revisions, model.number, list(inputs.days), inputs.expires))
        if last and last.version == version:
            return last
        known = {outlook.calendar.as_of: outlook.forecasts for outlook in last.outlooks} if last else {}
        revisions = [inputs.revisions[name] for name in sorted(FORECAST_TABLES | {_HISTORY})]
        for day in inputs.days:
            if day not in known or not known[day].hold_for(tables, revisions, model):
                known[day] = Forecasts(tables, Calendar(day, self.period), revisions, model, self._triton)
        dates = [(stores, known[day]) for day, stores in inputs.days.items()]
        outlooks = by_date(tables, dates, self._chain.transfers)
        snapshot = Snapshot(version, model, outlooks, inputs.expires, self._chain.region)
        alerts = snapshot.region_alerts
        if not (last and last.region_alerts.equals(alerts)):
            for store, message in alerts.unique("message", keep="first")["store", "message"].rows():
                log.warning("Store %r: %s", store, message)
        if last and last.model.bundle.name != model.bundle.name:
            self._triton.retire(last.model.bundle)
        return snapshot
