"""A model saved in format 1 gives the forecasts that it gave then."""

import json

import numpy as np
import pytest
import safetensors.numpy

from shelfcast.forecasting.model import Model
from shelfcast.forecasting.models.pretrained import FOLDER
from shelfcast.forecasting.prediction import predict
from tests.forecasting.made import poisson, tables_of
from tests.shops import CALENDAR

CARD = {"format": 1, "name": "tcn", "period": "day", "trained_as_of": "2025-10-06", "members": 2}
KNOWN = {"store": ["S"], "category": [""], "sku": ["0000", "0001"]}
# For each of three items on its tenth day: the mean, the spread and three quantiles of the total.
THEN = [
    [0.6943, 0.8131, 1.7269, 6.4087, 13.2347],
    [4.0268, 1.9968, 25.2442, 39.2932, 56.4672],
    [29.3767, 6.1555, 237.5545, 300.0177, 364.3555],
]


def forecast_from(folder):
    weights = {"kept": np.array(0.75, np.float32), "widths": np.array([[0.1, -0.1], [0.2, 0.3]], np.float32)}
    for member in range(2):
        own = {
            f"embeddings.{place}.weight": np.linspace(
                -1, member, 8 * len(values) + 8, dtype=np.float32
            ).reshape(-1, 8)
            for place, values in enumerate(KNOWN.values())
        }
        for name, values in (safetensors.numpy.load_file(FOLDER / "tcn-day.safetensors") | own).items():
            weights[f"members.{member}.{name}"] = values * np.float32(1 - 0.05 * member)
    safetensors.numpy.save_file(
        {name: np.asarray(values) for name, values in weights.items()}, folder / "weights.safetensors"
    )
    (folder / "card.json").write_text(json.dumps(CARD | {"reads_silences": False, "known": KNOWN}))
    model = Model.load(folder)
    return predict(
        tables_of(poisson(np.full((3, 90), [[0.5], [4], [30]]))), CALENDAR, 10, model.card, model.run
    )


def test_a_model_of_format_1_forecasts_as_it_did(tmp_path):
    forecast = forecast_from(tmp_path)
    demand = forecast.demand
    found = np.column_stack([demand.mean[:, -1], demand.spread[:, -1], demand.quantiles[:, -1, 2:9:3]])
    assert found == pytest.approx(np.array(THEN), rel=1e-3)
    assert forecast.made_by.tolist() == ["tcn"] * 3
