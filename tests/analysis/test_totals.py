from datetime import date

import numpy as np
import polars as pl
import pytest
from scipy import stats

from shelfcast.analysis.comovement import pair_products
from shelfcast.analysis.spans import Spans, totals_horizon
from shelfcast.analysis.totals import GROUPINGS, QUANTILE_NAMES, forecast_totals
from shelfcast.forecasting.forecast import Forecast
from shelfcast.periods import Calendar, Period
from tests.planning.known import counted_demand
from tests.shops import AS_OF, CALENDAR, Shop, day


def poisson_forecast(mean, calendar=CALENDAR, first_has_sold=False):
    """The first series of the small chain is the depot's."""
    none = np.zeros(len(mean), int)
    return Forecast(
        calendar, counted_demand(mean), (np.arange(len(mean)) > 0) | first_has_sold, none, none == 1
    )


def small_chain(days=56):
    """The depot buys milk from the dairy for both stores. Rice comes direct, and salt from nobody."""
    shop = Shop()
    for store in ("depot", "north", "south"):
        shop.item(
            [10] * days * (store != "depot"),
            store=store,
            sku="milk",
            category="fresh",
            terms=[{"supplier": "dairy"}],
        )
    for store in ("north", "south"):
        shop.add("suppliers", store=store, sku="milk", supplier="depot", lead_time_days=1)
    mills = [{"supplier": "spare", "priority": 2}, {"supplier": "mill", "priority": 1}]
    shop.item([4] * days, store="north", sku="rice", category="dry", terms=mills)
    shop.item([1] * days, store="south", sku="salt", terms=[])
    return shop.add("stores", store="north", region="uplands").tables()


DAILY = np.array([20.0, 10, 4, 10, 1])[:, None]  # in the order of the small chain's stock


def test_every_grouping_adds_up_to_the_items_and_counts_nothing_twice():
    totals = forecast_totals(small_chain(), poisson_forecast(np.repeat(DAILY, 14, axis=1)))
    first_week = totals.filter(start=AS_OF).select("by", "group", "demand").rows()
    assert first_week == [
        ("supplier", "", 7), ("supplier", "dairy", 140), ("supplier", "mill", 28),
        ("category", "", 7), ("category", "dry", 28), ("category", "fresh", 140),
        ("store", "north", 98), ("store", "south", 77),
        ("region", "", 77), ("region", "uplands", 98),
        ("chain", "all", 175),
    ]  # fmt: skip
    assert (np.diff(totals.select(QUANTILE_NAMES).to_numpy()) >= 0).all()


@pytest.mark.parametrize("period", Period)
def test_months_add_up_day_by_day_and_part_months_are_marked(period):
    periods = 63 // period.days
    mean = np.random.default_rng(0).uniform(0.5, 2, (5, periods)) * DAILY * period.days
    forecast = poisson_forecast(mean, Calendar(AS_OF, period))
    totals = forecast_totals(small_chain(), forecast, "month", ["chain"])
    assert totals.select("start", "end", "days", "partial").rows() == [
        (AS_OF, date(2025, 10, 31), 26, True),
        (date(2025, 11, 1), date(2025, 11, 30), 30, False),
        (date(2025, 12, 1), date(2025, 12, 7), 7, True),
    ]
    days = np.repeat(mean[1:].sum(0) / period.days, period.days)
    assert totals["demand"].to_list() == pytest.approx([days[:26].sum(), days[26:56].sum(), days[56:].sum()])


@pytest.mark.parametrize(
    ("as_of", "per", "asked", "partial"),
    [
        (date(2024, 2, 1), "month", 0, [False, False]),
        (date(2025, 12, 31), "month", 0, [True, False]),
        (date(2024, 2, 1), "month", 28, [True]),
        (date(2025, 1, 1), "week", 0, [False] * 4),
        (date(2025, 1, 1), "week", 10, [False, True]),
        (date(2025, 1, 1), "week", 1, [True]),
    ],
)
def test_only_a_week_or_month_that_is_cut_short_is_partial(as_of, per, asked, partial):
    calendar = Calendar(as_of)
    assert Spans.covering(calendar, totals_horizon(calendar, per, asked), per).partial.tolist() == partial


