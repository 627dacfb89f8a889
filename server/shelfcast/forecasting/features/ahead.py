"""Features of the periods to come, and the baseline that they give."""

import numpy as np

from shelfcast.arrays import Floats, Ints
from shelfcast.forecasting.features.levels import Levels
from shelfcast.forecasting.features.lookback import MEDIUM, Lookback, weekly_profile
from shelfcast.forecasting.features.origins import Origins, windows
from shelfcast.forecasting.features.panel import Panel
from shelfcast.forecasting.history.timeline import LOOKAHEAD, Timeline
from shelfcast.forecasting.smoothing import latest, ratio, upcoming

STOPPED = 0.003  # what is left of the level of an item that has stopped selling
PROMOTION_MEMORY = 28


def future_features(
    panel: Panel, origins: Origins, past: Lookback, levels: Levels, horizon: int
) -> tuple[list[Floats], Floats]:
    """The features and the baseline, each of shape (samples, horizon)."""
    series, effects, week = origins.series, panel.effects, panel.timeline.week
    store, lead = panel.groups.store[series], np.arange(horizon)

    def ahead(values: Floats, rows: Ints = series, shift: int = 0) -> Floats:
        return windows(values, rows, origins.column + shift, horizon)

    def change(values: Floats) -> Floats:
        """Against the weeks that the level comes from."""
        recent = np.maximum(past.end[:, None] - 1 - week * np.array([0, 1, 2, 4]), 0)
        return ahead(values) - values[series[:, None], recent].mean(1, keepdims=True)

    def weekly(profile: Floats) -> Floats:
        return np.log(profile)[:, lead % week]

    # Where the weather is unknown, it stays as it has been.
    lately = windows(effects.weather, series, past.end - 2 * week, 2 * week).mean(1, keepdims=True)
    known = ahead(panel.conditions.weather_known, store) * (lead < origins.weather_periods[:, None])
    weather = ahead(effects.weather) * (known > 0) - lately * known
    occasions = [ahead(part) for part in effects.occasion]
    promoted, weekday = ahead(panel.offers.promoted), weekly(past.weekday)
    own_lift, season = levels.own_lift[:, None] * promoted, ahead(effects.whole_season) - past.season[:, None]
    log_factor = ahead(effects.offer) + own_lift + lately + weather + sum(occasions) + weekday + season
    baseline = np.exp(log_factor) * (levels.level * np.where(past.stopped, STOPPED, 1))[:, None]

    log_price = panel.offers.log_price
    price_step = ahead(log_price) - ahead(log_price, shift=-week)
    price_step[origins.column < week] = 0
    features: list[Floats] = [
        log_factor,
        change(effects.offer),
        own_lift,
        promoted,
        3 * ahead(panel.offers.discount),
        *_promotion_shape(panel, origins, horizon),
        *(ahead(peers.promoted, peers.group[series]) for peers in effects.peers),
        5 * change(log_price),
        5 * price_step,
        3 * weather,
        *(3 * part for part in occasions),
        ahead(panel.event, store),
        1 - ahead(panel.open, store, -1),
        1 - ahead(panel.open, store, 1),
        *(3 * change(part) for part in effects.season),
        *_last_year(panel, origins, levels, horizon),
        2 * weekday,
        2 * weekly(weekly_profile(effects.shared_weekday, origins, week)),
        2 * weekly(_recent_weekdays(past, levels, panel.lump[series])),
        *(0.5 * ahead(cycle[None], np.zeros_like(series)) for cycle in _cycles(panel.timeline)),
    ]
    return features, baseline


def _cycles(timeline: Timeline) -> list[Floats]:
    """Each period's place in the month and the week."""
    days = np.datetime64(timeline.first_day) + np.arange(timeline.length) * np.timedelta64(timeline.days, "D")
    month = 2 * np.pi * (days - days.astype("datetime64[M]")).astype(np.float32) / 30.5
    week = 2 * np.pi * (days.astype(np.int64) % 7).astype(np.float32) / 7 * timeline.daily
    return [wave(turn) for turn in (month, week, 2 * week) for wave in (np.sin, np.cos)]


def _recent_weekdays(past: Lookback, levels: Levels, lump: Floats) -> Floats:
    """How each weekday has lately departed from the profile."""

    def by_weekday(values: Floats) -> Floats:
        faded = values * past.weight * past.fading[:, MEDIUM]
        sums = faded.reshape(len(values), -1, past.weekday.shape[1]).sum(1)
        return np.take_along_axis(sums, np.argsort(past.place_in_week, 1), 1)

    slack = (lump + 0.5 * levels.level)[:, None]
    return (by_weekday(past.demand) + slack) / (by_weekday(levels.factor) * levels.level[:, None] + slack)


def _promotion_shape(panel: Panel, origins: Origins, horizon: int) -> list[Floats]:
    """Where each period lies in its promotion, or between two."""
    start, width = origins.column - PROMOTION_MEMORY, PROMOTION_MEMORY + horizon + LOOKAHEAD
    promoted = windows(panel.offers.promoted, origins.series, start, width)
    off, running = promoted == 0, promoted.cumsum(1)
    place = np.arange(PROMOTION_MEMORY, PROMOTION_MEMORY + horizon, dtype=np.int16)

    def share(first: int, last: int) -> Floats:
        return (running[:, place + last] - running[:, place + first - 1]) / (last - first + 1)

    def soft(periods: Ints, most: int) -> Floats:
        return np.log1p(np.minimum(periods, most), dtype=np.float32) / 2

    last_off = latest(off)[:, place]
    return [
        share(-1, -1),
        share(1, 1),
        share(-7, -1),
        share(1, 7),
        share(1 - PROMOTION_MEMORY, -8),
        soft(place - last_off, PROMOTION_MEMORY),
        soft(upcoming(off)[:, place] - place, LOOKAHEAD),
        (last_off < PROMOTION_MEMORY - 1).astype(np.float32),  # already running, so its lift has been seen
    ]


def _last_year(panel: Panel, origins: Origins, levels: Levels, horizon: int) -> list[Floats]:
    """The series' own demand around a year before each period, against its level now and then."""
    series, week = origins.series, panel.timeline.week
    margin = 4 * week
    start, width = origins.column - 52 * week - margin, margin + horizon + week
    columns = start[:, None] + np.arange(width)
    trust = windows(panel.trust, series, start, width)
    trust *= (columns >= origins.history_from[:, None]) & (columns < origins.column[:, None])
    units, periods = (trust * windows(panel.demand, series, start, width)).cumsum(1), trust.cumsum(1)
    place = margin + np.arange(horizon)
    units_then, periods_then = (
        part[:, place + week] - part[:, place - week - 1] for part in (units, periods)
    )
    slack = (0.2 * panel.lump[series] + 0.1 * levels.level)[:, None]
    known, known_before = periods_then > 0.1, periods[:, margin - 1, None] > 0.1
    then = ratio(units_then, periods_then) + slack
    before = ratio(units[:, margin - 1, None], periods[:, margin - 1, None]) + slack
    return [
        np.log(then / (levels.level[:, None] + slack)) * known,
        np.log(then / before) * known * known_before,
    ]
