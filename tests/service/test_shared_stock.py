"""Drafts for several stores that draw on one store's stock."""

from datetime import UTC, datetime, time

import pytest

from shelfcast.service.clock import Clock
from shelfcast.storage.drafting.drafts import Status
from shelfcast.storage.drafting.fates import update_orders
from shelfcast.storage.drafting.rests import Rest, rest_items
from tests.desk import Desk
from tests.planning.chains import COSTS, lane
from tests.shops import AS_OF, Shop, day


@pytest.fixture
def shop():
    """Both stores sell 10 a day, and the yard sells nothing."""
    shop = Shop()
    for store, on_hand in {"paris": 0, "sydney": 20}.items():
        shop.item(store=store, sku="tea", on_hand=on_hand, **COSTS)
    shop.item(store="yard", sku="tea", sales=(), on_hand=60)
    for store, zone in {"paris": "Europe/Paris", "sydney": "Australia/Sydney", "yard": "UTC"}.items():
        shop.add("stores", store=store, timezone=zone)
    return shop


@pytest.fixture
def open_desk(database, shop):
    def start(hour=2):
        desk = Desk(database, Clock(now=datetime.combine(AS_OF, time(hour), UTC).timestamp))
        desk.rates.update({("paris", "tea"): 10, ("sydney", "tea"): 10})
        desk.intake.load_folder(shop.tables())
        return desk

    return start


def over_lanes(shop):
    for store in ("paris", "sydney"):
        lane(shop, "yard", store)


def as_warehouse(shop, days=2):
    for store in ("paris", "sydney"):
        shop.add("suppliers", sku="tea", store=store, supplier="yard", lead_time_days=days)


def drafted(desk, source):
    return {each.store: each.lines[0]["quantity"] for each in desk.orders() if each.supplier == source}


def cancel(desk, store, source):
    [order] = [each for each in desk.orders() if (each.store, each.supplier) == (store, source)]
    with desk.database.writing() as connection:
        update_orders(connection, [order.order_id], status=Status.CANCELLED)
        rest_items(connection, order.order_id, ["tea"], Rest.CANCELLED, AS_OF)


@pytest.mark.parametrize("link", [over_lanes, as_warehouse])
def test_stores_on_different_dates_are_not_promised_the_same_units(open_desk, shop, link):
    link(shop)
    shop.add("overrides", store="sydney", sku="tea", start=day(0), end=day(0), blocked=True)
    desk = open_desk(hour=20)
    desk.drafting.draft()
    assert desk.answers.current().dates == [str(day(0)), str(day(1))]
    assert drafted(desk, "yard") == {"paris": 60}


@pytest.mark.parametrize("link", [over_lanes, as_warehouse])
def test_a_store_drafted_alone_leaves_the_others_what_their_drafts_hold(open_desk, shop, link):
    link(shop)
    desk = open_desk()
    desk.drafting.draft()
    before = drafted(desk, "yard")
    desk.push("stock", {"store": "paris", "sku": "tea", "on_hand": 500})
    desk.drafting.draft(["sydney"])
    assert before["paris"] > 0 and drafted(desk, "yard") == before and sum(before.values()) == 60
    desk.drafting.draft()
    assert drafted(desk, "yard") == {"sydney": 60}


def test_an_item_whose_transfer_was_cancelled_is_bought_instead(open_desk, shop):
    lane(shop, "yard", "paris")
    desk = open_desk()
    desk.drafting.draft(["paris"])
    assert (drafted(desk, "yard"), drafted(desk, "V1")) == ({"paris": 60}, {"paris": 40})
    cancel(desk, "paris", "yard")
    desk.drafting.draft(["paris"])
    assert (drafted(desk, "yard"), drafted(desk, "V1")) == ({}, {"paris": 70})
    cancel(desk, "paris", "V1")
    desk.drafting.draft(["paris"])
    assert desk.orders() == []


def test_a_cancelled_order_on_a_warehouse_stays_away(open_desk, shop):
    as_warehouse(shop)
    desk = open_desk()
    desk.drafting.draft(["paris"])
    cancel(desk, "paris", "yard")
    desk.drafting.draft(["paris"])
    assert desk.orders() == [] and "on_hold" in desk.alerts("paris", "tea")


def test_an_order_on_a_warehouse_is_due_with_the_express_transfer_that_it_joins(open_desk, shop):
    as_warehouse(shop, days=4)
    lane(shop, "yard", "paris")
    shop.rows["stock"][2]["on_hand"] = 5000
    desk = open_desk()
    desk.drafting.draft(["paris"])
    [[line]] = [order.lines for order in desk.orders()]
    assert (line["quantity"], line["due"]) == (100, day(1))
