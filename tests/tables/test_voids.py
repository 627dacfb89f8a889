import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.lists(st.tuples(*map(st.sampled_from, ([day(-1), day(-2)], "ST", "ST", [-2.0, -1.0, 1.0, 2.0])))))
def test_voids_are_those_that_pairing_line_by_line_finds(lines):
    left = list(lines)
    for at, (*series, quantity) in enumerate(lines):
        if quantity < 0 and (sale := (*series, -quantity)) in left:
            left[at] = left[left.index(sale)] = (*series, 0.0)
    columns = {"date": pl.Date, "store": pl.String, "sku": pl.String, "quantity": pl.Float64}
    assert without_voids(pl.DataFrame(lines, columns, orient="row")).rows() == left
