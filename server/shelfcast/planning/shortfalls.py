"""How far a shelf falls short by each day, read off the forecast's quantiles.

Orders are sized on demand paths. Weighing thousands of stores against each other takes something
quicker, so here each quantile of the running total stands for a path.
"""

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.compiled import compiled
from shelfcast.forecasting.demand import LEVELS

KNOTS = np.array([0, *LEVELS, 1.0])
MIDDLE = len(KNOTS) // 2
_NEVER = -1e18


@compiled
def knots_by_day(quantiles: Floats, days: int, period_days: int, elapsed: float, at_once: bool) -> Floats:
    """One series' demand from its count to the end of each day: (periods, LEVELS) to (days, KNOTS)."""
    totals, levels = np.empty((days, len(KNOTS))), by_day(quantiles, days, period_days, elapsed, at_once)
    for day in range(days):
        for level in range(levels.shape[1]):
            totals[day, level + 1] = levels[day, level]
        totals[day, 0] = 1.5 * totals[day, 1] - 0.5 * totals[day, 2]
        totals[day, -1] = 1.5 * totals[day, -2] - 0.5 * totals[day, -3]
    return totals


@compiled
def by_day(totals: Floats, days: int, period_days: int, elapsed: float, at_once: bool) -> Floats:
    """Running totals, from (periods, n) to (days, n): even within a period, or all on its first day."""
    daily = np.empty((days, totals.shape[1]))
    for day in range(days):
        period, weekday = divmod(day, period_days)
        share = 1.0 if at_once else (weekday + 1) / period_days
        for n in range(totals.shape[1]):
            before = totals[period - 1, n] if period else 0.0
            gone = totals[0, n] * elapsed / period_days
            daily[day, n] = before + share * (totals[period, n] - before) - gone
    return daily


@compiled
def shortfalls(totals: Floats, stock: float, arriving: Floats, first_day: int) -> Floats:
    """What would have to come on `first_day` for the shelf to last through each day, shape (days, KNOTS).

    It is negative where stock is to spare. Sales lost before `first_day` are no part of it.
    """
    short = np.full(totals.shape, _NEVER)
    lost, supply = np.zeros(len(KNOTS)), stock
    for day in range(len(totals)):
        supply += arriving[day]
        worst = _NEVER
        for knot in range(len(KNOTS)):
            if day < first_day:
                lost[knot] = max(lost[knot], totals[day, knot] - supply)
                continue
            # Demand that met an empty shelf takes its variance with it.
            off, spent = totals[day, knot] - totals[day, MIDDLE], lost[knot] - lost[MIDDLE]
            if spent:
                off = np.sign(off) * np.sqrt(max(off**2 - spent**2, 0.0))
            used = totals[day, MIDDLE] - lost[MIDDLE] + off
            short[day, knot] = worst = max(worst, used - supply, short[day - 1, knot] if day else _NEVER)
    return short


@compiled
def quantile(knots: Floats, level: float) -> float:
    upper = 1
    while upper < len(KNOTS) - 1 and KNOTS[upper] < level:
        upper += 1
    share = (level - KNOTS[upper - 1]) / (KNOTS[upper] - KNOTS[upper - 1])
    return float(knots[upper - 1] + share * (knots[upper] - knots[upper - 1]))


@compiled
def chance_above(knots: Floats, units: float) -> float:
    if units >= knots[-1]:
        return 0.0
    if units < knots[0]:
        return 1.0
    upper = 1
    while knots[upper] <= units:
        upper += 1
    share = (units - knots[upper - 1]) / (knots[upper] - knots[upper - 1])
    return float(1 - KNOTS[upper - 1] - share * (KNOTS[upper] - KNOTS[upper - 1]))


@compiled
def mean_above(knots: Floats, units: float) -> float:
    """The mean number of units by which the shortfall exceeds `units`."""
    total = 0.0
    for upper in range(1, len(KNOTS)):
        low, high = knots[upper - 1] - units, knots[upper] - units
        if high > 0:
            mean = (low + high) / 2 if low >= 0 else high**2 / (2 * (high - low))
            total += mean * (KNOTS[upper] - KNOTS[upper - 1])
    return total
