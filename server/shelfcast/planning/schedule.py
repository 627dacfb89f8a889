"""When orders can be placed, and when they arrive. Days count from the as-of date."""

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Ints
from shelfcast.compiled import compiled
from shelfcast.periods import MAX_HORIZON_DAYS, WEEKDAYS, Calendar
from shelfcast.tables.schema import Tables

LONGEST_CYCLE_DAYS = 366


def with_schedule(offers: pl.DataFrame, tables: Tables, calendar: Calendar) -> pl.DataFrame:
    """Add each offer's first `order_day`, that order's `due_day`, and the `next_day` of delivery after it.

    `supplier_closed` says that a closure, not just the weekday, forbids an order on the as-of date.
    """
    closed_days = tables.store_days.filter("closed").select("store", start="date", end="date")
    store, store_closed = _closed(offers, closed_days, "store", calendar)
    supplier, supplier_closed = _closed(offers, tables.supplier_closures, "supplier", calendar)
    days = _schedule(
        offers["lead_time_days"].to_numpy(writable=True),
        offers["review_days"].to_numpy(writable=True),
        offers.select(_order_weekdays(calendar)).to_series().to_numpy(writable=True),
        supplier,
        supplier_closed,
        store,
        store_closed,
    )
    return offers.with_columns(
        order_day=days[:, 0],
        due_day=days[:, 1],
        next_day=days[:, 2],
        supplier_closed=supplier_closed[supplier, 0],
    )


def _order_weekdays(calendar: Calendar) -> pl.Expr:
    """A bit per order weekday, from the as-of date's own on; 0 where none is named."""
    text = pl.col("order_weekdays").fill_null("")
    return pl.sum_horizontal(
        text.str.contains(WEEKDAYS[(calendar.as_of.weekday() + day) % 7][:3]).cast(pl.Int64) * 2**day
        for day in range(7)
    )


def _closed(offers: pl.DataFrame, spans: pl.DataFrame, side: str, calendar: Calendar) -> tuple[Ints, Flags]:
    """Each offer's row in a grid of closed days, and that grid. Row 0 is for those that never close."""
    names = spans.select(side).unique().with_row_index("row", offset=1)
    first = calendar.day(pl.col("start")).clip(0, MAX_HORIZON_DAYS)
    stop = (calendar.day(pl.col("end")) + 1).clip(0, MAX_HORIZON_DAYS)
    days = (
        spans.join(names, on=side).select("row", day=pl.int_ranges(first, stop)).explode("day").drop_nulls()
    )
    grid = np.zeros((names.height + 1, MAX_HORIZON_DAYS), np.bool_)
    grid[days["row"].to_numpy(), days["day"].to_numpy()] = True
    rows = offers.select(side).join(names, on=side, how="left", maintain_order="left")["row"]
    return rows.fill_null(0).to_numpy(writable=True), grid


@compiled
def _schedule(
    lead: Ints,
    review: Ints,
    weekdays: Ints,
    supplier: Ints,
    supplier_closed: Flags,
    store: Ints,
    store_closed: Flags,
) -> Ints:
    days = np.empty((len(lead), 3), np.int64)
    for i in range(len(lead)):
        theirs, ours = supplier_closed[supplier[i]], store_closed[store[i]]
        first = order = _order_day(0, weekdays[i], theirs)
        due = following = _delivery_day(first + lead[i], theirs, ours)
        # A closure can push several orders onto one delivery day; the cycle ends at the one after.
        while following <= due:
            order = _order_day(order + (1 if weekdays[i] else review[i]), weekdays[i], theirs)
            following = _delivery_day(order + lead[i], theirs, ours)
        # A closure with no end in sight is not bridged.
        days[i] = first, due, following if following - due <= LONGEST_CYCLE_DAYS else due + review[i]
    return days


@compiled
def _order_day(day: int, weekdays: int, closed: Flags) -> int:
    while (day < len(closed) and closed[day]) or (weekdays and not weekdays >> day % 7 & 1):
        day += 1
    return day


@compiled
def _delivery_day(day: int, supplier_closed: Flags, store_closed: Flags) -> int:
    while day < len(store_closed) and (supplier_closed[day] or store_closed[day]):
        day += 1
    return day
