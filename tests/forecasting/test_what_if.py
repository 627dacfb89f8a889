"""A what-if gives the forecast that the same rows in the tables would."""

from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest

from shelfcast.forecasting.prediction import Forecaster, predict
from shelfcast.forecasting.training import train
from shelfcast.forecasting.what_if import NoPriceError, OfferChange, Promotion
from shelfcast.periods import Calendar, Period
from tests.forecasting.made import poisson, tables_of
from tests.shops import AS_OF, day

SOLD = poisson(np.full((4, 140), 8) * (1 + (np.arange(140) % 35 < 7)))
PAST = [
    {"store": "S", "sku": sku, "start": day(n), "end": day(n + 6), "discount": 0.2, "kind": "Flyer"}
    for sku in ("0000", "0001", "0002", "0003")
    for n in range(-140, 0, 35)
]
PLANNED = [PAST[4] | {"start": day(14), "end": day(20)}]
PRICES = [
    {"store": "S", "sku": "0001", "start": day(n), "price": price} for n, price in ((-200, 2), (-50, 3))
]
OVERRIDES = [{"store": "S", "sku": "0001", "start": day(0), "end": day(9), "factor": 1.5}]


def shop(promotions=PLANNED, prices=()):
    return tables_of(SOLD, promotions=PAST + promotions, prices=[*PRICES, *prices], overrides=OVERRIDES)


def on(n):
    return AS_OF + timedelta(n)


@pytest.fixture(scope="module", params=Period)
def forecaster(request):
    calendar = Calendar(AS_OF, request.param)
    model = train(shop(), calendar, steps=2)
    return Forecaster(shop(), calendar, 24, model.card, model.run), calendar, model


CASES = [
    (OfferChange(), shop()),
    (OfferChange(promotions=[]), shop([])),
    (
        OfferChange(promotions=[Promotion(on(2), on(10), 0.9, "FLYER"), Promotion(on(8), on(12))]),
        shop(
            [
                PLANNED[0] | {"start": day(2), "end": day(10), "discount": 0.9},
                PLANNED[0] | {"start": day(8), "end": day(12), "discount": None, "kind": None},
            ]
        ),
    ),
    (
        OfferChange(prices=[(on(3), 1.5), (on(9), 4.0)]),
        shop(prices=[PRICES[0] | {"start": day(n), "price": price} for n, price in ((3, 1.5), (9, 4.0))]),
    ),
]


def test_each_change_is_forecast_as_if_it_alone_were_stored(forecaster):
    forecaster, calendar, model = forecaster
    found = forecaster.what_if(np.ones(len(CASES), int), [change for change, _ in CASES], 20)
    for place, (_, tables) in enumerate(CASES):
        stored = predict(tables, calendar, 20, model.card, model.run).demand
        assert found.mean[place] == pytest.approx(stored.mean[1], rel=1e-4)
        assert found.quantiles[place] == pytest.approx(stored.quantiles[1], rel=1e-3, abs=1e-3)
    assert len({round(float(total), 1) for total in found.mean.sum(1)}) == len(CASES)


def test_a_what_if_leaves_the_forecast_as_it_was(forecaster):
    before = forecaster[0].forecast().demand.mean
    forecaster[0].what_if(np.array([1]), [replace(CASES[2][0], prices=CASES[3][0].prices)], 20)
    assert (forecaster[0].forecast().demand.mean == before).all()


def test_a_new_price_needs_an_old_one(forecaster):
    with pytest.raises(NoPriceError) as refusal:
        forecaster[0].what_if(np.array([1, 2]), [CASES[3][0]] * 2, 20)
    assert refusal.value.place == 1


def test_where_no_past_promotion_states_its_depth_a_new_one_counts_as_a_usual_one(forecaster):
    _, calendar, model = forecaster
    past = [each | {"discount": None} for each in PAST]
    before, after = (
        Forecaster(tables_of(SOLD, promotions=rows), calendar, 24, model.card, model.run)
        for rows in (past, [*past, PLANNED[0] | {"discount": 0.5}])
    )
    changes = [OfferChange(promotions=[Promotion(on(14), on(20), depth, "flyer")]) for depth in (0.5, None)]
    for supposed in before.what_if(np.array([1, 1]), changes, 24).mean:
        assert supposed == pytest.approx(after.forecast().demand.mean[1], rel=1e-4)
