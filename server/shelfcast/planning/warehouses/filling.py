"""All that a warehouse's stores will order, given that they order again what it cannot fill."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shelfcast.arrays import Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.forecasting.paths import PATHS
from shelfcast.planning.closures import Closed
from shelfcast.planning.shortfalls import by_day, knots_by_day
from shelfcast.planning.warehouses.store_orders import coming_orders

CRUMB = 1e-6  # of a unit: what adding up amounts may be off by


class Stores(NamedTuple):
    """The lines that order from warehouses, sorted by the warehouse's series."""

    lines: NDArray[Any]
    quantiles: Floats  # (series, periods, LEVELS): of the whole chain
    mean: Floats  # (lines, periods): running totals
    arriving: Floats  # (series, days)
    closures: tuple[Closed, Closed, Closed]  # the supplier's, the store's, and the item's blocks
    shuffles: Ints  # (some, PATHS): a store's rank on each path
    period_days: int


@compiled
def orders_while_short(
    stores: Stores, warehouses: NDArray[Any], gained: Floats, sales: Floats, units: Floats
) -> None:
    """Fill `units` (warehouses, days, PATHS). For its `waiting_days`, a warehouse ships only what it has.

    `gained` (warehouses, days) is its deliveries less its certain shipments, and `sales` (warehouses,
    periods, PATHS) the running totals of its own. A round settles the shares up to one more delivery.
    """
    for w in range(len(warehouses)):
        own = warehouses[w]
        filled = np.ones((own.waiting_days, PATHS))
        for _ in range(own.waiting_days + 1):
            _orders(stores, own.first, own.stop, filled, units[w])
            if _settle(units[w], own.stock, gained[w], sales[w], stores.period_days, filled):
                break


@compiled
def _orders(stores: Stores, first: int, stop: int, filled: Floats, units: Floats) -> None:
    """Fill `units` (days, PATHS) with what these lines order after today, if they get the shares `filled`."""
    days, period_days, by_rank = len(units), stores.period_days, np.empty_like(filled)
    units[:] = 0
    for i in range(first, stop):
        line, ranks = stores.lines[i], stores.shuffles[(i - first) % len(stores.shuffles)]
        totals = knots_by_day(stores.quantiles[line.series], days, period_days, line.elapsed, line.supplies)
        means = by_day(stores.mean[i].reshape(-1, 1), days, period_days, line.elapsed, line.supplies)[:, 0]
        if line.stopped and means[min(line.cover_days, days) - 1] < 1:
            totals[:], means[:] = 0, 0
        theirs, ours, blocked = [closed.grid[closed.row[i]] for closed in stores.closures]
        for day in range(len(filled)):
            for path in range(PATHS):
                by_rank[day, ranks[path]] = filled[day, path]
        arriving = stores.arriving[line.series]
        for day, quantity in coming_orders(line, totals, means, arriving, by_rank, theirs, ours, blocked):
            for path in range(PATHS):
                units[day, path] += quantity[ranks[path]]


@compiled
def _settle(
    asked: Floats, stock: float, gained: Floats, sales: Floats, period_days: int, filled: Floats
) -> bool:
    """Set `filled` to the share of each first day's orders that can be shipped. True if it was so already."""
    settled = True
    for path in range(PATHS):
        balance, unmet = stock, 0.0
        for day in range(len(filled)):
            period, wanted = day // period_days, asked[day, path]
            balance += gained[day] - wanted
            if day % period_days == 0:
                balance -= sales[period, path] - (sales[period - 1, path] if period else 0.0)
            missed = max(-balance - unmet, 0.0)
            unmet += missed
            shipped, assumed = max(wanted - missed, 0.0), wanted * filled[day, path]
            settled &= abs(shipped - assumed) <= CRUMB * (1 + 10 * assumed)
            filled[day, path] = shipped / wanted if wanted > 0 else unmet == 0
    return settled
