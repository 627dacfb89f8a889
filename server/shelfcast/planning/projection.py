"""Residual stock and stock-out risk, with lost sales and dated deliveries."""

from dataclasses import dataclass

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.forecasting.demand import PATHS, Demand
from shelfcast.planning.outputs import DECIMALS
from shelfcast.planning.paths import MEDIAN, daily_totals, in_chunks, rounding_error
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
        residual[rows], risk[rows] = _play(
            chunk.paths(),
            chunk.total(0.5).astype(np.float64),
            chunk.whole,
            stock.available,
            stock.elapsed,
            stock.arriving,
            stock.supplies,
            stock.period_days,
        )

    in_chunks(np.arange(series), horizon, work)
    return Projection(residual.round(DECIMALS), risk.round(DECIMALS))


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
) -> tuple[Floats, Floats]:
    """Sales lost so far are the furthest that demand has ever been ahead of supply."""
    series, periods, _ = paths.shape
    residual, risk = np.empty((series, periods)), np.empty((series, periods))
    lost = np.empty(PATHS)
    for s in range(series):
        totals = daily_totals(paths[s], period_days, elapsed[s], whole[s], supplies[s])
        supply, short = available[s], 0
        lost[:] = 0
        # Until a delivery follows a lost sale, the median demand leaves the median stock.
        in_order = elapsed[s] == 0
        for day in range(len(totals)):
            supply += arriving[s, day]
            in_order = in_order and (short == 0 or arriving[s, day] == 0)
            short = 0
            for path in range(PATHS):
                lost[path] = max(lost[path], totals[day, path] - supply)
                short += lost[path] > rounding_error(supply)
            period, weekday = divmod(day, period_days)
            if weekday < period_days - 1:
                continue
            risk[s, period] = max(short / PATHS, risk[s, period - 1] if period else 0.0)
            used = median_total[s, period] if in_order else np.partition(totals[day] - lost, MEDIAN)[MEDIAN]
            residual[s, period] = max(supply - used, 0.0)
    return residual, risk
