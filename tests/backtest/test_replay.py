from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from shelfcast.backtest.baselines import min_max_orders, moving_average
from shelfcast.backtest.outcome import outcome_by_series, score_outcome
from shelfcast.backtest.record import past_demand
from shelfcast.backtest.replay import planned_from, replay
from shelfcast.backtest.scope import choose_scope
from tests.shops import AS_OF, CALENDAR, Shop, day

policies = pytest.mark.parametrize("policy", [min_max_orders, planned_from(moving_average)])


def play(shop, policy, weeks=4):
    scope = choose_scope(shop.tables(), CALENDAR, weeks)
    demand, _ = past_demand(scope.tables, scope.calendar, scope.days)
    played = replay(scope, policy, demand)
    return played, score_outcome(outcome_by_series(played, demand))


@policies
def test_steady_demand_is_met_by_a_weeks_order_each_week(policy):
    shop = Shop()
    shop.item([10] * 84, holding_cost=0.1, shortage_cost=5)
    played, scores = play(shop, policy)
    assert played.orders.select("placed", "quantity", "due").rows() == [
        (day(offset), 70, day(offset + 4)) for offset in (-21, -14, -7)
    ]
    evenings = 3 * [60, 50, 40, 30, 20, 10, 0] + [60, 50, 40]
    assert (scores["fill_rate"], scores["stock_held"]) == (1, np.mean(evenings))
    assert scores["cost"] == pytest.approx(0.1 * sum(evenings))


@policies
def test_every_policy_keeps_to_the_suppliers_terms(policy):
    shop, rng = Shop(), np.random.default_rng(0)
    terms = {
        "packs": {"pack_size": 12, "moq": 30, "order_weekdays": "Tue Fri"},
        "fortnightly": {"review_days": 14, "lead_time_days": 2},
        "resting": {"supplier": "V2"},
        "small": {"supplier": "V3", "min_order_value": 900, "unit_cost": 10, "review_days": 2},
        "smaller": {"supplier": "V3", "min_order_value": 900, "unit_cost": 10, "review_days": 4},
    }
    for sku, row in terms.items():
        shop.item(rng.poisson(20, 140), sku=sku, terms=[row])
    shop.add("supplier_closures", supplier="V2", start=day(-30), end=day(-20))
    orders = play(shop, policy, weeks=8)[0].orders

    packs, fortnightly, resting = (orders.filter(sku=sku) for sku in list(terms)[:3])
    assert set(packs["placed"].dt.weekday()) == {2, 5}
    assert set(packs["quantity"] % 12) == {0} and packs["quantity"].min() >= 36
    assert set(fortnightly["placed"].diff().dt.total_days().drop_nulls()) == {14}
    assert (
        resting.height > 2
        and not pl.concat([resting["placed"], resting["due"]]).is_between(day(-30), day(-20)).any()
    )
    assert (
        orders.filter(pl.col("sku").str.starts_with("small"))
        .group_by("placed")
        .agg(pl.sum("quantity"))["quantity"]
        .min()
        >= 90
    )


@policies
def test_no_policy_buys_more_than_keeps(policy):
    shop = Shop()
    shop.item([10] * 84, shelf_life_days=3, terms=[{"lead_time_days": 0}])
    played, scores = play(shop, policy)
    assert played.orders["quantity"].max() == 30
    assert (scores["wasted"], scores["fill_rate"]) == (0, pytest.approx(3 / 7))


def test_a_policy_sees_its_own_empty_shelves_and_nothing_of_the_future():
    shop = Shop()
    shop.item([10] * 84)
    for offset in range(-84, 7):
        shop.add("store_days", store="S1", date=day(offset), footfall=100, temperature=20)
    mornings = {}

    def never_orders(tables, calendar):
        mornings[calendar.as_of] = tables
        return min_max_orders(tables, calendar).clear()

    assert play(shop, never_orders)[1]["fill_rate"] == 70 / 240
    last = mornings[day(-7)]
    assert last.sales["date"].max() == last.store_days.drop_nulls("footfall")["date"].max() == day(-8)
    assert last.sales.tail(11).select("quantity", "stockout").rows() == [(10, 0)] + [(0, 1)] * 10
    assert last.stock["on_hand"][0] == 0


def test_demand_behind_an_empty_shelf_is_estimated_from_the_days_before():
    shop = Shop()
    series = shop.item([10] * 50 + [0, 4, 0, 10, 10, 90, 90])
    for offset, share in [(-7, 1), (-6, 0.5), (-5, 1)]:
        shop.add("sales", **series, date=day(offset), quantity=0, stockout=share)
    shop.add("store_days", store="S1", date=day(-5), closed=True)
    demand, estimated = past_demand(shop.tables(), replace(CALENDAR, as_of=day(-7)), 7)
    assert demand.tolist() == [[10, 9, 0, 10, 10, 90, 90]]
    assert estimated == pytest.approx(15 / 219, rel=0.01)


def test_the_moving_average_skips_empty_shelves_and_days_before_the_launch():
    shop = Shop()
    series = shop.item([6, 14] * 3 + [0] * 40)
    for offset in range(-40, 0):
        shop.add("sales", **series, date=day(offset), quantity=0, stockout=1)
    shop.add("store_days", store="S1", date=AS_OF, closed=True)
    assert moving_average(shop.tables(), CALENDAR, 3).demand.mean.tolist() == [[0, 10, 10]]


def test_min_max_reaches_about_the_service_level_it_is_given():
    shop, rng = Shop(), np.random.default_rng(0)
    for _ in range(60):
        shop.item(rng.poisson(15, 168), service_level=0.9)
    shelves = play(shop, min_max_orders, weeks=12)[0].shelves
    cycles = shelves.stockout[:, 4:81].reshape(60, -1, 7).max(axis=2)
    assert 0.82 < (cycles == 0).mean() < 0.95
