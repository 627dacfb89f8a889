"""Playing an ordering policy day by day. It sees only what its own shelves sold."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.backtest.baselines import min_max_levels
from shelfcast.backtest.record import known_on
from shelfcast.backtest.scope import Scope
from shelfcast.forecasting.forecast import Forecast
from shelfcast.periods import Calendar
from shelfcast.planning.lines import order_lines
from shelfcast.planning.ordering import propose_orders
from shelfcast.planning.plan import lookahead
from shelfcast.planning.position import units_by_day
from shelfcast.planning.schedule import RESTS
from shelfcast.planning.transfers.network import TransferPolicy
from shelfcast.planning.transfers.solver import solve
from shelfcast.simulation.shelf import Shelves
from shelfcast.tables.links import supplier_rows
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import SERIES_KEY, per_series
from shelfcast.tables.validation import conform
from shelfcast.tables.weeks import row_period

type Forecaster = Callable[[Tables, Calendar, int], Forecast]
# Today's orders, with `supplier`, and transfers, with `from_store`: store, sku, quantity, due.
type Policy = Callable[[Tables, Calendar], pl.DataFrame]

_PLACED = pl.Schema(
    {
        "placed": pl.Date(),
        "store": pl.String(),
        "sku": pl.String(),
        "quantity": pl.Float64(),
        "due": pl.Date(),
    }
    | {"supplier": pl.String(), "from_store": pl.String()}
)


@dataclass(frozen=True)
class Replay:
    shelves: Shelves
    orders: pl.DataFrame  # placed, store, sku, quantity, due, supplier
    transfers: pl.DataFrame  # the same, with from_store and the lane's unit_cost
    lines: pl.DataFrame  # each series' terms on the first day
    counted: Flags  # (series, days): from the first day that a policy can change, for items still bought


def planned_from(forecaster: Forecaster, transfers: TransferPolicy | None = solve) -> Policy:
    """shelfcast's own transfers and orders, on this forecaster's demand."""

    def policy(tables: Tables, calendar: Calendar) -> pl.DataFrame:
        if not transfers and not order_lines(tables, calendar, supplier_rows(tables))["orderable"].any():
            return _PLACED.to_frame()
        forecast = forecaster(tables, calendar, lookahead(tables, calendar, 7))
        return propose_orders(tables, forecast, transfers).placed

    return policy


def replay(
    scope: Scope,
    policy: Policy,
    demand: Floats,
    *,
    record_stockouts: bool = True,
    day_done: Callable[[], None] = lambda: None,
) -> Replay:
    """`demand` has shape (series, scope.days). Every policy starts with shelves at the min/max maximum.

    The policy is asked on each day that some series may be ordered, and every period if there are lanes.
    """
    start = scope.calendar
    lines = min_max_levels(known_on(scope.tables, start.as_of), start)
    on_hand = lines.select((pl.col("maximum") / pl.col("unit")).ceil() * pl.col("unit")).to_series()
    life = lines["shelf_life_days"].cast(pl.Float64).fill_null(np.inf)
    shelves = Shelves(on_hand.to_numpy(), life.to_numpy(), scope.days)
    orders, lanes = _PLACED.to_frame(), scope.tables.lanes
    next_review = np.zeros(lines.height, int)

    for day in range(scope.days):
        today = Calendar(start.as_of + timedelta(days=day), start.period)
        reviewed, rests = np.zeros(lines.height, bool), np.maximum(next_review - day, 0)
        if day % start.period.days == 0 and (next_review <= day).any():
            terms = order_lines(scope.tables, today, supplier_rows(scope.tables))
            reviewed = terms["order_day"].eq_missing(0).to_numpy() & (next_review <= day)
            wait = np.where(terms["order_weekdays"].is_null(), terms["review_days"].to_numpy(), 1)
            next_review = np.where(reviewed, day + wait, next_review)
        if reviewed.any() or (lanes.height and day % start.period.days == 0):
            sales = _sales_so_far(scope, shelves, demand, day, record_stockouts)
            known = _morning(scope.tables, today, sales, shelves.on_hand, orders, rests)
            placed = pl.concat([orders.clear(), policy(known, today)], how="diagonal")
            placed = _dispatch(placed.with_columns(placed=today.as_of), known.stock, shelves, start, day)
            orders = pl.concat([orders, placed.select(orders.columns)])
        shelves.trade(day, demand[:, day])
        day_done()

    bought = (lines["active"] & ~lines["replaced"]).to_numpy()
    first_day = lines["due_day"].to_numpy() * lanes.is_empty()  # a transfer can act at once
    counted = bought[:, None] & (np.arange(scope.days) >= first_day[:, None])
    transfers = orders.rename({"store": "to_store"}).join(
        lanes, on=["from_store", "to_store"], maintain_order="left"
    )
    bought_only = orders.filter(pl.col("from_store").is_null()).drop("from_store")
    return Replay(shelves, bought_only, transfers.rename({"to_store": "store"}), lines, counted)


def _dispatch(
    placed: pl.DataFrame, stock: pl.DataFrame, shelves: Shelves, start: Calendar, day: int
) -> pl.DataFrame:
    """Book today's orders and transfers. One on a store leaves it at once, if the stock is there."""
    senders = stock.select("sku", at="store").with_row_index("sender")
    rows = per_series(placed, stock).with_columns(
        day=start.day(pl.col("due")), at=pl.coalesce("from_store", "supplier")
    )
    rows = rows.join(senders, on=["at", "sku"], how="left", maintain_order="left")
    bought, shipped = rows.filter(pl.col("sender").is_null()), rows.drop_nulls("sender")
    shelves.received += units_by_day(bought, *shelves.received.shape)
    there = (shelves.on_hand + shelves.received[:, day])[shipped["sender"].to_numpy()]
    left = pl.Series(there) - (pl.col("quantity").cum_sum().over("sender") - pl.col("quantity"))
    shipped = shipped.with_columns(quantity=pl.min_horizontal("quantity", left.round(9))).filter(
        pl.col("quantity") > 0
    )
    shelves.on_hand -= np.bincount(shipped["sender"].to_numpy(), shipped["quantity"].to_numpy(), stock.height)
    shelves.received += units_by_day(shipped, *shelves.received.shape)
    return pl.concat([bought, shipped])


def _morning(
    tables: Tables, today: Calendar, sales: pl.DataFrame, on_hand: Floats, orders: pl.DataFrame, rests: Ints
) -> Tables:
    coming = orders.filter(pl.col("due") >= today.as_of)
    return replace(
        known_on(tables, today.as_of),
        sales=sales,
        stock=tables.stock.with_columns(pl.Series(RESTS, rests), on_hand=on_hand),
        open_orders=conform("open_orders", coming, source="replay", timezones={}),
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
        date=np.datetime64(start) + column * np.timedelta64(span, "D"),
        quantity=sold[series, column],
        stockout=stockout[series, column],
    )
    recorded = tables.sales.filter(pl.col("date") < start)
    return pl.concat([recorded, own.select(recorded.columns)])
