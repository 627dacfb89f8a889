"""A week's order is 70 and a buffer. The exact rules are in tests/planning."""

from datetime import datetime, time

import pytest

from tests.shops import day
from tests.situations.history import DAYS, each_day, given, span, steady

COSTS = {"holding_cost": 0.03, "shortage_cost": 1}


@given()
@given(on_hand=0)
@given(on_hand=-12)
@given(on_hand=340, reserved=300)
def test_a_shelf_that_will_be_empty_gets_a_week_of_demand(items):
    for item in items:
        assert 68 <= item.ordered <= 98 and item.order["due"] == day(4)
        assert item["stockout_risk"][6] > 0.9


@given(on_hand=400)
@given(on_hand=400, terms=[{"moq": 100}])
def test_a_full_shelf_gets_no_order_and_no_alert(items):
    for item in items:
        assert item.ordered == 0 and item["stockout_risk"][13] < 0.02 and not item.alerts


@given(open_orders=[{"quantity": 45, "due": day(3)}])
@given(open_orders=[{"quantity": 45, "due": day(3), "status": "draft"}])
@given(open_orders=[{"quantity": 45, "due": day(-2)}])
def test_open_orders_are_not_bought_again_but_only_a_timely_confirmed_one_lowers_the_risk(items):
    assert all(22 <= item.ordered <= 55 for item in items)
    assert [item["stockout_risk"][5] > 0.5 for item in items] == [False, True, True]


@given(on_hand=15, open_orders=[{"quantity": 300, "due": day(18)}])
def test_the_gap_before_a_postponed_delivery_is_shown_and_covered(item):
    assert item["stockout_risk"][19] > 0.95 and 270 <= item["residual_stock"][19] <= 290
    assert 68 <= item.ordered <= 98 and "expedite" in item.alerts


@given(open_orders=[{"quantity": 300, "due": day(-40)}])
def test_an_order_that_is_long_overdue_is_bought_again(item):
    assert item.ordered >= 68 and "overdue" in item.alerts


@given(terms=[{"pack_size": 50}])
@given(terms=[{"pack_size": 12, "moq": 110}])
@given(terms=[{}, {"from_quantity": 100, "unit_cost": 7}])
@given(terms=[{"supplier": "bulk only", "min_order_value": 1500}])
def test_the_suppliers_terms_raise_the_order(items):
    assert [item.ordered for item in items] == [100, 120, 100, 150]


@given(steady(0.04), on_hand=0.16, fractional=True)
def test_goods_by_weight_are_bought_by_weight(item):
    assert 0.26 <= item.ordered <= 0.5


@given(holding_cost=0.5, shortage_cost=1)
@given(**COSTS)
@given(holding_cost=0.001, shortage_cost=20)
def test_the_dearer_a_lost_sale_the_larger_the_order(items):
    dear_to_hold, usual, dear_to_lose = (item.ordered for item in items)
    assert 20 <= dear_to_hold < usual < dear_to_lose <= 130


@given(on_hand=0, shelf_life_days=4)
@given(on_hand=0, shelf_life_days=4, terms=[{"pack_size": 100}])
def test_perishables_are_bought_only_as_they_sell(items):
    assert 34 <= items[0].ordered <= 46 and items[1].ordered == 0
    assert all("shelf_life" in item.alerts for item in items)


@given(terms=[{"supplier": "on holiday"}], supplier_closures=[span(5, 13, supplier="on holiday")])
def test_an_order_lasts_through_the_suppliers_holiday(item):
    assert 135 <= item.ordered <= 190


@given(terms=[{"order_weekdays": "Mon Thu"}])
@given(terms=[{"order_weekdays": "Wed"}])
def test_order_weekdays_set_the_cycle(items):
    assert 28 <= items[0].ordered <= 50 and items[1].ordered == 0


@given(on_hand=0, terms=[{"lead_time_days": 100}])
@given(on_hand=1000, terms=[{"lead_time_days": 100}])
def test_a_lead_time_past_the_horizon_is_planned_for(items):
    empty, stocked = items
    assert 65 <= empty.ordered <= 130 and 65 <= stocked.ordered <= 400 and empty.order["due"] == day(100)


@given(terms=[{"lead_time_sd_days": 2}])
@given(min_stock=30)
@given()
def test_an_unreliable_supplier_and_a_shelf_minimum_add_to_the_buffer(items):
    unreliable, displayed, plain = (item.ordered for item in items)
    assert plain + 10 <= unreliable <= plain + 60 and displayed == pytest.approx(plain + 30, abs=3)


@given(overrides=[span(4, 10, factor=3)])
@given(overrides=[span(5, 9, extra=100)])
@given(overrides=[span(7, 400, factor=0)])
@given(overrides=[span(0, 30, blocked=True)])
@given(active=False)
def test_the_buyer_has_the_last_word(items):
    tripled, party, ending, recalled, delisted = (item.ordered for item in items)
    assert 200 <= tripled <= 280 and 168 <= party <= 215 and 28 <= ending <= 48
    assert recalled == delisted == 0


@given(sku="old recipe", on_hand=80)
@given([], sku="new recipe", on_hand=0, replaces="old recipe")
def test_a_successor_is_bought_for_what_the_old_stock_does_not_cover(items):
    assert items[0].ordered == 0 and 25 <= items[1].ordered <= 65


@given(counted_at=datetime.combine(day(0), time(21)))
def test_an_evening_count_is_not_charged_the_whole_day(item):
    assert item["residual_stock"][0] >= 38


@given(
    [10, 10, 10, 10, 0, 10, 10] * (DAYS // 7),
    store="shut on Fridays",
    store_days=each_day(range(4 - DAYS, 70, 7), closed=True),
)
def test_a_closed_day_sells_nothing_and_takes_no_delivery(item):
    assert item["demand"][4] == 0 and item.order["due"] == day(5) and 58 <= item.ordered <= 88
