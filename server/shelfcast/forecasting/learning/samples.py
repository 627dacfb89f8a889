"""Forecasts that could have been made in the past, with what then happened."""

import numpy as np

from shelfcast.arrays import Floats, Ints, Tensors
from shelfcast.forecasting.features.assembly import assemble
from shelfcast.forecasting.features.origins import Origins, windows
from shelfcast.forecasting.features.panel import Panel
from shelfcast.forecasting.smoothing import delayed, ratio, trailing, upcoming
from shelfcast.forecasting.tensors import TRAINED_HORIZONS

RECENCY_DAYS = 700  # or half of a shorter history
FAR_SHARE = 16
SHORT_HISTORY_SHARE, SHORT_HISTORIES = 0.02, (0, 0, 1, 2, 4, 8, 16)
WEATHER_KNOWN_SHARE, WEATHER_DAYS = 0.4, 14
MANY_SILENCES = 100
CHUNK = 512


def has_many_silences(panel: Panel) -> bool:
    """Whether the history shows how silences end. Otherwise each counts as cured by the next delivery."""
    silent = panel.silence.hindsight
    return bool((silent[:, :-1] & ~silent[:, 1:]).sum() >= MANY_SILENCES)


def draw_pools(panel: Panel, count: int, ids: Ints, rng: np.random.Generator) -> list[Tensors]:
    """Samples for the usual horizon, and a few for the longest."""
    near, far = TRAINED_HORIZONS[panel.timeline.calendar.period]
    return [
        samples_at(panel, _draw_origins(panel, count, rng), near, ids),
        samples_at(panel, _draw_origins(panel, count // FAR_SHARE + 1, rng), far, ids),
    ]


def samples_at(panel: Panel, origins: Origins, horizon: int, ids: Ints) -> Tensors:
    """A model's inputs, each period's `demand` if `known`, and each sample's `column` and `weight`."""
    count = len(origins.series)
    samples: Tensors = {}
    for rows in (slice(first, first + CHUNK) for first in range(0, count, CHUNK)):
        for name, values in assemble(panel, origins.take(rows), horizon, ids).items():
            if name not in samples:
                samples[name] = np.empty((count, *values.shape[1:]), values.dtype)
            samples[name][rows] = values

    demand, trust, was_empty = (
        windows(part, origins.series, origins.column, horizon)
        for part in (panel.demand, panel.trust, panel.silence.was_empty)
    )
    # An empty shelf hides demand. Only a silence that is already under way is learned as it went.
    under_way = (panel.silence.length[origins.series, origins.column - 1] > 0) & ~origins.refilled
    # Estimated periods count in full: they are the busy ones, so less weight would mean a low forecast.
    known = (trust > 0) & ((was_empty == 0) | (under_way[:, None] & (demand.cumsum(1) == 0)))
    # With the odds of being drawn, this makes series count by their volume.
    lump = panel.lump[origins.series, None]
    weight = 1 / (lump * np.sqrt(samples["scales"][:, :1] / lump + 0.3))
    return samples | {"demand": demand, "known": known, "column": origins.column, "weight": weight}


def _draw_origins(panel: Panel, count: int, rng: np.random.Generator) -> Origins:
    """Recent dates and larger series are drawn more often."""
    timeline, columns = panel.timeline, np.arange(panel.timeline.past)
    refilled = not has_many_silences(panel)
    teaches = (panel.last_sale >= 0) & (upcoming(panel.trust > 0) - columns < 2 * timeline.week)
    if refilled:
        teaches[:, 1:] &= ~panel.silence.empty[:, :-1]
    recency = min(RECENCY_DAYS / timeline.days, timeline.past / 2)
    odds = np.exp((columns - timeline.past) / recency).astype(np.float32) * teaches
    span = 8 * timeline.week
    level = delayed(ratio(trailing(panel.demand * panel.trust, span), trailing(panel.trust, span)), 1)
    size = np.sqrt(level / panel.lump[:, None] + 0.05)

    def draw(odds: Floats, count: int) -> Ints:
        edges = odds.cumsum(dtype=np.float64)
        return np.searchsorted(edges, (np.arange(count) + rng.random(count)) / max(count, 1) * edges[-1])

    # Short histories are drawn blind to size, or the network would learn that they hide large series.
    short = round(count * SHORT_HISTORY_SHARE)
    series, column = np.divmod(np.r_[draw(odds, short), draw(odds * size, count - short)], timeline.past)
    history_from = np.zeros(count, np.int64)
    history_from[:short] = np.maximum(column[:short] - rng.choice(SHORT_HISTORIES, short), 0)
    weather = rng.integers(1, WEATHER_DAYS // timeline.days + 1, count)
    weather *= rng.random(count) < WEATHER_KNOWN_SHARE
    return Origins(series, column, history_from, weather, np.full(count, refilled))
