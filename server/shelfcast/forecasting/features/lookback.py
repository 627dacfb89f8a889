"""The last year of each series, as it looked on a forecast date."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.forecasting.features.origins import Origins, windows
from shelfcast.forecasting.features.panel import Panel
from shelfcast.forecasting.tensors import WINDOW

DAILY_SPANS, WEEKLY_SPANS = (2, 5, 12, 28, 70, 200), (1, 2, 4, 8, 18, 45)
SHORT, MEDIUM, SLOW, LONG = 1, 3, 4, 5  # places among the spans


@dataclass(frozen=True)
class Lookback:
    """Time stands still while a shelf is empty or a feed is down: it ends where demand was last seen."""

    spans: Floats
    # (samples,)
    end: Ints  # the column after its last
    has_sold: Flags
    empty: Flags
    stopped: Flags
    season: Floats  # the log season at its end, which `factor` is measured against
    # (samples, periods in a week), from the forecast date on
    weekday: Floats
    place_in_week: Ints  # of the lookback's first periods
    # (samples, lookback)
    demand: Floats
    weight: Floats
    factor: Floats  # all the known effects together
    promoted: Floats

    @cached_property
    def fading(self) -> Floats:
        """Shape (lookback, spans)."""
        age = np.arange(self.weight.shape[1], dtype=np.float32)[::-1, None]
        return np.exp(-age / self.spans).clip(min=1e-12)

    @cached_property
    def periods(self) -> Floats:
        return self.weight @ self.fading

    def faded(self, values: Floats) -> Floats:
        """Weighted sums in which older periods count less, shape (samples, spans)."""
        return (values * self.weight) @ self.fading


def weekly_profile(factors: Floats, origins: Origins, week: int) -> Floats:
    """The factors of the week before each forecast date, scaled to a mean of 1."""
    profile = windows(factors, origins.series, origins.column - week, week)
    profile[profile == 0] = 1
    return profile / profile.mean(1, keepdims=True)


def look_back(panel: Panel, origins: Origins) -> Lookback:
    series, week = origins.series, panel.timeline.week
    spans, width = (DAILY_SPANS, 364) if panel.timeline.daily else (WEEKLY_SPANS, 104)
    width = min(width, math.ceil(max(panel.timeline.past, WINDOW) / week) * week)
    yesterday = series, np.maximum(origins.column - 1, 0)
    last_sale = panel.last_sale[yesterday]
    has_sold = (origins.column > 0) & (last_sale >= origins.history_from)
    empty, stopped = has_sold & panel.silence.empty[yesterday], has_sold & panel.silence.stopped[yesterday]
    end = np.where(
        has_sold, np.where(empty | stopped, last_sale, panel.last_seen[yesterday]) + 1, origins.column
    )
    columns = (end - width).astype(np.int16)[:, None] + np.arange(width, dtype=np.int16)

    def past(values: Floats | Flags) -> Floats:
        return windows(values, series, end - width, width)

    # How the present run of zeros will end is not known yet.
    weight = past(panel.trust) * ((past(panel.silence.hindsight) == 0) | (columns > last_sale[:, None]))
    weight *= has_sold[:, None] & (columns >= origins.history_from.astype(np.int16)[:, None])
    weekday = weekly_profile(panel.effects.weekday, origins, week)
    place = (np.arange(week) + (end - origins.column)[:, None]) % week
    season = panel.effects.whole_season[series, np.maximum(end - 1, 0)]
    factor = np.tile(np.take_along_axis(weekday, place, 1) / np.exp(season)[:, None], width // week)
    factor *= past(panel.effects.past_factor) + (columns < 0)
    return Lookback(
        np.array(spans, np.float32),
        end,
        has_sold,
        empty,
        stopped,
        season,
        weekday,
        place,
        past(panel.demand),
        weight,
        factor,
        past(panel.offers.promoted),
    )
