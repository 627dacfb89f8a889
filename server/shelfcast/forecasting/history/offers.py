"""Promotions and prices, past and future, as arrays."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from shelfcast.arrays import Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.forecasting.history.groups import Groups
from shelfcast.forecasting.history.spans import by_period, span_means
from shelfcast.forecasting.history.succession import inherited
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import per_series

MAX_KINDS = 6
DEEPEST_DISCOUNT = 0.7  # deeper ones are giveaways and write-offs, and sell no more
WIDEST_PRICE_STEP = -float(np.log(1 - DEEPEST_DISCOUNT))


@dataclass(frozen=True)
class Offers:
    """Arrays of shape (series, periods), unless stated."""

    promoted: Floats  # share of the period
    discount: Floats
    kinds: list[Floats]  # `promoted`, for each of `kind_names`
    log_price: Floats  # against `price`
    price: Floats  # (series,): yesterday's, or else its first; NaN with none
    kind_names: list[str]  # the commonest, in lower case
    usual_discount: float  # a promotion of unstated depth is taken to be as deep as the past ones
    deepest_discount: float  # 0 if no past promotion states its depth: their lift then includes it


def lay_out_offers(tables: Tables, groups: Groups, timeline: Timeline) -> Offers:
    as_of = timeline.calendar.as_of
    earlier = inherited(tables.promotions.filter(pl.col("end") < as_of), tables.items)
    rows = per_series(pl.concat([tables.promotions, earlier]), groups.series)
    rows = rows.select("series", "start", "end", "discount", pl.col("kind").str.to_lowercase())
    past = rows.filter(pl.col("start") < as_of)
    kinds = past.drop_nulls("kind").group_by("kind").len()
    names = kinds.sort("len", "kind", descending=True)["kind"].head(MAX_KINDS).to_list()
    usual = (past if past.height else rows).select(pl.col("discount").median().fill_null(0)).item()
    deepest = 0.0 if past.height and past["discount"].is_null().all() else DEEPEST_DISCOUNT
    spans = rows.select("series", timeline.day(pl.col("start")), timeline.day(pl.col("end"))).to_numpy()
    kind = rows["kind"].replace_strict(names, range(len(names)), default=-1, return_dtype=pl.Int64).to_numpy()
    depth = rows["discount"].fill_null(usual).to_numpy().clip(max=deepest)
    promotions = lay_out_promotions(spans, depth, kind, len(names), groups.series.height, timeline)
    return Offers(*promotions, *_log_prices(tables.prices, groups, timeline), names, usual, deepest)


def lay_out_promotions(
    spans: Ints, depth: Floats, kind: Ints, kinds: int, series: int, timeline: Timeline
) -> tuple[Floats, Floats, list[Floats]]:
    """The first three fields of Offers, from promotions as `span_means` takes them."""
    return (
        span_means(spans, np.ones(len(spans)), series, timeline),
        span_means(spans, depth, series, timeline),
        [span_means(spans, kind == number, series, timeline) for number in range(kinds)],
    )


def price_steps(prices: Floats, against: Floats) -> Floats:
    return np.log(prices / against).clip(-WIDEST_PRICE_STEP, WIDEST_PRICE_STEP)


def _log_prices(prices: pl.DataFrame, groups: Groups, timeline: Timeline) -> tuple[Floats, Floats]:
    count, days = groups.series.height, timeline.length * timeline.days
    rows = per_series(prices.filter(pl.col("price") > 0), groups.series)
    if rows.is_empty():
        return np.zeros((count, timeline.length), np.float32), np.full(count, np.nan, np.float32)
    rows = rows.with_columns(day=timeline.day(pl.col("start")).clip(0, days))
    rows = rows.sort("series", "start", ~pl.col("chain_wide")).select("series", "start", "day", "price")
    series, _, day, price = rows.unique(["series", "start"], keep="last", maintain_order=True)
    held = np.full((count, days), np.nan, np.float32)
    _hold(held, np.array(series, np.int64), np.array(day, np.int64), np.array(price, np.float32))
    yesterday = held[:, timeline.past * timeline.days - 1].copy()
    steps = price_steps(held, yesterday[:, None])
    steps[np.isnan(yesterday)] = 0
    return by_period(steps, timeline), yesterday


@compiled
def _hold(held: Floats, series: Ints, day: Ints, price: Floats) -> None:
    """Each price lasts until its series' next, and the first reaches back to the start."""
    for n in range(len(series)):
        first = day[n] if n and series[n - 1] == series[n] else 0
        stop = day[n + 1] if n + 1 < len(series) and series[n + 1] == series[n] else held.shape[1]
        held[series[n], first:stop] = price[n]
