import io

import numpy as np
import polars as pl
import pytest
from matplotlib.image import imread

from shelfcast.analysis.plot import plot_classes
from shelfcast.analysis.regions import demand_by_locality
from shelfcast.classes.clustering import Silhouettes
from shelfcast.periods import Calendar, Period
from tests.shops import AS_OF, CALENDAR, Shop, day

RATES = {"low": 1, "medium": 8, "high": 60}


def two_coasts():
    """Both regions have three items of each class. Cider sells in the north alone, and wine in the south."""
    shop, rng = Shop(), np.random.default_rng(0)
    for store, region in {"N1": "north", "N2": "north", "S1": "south"}.items():
        shop.add("stores", store=store, region=region)
        rates = {f"{name}{number}": rate for name, rate in RATES.items() for number in range(3)}
        rates |= {"cider": 90, "wine": 1} if region == "north" else {"cider": 1, "wine": 90}
        for sku, rate in rates.items():
            shop.item(rng.poisson(rate, 70), store=store, sku=sku)
    return shop


def classes_of(found):
    return {
        (store, sku): name for store, sku, name in found.classes.select("store", "sku", "demand_class").rows()
    }


@pytest.mark.parametrize("period", Period)
def test_an_item_is_high_where_it_sells_well_and_low_where_it_does_not(period):
    found = demand_by_locality(two_coasts().tables(), Calendar(AS_OF, period))
    classes = classes_of(found)
    assert [classes[store, sku] for store in ("N1", "S1") for sku in ("cider", "wine")] == [
        "high",
        "low",
        "low",
        "high",
    ]
    assert all(sku.startswith(name) for (_, sku), name in classes.items() if sku[-1].isdigit())
    assert found.classes.filter(sku="high0")["daily_demand"].to_numpy() == pytest.approx(60, rel=0.06)
    assert found.silhouettes.with_pca > 0.7 and found.silhouettes.without_pca > 0.6


def test_a_regions_top_products_are_those_that_its_stores_sell_most_together():
    top = demand_by_locality(two_coasts().tables(), CALENDAR).top_products(2)
    assert top["rank"].to_list() == [1, 2, 1, 2]
    best = top.filter(rank=1)
    assert best.select("region", "sku", "store_count", "high_in_stores").rows() == [
        ("north", "cider", 2, 2),
        ("south", "wine", 1, 1),
    ]
    assert best["daily_demand"].to_list() == pytest.approx([180, 90], rel=0.05)


@pytest.mark.parametrize(("empty_days", "recorded"), [(20, True), (20, False), (60, True)])
def test_a_best_seller_whose_shelf_is_empty_stays_high(empty_days, recorded):
    shop = two_coasts()
    series = shop.item([60] * (70 - empty_days) + [0] * empty_days, on_hand=0, store="N1", sku="gone")
    for offset in range(-empty_days, 0) if recorded else ():
        shop.add("sales", **series, date=day(offset), quantity=0.0, stockout=1.0)
    row = demand_by_locality(shop.tables(), CALENDAR).classes.filter(**series).row(0, named=True)
    assert row["demand_class"] == "high" and row["daily_demand"] == pytest.approx(60, rel=0.01)


def test_a_new_item_is_judged_on_its_own_days_and_not_before_a_week():
    shop = two_coasts()
    for sku, days in {"unsold": 0, "young": 3, "launched": 9}.items():
        shop.item([60] * days, store="N1", sku=sku)
    classes = classes_of(demand_by_locality(shop.tables(), CALENDAR))
    assert [classes["N1", sku] for sku in ("unsold", "young", "launched")] == ["unknown", "unknown", "high"]


def test_an_item_that_has_stopped_selling_is_low():
    shop = two_coasts()
    for sku in ("low0", "high0"):
        shop.item([1 + 59 * (sku == "high0")] * 200, store="old", sku=sku)
    shop.item([60] * 130 + [0] * 70, store="old", sku="over")
    found = demand_by_locality(shop.tables(), CALENDAR)
    assert classes_of(found)["old", "over"] == "low"


@pytest.mark.parametrize(
    ("rates", "expected"),
    [
        ([5], ["medium"]),
        ([5, 5, 5, 5], ["medium"] * 4),
        ([100, 101, 103, 106, 110], ["medium"] * 5),
        ([2, 40], ["low", "high"]),
        ([2, 2, 40, 41], ["low", "low", "high", "high"]),
        ([40, 2, 10], ["high", "low", "medium"]),
    ],
)
def test_one_small_store_with_no_region_gets_only_the_classes_that_it_has(rates, expected):
    shop = Shop()
    for rate in rates:
        shop.item([rate] * 30)
    found = demand_by_locality(shop.tables(), CALENDAR)
    assert found.classes["demand_class"].to_list() == expected
    assert found.top_products(1).select("region", "daily_demand").rows() == [("", max(rates))]
    if len(set(expected)) in (1, len(rates)):
        assert found.silhouettes.with_pca is None


def test_a_warehouse_has_a_class_only_for_what_it_sells_itself():
    shop = two_coasts()
    shop.item([], store="depot", sku="cider")
    shop.item([90] * 70, store="depot", sku="wine")
    shop.add("suppliers", store="N1", sku="cider", supplier="depot", lead_time_days=1)
    depot = demand_by_locality(shop.tables(), CALENDAR).classes.filter(store="depot")
    assert depot.select("sku", "demand_class").rows() == [("wine", "high")]


def test_a_warehouse_alone_has_an_empty_answer_and_an_empty_plot():
    shop = two_coasts()
    shop.item([], store="depot", sku="cider")
    shop.add("suppliers", store="N1", sku="cider", supplier="depot", lead_time_days=1)
    found = demand_by_locality(shop.tables(), CALENDAR, ["depot"])
    assert found.classes.is_empty() and found.top_products().is_empty()
    assert plot_classes(found).startswith(b"\x89PNG")


def test_the_classes_of_some_stores_tell_nothing_of_the_others():
    shop = two_coasts()
    alone = demand_by_locality(shop.tables(), CALENDAR, ["S1"])
    shop.item([5000] * 70, store="N1")
    assert demand_by_locality(shop.tables(), CALENDAR, ["S1"]).classes.equals(alone.classes)
    assert set(alone.classes["store"]) == {"S1"} and set(alone.top_products()["region"]) == {"south"}


def test_the_plot_is_drawn_even_with_no_class_and_a_name_that_looks_like_a_formula():
    shop = Shop()
    shop.item([3] * 4, store=r"$\frac{$ 東京")
    found = demand_by_locality(shop.tables(), CALENDAR)
    assert found.silhouettes == Silhouettes(None, None, None) and found.top_products().is_empty()
    assert imread(io.BytesIO(plot_classes(found))).std() > 0.05
    assert found.classes.schema["daily_demand"] == pl.Float64
