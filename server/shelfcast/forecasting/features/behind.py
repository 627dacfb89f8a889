"""Features of the past: period by period for the convolutions, and summed up."""

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.forecasting.features.levels import Levels
from shelfcast.forecasting.features.lookback import LONG, MEDIUM, SHORT, SLOW, Lookback
from shelfcast.forecasting.features.origins import Origins, windows
from shelfcast.forecasting.features.panel import Panel
from shelfcast.forecasting.smoothing import ratio
from shelfcast.forecasting.tensors import WINDOW

_TREND_FADING = np.exp(-np.arange(WINDOW)[::-1, None] / np.array([3, 14])).astype(np.float32)


def history_features(panel: Panel, origins: Origins, past: Lookback, levels: Levels) -> list[Floats]:
    """Each of shape (samples, WINDOW)."""
    demand, weight, factor = (part[:, -WINDOW:] for part in (past.demand, past.weight, levels.factor))
    slack = (0.5 * panel.lump[origins.series] + 0.1 * levels.level)[:, None]
    store = panel.groups.store[origins.series]
    return [
        np.log((demand + slack) / (levels.level[:, None] * factor + slack)) * weight,
        weight,
        (demand == 0) * weight,
        past.promoted[:, -WINDOW:],
        np.log(factor),
        3 * windows(panel.conditions.footfall, store, origins.column - WINDOW, WINDOW),
        *(np.log((counts + 5) / (due + 5)) for counts, due in _peers(panel, origins)),
    ]


def context_features(panel: Panel, origins: Origins, past: Lookback, levels: Levels) -> list[Floats]:
    """Each of shape (samples,)."""
    series, level = origins.series, levels.level
    lump, yesterday = panel.lump[series], (series, np.maximum(origins.column - 1, 0))
    slack = (lump + 0.5 * level)[:, None]

    def level_when(share: Floats) -> Floats:
        units, exposure = past.faded(past.demand * share), past.faded(levels.factor * share)
        return np.log((units + slack) / (exposure * level[:, None] + slack)).T[[SHORT, MEDIUM, LONG]]

    def mean(values: Floats) -> Floats:
        return ratio(past.faded(values), past.periods).T

    trends = [
        2 * np.log((counts @ _TREND_FADING + 10) / (due @ _TREND_FADING + 10)).T
        for counts, due in _peers(panel, origins)
    ]
    silence_counts = past.has_sold & ~(past.empty & origins.refilled)
    return [
        *2 * np.log(levels.by_span / level[:, None]).T,
        *level_when(past.promoted),
        *level_when(1 - past.promoted),
        *mean(past.promoted)[[SHORT, LONG]],
        *mean((past.demand == 0).astype(np.float32))[[SHORT, SLOW]],
        2 * (mean(np.sqrt(past.demand / levels.factor))[MEDIUM] / np.sqrt(level) - 0.8),  # deaf to spikes
        np.log(level / lump).clip(-5, 6) / 2,
        np.log(levels.noise / (lump + 0.1 * level) + 0.05),
        # The whole array, as NumPy rounds the log of a column view by where it lies in memory.
        np.log1p(past.periods)[:, LONG] / 2 - 2,
        np.log(panel.borrowed_level[series] / level).clip(-3, 3) / (1 + past.periods[:, MEDIUM]),
        levels.own_lift,
        *(2 * (1 - mean(past.weight)[[SHORT, SLOW]]) * past.has_sold),  # how often the shelf runs empty
        *np.concatenate(trends),
        np.log1p(panel.silence.length[yesterday]) / 2 * silence_counts,
        np.log1p(panel.silence.surprise[yesterday]) * silence_counts,
        (past.empty & silence_counts).astype(np.float32),
        past.stopped.astype(np.float32),
        panel.whole[series].astype(np.float32),
        2 * np.sqrt(levels.doubt),
    ]


def _peers(panel: Panel, origins: Origins) -> list[tuple[Floats, Floats]]:
    """What each group of peers sold, and what was expected of it."""
    start = origins.column - WINDOW
    return [
        (
            windows(peers.counts, peers.group[origins.series], start, WINDOW),
            windows(peers.expected, peers.group[origins.series], start, WINDOW),
        )
        for peers in panel.effects.peers
    ]
