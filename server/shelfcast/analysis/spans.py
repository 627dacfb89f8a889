"""Cutting a horizon into weeks or months, and each series' demand in them."""

import math
from dataclasses import dataclass
from datetime import timedelta

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.forecasting.demand import Demand
from shelfcast.periods import DEFAULT_HORIZON, Calendar, checked_horizon
from shelfcast.planning.chunks import in_chunks
from shelfcast.planning.outputs import QUANTILE_COLUMNS

QUANTILES = np.array(list(QUANTILE_COLUMNS.values()))


@dataclass(frozen=True)
class Spans:
    """Weeks or months that follow each other from the as-of date."""

    calendar: Calendar
    edges: Ints  # (spans + 1,): days from the as-of date
    partial: Flags  # (spans,): it began before the as-of date, or ends after the horizon

    @classmethod
    def covering(cls, calendar: Calendar, horizon: int, per: str) -> Spans:
        """Weeks start on the as-of date's weekday, and months on the 1st."""
        days = horizon * calendar.period.days
        dates = pl.date_range(calendar.as_of, calendar.start(horizon), eager=True)
        starts = np.arange(days + 1) % 7 == 0 if per == "week" else (dates.dt.day() == 1).to_numpy()
        edges = np.union1d(np.flatnonzero(starts), [0, days])
        return cls(calendar, edges, ~(starts[edges[:-1]] & starts[edges[1:]]))

    def frame(self) -> pl.DataFrame:
        """start, end (included), days, partial."""
        dates = np.datetime64(self.calendar.as_of) + self.edges.astype("timedelta64[D]")
        ends = dates[1:] - np.timedelta64(1, "D")
        return pl.DataFrame(
            {
                "start": dates[:-1],
                "end": ends,
                "days": np.diff(self.edges),
                "partial": self.partial,
            }
        )

    def amounts(self, totals: Floats) -> Floats:
        """From running totals (series, periods, ...) to (series, spans, ...). A period's days are even."""
        period, day = np.divmod(self.edges[1:] - 1, self.calendar.period.days)
        to_come = (1 - (day + 1) / self.calendar.period.days).reshape(-1, *[1] * (totals.ndim - 2))
        before = np.where(period.reshape(to_come.shape) > 0, totals[:, period - 1], 0)
        return np.diff(totals[:, period] - to_come * (totals[:, period] - before), axis=1, prepend=0)


@dataclass(frozen=True)
class SpanDemand:
    mean: Floats  # (series, spans)
    sd: Floats  # (series, spans)
    quantiles: Floats  # (series, spans, QUANTILES)
    whole: Flags  # (series,)


def span_demand(demand: Demand, spans: Spans) -> SpanDemand:
    """Quantiles of running totals cannot be subtracted, so the spans are cut from planning's own paths."""
    mean = spans.amounts(demand.mean.cumsum(1, dtype=np.float64))
    sd, quantiles = np.empty_like(mean), np.empty((*mean.shape, len(QUANTILES)))

    def cut(rows: Ints) -> None:
        amounts = np.sort(spans.amounts(demand.take(rows).paths()), axis=2)
        sd[rows] = amounts.std(2)
        quantiles[rows] = amounts[..., (QUANTILES * amounts.shape[2]).astype(int)]

    in_chunks(np.arange(len(mean)), demand.horizon, cut)
    return SpanDemand(mean, sd, quantiles, demand.whole)


def totals_horizon(calendar: Calendar, per: str, asked: int) -> int:
    """The periods to forecast. With none asked, those of a plan, or by month until the end of the next."""
    if asked or per == "week":
        return checked_horizon(asked or DEFAULT_HORIZON, calendar.period)
    month_after_next = (calendar.as_of.replace(day=1) + timedelta(days=62)).replace(day=1)
    return math.ceil((month_after_next - calendar.as_of).days / calendar.period.days)
