"""The oracle of a what-if is the answer after that change has really been pushed."""

import math
from datetime import date

import grpc
import pytest

from shelfcast.storage.tokens import create_token
from shelfcast_client import Client, Promotion, Rows, WhatIf
from shelfcast_client.v1.forecast_pb2 import PredictStockRequest
from shelfcast_client.v1.forecast_pb2_grpc import ForecastServiceStub
from tests.serving import MILK, SOUTH_MILK, one, refused
from tests.shops import day

SOUTH = {"store": "south", "sku": "milk"}
STOCK = SOUTH | {"on_hand": 400, "reserved": 20, "counted_at": f"{day(0)} 14:00"}
ORDER = SOUTH | {"quantity": 30, "due": day(2)}
PRICE = SOUTH | {"start": day(-70), "price": 2}
PROMOTION = SOUTH | {"start": day(10), "end": day(16), "discount": 0.2}
STORED = {"stock": [STOCK], "open_orders": [ORDER], "prices": [PRICE], "promotions": [PROMOTION]}
CASES = {
    "less stock": (WhatIf(on_hand=70), "stock", [STOCK | {"on_hand": 70}]),
    "no stock": (WhatIf(on_hand=0), "stock", [STOCK | {"on_hand": 0}]),
    "another delivery": (
        WhatIf(deliveries={day(5): 24, day(6): 0, day(900): 1}),
        "open_orders",
        [ORDER, ORDER | {"quantity": 24, "due": day(5)}],
    ),
    "a late delivery": (
        WhatIf(deliveries={day(9): 30}, without_open_orders=True),
        "open_orders",
        [ORDER | {"due": day(9)}],
    ),
    "a price cut": (WhatIf(prices={day(3): 1}), "prices", [PRICE, PRICE | {"start": day(3), "price": 1}]),
    "an earlier promotion": (
        WhatIf(promotions=[Promotion(day(1), day(9), 0.5)]),
        "promotions",
        [PROMOTION | {"start": day(1), "end": day(9), "discount": 0.5}],
    ),
    "an open-ended one": (
        WhatIf(promotions=[Promotion(day(0), date.max, 0.4)]),
        "promotions",
        [PROMOTION | {"start": day(0), "end": date.max, "discount": 0.4}],
    ),
    "no promotion": (WhatIf(promotions=[]), "promotions", []),
}


def replacing(table, rows):
    dates = {"first_date": day(-99)} if table in ("prices", "promotions") else {}
    return Rows(table, rows, stores=["south"], **dates)


@pytest.fixture(scope="module")
def shop(serving, new_database, trained):
    with serving(new_database(trained)) as gateway:
        gateway.client.push(*(replacing(*each) for each in STORED.items()))
        yield gateway


@pytest.mark.parametrize(("what_if", "table", "rows"), CASES.values(), ids=CASES)
@pytest.mark.parametrize("horizon", [28, pytest.param(90, marks=pytest.mark.slow)])
def test_a_what_if_stores_nothing_and_answers_as_the_push_would(shop, what_if, table, rows, horizon):
    client, version = shop.client, shop.service.answers.current().version
    before = one(client, SOUTH_MILK, horizon)
    [supposed] = client.predict_stock([SOUTH_MILK], horizon, what_if=what_if)
    assert one(client, SOUTH_MILK, horizon) == before and shop.service.answers.refresh().version == version
    client.push(replacing(table, rows))
    pushed = one(client, SOUTH_MILK, horizon)
    client.push(replacing(table, STORED[table]))
    assert supposed.residual_stock != pytest.approx(before.residual_stock, abs=1)
    assert supposed.residual_stock == pytest.approx(pushed.residual_stock, abs=1)
    assert supposed.stockout_risk == pytest.approx(pushed.stockout_risk, abs=0.02)


def test_what_ifs_in_one_call_do_not_affect_each_other(shop, monkeypatch):
    monkeypatch.setattr("shelfcast.service.answering.forecasts.WHAT_IFS_AT_ONCE", 2)
    asked = [
        MILK,
        *((*SOUTH_MILK, case[0]) for case in CASES.values()),
        ("south", "tea", WhatIf()),
        SOUTH_MILK,
    ]
    assert shop.client.predict_stock(asked, 14) == [one(shop.client, each, 14) for each in asked]
    assert one(shop.client, (*SOUTH_MILK, WhatIf())) == one(shop.client, SOUTH_MILK)