def test_a_group_of_one_series_has_that_series_own_quantiles():
    totals = forecast_totals(
        small_chain(), poisson_forecast(np.repeat(DAILY, 7, axis=1)), groupings=["category"]
    )
    assert totals.filter(group="dry").select(QUANTILE_NAMES).row(0) == pytest.approx(
        stats.poisson(28).ppf([0.05, 0.25, 0.5, 0.75, 0.95]), abs=1
    )


def test_intervals_are_as_wide_as_the_past_shows_the_items_to_move_together():
    shop, rng, weeks, items, rate, shock = Shop(), np.random.default_rng(1), 56, 20, 10, 0.2
    weather = np.repeat(rng.normal(1, shock, weeks), 7)
    for _ in range(items):
        shop.item(rng.poisson(rate * weather), category="together")
        shop.item(rng.poisson(rate, 7 * weeks), category="apart")
    forecast = poisson_forecast(np.full((2 * items, 7), float(rate)))
    totals = forecast_totals(shop.tables(), forecast, groupings=["category"])
    width = dict(totals.select("group", pl.col("q95") - pl.col("q05")).rows())
    mean = 7 * items * rate
    assert width["apart"] == pytest.approx(2 * 1.645 * mean**0.5, rel=0.25)
    assert width["together"] == pytest.approx(2 * 1.645 * np.hypot(mean**0.5, shock * mean), rel=0.25)


def test_items_that_have_often_fallen_silent_lower_the_interval_but_not_the_demand():
    shop = Shop()
    for number in range(10):
        shop.item(20 * (np.arange(420) // 14 % 11 != number), category="patchy")
        shop.item([20] * 420, category="steady")
    forecast = poisson_forecast(np.full((20, 28), 20.0))
    patchy, steady = (
        forecast_totals(shop.tables(), forecast, groupings=["category"])
        .filter(start=day(21))
        .rows(named=True)
    )
    assert patchy["demand"] == steady["demand"] == 1400 and patchy["q95"] >= steady["q95"]
    assert patchy["q05"] < 1400 - 140 < steady["q05"]


@pytest.mark.parametrize("days", [1, 20, 30])
def test_a_short_history_and_a_closed_week_still_give_every_figure(days):
    mean = np.repeat(DAILY, 70, axis=1) * (np.arange(70) // 7 != 1)
    totals = forecast_totals(small_chain(days), poisson_forecast(mean))
    assert set(totals["by"]) == set(GROUPINGS)
    assert totals.filter(demand=0).select(pl.max("q95")).item() == 0
    selling = totals.filter(pl.col("demand") > 0)
    assert ((selling["q05"] < selling["demand"]) & (selling["demand"] < selling["q95"])).all()


def test_only_the_stores_asked_for_are_added_up():
    tables, forecast = small_chain(), poisson_forecast(np.repeat(DAILY, 7, axis=1))
    totals = forecast_totals(tables, forecast, groupings=["supplier"], stores=["north"])
    assert totals.select("group", "demand").rows() == [("dairy", 70), ("mill", 28)]
    assert forecast_totals(tables, forecast, stores=["depot"]).is_empty()


def test_what_a_warehouse_sells_to_its_own_customers_counts():
    forecast = poisson_forecast(np.repeat(DAILY, 7, axis=1), first_has_sold=True)
    totals = forecast_totals(small_chain(), forecast, groupings=["supplier"])
    assert totals.filter(group="dairy")["demand"].item() == 7 * (20 + 10 + 10)


def test_pair_products_equal_the_sum_over_every_pair():
    rng = np.random.default_rng(0)
    values, group = rng.normal(size=(9, 2)), np.array([0, 1, 1, 2, 2, 2, 1, 2, 2])
    slow = np.zeros((3, 2))
    for first, second in np.argwhere((group[:, None] == group) & ~np.eye(9, dtype=bool)):
        slow[group[first]] += values[first] * values[second]
    assert pair_products(values, group) == pytest.approx(slow)
