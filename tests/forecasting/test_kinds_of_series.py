"""Every kind of series works with the default settings."""

import numpy as np
import pytest

from shelfcast.periods import Calendar, Period
from tests.forecasting.made import forecast_of, poisson, tables_of
from tests.shops import AS_OF, Shop


@pytest.mark.parametrize("days", [10, 200])
@pytest.mark.parametrize("rate", [0.4, 10, 50_000])
def test_one_shop_with_five_items(days, rate):
    sold = poisson(np.full((5, days), rate))
    demand = forecast_of(tables_of(sold), steps=None if days == 10 else 40).demand
    assert demand.mean[:, :7].mean() == pytest.approx(sold.mean(), rel=0.4 if rate < 1 else 0.1)
    assert ((demand.total(0.05)[:, 6] <= 7 * rate) & (demand.total(0.95)[:, 6] >= 7 * rate)).sum() >= 4


def test_one_item_that_sold_yesterday_for_the_first_time():
    demand = forecast_of(tables_of([[6]]), steps=None).demand
    assert 2 < demand.mean[0, :7].mean() < 12


def test_very_slow_movers_get_their_chance_of_a_sale():
    demand = forecast_of(tables_of(poisson(np.full((200, 400), 0.03)))).demand
    assert demand.mean.mean() == pytest.approx(0.03, rel=0.2)
    assert (demand.paths()[:, 13] > 0).mean() == pytest.approx(1 - np.exp(-0.03 * 14), abs=0.08)


@pytest.mark.parametrize("unit", [0.001, 1.37])
def test_goods_by_weight_are_not_rounded(unit):
    demand = forecast_of(tables_of(poisson(np.full((10, 100), 20)) * unit)).demand
    assert demand.total(0.5)[:, 6].mean() == pytest.approx(140 * unit, rel=0.07)
    assert not demand.whole.any()


def test_weekly_rows_with_a_peak_every_year():
    rate = np.where((np.arange(-110, 8) - 3) % 52 == 0, 60, 20)
    tables = tables_of(poisson(np.tile(rate[:110], (30, 1))), step=7)
    mean = forecast_of(tables, 8, Calendar(AS_OF, Period.WEEK)).demand.mean.mean(0)
    assert mean == pytest.approx(rate[110:], rel=0.25)


def test_half_a_year_ahead_from_two_months_of_history():
    demand = forecast_of(tables_of(poisson(np.full((30, 60), 10))), horizon=200).demand
    assert demand.mean.sum(1).mean() == pytest.approx(2000, rel=0.15)
    assert (demand.total(0.05)[:, -1] < 2000).all() and (demand.total(0.95)[:, -1] > 2000).all()
    assert demand.total(0.95)[:, -1].mean() < 3500


def test_a_new_series_borrows_from_its_other_stores_scaled_to_this_one():
    shop = Shop()
    for store, size in (("large", 3), ("also large", 3), ("small", 1)):
        for number in range(10):
            shop.item([size * 4] * 60, store=store, sku=f"usual{number}")
        shop.item([] if store == "small" else [90] * 60, store=store, sku="z")
    forecast = forecast_of(shop.tables())
    assert forecast.demand.mean[-1, :7].mean() == pytest.approx(30, rel=0.4)
    assert forecast.has_sold.tolist() == [True] * 32 + [False]


def test_a_successor_takes_over_a_history_that_ended_months_ago():
    shop = Shop()
    shop.item([5] * 300, sku="a")
    shop.item([40] * 200 + [0] * 100, sku="b")
    shop.item([], sku="c", replaces="b")
    shop.item([], sku="d", replaces="c")
    mean = forecast_of(shop.tables()).demand.mean[:, :7].mean(1)
    assert mean[1] < 1
    assert mean[2:] == pytest.approx(40, rel=0.15)
