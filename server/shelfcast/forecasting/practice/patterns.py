"""What moves a practice shop's demand, as log effects of shape (series, days).

Each shop draws its own strength for every pattern, so a network must read from the history which it has.
Patterns that a user would record add their rows to `tables`.
"""

import numpy as np
import polars as pl

from shelfcast.arrays import Floats
from shelfcast.forecasting.history.occasions import feast_days
from shelfcast.forecasting.practice.dice import Dice
from shelfcast.forecasting.smoothing import latest, trailing

type Rows = dict[str, pl.DataFrame]


def drift(dice: Dice) -> Floats:
    total = dice.wander(dice.store, 1) * dice.size(0.02, 0.15)
    total += dice.wander(dice.chain, dice.size(2, 15)) * dice.size(0.01, 0.15)
    for group, most in ((dice.chain, 0.25), (dice.store, 0.15), (dice.category, 0.2)):
        total += dice.wander(group, dice.size(15, 300), dice.happens(0.3)) * dice.size(0.02, most)
    for group in (dice.chain, dice.item):  # growth and decline that last
        total += trailing(dice.wander(group, dice.size(20, 200)), 120) * dice.size(0.0002, 0.005)
    own = dice.wander(dice.item, dice.size(30, 400), jumpy=True) * dice.size(0.08, 0.45)
    own += dice.wander(dice.item, dice.size(3, 30)) * dice.size(0.03, 0.25)
    own += dice.wander(dice.series, dice.size(20, 300)) * dice.size(0.05, 0.3)
    total += own * np.exp(0.5 * dice.normal(dice.item))
    return total + dice.wander(dice.series, dice.size(1, 6)) * dice.size(0.03, 0.3)


def season(dice: Dice) -> Floats:
    """Humps and plateaus, from months to days wide, a little different each year."""
    total, day = np.zeros((len(dice.series), dice.days)), dice.dates.astype(int)
    for group, most in ((dice.chain, 0.8), (dice.store, 0.2), (dice.category, 0.8), (dice.item, 0.6)):
        strength, each = dice.size(0.03, most), np.arange(group.max() + 1)
        for width in (dice.size(30, 90), dice.size(10, 40), dice.size(4, 15), dice.size(1.5, 6)):
            year, into_year = np.divmod(day - 365 * dice.uniform(each), 365.25)
            late, high = (np.take_along_axis(dice.normal(each, 8), year.astype(int) % 8, 1) for _ in range(2))
            gap = np.abs(into_year - 182 + late * dice.size(0.3, 4)) / width
            hump = np.exp(-(gap.clip(max=2.5) ** dice.rng.choice([2, 6])))
            total += (hump * strength * (dice.normal(each) + 0.6) * (1 + 0.2 * high))[group]
    return total


def rhythms(dice: Dice, tables: Rows) -> Floats:
    """Weekdays, a payday, events and feasts."""
    day, weekdays = dice.dates.astype(int), np.zeros((len(dice.series), 7))
    for group, most in ((dice.chain, 0.4), (dice.store, 0.1), (dice.category, 0.15), (dice.item, 0.15)):
        weekdays += dice.normal(group, 7) * dice.size(most / 8, most)
    total: Floats = weekdays[:, day % 7] * (1 + 0.2 * dice.wander(dice.chain, 100))
    since_payday = (
        (dice.dates - dice.dates.astype("datetime64[M]")).astype(int) - dice.rng.integers(30)
    ) % 30
    total += np.exp(-since_payday / 4) * dice.size(0.005, 0.2) * (1 + dice.normal(dice.item) / 2)
    return total + _events(dice, tables) + _feasts(dice) * dice.happens(0.7)


def _stir(dice: Dice) -> Floats:
    """What an occasion does to each series, shape (series, 1)."""
    return dice.normal(dice.chain) + 0.5 * dice.normal(dice.category) + 0.3 * dice.normal(dice.item)


