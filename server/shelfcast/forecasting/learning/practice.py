"""Random shops to practise on, so that a network has sound habits before it meets a user's sales.

Each shop draws its own strength for every kind of pattern, so the network must read from a shop's
history which patterns it has.
"""

from datetime import date, timedelta

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.forecasting.smoothing import latest, trailing
from shelfcast.periods import Calendar, Period
from shelfcast.tables.schema import Tables
from shelfcast.tables.validation import build_tables


class PracticeShop:
    def __init__(self, seed: int, period: Period) -> None:
        rng = self.rng = np.random.default_rng(seed)
        self.calendar = Calendar(date(2020, 1, 1) + timedelta(int(rng.integers(1500))), period)
        self.days = (
            7
            * round(self.size(8, 170) if rng.random() < 0.5 else rng.uniform(54, 130))
            * (1 + (period is Period.WEEK))
        )
        self.dates = np.datetime64(self.calendar.as_of) + np.arange(-self.days, 0)
        stores, items = int(rng.choice([1, 1, 1, 3, 8])), round(self.size(8, 100))
        items = min(items, 160 // stores)
        self.store, self.item = np.divmod(np.arange(stores * items), items)
        self.category = rng.integers(rng.integers(1, 6), size=items)[self.item]
        self.series, self.chain = np.arange(stores * items), np.zeros(stores * items, int)
        self.rows: dict[str, pl.DataFrame] = {}

    def size(self, low: float, high: float) -> float:
        return float(np.exp(self.rng.uniform(np.log(low), np.log(high))))

    def normal(self, group: Ints, columns: int = 1) -> Floats:
        return self.rng.standard_normal((group.max() + 1, columns))[group]

    def wander(self, group: Ints, span: float, jumpy: bool = False) -> Floats:
        """Unit variance, and a memory of `span` days."""
        steps = self.rng.standard_normal((group.max() + 1, self.days))
        if jumpy:
            steps *= (self.rng.random(steps.shape) < 1 / span) * span**0.5
        steps *= np.sqrt(1 - np.exp(-2 / span))
        steps[:, 0] = self.rng.standard_normal(len(steps))
        return trailing(steps, span)[group]

    def spells(self, group: Ints, every: float | Floats, days: float) -> tuple[Flags, Ints]:
        """Whether each day is in a spell, and the day on which the last spell began."""
        shape = (group.max() + 1, self.days)
        began = latest(self.rng.random(shape) < 1 / every)
        length = np.take_along_axis(np.ceil(days * self.rng.lognormal(0, 0.6, shape)), began.clip(min=0), 1)
        return ((began >= 0) & (np.arange(self.days) - began < length))[group], began.clip(min=0)[group]

    def drift(self) -> Floats:
        total = self.wander(self.store, 1) * self.size(0.02, 0.15) + self.wander(
            self.chain, self.size(2, 15)
        ) * self.size(0.01, 0.15)
        for group, most in ((self.chain, 0.25), (self.store, 0.15), (self.category, 0.2)):
            total += self.wander(group, self.size(15, 300), self.rng.random() < 0.3) * self.size(0.02, most)
        restless = np.exp(0.5 * self.normal(self.item))
        total += self.wander(self.item, self.size(30, 400), True) * self.size(0.08, 0.45) * restless
        total += self.wander(self.item, self.size(3, 30)) * self.size(0.03, 0.25) * restless
        total += self.wander(self.series, self.size(20, 300)) * self.size(0.05, 0.3) * restless
        return total + self.wander(self.series, self.size(1, 6)) * self.size(0.03, 0.3)

    def season(self) -> Floats:
        rng, day = self.rng, (self.dates.astype(int) % 365.25)
        total = np.zeros((len(self.series), self.days))
        for group, most in ((self.chain, 0.8), (self.store, 0.2), (self.category, 0.8), (self.item, 0.6)):
            strength = self.size(0.03, most)
            for width in (self.size(30, 90), self.size(10, 40), self.size(4, 15), self.size(1.5, 6)):
                centre = rng.uniform(0, 365, (group.max() + 1, 1))[group]
                year = ((self.dates.astype(int) - centre + 182) // 365.25).astype(int) % 8
                late, height = (np.take_along_axis(self.normal(group, 8), year, 1) for _ in range(2))
                gap = (day - centre + late * self.size(0.3, 4) + 182) % 365.25 - 182
                bump = np.exp(-(np.abs(gap / width).clip(max=5) ** rng.choice([2, 6])))
                total += bump * strength * (self.normal(group) + 0.6) * (1 + 0.2 * height)
        return total

    def rhythms(self) -> Floats:
        weekday = sum(
            self.normal(group, 7) * self.size(most / 8, most)
            for group, most in (
                (self.chain, 0.4),
                (self.store, 0.1),
                (self.category, 0.15),
                (self.item, 0.15),
            )
        )
        total = weekday[:, self.dates.astype(int) % 7] * (1 + 0.2 * self.wander(self.chain, 100))
        of_month = (self.dates - self.dates.astype("datetime64[M]")).astype(int)
        total += (
            np.exp(-((of_month - self.rng.integers(30)) % 30) / 4)
            * self.size(0.005, 0.2)
            * (1 + self.normal(self.item) / 2)
        )
        events, strength = [], self.size(0.05, 0.6)
        for name in range(int(self.rng.choice([0, 0, 4, 10]))):
            on = (self.dates.astype(int) + self.rng.integers(365)) % 365 == 0
            effect = strength * (
                self.normal(self.chain) + 0.5 * self.normal(self.category) + 0.3 * self.normal(self.item)
            )
            total += effect * on + 0.5 * np.abs(effect) * np.roll(on, -1)
            events.append(pl.DataFrame({"date": self.dates[on]}).with_columns(event=pl.lit(str(name))))
        if events:
            self.rows["events"] = pl.concat(events)
        return total

    def offers(self) -> Floats:
        rng, total = self.rng, np.zeros((len(self.series), self.days))
        if rng.random() < 0.6:
            together = self.category if rng.random() < 0.4 else self.item
            on, began = self.spells(together, self.size(20, 150), self.size(2, 14))

            def each(values: Floats) -> Floats:
                return np.take_along_axis(values, began, 1)

            on &= each(self.normal(self.item, self.days)) > rng.uniform(-2, 0.3)
            depth = (0.2 + 0.1 * each(self.normal(self.item, self.days))).clip(0.03, 0.6).round(2)
            lift = (
                self.size(0.15, 1.2)
                * depth
                / 0.2
                * np.exp(
                    0.3 * self.normal(self.item)
                    + self.size(0.1, 0.5) * each(self.normal(self.item, self.days))
                )
            )
            total += (
                on
                * lift.clip(max=2.5)
                * (1 - rng.uniform(0, 0.3) * ((np.arange(self.days) - began) / 10).clip(max=1))
            )
            total -= ~on * trailing(total, 4) / 4 * rng.uniform(0, 0.15)
            rows = self.cells(on, discount=depth).rename({"date": "start"}).with_columns(end="start")
            self.rows["promotions"] = rows if rng.random() < 0.5 else rows.drop("discount")
        if rng.random() < 0.4:
            changes = rng.random(total.shape) < 1 / self.size(30, 300)
            changes[:, 0] = True
            price = np.take_along_axis(self.normal(self.series, self.days), latest(changes), 1) * self.size(
                0.04, 0.15
            )
            total -= price * self.size(0.3, 2.5) * np.exp(0.4 * self.normal(self.item))
            self.rows["prices"] = self.cells(changes, price=np.exp(price)).rename({"date": "start"})
        return total

    def cells(self, where: Flags, **columns: Floats) -> pl.DataFrame:
        series, day = np.nonzero(where)
        keys = {"date": self.dates[day], "store": self.store[series], "sku": self.item[series]}
        return pl.DataFrame(keys | {name: values[where] for name, values in columns.items()})

    def tables(self) -> Tables:
        rng, today = self.rng, np.arange(self.days)
        level = rng.uniform(-1.5, 2.5) - (self.calendar.period is Period.WEEK) * 1.5
        level += (
            self.normal(self.item) * rng.uniform(0.5, 1.5)
            + 0.4 * self.normal(self.store)
            + 0.3 * self.normal(self.series)
        )
        warmth = self.wander(self.store, 4)
        weather = warmth * self.size(0.01, 0.15) * self.normal(self.category)
        calm = rng.uniform(0, 0.4) if rng.random() < 0.15 else 1
        rate = np.exp(
            level
            + calm * (self.drift() + self.season() + weather)
            + self.rhythms() * calm**0.5
            + self.offers()
        )
        seasonal = (rng.random(self.item.max() + 1) < self.size(0.005, 0.15))[self.item, None]
        into_season = (today + 100 * self.normal(self.item) + 4 * self.wander(self.item, 100)) % 365
        rate *= ~seasonal | (into_season < 60 * np.exp(0.6 * self.normal(self.item)))
        launch, end = (
            rng.uniform(0, self.days / self.size(0.03, 0.5), (self.item.max() + 1, 1))[self.item]
            for _ in range(2)
        )
        launch, end = np.where(launch < self.days, launch, -1000), np.where(end < self.days, end, 1e6)
        rate *= (today >= launch) * ((end - today) / self.size(1, 60)).clip(0, 1)
        rate *= np.exp(np.exp(-(today - launch).clip(min=0) / 20) * 0.4 * self.normal(self.item))
        closed = (
            np.zeros(self.days, bool)
            if rng.random() < 0.6
            else (today % 7 == rng.integers(14)) | (rng.random(self.days) < 0.01)
        )

        burst = self.size(0.01, 1.5) * np.exp(0.6 * self.normal(self.item))
        wobble = self.size(0.005, 0.15) * calm + 1e-4
        rate = (rate * rng.gamma(1 / wobble, wobble, rate.shape)).clip(max=1e5)
        demand = rng.poisson(rng.gamma(rate / burst + 1e-9, burst))
        steady = (rng.random(self.item.max() + 1) < (0.03 if calm == 1 else 0.4))[self.item, None]
        demand = (
            np.where(steady & (rate > 2), np.rint(rate + (demand - rate) * rng.uniform(0, 0.5)), demand)
            * ~closed
        )
        if rng.random() < 0.15:
            demand = (demand * rng.lognormal(-1.5, 0.1, demand.shape)).round(2)
        empty, began = self.spells(self.series, self.size(40, 1500), self.size(2, 16))
        stockout = (
            np.where(began == today, rng.random(rate.shape), 1) * empty * (today >= launch) * (today < end)
        )
        sold = np.floor(demand * (1 - stockout) + rng.random(rate.shape))
        sold = np.where(empty, np.minimum(sold, demand), demand).astype(float)
        stockout *= rng.random() < 0.4
        days = pl.DataFrame(
            {
                "date": np.tile(self.dates, self.store.max() + 1),
                "store": np.repeat(np.unique(self.store), self.days),
                "closed": np.tile(closed, self.store.max() + 1),
            }
        )
        if rng.random() < 0.3:
            days = days.with_columns(temperature=15 + 4 * warmth[self.item == 0].ravel())
        if rng.random() < 0.3:
            visits = (
                np.stack([rate[self.store == store].clip(max=30).sum(0) for store in np.unique(self.store)])
                + 1
            )
            days = days.with_columns(
                footfall=(visits * rng.lognormal(0, self.size(0.03, 0.3), visits.shape)).ravel()
            )
        return build_tables(
            self.rows
            | {
                "sales": self.cells((sold > 0) | (stockout > 0), quantity=sold, stockout=stockout),
                "stock": pl.DataFrame({"store": self.store, "sku": self.item, "on_hand": 1.0}),
                "items": pl.DataFrame({"sku": self.item, "category": self.category}).unique("sku"),
                "store_days": days,
            }
        )
