from itertools import product

import numpy as np
import pytest
from scipy import stats

from shelfcast.errors import InputError
from shelfcast.periods import Period
from tests.planning.chains import orders, stores, supplied
from tests.planning.known import KnownShop, Outcome
from tests.shops import day


def depot(shop, on_hand, a=20, b=50, **more):
    """Both stores sell 10 a day, and their orders take 2 days: today they need 70 and 40, then 70 a week.

    The warehouse's own order takes 4 days, so it must cover the stores' orders of day 7.
    """
    stores(shop, a=a, b=b)
    return supplied(shop, "depot", on_hand, "a", "b", **more)


def test_a_warehouse_buys_what_its_stores_will_order(shop):
    warehouse = shop.outcome(depot(shop, 150))
    assert orders(warehouse.plan) == {"a": 70, "b": 40, "depot": 100}
    assert warehouse.plan.orders["supplier"].to_list() == ["depot", "depot", "V1"]
    assert warehouse["demand"][:15].tolist() == [110, *[0] * 6, 140, *[0] * 6, 140]
    assert warehouse["residual_stock"][6] == 40 and warehouse["stockout_risk"][6:8].tolist() == [0, 1]
    assert warehouse.plan.alerts.is_empty()


def test_stores_that_are_full_bring_their_warehouse_no_demand_until_they_run_low(shop):
    warehouse = shop.outcome(depot(shop, 0, a=200, b=900))
    assert orders(warehouse.plan) == {}
    assert warehouse["demand"].nonzero()[0].tolist() == [14, 21] and warehouse["demand"][14] == 30


def test_sales_that_a_store_loses_before_its_delivery_are_not_bought_later(shop):
    demand = shop.outcome(depot(shop, 900, a={"on_hand": 0, "min_stock": 20}))["demand"]
    assert demand[[0, 7, 14]].tolist() == [90 + 40, 140, 140]


def test_it_buys_for_its_stores_packs_their_order_days_and_a_coming_peak(shop):
    stores(shop, a={"on_hand": 40, "rate": [10] * 12 + [30]})
    warehouse = supplied(shop, "depot", 500, "a", terms={"pack_size": 24, "order_weekdays": "Wed"})
    demand = shop.outcome(warehouse)["demand"]
    assert demand.nonzero()[0].tolist() == [2, 9, 16, 23] and demand[[2, 9, 16]].tolist() == [72, 192, 216]


def test_its_own_sales_add_to_its_stores_orders(shop):
    warehouse = shop.outcome(depot(shop, 150, rate=5, has_sold=True))
    assert warehouse["demand"][:2].tolist() == [115, 5] and warehouse.ordered == 155


def test_demand_passes_up_through_every_level(shop):
    depot(shop, 150)
    central = shop.outcome(supplied(shop, "central", 120, "depot", lead=4))
    assert orders(central.plan) == {"a": 70, "b": 40, "depot": 100, "central": 120}
    assert central["demand"][[0, 7, 14]].tolist() == [100, 140, 140]


def test_a_count_late_in_the_day_still_has_todays_orders_to_ship(shop):
    warehouse = shop.outcome(depot(shop, 150, counted_at=f"{day(0)} 21:00"))
    assert warehouse["residual_stock"][0] == 40 and warehouse.ordered == 100


def test_a_weeks_orders_leave_on_its_first_day():
    shop = KnownShop(Period.WEEK)
    stores(shop, a={"on_hand": 20, "rate": 70}, b={"on_hand": 50, "rate": 70})
    warehouse = shop.outcome(supplied(shop, "depot", 150, "a", "b"), 3)
    assert warehouse["demand"].tolist() == [110, 140, 140] and warehouse.ordered == 100


@pytest.mark.parametrize(("status", "ordered"), [("draft", 100), ("confirmed", 30)])
def test_a_drafted_order_on_it_has_yet_to_leave_and_a_confirmed_one_has_left(shop, status, ordered):
    depot(shop, 150)
    shop.add("open_orders", store="a", sku="tea", quantity=70, due=day(2), supplier="depot", status=status)
    assert orders(shop.plan()) == {"b": 40, "depot": ordered}


