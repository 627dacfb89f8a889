import logging

import pytest

from shelfcast.service.clock import Clock
from shelfcast_client import Rows
from tests.serving import MILK, SOUTH_MILK, chain, eventually, one, refused
from tests.shops import day

TODAY = Rows("sales", [{"date": day(0), "store": "south", "sku": "milk", "quantity": 4}])
RECOUNT = Rows("stock", [{"store": "south", "sku": "milk", "on_hand": 300}])


def test_a_restart_with_the_same_folder_keeps_the_model_the_pushes_and_the_drafts(
    serving, new_database, trained
):
    def state(client):
        return client.status(), client.predict_stock([MILK, SOUTH_MILK]), client.purchase_orders()

    with serving(new_database(trained)) as first:
        first.client.push(TODAY, RECOUNT)
        first.client.draft_orders()
        before = state(first.client)
    with serving(first.database, chain().tables()) as second:
        assert state(second.client) == before
    assert before[0].model_version == "tcn-1"


def test_a_changed_file_replaces_only_the_pushes_that_it_covers_and_says_so(gateway, serve, caplog):
    gateway.client.push(TODAY, RECOUNT)
    shop = chain()
    del shop.rows["sales"][0]
    shop.rows["stock"][-1]["on_hand"] = 100
    with caplog.at_level(logging.WARNING):
        client = serve(gateway.database, tables=shop.tables()).client
    assert client.status().rows["sales"] == len(shop.rows["sales"]) + 1
    assert one(client, SOUTH_MILK).residual_stock[0] == pytest.approx(90, abs=3)
    assert caplog.messages.count("stock: the folder replaces 1 rows that were pushed") == 1


def test_a_model_that_has_seen_the_as_of_date_is_not_used(serve):
    assert serve(clock=Clock(day(-7))).client.status().model_version == "tcn-2"


def test_without_triton_there_is_no_stale_answer_and_a_restarted_one_gets_the_model(client, triton):
    before = one(client, SOUTH_MILK)
    boom = [{"date": day(-n), "store": "south", "sku": "milk", "quantity": 30} for n in range(1, 29)]
    triton.stop()
    try:
        assert one(client, SOUTH_MILK) == before
        assert "Triton" in client.push(Rows("sales", boom)).problem
        with refused("UNAVAILABLE", "Triton"):
            one(client, SOUTH_MILK)
        with refused("UNAVAILABLE", "not serving"):
            client.wait_until_serving(0.3)
    finally:
        triton.start()
    client.wait_until_serving(120)
    assert one(client, SOUTH_MILK).residual_stock[0] < before.residual_stock[0] - 5


def test_without_postgres_a_push_fails_and_afterwards_gateways_follow_again(gateway, serve, postgres):
    other = serve(gateway.database).client
    postgres.stop()
    try:
        with refused("UNAVAILABLE", "database"):
            gateway.client.push(RECOUNT)
    finally:
        postgres.start()
    gateway.client.push(RECOUNT)
    other.wait_until_serving(120)
    assert eventually(lambda: one(other, SOUTH_MILK).residual_stock[0] > 280)
