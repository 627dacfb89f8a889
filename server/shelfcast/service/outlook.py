"""The answers for the stores that share an as-of date."""

from functools import cached_property

import numpy as np
import polars as pl

from shelfcast.arrays import Ints
from shelfcast.periods import DEFAULT_HORIZON
from shelfcast.planning.ordering import propose_orders
from shelfcast.planning.plan import Plan, lookahead, make_plan
from shelfcast.planning.position import stock_position
from shelfcast.planning.projection import Projection, project
from shelfcast.service.forecasts import Forecasts
from shelfcast.tables.schema import Tables


class Outlook:
    """It plans the whole chain, since stores depend on each other, and answers for `stores` alone."""

    def __init__(self, tables: Tables, stores: list[str], forecasts: Forecasts) -> None:
        self.tables, self.stores, self.forecasts = tables, stores, forecasts
        self.calendar = forecasts.calendar
        self.rows: Ints = tables.stock["store"].is_in(stores).arg_true().to_numpy().astype(np.int64)
        self._lookahead = lookahead(tables, self.calendar, DEFAULT_HORIZON)
        forecasts.through(self._lookahead)
        self._usual = self._project(np.arange(tables.stock.height), DEFAULT_HORIZON)

    def projection(self, rows: Ints, horizon: int) -> Projection:
        """For some rows of `stock`."""
        if horizon > DEFAULT_HORIZON:
            return self._project(rows, horizon)
        return Projection(
            self._usual.residual_stock[rows, :horizon], self._usual.stockout_risk[rows, :horizon]
        )

    def risks(self, horizon: int) -> pl.DataFrame:
        """store, sku, on_hand, runs_out, and stockout_risk and residual_stock at the horizon."""
        projection = self.projection(self.rows, horizon)
        safe_periods = pl.Series((projection.stockout_risk < 0.5).sum(axis=1))
        starts = pl.Series([*(self.calendar.start(period) for period in range(horizon)), None])
        return self.tables.stock.select("store", "sku", "on_hand")[self.rows].with_columns(
            stockout_risk=projection.stockout_risk[:, -1],
            residual_stock=projection.residual_stock[:, -1],
            runs_out=starts.gather(safe_periods),
        )

    @cached_property
    def orders(self) -> pl.DataFrame:
        """Today's order lines, with their `order_date`."""
        orders = propose_orders(self.tables, self.forecasts.through(self._lookahead)).orders
        return self._own(orders).with_columns(order_date=self.calendar.as_of)

    def plan(self, horizon: int) -> Plan:
        forecast = self.forecasts.through(lookahead(self.tables, self.calendar, horizon))
        plan = make_plan(self.tables, forecast, horizon)
        transfers = self._own(plan.transfers, "from_store")
        orders, alerts = self._own(plan.orders), self._own(plan.alerts)
        return Plan(self._own(plan.forecast), orders, transfers, alerts, plan.names)

    def _project(self, rows: Ints, horizon: int) -> Projection:
        demand = self.forecasts.through(horizon).demand.take(rows)
        return project(demand, stock_position(self.tables, self.calendar, horizon).take(rows), horizon)

    def _own(self, frame: pl.DataFrame, column: str = "store") -> pl.DataFrame:
        return frame.filter(pl.col(column).is_in(self.stores))
