"""Shelf prices and promotions, the same in every store."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from shelfcast.arrays import Floats

_FLYER_LIFT = 1.35
_WEEKS_BETWEEN_PROMOTIONS = 12
_WEEKS_BETWEEN_PRICES = 35


@dataclass(frozen=True)
class Offers:
    prices: pl.DataFrame
    promotions: pl.DataFrame
    lift: Floats  # (items, days): what both do to demand


def draw_offers(catalogue: pl.DataFrame, dates: pl.Series, rng: np.random.Generator) -> Offers:
    week = np.cumsum(dates.dt.weekday().to_numpy() == 4)  # offers change on Thursdays
    weeks = pl.DataFrame({"date": dates, "week": week}).group_by("week", maintain_order=True)
    spans = weeks.agg(start=pl.col("date").min(), end=pl.col("date").max()).drop("week")
    week -= week[0]
    shape = (catalogue.height, spans.height)

    promoted = rng.random(shape) < 1 / _WEEKS_BETWEEN_PROMOTIONS
    discount = promoted * rng.choice([0.1, 0.2, 0.25, 0.33], shape)
    flyer = promoted & (rng.random(shape) < 0.4)
    repriced = rng.random(shape) < 1 / _WEEKS_BETWEEN_PRICES
    repriced[:, 0] = True
    change = np.cumsum(repriced * rng.normal(0.02, 0.05, shape), axis=1)
    relative = np.exp(change - change[:, -1:])
    price = np.round(catalogue["price"].to_numpy()[:, None] * relative, 2)
    lift = (relative * (1 - discount)) ** -catalogue["elasticity"].to_numpy()[:, None] * _FLYER_LIFT**flyer

    item, when = np.nonzero(repriced)
    prices = spans[when].with_columns(sku=catalogue["sku"][item], price=price[item, when])
    item, when = np.nonzero(promoted)
    promotions = spans[when].with_columns(
        sku=catalogue["sku"][item],
        discount=discount[item, when],
        kind=pl.Series(np.where(flyer[item, when], "flyer", "shelf")),
    )
    return Offers(prices, promotions, lift[:, week])
