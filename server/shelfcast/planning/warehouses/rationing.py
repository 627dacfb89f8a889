"""Sharing out a warehouse that is short: each next pack goes where it saves the most sales."""

import heapq
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from shelfcast.arrays import Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.forecasting.forecast import Forecast
from shelfcast.planning.lots import rounded_up
from shelfcast.planning.needs import Line
from shelfcast.planning.position import CONFIRMED, deliveries, units_by_day
from shelfcast.planning.shortfalls import MIDDLE, knots_by_day, mean_above, shortfalls
from shelfcast.planning.warehouses.filling import CRUMB
from shelfcast.tables.schema import Tables

MOST_TURNS = 500  # an order of more packs, or of goods by weight, is handed out several packs at a time

# A warehouse that is refilled on the day of its order is short only if that order is held back or cut.
AT_ONCE = pl.col("orderable") & (pl.col("due_day") == 0) & pl.col("ships_from").is_null()
BUYS_TOO_LITTLE = pl.col("quantity") < pl.col("wanted")


def allotments(
    rows: Ints, tables: Tables, forecast: Forecast, lines: pl.DataFrame, coming: pl.DataFrame
) -> pl.DataFrame:
    """series, quantity: what the lines that order today from the series `rows` get of what they `asked`.

    The warehouse's own customers, and stores that order before its next delivery, have a claim too.
    """
    period_days = forecast.calendar.period.days
    warehouses = _warehouses(rows, tables, forecast, lines)
    terms = pl.col("series", "stock", "elapsed", "step", "smallest", "asked", "due_day", "next_day", "reach")
    stores = lines.join(warehouses, left_on="ships_from", right_on="from", coalesce=False)
    later = pl.col("order_day").is_between(1, pl.col("refilled") - 1) & pl.col("restocked")
    customers = lines.filter("has_sold").join(warehouses, left_on="series", right_on="from", coalesce=False)
    customers = customers.with_columns(
        stock=0.0, step="unit", smallest="unit", asked=0.0, due_day=0, next_day="refilled"
    )
    claims = pl.concat(
        [
            stores.filter((pl.col("asked") > 0) | later).select(terms, "supplies", "from", "free"),
            customers.select(terms, pl.lit(False).alias("supplies"), "from", "free"),
        ],
        how="vertical_relaxed",
    )
    in_doubt = (pl.col("asked").sum() > pl.col("free").first() + CRUMB) | (pl.col("asked") == 0).any()
    claims = claims.filter((in_doubt & (pl.col("asked") > 0).any()).over("from")).sort("from", "series")
    claims = claims.with_columns(pl.col("next_day").clip(1, pl.col("reach") * period_days))
    series = claims["series"].to_numpy()
    arriving = units_by_day(coming, lines.height, max(claims["next_day"], default=1))[series]
    arriving[(claims["series"] == claims["from"]).to_numpy()] = 0  # today's are in `free` already
    given = _share_all(
        claims.to_numpy(structured=True),
        forecast.demand.quantiles[series],
        arriving,
        np.append(np.unique(claims["from"].to_numpy(), return_index=True)[1], claims.height),
        period_days,
    )
    return (
        claims.with_columns(
            quantity=np.where(claims["asked"] - given < CRUMB, claims["asked"], given.round(6))
        )
        .filter(pl.col("asked") > 0)
        .select("series", "quantity")
    )


def _warehouses(rows: Ints, tables: Tables, forecast: Forecast, lines: pl.DataFrame) -> pl.DataFrame:
    """Each one's `free` stock, and the day it is `refilled`."""
    confirmed = deliveries(tables, forecast.calendar).filter(CONFIRMED)
    due = confirmed.group_by("series").agg(
        today=pl.col("quantity").filter(pl.col("day") == 0).sum(),
        next=pl.col("day").filter(pl.col("day") > 0).min(),
    )
    today = pl.col("today").fill_null(0) + pl.col("quantity") * AT_ONCE
    own_order = pl.when(pl.col("restocked") & ~AT_ONCE).then("due_day").otherwise("next_day")
    return (
        lines[rows]
        .filter(~AT_ONCE | BUYS_TOO_LITTLE)
        .join(due, on="series", how="left")
        .select(
            pl.col("series").alias("from"),
            free=pl.when("blocked").then(0.0).otherwise(pl.col("stock") + today - pl.col("drafted_on")),
            refilled=pl.min_horizontal("next", own_order),
        )
    )


@compiled
def _share_all(
    claims: NDArray[Any], quantiles: Floats, arriving: Floats, first: Ints, period_days: int
) -> Floats:
    given, asked = np.zeros(len(claims)), np.empty(len(claims))
    short = []
    for i in range(len(claims)):
        claim = claims[i]
        totals = knots_by_day(quantiles[i], claim.next_day, period_days, claim.elapsed, claim.supplies)
        short.append(shortfalls(totals, claim.stock, arriving[i], claim.due_day)[-1].copy())
        asked[i] = claim.asked or rounded_up(short[i][MIDDLE], claim.smallest, claim.step)
    for warehouse in range(len(first) - 1):
        own = slice(first[warehouse], first[warehouse + 1])
        _share(claims[own], short[own], asked[own], given[own])
    return given


@compiled
def _share(claims: NDArray[Any], short: list[Floats], asked: Floats, given: Floats) -> None:
    """Fill `given`. Of packs that are equally sure to sell, the first goes where least of the need is met."""
    left = claims[0].free
    turns = [(-np.inf, 0.0, i, 0.0) for i in range(len(claims))]
    while turns:
        _, _, i, size = heapq.heappop(turns)
        if size <= left + CRUMB:
            given[i] += size
            left -= size
        lot = _next_lot(claims[i], given[i], asked[i], left)
        if lot > 0:
            saved = (mean_above(short[i], given[i]) - mean_above(short[i], given[i] + lot)) / lot
            heapq.heappush(turns, (-np.rint(saved / CRUMB), given[i] / asked[i], i, lot))


@compiled
def _next_lot(claim: Line, given: float, asked: float, free: float) -> float:
    """0 if the claim is met, or if no more of its packs fit."""
    room = min(asked - given, free) + CRUMB
    if not given:
        return float(claim.smallest) if claim.smallest <= room else 0.0
    return float(min(np.ceil(asked / claim.step / MOST_TURNS), np.floor(room / claim.step)) * claim.step)
