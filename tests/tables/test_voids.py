import polars as pl
import pytest

from shelfcast.tables.voids import without_voids
from tests.shops import day


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ([10, 20, -20], [10, 0, 0]),
        ([5, 5, -5], [0, 5, 0]),
        ([-5, 5, -5], [0, 0, -5]),
        ([10, -3], [10, -3]),
    ],
)
def test_a_negative_line_cancels_one_equal_sale(lines, left):
    sales = pl.DataFrame({"date": day(-1), "store": "S", "sku": "a", "quantity": map(float, lines)})
    assert without_voids(sales)["quantity"].to_list() == left
    assert sales["quantity"].to_list() == lines


@pytest.mark.parametrize("other", [{"date": day(-2)}, {"store": "T"}, {"sku": "b"}])
def test_a_return_on_another_day_or_series_is_no_void(other):
    sale = {"date": day(-1), "store": "S", "sku": "a", "quantity": 5.0}
    sales = pl.DataFrame([sale, sale | other | {"quantity": -5.0}])
    assert without_voids(sales).equals(sales)
