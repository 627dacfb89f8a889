"""What each day brings to each store: holidays, weather and customers."""

from dataclasses import dataclass

import holidays
import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats

COUNTRY = "GB"
_WEEK = np.array([0.85, 0.8, 0.88, 1.0, 1.25, 1.4, 0.82])


@dataclass(frozen=True)
class TradingDays:
    summer: Floats  # (days,): 1 at midsummer and -1 at midwinter
    festive: Floats  # (days,): rises to 1 on the eve of a holiday
    closed: Flags  # (stores, days), like all below
    traffic: Floats  # customers, where 1 is a usual day in a usual store
    warmth: Floats  # degrees above the season's usual
    rain: Floats  # millimetres


def draw_trading_days(dates: pl.Series, stores: int, rng: np.random.Generator) -> TradingDays:
    shape = (stores, len(dates))
    weekday = dates.dt.weekday().to_numpy() - 1
    days_off = holidays.country_holidays(COUNTRY, years=dates.dt.year().unique().to_list())
    holiday = dates.is_in(list(days_off)).to_numpy()
    festive = np.stack([np.roll(holiday, -ahead) / ahead for ahead in (1, 2, 3)]).max(0)
    christmas = ((dates.dt.month() == 12) & (dates.dt.day() == 25)).to_numpy()
    closed = christmas | ((np.arange(stores) % 3 == 2)[:, None] & (weekday == 6))

    warmth = drift(rng, (1, len(dates)), 5, 3.0) + rng.normal(0, 0.7, shape)
    rain = 6 * np.maximum(drift(rng, (1, len(dates)), 2, 1.0) + rng.normal(-0.3, 0.3, shape), 0)
    size = rng.lognormal(0, 0.25, (stores, 1))
    # Roadworks or a rival's opening last for weeks, and the door counter shows them before any item does.
    mood = drift(rng, shape, 30, 0.1) + rng.normal(0, 0.05, shape)
    traffic = size * _WEEK[weekday] * np.exp(mood - 0.012 * rain + 0.15 * festive - 0.3 * holiday) * ~closed
    summer = np.cos(2 * np.pi * (dates.dt.ordinal_day().to_numpy() - 200) / 365.25)
    return TradingDays(summer, festive, closed, traffic, warmth, rain)


def drift(rng: np.random.Generator, shape: tuple[int, int], days: float, sd: float) -> Floats:
    """Noise along the last axis that remembers about `days` days."""
    keep = np.exp(-1 / days)
    values = rng.normal(0, sd, shape)
    for day in range(1, shape[1]):
        values[:, day] = keep * values[:, day - 1] + np.sqrt(1 - keep**2) * values[:, day]
    return values
