"""When each store was open and reporting, and when it will be open."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats
from shelfcast.forecasting.history.groups import Groups
from shelfcast.forecasting.history.spans import by_period
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.forecasting.smoothing import around, latest, ratio, upcoming

BUSY_ROWS = 8  # a store with this many sales rows on a usual day does not sell nothing by chance
HABIT_WEEKS = 4
LONGEST_WEEKEND = 6  # a market stall's


@dataclass(frozen=True)
class Opening:
    """Shares of each period, shape (stores, periods)."""

    reported: Floats  # past periods: open, with its sales on record
    open: Floats  # all periods


def store_opening(
    sales: pl.DataFrame, store_days: pl.DataFrame, groups: Groups, timeline: Timeline
) -> Opening:
    """`sales` is from `past_rows`."""
    stores, days, today = groups.stores.height, timeline.length * timeline.days, timeline.past * timeline.days
    stated, closed = np.zeros((2, stores, days), bool)
    known = groups.per_store(store_days.drop_nulls("closed")).with_columns(day=timeline.day(pl.col("date")))
    row, day, shut = known.filter(pl.col("day").is_between(0, days - 1)).select("row", "day", "closed")
    stated[row, day], closed[row, day] = True, shut

    rows = np.zeros((stores, today), np.float32)
    counts = groups.per_store(sales.group_by("store", "date", "days").len())
    start = timeline.day(pl.col("date"))
    counts = counts.with_columns(day=pl.int_ranges(start, start + pl.col("days"))).explode("day")
    row, day, count = counts.select("row", "day", "len")
    rows[row, day] = count

    active = rows > 0
    reporting = (latest(active) >= 0) & (upcoming(active) < today)
    usual = ratio(around(rows, 28), around(active.astype(np.float32), 28))
    dark = ~active & ~closed[:, :today] & ((usual >= BUSY_ROWS) | _stalls(active, reporting)[:, None])
    reported = reporting & ~dark & ~closed[:, :today]

    weekday = np.arange(today, days) % 7
    closed[:, today:] |= _habit(closed[:, :today], reporting)[:, weekday] & ~stated[:, today:]
    closed[:, today:] |= _habit(dark, reporting)[:, weekday]
    return Opening(
        by_period(reported.astype(np.float32), timeline), by_period((~closed).astype(np.float32), timeline)
    )


def _stalls(active: Flags, reporting: Flags) -> Flags:
    """The stores that sell on one weekday only, and nearly every week: however small, that is no chance."""
    weeks = np.stack([active[:, weekday::7].sum(1) for weekday in range(7)])
    regular = weeks.max(0) >= np.maximum(HABIT_WEEKS, 0.8 * reporting.sum(1) / 7)
    stalls: Flags = regular & ((weeks > 0).sum(0) == 1)
    return stalls


def _habit(shut: Flags, reporting: Flags) -> Flags:
    """The weekdays on which each store has been shut every week of late, shape (stores, 7)."""
    telling = reporting & (upcoming(~shut) - latest(~shut) - 1 <= LONGEST_WEEKEND)  # a refit is no habit
    habit = np.zeros((len(shut), 7), bool)
    for weekday in range(7):
        counts, was_shut = telling[:, weekday::7][:, ::-1], shut[:, weekday::7][:, ::-1]
        recent = counts & (counts.cumsum(1) <= HABIT_WEEKS)
        habit[:, weekday] = (recent.sum(1) >= 2) & (was_shut | ~recent).all(1)
    return habit
