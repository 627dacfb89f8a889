"""What answers are made from: the stored rows, with all that the service itself knows laid into them."""

import hashlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

import polars as pl
import sqlalchemy as sa

from shelfcast.errors import StateError
from shelfcast.periods import Period
from shelfcast.service.cameras.store_days import CameraFigures
from shelfcast.service.clock import Clock
from shelfcast.service.region import Region
from shelfcast.storage.database import Database
from shelfcast.storage.drafting.fates import as_planned
from shelfcast.storage.rows import RowStore, tables_of
from shelfcast.storage.shelves import empty_days
from shelfcast.tables.schema import REQUIRED_TABLES, Tables
from shelfcast.tables.stock_history import with_stockouts
from shelfcast.tables.weeks import period_for


@dataclass(frozen=True)
class Inputs:
    tables: Tables
    revisions: dict[str, str]  # of each table as it is here. Our drafts' effects are under "drafts".
    days: dict[date, list[str]]  # the stores that are answered for on each as-of date
    expires: float


class _Kept[Result]:
    """The result of some work, which is done again only for another key."""

    _last: tuple[object, Result] | None = None

    def __call__(self, key: object, work: Callable[[], Result]) -> Result:
        if not (last := self._last) or last[0] != key:
            last = self._last = key, work()
        return last[1]


class InputReader:
    """Safe to share between threads. It goes through the sales only when they have changed."""

    def __init__(
        self, database: Database, store: RowStore, clock: Clock, period: Period | None, region: str | None
    ) -> None:
        self._database, self._store, self._clock = database, store, clock
        self._stated_period, self._region = period, region
        self._cameras = CameraFigures()
        self._history = _Kept[tuple[pl.DataFrame, str]]()
        self._period, self._sales = _Kept[Period](), _Kept[pl.DataFrame]()

    def read(self) -> Inputs:
        with self._database.reading() as connection:
            stored = self._store.read(connection)
            if missing := [name for name in REQUIRED_TABLES if stored[name].records.is_empty()]:
                raise StateError(f"there are no rows in {' or '.join(missing)} yet")
            tables, seen = self._cameras.fill(connection, tables_of(stored))
            region = Region.of(self._region, tables) if self._region else None
            tables = region.narrow(tables) if region else tables
            times = self._clock.local_times(tables.stock, tables.stores)
            todays = {store: now.date() for store, now in times.items()}
            tables, drafts = as_planned(connection, tables, todays, region.own if region else None)
            # Looks are only ever added to a store's today, so this holds until one of `todays` changes.
            empty, history = self._history(todays, lambda: _stock_history(connection, todays))
        extent = _digest(repr(sorted(region.read))) if region else ""
        revisions = {name: table.revision + extent for name, table in stored.items()} | {"drafts": drafts}
        revisions["store_days"] += seen
        revisions["sales"] += history
        period = self._period(
            (revisions["sales"], revisions["store_days"]), lambda: period_for(tables, self._stated_period)
        )
        sales = self._sales(
            revisions["sales"],
            lambda: (with_stockouts(tables, empty, period) if empty.height else tables).sales,
        )
        days = defaultdict(list)
        for store, day in todays.items():
            if not region or store in region.own:
                days[day].append(store)
        expires = self._clock.next_midnight(times)
        return Inputs(replace(tables, sales=sales), revisions, dict(sorted(days.items())), expires)


def _stock_history(connection: sa.Connection, todays: dict[str, date]) -> tuple[pl.DataFrame, str]:
    """The days with an empty shelf that are over, and their revision."""
    today = pl.col("store").replace_strict(todays, default=None, return_dtype=pl.Date)
    rows = empty_days(connection, max(todays.values())).filter(pl.col("date") < today)
    return rows, _digest(rows.write_csv())


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
