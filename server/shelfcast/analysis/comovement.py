"""How far a group's series miss their forecasts together, measured on the shop's own past."""

import numpy as np
from scipy import stats

from shelfcast.arrays import Floats, Ints
from shelfcast.forecasting.features.panel import Panel
from shelfcast.forecasting.smoothing import delayed, ratio, trailing

LEVEL_DAYS, WARM_UP_WEEKS = 28, 2
MOST_ORIGINS, FEWEST_ORIGINS = 52, 3
LONGEST_LEAD_WEEKS = 26
UNMEASURED = 0.2**2  # with no past to go by, a surprise of 20% to every series at once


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
        self._sold, self._effect = ((part * trust).cumsum(1, dtype=np.float64) for part in (demand, factor))

    def shared_variance(self, lead_days: int, days: int, group: Ints) -> Floats:
        """Shape (groups,): the covariance of two series' errors, over the product of their forecasts.

        It is for a total over `days` that begin `lead_days` ahead, or as near to that as the history allows.
        """
        week, first = self._week, WARM_UP_WEEKS * self._week
        room = self._past - first - (FEWEST_ORIGINS - 1) * week
        if room < 1:
            return np.full(group.max() + 1, UNMEASURED)
        length = min(max(round(days / self._days), 1), room)
        lead = min(round(lead_days / self._days), room - length, LONGEST_LEAD_WEEKS * week)
        last_known = np.arange(self._past - lead - length, first - 1, -week)[:MOST_ORIGINS] - 1
        sold, effect = (
            totals[:, last_known + lead + length] - totals[:, last_known + lead]
            for totals in (self._sold, self._effect)
        )
        level = self._level[:, last_known]
        errors, forecasts = (sold - level * effect) * (level > 0), level * effect

        def measured(groups: Ints) -> Floats:
            products, volume = (pair_products(values, groups).sum(1) for values in (errors, forecasts))
            return ratio(products, volume, otherwise=np.nan).clip(min=0)

        overall = np.nan_to_num(measured(np.zeros_like(group))[0], nan=UNMEASURED)
        # Few separate windows leave the figure itself in doubt, as in Student's t.
        windows = 1 + max(len(last_known) * week / length, 1)
        return (
            np.nan_to_num(measured(group), nan=overall)
            * (stats.t.ppf(0.95, windows) / stats.norm.ppf(0.95)) ** 2
        )


def group_sums(values: Floats, group: Ints) -> Floats:
    """From (series, ...) to (groups, ...), in double precision."""
    sums = np.zeros((group.max() + 1, *values.shape[1:]))
    np.add.at(sums, group, values)
    return sums


def pair_products(values: Floats, group: Ints) -> Floats:
    """The sum of `values[i] * values[j]` over the pairs i ≠ j of each group: (series, n) to (groups, n)."""
    return group_sums(values, group) ** 2 - group_sums(values**2, group)
