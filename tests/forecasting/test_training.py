from dataclasses import replace
from datetime import timedelta

import numpy as np
import polars as pl
import pytest
import torch

from shelfcast.backtest.metrics import calibration_error
from shelfcast.device import best_device
from shelfcast.errors import InputError
from shelfcast.forecasting.card import CARD_FILE
from shelfcast.forecasting.features.panel import build_panel
from shelfcast.forecasting.learning.batches import on_device
from shelfcast.forecasting.learning.folds import Fold
from shelfcast.forecasting.learning.losses import masked, mean_loss
from shelfcast.forecasting.learning.samples import draw_pools
from shelfcast.forecasting.model import WEIGHTS_FILE, Model
from shelfcast.forecasting.models.network import Network
from shelfcast.forecasting.models.tcn import TCN
from shelfcast.forecasting.practice.dice import Dice
from shelfcast.forecasting.practice.pretraining import blank_card, pretrain
from shelfcast.forecasting.practice.shop import practice_shop
from shelfcast.forecasting.prediction import predict
from shelfcast.forecasting.tensors import INPUTS, OUTPUTS
from shelfcast.forecasting.training import train
from shelfcast.periods import Calendar, Period
from shelfcast.simulation import simulate_chain
from tests.forecasting.made import forecast_of, panel_of, poisson, tables_of
from tests.shops import AS_OF, CALENDAR


@pytest.fixture(scope="module")
def tables():
    return simulate_chain(AS_OF, stores=2, items=15, days=500).tables


@pytest.fixture(scope="module")
def model(tables):
    return train(tables, CALENDAR, steps=20)


def forecast(tables, model, horizon=28, calendar=CALENDAR):
    demand = predict(tables, calendar, horizon, model.card, model.run).demand
    return np.dstack([demand.mean, demand.spread, demand.quantiles])


def test_nothing_from_the_as_of_date_on_reaches_the_model_or_the_forecast(tables):
    earlier = Calendar(AS_OF - timedelta(40))
    later = pl.col("date") >= earlier.as_of
    unaware = replace(
        tables,
        sales=tables.sales.filter(~later),
        store_days=tables.store_days.with_columns(footfall=pl.when(~later).then("footfall")),
    )
    assert unaware.sales.height < tables.sales.height
    one, other = (train(given, earlier, steps=20) for given in (tables, unaware))
    assert one.files() == other.files()
    assert (forecast(tables, one, calendar=earlier) == forecast(unaware, one, calendar=earlier)).all()


def test_the_seed_alone_decides_the_weights(tables, model):
    shuffled = replace(tables, sales=tables.sales.sample(fraction=1, shuffle=True, seed=0))
    assert train(shuffled, CALENDAR, steps=20).files() == model.files()
    assert train(tables, CALENDAR, steps=20, seed=1).files() != model.files()


def test_no_feature_takes_the_log_of_a_strided_view(tables, monkeypatch):
    """NumPy rounds those by their address, and training magnifies the last bit."""
    strided = []

    def watched(function):
        def call(values, **options):
            moving = [
                abs(n)
                for n, size in zip(np.asarray(values).strides, np.shape(values), strict=True)
                if size > 1
            ]
            strided.append(bool(moving) and min(moving) != np.asarray(values).itemsize)
            return function(values, **options)

        return call

    build_panel(tables, CALENDAR, 0)  # compiles its loops with the real functions
    for name in ("log", "log1p", "exp", "sin", "cos"):
        monkeypatch.setattr(np, name, watched(getattr(np, name)))
    panel = build_panel(tables, CALENDAR, 0)
    draw_pools(panel, 200, np.zeros((tables.stock.height, 3), np.int64), np.random.default_rng(0))
    assert strided and not any(strided)


def test_a_periods_forecast_does_not_depend_on_the_horizon(tables, model):
    assert forecast(tables, model, 400)[:, :5] == pytest.approx(
        forecast(tables, model, 5), rel=1e-3, abs=1e-4
    )


