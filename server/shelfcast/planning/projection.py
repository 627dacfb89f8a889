"""Residual stock and stock-out risk, with lost sales and dated deliveries."""

from dataclasses import dataclass

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.forecasting.demand import LEVELS, Demand
from shelfcast.forecasting.paths import PATHS, rank_totals, shuffle
from shelfcast.planning.chunks import in_chunks
from shelfcast.planning.outputs import DECIMALS
from shelfcast.planning.paths import MEDIAN, daily_totals, nth_lowest, rounding_error
from shelfcast.planning.position import Position

_MIDDLE_LEVEL = LEVELS.index(0.5)


@dataclass(frozen=True)
class Projection:
    residual_stock: Floats  # (series, horizon): the median stock at the end of each period
    stockout_risk: Floats  # (series, horizon): the chance that some demand has gone unmet by then


def project(demand: Demand, position: Position, horizon: int) -> Projection:
    """Play each demand path against the stock and the deliveries."""
    covered = min(demand.horizon, position.arriving.shape[1] // position.period_days)
    if covered < horizon:
        raise ValueError(f"the demand and the position cover {covered} periods, not {horizon}")
    series = len(position.available)
    residual, risk = np.empty((series, horizon)), np.empty((series, horizon))

    def work(rows: Ints) -> None:
        stock = position.take(rows)
        figures = np.empty((2, len(rows), horizon))
        _play(
            *demand.take(rows, horizon).packed(),
            stock.available,
            stock.elapsed,
            stock.arriving,
            stock.supplies,
            stock.period_days,
            *figures,
        )
        residual[rows], risk[rows] = figures.round(DECIMALS)

    in_chunks(np.arange(series), horizon, work)
    return Projection(residual, risk)


@compiled
def _play(
    quantiles: Floats,
    spread: Floats,
    whole: Flags,
    available: Floats,
    elapsed: Floats,
    arriving: Floats,
    supplies: Flags,
    period_days: int,
    residual: Floats,
    risk: Floats,
) -> None:
    """Fill `residual` and `risk`. Sales lost so far are the furthest that demand has been ahead of supply."""
    paths = np.empty((quantiles.shape[1], PATHS), np.float32)
    lost, left = np.empty(PATHS), np.empty(PATHS)
    for s in range(len(quantiles)):
        rank_totals(quantiles[s], whole[s], paths)
        by_rank = period_days == 1 and elapsed[s] == 0
        first = _first_refill(paths, available[s], arriving[s]) if by_rank else 0
        shuffle(paths, spread[s], whole[s], first)
        totals = daily_totals(paths, period_days, elapsed[s], whole[s], supplies[s])
        supply, short, highest = available[s], 0, 0
        for path in range(PATHS):
            lost[path] = 0
        # Until a delivery follows a lost sale, the median demand leaves the median stock.
        in_order = elapsed[s] == 0
        for day in range(len(totals)):
            supply += arriving[s, day]
            in_order = in_order and (short == 0 or arriving[s, day] == 0)
            short, empty, error = 0, 0, rounding_error(supply)
            for path in range(PATHS):
                gap = totals[day, path] - supply
                most = gap if gap > lost[path] else lost[path]
                lost[path], left[path] = most, most - gap
                short += most > error
                empty += most == gap
            period = day // period_days
            if (day + 1) % period_days:
                continue
            highest = short if short > highest else highest
            risk[s, period] = highest / PATHS
            if in_order:
                used = quantiles[s, period, _MIDDLE_LEVEL]
                used = 0.0 if used < 0 else np.rint(used) if whole[s] else used
                residual[s, period] = supply - used if supply > used else 0.0
            else:
                residual[s, period] = 0.0 if empty >= MEDIAN else nth_lowest(left, np.int64(MEDIAN - 1))


@compiled
def _first_refill(ranked: Floats, supply: float, arriving: Floats) -> int:
    """The first day with a delivery after a lost sale. Until then the paths need no shuffle."""
    for day in range(len(ranked)):
        if day and arriving[day] and ranked[day - 1, PATHS - 1] > supply:
            return day
        supply += arriving[day]
    return len(ranked)