def test_a_blocked_or_delisted_item_is_not_bought_for_the_stores(shop):
    depot(shop, 110)
    shop.add("overrides", store="a", sku="tea", start=day(5), end=day(60), blocked=True)
    assert orders(shop.plan())["depot"] == 70
    shop.rows["items"][0]["active"] = False
    assert orders(shop.plan()) == {}


def test_a_closed_warehouse_takes_no_orders(shop):
    depot(shop, 500)
    shop.add("store_days", store="depot", date=day(0), closed=True)
    assert orders(shop.plan()) == {}


def test_many_stores_pool_their_buffers(shop):
    names = [f"s{n}" for n in range(12)]
    stores(shop, **{name: {"on_hand": 30, "poisson": True} for name in names})
    warehouse = shop.outcome(supplied(shop, "depot", 5000, *names))
    low, middle, high = (warehouse[f"cumulative_q{level}"][7] for level in ("05", "50", "95"))
    one_store = stats.poisson(70).ppf(0.95) - 70
    assert middle - warehouse["demand"][0] == pytest.approx(12 * 70, rel=0.05)
    assert 3 * one_store < high - middle < 9 * one_store and low < middle


def test_the_horizon_changes_neither_its_forecast_nor_the_orders(shop):
    stores(shop, a={"on_hand": 20, "poisson": True, "rate": [*range(1, 90)]})
    warehouse = supplied(shop, "depot", 150, "a")
    short, long = shop.outcome(warehouse, 3), shop.outcome(warehouse, 80)
    assert short.plan.orders.equals(long.plan.orders)
    assert long.rows("forecast").head(28).equals(shop.outcome(warehouse).rows("forecast"))


def test_a_short_warehouse_ships_whole_packs_and_says_so(shop):
    warehouse = shop.outcome(depot(shop, 100, terms={"pack_size": 12}))
    assert orders(warehouse.plan) == {"a": 60, "b": 36, "depot": 144}
    assert warehouse.plan.orders["reason"][0].endswith("for packs of 12; cut to 60, as depot is short.")
    assert warehouse.alerts["warehouse_short"].startswith("Its stores need 120 today and get 96")
    assert warehouse["stockout_risk"][0] == 1


@pytest.mark.parametrize(
    ("on_hand", "delivery", "asked"),
    [(30, 0, 180), (30, 160, 160), (30, 180, 140), (180, 0, 180), (310, 0, 150), (320, 0, 140)],
)
def test_stores_ask_again_for_what_it_cannot_ship_before_its_order_arrives(shop, on_hand, delivery, asked):
    """An empty store asks for a week's 70 and its shelf's 20. The warehouse's order serves day 14."""
    empty = {"on_hand": 0, "min_stock": 20}
    stores(shop, a=empty, b=empty)
    warehouse = supplied(shop, "depot", on_hand, "a", "b")
    shop.rows["suppliers"] = [row for row in shop.rows["suppliers"] if row["supplier"] == "depot"]
    shop.add("suppliers", **warehouse, supplier="V1", lead_time_days=12)
    shop.add("open_orders", **warehouse, quantity=delivery, due=day(5))
    outcome = shop.outcome(warehouse)
    assert outcome["demand"][[14, 21]].tolist() == [asked, 140] and outcome.ordered == asked


@pytest.mark.parametrize(("minimum", "shipped", "bought"), [(0, 110, 80), (10**6, 30, 0)])
def test_one_that_is_refilled_at_once_is_short_while_its_order_waits(shop, minimum, shipped, bought):
    warehouse = depot(shop, 30)
    shop.add("suppliers", **warehouse, supplier="V2", lead_time_days=0, unit_cost=1, min_order_value=minimum)
    shop.rows["suppliers"] = [row for row in shop.rows["suppliers"] if row["supplier"] != "V1"]
    outcome = shop.outcome(warehouse)
    assert outcome.plan.orders.filter(supplier="depot")["quantity"].sum() == shipped
    assert outcome.ordered == bought and ("warehouse_short" in outcome.alerts) == (not bought)


def test_a_store_that_gets_nothing_is_told(shop):
    depot(shop, 60, terms={"moq": 60})
    plan = shop.plan()
    assert "b" not in orders(plan) and orders(plan)["a"] == 60
    assert "It needs 60, but depot is short" in Outcome(plan, {"store": "b"}).alerts["order_cut"]


