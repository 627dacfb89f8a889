"""A practice shop's tables."""

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats
from shelfcast.forecasting.practice import patterns
from shelfcast.forecasting.practice.dice import Dice
from shelfcast.tables.schema import Tables
from shelfcast.tables.validation import build_tables


def practice_shop(dice: Dice) -> Tables:
    tables: patterns.Rows = {}
    unrest = dice.rng.uniform(0, 0.4) if dice.happens(0.15) else 1.0
    level = dice.rng.uniform(-1.5, 2.5) - 0.75 * np.log(dice.calendar.period.days)
    size = dice.normal(dice.item) * dice.rng.uniform(0.5, 1.5)
    log_rate = level + size + 0.4 * dice.normal(dice.store) + 0.3 * dice.normal(dice.series)
    warmth = dice.wander(dice.store, 4) + 2 * np.sin(dice.dates.astype(int) * 2 * np.pi / 365.25)
    weather = warmth * dice.size(0.01, 0.15) * dice.normal(dice.category)
    log_rate = log_rate + unrest * (patterns.drift(dice) + patterns.season(dice) + weather)
    log_rate += unrest**0.5 * patterns.rhythms(dice, tables)
    for offers, chance in ((patterns.promotions, 0.6), (patterns.prices, 0.4)):
        if dice.happens(chance):
            log_rate += offers(dice, tables)
    rate = np.exp(log_rate.clip(max=10)) * patterns.lives(dice)

    closed = (dice.day % 7 == dice.rng.integers(14)) | (dice.rng.random(dice.days) < 0.01)
    closed &= dice.happens(0.4)
    tables["sales"] = _sales(dice, _demand(dice, rate, unrest) * ~closed, rate > 0)
    tables["store_days"] = _store_days(dice, closed, warmth, rate)
    tables["stock"] = pl.DataFrame({"store": dice.store, "sku": dice.item}).with_columns(on_hand=1)
    tables["items"] = pl.DataFrame({"sku": dice.item, "category": dice.category}).unique("sku")
    return build_tables(tables)


def _demand(dice: Dice, rate: Floats, unrest: float) -> Floats:
    wobble = dice.size(0.005, 0.15) * unrest + 1e-4
    rate = rate * dice.rng.gamma(1 / wobble, wobble, rate.shape)
    burst = dice.size(0.01, 1.5) * np.exp(0.6 * dice.normal(dice.item))
    demand = dice.rng.poisson(dice.rng.gamma(rate / burst + 1e-9, burst)).astype(float)
    standing_order = (dice.uniform(dice.item) < (0.03 if unrest == 1 else 0.4)) & (rate > 2)
    demand = np.where(standing_order, np.rint(rate + (demand - rate) * dice.rng.uniform(0, 0.5)), demand)
    by_weight = dice.happens(0.15)
    return (demand * dice.rng.lognormal(-1.5, 0.1, demand.shape)).round(2) if by_weight else demand


def _sales(dice: Dice, demand: Floats, listed: Flags) -> pl.DataFrame:
    empty, began = dice.spells(dice.series, dice.size(40, 1500), dice.size(2, 16))
    stockout = np.where(began == dice.day, dice.rng.random(demand.shape), 1) * (empty & listed)
    served = np.minimum(np.floor(demand * (1 - stockout) + dice.rng.random(demand.shape)), demand)
    sold, recorded = np.where(empty, served, demand), stockout * dice.happens(0.4)
    return dice.rows((sold > 0) | (recorded > 0), "date", quantity=sold, stockout=recorded)


def _store_days(dice: Dice, closed: Flags, warmth: Floats, rate: Floats) -> pl.DataFrame:
    stores = np.unique(dice.store)
    columns = {
        "date": np.tile(dice.dates, len(stores)),
        "store": np.repeat(stores, dice.days),
        "closed": np.tile(closed, len(stores)),
    }
    if dice.happens(0.3):
        columns["temperature"] = 15 + 4 * warmth[dice.item == 0].ravel()
    if dice.happens(0.3):
        visits = rate.clip(max=30).reshape(len(stores), -1, dice.days).sum(1).ravel() + 1
        columns["footfall"] = visits * dice.rng.lognormal(0, dice.size(0.03, 0.3), len(visits))
    return pl.DataFrame(columns)
