"""The service redoes only what a change concerns. The oracle is one that starts from the database alone."""

from datetime import datetime, time

import numpy as np
import pytest

from shelfcast.forecasting.prediction import Forecaster
from shelfcast.service.clock import Clock
from shelfcast.service.service import Service
from shelfcast_client import Promotion, Rows, WhatIf
from tests.shops import day

NORTH, SOUTH = ({"store": store, "sku": "milk"} for store in ("north", "south"))
RICE = {"store": "north", "sku": "rice"}


def milk(table, series=SOUTH, **row):
    return Rows(table, [series | row], skus=[series["sku"]])


def span(first, last):
    return {"start": day(first), "end": day(last)}


CHANGES = {
    "a sale": milk("sales", date=day(-1), quantity=25),
    "a receipt": milk("stock", on_hand=300),
    "an order": milk("open_orders", NORTH, quantity=40, due=day(2)),
    "a promotion": milk("promotions", NORTH, **span(0, 6), discount=0.3),
    "a chain's promotion": milk("promotions", {"sku": "milk"}, **span(8, 12), discount=0.5),
    "a price": Rows("prices", [SOUTH | {"start": day(n), "price": p} for n, p in ((-60, 2), (1, 1))]),
    "an override": milk("overrides", RICE, **span(0, 3), factor=2),
    "a closure": Rows("store_days", [{"date": day(1), "store": "south", "closed": True}]),
    "a silence": Rows("sales", [], stores=["north"], first_date=day(-12), skus=["rice"]),
    "an empty shelf that explains it": milk("stock", RICE, on_hand=0),
    "goods on their way to it": milk("open_orders", RICE, quantity=90, due=day(0)),
    "stock on its books again": milk("stock", RICE, on_hand=0.01),
    "a series that sorts first": milk("stock", {"store": "north", "sku": "001"}, on_hand=3),
}


class Witness:
    def __init__(self, gateway):
        self._gateway, self._last = gateway, None

    def check(self, cause):
        """The answers have moved, and to where a cold start puts them."""
        warm = self._gateway.service
        cold = Service(warm.database, warm.triton, warm.settings).answers.refresh()
        series = cold.tables.stock.select("store", "sku").rows()
        answers = self._gateway.client.predict_stock(series)
        figures = np.array([(each.residual_stock, each.stockout_risk) for each in answers])
        np.testing.assert_allclose(figures, cold.predict(series, 28).figures, atol=1e-3, err_msg=cause)
        means = [each.outlooks[0].forecasts.through(28).demand.mean for each in (warm.answers.state, cold)]
        np.testing.assert_allclose(*means, rtol=1e-4, err_msg=cause)
        assert (answers.model_version, answers[0].as_of) == (cold.model.version, cold.dates[0]), cause
        assert not np.array_equal(figures, self._last), cause
        self._last = figures


@pytest.fixture
def a_block_a_store(monkeypatch):
    monkeypatch.setattr("shelfcast.forecasting.blocks.MOST_SERIES", 2)


@pytest.mark.parametrize("blocks", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_no_change_of_data_date_or_model_leaves_a_stale_answer(serve, blocks, request):
    if blocks > 1:
        request.getfixturevalue("a_block_a_store")
    now = [datetime.combine(day(0), time(12)).timestamp()]
    gateway = serve(clock=Clock(now=lambda: now[0]))
    witness = Witness(gateway)
    witness.check("the start")
    for cause, rows in CHANGES.items():
        gateway.client.push(rows)
        witness.check(cause)
    now[0] += 86_400
    witness.check("a new day")
    assert len(gateway.service.answers._forecasters._kept) == blocks  # none is yesterday's
    gateway.client.train(force=True)
    witness.check("a new model")


def test_a_store_s_sale_runs_the_network_for_its_own_block_alone(a_block_a_store, client, monkeypatch):
    forecast, sizes = Forecaster.forecast, []

    def counted(forecaster):
        sizes.append(len((result := forecast(forecaster)).has_sold))
        return result

    monkeypatch.setattr(Forecaster, "forecast", counted)
    client.push(CHANGES["a sale"])
    assert sizes == [1]
    client.push(CHANGES["a chain's promotion"])
    assert sorted(sizes[1:]) == [1, 3]


def test_a_what_if_knows_of_a_shelf_that_emptied_after_its_panel_was_built(client, serve, gateway):
    client.push(CHANGES["a silence"], CHANGES["goods on their way to it"])
    client.push(CHANGES["an empty shelf that explains it"])
    question = [("north", "rice", WhatIf(promotions=[Promotion(day(0), day(6), 0.2)]))]
    assert client.predict_stock(question) == serve(gateway.database).client.predict_stock(question)


def test_a_model_with_several_makers_chooses_among_them_again_when_a_shelf_empties(gateway):
    gateway.client.push(CHANGES["a silence"])
    before = gateway.service.answers.current()
    before.model.card.makers[:] = ["chosen now", "another"]
    gateway.client.push(CHANGES["an empty shelf that explains it"])
    assert set(gateway.service.answers.current().outlooks[0].forecasts.through(1).made_by) == {"chosen now"}
