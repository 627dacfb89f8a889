"""How far a group's series miss their forecasts together, measured on the shop's own past."""

from typing import NamedTuple

import numpy as np
from scipy import sparse, stats

from shelfcast.arrays import Floats, Ints
from shelfcast.forecasting.features.panel import Panel
from shelfcast.forecasting.smoothing import delayed, ratio, trailing

LEVEL_DAYS, WARM_UP_WEEKS = 28, 2
MOST_ORIGINS, FEWEST_ORIGINS = 52, 3
LONGEST_LEAD_WEEKS = 26
UNMEASURED = 0.2**2  # with no past to go by, a surprise of 20% to every series at once


class Comovement(NamedTuple):
    """Arrays of shape (groups,)."""

    shared_variance: Floats  # the covariance of two series' errors, over the product of their forecasts
    silent_share: Floats  # of the forecast, lost to runs of zero sales that began after it


class PastErrors:
    """Each week of the last year, a plain forecast is made again: the recent level times the known effects.

    The model's own past errors would be those of its training rows, and far slower to get.
    """

    def __init__(self, panel: Panel, rows: Ints) -> None:
        timeline, effects = panel.timeline, panel.effects
        self._days, self._week, self._past = timeline.days, timeline.week, timeline.past
        demand, trust = panel.demand[rows], panel.trust[rows]
        factor = effects.past_factor[rows] * delayed(effects.weekday[rows], timeline.week, 1.0)
        stocked, span = np.where(panel.silence.was_empty[rows], 0, trust), LEVEL_DAYS / timeline.days
        level = ratio(trailing(demand * stocked, span), trailing(factor * stocked, span))
        # The model knows of a silence that is under way. One that is yet to begin is a surprise.
        self._level = level * ~panel.silence.hindsight[rows]
        parts = (demand * trust, factor * trust, factor * (trust - stocked))
        self._totals = [part.cumsum(1, dtype=np.float64) for part in parts]

    def comovement(self, lead_days: int, days: int, group: Ints) -> Comovement:
        """For a total over `days` that begin `lead_days` ahead, or as near to that as the history allows."""
        week, first = self._week, WARM_UP_WEEKS * self._week
        room = self._past - first - (FEWEST_ORIGINS - 1) * week
        if room < 1:
            return Comovement(np.full(group.max() + 1, UNMEASURED), np.zeros(group.max() + 1))
        length = min(max(round(days / self._days), 1), room)
        lead = min(round(lead_days / self._days), room - length, LONGEST_LEAD_WEEKS * week)
        last_known = np.arange(self._past - lead - length, first - 1, -week)[:MOST_ORIGINS] - 1
        sold, effect, silent = (
            totals[:, last_known + lead + length] - totals[:, last_known + lead] for totals in self._totals
        )
        level = self._level[:, last_known]
        forecasts = level * effect
        silent_share = ratio(group_sums((level * silent).sum(1), group), group_sums(forecasts.sum(1), group))
        errors = (sold - forecasts * (1 - silent_share[group, None])) * (level > 0)

        def measured(groups: Ints) -> Floats:
            products, volume = (pair_products(values, groups).sum(1) for values in (errors, forecasts))
            return ratio(products, volume, otherwise=np.nan).clip(min=0)

        shared = measured(group)
        if np.isnan(shared).any():  # a new group moves as the whole shop does
            shared[np.isnan(shared)] = np.nan_to_num(measured(np.zeros_like(group))[0], nan=UNMEASURED)
        # Few separate windows leave the figure itself in doubt, as in Student's t.
        windows = 1 + max(len(last_known) * week / length, 1)
        return Comovement(shared * (stats.t.ppf(0.95, windows) / stats.norm.ppf(0.95)) ** 2, silent_share)


def group_sums(values: Floats, group: Ints) -> Floats:
    """From (series, ...) to (groups, ...), in double precision."""
    members = sparse.csr_array((np.ones(len(group)), (group, np.arange(len(group)))))
    return (members @ values.reshape(len(group), -1)).reshape(-1, *values.shape[1:])


def pair_products(values: Floats, group: Ints) -> Floats:
    """The sum of `values[i] * values[j]` over the pairs i ≠ j of each group: (series, n) to (groups, n)."""
    values = values.astype(np.float64)
    whole = group_sums(values, group) ** 2
    pairs = whole - group_sums(values**2, group)
    return np.where(np.abs(pairs) > 1e-12 * whole, pairs, 0)  # a lone series leaves only rounding
