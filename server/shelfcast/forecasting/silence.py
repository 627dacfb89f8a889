"""Runs of zero sales that are beyond chance."""

from dataclasses import dataclass

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.forecasting.smoothing import upcoming
from shelfcast.forecasting.timeline import Timeline

BEYOND_CHANCE = float(np.log(1000))
EMPTY_SHELF_DAYS = 56  # after a longer silence the item has stopped selling
MEMORY_WEEKS = 16


@dataclass(frozen=True)
class Silence:
    """Arrays of shape (series, past periods)."""

    length: Ints  # periods on sale since the last sale, up to and including each period
    surprise: Floats  # minus the log of the chance of that run
    hindsight: Flags  # part of a run that turned out beyond chance


def find_silences(sold: Floats, on_sale: Flags, promoted: Floats, timeline: Timeline) -> Silence:
    keep = float(np.exp(-1 / MEMORY_WEEKS))
    length, surprise = _runs(sold > 0, on_sale, promoted[:, : timeline.past] > 0.5, timeline.week, keep)
    run_end = (upcoming(sold > 0) - 1).clip(min=0)
    hindsight = (np.take_along_axis(surprise, run_end, axis=1) > BEYOND_CHANCE) & (sold == 0)
    return Silence(length, surprise, hindsight)


@compiled
def _runs(selling: Flags, on_sale: Flags, promoted: Flags, week: int, keep: float) -> tuple[Ints, Floats]:
    """The chance of a zero is the series' recent share of zeros on that weekday, on or off promotion.

    It is updated within a run too, which allows for how little a short history proves.
    """
    length, surprise = np.zeros(selling.shape, np.int16), np.zeros(selling.shape, np.float32)
    zeros, periods = np.zeros((2, week + 1)), np.zeros((2, week + 1))  # the last column is for all weekdays
    keep_daily = keep ** (1 / week)
    for s in range(selling.shape[0]):
        zeros[:], periods[:] = 0.0, 0.0
        run, total = 0, 0.0
        for t in range(selling.shape[1]):
            if selling[s, t]:
                run, total = 0, 0.0
            if on_sale[s, t]:
                state, day, zero = int(promoted[s, t]), t % week, 1.0 - selling[s, t]
                if zero:
                    overall = (zeros[state, week] + 0.5) / (periods[state, week] + 1)
                    total -= np.log((zeros[state, day] + 3 * overall) / (periods[state, day] + 3))
                    run += 1
                zeros[state, day] = keep * zeros[state, day] + zero
                periods[state, day] = keep * periods[state, day] + 1
                zeros[state, week] = keep_daily * zeros[state, week] + zero
                periods[state, week] = keep_daily * periods[state, week] + 1
            length[s, t], surprise[s, t] = run, total
    return length, surprise
