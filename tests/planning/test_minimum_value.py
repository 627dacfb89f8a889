import pytest

from tests.planning.known import alone
from tests.shops import day


def minimum(value, **terms):
    return [{"min_order_value": value, **terms}]


def test_an_order_that_reaches_the_minimum_is_left_alone(shop):
    assert shop.ordered(shop.item(terms=minimum(1400)), shop.item(terms=minimum(1400))) == [70, 70]


def test_an_order_is_filled_up_with_what_is_needed_soonest(shop):
    items = [shop.item(on_hand=on_hand, terms=minimum(1500)) for on_hand in (40, 130, 400)]
    assert shop.ordered(*items) == [120, 30, 0]
    assert "minimum order value of 1500" in shop.outcome(items[1]).order["reason"]


def test_a_minimum_on_one_row_holds_for_the_suppliers_whole_order(shop):
    items = shop.item(), shop.item(on_hand=900, terms=minimum(1000))
    assert shop.ordered(*items) == [100, 0]


def test_each_store_and_supplier_has_its_own_minimum(shop):
    here, there = (shop.item(sku="tea", store=store, terms=minimum(1000)) for store in ("S1", "S2"))
    assert shop.ordered(here, there, shop.item(terms=[{"supplier": "V2"}])) == [100, 100, 70]


def test_nothing_is_filled_in_that_is_barred_spoils_or_is_on_its_way(shop):
    needed = shop.item(terms=minimum(2000))
    delisted, recalled, coming = shop.item(active=False), shop.item(), shop.item(on_hand=110)
    perishable = shop.item(on_hand=0, shelf_life_days=2)
    shop.add("overrides", **recalled, start=day(0), end=day(9), blocked=True)
    shop.add("open_orders", **coming, quantity=500, due=day(11))
    assert shop.ordered(needed, delisted, recalled, coming, perishable) == [180, 0, 0, 0, 20]


def test_the_value_is_reached_in_packs_at_the_price_then_paid():
    terms = minimum(2000, pack_size=24) + minimum(2000, pack_size=24, from_quantity=200, unit_cost=8)
    order = alone(terms=terms).order
    assert (order["quantity"], order["unit_cost"]) == (264, 8)


def test_a_minimum_alone_orders_nothing():
    item = alone(on_hand=200, terms=minimum(1000))
    assert item.ordered == 0 and not item.alerts


@pytest.mark.parametrize(("on_hand", "value"), [(109, 5000), (40, 1_000_000)])
def test_an_order_waits_if_filling_it_costs_more_than_it_saves(on_hand, value):
    item = alone(on_hand=on_hand, terms=minimum(value))
    assert item.ordered == 0 and f"minimum of {value}" in item.alerts["min_order_value"]


@pytest.mark.parametrize(("shortage_cost", "ordered"), [(1, 500), (0.4, 0)])
def test_the_items_costs_decide_between_filling_and_waiting(shortage_cost, ordered):
    assert alone(terms=minimum(5000), holding_cost=0.03, shortage_cost=shortage_cost).ordered == ordered


def test_a_waiting_order_raises_one_alert_on_its_most_urgent_line(shop):
    items = [shop.item(on_hand=on_hand, terms=minimum(1e6)) for on_hand in (100, 0, 90)]
    assert shop.plan().alerts["sku"].to_list() == [items[1]["sku"]]


def test_a_missing_price_is_reported_and_holds_no_order_back():
    item = alone(terms=minimum(5000, unit_cost=None))
    assert item.ordered == 70 and "no unit cost" in item.alerts["min_order_value"]
