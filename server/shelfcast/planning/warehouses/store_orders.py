"""What one store will order from its warehouse on its coming order days, from low demand to high."""

import numpy as np

from shelfcast.arrays import Flags, Floats
from shelfcast.compiled import compiled
from shelfcast.forecasting.paths import PATHS
from shelfcast.planning.lots import rounded_up
from shelfcast.planning.needs import Line
from shelfcast.planning.schedule import delivery_day, next_delivery, next_order_day
from shelfcast.planning.shortfalls import KNOTS, quantile

MOST_BUFFER = 3.0  # a quiet spell's share says little of the season that follows it

_RANKS = (np.arange(PATHS) + 0.5) / PATHS
_KNOT = np.searchsorted(KNOTS, _RANKS) - 1
_WEIGHT = (_RANKS - KNOTS[_KNOT]) / np.diff(KNOTS)[_KNOT]


@compiled
def at_rank(knots: Floats, rank: int) -> float:
    """One of PATHS equally likely values, from the lowest up."""
    low = knots[_KNOT[rank]]
    return float(low + _WEIGHT[rank] * (knots[_KNOT[rank] + 1] - low))


@compiled
def coming_orders(
    line: Line,
    totals: Floats,
    mean: Floats,
    arriving: Floats,
    filled: Floats,
    theirs: Flags,
    ours: Flags,
    blocked: Flags,
) -> list[tuple[int, Floats]]:
    """Each order day after today, with its quantity at each rank of demand, shape (PATHS,).

    `totals` (days, KNOTS) and `mean` (days,) are the demand so far, and `arriving` includes today's order.
    An order tops the shelf up to the demand until the next delivery and a buffer. Lost sales are not bought.
    `filled` (first days, PATHS) is the share of an order that the warehouse can ship; later ones come whole.
    """
    supply, days = line.stock + arriving.cumsum(), len(totals)
    ordered, lost = np.zeros(PATHS), np.zeros(PATHS)
    orders: list[tuple[int, Floats]] = []
    checked = 1
    day = line.order_day or next_order_day(line.order_day, line.review_days, line.weekdays, theirs)
    while day < days:
        due = delivery_day(day + line.lead_time_days, theirs, ours)
        following = next_delivery(
            day, due, line.lead_time_days, line.review_days, line.weekdays, theirs, ours
        )
        if not (blocked[day] or blocked[min(due, len(blocked) - 1)]):
            before, until = _ahead(line, mean, day, due), _ahead(line, mean, day, following)
            wanted = until * (1 + _buffer(line, totals, mean, following - day)) + line.min_stock
            most = np.inf
            if line.shelf_life_days and line.shelf_life_days <= following - due:
                most = _ahead(line, mean, day, due + line.shelf_life_days) - before - line.step / 2
            early, late = supply[min(due, days) - 1], supply[min(following, days) - 1]
            # The shelf may also run empty before an open order arrives.
            for delivery in range(checked, min(due, days)):
                if arriving[delivery]:
                    gap = _ahead(line, mean, day, delivery) - supply[delivery - 1]
                    so_far = totals[min(day, delivery) - 1]
                    for rank in range(PATHS):
                        lost[rank] = max(lost[rank], at_rank(so_far, rank) - ordered[rank] + gap)
            quantity, checked = np.empty(PATHS), due
            for rank in range(PATHS):
                used = max(at_rank(totals[day - 1], rank), 0.0) - ordered[rank]
                lost[rank] = max(lost[rank], used + before - early)
                need = used + wanted - lost[rank] - late - line.unit / 2
                quantity[rank] = rounded_up(min(need, most), line.smallest, line.step)
                ordered[rank] += quantity[rank] * (filled[day, rank] if day < len(filled) else 1.0)
            orders.append((day, quantity))
        day = next_order_day(day, line.review_days, line.weekdays, theirs)
    return orders


@compiled
def _ahead(line: Line, mean: Floats, day: int, stop: int) -> float:
    """Mean demand from `day` until `stop`. Past the line's cover it keeps its pace, whatever the horizon."""
    seen = min(stop, day + line.cover_days, len(mean))
    return float((mean[seen - 1] - mean[day - 1]) * (stop - day) / (seen - day)) if stop > day else 0.0


@compiled
def _buffer(line: Line, totals: Floats, mean: Floats, days: int) -> float:
    """The safety stock for that many days, as a share of their demand. It is taken to stay as it is today."""
    last = min(days, line.cover_days, len(mean)) - 1
    if mean[last] < line.unit / 100:
        return 0.0
    return float(min(max(quantile(totals[last], line.level), 0.0) / mean[last] - 1, MOST_BUFFER))
