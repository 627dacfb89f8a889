"""Random numbers laid out over a practice shop's series and days."""

from datetime import date, timedelta

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.forecasting.smoothing import latest, trailing
from shelfcast.periods import Calendar, Period

MOST_SERIES = 160


class Dice:
    """A method that takes a group (`chain`, `store`, `category`, `item` or `series`) draws once per group."""

    def __init__(self, seed: int, period: Period) -> None:
        rng = self.rng = np.random.default_rng(seed)
        self.calendar = Calendar(date(2020, 1, 1) + timedelta(int(rng.integers(1500))), period)
        weeks = self.size(8, 170) if self.happens(0.5) else rng.uniform(54, 130)
        self.days = 7 * round(weeks) * (2 if period is Period.WEEK else 1)
        self.day = np.arange(self.days)
        self.dates = np.datetime64(self.calendar.as_of) + (self.day - self.days).astype("timedelta64[D]")
        stores = int(rng.choice([1, 1, 1, 3, 8]))
        items = min(round(self.size(5, 100)), MOST_SERIES // stores)
        self.series = np.arange(stores * items)
        self.chain = np.zeros_like(self.series)
        self.store, self.item = np.divmod(self.series, items)
        self.category = rng.integers(rng.integers(1, 6), size=items)[self.item]

    def happens(self, chance: float) -> bool:
        return self.rng.random() < chance

    def size(self, low: float, high: float) -> float:
        """Uniform on a log scale."""
        return float(np.exp(self.rng.uniform(np.log(low), np.log(high))))

    def uniform(self, group: Ints) -> Floats:
        values: Floats = self.rng.random((group.max() + 1, 1))[group]
        return values

    def normal(self, group: Ints, columns: int = 1) -> Floats:
        values: Floats = self.rng.standard_normal((group.max() + 1, columns))[group]
        return values

    def wander(self, group: Ints, span: float, jumpy: bool = False) -> Floats:
        """Unit variance, and a memory of `span` days."""
        steps = self.rng.standard_normal((group.max() + 1, self.days))
        if jumpy:
            steps *= (self.rng.random(steps.shape) < 1 / span) * span**0.5
        steps *= np.sqrt(1 - np.exp(-2 / span))
        steps[:, 0] = self.rng.standard_normal(len(steps))
        return trailing(steps, span)[group]

    def spells(self, group: Ints, every: float, days: float) -> tuple[Flags, Ints]:
        """Whether each day lies in a spell, and the day on which the last spell began."""
        shape = (group.max() + 1, self.days)
        began = latest(self.rng.random(shape) < 1 / every)
        length = np.take_along_axis(days * self.rng.lognormal(0, 0.6, shape), began.clip(min=0), 1)
        return ((began >= 0) & (self.day - began < length))[group], began.clip(min=0)[group]

    def rows(self, where: Flags, date_column: str, **columns: Floats) -> pl.DataFrame:
        series, day = np.nonzero(where)
        keys = {date_column: self.dates[day], "store": self.store[series], "sku": self.item[series]}
        return pl.DataFrame(keys | {name: values[where] for name, values in columns.items()})
