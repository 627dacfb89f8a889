"""Limits, schedules, regions and the audit record."""

from datetime import UTC, datetime, time

import pytest

from shelfcast.errors import InputError, StateError
from shelfcast.service.clock import Clock
from shelfcast.storage.drafting.audit import versions_of
from shelfcast.storage.drafting.fates import update_orders
from shelfcast.storage.drafting.replacing import Drafted
from tests.desk import Desk
from tests.shops import AS_OF, Shop, day

PARIS, SYDNEY = ("paris", "milk"), ("sydney", "milk")


@pytest.fixture
def now():
    """At 02:00 UTC it is 04:00 in Paris and 13:00 in Sydney."""
    return [datetime.combine(AS_OF, time(2), UTC).timestamp()]


@pytest.fixture
def shop():
    shop = Shop()
    for store, zone in (("paris", "Europe/Paris"), ("sydney", "Australia/Sydney")):
        shop.item(store=store, sku="milk", on_hand=0, min_stock=20)
        shop.add("stores", store=store, timezone=zone, region=store)
    return shop


@pytest.fixture
def open_desk(database, now, shop):
    def start(**options):
        desk = Desk(database, Clock(now=lambda: now[0]), **options)
        desk.intake.load_folder(shop.tables())
        desk.answers.refresh()
        return desk

    return start


def reports(desk):
    return {state.store: state.switch.report for state in desk.auto.states()}


def test_it_starts_in_shadow_mode_and_writes_nothing_until_it_is_switched_on(open_desk):
    desk = open_desk()
    desk.auto.tick()
    assert desk.orders() == []
    assert (
        reports(desk)["sydney"] == "Would have drafted 1 order(s) of 1 line(s), with purchases worth 200.00."
    )
    open_desk().auto.switch((), "on", None)
    desk.auto.tick()
    assert desk.ordered() == {SYDNEY: 20}


def test_each_store_is_drafted_once_a_day_at_its_own_time(open_desk, shop, now):
    shop.rows["stores"][1]["draft_at"] = "14:30"
    desk = open_desk(auto_draft="on")
    for hours, drafted in ((0, {}), (1, {PARIS: 20}), (0.5, {PARIS: 20, SYDNEY: 20})):
        now[0] += hours * 3600
        desk.auto.tick()
        assert desk.ordered() == drafted
    desk.needs[PARIS] = 30
    desk.auto.tick()
    assert desk.ordered()[PARIS] == 20
    now[0] += 24 * 3600
    desk.auto.tick()
    assert desk.ordered()[PARIS] == 30


def test_the_stop_switch_holds_for_every_gateway_and_every_caller(open_desk):
    desk, other = open_desk(auto_draft="on"), open_desk()
    other.auto.switch((), None, stopped=True)
    desk.auto.tick()
    with pytest.raises(StateError, match="stopped"):
        desk.drafting.draft(force=True)
    with pytest.raises(InputError, match="with the whole chain"):
        desk.auto.switch(["paris"], None, stopped=False)
    assert desk.orders() == []
    other.auto.switch((), None, stopped=False)
    other.auto.switch(["sydney"], None, stopped=True)
    assert [held.store for held in desk.drafting.draft().held] == ["sydney"]
    assert desk.ordered() == {PARIS: 20}


def test_a_store_whose_sales_have_stopped_is_drafted_when_they_come_again(open_desk, now):
    now[0] += 5 * 86400
    desk = open_desk(auto_draft="on")
    desk.auto.tick()
    assert desk.orders() == [] and "sales stop on" in reports(desk)["sydney"]
    assert len(desk.drafting.draft().held) == 2
    desk.push("sales", {"date": day(4), "store": "sydney", "sku": "milk", "quantity": 9})
    desk.auto.tick()
    assert desk.ordered() == {SYDNEY: 20}


def test_an_order_over_the_value_limit_leaves_its_draft_as_it_was_until_it_is_forced(open_desk):
    desk = open_desk(max_order_value=250)
    desk.drafting.draft()
    desk.needs[PARIS] = 30
    [held] = desk.drafting.draft().held
    assert (held.source, held.message) == ("V1", "The order is worth 300.00, and the limit is 250.00.")
    assert desk.ordered()[PARIS] == 20
    desk.drafting.draft(force=True)
    assert desk.drafting.draft().held == [] and desk.ordered()[PARIS] == 30


def test_a_line_far_beyond_its_history_is_held_back_alone(open_desk, shop):
    tea = shop.item(store="paris", sku="tea", on_hand=0)
    desk = open_desk()
    desk.rates["paris", "tea"] = 100
    [held] = desk.drafting.draft().held
    assert (held.store, held.sku) == tuple(tea.values())
    assert held.message == "700 is more than 5 times the 110 that its best week of sales explains."
    assert desk.ordered() == {PARIS: 20, SYDNEY: 20}


