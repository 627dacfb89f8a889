"""Promotions and prices, past and future, as arrays."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from shelfcast.arrays import Floats
from shelfcast.forecasting.history.groups import Groups
from shelfcast.forecasting.history.spans import by_period, period_means, span_days
from shelfcast.forecasting.history.succession import inherited
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.forecasting.smoothing import latest, upcoming
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import per_series

MAX_KINDS = 6
DEEPEST_DISCOUNT = 0.7  # deeper ones are giveaways and write-offs, and sell no more
WIDEST_PRICE_STEP = -float(np.log(1 - DEEPEST_DISCOUNT))


@dataclass(frozen=True)
class Offers:
    """Arrays of shape (series, periods)."""

    promoted: Floats  # share of the period
    discount: Floats
    kinds: list[Floats]  # `promoted`, for each of the commonest kinds
    log_price: Floats  # against yesterday's price


def lay_out_offers(tables: Tables, groups: Groups, timeline: Timeline) -> Offers:
    as_of, count = timeline.calendar.as_of, groups.series.height
    earlier = inherited(tables.promotions.filter(pl.col("end") < as_of), tables.items)
    rows = per_series(pl.concat([tables.promotions, earlier]), groups.series)
    rows = rows.select("series", "start", "end", "discount", pl.col("kind").str.to_lowercase())
    kinds = rows.filter(pl.col("start") < as_of).drop_nulls("kind").group_by("kind").len()
    commonest = kinds.sort("len", "kind", descending=True)["kind"].head(MAX_KINDS)
    # A promotion of unstated depth is taken to be as deep as the others.
    depth = pl.col("discount").fill_null(pl.col("discount").median()).fill_null(0)
    days = span_days(rows.with_columns(depth.clip(upper_bound=DEEPEST_DISCOUNT)), timeline)
    return Offers(
        promoted=period_means(days, pl.lit(1), count, timeline),
        discount=period_means(days, pl.col("discount"), count, timeline),
        kinds=[
            period_means(days.filter(pl.col("kind") == kind), pl.lit(1), count, timeline)
            for kind in commonest
        ],
        log_price=_log_prices(tables.prices, groups, timeline),
    )


def _log_prices(prices: pl.DataFrame, groups: Groups, timeline: Timeline) -> Floats:
    days = timeline.length * timeline.days
    rows = per_series(prices.filter(pl.col("price") > 0), groups.series)
    if rows.is_empty():
        return np.zeros((groups.series.height, timeline.length), np.float32)
    rows = rows.with_columns(day=timeline.day(pl.col("start")).clip(lower_bound=0)).filter(
        pl.col("day") < days
    )
    series, day, price = rows.sort("start", ~pl.col("chain_wide")).select("series", "day", "price")
    changes = np.ones((groups.series.height, days + 1), np.float32)
    changed = np.zeros(changes.shape, bool)
    changes[series, day], changed[series, day] = price, True
    first = upcoming(changed)[:, :1].clip(max=days)
    held = np.take_along_axis(changes, np.maximum(latest(changed), first), axis=1)[:, :days]
    log_price = np.log(held / held[:, timeline.past * timeline.days - 1, None])
    return by_period(log_price.clip(-WIDEST_PRICE_STEP, WIDEST_PRICE_STEP), timeline)
