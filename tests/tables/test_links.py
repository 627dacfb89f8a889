import pytest

from shelfcast.errors import InputError
from shelfcast.tables.folder import read_folder
from tests.shops import Shop, write_folder


@pytest.fixture
def shop():
    shop = Shop()
    for store in "abc":
        shop.item(sales=[1], store=store, sku="tea")
    return shop


def read(shop, folder):
    write_folder(shop.tables(), folder)
    return read_folder(folder)


@pytest.mark.parametrize("ends", [("a", "x"), ("x", "a")])
def test_a_lane_to_or_from_an_unknown_store_is_refused(shop, tmp_path, ends):
    shop.add("lanes", from_store=ends[0], to_store=ends[1], days=1, unit_cost=0)
    with pytest.raises(InputError, match=r"lanes\.csv: the lane from .* 'x' is in neither stock nor stores"):
        read(shop, tmp_path)
    shop.add("stores", store="x")
    assert read(shop, tmp_path).lanes.height == 1


@pytest.mark.parametrize("column", ["days", "unit_cost"])
def test_negative_days_or_cost_are_refused(shop, column):
    shop.add("lanes", **{"from_store": "a", "to_store": "b", "days": 1, "unit_cost": 0, column: -1})
    with pytest.raises(InputError, match=f"lanes, row 1: {column} '-1' is below 0"):
        shop.tables()


def test_warehouses_in_a_circle_are_refused_by_name(shop, tmp_path):
    for store, supplier in ("ab", "bc", "ca"):
        shop.add("suppliers", sku="tea", store=store, supplier=supplier, lead_time_days=1)
    with pytest.raises(InputError, match=r"suppliers\.csv: .* circle, .* 'a' from 'b' from 'c' from 'a'"):
        read(shop, tmp_path)


def test_warehouses_that_only_back_each_other_up_are_no_circle(shop, tmp_path):
    for supplier in "ab":
        shop.add("suppliers", sku="tea", supplier=supplier, lead_time_days=1, priority=1)
        shop.add("suppliers", sku="tea", store=supplier, supplier="V1", lead_time_days=5)
    assert read(shop, tmp_path).suppliers.height == 5