def test_quantiles_never_cross_or_fall(tables, model):
    quantiles = forecast(tables, model, 120)[..., 2:]
    assert (
        quantiles.min() >= 0 and (np.diff(quantiles, axis=1) >= 0).all() and (np.diff(quantiles) >= 0).all()
    )


def test_the_tensors_are_as_declared(tables, model):
    def run(tensors):
        outputs = model.run(tensors)
        for given, specs in ((tensors, INPUTS), (outputs, OUTPUTS)):
            declared = {
                name: (spec.dtype, [9 if n < 0 else n for n in spec.dims]) for name, spec in specs.items()
            }
            assert {
                name: (values.dtype, list(values.shape[1:])) for name, values in given.items()
            } == declared
        return outputs

    assert predict(tables, CALENDAR, 9, model.card, run).demand.horizon == 9


def test_a_saved_model_answers_the_same(tables, model, tmp_path):
    model.save(tmp_path)
    assert (forecast(tables, Model.load(tmp_path)) == forecast(tables, model)).all()


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        (WEIGHTS_FILE, lambda content: content[:1000], "damaged"),
        (WEIGHTS_FILE, lambda content: content[:-1] + bytes([content[-1] ^ 1]), "damaged"),
        (CARD_FILE, lambda content: content[:20], "not a shelfcast model card"),
        (CARD_FILE, lambda content: content.replace(b'"format": 2', b'"format": 3'), "Upgrade shelfcast"),
    ],
)
def test_a_model_that_cannot_be_read_is_refused(model, tmp_path, name, damage, message):
    model.save(tmp_path)
    (tmp_path / name).write_bytes(damage((tmp_path / name).read_bytes()))
    with pytest.raises(InputError, match=message):
        Model.load(tmp_path)


def test_a_daily_model_does_not_forecast_weeks(tables, model):
    with pytest.raises(InputError, match="--period day"):
        forecast(tables, model, calendar=Calendar(AS_OF, Period.WEEK))


def test_an_unknown_model_lists_the_known_ones(tables):
    with pytest.raises(InputError, match="Known models: tcn"):
        train(tables, CALENDAR, name="oracle")


def test_of_the_items_given_a_risk_that_share_runs_out():
    rng = np.random.default_rng(0)
    rate = rng.lognormal(0.5, 1, (1500, 1)) * np.exp(rng.normal(0, 0.02, (1500, 178)).cumsum(1))
    sold = poisson(rate * rng.gamma(3, 1 / 3, rate.shape))
    stock = np.ceil(rate[:, 149, None] * rng.uniform(1, 35, (1500, 1)))
    risk = (forecast_of(tables_of(sold[:, :150]), steps=100).demand.paths() > stock[..., None]).mean(2)
    ran_out = sold[:, 150:].cumsum(1) > stock
    assert calibration_error(risk.ravel(), ran_out.ravel()) < 0.02
    assert ran_out[(risk > 0.15) & (risk < 0.25)].mean() == pytest.approx(0.2, abs=0.04)


def test_members_hold_back_different_periods():
    timeline = panel_of([[1] * 700]).timeline
    held = torch.stack([Fold.of_member(member, 4, timeline).holds(torch.arange(700)) for member in range(4)])
    assert held.any(1).all() and held.sum(0).max() == 1


@pytest.mark.parametrize("period", Period)
def test_pretraining_improves_on_the_baseline(period):
    card, dice = blank_card("tcn", period), Dice(0, period)
    panel = build_panel(practice_shop(dice), dice.calendar, 0)
    ids = card.ids(panel.groups.series)
    samples = on_device(draw_pools(panel, 1000, ids, np.random.default_rng(1)))[0]
    batch, leads = masked(samples, samples["known"]), torch.tensor([0])
    with torch.no_grad():
        baseline = mean_loss(Network(card, TCN()).to(best_device())(batch, leads).mean, batch)
    assert mean_loss(pretrain(card, shops=2, steps=60)(batch, leads).mean, batch) < baseline
