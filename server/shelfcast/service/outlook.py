"""The answers for the stores that share an as-of date."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
import polars as pl

from shelfcast.arrays import Ints
from shelfcast.chain_options import TransferChoice
from shelfcast.periods import DEFAULT_HORIZON
from shelfcast.planning.data_alerts import stale_data
from shelfcast.planning.ordering import Proposal, propose_orders
from shelfcast.planning.plan import Plan, lookahead, plan_of, supplying
from shelfcast.planning.position import stock_position
from shelfcast.planning.projection import Projection, project
from shelfcast.planning.supply import with_drafts
from shelfcast.service.forecasts import Forecasts
from shelfcast.tables.links import supplier_rows, warehouses
from shelfcast.tables.schema import Tables


def by_date(
    tables: Tables, dates: Iterable[tuple[list[str], Forecasts]], policy: TransferChoice
) -> list["Outlook"]:
    """An outlook for the stores of each date, from the earliest on."""
    outlooks: list[Outlook] = []
    for stores, forecasts in dates:
        outlooks.append(Outlook(tables, stores, forecasts, policy, tuple(outlooks)))
    return outlooks


class Outlook:
    """It plans all that it reads, since stores depend on each other, and answers for `stores` alone.

    What the `earlier` dates propose for their stores counts as drafted, so no stock is promised twice.
    """

    def __init__(
        self,
        tables: Tables,
        stores: list[str],
        forecasts: Forecasts,
        policy: TransferChoice,
        earlier: tuple["Outlook", ...],
    ) -> None:
        self.tables, self.stores, self.forecasts, self.policy = tables, stores, forecasts, policy
        self._earlier = earlier
        self.calendar = forecasts.calendar
        self.rows: Ints = tables.stock["store"].is_in(stores).arg_true().to_numpy().astype(np.int64)
        self._in_warehouse = tables.stock["store"].is_in(warehouses(tables).implode()).to_numpy()
        self._further = lru_cache(maxsize=1)(self._propose)
        forecasts.through(lookahead(tables, self.calendar, DEFAULT_HORIZON))
        self._usual = self._project(np.arange(tables.stock.height), DEFAULT_HORIZON)

    def projection(self, rows: Ints, horizon: int) -> Projection:
        """For some rows of `stock`. A warehouse's take the stores' orders, so they wait until asked for."""
        in_warehouse = self._in_warehouse[rows].any()
        if horizon > DEFAULT_HORIZON:
            return self._project(rows, horizon, self._further(horizon) if in_warehouse else None)
        usual = self._with_warehouses if in_warehouse else self._usual
        return Projection(usual.residual_stock[rows, :horizon], usual.stockout_risk[rows, :horizon])

    def risks(self, horizon: int) -> pl.DataFrame:
        """store, sku, on_hand, hold, runs_out, and stockout_risk and residual_stock at the horizon."""
        projection = self.projection(self.rows, horizon)
        safe_periods = pl.Series((projection.stockout_risk < 0.5).sum(axis=1))
        starts = pl.Series([*(self.calendar.start(period) for period in range(horizon)), None])
        supplied = pl.int_range(pl.len()).is_in(supplier_rows(self.tables)["series"].cast(pl.Int64).implode())
        hold = pl.coalesce("hold", pl.when(~supplied).then(pl.lit("It has no supplier.")))
        return self.tables.stock.select("store", "sku", "on_hand", hold)[self.rows].with_columns(
            stockout_risk=projection.stockout_risk[:, -1],
            residual_stock=projection.residual_stock[:, -1],
            runs_out=starts.gather(safe_periods),
        )

    @property
    def orders(self) -> pl.DataFrame:
        """Today's order lines, with their `order_date`."""
        return self._own(self._proposal.orders).with_columns(order_date=self.calendar.as_of)

    @property
    def transfers(self) -> pl.DataFrame:
        """Today's transfers to these stores, with their `order_date`."""
        return self._own(self._proposal.transfers, "to_store").with_columns(order_date=self.calendar.as_of)

    @property
    def stale(self) -> pl.DataFrame:
        """store, message: those whose sales have stopped coming."""
        lines = self.tables.stock.select("store", warehouse=self._in_warehouse)
        return self._own(stale_data(self.tables, self.calendar, lines)).select("store", "message")

    def plan(self, horizon: int) -> Plan:
        proposal = self._further(horizon) if horizon > DEFAULT_HORIZON else self._proposal
        plan = plan_of(self.tables, proposal, horizon)
        transfers = self._own(plan.transfers, "to_store")
        orders, alerts = self._own(plan.orders), self._own(plan.alerts)
        return Plan(self._own(plan.forecast), orders, transfers, alerts, plan.names)

    @cached_property
    def _proposal(self) -> Proposal:
        return self._propose(DEFAULT_HORIZON)

    @cached_property
    def _with_warehouses(self) -> Projection:
        rows = self._in_warehouse.nonzero()[0]
        theirs = self._project(rows, DEFAULT_HORIZON, self._proposal)
        residual, risk = self._usual.residual_stock.copy(), self._usual.stockout_risk.copy()
        residual[rows], risk[rows] = theirs.residual_stock, theirs.stockout_risk
        return Projection(residual, risk)

    def _propose(self, horizon: int) -> Proposal:
        forecast = self.forecasts.through(lookahead(self.tables, self.calendar, horizon))
        tables = self.tables
        for outlook in self._earlier:
            tables = with_drafts(tables, outlook._own(outlook._proposal.placed))
        return propose_orders(tables, forecast, self.forecasts.policy(self.policy, self.tables))

    def _project(self, rows: Ints, horizon: int, proposal: Proposal | None = None) -> Projection:
        forecast = proposal.forecast if proposal else self.forecasts.through(horizon)
        position = stock_position(
            self.tables, self.calendar, horizon, supplying(proposal) if proposal else None
        )
        return project(forecast.demand.take(rows, horizon), position.take(rows), horizon)

    def _own(self, frame: pl.DataFrame, column: str = "store") -> pl.DataFrame:
        return frame.filter(pl.col(column).is_in(self.stores))