@pytest.mark.parametrize(
    ("due", "status", "shipped"), [(0, "confirmed", 110), (0, "draft", 30), (1, "confirmed", 30)]
)
def test_it_ships_only_what_is_there_today(shop, due, status, shipped):
    warehouse = depot(shop, 50, reserved=20)
    shop.add("open_orders", **warehouse, quantity=500, due=day(due), status=status)
    assert shop.plan().orders.filter(supplier="depot")["quantity"].sum() == shipped


@pytest.mark.parametrize("source", ["supplier", "from_store"])
def test_todays_delivery_is_not_promised_again_once_it_is_in_a_draft(shop, source):
    warehouse = depot(shop, 10)
    shop.add("open_orders", **warehouse, quantity=80, due=day(0))
    shop.add(
        "open_orders", store="a", sku="tea", quantity=70, due=day(2), status="draft", **{source: "depot"}
    )
    assert orders(shop.plan())["b"] == 20


def test_a_store_that_orders_tomorrow_keeps_its_share(shop):
    stores(shop, a=20, b=30)
    supplied(shop, "depot", 100, "a")
    shop.add("suppliers", sku="tea", store="b", supplier="depot", lead_time_days=2, order_weekdays="Tue")
    assert orders(shop.plan())["a"] == 50


def test_goods_by_weight_are_shared_to_the_gram(shop):
    stores(shop, a={"on_hand": 0.2, "rate": 0.1, "fractional": True}, b={"on_hand": 0.4, "rate": 0.2})
    supplied(shop, "depot", 1.05, "a", "b")
    shared = orders(shop.plan())
    assert shared["a"] + shared["b"] == pytest.approx(1.05) and shared["a"] == pytest.approx(0.35, abs=0.005)


@pytest.mark.parametrize("seed", range(4))
def test_no_other_share_of_its_packs_would_save_more_sales(shop, seed):
    rng, pack, packs = np.random.default_rng(seed), 6, 7
    rates = rng.uniform(1, 4, 3)
    on_hand = rng.integers(0, 5 * rates)
    stores(
        shop,
        **{name: {"on_hand": on_hand[n], "rate": rates[n], "poisson": True} for n, name in enumerate("abc")},
    )
    supplied(shop, "depot", pack * packs + 3, *"abc", lead=0, terms={"pack_size": pack})
    shared = np.array([orders(shop.plan()).get(name, 0) for name in "abc"])
    demand = np.arange(100)[:, None]
    chance = stats.poisson(7 * rates).pmf(demand)

    def sold(units):
        return (chance * np.minimum(demand, on_hand + units)).sum()

    best = max(
        sold(pack * np.array(each)) for each in product(range(packs + 1), repeat=3) if sum(each) == packs
    )
    assert shared.sum() == pack * packs and not (shared % pack).any()
    assert sold(shared) == pytest.approx(best, abs=0.1)


def test_an_item_that_the_warehouse_does_not_list_is_reported(shop):
    shop.item(store="a", sku="rice", terms=[{"supplier": "depot"}])
    depot(shop, 500)
    plan = shop.plan()
    assert plan.alerts.filter(kind="warehouse_demand")["store", "sku"].rows() == [("depot", "rice")]


def test_two_warehouses_may_supply_each_other_with_different_items_but_not_with_one(shop):
    for sku, source in {"tea": "north", "rice": "south"}.items():
        for store in ("north", "south"):
            shop.item(
                store=store, sku=sku, on_hand=200 if store == source else 40, terms=[{"supplier": source}, {}]
            )
    assert shop.plan().orders["store", "sku", "supplier", "quantity"].rows() == [
        ("north", "rice", "south", 70),
        ("north", "tea", "V1", 50),
        ("south", "rice", "V1", 50),
        ("south", "tea", "north", 70),
    ]
    shop.add("suppliers", sku="tea", store="north", supplier="south", lead_time_days=1)
    with pytest.raises(InputError, match="sku 'tea' is ordered by 'north' from 'south' from 'north'"):
        shop.plan()
