"""The shipped graphs say what torch does. After a change to the network, `make graphs` renews them."""

import subprocess
import sys

import numpy as np
import pytest

from shelfcast.errors import InputError
from shelfcast.forecasting.model import Model
from shelfcast.forecasting.prediction import Forecaster
from shelfcast.forecasting.training import train
from shelfcast.inference.backend.batching import run_in_parts
from shelfcast.periods import Calendar, Period
from tests.forecasting.made import poisson, tables_of
from tests.shops import AS_OF, day


@pytest.fixture(scope="module", params=Period)
def shop(request):
    calendar = Calendar(AS_OF, request.param)
    rates = np.random.default_rng(0).lognormal(1, 1.5, (20, 1))
    closed = [{"date": day(2), "store": "S", "closed": True}]
    tables = tables_of(poisson(np.tile(rates, 80)), step=request.param.days, store_days=closed)
    model = train(tables, calendar, name="tcn:copies=2", steps=2)
    for values in model.weights.values():  # torch's tensors share this memory
        values += np.random.default_rng(1).normal(0, 0.02, values.shape).astype(np.float32)
    return tables, calendar, model


@pytest.mark.parametrize(("series", "horizon"), [(1, 1), (20, 28), (20, 157)])
def test_onnx_runtime_agrees_with_torch(shop, series, horizon):
    tables, calendar, model = shop
    inputs = Forecaster(tables, calendar, horizon, model.card, model.run).inputs(slice(series))
    expected = Model(model.card, model.weights).learner.run(inputs)
    for name, values in run_in_parts(model.run, inputs).items():
        assert values.dtype == expected[name].dtype
        np.testing.assert_allclose(values, expected[name], rtol=1e-3, atol=1e-3)


def test_a_series_gets_the_same_bits_in_any_batch(shop):
    tables, calendar, model = shop
    inputs = Forecaster(tables, calendar, 28, model.card, model.run).inputs(slice(None))
    together = model.run(inputs)
    for rows in (slice(7, 8), slice(1, 4), slice(3, 20)):
        apart = model.run({name: values[rows] for name, values in inputs.items()})
        np.testing.assert_equal(apart, {name: values[rows] for name, values in together.items()})


def test_weights_that_do_not_fit_their_card_are_refused(shop):
    files = shop[2].files()
    files["card.json"] = files["card.json"].replace(b'"0001", ', b"")
    with pytest.raises(InputError, match="not this card's weights"):
        Model.from_files(files)


def test_a_saved_model_loads_without_torch(shop, tmp_path):
    shop[2].save(tmp_path)
    code = (
        "import pathlib, sys, shelfcast.forecasting.prediction, shelfcast.forecasting.model as m;"
        "m.Model.load(pathlib.Path(sys.argv[1])); sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code, tmp_path]).returncode == 0
