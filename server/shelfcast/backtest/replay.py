"""Playing an ordering policy day by day. It sees only what its own shelves sold."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats
from shelfcast.backtest.baselines import min_max_levels
from shelfcast.backtest.record import known_on
from shelfcast.backtest.scope import Scope
from shelfcast.forecasting.forecast import Forecast
from shelfcast.periods import Calendar
from shelfcast.planning.lines import order_lines
from shelfcast.planning.ordering import propose_orders
from shelfcast.planning.plan import lookahead
from shelfcast.planning.position import units_by_day
from shelfcast.simulation.shelf import Shelves
from shelfcast.tables.links import supplier_rows
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import SERIES_KEY, per_series
from shelfcast.tables.validation import conform
from shelfcast.tables.weeks import row_period

Forecaster = Callable[[Tables, Calendar, int], Forecast]
Policy = Callable[[Tables, Calendar], pl.DataFrame]  # today's orders: store, sku, quantity, due


@dataclass(frozen=True)
class Replay:
    shelves: Shelves
    orders: pl.DataFrame  # placed, store, sku, quantity, due
    lines: pl.DataFrame  # each series' terms on the first day
    counted: Flags  # (series, days): from the first day that an order could arrive, for items still bought


def planned_from(forecaster: Forecaster) -> Policy:
    """shelfcast's own ordering, on this forecaster's demand."""

    def policy(tables: Tables, calendar: Calendar) -> pl.DataFrame:
        return propose_orders(tables, forecaster(tables, calendar, lookahead(tables, calendar, 7))).orders

    return policy


def replay(
    scope: Scope,
    policy: Policy,
    demand: Floats,
    *,
    record_stockouts: bool = True,
    day_done: Callable[[], None] = lambda: None,
) -> Replay:
    """`demand` has shape (series, scope.days). Every policy starts with shelves at the min/max maximum."""
    start = scope.calendar
    lines = min_max_levels(known_on(scope.tables, start.as_of), start)
    on_hand = lines.select((pl.col("maximum") / pl.col("unit")).ceil() * pl.col("unit")).to_series()
    life = lines["shelf_life_days"].cast(pl.Float64).fill_null(np.inf)
    shelves = Shelves(on_hand.to_numpy(), life.to_numpy(), scope.days)
    columns = {
        "placed": pl.Date,
        "store": pl.String,
        "sku": pl.String,
        "quantity": pl.Float64,
        "due": pl.Date,
    }
    orders = pl.DataFrame(schema=columns)
    next_review = np.zeros(lines.height, int)

    for day in range(scope.days):
        today = Calendar(start.as_of + timedelta(days=day), start.period)
        reviewed = np.zeros(lines.height, bool)
        if day % start.period.days == 0 and (next_review <= day).any():
            terms = order_lines(scope.tables, today, supplier_rows(scope.tables))
            reviewed = terms["order_day"].eq_missing(0).to_numpy() & (next_review <= day)
            wait = np.where(terms["order_weekdays"].is_null(), terms["review_days"].to_numpy(), 1)
            next_review = np.where(reviewed, day + wait, next_review)
        if reviewed.any():
            sales = _sales_so_far(scope, shelves, demand, day, record_stockouts)
            known = _morning(scope.tables, today, sales, shelves.on_hand, orders, reviewed)
            placed = policy(known, today).with_columns(placed=today.as_of).select(orders.columns)
            orders = pl.concat([orders, placed])
            due = per_series(placed, known.stock).with_columns(day=start.day(pl.col("due")))
            shelves.received += units_by_day(due, lines.height, scope.days)
        shelves.trade(day, demand[:, day])
        day_done()

    bought = (lines["active"] & ~lines["replaced"]).to_numpy()
    counted = bought[:, None] & (np.arange(scope.days) >= lines["due_day"].to_numpy()[:, None])
    return Replay(shelves, orders, lines, counted)


def _morning(
    tables: Tables,
    today: Calendar,
    sales: pl.DataFrame,
    on_hand: Floats,
    orders: pl.DataFrame,
    reviewed: Flags,
) -> Tables:
    # Planning takes any as-of date for an order day, so the series between two reviews are blocked.
    resting = tables.stock.filter(~reviewed).with_columns(start=today.as_of, end=today.as_of, blocked=True)
    coming = orders.filter(pl.col("due") >= today.as_of)
    return replace(
        known_on(tables, today.as_of),
        sales=sales,
        stock=tables.stock.with_columns(on_hand=on_hand),
        open_orders=conform("open_orders", coming, source="replay", timezones={}),
        overrides=pl.concat([tables.overrides, conform("overrides", resting, source="replay", timezones={})]),
    )


def _sales_so_far(
    scope: Scope, shelves: Shelves, demand: Floats, days: int, record_stockouts: bool
) -> pl.DataFrame:
    """The recorded sales until the replay starts, and then its own, in rows of the same length."""
    tables, start = scope.tables, scope.calendar.as_of
    span = row_period(tables.sales, scope.calendar.period).days
    # A store that no customer came to was shut, whatever its shelves held.
    store = tables.stock["store"].rle_id().to_numpy()
    traded = np.add.reduceat(demand[:, :days], np.unique(store, return_index=True)[1])[store] > 0
    shape = (len(store), days // span, span)
    sold = shelves.sold[:, :days].reshape(shape).sum(axis=2)
    stockout = (shelves.stockout[:, :days] * traded * record_stockouts).reshape(shape).mean(axis=2)
    series, column = np.nonzero(sold + stockout)
    own = tables.stock.select(SERIES_KEY)[series].with_columns(
        date=np.datetime64(start) + column * span,
        quantity=sold[series, column],
        stockout=stockout[series, column],
    )
    recorded = tables.sales.filter(pl.col("date") < start)
    return pl.concat([recorded, own.select(recorded.columns)])
