"""What each unit that a store might send or receive is worth to it, in steps of equal worth.

A unit's place counts from the store's present stock: below 0 it is there, and above 0 it would come.
Its worth is the sale that it saves before an order can arrive, less its days on the shelf and its chance
of spoiling. What it cost to buy is the same wherever it lies, and is left out.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shelfcast.arrays import Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.planning.needs import Line
from shelfcast.planning.shortfalls import MIDDLE, chance_above, knots_by_day, mean_above, quantile, shortfalls

# A store keeps what it is about as likely to sell: its own chance counts for more, and the other's for less.
OWN_SALE_WEIGHT = 1.2
DOUBT = 0.05
LONGEST_HOLD_DAYS = 365

_SURPLUS_WEEKS = np.array([0.5, 1, 2, 4, 8, 16, 32])
_MOST_DAY_STEPS = 8
_MOST_STEPS = 64  # of one shelf, without those that its lanes' days add
_HALVINGS = 20


class Shelf(NamedTuple):
    short: Floats  # (days, KNOTS), from `shortfalls`
    gap: Floats  # (KNOTS,): the shortfall before an order can arrive
    fresh: Floats  # (KNOTS,): the last place that sells before it spoils
    full: float  # the place up to which orders fill the shelf; beyond it lies surplus
    rate: float  # demand per day


@compiled
def worth_steps(
    lines: NDArray[Any], quantiles: Floats, arriving: Floats, period_days: int, first: Ints, days: Ints
) -> tuple[Floats, Floats]:
    """The steps that can be sent, as rows of (line, units, worth), and those wanted, as (dock, units, worth).

    A dock is a day on which a line can receive: line i has the docks `first[i]` up to `first[i + 1]`,
    whose `days` rise. A wanted step is at the last dock that is in time for it.
    """
    sent, wanted = (
        np.empty((len(lines) * _MOST_STEPS, 3)),
        np.empty((len(lines) * _MOST_STEPS + len(days), 3)),
    )
    sent_count = wanted_count = 0
    for i in range(len(lines)):
        line, docks = lines[i], days[first[i] : first[i + 1]]
        span = min(max(line.cycle_end, line.shelf_life_days), line.known_days)
        totals = knots_by_day(quantiles[i], span, period_days, line.elapsed, line.supplies)
        if line.stopped and totals[line.cycle_end - 1, MIDDLE] < 0.5:
            totals[:] = 0
        worth = -np.inf
        if line.movable > 0:
            shelf = _shelf(line, totals, arriving[i], 0, True)
            places = _places(line, shelf, -line.movable, 0.0, np.empty(0))
            for step in range(len(places) - 1, 0, -1):
                low, high = places[step - 1], places[step]
                if low < high:
                    worth = max(worth, _worth(line, shelf, (low + high) / 2))
                    sent_count = _add(sent, sent_count, i, high - low, worth)
        worth = np.inf
        if len(docks) and docks[0] < line.cycle_end:
            shelf = _shelf(line, totals, arriving[i], docks[0], False)
            passed = _passed(line, shelf, docks)
            places = _places(line, shelf, 0.0, _room(line, shelf), passed)
            for step in range(1, len(places)):
                low, high = places[step - 1], places[step]
                if low < high:
                    worth, dock = min(worth, _worth(line, shelf, (low + high) / 2)), first[i]
                    for place in passed:
                        dock += place < (low + high) / 2
                    wanted_count = _add(wanted, wanted_count, dock, high - low, worth)
    return sent[:sent_count], wanted[:wanted_count]


@compiled
def _shelf(line: Line, totals: Floats, arriving: Floats, first_day: int, sending: bool) -> Shelf:
    """A sender counts its shelf minimum as no stock. A receiver fills it only in place of an order."""
    kept = line.min_stock if sending else 0.0
    short = shortfalls(totals[: line.cycle_end], line.stock - kept, arriving, first_day)
    rate = max(totals[-1, MIDDLE], (totals[-1, MIDDLE - 2] + totals[-1, MIDDLE + 2]) / 2, 0.0) / len(totals)
    full = quantile(short[-1], line.level) + line.min_stock - kept
    fresh = np.full(short.shape[1], np.inf)
    if line.shelf_life_days:
        # Stock on hand counts as fresh today, wherever it goes. A sender's sells before its deliveries do,
        # but a receiver's deliveries may be transfers that are just as old.
        life = min(line.shelf_life_days, len(totals))
        rivals = np.zeros(life)
        for day in range(0 if sending else min(life, len(arriving))):
            rivals[day] = arriving[day]
        unsold = shortfalls(totals[:life], line.stock, rivals, first_day)[-1]
        for knot in range(len(fresh)):
            fresh[knot] = unsold[knot] + rate * (line.shelf_life_days - life)
            for day in range(len(short)):
                short[day, knot] = min(short[day, knot], fresh[knot] + kept)
    gap = short[line.gap_end - 1] if line.gap_end > first_day else np.full(short.shape[1], -np.inf)
    return Shelf(short, gap, fresh, full, rate)


@compiled
def _room(line: Line, shelf: Shelf) -> float:
    """A store takes what may save a sale, and what it would buy today, if that is likely to sell in time."""
    room = quantile(shelf.gap, 1 - DOUBT) if shelf.gap[-1] > 0 else 0.0
    if line.orderable or not line.restocked:
        room = max(room, shelf.full + line.unit / 4)
    return float(max(min(room, shelf.fresh[MIDDLE]), 0.0))


@compiled
def _passed(line: Line, shelf: Shelf, docks: Ints) -> Floats:
    """For each dock but the first, the places that it comes too late for: as many sales as go by before."""
    passed = np.zeros(len(docks) - 1)
    for dock in range(1, len(docks)):
        before = shelf.short[min(docks[dock], line.cycle_end) - 1]
        if docks[dock] >= line.cycle_end:
            place = np.inf
        elif docks[dock] >= line.gap_end:
            place = quantile(before, max(line.level, 1 - DOUBT))
        else:
            left, place, high = mean_above(shelf.gap, 0.0) - mean_above(before, 0.0), 0.0, shelf.gap[-1]
            for _ in range(_HALVINGS):
                middle = (place + high) / 2
                place, high = (middle, high) if mean_above(shelf.gap, middle) > left else (place, middle)
        passed[dock - 1] = max(np.rint(place / line.unit) * line.unit, passed[max(dock - 2, 0)])
    return passed


@compiled
def _places(line: Line, shelf: Shelf, low: float, high: float, more: Floats) -> list[float]:
    """Where the worth changes between `low` and `high`, in whole units and never falling."""
    places = [low, high, shelf.full]
    for knots in (more, shelf.gap, shelf.fresh, shelf.short[-1][MIDDLE:]):
        for place in knots:
            places.append(place)
    for knot in range(MIDDLE - 3, MIDDLE + 3):
        places.append((shelf.gap[knot] + shelf.gap[knot + 1]) / 2)
    for day in range(0, line.gap_end, line.gap_end // _MOST_DAY_STEPS + 1):
        places.append(shelf.short[day, MIDDLE])
    for weeks in _SURPLUS_WEEKS:
        places.append(shelf.full + 7 * weeks * shelf.rate)
    inside = [np.rint(place / line.unit) * line.unit for place in places if low <= place <= high]
    for last in range(1, len(inside)):  # compiling `sort` takes seconds
        at = last
        while at and inside[at - 1] > inside[at]:
            inside[at - 1], inside[at] = inside[at], inside[at - 1]
            at -= 1
    return inside


@compiled
def _worth(line: Line, shelf: Shelf, place: float) -> float:
    """Days on the shelf count from the soonest that a purchase could come, so replacing one is worth 0."""
    saved, held = chance_above(shelf.gap, place), float(line.gap_end - line.soonest_purchase)
    for day in range(line.gap_end if saved else 0):
        held -= chance_above(shelf.short[day], place)
    sales = OWN_SALE_WEIGHT * saved if place < 0 else max(saved - DOUBT, 0.0)
    worth = line.shortage_cost * sales - line.holding_cost * held
    if place > shelf.full or not line.restocked:
        worth += min(_as_surplus(line, shelf, place, saved), 0.0)
    # Only surplus is worth less than a purchase. Between a warehouse and its stores, orders do the moving.
    if place < 0 and (place <= shelf.full or line.sends_to_own):
        worth = max(worth, 0.0)
    if place > 0 and line.takes_from_own:
        worth = min(worth, 0.0)
    if line.shelf_life_days:
        worth -= line.unit_cost * (1 - chance_above(shelf.fresh, place))
    return float(worth)


@compiled
def _as_surplus(line: Line, shelf: Shelf, place: float, saved: float) -> float:
    """The sale that it may still save in the cycle, less holding it until it makes an order smaller."""
    cycle = line.cycle_end - line.gap_end
    sold, held = chance_above(shelf.short[-1], place), float(cycle)
    for day in range(line.gap_end, line.cycle_end if sold else 0):
        held -= chance_above(shelf.short[day], place)
    beyond = place - (shelf.full if line.restocked else shelf.short[-1, MIDDLE])
    later = beyond / shelf.rate - cycle / 2 if shelf.rate > 0 else np.inf
    held += (1 - sold) * min(max(later, 0.0), LONGEST_HOLD_DAYS)
    if line.shelf_life_days:
        held = min(held, max(line.shelf_life_days - line.gap_end, 0))
    return float(line.shortage_cost * (sold - saved) - line.holding_cost * held)


@compiled
def _add(steps: Floats, count: int, owner: int, units: float, worth: float) -> int:
    if count and steps[count - 1, 0] == owner and steps[count - 1, 2] == worth:
        steps[count - 1, 1] += units
        return count
    steps[count, 0], steps[count, 1], steps[count, 2] = owner, units, worth
    return count + 1
