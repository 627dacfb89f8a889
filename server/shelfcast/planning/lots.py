"""The best of the quantities that a supplier accepts, for one line's needs."""

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.compiled import compiled, vectorised
from shelfcast.forecasting.paths import PATHS
from shelfcast.planning.across_paths import nth_lowest, path_max, path_median, rounding_error
from shelfcast.planning.needs import Line, Needs


@compiled
def best_quantity(line: Line, needs: Needs, smallest: float, step: float, sellable: Floats) -> float:
    """Of 0, `smallest`, `smallest + step`...: the least that meets the service level, or the cheapest."""
    need = needs.units[needs.end]
    if not np.isnan(line.service_level):
        rank = int(np.ceil(line.service_level * PATHS)) - 1
        enough = nth_lowest(need, rank) if rank >= 0 else 0.0
        return rounded_up(enough, smallest, step)
    # The shelf minimum is kept whatever it costs.
    low = _lots_for(path_median(need), smallest, step) if line.min_stock else 0
    high = _lots_for(path_max(need), smallest, step)
    while low < high:
        lots = (low + high + 1) // 2
        start, stop = _quantity(lots - 1, smallest, step), _quantity(lots, smallest, step)
        if _gain(line, needs, sellable, start, stop - start) > 0:
            low = lots
        else:
            high = lots - 1
    return _quantity(low, smallest, step)


@compiled
def most_in_time(sellable: Floats, smallest: float, step: float) -> float:
    """The largest quantity whose last lot is expected to sell at least half before it spoils."""
    low, high = 0, _lots_for(path_max(sellable), smallest, step)
    while low < high:
        lots = (low + high + 1) // 2
        start, stop = _quantity(lots - 1, smallest, step), _quantity(lots, smallest, step)
        if mean_sold(sellable, start, stop - start) >= (stop - start) / 2:
            low = lots
        else:
            high = lots - 1
    return _quantity(low, smallest, step)


@compiled
def _gain(line: Line, needs: Needs, sellable: Floats, start: float, size: float) -> float:
    """What buying `size` more units on top of `start` saves, against buying them later or never.

    The lot must pay by the end of the cycle, and still pay at each check after it: a unit that
    demand no longer wants goes on costing, while one that it does want could be bought then.
    """
    shortage_cost = line.shortage_cost * (1 - _relief(line, needs.rate, size))
    held, least = 0.0, np.inf
    for check in range(len(needs.units)):
        sold, unit_days, opened = _fate(needs.units[check], needs.days[check], sellable, start, size)
        held += unit_days
        if check >= needs.end:
            # What is left of an opened pack sells off sooner than the full one bought in its place would.
            head_start = opened / (2 * needs.rate) if needs.rate > 0 else 0.0
            least = min(least, shortage_cost * sold - line.holding_cost * (held - head_start))
    return float(least / PATHS - line.waste_cost * (size - mean_sold(sellable, start, size)))


@vectorised
def _fate(units: Floats, days: Floats, sellable: Floats, start: float, size: float) -> tuple[float, ...]:
    """Of a lot at one check, summed over the paths: units sold, unit-days held, and sold times unsold."""
    sold = held = opened = 0.0
    for path in range(PATHS):
        used = _within((units[path] if units[path] < sellable[path] else sellable[path]) - start, size)
        held += days[path] * (size - used)
        sold += used
        opened += used * (size - used)
    return sold, held, opened


@compiled
def _within(units: float, most: float) -> float:
    units = units if units > 0 else 0.0
    return units if units < most else most


@compiled
def _relief(line: Line, rate: float, size: float) -> float:
    """The share of a lost sale's cost that the next cycle gives back.

    The next order is placed before this cycle's demand is known, so a unit that is not sold now
    tends to be left in a cycle that is overstocked too. The effect grows with the lead time, and
    vanishes where no more than one lot sells during it. The curve is fitted to the exact optimum.
    """
    unseen = rate * line.due_day
    return 0.5 * (line.due_day / line.next_day) ** 1.5 * (1 - size / unseen) if unseen > size else 0.0


@vectorised
def mean_sold(wanted: Floats, start: float, size: float) -> float:
    """The mean number of the units from `start` to `start + size` that are wanted."""
    sold = 0.0
    for path in range(PATHS):
        sold += _within(wanted[path] - start, size)
    return sold / PATHS


@compiled
def rounded_up(units: float, smallest: float, step: float) -> float:
    return _quantity(_lots_for(units, smallest, step), smallest, step)


@compiled
def _lots_for(units: float, smallest: float, step: float) -> int:
    units -= rounding_error(units)
    return 0 if units <= 0 else 1 + int(np.ceil(max(units - smallest, 0.0) / step))


@compiled
def _quantity(lots: int, smallest: float, step: float) -> float:
    return smallest + (lots - 1) * step if lots else 0.0
