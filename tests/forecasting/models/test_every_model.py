"""What holds for every name that `--model` takes."""

from contextlib import closing
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from shelfcast.errors import InputError
from shelfcast.forecasting.model import Model
from shelfcast.forecasting.models import NAMES
from shelfcast.forecasting.prediction import predict
from shelfcast.forecasting.tensors import OUTPUTS
from shelfcast.forecasting.training import prepare, teach, train
from shelfcast.inference.repository import demand_bundle
from shelfcast.inference.triton import Triton
from shelfcast.periods import Calendar, Period
from tests.forecasting.made import poisson, tables_of
from tests.forecasting.models.shop import EARLIER, ITEMS, STEPS, figures, rates, shop
from tests.shops import AS_OF, CALENDAR


@pytest.fixture(scope="module")
def inputs(trained):
    asked, model = [], trained("linear")
    predict(shop(), EARLIER, 14, model.card, lambda tensors: asked.append(tensors) or model.run(tensors))
    return asked[0]


@pytest.fixture(scope="module")
def unaware():
    """The shop without its sales from EARLIER on, and a lesson from that."""
    tables = replace(shop(), sales=shop().sales.filter(pl.col("date") < EARLIER.as_of))
    return tables, prepare(tables, EARLIER, steps=STEPS)


def test_the_outputs_are_as_declared(model, inputs):
    assert {name: (values.dtype, values.shape) for name, values in model.run(inputs).items()} == {
        name: (spec.dtype, (ITEMS + 1, *(14 if n < 0 else n for n in spec.dims)))
        for name, spec in OUTPUTS.items()
    }


def test_quantiles_never_cross_or_fall_and_a_closed_day_sells_nothing(model):
    found = figures(model, horizon=200)
    mean, quantiles = found[..., 0], found[..., 2:]
    assert np.isfinite(found).all() and found.min() >= 0
    assert (np.diff(quantiles, axis=1) >= 0).all() and (np.diff(quantiles) >= 0).all()
    assert not mean[:, 3].any() and (quantiles[:, 3] == quantiles[:, 2]).all()
    assert mean[:ITEMS, :14].sum() == pytest.approx(np.delete(rates()[0][:, -14:], 3, 1).sum(), rel=0.25)


def test_later_sales_reach_neither_the_model_nor_its_forecast(model, unaware):
    tables, lesson = unaware
    other = teach(lesson, model.card.name)
    assert other.files() == model.files()
    assert (figures(other, tables) == figures(model)).all()


def test_a_forecast_depends_neither_on_the_horizon_nor_on_the_rest_of_the_batch(model, inputs):
    ahead = ("future", "baseline", "open")
    part = {name: values[5:7, :6] if name in ahead else values[5:7] for name, values in inputs.items()}
    whole = model.run(inputs)
    for name, values in model.run(part).items():
        assert values == pytest.approx(whole[name][5:7, :6], rel=1e-3, abs=1e-4)


def test_a_saved_model_answers_the_same(model, inputs, tmp_path):
    model.save(tmp_path)
    loaded = Model.load(tmp_path)
    assert loaded.card == model.card
    np.testing.assert_equal(loaded.run(inputs), model.run(inputs))


def test_an_item_that_has_never_sold_gets_a_likely_level_and_a_wide_interval(model):
    found = figures(model)[:, -1]
    low, high = found[:, 2 + 2], found[:, 2 + 8]
    assert 0.4 < found[ITEMS, 0] < 40
    assert high[ITEMS] / (low[ITEMS] + 1) > 2 * high[ITEMS - 1] / low[ITEMS - 1]


def test_each_forecast_names_its_maker(model):
    made_by = predict(shop(), EARLIER, 2, model.card, model.run).made_by
    assert len(made_by) == ITEMS + 1 and all(name.startswith(model.card.name) for name in made_by)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_ten_days_or_ten_weeks_are_enough_and_one_day_is_forecast_or_refused_aloud(name):
    for period in Period:
        tables, calendar = tables_of(poisson(np.full((2, 10), 20)), step=period.days), Calendar(AS_OF, period)
        found = figures(train(tables, calendar, name=name, steps=STEPS), tables, calendar=calendar)
        assert found[..., 0].mean() == pytest.approx(20, rel=0.3)
    tables = tables_of([[20]])
    try:
        assert figures(train(tables, CALENDAR, name=name, steps=STEPS), tables, 1, CALENDAR)[0, 0, 0] > 10
    except InputError as error:
        assert f"too short a history for the model {name}" in str(error) and name not in ("tcn", "auto")


@pytest.fixture(scope="module")
def long_lesson():
    return prepare(shop(400, 12), EARLIER, steps=60)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in NAMES if name not in ("rack", "auto")])
def test_the_dip_after_a_promotion_is_learned(name, long_lesson):
    model, errors = teach(long_lesson, name), {}
    true = np.delete(rates(400, 12)[0][:, -14:], 3, 1)
    for label, run in {
        "model": model.run,
        "baseline": lambda x: model.run(x) | {"mean": x["baseline"]},
    }.items():
        mean = predict(shop(400, 12), EARLIER, 14, model.card, run).demand.mean
        errors[label] = np.abs(np.delete(mean[:12], 3, 1) - true).sum()
    assert errors["model"] < 0.7 * errors["baseline"]


@pytest.mark.slow
def test_triton_answers_as_the_model_does_in_process(model, inputs, triton):
    bundle = demand_bundle(model.files())
    with closing(Triton(triton.address)) as client:
        client.publish(bundle)
        answer = client.run(bundle, inputs)
        client.retire(bundle)
    for name, expected in model.run(inputs).items():
        np.testing.assert_allclose(answer[name], expected, rtol=1e-4, atol=1e-4)
