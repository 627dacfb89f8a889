"""How many units an order would have to bring, on each demand path."""

from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from shelfcast.arrays import Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.forecasting.demand import PATHS
from shelfcast.planning.lines import WEEKS_PAST_CYCLE

Line = Any  # a NumPy record with the fields of `quantities.FIELDS`

# How late this delivery and the next are on each path, in standard deviations. The two are independent.
_SCORES = np.array([NormalDist().inv_cdf((rank + 0.5) / PATHS) for rank in range(PATHS)])
_LATE, _NEXT_LATE = (_SCORES[np.arange(PATHS) * stride % PATHS] for stride in (75, 99))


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
    last = len(totals) - 1
    first_day, last_day = np.empty(PATHS, np.int64), np.empty(PATHS, np.int64)
    for path in range(PATHS):
        first_day[path] = min(max(round(line.due_day + line.lead_time_sd_days * _LATE[path]), 0), last)
        following = round(line.next_day + line.lead_time_sd_days * _NEXT_LATE[path])
        last_day[path] = min(max(following - 1, first_day[path]), last)
    short, left = _play(line, totals, arriving, first_day)

    end = (last_day - first_day).max() // period_days
    units = np.empty((end + 1 + WEEKS_PAST_CYCLE, PATHS))
    days = np.empty_like(units)
    for check in range(len(units)):
        span = period_days if check <= end else 7
        for path in range(PATHS):
            day = last_day[path] + (check - end) * span
            units[check, path] = short[min(max(day, first_day[path]), last), path]
            days[check, path] = min(max(day - first_day[path] + 1, 0), span) if day <= last else 0

    sold_before = totals[line.due_day - 1].mean() if line.due_day else 0.0
    rate = max(totals[last].mean() - sold_before, 0.0) / (last + 1 - line.due_day)
    sellable = np.full(PATHS, np.inf)
    if line.shelf_life_days:
        for path in range(PATHS):
            expiry = first_day[path] + line.shelf_life_days - 1
            sellable[path] = short[min(expiry, last), path] - line.min_stock + rate * max(expiry - last, 0)
    return Needs(units, days, end, sellable, rate, left)


@compiled
def _play(line: Line, totals: Floats, arriving: Floats, first_day: Ints) -> tuple[Floats, float]:
    """Run the shelf without the order. Returns each path's need by day, and the mean stock when it is due.

    Sales lost before the delivery are no part of the need. The oldest stock sells first, and the
    stock on hand, whose age is unknown, counts as fresh.
    """
    short = np.empty(totals.shape)
    stock, fresh = np.full(PATHS, line.stock), np.full(PATHS, line.stock)
    before, lost, worst = np.zeros(PATHS), np.zeros(PATHS), np.full(PATHS, -np.inf)
    left = 0.0
    for day in range(len(totals)):
        expired = day - line.shelf_life_days
        if 0 <= expired < day:
            fresh -= _received(line, arriving, first_day, expired) + (0.0 if expired else line.stock)
            stock = np.minimum(stock, np.maximum(fresh, 0.0))
        if day == line.due_day:
            left = stock.mean()
        received = _received(line, arriving, first_day, day)
        for path in range(PATHS):
            balance = stock[path] + received[path] - (totals[day, path] - before[path])
            fresh[path] += received[path]
            before[path] = totals[day, path]
            stock[path] = max(balance, 0.0)
            if day >= first_day[path]:
                lost[path] += stock[path] - balance
                worst[path] = max(worst[path], line.min_stock + lost[path] - stock[path])
            short[day, path] = worst[path]
    return short, left


@compiled
def _received(line: Line, arriving: Floats, first_day: Ints, day: int) -> Floats:
    """What is due together with the order is as early or late as it, so a rerun adds nothing."""
    others = 0.0 if day == line.due_day else arriving[day]
    received: Floats = others + arriving[line.due_day] * (first_day == day)
    return received
