"""Situations go through the real forecaster. They share one shop, which is trained and planned once.

Each `given` mark on a test adds an item: the arguments of `Shop.item`, and rows of other tables
under those tables' names. By default an item has sold 10 a day for 30 weeks and has 40 in stock.
"""

import numpy as np
import pytest

from shelfcast.forecasting.prediction import predict
from shelfcast.forecasting.training import train
from shelfcast.planning.plan import lookahead, make_plan
from shelfcast.tables.schema import TABLES
from tests.planning.known import Outcome
from tests.shops import CALENDAR, Shop
from tests.situations.history import DAYS, steady

HORIZON = 28


def add_item(shop, history=None, **columns):
    rows = {table: columns.pop(table) for table in TABLES if table in columns}
    series = shop.item(steady(10) if history is None else history, **{"category": "grocery"} | columns)
    for table, extra in rows.items():
        for row in extra:
            shop.add(table, **series | row)
    return series


@pytest.fixture(scope="session")
def planned(request):
    """The plan, and each test's series in it."""
    shop, rng = Shop(), np.random.default_rng(7)
    for rate in np.geomspace(0.3, 40, 80):
        shop.item(
            rng.poisson(rate, DAYS), on_hand=np.ceil(8 * rate), category="healthy", sku=f"healthy{rate:.3f}"
        )
    series = {
        test.nodeid: [
            add_item(shop, *mark.args, **mark.kwargs) for mark in list(test.iter_markers("given"))[::-1]
        ]
        for test in request.session.items
    }
    tables = shop.tables()
    model = train(tables, CALENDAR, steps=150)
    forecast = predict(tables, CALENDAR, lookahead(tables, CALENDAR, HORIZON), model.card, model.run)
    return make_plan(tables, forecast, HORIZON), series


@pytest.fixture
def plan(planned):
    return planned[0]


@pytest.fixture
def items(request, planned):
    plan, series = planned
    return [Outcome(plan, one) for one in series[request.node.nodeid]]


@pytest.fixture
def item(items):
    return items[0]
