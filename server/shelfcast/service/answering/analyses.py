"""Demand classes and totals, each worked out once for a snapshot."""

import threading
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

import polars as pl

from shelfcast.analysis.spans import totals_horizon
from shelfcast.analysis.totals import Grouping, forecast_totals
from shelfcast.calls import holding
from shelfcast.service.answering.outlook import Outlook
from shelfcast.service.answering.snapshot import Snapshot

if TYPE_CHECKING:
    from shelfcast.analysis.regions import Regions

_KEPT = 8  # questions, so that turning a page works nothing out again


class Analyses:
    def __init__(self) -> None:
        self._version = ""
        self._lock = threading.Lock()  # one at a time: each lays out the whole history

    def regions(self, snapshot: Snapshot, stores: Sequence[str]) -> Regions:
        with holding(self._lock):
            self._turn_to(snapshot)
            return self._regions(_answered(snapshot, stores))

    def totals(
        self, snapshot: Snapshot, stores: Sequence[str], by: Grouping, per: str, horizon: int
    ) -> pl.DataFrame:
        with holding(self._lock):
            self._turn_to(snapshot)
            return self._totals(_answered(snapshot, stores), by, per, horizon)

    def _turn_to(self, snapshot: Snapshot) -> None:
        if snapshot.version != self._version:
            self._version = snapshot.version
            self._regions = lru_cache(_KEPT)(partial(_regions, snapshot))
            self._totals = lru_cache(_KEPT)(partial(_totals, snapshot))


def earliest_outlook(snapshot: Snapshot, stores: Sequence[str]) -> Outlook:
    """Stores in other time zones may be a day on, and figures that are added up need one date."""
    asked = (outlook for outlook in snapshot.outlooks if set(stores) & set(outlook.stores))
    return next(asked, snapshot.outlooks[0])


def _answered(snapshot: Snapshot, stores: Sequence[str]) -> tuple[str, ...]:
    """A region's gateway reads more stores than it answers for."""
    snapshot.check_stores(stores)
    return tuple(sorted(set(stores or snapshot.stores)))


def _regions(snapshot: Snapshot, stores: Sequence[str]) -> Regions:
    from shelfcast.analysis.regions import demand_by_locality  # scikit-learn is slow to load

    outlook = earliest_outlook(snapshot, stores)
    return demand_by_locality(outlook.tables, outlook.calendar, stores)


def _totals(snapshot: Snapshot, stores: Sequence[str], by: Grouping, per: str, horizon: int) -> pl.DataFrame:
    outlook = earliest_outlook(snapshot, stores)
    forecast = outlook.forecasts.through(totals_horizon(outlook.calendar, per, horizon))
    return forecast_totals(outlook.tables, forecast, per, [by], stores)