def test_every_version_keeps_its_inputs_and_its_model(open_desk, database):
    desk = open_desk()
    for on_hand in (0, 0, 5, 50):
        desk.push("stock", {"store": "paris", "sku": "milk", "on_hand": on_hand, "min_stock": 20})
        desk.drafting.draft(["paris"])
    with database.reading() as connection:
        order_id = desk.orders("withdrawn")[0].order_id
        first, second, last = versions_of(connection, "paris", order_id, 0, 9)
        assert versions_of(connection, "sydney", order_id, 0, 9) == []
    assert [first["model_version"], first["cause"], last["lines"]] == ["known-1", "call", []]
    [line] = second["lines"]
    assert (line["quantity"], line["inputs"]["stock"]["on_hand"]) == (15, 5)
    assert line["inputs"]["sales"] == {"last_4_weeks": 280, "best_week": 70}
    assert line["inputs"]["suppliers"][0]["lead_time_days"] == 4


def test_a_new_price_is_an_update_and_a_new_reason_is_not(open_desk):
    desk = open_desk()
    desk.drafting.draft()
    desk.push("suppliers", {"sku": "milk", "supplier": "V1", "lead_time_days": 4, "unit_cost": 11})
    assert desk.drafting.draft().drafted == Drafted(created=0, updated=2, unchanged=0, withdrawn=0)
    assert [order.lines[0]["unit_cost"] for order in desk.orders()] == [11, 11]
    desk.push("stock", {"store": "paris", "sku": "milk", "on_hand": 5, "min_stock": 25})
    assert desk.drafting.draft().drafted == Drafted(created=0, updated=0, unchanged=2, withdrawn=0)
    assert [order.version for order in desk.orders()] == [3, 2]


@pytest.mark.parametrize(("due", "kind"), [(day(4), "expedite"), (day(-1), "overdue")])
def test_alerts_name_an_order_as_the_erp_does(open_desk, database, due, kind):
    desk = open_desk()
    desk.drafting.draft(["paris"])
    [order], desk.rates[PARIS] = desk.orders(), 10
    desk.push(
        "open_orders",
        {"store": "paris", "sku": "milk", "quantity": 20, "due": due, "order_id": order.order_id},
    )
    assert f"({order.order_id})" in desk.alerts(*PARIS)[kind]
    with database.writing() as connection:
        update_orders(connection, [order.order_id], reference="P00042")
    assert "(P00042)" in desk.alerts(*PARIS)[kind]


def test_an_order_on_a_warehouse_is_a_transfer(open_desk, shop):
    shop.item(store="depot", sku="milk", sales=(), on_hand=500)
    shop.add("suppliers", sku="milk", store="paris", supplier="depot", lead_time_days=1)
    desk = open_desk()
    desk.drafting.draft(["paris", "sydney"])
    assert [(order.supplier, order.kind) for order in desk.orders()] == [
        ("depot", "transfer"),
        ("V1", "purchase"),
    ]


def test_regions_that_share_a_database_leave_each_others_rows_and_drafts_alone(open_desk):
    paris = open_desk(region="paris")
    paris.drafting.draft()
    assert paris.answers.current().tables.stock["store"].to_list() == ["paris"]
    paris.push("stock", {"store": "paris", "sku": "milk", "on_hand": 3, "min_stock": 20})
    sydney = open_desk(region="sydney")
    assert sydney.drafting.draft().drafted.withdrawn == 0
    assert sydney.ordered() == {PARIS: 20, SYDNEY: 20}
    with pytest.raises(InputError, match="'paris' is not a store"):
        sydney.drafting.draft(["paris"])
    open_desk(region="paris").drafting.draft()
    assert sydney.ordered() == {PARIS: 17, SYDNEY: 20}


def test_two_regions_do_not_promise_the_same_units(open_desk, shop):
    shop.item(store="depot", sku="milk", sales=(), on_hand=500)
    shop.add("suppliers", sku="milk", supplier="depot", lead_time_days=1, priority=1)
    paris, sydney = open_desk(region="paris"), open_desk(region="sydney")
    paris.drafting.draft()
    assert paris.answers.refresh().tables.open_orders.is_empty()
    theirs = sydney.answers.refresh().tables.open_orders
    assert theirs["store", "from_store", "quantity", "status"].rows() == [("paris", "depot", 20, "draft")]


def test_a_warehouse_buys_nothing_once_all_its_stores_sales_have_stopped(open_desk, shop, now):
    shop.item(store="depot", sku="milk", sales=(), on_hand=0, min_stock=20)
    for store in ("paris", "sydney"):
        shop.add("suppliers", sku="milk", store=store, supplier="depot", lead_time_days=1)
    now[0] += 5 * 86400
    desk = open_desk()
    assert len(desk.drafting.draft().held) == 3 and desk.orders() == []
    desk.push("sales", {"date": day(4), "store": "sydney", "sku": "milk", "quantity": 9})
    assert [held.store for held in desk.drafting.draft().held] == ["paris"]


def test_the_list_of_risks_says_why_an_item_is_not_ordered(open_desk, shop):
    shop.item(store="paris", sku="salt", terms=[])
    shop.item(store="paris", sku="tea", hold="Recalled.")
    risks = open_desk().answers.current().at_risk(7, ["paris"], 0).sort("sku")
    assert risks["hold"].to_list() == [None, "It has no supplier.", "Recalled."]
