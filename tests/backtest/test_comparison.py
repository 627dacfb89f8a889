from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from shelfcast.backtest.accuracy import forecast_weekly
from shelfcast.backtest.baselines import moving_average
from shelfcast.backtest.comparison import compare
from shelfcast.backtest.contender import trained_before
from shelfcast.backtest.scope import choose_scope
from shelfcast.errors import InputError
from shelfcast.periods import Calendar, Period
from shelfcast.simulation import simulate_chain
from tests.shops import AS_OF, CALENDAR, Shop, day

WEEKLY = Calendar(AS_OF, Period.WEEK)


def baselines(shop, end=CALENDAR, weeks=None):
    result = compare(choose_scope(shop.tables(), end, weeks), {})
    return result.summary.row(0, named=True), " ".join(result.notes)


def test_nothing_from_the_replayed_weeks_or_todays_stock_reaches_the_first_forecast():
    tables = simulate_chain(AS_OF, stores=1, items=6, days=90).tables
    tripled = pl.when(pl.col("date") >= day(-7)).then(3).otherwise(1)
    other = replace(
        tables,
        sales=tables.sales.with_columns(pl.col("quantity") * tripled),
        store_days=tables.store_days.with_columns(pl.col("footfall", "temperature") * tripled),
        stock=tables.stock.with_columns(on_hand=0.0),
    )
    scopes = [choose_scope(version, CALENDAR, weeks=1) for version in (tables, other)]
    first, second = (
        forecast_weekly(scope, trained_before(scope, "tcn", 5), lambda: None) for scope in scopes
    )
    assert second["sold"].sum() == pytest.approx(3 * first["sold"].sum())
    assert first.select("demand", "stockout_risk").equals(second.select("demand", "stockout_risk"))


def test_a_warehouse_is_scored_on_its_own_customers_alone():
    shop = Shop()
    shop.item([10] * 84, sku="milk", terms=[{"store": "S1", "supplier": "depot"}, {"store": "depot"}])
    shop.item([], store="depot", sku="milk")
    shop.item([3] * 84, store="depot", sku="pallets")
    scope = choose_scope(shop.tables(), CALENDAR, weeks=1)
    rows = forecast_weekly(scope, moving_average, lambda: None)
    assert scope.tables.stock.height == 3 and sorted(rows["sold"]) == [3] * 7 + [10] * 7


def test_a_recorded_stockout_is_no_forecast_error():
    shop = Shop()
    series = shop.item([10] * 80 + [0, 0, 10, 10])
    for offset in (-4, -3):
        shop.add("sales", **series, date=day(offset), quantity=0, stockout=1)
    scores, notes = baselines(shop)
    assert (scores["wape"], scores["quantile_loss"], scores["brier"]) == (0, 0, 0)
    assert "7.1% of the demand is estimated" in notes


def test_missing_suppliers_are_assumed_aloud_and_missing_costs_left_out():
    shop = Shop()
    shop.item(terms=[])
    scores, notes = baselines(shop)
    assert (scores["fill_rate"], scores["cost"]) == (1, None)
    assert "lead time of 7 days" in notes and "add holding_cost and shortage_cost" in notes


def test_items_that_are_delisted_or_launched_later_do_not_count_as_lost_sales():
    shop = Shop()
    shop.item([10] * 84)
    shop.item([10] * 84, active=False)
    shop.item([10] * 5)
    scores, notes = baselines(shop)
    assert scores["fill_rate"] == 1
    assert "1 series had sold nothing before" in notes and "1 series are left out of fill rate" in notes


@pytest.mark.parametrize("week", [[70, 0, 0, 0, 0, 0, 0], [10] * 7])
def test_weekly_periods_take_weekly_and_daily_rows(week):
    shop = Shop()
    shop.item(week * 30, terms=[{"order_weekdays": "Thu", "lead_time_days": 10}])
    scores, notes = baselines(shop, WEEKLY)
    assert (scores["wape"], scores["fill_rate"]) == (0, 1)
    assert "only on a week's first day" in notes


def test_ten_days_of_history_give_one_week_of_replay():
    shop = Shop()
    shop.item(np.random.default_rng(0).poisson(10, 10))
    scope = choose_scope(shop.tables(), CALENDAR)
    summary = compare(scope, {"tcn": trained_before(scope, "tcn", 5)}).summary
    assert scope.weeks == 1 and summary["wape"][0] < 1 and summary["fill_rate"].min() > 0.5


@pytest.mark.parametrize(
    ("sales", "end", "weeks", "message"),
    [
        ([10] * 28, CALENDAR, 4, "28 days before 2025-10-06: too few to replay 28 days.*at least 29 days"),
        ([10] * 28, Calendar(day(-40)), None, "no sale before"),
        ([10] * 28, Calendar(day(40)), None, "give an earlier date"),
        ([7, 0, 0, 0, 0, 0, 0] * 9, Calendar(day(-2), Period.WEEK), None, "start on a Monday"),
    ],
)
def test_a_past_that_cannot_be_replayed_is_refused(sales, end, weeks, message):
    shop = Shop()
    shop.item(sales)
    with pytest.raises(InputError, match=message):
        choose_scope(shop.tables(), end, weeks)
