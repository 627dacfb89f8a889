"""The tensors that a model reads, assembled the same way for training and for forecasting."""

import numpy as np

from shelfcast.arrays import Floats, Ints, Tensors
from shelfcast.forecasting.effects import PEERS
from shelfcast.forecasting.levels import Levels, measure_levels, weekly_profile
from shelfcast.forecasting.origins import Origins, windows
from shelfcast.forecasting.panel import Panel
from shelfcast.forecasting.smoothing import latest, ratio, upcoming
from shelfcast.forecasting.tensors import WINDOW
from shelfcast.forecasting.timeline import LOOKAHEAD

STOPPED = 0.003  # what is left of the level of an item that has stopped selling
PAST_MARGIN = 28
import os

X = os.environ.get("X", "").split(",")


def assemble(panel: Panel, origins: Origins, horizon: int, ids: Ints) -> Tensors:
    """`ids` has a row per series. tensors.INPUTS gives the shapes."""
    levels = measure_levels(panel, origins)
    history, context = _past(panel, origins, levels)
    future, baseline = _future(panel, origins, levels, horizon)
    return {
        "history": _stacked(history),
        "context": _stacked(context),
        "future": _stacked(future),
        "ids": ids[origins.series],
        "baseline": baseline.astype(np.float32),
        "open": windows(panel.open, panel.groups.store[origins.series], origins.column, horizon),
        "scales": np.stack([levels.level, levels.noise, levels.doubt], axis=-1, dtype=np.float32),
    }


def _stacked(features: list[Floats]) -> Floats:
    return np.ascontiguousarray(np.moveaxis(np.stack(features, dtype=np.float32).clip(-5, 5), 0, -1))


def _past(panel: Panel, origins: Origins, levels: Levels) -> tuple[list[Floats], list[Floats]]:
    series, effects, start = origins.series, panel.effects, origins.column - WINDOW
    store, columns = panel.groups.store[series], start[:, None] + np.arange(WINDOW)
    empty = levels.silent & ~levels.stopped
    if "sales" in X:
        empty &= origins.out_of_stock
    last_sale = panel.last_sale[series, np.maximum(origins.column - 1, 0)]

    def past(values: Floats, rows: Ints = series) -> Floats:
        return windows(values, rows, start, WINDOW)

    trust = past(panel.trust) * (columns >= origins.history_from[:, None])
    trust *= ~(empty[:, None] & (columns > last_sale[:, None]))
    weekday = levels.weekday[:, (np.arange(WINDOW) - WINDOW) % panel.timeline.week]
    promoted, factor = past(panel.offers.promoted), past(effects.past_factor) + (columns < 0)
    expected = levels.level[:, None] * factor * weekday * np.exp(levels.own_lift[:, None] * promoted)
    slack = (0.5 * panel.lump[series] + 0.1 * levels.level)[:, None]
    demand, footfall = past(panel.demand), past(panel.conditions.footfall, store)
    history = [
        np.log((demand + slack) / (expected + slack)) * trust,
        trust,
        (demand == 0) * trust,
        promoted,
        np.log(factor * weekday),
        footfall * 3,
    ]
    fading = np.exp(-np.arange(WINDOW)[::-1, None] / np.array([3, 14])).astype(np.float32)
    trends = []
    for name in PEERS:
        group = getattr(panel.groups, name)[series]
        counts, due = past(effects.peer_counts[name], group), past(effects.peer_expected[name], group)
        history.append(np.log((counts + 5) / (due + 5)))
        trends += list(2 * np.log((counts @ fading + 10) / (due @ fading + 10)).T)

    before, shown = np.maximum(origins.column - 1, 0), ~empty & (last_sale >= origins.history_from)
    context = [
        *levels.features,
        *trends,
        np.log1p(panel.silence.length[series, before]) / 2 * shown,
        np.log1p(panel.silence.surprise[series, before]) * shown,
        np.log1p((origins.column - levels.read_until).clip(min=0)) / 2 * (last_sale >= origins.history_from),
        levels.stopped,
        panel.whole[series],
        np.sqrt(levels.doubt) * 2,
    ]
    return history, context


