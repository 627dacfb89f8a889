"""Demand with its weight as evidence: what every effect is estimated from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shelfcast.arrays import Flags, Floats
from shelfcast.forecasting.smoothing import around, ratio, trailing

SHARED_NOISE = (
    0.05  # variance that no volume averages away, so that one large series cannot speak for its group
)


@dataclass(frozen=True)
class Evidence:
    """Arrays of shape (series, past periods). `demand * worth` varies about as a count does."""

    demand: Floats
    worth: Floats

    @classmethod
    def weigh(cls, demand: Floats, trust: Floats, lump: Floats) -> Evidence:
        level = ratio((demand * trust).sum(1), trust.sum(1))
        return cls(demand, trust / (lump + SHARED_NOISE * level)[:, None])

    @cached_property
    def counts(self) -> Floats:
        return self.demand * self.worth

    def expected(self, effect: Floats, span: float, *, hindsight: bool) -> Floats:
        """The counts that `effect` and the level before (or around) each period would give."""
        smooth = around if hindsight else trailing
        exposure = self.worth * effect[:, : self.worth.shape[1]]
        return exposure * ratio(smooth(self.counts, span), smooth(exposure, span))


def lump_sizes(sold: Floats, whole: Flags) -> Floats:
    """The size of a single purchase: one, or for goods by weight the least that a period has sold."""
    least = np.where(sold > 0, sold, np.inf).min(1)
    selling = np.isfinite(least)
    mean = ratio(sold.sum(1), (sold > 0).sum(1).astype(np.float32))
    return np.where(whole | ~selling, 1, np.clip(least, mean / 50, mean / 3)).astype(np.float32)
