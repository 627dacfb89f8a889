"""The buyer's word on demand."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats
from shelfcast.forecasting.demand import NORMAL_SCORES, Demand
from shelfcast.forecasting.history.groups import Groups
from shelfcast.forecasting.history.spans import period_means, span_days
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.tables.series import per_series


@dataclass(frozen=True)
class Overrides:
    """Arrays of shape (series, periods)."""

    blocked: Flags
    factor: Floats
    extra: Floats

    def apply(self, demand: Demand, timeline: Timeline) -> Demand:
        future = slice(timeline.past, timeline.past + demand.horizon)
        factor, extra = self.factor[:, future], self.extra[:, future]
        rows = np.flatnonzero((factor != 1).any(1) | extra.any(1))
        mean = demand.mean * factor + extra
        # Multiplying each quantile's steps would tie the scaled periods to the earlier ones. Instead
        # the total's departure from its mean is stretched by the change in its standard deviation.
        quantiles = demand.quantiles.copy()
        departure = demand.quantiles[rows] - demand.mean[rows].cumsum(1)[..., None]
        variance = np.maximum.accumulate(
            ((departure @ NORMAL_SCORES) / (NORMAL_SCORES**2).sum()) ** 2, axis=1
        )
        scaled = (np.diff(variance, axis=1, prepend=0) * factor[rows] ** 2).cumsum(1)
        stretch = np.sqrt((scaled + 1e-12) / (variance + 1e-12))[..., None]
        floor = extra[rows].cumsum(1)[..., None]
        moved = np.maximum(mean[rows].cumsum(1)[..., None] + departure * stretch, floor)
        quantiles[rows] = np.maximum.accumulate(moved * (mean[rows, :, None] > 0), axis=1)
        return replace(demand, mean=mean, spread=demand.spread * factor, quantiles=quantiles)


def lay_out_overrides(overrides: pl.DataFrame, groups: Groups, timeline: Timeline) -> Overrides:
    """Overlapping rows multiply their factors and add their extras."""
    length = (pl.col("end") - pl.col("start")).dt.total_days() + 1
    days = span_days(per_series(overrides, groups.series).with_columns(pl.col("extra") / length), timeline)
    days = days.group_by("series", "day").agg(
        pl.col("blocked").any(), pl.col("factor").product(), pl.col("extra").sum()
    )

    def grid(value: pl.Expr) -> Floats:
        return period_means(days, value, groups.series.height, timeline)

    return Overrides(
        grid(pl.col("blocked")) > 0, 1 + grid(pl.col("factor") - 1), grid(pl.col("extra")) * timeline.days
    )
