"""The distribution of future demand: what every model returns and all planning takes."""

from dataclasses import dataclass

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.forecasting.paths import LEVELS as LEVELS
from shelfcast.forecasting.paths import NORMAL_SCORES as NORMAL_SCORES
from shelfcast.forecasting.paths import PATHS, draw_paths


@dataclass(frozen=True)
class Demand:
    mean: Floats  # (series, periods): expected demand in each period
    spread: Floats  # (series, periods): its standard deviation
    quantiles: Floats  # (series, periods, LEVELS): of the running total; they never cross or fall
    whole: Flags  # (series,): sold in whole units, so each quantile counts as rounded

    @property
    def horizon(self) -> int:
        return int(self.mean.shape[1])

    def take(self, rows: Ints | slice, horizon: int | None = None) -> Demand:
        return Demand(
            self.mean[rows, :horizon],
            self.spread[rows, :horizon],
            self.quantiles[rows, :horizon],
            self.whole[rows],
        )

    def total(self, level: float) -> Floats:
        """The quantile of the running total at one of LEVELS, shape (series, periods)."""
        return _counted(self.quantiles[:, :, LEVELS.index(level)], self.whole[:, None])

    def total_at(self, level: float, rows: Ints, periods: Ints) -> Floats:
        """`total`, at one period for each of `rows`."""
        return _counted(self.quantiles[rows, periods, LEVELS.index(level)], self.whole[rows])

    def paths(self, ranked_up_to: Floats | None = None) -> Floats:
        """Equally likely running totals, shape (series, periods, PATHS). Call it on a chunk of series.

        They never fall, and in every period they have exactly the quantiles above. A series' paths
        depend neither on the other series nor on the horizon. Letting them cross is most of the cost:
        with `ranked_up_to` (series, periods), they keep their ranks until a period starts with one above it.
        """
        limits = np.full(self.mean.shape, -np.inf) if ranked_up_to is None else ranked_up_to
        # One layout, so that the loop is compiled once.
        quantiles, spread = (
            np.require(part, np.float32, ["C", "W"]) for part in (self.quantiles, self.spread)
        )
        paths = np.empty((*self.mean.shape, PATHS), np.float32)
        draw_paths(quantiles, spread, np.require(self.whole, np.bool_, ["C", "W"]), limits, paths)
        return paths


def _counted(quantiles: Floats, whole: Flags) -> Floats:
    values = np.maximum(quantiles, 0)
    return np.where(whole, np.rint(values), values)
