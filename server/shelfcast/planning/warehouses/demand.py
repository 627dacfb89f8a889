"""A warehouse's demand: what its stores will order, and what it sells itself."""

from dataclasses import replace
from functools import cache

import numpy as np
import polars as pl

from shelfcast.arrays import Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.forecasting.demand import LEVELS, Demand
from shelfcast.forecasting.forecast import Forecast
from shelfcast.forecasting.paths import PATHS
from shelfcast.planning.chunks import in_chunks
from shelfcast.planning.closures import blocked_series, closed_stores, closed_suppliers
from shelfcast.planning.costs import LEVEL
from shelfcast.planning.position import units_by_day
from shelfcast.planning.shortfalls import knots_by_day
from shelfcast.planning.warehouses.filling import Stores, orders_while_short
from shelfcast.planning.warehouses.levels import COVER_DAYS, PREFERRED
from shelfcast.planning.warehouses.store_orders import at_rank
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
    arriving = units_by_day(coming, lines.height, days)
    certain, shipped = (
        units_by_day(_certain(lines, of), lines.height, days)[rows] for of in ("asked", "quantity")
    )
    stores = _stores(forecast, rows, tables, lines, arriving)
    warehouses = lines[rows].select(
        "stock",
        # Until its own next order can arrive, a warehouse has only its stock and its open orders to ship.
        waiting_days=pl.col("due_day").clip(0, days) * pl.col("restocked"),
        first=np.searchsorted(stores.lines["source"], rows),
        stop=np.searchsorted(stores.lines["source"], rows, "right"),
    )
    records, gained = warehouses.to_numpy(structured=True), arriving[rows] - shipped

    def work(chunk: Ints) -> None:
        units, sales = np.empty((len(chunk), days, PATHS)), np.empty((len(chunk), demand.horizon, PATHS))
        _own_sales(demand.quantiles[rows[chunk]], _shuffles()[0], sales)
        orders_while_short(stores, records[chunk], gained[chunk], sales, units)
        units += certain[chunk, :, None]
        _add(demand, rows[chunk], units.reshape(len(chunk), -1, period_days, PATHS).sum(axis=2), sales)

    in_chunks(np.arange(len(rows)), days, work)


def _stores(forecast: Forecast, rows: Ints, tables: Tables, lines: pl.DataFrame, arriving: Floats) -> Stores:
    calendar, demand = forecast.calendar, forecast.demand
    lines = lines.filter(pl.col("source").is_in(rows), "active", ~pl.col("replaced")).sort("source", "series")
    records = lines.select(
        pl.col("series", "source", "stock", "min_stock", "elapsed", "supplies", "unit", "step", "smallest"),
        pl.col("stopped", "order_day", "lead_time_days", "review_days", "weekdays"),
        pl.col("shelf_life_days").fill_null(0),
        level=LEVEL,
        cover_days=COVER_DAYS,
    ).to_numpy(structured=True)
    closures = (
        closed_suppliers(lines.select(supplier=PREFERRED), tables, calendar),
        closed_stores(lines, tables, calendar),
        blocked_series(lines, tables, calendar),
    )
    mean = demand.mean[records["series"]].cumsum(axis=1, dtype=np.float64)
    return Stores(records, demand.quantiles, mean, arriving, closures, _shuffles()[1:], calendar.period.days)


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


def _add(demand: Demand, rows: Ints, units: Floats, own_sales: Floats) -> None:
    """`units` are each period's and `own_sales` running totals, both of shape (rows, periods, PATHS)."""
    demand.mean[rows] += units.mean(axis=2)
    demand.spread[rows] = np.sqrt(demand.spread[rows] ** 2 + units.var(axis=2))
    demand.whole[rows] &= (units == np.rint(units)).all(axis=(1, 2))
    totals = units.cumsum(axis=1) + own_sales
    totals.sort()
    demand.quantiles[rows] = totals[..., (np.array(LEVELS) * PATHS).astype(int)]


@compiled
def _own_sales(quantiles: Floats, ranks: Ints, totals: Floats) -> None:
    """Fill `totals` (warehouses, periods, PATHS) with running totals that never fall."""
    periods = totals.shape[1]
    for w in range(len(totals)):
        knots = knots_by_day(quantiles[w], periods, 1, 0.0, False)
        for period in range(periods):
            for path in range(PATHS):
                before = totals[w, period - 1, path] if period else 0.0
                totals[w, period, path] = max(at_rank(knots[period], ranks[path]), before)
