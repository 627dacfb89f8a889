"""When orders can be placed, and when they arrive. Days count from the as-of date."""

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Ints
from shelfcast.compiled import compiled
from shelfcast.periods import WEEKDAYS, Calendar
from shelfcast.planning.closures import Closed, closed_stores, closed_suppliers
from shelfcast.tables.schema import Tables

LONGEST_CYCLE_DAYS = 366
# The as-of date is taken for an order day. A replay knows better, and adds this column to `stock`:
RESTS = "days_to_review"


def with_schedule(offers: pl.DataFrame, tables: Tables, calendar: Calendar) -> pl.DataFrame:
    """Add each offer's first `order_day`, that order's `due_day`, and the `next_day` of delivery after it.

    `supplier_closed` says that a closure, not just the weekday, forbids an order on the as-of date.
    """
    stores, suppliers = closed_stores(offers, tables, calendar), closed_suppliers(offers, tables, calendar)
    offers = offers.with_columns(weekdays=_order_weekdays(calendar))
    rests = tables.stock[RESTS].gather(offers["series"]) if RESTS in tables.stock else 0
    terms = offers.select("lead_time_days", "review_days", "weekdays", rests=rests).cast(pl.Int64)
    days = np.empty((terms.height, 3), np.int64)
    _schedule(np.ascontiguousarray(terms.to_numpy(writable=True)), suppliers, stores, days)
    return offers.with_columns(
        order_day=days[:, 0],
        due_day=days[:, 1],
        next_day=days[:, 2],
        supplier_closed=suppliers.grid[suppliers.row, 0],
    )


def _order_weekdays(calendar: Calendar) -> pl.Expr:
    """A bit per order weekday, from the as-of date's own on; 0 where none is named."""
    text = pl.col("order_weekdays").fill_null("")
    return pl.sum_horizontal(
        text.str.contains(WEEKDAYS[(calendar.as_of.weekday() + day) % 7][:3]).cast(pl.Int64) * 2**day
        for day in range(7)
    )


@compiled
def _schedule(terms: Ints, suppliers: Closed, stores: Closed, days: Ints) -> None:
    """Fill `days`. Rows are not assigned whole: compiling that takes seconds."""
    for i in range(len(terms)):
        lead, review, weekdays, rests = terms[i, 0], terms[i, 1], terms[i, 2], terms[i, 3]
        theirs, ours = suppliers.grid[suppliers.row[i]], stores.grid[stores.row[i]]
        order = _order_day(rests, weekdays, theirs)
        due = delivery_day(order + lead, theirs, ours)
        days[i, 0], days[i, 1] = order, due
        days[i, 2] = next_delivery(order, due, lead, review, weekdays, theirs, ours)


@compiled
def next_delivery(
    order: int, due: int, lead: int, review: int, weekdays: int, theirs: Flags, ours: Flags
) -> int:
    following = due
    # A closure can push several orders onto one delivery day; the cycle ends at the one after.
    while following <= due:
        order = next_order_day(order, review, weekdays, theirs)
        following = delivery_day(order + lead, theirs, ours)
    # A closure with no end in sight is not bridged.
    return following if following - due <= LONGEST_CYCLE_DAYS else due + review


@compiled
def next_order_day(day: int, review: int, weekdays: int, closed: Flags) -> int:
    return _order_day(day + (1 if weekdays else review), weekdays, closed)


@compiled
def _order_day(day: int, weekdays: int, closed: Flags) -> int:
    while (day < len(closed) and closed[day]) or (weekdays and not weekdays >> day % 7 & 1):
        day += 1
    return day


@compiled
def delivery_day(day: int, supplier_closed: Flags, store_closed: Flags) -> int:
    while day < len(store_closed) and (supplier_closed[day] or store_closed[day]):
        day += 1
    return day
