"""A test item sells 10 a day, and comes weekly after 4 days: an order of today must last 11 days."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from shelfcast.backtest.baselines import moving_average
from shelfcast.periods import Calendar, Period
from shelfcast.planning.outputs import OUTPUTS
from shelfcast.planning.plan import Plan
from shelfcast.report.curves import FINEST_POWER, quantised
from shelfcast.report.shelf import Shelves, moves_of
from shelfcast.report.stakes import priced_lines
from shelfcast.simulation import simulate_chain
from tests.report.pages import Planned, inert, planned, ranking
from tests.shops import AS_OF, CALENDAR, Shop, day


@pytest.fixture
def ranked(tmp_path):
    return lambda shop, *more: ranking(planned(shop.tables(), *more).write(tmp_path))


@pytest.mark.parametrize("period", list(Period))
def test_at_risk_is_what_is_lost_until_a_later_order_can_arrive(ranked, period):
    shop = Shop()
    shop.item(on_hand=25)
    series = ranked(shop, Calendar(AS_OF, period))
    assert series["until", "runs_out", "lost", "lost_after"].row(0) == (11, 2, 85, 15)


def test_money_ranks_before_units_and_dates(ranked):
    shop = Shop()
    shop.item(sku="bread", on_hand=0, price=1)
    shop.item(sku="whisky", on_hand=100, price=30)
    shop.item(sku="plenty", on_hand=200, price=900)
    shop.item(sku="at cost", on_hand=90, terms=[{"unit_cost": 7}])
    shop.item(sku="unvalued", on_hand=100, terms=[{"unit_cost": None}])  # at the median, 18.5
    assert ranked(shop)["sku", "today"].rows() == [
        ("whisky", 1),
        ("unvalued", 1),
        ("at cost", 1),
        ("bread", 1),
        ("plenty", 0),
    ]


def test_a_unit_is_worth_todays_price_in_its_own_store(ranked):
    shop = Shop()
    for store in ("east", "west"):
        shop.item(store=store, sku="tea", price=1)
    for store, start, price in [(None, -30, 2), (None, -9, 3), ("east", -9, 4), (None, 1, 5)]:
        shop.add("prices", store=store, sku="tea", start=day(start), price=float(price))
    assert ranked(shop)["store", "worth"].rows() == [("east", 4), ("west", 3)]


@pytest.mark.parametrize(
    ("status", "due", "lost", "lost_after"),
    [("confirmed", 1, 0, 0), ("draft", 1, 100, 0), ("confirmed", -1, 100, 100)],
)
def test_only_a_confirmed_order_that_is_not_overdue_lowers_the_stake(ranked, status, due, lost, lost_after):
    shop = Shop()
    shop.add("open_orders", **shop.item(on_hand=10), quantity=100.0, due=day(due), status=status)
    assert ranked(shop)["lost", "lost_after", "today"].row(0) == (lost, lost_after, lost > 0)


def test_an_item_on_its_way_out_risks_nothing_and_its_stock_counts_for_its_heir(ranked):
    shop = Shop()
    shop.item(sku="delisted", on_hand=0, active=False)
    shop.item(sku="old", on_hand=150)
    shop.item(sku="new", on_hand=0, replaces="old")
    assert ranked(shop)["lost", "today"].unique().rows() == [(0, 0)]


def test_a_transfer_saves_sales_that_no_order_could(ranked):
    shop = Shop().add("lanes", from_store="west", to_store="east", days=1, unit_cost=0.05)
    shop.item(store="east", sku="tea", on_hand=10)
    shop.item(store="west", sku="tea", on_hand=900)
    assert ranked(shop)["store", "lost", "lost_after", "today"].rows() == [
        ("east", 100, 0, 1),
        ("west", 0, 0, 0),
    ]


def test_the_stake_is_close_to_the_mean_loss_of_all_demand_paths():
    made = planned(simulate_chain(AS_OF, stores=1, items=30, days=90).tables, horizon=28)
    series = priced_lines(made.plan, made.tables)
    moves = moves_of(made.plan, made.tables, series)
    estimate = Shelves(made.plan, series, moves).play(slice(0, series.height)).lost[0]

    daily = np.diff(moving_average(made.tables, CALENDAR, 28).demand.paths(), axis=1, prepend=0)
    lost = np.zeros(series.height)
    for number, stock, until in series["series", "stock", "until"].rows():
        for today in range(until):
            stock += moves.filter(series=number, day=today, kind="confirmed")["quantity"].sum()
            lost[number] += np.maximum(daily[number, today] - stock, 0).mean()
            stock = np.maximum(stock - daily[number, today], 0)
    assert np.abs(estimate - lost).sum() < 0.1 * lost.sum()


def test_stores_on_different_dates_each_count_from_their_own(tmp_path):
    shop = Shop()
    for store in ("auckland", "honolulu"):
        shop.add("open_orders", **shop.item(store=store, sku="tea", on_hand=0), quantity=500.0, due=day(2))
    tables = shop.tables()
    plans = {"auckland": planned(tables).plan, "honolulu": planned(tables, Calendar(day(-1))).plan}
    parts = {
        name: pl.concat(getattr(plan, name).filter(store=store) for store, plan in plans.items())
        for name in ("forecast", "orders", "alerts", "lines")
    }
    joined: Plan = replace(plans["auckland"], **parts, transfers=OUTPUTS["transfers"].to_frame())
    series = ranking(Planned(joined, tables).write(tmp_path))
    assert series["store", "start", "lost"].rows() == [("honolulu", 0, 30), ("auckland", 1, 20)]


def test_no_name_can_end_the_pages_data(tmp_path):
    shop = Shop()
    shop.item(sku="</script><!--", name="<script>")
    page = planned(shop.tables()).write(tmp_path)
    assert "<" not in inert(page, "facts") and ranking(page)["sku"].item() == "</script><!--"


def test_a_chart_keeps_three_digits_at_any_size_and_whole_numbers_exactly():
    rng = np.random.default_rng(0)
    curve = rng.random((200, 9)) * 10 ** rng.uniform(-1, 12, (200, 1))
    curve[:3] = 0 * curve[0], rng.integers(0, 65_000, 9), rng.integers(0, 9, 9)
    power, low, high = (np.frombuffer(part, np.uint8).astype(float) for part in quantised(curve))
    unpacked = (low + 256 * high).reshape(curve.shape) * 10 ** (power[:, None] + FINEST_POWER)
    assert (np.abs(unpacked - curve) <= 0.006 * curve.max(axis=1, keepdims=True)).all()
    assert unpacked[:3] == pytest.approx(curve[:3], abs=1e-9)
