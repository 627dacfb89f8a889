"""Residual stock and stock-out risk, with lost sales and dated deliveries."""

from dataclasses import dataclass

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.forecasting.demand import Demand
from shelfcast.forecasting.paths import PATHS
from shelfcast.planning.across_paths import MEDIAN, nth_lowest, rounding_error
from shelfcast.planning.chunks import in_chunks
from shelfcast.planning.daily_paths import daily_totals
from shelfcast.planning.outputs import DECIMALS
from shelfcast.planning.position import Position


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
        chunk, stock = demand.take(rows, horizon), position.take(rows)
        figures = np.empty((2, len(rows), horizon))
        _play(
            chunk.paths(_ranks_suffice_up_to(stock, horizon)),
            chunk.total(0.5).astype(np.float64),
            chunk.whole,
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


def _ranks_suffice_up_to(stock: Position, horizon: int) -> Floats:
    """Until a delivery follows a lost sale, a path's stock depends on its total so far alone."""
    arriving = stock.arriving[:, :horizon]
    limits = np.where(arriving > 0, stock.available[:, None] + arriving.cumsum(axis=1) - arriving, np.inf)
    limits[(stock.elapsed > 0) | (stock.period_days > 1)] = -np.inf
    return limits


@compiled
def _play(
    paths: Floats,
    median_total: Floats,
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
    lost, left = np.empty(PATHS), np.empty(PATHS)
    for s in range(len(paths)):
        totals = daily_totals(paths[s], period_days, elapsed[s], whole[s], supplies[s])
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
                used = median_total[s, period]
                residual[s, period] = supply - used if supply > used else 0.0
            else:
                residual[s, period] = 0.0 if empty >= MEDIAN else nth_lowest(left, len(left) // 2 - 1)
