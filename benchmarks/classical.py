"""The RMSE of saved models beside Holt-Winters and ARIMA, on the four weeks after their as-of date.

It installs statsforecast under build/.

    shelfcast train FOLDER --as-of DATE --model aggdeepar --out build/aggdeepar
    python -m benchmarks.classical FOLDER build/aggdeepar [MORE MODELS] [--series N]
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.processes import PEERS, peer_environment, run
from shelfcast.backtest.record import known_on, read_record
from shelfcast.forecasting.model import Model
from shelfcast.forecasting.prediction import predict
from shelfcast.periods import Calendar
from shelfcast.tables.folder import read_folder

HISTORY, HORIZON = 364, 28


def classical_forecasts(history):
    with tempfile.TemporaryDirectory() as scratch:
        given, found = Path(scratch, "history.npy"), Path(scratch, "forecasts.npz")
        np.save(given, history)
        run(peer_environment("statsforecast") / "python", PEERS / "classical.py", given, found, HORIZON)
        return dict(np.load(found))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="daily sales that go on for four weeks after that date")
    parser.add_argument("trained", type=Path, nargs="+", help="models that were trained as of one date")
    parser.add_argument("--series", type=int, default=100, help="how many are drawn: ARIMA is slow")
    args = parser.parse_args()
    tables, models = read_folder(args.folder), [Model.load(path) for path in args.trained]
    [as_of] = {model.card.trained_as_of for model in models}
    calendar = Calendar(as_of)
    record = read_record(tables, calendar, -HISTORY, HORIZON)
    history, sold = record.sold[:, :HISTORY], record.sold[:, HISTORY:]
    drawn = np.random.default_rng(0).permutation(np.flatnonzero(history[:, : HISTORY // 2].any(1)))[
        : args.series
    ]
    is_open = record.on_sale[drawn, HISTORY:] > 0

    forecasts = classical_forecasts(history[drawn])
    for model in models:
        forecast = predict(known_on(tables, as_of), calendar, HORIZON, model.card, model.run)
        forecasts[model.card.name] = forecast.demand.mean[drawn]
    print(f"RMSE of {len(drawn)} series on the open days from {as_of}: each series, and their total")
    for name, forecast in forecasts.items():
        error = (forecast - sold[drawn]) * is_open
        each, total = error[is_open], error.sum(0)[is_open.any(0)]
        print(f"{name:24} {np.sqrt(np.mean(each**2)):8.3f} {np.sqrt(np.mean(total**2)):8.1f}")


if __name__ == "__main__":
    main()