def _future(panel: Panel, origins: Origins, levels: Levels, horizon: int) -> tuple[list[Floats], Floats]:
    series, effects, timeline = origins.series, panel.effects, panel.timeline
    store, lead = panel.groups.store[series], np.arange(horizon)

    def ahead(values: Floats, rows: Ints = series, shift: int = 0) -> Floats:
        return windows(values, rows, origins.column + shift, horizon)

    def change(values: Floats) -> Floats:
        """Against the weeks that the level comes from."""
        recent = np.maximum(levels.read_until[:, None] - 1 - timeline.week * np.array([0, 1, 2, 4]), 0)
        return ahead(values) - values[series[:, None], recent].mean(1, keepdims=True)

    def weekly(profile: Floats) -> Floats:
        return np.log(profile)[:, lead % timeline.week]

    forecast_known = lead < origins.weather_periods[:, None]
    weather, occasion = ahead(effects.weather) * forecast_known, ahead(effects.occasion)
    promoted = ahead(panel.offers.promoted)
    own_lift, weekday = levels.own_lift[:, None] * promoted, weekly(levels.weekday)
    log_factor = ahead(effects.offer) + own_lift + weather + occasion + weekday
    log_factor += sum(ahead(part) for part in effects.season)
    level = levels.level[:, None]
    baseline = level * np.exp(log_factor) * np.where(levels.stopped, STOPPED, 1)[:, None]

    days = np.datetime64(timeline.first_day) + np.arange(timeline.length) * timeline.days
    month_turn = 2 * np.pi * (days - days.astype("datetime64[M]")).astype(np.float32) / 30.5
    week_turn = 2 * np.pi * (days.astype(np.int64) % 7).astype(np.float32) / 7 * timeline.daily
    cycles = [
        wave(turn)[None] for turn in (month_turn, week_turn, 2 * week_turn) for wave in (np.sin, np.cos)
    ]
    log_price = panel.offers.log_price
    features = [
        log_factor,
        change(effects.offer),
        own_lift,
        promoted,
        3 * ahead(panel.offers.discount),
        *_promotion_shape(panel, origins, horizon),
        *(ahead(effects.peer_promoted[name], getattr(panel.groups, name)[series]) for name in PEERS),
        5 * change(log_price),
        5
        * (ahead(log_price) - ahead(log_price, shift=-timeline.week))
        * (origins.column >= timeline.week)[:, None],
        3 * weather,
        3 * occasion,
        ahead(panel.event, store),
        1 - ahead(panel.open, store, -1),
        1 - ahead(panel.open, store, 1),
        *(3 * change(part) for part in effects.season),
        *_last_year(panel, origins, levels, horizon),
        2 * weekday,
        2 * weekly(weekly_profile(effects.shared_weekday, origins, timeline.week)),
        2 * weekly(levels.recent_weekday),
        *(0.5 * ahead(cycle, np.zeros_like(series)) for cycle in cycles),
    ]
    return features, baseline


def _promotion_shape(panel: Panel, origins: Origins, horizon: int) -> list[Floats]:
    """Where each period lies in its promotion, or between two."""
    promoted = windows(
        panel.offers.promoted, origins.series, origins.column - PAST_MARGIN, PAST_MARGIN + horizon + LOOKAHEAD
    )
    on, here = promoted > 0, slice(PAST_MARGIN, PAST_MARGIN + horizon)
    place, running = np.arange(on.shape[1], dtype=np.int16)[here], promoted.cumsum(1)

    def share(first: int, last: int) -> Floats:
        return (running[:, place + last] - running[:, place + first - 1]) / (last - first + 1)

    def soft(periods: Ints, most: int) -> Floats:
        return np.log1p(np.minimum(periods, most), dtype=np.float32) / 2

    last_off = latest(~on)[:, here]
    return [
        share(-1, -1),
        share(1, 1),
        share(-7, -1),
        share(1, 7),
        share(-PAST_MARGIN + 1, -8),
        soft(place - last_off, PAST_MARGIN),
        soft(upcoming(~on)[:, here] - place, LOOKAHEAD),
        (last_off < PAST_MARGIN - 1).astype(np.float32),  # it was already running, so its lift has been seen
    ]


def _last_year(panel: Panel, origins: Origins, levels: Levels, horizon: int) -> list[Floats]:
    """The series' own demand a year before each period, against its level then and now."""
    timeline, series = panel.timeline, origins.series
    reach, start = timeline.week, origins.column - 52 * timeline.week
    margin = 4 * reach
    width = margin + horizon + reach
    columns = (start - margin)[:, None] + np.arange(width)
    trust = windows(panel.trust, series, start - margin, width)
    trust *= (columns >= origins.history_from[:, None]) & (columns < origins.column[:, None])
    units = (trust * windows(panel.demand, series, start - margin, width)).cumsum(1)
    periods, place = trust.cumsum(1), margin + np.arange(horizon)
    units_then, periods_then = (
        part[:, place + reach] - part[:, place - reach - 1] for part in (units, periods)
    )
    slack = (0.2 * panel.lump[series] + 0.1 * levels.level)[:, None]
    then, known = ratio(units_then, periods_then) + slack, periods_then > 0.1
    before = ratio(units[:, margin - 1, None], periods[:, margin - 1, None]) + slack
    return [
        np.log(then / (levels.level[:, None] + slack)) * known,
        np.log(then / before) * known * (periods[:, margin - 1, None] > 0.1),
    ]
