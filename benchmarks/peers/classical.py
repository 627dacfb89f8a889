"""The half of benchmarks/classical.py that runs in statsforecast's environment."""

import sys

import numpy as np
from statsforecast.models import AutoARIMA, HoltWinters

PEERS = {"Holt-Winters": HoltWinters(season_length=7), "ARIMA": AutoARIMA(season_length=7)}

if __name__ == "__main__":
    given, found, horizon = sys.argv[1:]
    histories = [np.trim_zeros(series.astype(np.float64), "f") for series in np.load(given)]
    forecasts = {
        name: np.stack([peer.forecast(series, int(horizon))["mean"] for series in histories]).clip(min=0)
        for name, peer in PEERS.items()
    }
    np.savez(found, **forecasts)
