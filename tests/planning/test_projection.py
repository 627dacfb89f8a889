from datetime import datetime, time

import numpy as np
import pytest

from shelfcast.periods import Period
from shelfcast.planning.position import Position
from shelfcast.planning.projection import project
from tests.planning.known import KnownShop, alone, counted_demand
from tests.shops import day

RUNS = 20_000


def simulate(daily_demand, available, arriving):
    """The shelf, one day at a time. `daily_demand` is (days, runs)."""
    stock, ran_out = np.full(daily_demand.shape[1], available), False
    residual, risk = [], []
    for wanted, delivered in zip(daily_demand, arriving, strict=True):
        stock = stock + delivered
        ran_out = ran_out | (wanted > stock)
        stock = np.maximum(stock - wanted, 0)
        residual.append(np.median(stock))
        risk.append(ran_out.mean())
    return np.array(residual), np.array(risk)


def random_position(rng, rates, days, period_days=1):
    arriving = np.ceil(rates * rng.uniform(2, 9, (days, len(rates)))) * (rng.random((days, len(rates))) < 0.1)
    available = np.ceil(rates * rng.uniform(0, 14, len(rates)))
    return Position(
        available, np.zeros(len(rates)), arriving.T.copy(), period_days, np.zeros(len(rates), bool)
    )


def test_a_gap_before_a_delivery_counts_in_the_later_risk(shop):
    item = shop.item(poisson=True, on_hand=50)
    shop.add("open_orders", **item, quantity=70, due=day(5))
    assert shop.outcome(item)["stockout_risk"][11] == pytest.approx(0.61, abs=0.03)


@pytest.mark.parametrize(("period_days", "usual", "worst"), [(1, 0.01, 0.08), (7, 0.02, 0.15)])
def test_the_projection_agrees_with_a_simulated_shelf(period_days, usual, worst):
    rng = np.random.default_rng(1)
    rates, periods = np.geomspace(0.05, 200, 30), 28 // period_days
    position = random_position(rng, rates, 28, period_days)
    got = project(counted_demand(np.outer(rates * period_days, np.ones(periods))), position, periods)
    errors = []
    for s, rate in enumerate(rates):
        truth = simulate(rng.poisson(rate, (28, RUNS)), position.available[s], position.arriving[s])
        residual, risk = (values[period_days - 1 :: period_days] for values in truth)
        assert got.residual_stock[s] == pytest.approx(residual, abs=1 + np.sqrt(rate))
        errors.append(np.abs(got.stockout_risk[s] - risk))
    assert np.mean(errors) < usual and np.max(errors) < worst


def test_on_its_own_paths_the_risk_is_exact_and_the_stock_the_median():
    rates = np.geomspace(0.05, 200, 400)  # more than one chunk
    position = random_position(np.random.default_rng(2), rates, 28)
    demand = counted_demand(np.outer(rates, np.ones(28)), dispersion=3)
    got = project(demand, position, 28)
    for s, paths in enumerate(demand.paths()):
        left, risk = simulate(np.diff(paths, axis=0, prepend=0), position.available[s], position.arriving[s])
        assert got.residual_stock[s] == pytest.approx(left, abs=1 + np.sqrt(rates[s]) / 4)
        assert got.stockout_risk[s] == pytest.approx(risk, abs=1e-4)


def test_a_series_gets_the_same_answer_alone_and_at_any_horizon():
    rates = np.geomspace(0.05, 200, 20)
    position = random_position(np.random.default_rng(3), rates, 28)
    demand, row = counted_demand(np.outer(rates, np.ones(28))), np.array([11])
    together, single = project(demand, position, 28), project(demand.take(row), position.take(row), 15)
    assert (single.residual_stock == together.residual_stock[row, :15]).all()
    assert (single.stockout_risk == together.stockout_risk[row, :15]).all()


def test_a_horizon_past_the_forecast_is_refused():
    position = random_position(np.random.default_rng(4), np.ones(1), 28)
    with pytest.raises(ValueError, match="cover 10 periods"):
        project(counted_demand(np.ones((1, 10))), position, 28)


def test_selling_the_last_unit_is_no_stock_out():
    item = alone()
    assert item["residual_stock"][:5].tolist() == [30, 20, 10, 0, 0]
    assert item["stockout_risk"][:5].tolist() == [0, 0, 0, 0, 1]


def test_lost_sales_are_not_taken_from_a_later_delivery(shop):
    item = shop.item(on_hand=10)
    shop.add("open_orders", **item, quantity=100, due=day(5))
    outcome = shop.outcome(item)
    assert outcome["residual_stock"][4:7].tolist() == [0, 90, 80]
    assert outcome["stockout_risk"][6] == 1


def test_goods_due_today_are_on_the_shelf_and_identical_rows_add_up(shop):
    item = shop.item(on_hand=0)
    for _ in range(2):
        shop.add("open_orders", **item, quantity=15, due=day(0))
    outcome = shop.outcome(item)
    assert (outcome["residual_stock"][0], outcome["stockout_risk"][0]) == (20, 0)


@pytest.mark.parametrize("order", [{"due": day(-1)}, {"due": day(1), "status": "draft"}])
def test_overdue_and_draft_orders_lower_no_risk(shop, order):
    item = shop.item()
    shop.add("open_orders", **item, quantity=500, **order)
    assert shop.outcome(item)["stockout_risk"][4] == 1


@pytest.mark.parametrize(
    ("stock", "left"),
    [({"reserved": 15}, 15), ({"reserved": 90}, 0), ({"on_hand": -25}, 0)],
)
def test_only_unreserved_stock_above_zero_is_available(stock, left):
    assert alone(**stock)["residual_stock"][0] == left


def test_negative_stock_is_not_taken_from_a_delivery(shop):
    item = shop.item(on_hand=-25)
    shop.add("open_orders", **item, quantity=50, due=day(0))
    assert shop.outcome(item)["residual_stock"][0] == 40


@pytest.mark.parametrize(("offset", "hour", "left"), [(0, 5, 30), (0, 14, 35), (0, 23, 40), (-1, 14, 30)])
def test_a_live_count_leaves_only_the_rest_of_the_days_demand(offset, hour, left):
    item = alone(counted_at=datetime.combine(day(offset), time(hour)))
    assert item["residual_stock"][:2].tolist() == [left, left - 10]
    assert item["demand"][0] == 10


def test_a_delivery_late_in_a_week_does_not_serve_its_first_days():
    shop = KnownShop(Period.WEEK)
    item = shop.item(70, on_hand=20)
    shop.add("open_orders", **item, quantity=100, due=day(5))
    outcome = shop.outcome(item, horizon=3)
    assert outcome["residual_stock"].tolist() == [80, 10, 0]
    assert outcome["stockout_risk"][0] == 1
    assert outcome.rows("forecast")["date"].to_list() == [day(0), day(7), day(14)]
