"""The answers for the stores that share an as-of date."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import polars as pl

from shelfcast.arrays import Floats, Ints
from shelfcast.chain_options import TransferChoice
from shelfcast.errors import InputError
from shelfcast.forecasting.demand import Demand
from shelfcast.forecasting.what_if import NoPriceError
from shelfcast.periods import DEFAULT_HORIZON
from shelfcast.planning.data_alerts import stale_data
from shelfcast.planning.ordering import Proposal, propose_orders
from shelfcast.planning.plan import Plan, lookahead, plan_of, supplying
from shelfcast.planning.position import Position, stock_position
from shelfcast.planning.projection import Projection
from shelfcast.planning.supply import with_drafts
from shelfcast.service.answering.forecasts import Forecasts
from shelfcast.service.answering.projected import Projected, figures_of
from shelfcast.service.answering.what_if import WhatIf, changed_position
from shelfcast.tables.links import supplier_rows, warehouses
from shelfcast.tables.schema import Tables


def by_date(
    tables: Tables,
    dates: Iterable[tuple[list[str], Forecasts]],
    policy: TransferChoice,
    before: Iterable[Outlook] = (),
) -> list[Outlook]:
    """An outlook for the stores of each date, from the earliest on. They reuse what holds from `before`."""
    outlooks: list[Outlook] = []
    known = {outlook.calendar: outlook for outlook in before}
    for stores, forecasts in dates:
        earlier, last = tuple(outlooks), known.get(forecasts.calendar)
        outlooks.append(Outlook(tables, stores, forecasts, policy, earlier, last))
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
        earlier: tuple[Outlook, ...],
        before: Outlook | None,
    ) -> None:
        self.tables, self.stores, self.forecasts, self.policy = tables, stores, forecasts, policy
        self._earlier = earlier
        self.calendar = forecasts.calendar
        self.rows: Ints = tables.stock["store"].is_in(stores).arg_true().to_numpy().astype(np.int64)
        self._in_warehouse = tables.stock["store"].is_in(warehouses(tables).implode()).to_numpy()
        self._further: tuple[int, Proposal] | None = None
        self._positions: tuple[tuple[int, bool], Position] | None = None
        last = before._usual if before else None
        same = before and before.forecasts is forecasts
        demand = last.demand if last and same else forecasts.through(DEFAULT_HORIZON).demand
        position = stock_position(tables, self.calendar, DEFAULT_HORIZON)
        self._usual: Projected = Projected.of(tables.stock, demand, position, last)

    def figures(self, rows: Ints, horizon: int) -> Floats:
        """Shape (rows of `stock`, 2, horizon): the residual stock, then the stock-out risk."""
        in_warehouse = bool(self._in_warehouse[rows].any())
        if horizon > DEFAULT_HORIZON:
            demand, position = self._basis(horizon, in_warehouse)
            return figures_of(demand.take(rows, horizon), position.take(rows))
        return (self._with_warehouses if in_warehouse else self._usual.figures)[rows, :, :horizon]

    def projection(self, rows: Ints, horizon: int) -> Projection:
        figures = self.figures(rows, horizon)
        return Projection(figures[:, 0], figures[:, 1])

    def what_if(self, rows: Ints, what_ifs: Sequence[WhatIf], horizon: int) -> Floats:
        """The `figures` of each of `rows`, if its what-if alone were so."""
        stock, as_of = self.tables.stock, self.calendar.as_of
        demand, position = self._basis(horizon, bool(self._in_warehouse[rows].any()))
        reads_stock, changes = self.forecasts.reads_stock, {}
        for place, (row, what_if) in enumerate(zip(rows.tolist(), what_ifs, strict=True)):
            what_if.check(as_of, supplies := bool(position.supplies[row]))
            if not supplies and (change := what_if.offer_change(as_of, reads_stock[row])):
                changes[place] = change
        position = changed_position(position, stock, rows, what_ifs, as_of)
        figures, changed = np.empty((len(rows), 2, horizon), np.float32), np.array(list(changes), np.int64)
        if len(same := np.delete(np.arange(len(rows)), changed)):
            figures[same] = figures_of(demand.take(rows[same], horizon), position.take(same))
        try:
            for places, theirs in self.forecasts.what_if(rows[changed], list(changes.values()), horizon):
                figures[changed[places]] = figures_of(theirs, position.take(changed[places]))
        except NoPriceError as error:
            raise InputError(f"{what_ifs[changed[error.place]].source}.prices: {error}") from None
        return figures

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
        plan = plan_of(self.tables, self._proposal_for(horizon), horizon)
        return replace(
            plan,
            forecast=self._own(plan.forecast),
            orders=self._own(plan.orders),
            transfers=self._own(plan.transfers, "to_store"),
            alerts=self._own(plan.alerts),
            lines=self._own(plan.lines),
        )

    @cached_property
    def _proposal(self) -> Proposal:
        return self._propose(DEFAULT_HORIZON)

    @cached_property
    def _with_warehouses(self) -> Floats:
        rows, figures = self._in_warehouse.nonzero()[0], self._usual.figures.copy()
        demand, position = self._basis(DEFAULT_HORIZON, with_warehouses=True)
        figures[rows] = figures_of(demand.take(rows, DEFAULT_HORIZON), position.take(rows))
        return figures

    def _proposal_for(self, horizon: int) -> Proposal:
        if horizon <= DEFAULT_HORIZON:
            return self._proposal
        if not (further := self._further) or further[0] != horizon:
            further = self._further = horizon, self._propose(horizon)
        return further[1]

    def _propose(self, horizon: int) -> Proposal:
        forecast = self.forecasts.through(lookahead(self.tables, self.calendar, horizon))
        tables = self.tables
        for outlook in self._earlier:
            tables = with_drafts(tables, outlook._own(outlook._proposal.placed))
        return propose_orders(tables, forecast, self.forecasts.policy(self.policy, self.tables))

    def _basis(self, horizon: int, with_warehouses: bool) -> tuple[Demand, Position]:
        """Of every series. A warehouse's take the stores' orders, so they wait until asked for."""
        if horizon <= DEFAULT_HORIZON and not with_warehouses:
            return self._usual.demand, self._usual.position
        proposal = self._proposal_for(horizon) if with_warehouses else None
        forecast = proposal.forecast if proposal else self.forecasts.through(horizon)
        if not (last := self._positions) or last[0] != (horizon, with_warehouses):
            supplies = supplying(proposal) if proposal else None
            position = stock_position(self.tables, self.calendar, horizon, supplies)
            last = self._positions = (horizon, with_warehouses), position
        return forecast.demand, last[1]

    def _own(self, frame: pl.DataFrame, column: str = "store") -> pl.DataFrame:
        return frame.filter(pl.col(column).is_in(self.stores))
