"""How many units an order would have to bring, on each demand path."""

from typing import Any, NamedTuple

import numpy as np

from shelfcast.arrays import Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.forecasting.paths import PATHS, RANK_SCORES
from shelfcast.planning.across_paths import path_mean
from shelfcast.planning.lines import WEEKS_PAST_CYCLE

Line = Any  # a NumPy record with the fields of `quantities.FIELDS`

# How late this delivery and the next are on each path, in standard deviations. The two are independent.
_LATE, _NEXT_LATE = (RANK_SCORES[np.arange(PATHS) * stride % PATHS] for stride in (75, 99))


class Needs(NamedTuple):
    """Each path's need at a few days of the cycle, at its end, and weekly after it."""

    units: Floats  # (checks, PATHS): what keeps the shelf stocked until then; negative if stock is to spare
    days: Floats  # (checks, PATHS): the days of holding that stock left at that check stands for
    end: int  # the check on the cycle's last day
    sellable: Floats  # (PATHS,): what would sell before it spoils
    rate: float  # mean demand per day, from the delivery on
    left: float  # mean stock just before the delivery


@compiled
def path_needs(line: Line, totals: Floats, arriving: Floats, period_days: int) -> Needs:
    """`totals` (days, PATHS) is the demand so far, and `arriving` (days,) the other deliveries."""
    last, longest = len(totals) - 1, 0
    first_day, last_day = np.empty(PATHS, np.int64), np.empty(PATHS, np.int64)
    due_day, next_day, sd = line.due_day, line.next_day, line.lead_time_sd_days
    for path in range(PATHS):
        first_day[path] = min(max(int(np.rint(due_day + sd * _LATE[path])), 0), last)
        following = int(np.rint(next_day + sd * _NEXT_LATE[path]))
        last_day[path] = min(max(following - 1, first_day[path]), last)
        longest = max(longest, last_day[path] - first_day[path])
    short, left = _play(line, totals, arriving, first_day)

    end = longest // period_days
    checks = end + 1 + WEEKS_PAST_CYCLE
    units, days = np.empty((checks, PATHS)), np.empty((checks, PATHS))
    for check in range(checks):
        span = period_days if check <= end else 7
        for path in range(PATHS):
            day = last_day[path] + (check - end) * span
            units[check, path] = short[np.uint64(min(max(day, first_day[path]), last)), path]
            days[check, path] = min(max(day - first_day[path] + 1, 0), span) if day <= last else 0

    sold_before = path_mean(totals[due_day - 1]) if due_day else 0.0
    rate = max(path_mean(totals[last]) - sold_before, 0.0) / (last + 1 - due_day)
    sellable, life = np.empty(PATHS), line.shelf_life_days
    for path in range(PATHS):
        expiry = first_day[path] + life - 1
        sellable[path] = (
            short[min(expiry, last), path] - line.min_stock + rate * max(expiry - last, 0) if life else np.inf
        )
    return Needs(units, days, end, sellable, rate, left)


@compiled
def _play(line: Line, totals: Floats, arriving: Floats, first_day: Ints) -> tuple[Floats, float]:
    """Run the shelf without the order. Returns each path's need by day, and the mean stock when it is due.

    Sales lost before the delivery are no part of the need. The oldest stock sells first, and the
    stock on hand, whose age is unknown, counts as fresh. What is due together with the order is as
    early or late as it, so a rerun adds nothing.
    """
    short = np.empty((len(totals), PATHS))
    stock, fresh, before = np.empty(PATHS), np.empty(PATHS), np.empty(PATHS)
    lost, worst = np.empty(PATHS), np.empty(PATHS)
    for path in range(PATHS):
        stock[path], fresh[path], before[path] = line.stock, line.stock, 0.0
        lost[path], worst[path] = 0.0, -np.inf
    left, together, min_stock = 0.0, arriving[line.due_day], line.min_stock
    for day in range(len(totals)):
        expired = day - line.shelf_life_days
        if 0 <= expired < day:
            others = (0.0 if expired == line.due_day else arriving[expired]) + (
                0.0 if expired else line.stock
            )
            for path in range(PATHS):
                fresh[path] -= others + (together if first_day[path] == expired else 0.0)
                good = fresh[path] if fresh[path] > 0 else 0.0
                stock[path] = good if good < stock[path] else stock[path]
        if day == line.due_day:
            left = path_mean(stock)
        others = 0.0 if day == line.due_day else arriving[day]
        for path in range(PATHS):
            received = others + (together if first_day[path] == day else 0.0)
            balance = stock[path] + received - (totals[day, path] - before[path])
            kept, counts = balance if balance > 0 else 0.0, day >= first_day[path]
            missed = lost[path] + (kept - balance if counts else 0.0)
            need, so_far = min_stock + missed - kept, worst[path]
            short[day, path] = worst[path] = need if counts & (need > so_far) else so_far
            stock[path], before[path], lost[path] = kept, totals[day, path], missed
            fresh[path] += received
    return short, left
