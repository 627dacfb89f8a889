"""How rows of sales become demand, whatever they stand for."""

import numpy as np
import polars as pl
import pytest

from shelfcast.errors import InputError
from shelfcast.forecasting.features.panel import build_panel
from shelfcast.periods import Calendar, Period
from shelfcast.planning.plan import lookahead, make_plan
from shelfcast.tables.stock_history import with_stockouts
from tests.forecasting.made import forecast_of
from tests.shops import AS_OF, CALENDAR, Shop, day

WEEKS = Calendar(AS_OF, Period.WEEK)
MONDAYS = [70, 0, 0, 0, 0, 0, 0]


def busy_shop(sales=MONDAYS * 20):
    shop = Shop()
    for _ in range(10):
        shop.item(sales)
    return shop


def known_demand(tables, calendar, series=0):
    panel = build_panel(tables, calendar, 4)
    return panel.demand[series][panel.trust[series] > 0]


@pytest.mark.parametrize("quantity", [-1.0, 0.0, 1.0])
def test_a_stray_row_does_not_turn_weeks_into_days(quantity):
    shop = busy_shop().add("sales", store="S1", sku="item001", date=day(-10), quantity=quantity)
    assert known_demand(shop.tables(), WEEKS) == pytest.approx([70] * 20)
    assert known_demand(shop.tables(), WEEKS, 1).sum() == pytest.approx(1400 + max(quantity, 0))


def test_an_empty_shelf_seen_by_the_day_leaves_other_weekly_series_alone():
    empty = pl.DataFrame({"date": map(day, range(-21, -7)), "store": "S1", "sku": "item001", "stockout": 1.0})
    assert known_demand(with_stockouts(busy_shop().tables(), empty, Period.WEEK), WEEKS) == pytest.approx(
        [70] * 20
    )


def test_one_store_may_report_weeks_and_another_days():
    shop = busy_shop()
    shop.item([10] * 140, store="S2")
    assert build_panel(shop.tables(), WEEKS, 4).demand == pytest.approx(np.full((11, 20), 70))


@pytest.mark.parametrize("offset", range(1, 7))
def test_a_weekly_row_counts_only_once_its_week_is_over(offset):
    shop = busy_shop().add("sales", store="S1", sku="item000", date=AS_OF, quantity=170.0)
    assert known_demand(shop.tables(), Calendar(day(offset), Period.WEEK)) == pytest.approx([70] * 20)


def test_a_single_day_planned_by_the_week_names_the_option_that_settles_it():
    with pytest.raises(InputError, match=r"not over on 2025-10-06.*--period day"):
        build_panel(busy_shop([10]).tables(), WEEKS, 4)


@pytest.mark.parametrize("week", [[0, 0, 0, 0, 0, 70, 0], [0, 0, 0, 0, 0, 70, 70]])
def test_a_market_stall_stays_shut_on_its_other_days(week):
    panel = build_panel(busy_shop(week * 10).tables(), CALENDAR, 7)
    assert (70 * panel.open[0, panel.timeline.past :][:7]).tolist() == week


@pytest.mark.parametrize(("weeks", "open_days"), [([70] * 12, 1), ([1, 0, 0] * 4, 7)])
def test_a_small_store_is_a_stall_only_if_it_sells_nearly_every_week(weeks, open_days):
    shop = Shop()
    shop.item([units * (weekday == 5) for units in weeks for weekday in range(7)])
    panel = build_panel(shop.tables(), CALENDAR, 7)
    assert panel.open[0, panel.timeline.past :][:7].sum() == open_days


@pytest.mark.parametrize("days", [2, 5, 7, 10])
def test_a_launchs_part_week_is_not_a_slow_week(days):
    shop = busy_shop([10] * 70)
    shop.item([100] * days)
    assert known_demand(shop.tables(), WEEKS, -1) == pytest.approx(700, rel=0.05)


def test_a_stores_first_part_week_is_scaled_up_once():
    assert known_demand(busy_shop([10] * 17).tables(), WEEKS) == pytest.approx([70] * 3)


def test_voided_till_lines_are_no_demand_and_returns_take_none_away():
    shop = Shop()
    series = shop.item([10] * 30)
    for offset in range(-30, 0, 3):
        for quantity in (20.0, -20.0, -3.0):
            shop.add("sales", **series, date=day(offset), quantity=quantity)
    assert known_demand(shop.tables(), CALENDAR) == pytest.approx([10] * 30)


@pytest.mark.parametrize(("second", "rate"), [({}, 2.5), ({"store": "S2"}, 5), ({"active": False}, 5)])
def test_successors_in_one_store_share_the_old_items_demand_in_whole_units(second, rate):
    shop = Shop()
    shop.item([5] * 40, sku="old")
    shop.item([], sku="a", replaces="old")
    shop.item([], sku="b", replaces="old", **second)
    panel = build_panel(shop.tables(), CALENDAR, 4)
    assert panel.demand[0].mean() == pytest.approx(rate) and panel.whole.all()


@pytest.mark.parametrize(("sunday", "is_open"), [({"temperature": 12.0}, 0), ({"closed": False}, 1)])
def test_only_a_stated_opening_overrules_a_weekly_closing_day(sunday, is_open):
    shop = Shop()
    shop.item([10, 10, 10, 10, 10, 10, 0] * 10)
    for offset in range(-64, 0, 7):
        shop.add("store_days", store="S1", date=day(offset), closed=True)
    panel = build_panel(shop.add("store_days", store="S1", date=day(6), **sunday).tables(), CALENDAR, 7)
    assert panel.open[0, panel.timeline.past + 6] == is_open


def test_footfall_counts_on_a_day_that_is_not_said_to_be_open():
    shop = busy_shop([10] * 70)
    for offset in range(-70, 0):
        shop.add("store_days", store="S1", date=day(offset), footfall=200 if offset == -1 else 100)
    assert build_panel(shop.tables(), CALENDAR, 7).conditions.footfall[0, 69] == pytest.approx(np.log(2))


def test_both_remedies_in_the_stopped_selling_alert_get_the_item_ordered():
    shop = busy_shop([10] * 200)
    _, recorded, wanted = (
        shop.item([10] * 137 + [0] * 63, on_hand=0, sku=sku) for sku in ("left", "recorded", "wanted")
    )
    for offset in range(-63, 0):
        shop.add("sales", **recorded, date=day(offset), quantity=0.0, stockout=1.0)
    tables = shop.add("overrides", **wanted, start=day(4), end=day(10), extra=70).tables()
    plan = make_plan(tables, forecast_of(tables, lookahead(tables, CALENDAR, 7), steps=0), 7)
    ordered = dict(plan.orders.select("sku", "quantity").iter_rows())
    assert plan.alerts.filter(kind="stopped_selling")["sku"].to_list() == ["left"]
    assert "left" not in ordered and ordered["recorded"] >= 60 and ordered["wanted"] >= 60
