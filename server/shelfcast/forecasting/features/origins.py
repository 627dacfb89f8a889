"""Series seen from a forecast date. Training draws many dates; a forecast has the as-of date alone."""

from dataclasses import dataclass

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.compiled import compiled


@dataclass(frozen=True)
class Origins:
    """Arrays of shape (samples,)."""

    series: Ints
    column: Ints  # the first period forecast
    history_from: Ints  # earlier periods are hidden, to practise on short histories
    weather_periods: Ints  # how far ahead the weather is known
    refilled: Flags  # a silence is known to be an empty shelf that goods would cure

    def take(self, rows: Ints | slice) -> Origins:
        return Origins(*(values[rows] for values in vars(self).values()))


def windows(values: Floats | Ints | Flags, rows: Ints, start: Ints, width: int) -> Floats:
    """`values[row, start : start + width]` for each row and start, with zeros outside the array."""
    return _windows(np.ascontiguousarray(values), rows.astype(np.int64), start.astype(np.int64), width)


@compiled
def _windows(values: Floats, rows: Ints, start: Ints, width: int) -> Floats:
    out = np.zeros((len(rows), width), np.float32)
    for n in range(len(rows)):
        first, stop = max(start[n], 0), min(start[n] + width, values.shape[1])
        if first < stop:
            source, target = values[rows[n], first:stop], out[n, first - start[n] : stop - start[n]]
            for t in range(stop - first):
                target[t] = source[t]
    return out
