import numpy as np
import polars as pl
import pytest

from shelfcast.backtest.baselines import min_max_orders, moving_average
from shelfcast.backtest.outcome import outcome_by_series, score_outcome
from shelfcast.backtest.record import past_demand
from shelfcast.backtest.replay import planned_from, replay
from shelfcast.backtest.scope import choose_scope
from tests.planning.chains import COSTS, lane
from tests.shops import CALENDAR, Shop


def play(shop, policy, weeks):
    scope = choose_scope(shop.tables(), CALENDAR, weeks)
    demand, _ = past_demand(scope.tables, scope.calendar, scope.days)
    played = replay(scope, policy, demand)
    shelves = played.shelves
    bought = played.orders.filter(pl.col("due") < CALENDAR.as_of, supplier="V1")["quantity"].sum()
    inside = pl.concat([played.transfers, played.orders.filter(supplier="depot")], how="diagonal")
    in_transit = inside.filter(pl.col("due") >= CALENDAR.as_of)["quantity"].sum()
    opening = played.lines["maximum"].ceil().sum()
    assert opening + bought == pytest.approx(shelves.sold.sum() + shelves.on_hand.sum() + in_transit)
    return played, score_outcome(outcome_by_series(played, demand))


@pytest.mark.parametrize("policy", [min_max_orders, planned_from(moving_average)])
def test_a_warehouse_with_no_sales_keeps_its_stores_supplied(policy):
    shop = Shop()
    for store in "ab":
        shop.item([10] * 84, store=store, sku="tea", **COSTS)
        shop.add("suppliers", sku="tea", store=store, supplier="depot", lead_time_days=2)
    shop.item([], store="depot", sku="tea")
    played, scores = play(shop, policy, 6)
    assert scores["fill_rate"] == 1
    assert played.orders.filter(store="depot")["quantity"][-2:].to_list() == [140, 140]


def test_a_warehouse_ships_no_more_than_it_has():
    shop = Shop()
    shop.item([10] * 84, store="a", sku="tea", terms=[{"supplier": "depot"}, {}])
    shop.item([], store="depot", sku="tea")
    played, scores = play(shop, lambda *given: min_max_orders(*given).filter(store="a"), 6)
    assert played.orders["quantity"].sum() == 110 and scores["fill_rate"] < 0.6


@pytest.mark.slow
def test_transfers_cut_the_cost_of_uneven_demand_and_do_not_come_straight_back():
    shop, rng = Shop(), np.random.default_rng(0)
    for sku in "wxyz":
        for store in "abc":
            level = np.repeat(rng.lognormal(2, 0.6, 6), 14)
            shop.item(rng.poisson(level), store=store, sku=sku, terms=[{"lead_time_days": 7}], **COSTS)
    for start, end in ("ab", "ba", "bc", "cb", "ac", "ca"):
        lane(shop, start, end, unit_cost=0.2)
    (played, moving), (_, alone) = (play(shop, planned_from(moving_average, *off), 4) for off in ([], [None]))
    assert alone["moved"] == 0 < moving["moved"] and moving["cost"] < 0.9 * alone["cost"]
    assert moving["transfer_cost"] == pytest.approx(moving["moved"] * 0.22)
    back = played.transfers.select("sku", placed="due", store="from_store", from_store="store")
    assert back.join(played.transfers, on=back.columns).is_empty()
