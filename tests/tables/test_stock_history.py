import numpy as np
import polars as pl
import pytest

from shelfcast.periods import Period
from shelfcast.tables.stock_history import with_stockouts
from tests.shops import Shop, day


def added(shop, series, shares, period=Period.DAY):
    """The stock-outs that the sales gain from these empty days, by their offset."""
    tables = shop.tables()
    empty = pl.DataFrame(
        [series | {"date": day(offset), "stockout": share} for offset, share in shares.items()]
    )
    return (
        with_stockouts(tables, empty, period)
        .sales[tables.sales.height :]
        .select("date", "quantity", "stockout")
        .rows()
    )


def test_an_empty_shelf_in_the_stock_becomes_a_stockout_in_the_sales():
    shop = Shop()
    series = shop.item([5, 2, 0, 5])
    assert added(shop, series, {-3: 0.5, -2: 1.0}) == [(day(-3), 0, 0.5), (day(-2), 0, 1)]


def test_a_store_that_records_stockouts_is_believed():
    shop = Shop()
    series = shop.item([5, 0, 0, 5])
    shop.add("sales", **series, date=day(-3), quantity=0, stockout=1)
    assert added(shop, series, {-2: 1.0}) == []


def test_a_shelf_that_sold_was_not_empty_all_day():
    shop = Shop()
    assert added(shop, shop.item([5, 5]), {-1: 1.0}) == []


def test_days_after_the_stores_last_row_stay_unknown():
    shop = Shop()
    assert added(shop, shop.item([5, 5, 0, 0]), {-1: 1.0}) == []


def test_a_sale_inside_a_run_of_empty_days_discredits_all_of_it():
    shop = Shop()
    series = shop.item([1, 0, 0, 1, 0, 0, 1, 0, 0, 1])
    wrong, true = dict.fromkeys(range(-9, -4), 1.0), dict.fromkeys((-3, -2), 1.0)
    assert added(shop, series, wrong | true) == [(day(-3), 0, 1), (day(-2), 0, 1)]


def test_a_run_goes_on_over_days_on_which_the_stock_was_not_seen():
    shop = Shop()
    series = shop.item([1, 0, 1, 0, 0, 0, 0, 1])
    assert added(shop, series, {-7: 1.0, -6: 1.0, -5: 1.0, -4: None, -3: 1.0, -2: 1.0}) == []


def test_the_last_units_and_the_next_delivery_may_sell_on_days_seen_empty():
    shop = Shop()
    series = shop.item([5, 3, 0, 0, 5])
    assert added(shop, series, dict.fromkeys(range(-4, 0), 1.0)) == [(day(-3), 0, 1), (day(-2), 0, 1)]


def test_a_receipt_booked_late_each_day_does_not_scale_up_usual_sales():
    sales, shop = np.random.default_rng(0).poisson(10, 150), Shop()
    shares = {
        date: share for date, _, share in added(shop, shop.item(sales), dict.fromkeys(range(-90, 0), 0.75))
    }
    demand = [sales[offset] / (1 - shares.get(day(offset), 0)) for offset in range(-90, 0)]
    assert sum(demand) < 1.02 * sales[-90:].sum()


def test_a_part_day_lifts_sales_no_higher_than_the_usual_level():
    shop = Shop()
    assert added(shop, shop.item([10] * 40 + [5]), {-1: 0.75}) == [(day(-1), 0, 0.5)]


def test_empty_days_join_their_weeks_own_row():
    shop = Shop()
    series = shop.item([units * (weekday == 0) for units in (70, 70, 0, 70, 30) for weekday in range(7)])
    empty = dict.fromkeys([*range(-21, -14), -3, -2, -1], 1.0)
    assert added(shop, series, empty, Period.WEEK) == [(day(-21), 0, 1), (day(-7), 0, pytest.approx(3 / 7))]
