"""The buyer's word on demand."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats
from shelfcast.forecasting.demand import NORMAL_SCORES, Demand
from shelfcast.forecasting.history.groups import Groups
from shelfcast.forecasting.history.spans import by_period, span_days
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.tables.series import per_series


@dataclass(frozen=True)
class Overrides:
    """Arrays of shape (series, periods)."""

    blocked: Flags  # in the past
    factor: Floats  # from the as-of date on
    extra: Floats

    def apply(self, demand: Demand) -> Demand:
        factor, extra = self.factor[:, : demand.horizon], self.extra[:, : demand.horizon]
        if not len(rows := np.flatnonzero((factor != 1).any(1) | extra.any(1))):
            return demand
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
    count, past = groups.series.height, timeline.past
    if overrides.is_empty():
        none = np.zeros((count, timeline.length - past), np.float32)
        return Overrides(np.zeros((count, past), bool), 1 + none, none)
    length = (pl.col("end") - pl.col("start")).dt.total_days() + 1
    days = span_days(per_series(overrides, groups.series).with_columns(pl.col("extra") / length), timeline)
    days = days.group_by("series", "day").agg(
        pl.col("blocked").any(), pl.col("factor").product() - 1, pl.col("extra").sum()
    )

    def grid(name: str) -> Floats:
        daily = np.zeros((count, timeline.length * timeline.days), np.float32)
        daily[days["series"].to_numpy(), days["day"].to_numpy()] = days[name].to_numpy()
        return by_period(daily, timeline)

    return Overrides(
        grid("blocked")[:, :past] > 0, 1 + grid("factor")[:, past:], grid("extra")[:, past:] * timeline.days
    )
