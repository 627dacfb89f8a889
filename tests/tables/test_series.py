import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from shelfcast.tables.series import per_series

IDS = {"store": pl.String, "sku": pl.String}


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    st.lists(st.tuples(st.sampled_from("ST"), st.sampled_from("abc")), unique=True),
    st.lists(st.tuples(st.sampled_from(["S", "T", "U", None]), st.sampled_from("abd"))),
)
def test_rows_for_every_store_come_first_then_each_stores_own_in_their_order(series, rows):
    found = per_series(*(pl.DataFrame(each, IDS, orient="row") for each in (rows, series)))
    own = [(*row, series.index(row), False) for row in rows if row in series]
    shared = [(*key, n, True) for row in rows for n, key in enumerate(series) if row == (None, key[1])]
    assert found.rows()[len(shared) :] == own and sorted(found.rows()[: len(shared)]) == sorted(shared)
