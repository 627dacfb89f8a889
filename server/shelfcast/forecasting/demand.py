"""The distribution of future demand: what every model returns and all planning takes."""

from dataclasses import dataclass
from functools import cache
from statistics import NormalDist

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.periods import MAX_HORIZON_DAYS

LEVELS = (0.005, 0.02, 0.05, 0.12, 0.25, 0.5, 0.75, 0.88, 0.95, 0.98, 0.995)
NORMAL_SCORES = np.array([NormalDist().inv_cdf(level) for level in LEVELS])
PATHS = 256


@dataclass(frozen=True)
class Demand:
    mean: Floats  # (series, periods): expected demand in each period
    spread: Floats  # (series, periods): its standard deviation
    quantiles: Floats  # (series, periods, LEVELS): of the running total; they never cross or fall
    whole: Flags  # (series,): sold in whole units, so each quantile counts as rounded

    @property
    def horizon(self) -> int:
        return int(self.mean.shape[1])

    def take(self, rows: Ints | slice, horizon: int | None = None) -> "Demand":
        return Demand(
            self.mean[rows, :horizon],
            self.spread[rows, :horizon],
            self.quantiles[rows, :horizon],
            self.whole[rows],
        )

    def total(self, level: float) -> Floats:
        """The quantile of the running total at one of LEVELS, shape (series, periods)."""
        values = np.maximum(self.quantiles[:, :, LEVELS.index(level)], 0)
        return np.where(self.whole[:, None], np.rint(values), values)

    def paths(self) -> Floats:
        """Equally likely running totals, shape (series, periods, PATHS). Call it on a chunk of series.

        They never fall, and in every period they have exactly the quantiles above. A series' paths
        depend neither on the other series nor on the horizon.
        """
        knot, weight, dice = _path_tables()
        quantiles = np.ascontiguousarray(self.quantiles, np.float32)
        spread = np.ascontiguousarray(self.spread, np.float32)
        return _draw_paths(quantiles, spread, np.ascontiguousarray(self.whole), knot, weight, dice)


@cache
def _path_tables() -> tuple[Ints, Floats, Floats]:
    """Where each rank lies between two LEVELS, and the fixed random numbers that all series share."""
    scores = np.array([NormalDist().inv_cdf((rank + 0.5) / PATHS) for rank in range(PATHS)])
    knot = np.clip(np.searchsorted(NORMAL_SCORES, scores) - 1, 0, len(LEVELS) - 2)
    weight = (scores - NORMAL_SCORES[knot]) / np.diff(NORMAL_SCORES)[knot]
    dice = np.random.default_rng(0).random((MAX_HORIZON_DAYS, PATHS))
    return knot, weight.astype(np.float32), dice


@compiled
def _draw_paths(
    quantiles: Floats, spread: Floats, whole: Flags, knot: Ints, weight: Floats, dice: Floats
) -> Floats:
    """Deal each period's totals out to the paths, from the highest path down.

    A path may take any total that is left, if it is not below the path's last total, nor further
    below the path's own rank than the period's noise allows.
    """
    series, periods, _ = quantiles.shape
    paths = np.empty((series, periods, PATHS), np.float32)
    totals, before = np.empty(PATHS, np.float32), np.empty(PATHS, np.float32)
    holder, next_holder = np.empty(PATHS, np.int64), np.empty(PATHS, np.int64)
    pool = np.empty(PATHS, np.int64)
    for s in range(series):
        before[:] = 0
        holder[:] = np.arange(PATHS)
        last_sd = 0.0
        for t in range(periods):
            for rank in range(PATHS):
                low, high = quantiles[s, t, knot[rank]], quantiles[s, t, knot[rank] + 1]
                total = low + weight[rank] * (high - low)
                totals[rank] = max(np.rint(total) if whole[s] else total, before[rank])
            sd = totals.std()
            # The part of the period's spread that widens the total moves no path past another.
            noise = np.sqrt(max(spread[s, t] ** 2 - (sd - last_sd) ** 2, 0.0))
            size, offered = 0, PATHS
            for rank in range(PATHS - 1, -1, -1):
                floor = max(before[rank], totals[rank] - noise - (0.5 if whole[s] else 0.0))
                while offered > 0 and totals[offered - 1] >= floor:
                    offered -= 1
                    pool[size] = offered
                    size += 1
                pick = int(dice[t, rank] * size)
                taken = pool[pick]
                size -= 1
                pool[pick] = pool[size]
                paths[s, t, holder[rank]] = totals[taken]
                next_holder[taken] = holder[rank]
            holder, next_holder = next_holder, holder
            before, totals = totals, before
            last_sd = sd
    return paths
