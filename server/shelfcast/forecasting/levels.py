"""Each series' own level and noise at a forecast date, with the known effects taken out."""

from dataclasses import dataclass

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.forecasting.origins import Origins, windows
from shelfcast.forecasting.panel import Panel
from shelfcast.forecasting.silence import BEYOND_CHANCE, EMPTY_SHELF_DAYS
from shelfcast.forecasting.smoothing import ratio

DAILY_SPANS, WEEKLY_SPANS = (2, 5, 12, 28, 70, 200), (1, 2, 4, 8, 18, 45)
SHORT, MEDIUM, LONG = 1, 3, 5  # places among the spans


@dataclass(frozen=True)
class Levels:
    """Arrays of shape (samples,), unless stated."""

    level: Floats
    noise: Floats  # variance per unit sold
    doubt: Floats  # variance of the level's log
    own_lift: Floats  # log effect of a promotion, beyond the category's
    weekday: Floats  # (samples, 7), from the forecast date on; the mean is 1
    recent_weekday: Floats  # the same from the last few weeks alone
    read_until: Ints  # the period after the last one that counts
    silent: Flags  # beyond chance
    stopped: Flags
    features: list[Floats]


def weekly_profile(factors: Floats, origins: Origins, week: int) -> Floats:
    profile = windows(factors, origins.series, origins.column - week, week)
    profile[profile == 0] = 1
    return profile / profile.mean(1, keepdims=True)


def measure_levels(panel: Panel, origins: Origins) -> Levels:
    timeline, series, week = panel.timeline, origins.series, panel.timeline.week
    spans, width = (DAILY_SPANS, 364) if timeline.daily else (WEEKLY_SPANS, 104)
    before = np.maximum(origins.column - 1, 0)
    has_past = (origins.column > 0) & (panel.last_sale[series, before] >= origins.history_from)
    last_sale = panel.last_sale[series, before]
    silent = has_past & (panel.silence.surprise[series, before] > BEYOND_CHANCE)
    stopped = silent & (panel.silence.length[series, before] * timeline.days > EMPTY_SHELF_DAYS)
    # Time stands still while the shelf is empty or the feed is down.
    read_until = np.where(silent, last_sale, panel.last_seen[series, before]).astype(np.int64) + 1
    start = read_until - width
    columns = start.astype(np.int16)[:, None] + np.arange(width, dtype=np.int16)

    def past(values: Floats | Flags) -> Floats:
        return windows(values, series, start, width)

    # How the present run of zeros will end is not known yet.
    weight = past(panel.trust) * ((past(panel.silence.hindsight) == 0) | (columns > last_sale[:, None]))
    weight *= has_past[:, None] & (columns >= origins.history_from[:, None])
    weekday = weekly_profile(panel.effects.weekday, origins, week)
    order = (np.arange(week) + (start - origins.column)[:, None]) % week
    factor = past(panel.effects.past_factor) * np.tile(np.take_along_axis(weekday, order, 1), width // week)
    demand, promoted = past(panel.demand), past(panel.offers.promoted)
    sold, exposure = demand * weight, factor * weight

    fading = np.exp(-np.arange(width)[::-1, None] / np.array(spans)).clip(min=1e-12).astype(np.float32)
    lump, borrowed = panel.lump[series], panel.borrowed_level[series]
    units, periods = sold @ fading, weight @ fading
    units_on, exposure_on, periods_on = ((part * promoted) @ fading for part in (sold, exposure, weight))
    units_off, exposure_off = (units - units_on).clip(min=0), (exposure @ fading - exposure_on).clip(min=0)
    rough = ratio(units, exposure_on + exposure_off)[:, LONG] + 1e-3 * lump
    on, off = (
        (part[:, LONG] + 3 * lump + 3 * rough) / (base[:, LONG] * rough + 3 * lump + 3 * rough)
        for part, base in ((units_on, exposure_on), (units_off, exposure_off))
    )
    own_lift = np.log(on / off)
    factor *= np.exp(own_lift[:, None] * promoted)
    exposure = factor * weight

    # Each span's level leans on the next longer one's, and the longest on the other series.
    exposures, levels, level = exposure @ fading, np.empty_like(units), borrowed
    for place in reversed(range(len(spans))):
        lean = (
            np.minimum(0.7 * lump / level, 0.5)
            if place == LONG
            else np.minimum(2 * lump / level, 0.3 * spans[place])
        )
        levels[:, place] = level = (units[:, place] + lean * level) / (exposures[:, place] + lean)
    level = levels[:, 2:5] @ np.array([0.4, 0.4, 0.2], np.float32)

    # Steps from one period to the next measure noise without mistaking a drift for it.
    pair = weight[:, 1:] * weight[:, :-1]
    step = demand[:, 1:] * factor[:, :-1] - demand[:, :-1] * factor[:, 1:]
    both = (demand[:, 1:] + demand[:, :-1]) * factor[:, 1:] * factor[:, :-1]
    usual = lump + 0.1 * level
    noise = ((pair * step * step) @ fading[1:, 4] + 6 * level * usual) / (
        (pair * both) @ fading[1:, 4] + 6 * level
    )
    seen = periods[:, MEDIUM]
    doubt = np.minimum(noise / level / (2 * seen + 0.1) + 0.15 / (1 + seen) ** 2, 1)
    doubt = np.where(has_past, doubt, panel.borrowed_variance[series])

    def by_weekday(values: Floats) -> Floats:
        sums = (values * fading[:, 3]).reshape(len(values), -1, week).sum(1)
        return np.take_along_axis(sums, np.argsort(order, 1), 1)

    slack = (lump + 0.5 * level)[:, None]
    recent_weekday = (by_weekday(sold) + slack) / (by_weekday(exposure) * level[:, None] + slack)

    def against_level(units: Floats, exposure: Floats) -> list[Floats]:
        return list(np.log((units + slack) / (exposure * level[:, None] + slack)).T[[SHORT, MEDIUM, LONG]])

    def mean(values: Floats) -> Floats:
        return ratio((values * weight) @ fading, periods)

    features = [
        *(2 * np.log(levels / level[:, None]).T),
        *against_level(units_on, exposure_on),
        *against_level(units_off, exposure_off),
        *ratio(periods_on, periods).T[[SHORT, LONG]],
        *mean((demand == 0).astype(np.float32)).T[[SHORT, 4]],
        2 * (mean(np.sqrt(ratio(demand, factor)))[:, MEDIUM] / np.sqrt(level) - 0.8),
        np.log(level / lump).clip(-5, 6) / 2,
        np.log(noise / usual + 0.05),
        np.log1p(periods[:, LONG]) / 2 - 2,
        np.log(borrowed / level).clip(-3, 3) / (1 + seen),
        own_lift,
    ]
    return Levels(
        level, noise, doubt, own_lift, weekday, recent_weekday, read_until, silent, stopped, features
    )
