"""Every answer for one state of the data. A change makes a new snapshot, so a call never sees two."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import count, repeat

import numpy as np
import polars as pl

from shelfcast.arrays import Floats
from shelfcast.errors import InputError
from shelfcast.periods import DEFAULT_HORIZON, checked_horizon
from shelfcast.planning.outputs import ALERTS, OUTPUTS
from shelfcast.planning.plan import Plan
from shelfcast.planning.supply import with_drafts
from shelfcast.service.answering.outlook import Outlook, by_date
from shelfcast.service.answering.what_if import WhatIf
from shelfcast.service.models.modelling import ServedModel
from shelfcast.service.region import warehouses_without_region
from shelfcast.tables.problems import shown
from shelfcast.tables.series import SERIES_KEY

_RANKINGS_KEPT = 4


@dataclass(frozen=True)
class Predictions:
    as_of: list[str | None]  # (series,): None for a series that is not in `stock`, or is in another region
    figures: Floats  # (series, 2, horizon): residual stock, then stock-out risk
    in_region: str = ""  # for errors


class Snapshot:
    """Nothing in it refers back to it, so an outdated one frees its memory without the cycle collector."""

    def __init__(
        self,
        version: str,
        model: ServedModel,
        outlooks: list[Outlook],
        expires: float,
        region: str | None,
        before: Snapshot | None = None,
    ) -> None:
        self.in_region = f" in the region {shown(region)}" if region else ""  # for errors
        self.version, self.model, self.outlooks, self.expires = version, model, outlooks, expires
        self._region = region
        self.period = outlooks[0].calendar.period
        self.tables = outlooks[0].tables  # in a region, these hold more stores than it answers for
        self._as_of = {store: outlook.calendar.as_of for outlook in outlooks for store in outlook.stores}
        self.stores = sorted(self._as_of)
        self.dates = [outlook.calendar.as_of.isoformat() for outlook in outlooks]
        self._series: pl.DataFrame = self.tables.stock.select(SERIES_KEY)
        self._rows: dict[tuple[str, ...], int] = (
            before._rows
            if before and before._series.equals(self._series)
            else dict(zip(self._series.iter_rows(), count()))
        )
        self._outlook_of = np.full(self._series.height + 1, -1)  # the last is for unknown series
        for number, outlook in enumerate(outlooks):
            self._outlook_of[outlook.rows] = number
        self._rankings: dict[int, pl.DataFrame] = {}

    def horizon(self, asked: int) -> int:
        return checked_horizon(asked or DEFAULT_HORIZON, self.period)

    def check_stores(self, stores: Sequence[str]) -> None:
        if unknown := set(stores).difference(self.stores):
            raise InputError(f"stores: {shown(min(unknown))} is not a store in stock{self.in_region}")

    def predict(
        self, series: Sequence[tuple[str, str]], horizon: int, what_ifs: Mapping[int, WhatIf] | None = None
    ) -> Predictions:
        """`what_ifs` are by the place of their series."""
        rows = np.fromiter(map(self._rows.get, series, repeat(-1)), np.int64, len(series))
        owners = self._outlook_of[rows]
        figures = np.zeros((len(rows), 2, horizon), np.float32)
        for number, outlook in enumerate(self.outlooks):
            own = owners == number
            if what_ifs and (places := [place for place in what_ifs if own[place]]):
                figures[places] = outlook.what_if(rows[places], [what_ifs[n] for n in places], horizon)
                own[places] = False
            if len(asked := own.nonzero()[0]):
                figures[asked] = outlook.figures(rows[asked], horizon)
        dates = [*self.dates, None]
        return Predictions([dates[owner] for owner in owners.tolist()], figures, self.in_region)

    def at_risk(self, horizon: int, stores: Sequence[str], min_risk: float) -> pl.DataFrame:
        if not 0 <= min_risk <= 1:
            raise InputError(f"min_risk is {min_risk}, and must be from 0 to 1")
        at_least = pl.col("stockout_risk").cast(pl.Float32) >= pl.lit(min_risk, pl.Float32)
        return self._in_stores(self._ranked(horizon), stores).filter(at_least)

    def orders(self, stores: Sequence[str]) -> pl.DataFrame:
        return self._in_stores(self._orders, stores)

    def transfers(self, stores: Sequence[str]) -> pl.DataFrame:
        """Those that `stores` receive."""
        return self._in_stores(self._transfers, stores, "to_store")

    def beside(self, drafts: pl.DataFrame) -> Snapshot:
        """The answers if these lines, as `with_drafts` takes them, stay as they are."""
        dates = [(outlook.stores, outlook.forecasts) for outlook in self.outlooks]
        outlooks = by_date(with_drafts(self.tables, drafts), dates, self.outlooks[0].policy, self.outlooks)
        return Snapshot(self.version, self.model, outlooks, self.expires, self._region, self)

    def as_of(self, store: str) -> date:
        return self._as_of[store]

    @cached_property
    def stale_stores(self) -> dict[str, str]:
        """The `stale_data` alert of each store that has one."""
        return dict(row for outlook in self.outlooks for row in outlook.stale.iter_rows())

    @cached_property
    def region_alerts(self) -> pl.DataFrame:
        return warehouses_without_region(self.tables, self.stores) if self._region else ALERTS.to_frame()

    def plan(self, horizon: int) -> Plan:
        plans = [outlook.plan(horizon) for outlook in self.outlooks]
        parts = {name: pl.concat(getattr(plan, name) for plan in plans) for name in (*OUTPUTS, "lines")}
        parts["alerts"] = pl.concat([self.region_alerts, parts["alerts"]])
        return replace(plans[0], **parts)

    @cached_property
    def _orders(self) -> pl.DataFrame:
        return pl.concat(outlook.orders for outlook in self.outlooks).sort("store", "supplier", "sku")

    @cached_property
    def _transfers(self) -> pl.DataFrame:
        return pl.concat(outlook.transfers for outlook in self.outlooks).sort("to_store", "from_store", "sku")

    def _ranked(self, horizon: int) -> pl.DataFrame:
        if (risks := self._rankings.get(horizon)) is None:
            risks = pl.concat(outlook.risks(horizon) for outlook in self.outlooks)
            risks = risks.sort(-pl.col("stockout_risk"), "runs_out", "store", "sku", nulls_last=True)
            self._rankings = dict([*self._rankings.items(), (horizon, risks)][-_RANKINGS_KEPT:])
        return risks

    def _in_stores(self, rows: pl.DataFrame, stores: Sequence[str], column: str = "store") -> pl.DataFrame:
        self.check_stores(stores)
        return rows.filter(pl.col(column).is_in(list(stores))) if stores else rows
