"""A warehouse's demand: what its stores will order, and what it sells itself."""

from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from shelfcast.arrays import Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.forecasting.demand import LEVELS, Demand
from shelfcast.forecasting.forecast import Forecast
from shelfcast.forecasting.paths import PATHS
from shelfcast.planning.chunks import in_chunks
from shelfcast.planning.closures import Closed, blocked_series, closed_stores, closed_suppliers
from shelfcast.planning.costs import LEVEL
from shelfcast.planning.position import units_by_day
from shelfcast.planning.shortfalls import by_day, knots_by_day
from shelfcast.planning.warehouses.filling import orders_while_short
from shelfcast.planning.warehouses.levels import COVER_DAYS, PREFERRED
from shelfcast.planning.warehouses.store_orders import at_rank, coming_orders
from shelfcast.tables.schema import Tables

CORRELATION = 0.3  # between two stores' forecast errors: they share weather, offers and the forecaster
STORE_ORDERS = "store orders"  # in place of a model's name
_SHUFFLES = 1_024


def without_borrowed_demand(forecast: Forecast, lines: pl.DataFrame) -> Forecast:
    """A copy to add orders to. What a warehouse has never sold is forecast from shops, which says nothing."""
    own, demand = (~lines["warehouse"] | lines["has_sold"]).to_numpy()[:, None], forecast.demand
    mean, spread, quantiles = demand.mean * own, demand.spread * own, demand.quantiles * own[:, None]
    made_by = forecast.made_by
    if made_by is not None:
        orders = np.where(own[:, 0], np.char.add(made_by, f" + {STORE_ORDERS}"), STORE_ORDERS)
        made_by = np.where(lines["supplies"].to_numpy() | ~own[:, 0], orders, made_by)
    demand = Demand(mean, spread, quantiles, demand.whole | ~own[:, 0])
    return replace(forecast, demand=demand, made_by=made_by)


def add_store_orders(
    forecast: Forecast, rows: Ints, tables: Tables, lines: pl.DataFrame, coming: pl.DataFrame
) -> None:
    """Add their stores' orders to the demand of `rows`, in place.

    The stores' lines have today's order as `asked`. What they get of it is `quantity`, and in `coming`.
    """
    calendar, demand = forecast.calendar, forecast.demand
    days, period_days = demand.horizon * calendar.period.days, calendar.period.days
    stores = lines.filter(pl.col("source").is_in(rows), "active", ~pl.col("replaced")).sort(
        "source", "series"
    )
    series, source = stores["series"].to_numpy(), stores["source"].to_numpy()
    records = stores.select(
        pl.col("stock", "min_stock", "elapsed", "supplies", "unit", "step", "smallest", "stopped"),
        pl.col("order_day", "lead_time_days", "review_days", "weekdays"),
        pl.col("shelf_life_days").fill_null(0),
        level=LEVEL,
        cover_days=COVER_DAYS,
    ).to_numpy(structured=True)
    closures = (
        closed_suppliers(stores.select(supplier=PREFERRED), tables, calendar),
        closed_stores(stores, tables, calendar),
        blocked_series(stores, tables, calendar),
    )
    arriving = units_by_day(coming, lines.height, days)
    certain, shipped = (units_by_day(_certain(lines, of), lines.height, days) for of in ("asked", "quantity"))
    stock = lines["stock"].to_numpy()
    # Until its own next order can arrive, a warehouse has only its stock and its open orders to ship.
    waiting_days = lines.select(pl.col("due_day").clip(0, days) * pl.col("restocked")).to_series().to_numpy()

    def work(chunk: Ints) -> None:
        for row in chunk:
            own = slice(*np.searchsorted(source, [row, row + 1]))
            orders = partial(
                _orders,
                records[own],
                demand.quantiles[series[own]],
                demand.mean[series[own]].cumsum(axis=1, dtype=np.float64),
                arriving[series[own]],
                tuple(Closed(closed.row[own], closed.grid) for closed in closures),
                _shuffles(),
                period_days,
            )
            sales = _own_sales(demand.quantiles[row], _shuffles()[0])
            gained = np.tile((arriving[row] - shipped[row])[:, None], PATHS)
            gained[::period_days] -= np.diff(sales, axis=0, prepend=0)
            units = orders_while_short(orders, stock[row], gained[: waiting_days[row]])
            units += certain[row][:, None]
            _add(demand, row, units.reshape(-1, period_days, PATHS).sum(axis=1), sales)

    in_chunks(rows, demand.horizon, work)


