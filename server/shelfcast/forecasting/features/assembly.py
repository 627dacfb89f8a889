"""The tensors that a model reads, assembled the same way for training and for forecasting."""

import numpy as np

from shelfcast.arrays import Floats, Ints, Tensors
from shelfcast.forecasting.features.ahead import future_features
from shelfcast.forecasting.features.behind import context_features, history_features
from shelfcast.forecasting.features.levels import measure_levels
from shelfcast.forecasting.features.lookback import look_back
from shelfcast.forecasting.features.origins import Origins, windows
from shelfcast.forecasting.features.panel import Panel


def assemble(panel: Panel, origins: Origins, horizon: int, ids: Ints) -> Tensors:
    """`ids` has a row per series. tensors.INPUTS gives the shapes."""
    past = look_back(panel, origins)
    levels = measure_levels(panel, origins, past)
    future, baseline = future_features(panel, origins, past, levels, horizon)
    return {
        "history": _stacked(history_features(panel, origins, past, levels)),
        "context": _stacked(context_features(panel, origins, past, levels)),
        "future": _stacked(future),
        "ids": ids[origins.series],
        "baseline": baseline.astype(np.float32),
        "open": windows(panel.open, panel.groups.store[origins.series], origins.column, horizon),
        "scales": np.stack([levels.level, levels.noise, levels.doubt], axis=-1, dtype=np.float32),
    }


def _stacked(features: list[Floats]) -> Floats:
    return np.ascontiguousarray(np.moveaxis(np.stack(features, dtype=np.float32).clip(-5, 5), 0, -1))
