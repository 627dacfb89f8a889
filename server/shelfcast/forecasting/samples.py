"""Forecasts that could have been made in the past, with what then happened."""

import numpy as np

from shelfcast.arrays import Floats, Ints, Tensors
from shelfcast.forecasting.features import assemble, X
from shelfcast.forecasting.origins import Origins, windows
from shelfcast.forecasting.panel import Panel
from shelfcast.forecasting.silence import EMPTY_SHELF_DAYS
from shelfcast.forecasting.smoothing import delayed, ratio, trailing, upcoming
from shelfcast.forecasting.network import P

RECENCY_DAYS = float(P.get("rec", 500))
SHORT_HISTORY_SHARE = 0.02
WEATHER_KNOWN_SHARE, WEATHER_DAYS = 0.4, 14
CHUNK = 1024


def target_trust(panel: Panel) -> Floats:
    """How far each past period shows demand. A silence of up to eight weeks was an empty shelf."""
    if "sales" in X:
        return panel.trust
    silence, timeline = panel.silence, panel.timeline
    run_end = (upcoming(~silence.hindsight) - 1).clip(min=0)
    brief = np.take_along_axis(silence.length, run_end, axis=1) * timeline.days <= EMPTY_SHELF_DAYS
    return panel.trust * ~(silence.hindsight & brief)


def draw_origins(panel: Panel, count: int, rng: np.random.Generator) -> Origins:
    """Recent dates and larger series are drawn more often."""
    timeline = panel.timeline
    span = 8 * timeline.week
    level = delayed(ratio(trailing(panel.demand * panel.trust, span), trailing(panel.trust, span)), 1)
    recency = np.exp((np.arange(timeline.past) - timeline.past) * timeline.days / RECENCY_DAYS)
    selling = (panel.last_sale >= 0) & (
        upcoming(panel.trust > 0) - np.arange(timeline.past) < 2 * timeline.week
    )
    short = round(count * SHORT_HISTORY_SHARE)

    def draw(chance: Floats, count: int) -> Ints:
        edges = chance.cumsum(dtype=np.float64)
        return np.searchsorted(edges, (np.arange(count) + rng.random(count)) / max(count, 1) * edges[-1])

    # Short histories are drawn blind to size, or the network would learn that they hide large series.
    size = np.sqrt(level / panel.lump[:, None] + 0.05)
    series, column = np.divmod(
        np.r_[draw(selling * recency, short), draw(selling * recency * size, count - short)], timeline.past
    )
    history_from = np.zeros(count, np.int64)
    history_from[:short] = np.maximum(column[:short] - rng.choice([0, 0, 1, 2, 4, 8, 16], short), 0)
    weather = rng.integers(1, WEATHER_DAYS // timeline.days + 1, count) * (
        rng.random(count) < WEATHER_KNOWN_SHARE
    )
    return Origins(series, column, history_from, weather, np.zeros(count, bool))


def build_samples(panel: Panel, origins: Origins, horizon: int, ids: Ints) -> Tensors:
    """The model's inputs, and `demand` and `trust` of shape (samples, horizon), and each sample's `column`."""
    samples: Tensors = {}
    for first in range(0, len(origins.series), CHUNK):
        rows = slice(first, first + CHUNK)
        for name, values in assemble(panel, origins.take(rows), horizon, ids).items():
            if name not in samples:
                samples[name] = np.empty((len(origins.series), *values.shape[1:]), values.dtype)
            samples[name][rows] = values
    demand, trust = (
        windows(part, origins.series, origins.column, horizon) for part in (panel.demand, target_trust(panel))
    )
    return samples | {
        "demand": demand,
        "trust": trust,
        "column": origins.column,
        "lump": panel.lump[origins.series],
    }
