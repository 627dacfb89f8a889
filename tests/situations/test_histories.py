"""Awkward histories, and what is forecast, bought and reported after them."""

import numpy as np
import polars as pl
import pytest

from tests.shops import day
from tests.situations.history import DAYS, each_day, first_week, given, span, steady


@given(steady(10, then=[-250, 10, 10]))
@given(steady(10, then=[3000, 10]))
@given(steady(4), sales=each_day(range(-DAYS, 0), quantity=6.0))
@given([10] * 12)
def test_returns_bulk_sales_till_lines_and_a_late_launch_leave_the_level_alone(items):
    for item in items:
        assert 8.5 <= first_week(item) <= 12 and 60 <= item.ordered <= 140


@given(steady(10, then=[0] * 25), on_hand=0, sales=each_day(range(-25, 0), quantity=0.0, stockout=1.0))
@given(steady(10, then=[0] * 25), on_hand=0)
def test_an_empty_shelf_is_refilled_whether_or_not_it_was_recorded(items):
    for item in items:
        assert first_week(item) >= 8 and item.ordered >= 60 and not item.alerts


@given(steady(10, then=[0] * 90), on_hand=0, sales=each_day(range(-90, 0), quantity=0.0, stockout=1.0))
def test_a_recorded_stock_out_is_refilled_however_long_it_lasts(item):
    assert item.ordered >= 55


@given(steady(10, then=[0] * 70), on_hand=0)
@given(steady(10, then=[0] * 150), on_hand=0, holding_cost=0.001, shortage_cost=5)
def test_an_item_that_has_stopped_selling_is_not_bought(items):
    assert [item.ordered for item in items] == [0, 0]


@given(steady(10, then=[0] * 20), on_hand=0, overrides=[span(-20, -1, blocked=True)])
def test_a_past_recall_teaches_nothing(item):
    assert first_week(item) >= 8.5 and item.ordered >= 65


@given(steady(10, then=[0] * 5), on_hand=70)
@given([0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0] * 15, on_hand=2)
@given([20, 20, 20, 20, 0, 0, 0] * 30, on_hand=70)
def test_only_a_silence_beyond_chance_is_phantom_stock(items):
    assert ["phantom_stock" in item.alerts for item in items] == [True, False, False]


def test_healthy_items_raise_no_alerts(plan):
    assert plan.alerts.filter(pl.col("sku").str.starts_with("healthy")).is_empty()


@given(steady(10, then=[0] * 8), store="feed down")
def test_a_stopped_feed_is_reported_once_and_still_planned(item, plan):
    assert plan.alerts.filter(store="feed down")["kind"].to_list() == ["stale_data"]
    assert first_week(item) >= 8 and item.ordered >= 60


@given([], on_hand=0, category="ice")
@given(steady(45), category="ice")
@given(steady(50), category="ice")
@given(steady(55), category="ice")
def test_a_new_item_is_bought_like_its_category(item):
    assert 18 <= first_week(item) <= 80 and item.ordered >= 120 and "new_item" in item.alerts


@given([], on_hand=0, sku="chain favourite", store="opening")
@given(steady(30), sku="chain favourite")
def test_a_new_store_is_stocked_like_the_others(item, plan):
    assert 12 <= first_week(item) <= 50
    assert plan.alerts.filter(store="opening")["kind"].to_list() == ["new_item"]


@given(terms=[])
@given(on_hand=3000)
def test_an_item_that_cannot_be_bought_or_is_overbought_is_reported(items):
    assert [list(item.alerts) for item in items] == [["no_supplier"], ["overstock"]]
    assert first_week(items[0]) == pytest.approx(10, abs=1)


@given(steady(2), sku="0042")
@given(steady(25), sku="42")
@given(steady(9), sku="null")
def test_ids_that_look_alike_are_different_items(items):
    assert [first_week(item) for item in items] == pytest.approx([2, 25, 9], rel=0.15)


def promoted(first):
    starts, sales = range(first - DAYS, -10, 30), np.full(DAYS, 10)
    for start in starts:
        sales[start : start + 4] = 32
    return given(sales, category="on offer", promotions=[span(s, s + 3, discount=0.25) for s in [*starts, 6]])


@promoted(3)
@promoted(9)
@promoted(15)
@promoted(21)
@promoted(27)
def test_a_coming_promotion_is_bought_for(items):
    for item in items:
        assert item["demand"][6:10].mean() >= 23 and item["demand"][:6].mean() <= 13
        assert item.ordered >= 125 and item.order["due"] == day(4)