def _certain(lines: pl.DataFrame, ordered: str) -> pl.DataFrame:
    """Today's orders, and the buyers' drafts. A draft that finds no stock waits for the next delivery."""
    shipped = pl.min_horizontal("drafted_on", "stock")
    today = pl.lit(0, pl.Int64)
    parts = [
        lines.select(series="ships_from", day=today, quantity=ordered).drop_nulls(),
        lines.select("series", day=today, quantity=shipped),
        lines.select("series", day="due_day", quantity=pl.col("drafted_on") - shipped),
    ]
    return pl.concat(parts).filter(pl.col("quantity") > 0)


@cache
def _shuffles() -> Ints:
    """Each store's rank on each path, shape (_SHUFFLES, PATHS). Row 0 is for the warehouse's own sales."""
    shared, own = np.split(np.random.default_rng(0).standard_normal((1 + _SHUFFLES, PATHS)), [1])
    ranks: Ints = (np.sqrt(CORRELATION) * shared + np.sqrt(1 - CORRELATION) * own).argsort().argsort()
    return ranks


@compiled
def _orders(
    lines: NDArray[Any],
    quantiles: Floats,
    mean: Floats,
    arriving: Floats,
    closures: tuple[Closed, ...],
    shuffles: Ints,
    period_days: int,
    filled: Floats,
) -> Floats:
    """All that these stores order after today, shape (days, PATHS), if they get the shares `filled`."""
    days = arriving.shape[1]
    units, by_rank = np.zeros((days, PATHS)), np.empty_like(filled)
    for i in range(len(lines)):
        line, ranks = lines[i], shuffles[1 + i % (len(shuffles) - 1)]
        totals = knots_by_day(quantiles[i], days, period_days, line.elapsed, line.supplies)
        means = by_day(mean[i].reshape(-1, 1), days, period_days, line.elapsed, line.supplies)[:, 0]
        if line.stopped and means[min(line.cover_days, days) - 1] < 1:
            totals[:], means[:] = 0, 0
        theirs, ours, blocked = [closed.grid[closed.row[i]] for closed in closures]
        for day in range(len(filled)):
            for path in range(PATHS):
                by_rank[day, ranks[path]] = filled[day, path]
        for day, quantity in coming_orders(line, totals, means, arriving[i], by_rank, theirs, ours, blocked):
            for path in range(PATHS):
                units[day, path] += quantity[ranks[path]]
    return units


def _add(demand: Demand, row: int, units: Floats, own_sales: Floats) -> None:
    totals = units.cumsum(axis=0) + own_sales
    demand.mean[row] += units.mean(axis=1)
    demand.spread[row] = np.sqrt(demand.spread[row] ** 2 + units.var(axis=1))
    demand.quantiles[row] = np.sort(totals)[:, (np.array(LEVELS) * PATHS).astype(int)]
    demand.whole[row] &= (units % 1 == 0).all()


@compiled
def _own_sales(quantiles: Floats, ranks: Ints) -> Floats:
    """Running totals that never fall, shape (periods, PATHS)."""
    knots = knots_by_day(quantiles, len(quantiles), 1, 0.0, False)
    totals = np.zeros((len(quantiles), PATHS))
    for period in range(len(quantiles)):
        for path in range(PATHS):
            before = totals[period - 1, path] if period else 0.0
            totals[period, path] = max(at_rank(knots[period], ranks[path]), before)
    return totals
