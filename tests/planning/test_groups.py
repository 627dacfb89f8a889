from dataclasses import replace
from itertools import pairwise

import numpy as np
import polars as pl
import pytest

from shelfcast.forecasting.forecast import Forecast
from shelfcast.periods import Period
from shelfcast.planning.groups import store_groups
from shelfcast.planning.plan import make_plan
from tests.planning.chains import any_chain, lane, stores, supplied
from tests.planning.known import KnownShop
from tests.shops import day


def groups(shop):
    return store_groups(shop.tables()).group_by("group", maintain_order=True).agg("store")["store"].to_list()


def test_stores_with_the_same_outside_supplier_are_planned_apart(shop):
    stores(shop, a=1, b=1)
    assert groups(shop) == [["a"], ["b"]]


def test_lanes_warehouses_and_open_transfers_join_stores(shop):
    stores(shop, **dict.fromkeys("abcdefgh", 1))
    lane(shop, "h", "d")
    lane(shop, "h", "a")
    supplied(shop, "w", 5, "b", "g")
    shop.add("open_orders", store="c", sku="tea", quantity=1, due=day(1), from_store="f", status="draft")
    assert groups(shop) == [["a", "d", "h"], ["b", "g", "w"], ["c", "f"], ["e"]]


def test_a_long_line_of_lanes_is_one_group(shop):
    names = [f"s{n:02}" for n in np.random.default_rng(0).permutation(40)]
    stores(shop, **dict.fromkeys(names, 1))
    for start, end in pairwise(names):
        lane(shop, start, end)
    assert groups(shop) == [sorted(names)]


@pytest.mark.parametrize("period", Period)
def test_a_group_gets_the_same_plan_alone_as_in_the_chain(period):
    shop, rng = KnownShop(period), np.random.default_rng(3)
    any_chain(shop, rng)
    for store in ("east", "lone", "west"):
        for sku in range(30):
            terms = {"lead_time_days": 12, "unit_cost": 7, "order_weekdays": ["Mon", "Thu"][sku % 2]}
            rate, on_hand = rng.lognormal(0.5, 1), np.floor(rng.lognormal(3, 2))
            series = shop.item(rate, store=store, sku=str(sku), on_hand=on_hand, poisson=True, terms=[])
            shop.add("suppliers", **series, supplier="V2", **terms)
    lane(shop, "east", "west")
    lane(shop, "west", "east")
    tables, forecast = shop.tables(), shop.forecast(10)
    whole, parts = make_plan(tables, forecast, 10), store_groups(tables).partition_by("group")
    assert len(parts) == 3 and "east" in whole.transfers["to_store"]

    for own in (part["store"].implode() for part in parts):
        rows = tables.stock["store"].is_in(own).arg_true().to_numpy()
        cut = {
            name: table.filter(pl.col("store").is_in(own).fill_null(True))
            for name, table in vars(tables).items()
            if "store" in table
        }
        past = (forecast.has_sold[rows], forecast.silence[rows], forecast.stopped[rows])
        alone = make_plan(
            replace(tables, **cut), Forecast(shop.calendar, forecast.demand.take(rows), *past), 10
        )
        assert alone.transfers.equals(whole.transfers.filter(pl.col("to_store").is_in(own)))
        for name in ("forecast", "orders", "alerts"):
            assert getattr(alone, name).equals(getattr(whole, name).filter(pl.col("store").is_in(own))), name
