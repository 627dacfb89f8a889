"""Demand up to a given day, read straight off the forecast, where one figure will do."""

import numpy as np
import polars as pl

from shelfcast.arrays import Floats, Ints
from shelfcast.forecasting.forecast import Forecast


def demand_before(
    forecast: Forecast, lines: pl.DataFrame, day: pl.Expr, level: float | None = None
) -> pl.Series:
    """Each line's demand from its stock count to the start of `day`: the mean, or the quantile at `level`.

    Past the line's `reach` demand goes on at its average pace, so the horizon asked changes nothing.
    """
    demand, period_days = forecast.demand, forecast.calendar.period.days
    series, reach = lines["series"].to_numpy(), lines["reach"].to_numpy()
    running = demand.mean[series if level is None else []].cumsum(axis=1, dtype=np.float64)

    def after(periods: Ints) -> Floats:
        last = periods - 1
        totals = (
            running[np.arange(len(series)), last] if level is None else demand.total_at(level, series, last)
        )
        return np.where(periods > 0, totals, 0.0)

    def at(days: Floats) -> Floats:
        periods = np.where(lines["supplies"].to_numpy(), np.ceil(days / period_days), days / period_days)
        whole = np.minimum(periods.astype(np.int64), reach - 1)
        inside = after(whole) + (periods - whole) * (after(whole + 1) - after(whole))
        return np.where(periods <= reach, inside, after(reach) * periods / reach)

    days = lines.with_columns(until=day)["until"].to_numpy()
    return pl.Series(np.maximum(at(days) - at(lines["elapsed"].to_numpy()), 0.0), dtype=pl.Float64)