def _events(dice: Dice, tables: Rows) -> Floats:
    """Listed events: yearly ones whose date may move, and perhaps a frequent one."""
    day, total = dice.dates.astype(int), np.zeros((len(dice.series), dice.days))
    events, strength = [], dice.size(0.08, 0.9)
    for name in range(int(dice.rng.choice([0, 4, 10, 16]))):
        moves = dice.rng.integers(-12, 13, 8)[day // 365 % 8] * dice.happens(0.6)
        on = day % 365 == dice.rng.integers(12, 353) + moves
        total += strength * (_stir(dice) * on + 0.6 * (_stir(dice) + 0.5) * np.roll(on, -1))
        if name == 0 and dice.happens(0.3):
            on = dice.rng.random(dice.days) < 0.25
            total += 0.3 * strength * _stir(dice) * on
        events.append(pl.DataFrame({"date": dice.dates[on]}).with_columns(event=pl.lit(str(name))))
    if events:
        tables["events"] = pl.concat(events)
    return total


def _feasts(dice: Dice) -> Floats:
    """Feasts that no table lists."""
    total, strength = np.zeros((len(dice.series), dice.days)), dice.size(0.08, 0.7)
    for rows in feast_days(range(2010, 2026), daily=True).partition_by("event"):
        if dice.happens(0.6):
            total += strength * (0.6 * _stir(dice) + 0.5) * np.isin(dice.dates, rows["date"].to_numpy())
    return total


def promotions(dice: Dice, tables: Rows) -> Floats:
    together = dice.category if dice.happens(0.4) else dice.item
    on, began = dice.spells(together, dice.size(12, 150), dice.size(2, 14))

    def per_promotion() -> Floats:
        return np.take_along_axis(dice.normal(dice.item, dice.days), began, 1)

    on &= per_promotion() > dice.rng.uniform(-2, 0.3)
    depth = (0.2 + 0.1 * per_promotion()).clip(0.03, 0.6).round(2)
    appeal = np.exp(0.3 * dice.normal(dice.item) + dice.size(0.05, 0.5) * per_promotion())
    fading = 1 - dice.rng.uniform(0, 0.3) * ((dice.day - began) / 10).clip(max=1)
    lift: Floats = on * (dice.size(0.1, 1.2) * depth / 0.2 * appeal).clip(max=2.5) * fading
    rows = dice.rows(on, "start", discount=depth).with_columns(end="start")
    tables["promotions"] = rows if dice.happens(0.5) else rows.drop("discount")
    dip_after = ~on * trailing(lift, 4) * dice.rng.uniform(0, 0.04)
    return lift - dip_after


def prices(dice: Dice, tables: Rows) -> Floats:
    changes = dice.rng.random((len(dice.series), dice.days)) < 1 / dice.size(30, 300)
    changes[:, 0] = True
    price = np.take_along_axis(dice.normal(dice.series, dice.days), latest(changes), 1) * dice.size(
        0.04, 0.15
    )
    tables["prices"] = dice.rows(changes, "start", price=np.exp(price))
    return -price * dice.size(0.3, 2.5) * np.exp(0.4 * dice.normal(dice.item))


def lives(dice: Dice) -> Floats:
    """Launches, endings and goods of one season. A factor, not its log."""
    launch, end = (dice.uniform(dice.item) * dice.days / dice.size(0.03, 0.5) for _ in range(2))
    launch, end = np.where(launch < dice.days, launch, -1000), np.where(end < dice.days, end, 1e6)
    factor: Floats = (dice.day >= launch) * ((end - dice.day) / dice.size(1, 60)).clip(0, 1)
    factor *= np.exp(np.exp(-(dice.day - launch).clip(min=0) / 20) * 0.4 * dice.normal(dice.item))
    into_season = (dice.day + 365 * dice.uniform(dice.item) + 4 * dice.wander(dice.item, 100)) % 365
    in_season = into_season < 60 * np.exp(0.6 * dice.normal(dice.item))
    factor *= in_season | (dice.uniform(dice.item) > dice.size(0.005, 0.15))
    return factor
