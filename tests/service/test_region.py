from dataclasses import replace

import polars as pl
import pytest

from shelfcast.errors import InputError
from shelfcast.service.region import Region, warehouses_without_region
from tests.shops import Shop, day


@pytest.fixture(scope="module")
def tables():
    """A depot in the north also supplies s1. A lane runs from s2 to e1, and another on to e2."""
    shop = Shop()
    for store, region in {"depot": "north", "n1": "north", "s1": "south", "s2": "south"}.items():
        shop.item(sales=[1], store=store, sku="tea")
        shop.add("stores", store=store, region=region)
    for store in ("e1", "e2"):
        shop.item(sales=[1], store=store, sku="tea")
        shop.add("stores", store=store, region="east")
    for store in ("n1", "s1"):
        shop.add("suppliers", sku="tea", store=store, supplier="depot", lead_time_days=1)
    for start, end in [("s2", "e1"), ("e1", "e2")]:
        shop.add("lanes", from_store=start, to_store=end, days=1, unit_cost=0)
    shop.add("open_orders", store="e2", sku="tea", quantity=5, due=day(1), from_store="e1", status="draft")
    shop.add("events", date=day(1), event="fair")
    return shop.tables()


@pytest.mark.parametrize(
    ("name", "others"), [("north", {"s1"}), ("south", {"depot", "n1", "e1"}), ("east", {"s2"})]
)
def test_a_region_reads_the_stores_that_its_lanes_and_warehouses_tie_it_to(tables, name, others):
    region = Region.of(name, tables)
    narrow = region.narrow(tables)
    assert region.read - region.own == others
    assert set(narrow.sales["store"]) == set(narrow.stock["store"]) == region.read
    assert Region.of(name, narrow) == region and narrow.events.height == 1


def test_a_region_sees_what_others_have_promised_of_a_store_that_it_reads(tables):
    south, north = (Region.of(name, tables).narrow(tables) for name in ("south", "north"))
    assert (south.open_orders.height, north.open_orders.height) == (1, 0)


def test_a_region_is_told_of_its_warehouse_only_if_no_region_buys_for_that(tables):
    south = ["s1", "s2"]
    assert warehouses_without_region(tables, south).is_empty()
    region = pl.when(pl.col("store") != "depot").then("region")
    for stores in (tables.stores.with_columns(region), tables.stores.filter(region.is_not_null())):
        [(*alert, message)] = warehouses_without_region(replace(tables, stores=stores), south).rows()
        assert alert == ["s1", None, "warehouse_region"] and "from depot, which has no region" in message


def test_an_unknown_region_is_refused_with_the_known_ones(tables):
    with pytest.raises(InputError, match=r"'west' to no store .* 'east', 'north', 'south'"):
        Region.of("west", tables)
