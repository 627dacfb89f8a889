"""Runs of zero sales that are beyond chance."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.forecasting.smoothing import latest

BEYOND_CHANCE = float(np.log(1000))
EMPTY_SHELF_DAYS = 56  # after a longer silence the item has stopped selling
FEWEST_EMPTY_DAYS = 28
LEAST_CHANCE = 0.005  # so that one zero is never proof
MEMORY_WEEKS = 16
SEASON_END_WEEKS = 3


@dataclass(frozen=True)
class Silence:
    """Arrays of shape (series, past periods), as known at the end of each period."""

    length: Ints  # periods on sale since the last sale
    surprise: Floats  # minus the log of the chance of that run
    empty: Flags  # beyond chance, and taken for an empty shelf
    stopped: Flags  # beyond chance, and too long for that, or out of season
    # With hindsight: the period lies in a run that ended as one or the other.
    was_empty: Flags
    was_stopped: Flags

    @cached_property
    def hindsight(self) -> Flags:
        return self.was_empty | self.was_stopped


def find_silences(
    sold: Floats, on_sale: Flags, reported: Floats, promoted: Floats, timeline: Timeline
) -> Silence:
    """`reported` is the share of each period for which the series' store was open and on record."""
    keep, selling = float(np.exp(-1 / MEMORY_WEEKS)), sold > 0
    length, surprise = _runs(selling, on_sale, promoted[:, : timeline.past] > 0.5, timeline.week, keep)

    silent = surprise > BEYOND_CHANCE
    # A special that was launched for a fortnight is over sooner than that.
    last_sale, first_sale = latest(selling), selling.argmax(1).astype(np.int16)[:, None]
    life = (last_sale - first_sale + 1) * timeline.days
    launched = (first_sale - (reported > 0).argmax(1)[:, None]) * timeline.days > FEWEST_EMPTY_DAYS
    limit = np.where(launched, life.clip(FEWEST_EMPTY_DAYS, EMPTY_SHELF_DAYS), EMPTY_SHELF_DAYS)
    # Runs are counted in trading periods, of which a store that shuts on Sundays has fewer in 8 weeks.
    traded = (reported[:, timeline.past % timeline.week :] > 0).view(np.int8)
    by_week = np.sum([traded[:, day :: timeline.week] for day in range(timeline.week)], 0, np.int8)
    trading = by_week.max(1, initial=1)[:, None].astype(np.int16)
    stopped = silent & (length * 7 > limit * trading)
    # Christmas goods in January: a year ago they stopped at about the same time, and stayed so.
    year = 52 * timeline.week
    same_time = np.abs(last_sale[:, year:] - year - last_sale[:, :-year]) <= SEASON_END_WEEKS * timeline.week
    stopped[:, year:] |= silent[:, year:] & _in_the_end(stopped, selling)[:, :-year] & same_time
    empty = silent & ~stopped
    return Silence(
        length, surprise, empty, stopped, _in_the_end(empty, selling), _in_the_end(stopped, selling)
    )


@compiled
def _in_the_end(flags: Flags, selling: Flags) -> Flags:
    """Each period of a run of zeros gets the flag of the run's last."""
    ended = flags & ~selling
    for s in range(ended.shape[0]):
        for t in range(ended.shape[1] - 2, -1, -1):
            ended[s, t] = ~selling[s, t] & ((selling[s, t + 1] & flags[s, t]) | ended[s, t + 1])
    return ended


@compiled
def _runs(selling: Flags, on_sale: Flags, promoted: Flags, week: int, keep: float) -> tuple[Ints, Floats]:
    """The chance of a zero is the series' recent share of zeros on that weekday, on or off promotion.

    It is updated within a run too, which allows for how little a short history proves.
    """
    length, surprise = np.zeros(selling.shape, np.int16), np.zeros(selling.shape, np.float32)
    counts, before_run = np.zeros((2, 2, week + 1)), np.zeros((2, 2, week + 1))
    zeros, periods = counts[0], counts[1]  # the last column is for all weekdays
    keep_daily = keep ** (1 / week)
    for s in range(selling.shape[0]):
        counts[:] = 0.0
        run, total = 0, 0.0
        for t in range(selling.shape[1]):
            if selling[s, t]:
                if total > BEYOND_CHANCE and run * 7 > EMPTY_SHELF_DAYS * week:
                    counts[:] = before_run  # a time out of the range says nothing about zeros in it
                run, total = 0, 0.0
            if on_sale[s, t]:
                state, day, zero = int(promoted[s, t]), t % week, 1.0 - selling[s, t]
                if zero:
                    overall = (zeros[state, week] + 0.5) / (periods[state, week] + 1)
                    chance = (zeros[state, day] + 2 * overall) / (periods[state, day] + 2)
                    total -= np.log(max(chance, LEAST_CHANCE))
                    if not run:
                        before_run[:] = counts
                    run += 1
                zeros[state, day] = keep * zeros[state, day] + zero
                periods[state, day] = keep * periods[state, day] + 1
                zeros[state, week] = keep_daily * zeros[state, week] + zero
                periods[state, week] = keep_daily * periods[state, week] + 1
            length[s, t], surprise[s, t] = run, total
    return length, surprise