def test_other_stock_or_deliveries_run_no_network(client, network_runs):
    [milk] = client.predict_stock([MILK], what_if=WhatIf(on_hand=0, deliveries={day(0): 165}))
    assert milk.residual_stock[0] == one(client, MILK).residual_stock[0] + 100 and not network_runs


def faults():
    today, yesterday = str(day(0)), str(day(-1))
    good = {
        "deliveries": {"due": today, "quantity": 1},
        "prices": {"start": today, "price": 1},
        "promotions": {"start": today, "end": today, "discount": 0.1, "kind": "flyer"},
    }
    numbers, days = [math.nan, math.inf, -math.inf, -1, 1e30], ["", "soon", "9999-12-30", "a\0"]
    bad = {
        "quantity": [*numbers, 0],
        "price": [*numbers, 0],
        "discount": [*numbers, 20],
        "kind": [" ", "x" * 9999],
    }
    yield from (({"on_hand": value}, "on_hand") for value in numbers)
    for name, row in good.items():
        for field in row:
            past = [] if (name, field) == ("promotions", "start") else [yesterday]
            for value in bad.get(field, days + past):
                yield {name: [row | {field: value}]}, f"{name}[0].{field}"
    yield {"prices": [good["prices"]] * 2}, "prices[1].start"
    yield {"promotions": [{"start": yesterday, "end": yesterday}]}, "promotions[0].end"


def refusal_of(address, series, what_if):
    request = PredictStockRequest(series=[SOUTH, series | {"what_if": what_if}])
    with grpc.insecure_channel(address) as channel, pytest.raises(grpc.RpcError) as refusal:
        ForecastServiceStub(channel).PredictStock(request)
    assert refusal.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    return refusal.value.details()


def test_a_bad_value_is_refused_by_the_name_of_its_field(shop):
    for what_if, field in faults():
        assert refusal_of(shop.address, SOUTH, what_if).startswith(f"series[1].what_if.{field}")
    assert "100,000" in refusal_of(shop.address, SOUTH, {"deliveries": [{}] * 100_001})


def test_the_client_says_what_deliveries_and_prices_are_given_as():
    with pytest.raises(TypeError, match="prices must be a dict from dates"):
        WhatIf(prices=1.99)


def test_a_price_needs_a_stored_one_to_compare_with(shop):
    what_if = {"prices": [{"start": str(day(0)), "price": 1}]}
    told = refusal_of(shop.address, {"store": "north", "sku": "rice"}, what_if)
    assert told.startswith("series[1].what_if.prices: the table prices has no price")


def test_a_warehouse_may_have_other_stock_but_no_promotion(gateway):
    client, depot = gateway.client, {"store": "depot", "sku": "milk"}
    terms = {"sku": "milk", "lead_time_days": 2}
    suppliers = [terms | {"supplier": "depot"}, terms | {"store": "depot", "supplier": "dairy"}]
    client.push(Rows("stock", [depot | {"on_hand": 900}]), Rows("suppliers", suppliers, whole_table=True))
    supposed = one(client, ("depot", "milk", WhatIf(on_hand=700)))
    assert "warehouse" in refusal_of(gateway.address, depot, {"without_promotions": True})
    client.push(Rows("stock", [depot | {"on_hand": 700}]))
    assert supposed == one(client, ("depot", "milk")) and supposed.residual_stock[-1] < 400


def test_a_store_s_token_asks_what_if_of_its_own_series_alone(gateway):
    with gateway.service.database.writing() as connection:
        token = create_token(connection, "south", ["read"], ["south"])
    gateway.service.tokens.reload()
    with Client(gateway.address, token=token) as client:
        assert one(client, (*SOUTH_MILK, WhatIf(on_hand=900))).residual_stock[0] > 800
        with refused("PERMISSION_DENIED", "store"):
            one(client, (*MILK, WhatIf(on_hand=900)))
